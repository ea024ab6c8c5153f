#include "model/place/refine/sp-walk.h"

#include <math.h>

#define ACTIVITIES_PER_MOVE 8

/* What counts besides the objective, relative to it. They show the way when the bottleneck does not move. */
#define CONGESTION_WEIGHT 0.2
#define BYTE_HOPS_WEIGHT 0.1

/* A best may add this share of byte-hops freely. For the rest it must save time in this proportion, up to
 * a doubling: tasks that share a site have no byte-hops at all. */
#define FREE_GROWTH 0.05
#define GAIN_FOR_GROWTH 0.01

static double
weigh (const SpWalk *self, const SpScore *score)
{
  const SpCost *first = &self->first.cost;
  double energy = sp_score_count_errors (score) + score->value / MAX (self->first.value, 1);

  if (self->mobility->objective == SP_OBJECTIVE_BYTE_HOPS)
    return energy;

  return energy + CONGESTION_WEIGHT * score->cost.congestion / MAX (first->congestion, first->cycles + 1e-9)
         + BYTE_HOPS_WEIGHT * (double) score->cost.totals[SP_TOTAL_BYTE_HOPS]
               / (double) MAX (first->totals[SP_TOTAL_BYTE_HOPS], 1);
}

/* A pending time is only a guess, which the smooth cost has no need of. */
static gboolean
is_guess (const SpWalk *self)
{
  return self->score.cost.is_pending && self->mobility->objective != SP_OBJECTIVE_BYTE_HOPS;
}

guint
sp_walk_count_schedule_moves (const SpWalk *self)
{
  const SpSchedule *schedule = sp_evaluator_get_schedule (self->evaluator);

  return schedule != NULL ? schedule->dependencies->n_activities / ACTIVITIES_PER_MOVE : 0;
}

static void
note_strays (SpWalk *self, const GArray *moves)
{
  for (guint i = 0; i < moves->len; i++)
    {
      SpTaskId task = g_array_index (moves, SpMove, i).task;

      g_array_append_vals (self->strays, &task, !self->is_stray[task]);
      self->is_stray[task] = TRUE;
    }
}

/* By how much the byte-hops of @score exceed those of @base, as a share. */
static double
measure_growth (const SpScore *score, const SpScore *base)
{
  return (double) score->cost.totals[SP_TOTAL_BYTE_HOPS]
             / (double) MAX (base->cost.totals[SP_TOTAL_BYTE_HOPS], 1)
         - 1;
}

/* When one cable or one task sets the time, scattering all the others may still save a cycle. */
static gboolean
is_worth_its_traffic (const SpWalk *self)
{
  const SpScore *start = self->ground->start;
  double gain = MAX (1 - self->score.value / MAX (start->value, 1),
                     1 - self->score.cost.cycles / MAX (start->cost.cycles, 1));

  return self->mobility->objective == SP_OBJECTIVE_BYTE_HOPS
         || sp_score_count_errors (&self->score) < sp_score_count_errors (start)
         || gain >= GAIN_FOR_GROWTH * MIN (measure_growth (&self->score, start) - FREE_GROWTH, 1);
}

static void
note_progress (SpWalk *self)
{
  if (is_guess (self) || !is_worth_its_traffic (self)
      || sp_score_compare (&self->score, &self->best_score, self->mobility->objective) >= 0)
    return;

  for (guint i = 0; i < self->strays->len; i++)
    {
      SpTaskId task = g_array_index (self->strays, SpTaskId, i);

      sp_placement_move (self->best, task, self->trial->placement->sites[task]);
      self->is_stray[task] = FALSE;
    }

  g_array_set_size (self->strays, 0);
  self->best_score = self->score;
  self->is_best_offered = FALSE;
}

/* The smooth cost is blind to light links, and would scatter most tasks for the least gain. */
static gboolean
is_wasteful (const SpWalk *self, const SpScore *score, double energy)
{
  return self->is_short && self->smooth_cost != NULL
         && energy > self->energy * (1 - BYTE_HOPS_WEIGHT * measure_growth (score, &self->score));
}

/* Has the evaluator cost moves that the trial has made, and keeps them if the energy stays within @limit.
 * Returns the energy, or infinity if they are not allowed. */
