#include "model/place/search/sp-budget.h"

static void
read_meter (SpMeter *meter)
{
  meter->now = meter->counts_moves ? (double) meter->moves : (double) g_get_monotonic_time ();
  meter->is_stopped = g_cancellable_is_cancelled (meter->cancellable)
                      || (meter->is_solved != NULL && g_atomic_int_get (meter->is_solved));
  sp_progress_set (meter->progress,
                   (meter->now - meter->run_start) / MAX (meter->run_end - meter->run_start, 1));
}

SpBudget
sp_budget_whole (SpMeter *meter)
{
  read_meter (meter);
  return (SpBudget){ .meter = meter, .start = meter->now, .end = meter->run_end };
}

SpBudget
sp_budget_share (const SpBudget *self, double share)
{
  SpBudget part = sp_budget_whole (self->meter);

  part.end = part.start + share * (self->end - part.start);
  return part;
}

SpBudget
sp_budget_cap (const SpBudget *self, guint64 max_moves)
{
  SpBudget part = sp_budget_share (self, 1);

  part.first_move = self->meter->moves;
  part.max_moves = max_moves;
  return part;
}

gboolean
sp_budget_spend (const SpBudget *self, guint64 n_moves)
{
  self->meter->moves += n_moves;
  read_meter (self->meter);
  return sp_budget_get_used (self) < 1;
}

double
sp_budget_get_used (const SpBudget *self)
{
  const SpMeter *meter = self->meter;
  double used;

  if (meter->is_stopped || meter->now >= self->end)
    return 1;

  used = (meter->now - self->start) / (self->end - self->start);
  if (self->max_moves > 0)
    used = MAX (used, (double) (meter->moves - self->first_move) / (double) self->max_moves);

  return MIN (used, 1);
}
