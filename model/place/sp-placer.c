#include "model/place/sp-placer.h"

#include "model/constraints/sp-rules.h"
#include "model/place/rules/sp-prepare.h"
#include "model/place/rules/sp-unmet.h"
#include "model/place/sp-team.h"

#define MAX_DEFAULT_THREADS 8

/* The searches stop this many countings of the whole cost early, to leave time to judge their last result. */
#define RESERVED_COUNTS 2

struct _SpPlacer
{
  SpPlacerOptions options;
  SpPlacement *given;
  SpScore given_score;
  gboolean is_mended; /* the searches start from other sites than those given */
  SpMobility *mobility;
  SpTeam team;
  SpProgress progress;
};

static SpNocChoices *
list_noc_choices (const SpPlacement *placement, const SpPlacerOptions *options)
{
  g_autoptr (SpNocChoices) choices
      = options->choose_nocs ? sp_noc_choices_new (placement, options->tasks, options->n_tasks) : NULL;

  return choices != NULL && sp_noc_choices_count (choices) > 0 ? g_steal_pointer (&choices) : NULL;
}

SpPlacer *
sp_placer_new (const SpPlacement *placement, const SpPlacerOptions *options, GError **error)
{
  SpMobility *mobility = sp_prepare_run (placement, options, error);
  guint n_threads
      = options->n_threads > 0 ? options->n_threads : MIN (g_get_num_processors (), MAX_DEFAULT_THREADS);
  SpPlacer *self;

  if (mobility == NULL)
    return NULL;

  self = g_new0 (SpPlacer, 1);
  self->options = *options;
  self->options.tasks = NULL;
  self->options.n_threads = MIN (n_threads, SP_PLACER_MAX_THREADS);
  self->given = sp_placement_copy (placement);
  self->is_mended
      = memcmp (placement->sites, mobility->input->sites, placement->n_tasks * sizeof (SpSite)) != 0;
  self->mobility = mobility;
  self->team = (SpTeam){ &self->options, sp_best_new (mobility), list_noc_choices (placement, options) };

  return self;
}

void
sp_placer_free (SpPlacer *self)
{
  g_clear_pointer (&self->team.nocs, sp_noc_choices_free);
  sp_best_free (self->team.best);
  sp_mobility_free (self->mobility);
  sp_placement_unref (self->given);
  g_free (self);
}

void
sp_placer_run (SpPlacer *self, GCancellable *cancellable)
{
  double began = (double) g_get_monotonic_time ();
  SpScore input = sp_score_measure_placement (self->mobility->input, self->options.objective);
  double count_time = (double) g_get_monotonic_time () - began;
  SpMeter meter = { .counts_moves = self->options.moves > 0,
                    .run_end = (double) self->options.moves,
                    .cancellable = cancellable,
                    .progress = &self->progress };

  if (!meter.counts_moves)
    {
      meter.run_start = began;
      meter.run_end = began + self->options.seconds * G_USEC_PER_SEC - RESERVED_COUNTS * count_time;
      meter.is_solved = &self->team.is_solved;
    }

  self->given_score
      = self->is_mended ? sp_score_measure_placement (self->given, self->options.objective) : input;
  sp_best_begin (self->team.best, &input);
  if (self->mobility->movable->len == 0 || g_cancellable_is_cancelled (cancellable))
    {
      if (self->team.nocs != NULL)
        sp_team_choose_nocs (&self->team, &meter, 1);
    }
  else if (self->mobility->twins != NULL)
    sp_team_search_repeated (&self->team, self->mobility, &meter);
  else
    sp_team_search (&self->team, self->mobility, &input, &meter, 1);

  /* To move a recorded kernel means changing its program, which a tie on time does not repay. */
  if (self->options.objective != SP_OBJECTIVE_BYTE_HOPS && !self->is_mended
      && sp_rules_have_implied (self->mobility->input->workload))
    sp_best_require_gain (self->team.best);

  sp_progress_set (&self->progress, 1);
}

SpPlacerStatus
sp_placer_get_status (SpPlacer *self)
{
  SpPlacerStatus status = sp_best_get_status (self->team.best);

  if (status.serial > 0 && self->is_mended)
    {
      status.serial++;
      status.before = self->given_score.cost;
      status.value_before = self->given_score.value;
    }

  status.progress = sp_progress_get (&self->progress);
  return status;
}

GArray *
sp_placer_dup_moves (SpPlacer *self)
{
  g_autoptr (SpPlacement) best = sp_best_dup (self->team.best, NULL);

  return sp_placement_diff (self->given, best);
}

GArray *
sp_placer_dup_flips (SpPlacer *self)
{
  g_autoptr (SpPlacement) best = sp_best_dup (self->team.best, NULL);

  return sp_workload_diff_nocs (self->mobility->input->workload, best->workload);
}

char *
sp_placer_explain_unmet (SpPlacer *self, guint kinds)
{
  g_autoptr (SpPlacement) best = sp_best_dup (self->team.best, NULL);

  return sp_explain_unmet (self->mobility, best, kinds);
}