static double
evaluate (SpWalk *self, const GArray *moves, double limit)
{
  const SpMobility *mobility = self->mobility;
  SpScore score = self->score;
  double energy = INFINITY;

  sp_evaluator_propose (self->evaluator, (const SpMove *) moves->data, moves->len);
  sp_score_update_cost (&score, self->evaluator, mobility->objective);
  score.n_broken_constraints -= self->trial->mended_constraints->len;
  score.n_misplaced -= MIN (self->trial->n_rescued, score.n_misplaced);

  if (sp_score_is_admissible (&score, self->ground->input, mobility)
      && (self->smooth_cost == NULL
          || sp_score_count_errors (&score) <= sp_score_count_errors (&self->score)))
    energy = self->smooth_cost != NULL ? sp_smooth_cost_get (self->smooth_cost) : weigh (self, &score);

  if (energy <= limit && score.cost.faults[SP_FAULT_BROKEN_MULTICAST] > 0
      && !sp_mobility_keeps_multicasts (mobility, self->trial->placement, moves))
    energy = INFINITY;

  if (energy <= limit && is_wasteful (self, &score, energy))
    energy = INFINITY;

  if (energy > limit)
    {
      sp_evaluator_revert (self->evaluator);
      return energy;
    }

  sp_evaluator_commit (self->evaluator);
  self->score = score;
  self->energy = energy;
  note_strays (self, moves);
  note_progress (self);
  return energy;
}

/* Most moves break a constraint where there are any, and are not worth routing. */
static gboolean
is_hopeless (SpWalk *self, const GArray *moves)
{
  gboolean is_legal;

  if (self->smooth_cost == NULL || self->best->workload->stated.rules->len == 0)
    return FALSE;

  is_legal = sp_trial_move (self->trial, moves);
  sp_trial_undo (self->trial);
  return !is_legal;
}

double
sp_walk_step (SpWalk *self, double tolerance, guint *n_moves)
{
  g_autoptr (GArray) moves = sp_mover_draw (&self->mover);
  double before = self->energy;
  double limit = before + tolerance;
  double energy;

  *n_moves += moves != NULL ? MAX (moves->len / 2, 1) : 1;
  if (moves == NULL || is_hopeless (self, moves))
    return INFINITY;

  if (self->smooth_cost != NULL)
    sp_smooth_cost_unload (self->smooth_cost, (const SpMove *) moves->data, moves->len);
  energy = sp_trial_move (self->trial, moves) ? -INFINITY : INFINITY;
  if (self->smooth_cost != NULL)
    {
      sp_smooth_cost_load (self->smooth_cost);
      energy = MAX (energy, sp_smooth_cost_get (self->smooth_cost));
    }

  if (energy <= limit)
    {
      energy = evaluate (self, moves, limit);
      *n_moves += self->is_quick ? 0 : sp_walk_count_schedule_moves (self);
    }
  if (energy > limit)
    sp_trial_undo (self->trial);
  if (self->smooth_cost != NULL)
    (energy > limit ? sp_smooth_cost_revert : sp_smooth_cost_commit) (self->smooth_cost);

  return energy - before;
}

guint
sp_walk_settle (SpWalk *self)
{
  if (!is_guess (self))
    return 0;

  sp_evaluator_settle (self->evaluator);
  sp_score_update_cost (&self->score, self->evaluator, self->mobility->objective);
  note_progress (self);
  return sp_walk_count_schedule_moves (self);
}

SpWalk *
sp_walk_new (const SpGround *ground, const SpPlacement *start, gboolean follows_smooth_cost)
{
  SpWalk *self = g_new0 (SpWalk, 1);
  SpObjective objective = ground->model->mobility->objective;

  self->ground = ground;
  self->mobility = ground->model->mobility;
  self->trial = sp_trial_new (start);
  self->costed = sp_placement_copy (start);
  self->evaluator = sp_score_new_evaluator (self->costed, objective);
  if (follows_smooth_cost)
    self->smooth_cost
        = sp_smooth_cost_new (self->trial->placement, sp_stages_find (self->evaluator, objective));

  self->culprits = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->mover
      = (SpMover){ ground->model, ground->bundles, self->trial->placement, ground->random, self->culprits };
  self->first = self->score = self->best_score = sp_score_measure (self->evaluator, objective);
  self->energy = follows_smooth_cost ? sp_smooth_cost_get (self->smooth_cost) : weigh (self, &self->score);
  self->best = sp_placement_copy (start);
  self->strays = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->is_stray = g_new0 (guint8, start->n_tasks);

  self->is_quick = follows_smooth_cost || objective == SP_OBJECTIVE_THROUGHPUT
                   || sp_evaluator_get_schedule (self->evaluator) == NULL;
  sp_evaluator_set_quick (self->evaluator, self->is_quick);
  return self;
}

void
sp_walk_free (SpWalk *self)
{
  g_clear_pointer (&self->smooth_cost, sp_smooth_cost_free);
  sp_evaluator_free (self->evaluator);
  sp_placement_unref (self->costed);
  sp_trial_free (self->trial);
  g_array_unref (self->culprits);
  sp_placement_unref (self->best);
  g_array_unref (self->strays);
  g_free (self->is_stray);
  g_free (self);
}
