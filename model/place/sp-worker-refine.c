/* Annealing with the evaluator, in rounds that each begin at the thread's best placement. A round is led
 * either by the smooth cost or by the objective itself; in both, the evaluator has the last word on every
 * move that is kept. */
#include "model/cost/sp-critical-path.h"
#include "model/place/refine/sp-mover.h"
#include "model/place/refine/sp-smooth-cost.h"
#include "model/place/refine/sp-trial.h"
#include "model/place/search/sp-cooling.h"
#include "model/place/sp-worker.h"

#define FINAL_HEAT 0.001
#define SCHEDULED_HEAT 0.002 /* where each move is simulated, there are too few to climb with */
#define MAX_ROUND_MOVES 4000 /* for each task */
#define SAMPLING_SHARE 0.1
#define SHORT_ROUND_MOVES 50 /* for each task */
#define MAX_BARREN_ROUNDS 12
#define DRAFT_MARGIN 1.25
#define N_OFFERS 40 /* in a round, at most */
#define ACTIVITIES_PER_MOVE 8
#define MOVES_PER_SCHEDULE_MOVE 8 /* between two offers, at least */

/* What counts besides the objective, relative to it. They show the way when the bottleneck does not move. */
#define CONGESTION_WEIGHT 0.2
#define BYTE_HOPS_WEIGHT 0.1

typedef struct
{
  SpWorker *worker;
  const SpMobility *mobility;
  SpBundles *bundles;
  SpPlacement *best;
  SpScore best_score;
} Refiner;

typedef struct
{
  Refiner *refiner;
  SpTrial *trial;
  SpEvaluator *evaluator;
  SpSmoothCost *smooth_cost; /* or NULL */
  gboolean is_quick;         /* the evaluator */
  SpMover mover;
  SpScore first;
  SpScore score;
  double energy;
  gboolean is_short; /* there are too few moves to restore the order that heat would undo */

  /* The round's best, and the tasks that have moved since: copying all of it each time would be too slow. */
  SpPlacement *best;
  SpScore best_score;
  gboolean is_best_offered;
  GArray *strays;
  guint8 *is_stray;
} Round;

static double
weigh (const Round *self, const SpScore *score)
{
  const SpCost *first = &self->first.cost;
  double energy = sp_score_count_errors (score) + score->value / MAX (self->first.value, 1);

  if (self->refiner->mobility->objective == SP_OBJECTIVE_BYTE_HOPS)
    return energy;

  return energy + CONGESTION_WEIGHT * score->cost.congestion / MAX (first->congestion, first->cycles + 1e-9)
         + BYTE_HOPS_WEIGHT * (double) score->cost.totals[SP_TOTAL_BYTE_HOPS]
               / (double) MAX (first->totals[SP_TOTAL_BYTE_HOPS], 1);
}

/* A pending time is only a guess, which the smooth cost has no need of. */
static gboolean
is_guess (const Round *self)
{
  return self->score.cost.is_pending && self->refiner->mobility->objective != SP_OBJECTIVE_BYTE_HOPS;
}

/* What working out a schedule counts as. */
static guint
count_schedule_moves (const Round *self)
{
  const SpSchedule *schedule = sp_evaluator_get_schedule (self->evaluator);

  return schedule != NULL ? schedule->dependencies->n_activities / ACTIVITIES_PER_MOVE : 0;
}

static void
note_strays (Round *self, const GArray *moves)
{
  for (guint i = 0; i < moves->len; i++)
    {
      SpTaskId task = g_array_index (moves, SpMove, i).task;

      g_array_append_vals (self->strays, &task, !self->is_stray[task]);
      self->is_stray[task] = TRUE;
    }
}

static void
note_progress (Round *self)
{
  if (is_guess (self)
      || sp_score_compare (&self->score, &self->best_score, self->refiner->mobility->objective) >= 0)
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
is_wasteful (const Round *self, const SpScore *score, double energy)
{
  double before = (double) MAX (self->score.cost.totals[SP_TOTAL_BYTE_HOPS], 1);
  double growth = (double) score->cost.totals[SP_TOTAL_BYTE_HOPS] / before - 1;

  return self->is_short && self->smooth_cost != NULL
         && energy > self->energy * (1 - BYTE_HOPS_WEIGHT * growth);
}

/* Has the evaluator cost moves that the trial has made, and keeps them if the energy stays within @limit.
 * Returns the energy, or infinity if they are not allowed. */
static double
evaluate (Round *self, const GArray *moves, double limit)
{
  const SpMobility *mobility = self->refiner->mobility;
  SpScore score = self->score;
  double energy = INFINITY;

  sp_evaluator_propose (self->evaluator, (const SpMove *) moves->data, moves->len);
  sp_score_update_cost (&score, self->evaluator, mobility->objective);
  score.n_broken_constraints -= self->trial->mended_constraints->len;
  score.n_misplaced -= MIN (self->trial->n_rescued, score.n_misplaced);

  if (sp_score_is_admissible (&score, self->refiner->worker->input, mobility)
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
is_hopeless (Round *self, const GArray *moves)
{
  gboolean is_legal;

  if (self->smooth_cost == NULL || self->best->workload->stated.rules->len == 0)
    return FALSE;

  is_legal = sp_trial_move (self->trial, moves);
  sp_trial_undo (self->trial);
  return !is_legal;
}

/* Draws a move, and keeps it if it raises the energy by no more than @tolerance. Returns by how much it
 * would, or infinity. Adds the number of tasks that it moved to @n_moves. */
static double
step (Round *self, double tolerance, guint *n_moves)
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
      *n_moves += self->is_quick ? 0 : count_schedule_moves (self);
    }
  if (energy > limit)
    sp_trial_undo (self->trial);
  if (self->smooth_cost != NULL)
    (energy > limit ? sp_smooth_cost_revert : sp_smooth_cost_commit) (self->smooth_cost);

  return energy - before;
}

/* The sample is taken while descending, so that its moves are not wasted. */
static SpCooling
find_cooling (Round *self, double heat, const SpBudget *budget)
{
  SpBudget sampling = sp_budget_share (budget, SAMPLING_SHARE);
  SpCoolingSample sample = { .n_rises = 0 };
  guint64 first_move = budget->meter->moves;
  guint n_moves = 0;
  double share;

  for (guint i = 0; i < SP_COOLING_SAMPLES && sp_budget_spend (&sampling, n_moves); i++)
    {
      double change;

      n_moves = 0;
      change = step (self, 0, &n_moves);
      if (isfinite (change) && change > 1e-12 * self->energy)
        sp_cooling_sample_add (&sample, change);
    }

  share = SAMPLING_SHARE * sp_budget_get_used (&sampling);
  self->is_short = (double) (budget->meter->moves - first_move)
                   < share * SHORT_ROUND_MOVES * self->refiner->mobility->movable->len;
  return self->is_short ? (SpCooling){ 0, 0 } : sp_cooling_fit (&sample, heat, FINAL_HEAT);
}

static void
offer (Round *self)
{
  Refiner *refiner = self->refiner;

  if (is_guess (self))
    {
      sp_evaluator_settle (self->evaluator);
      sp_score_update_cost (&self->score, self->evaluator, refiner->mobility->objective);
      refiner->worker->meter.moves += count_schedule_moves (self);
      note_progress (self);
    }

  if (self->is_best_offered)
    return;

  self->is_best_offered = TRUE;
  sp_score_count_site_faults (&self->best_score, self->best);
  if (sp_score_compare (&self->best_score, &refiner->best_score, refiner->mobility->objective) >= 0
      || !sp_best_offer (refiner->worker->best, self->best, &self->best_score, refiner->worker->number))
    return;

  g_clear_pointer (&refiner->best, sp_placement_unref);
  refiner->best = sp_placement_copy (self->best);
  refiner->best_score = self->best_score;
}

static void
list_critical_tasks (const Round *self, GArray *culprits)
{
  g_autoptr (GArray) tasks = sp_critical_path_list_tasks (self->evaluator);

  g_array_append_vals (g_array_set_size (culprits, 0), tasks->data, tasks->len);
}

static void
anneal (Round *self, double heat, GArray *culprits, const SpBudget *budget)
{
  SpRandom *random = self->mover.random;
  const SpMeter *meter = budget->meter;
  SpCooling cooling = find_cooling (self, heat, budget);
  guint64 next_sampling = 0;
  double next_offer = 0;
  guint64 next_offer_move = 0;
  guint n_moves = 0;

  while (sp_budget_spend (budget, n_moves))
    {
      double used = sp_budget_get_used (budget);
      double temperature = sp_cooling_get_temperature (&cooling, used);

      if (self->smooth_cost != NULL && meter->moves >= next_sampling)
        {
          sp_smooth_cost_sample_culprits (self->smooth_cost, culprits, random);
          next_sampling = meter->moves + 1000 + self->best->workload->stated.flows->len / 2;
        }

      if (used >= next_offer && meter->moves >= next_offer_move)
        {
          offer (self);
          if (self->smooth_cost == NULL && !self->is_quick)
            list_critical_tasks (self, culprits);
          next_offer_move = meter->moves + (guint64) MOVES_PER_SCHEDULE_MOVE * count_schedule_moves (self);
          next_offer = used + 1.0 / N_OFFERS;
        }

      for (n_moves = 0; n_moves < 8;)
        step (self, -temperature * log (sp_random_unit (random)), &n_moves);
    }

  offer (self);
}

static void
run_round (Refiner *refiner,
           const SpPlacement *start,
           gboolean follows_smooth_cost,
           double heat,
           double share,
           const SpBudget *budget)
{
  SpWorker *worker = refiner->worker;
  SpObjective objective = refiner->mobility->objective;
  SpBudget part = sp_budget_share (budget, share);
  g_autoptr (SpTrial) trial = sp_trial_new (start);
  g_autoptr (SpPlacement) best = sp_placement_copy (start);
  g_autoptr (SpPlacement) costed = sp_placement_copy (start);
  g_autoptr (SpEvaluator) evaluator = sp_score_new_evaluator (costed, objective);
  g_autoptr (SpSmoothCost) smooth_cost
      = follows_smooth_cost && sp_budget_is_left (budget)
            ? sp_smooth_cost_new (trial->placement, sp_stages_find (evaluator, objective))
            : NULL;
  g_autoptr (GArray) culprits = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autoptr (GArray) strays = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autofree guint8 *is_stray = g_new0 (guint8, start->n_tasks);
  SpScore score = sp_score_measure (evaluator, objective);
  Round self = {
    .refiner = refiner,
    .trial = trial,
    .evaluator = evaluator,
    .smooth_cost = smooth_cost,
    .is_quick = follows_smooth_cost || objective == SP_OBJECTIVE_THROUGHPUT
                || sp_evaluator_get_schedule (evaluator) == NULL,
    .mover = { worker->model, refiner->bundles, trial->placement, &worker->random, culprits },
    .first = score,
    .score = score,
    .best = best,
    .best_score = score,
    .strays = strays,
    .is_stray = is_stray,
  };

  sp_evaluator_set_quick (evaluator, self.is_quick);
  self.energy = smooth_cost != NULL ? sp_smooth_cost_get (smooth_cost) : weigh (&self, &score);

  /* On a workload so large that setting up takes a good part of a round, one long round is better. */
  sp_budget_spend (budget, start->workload->stated.flows->len / 16);
  if (sp_budget_get_used (&part) > 0.1)
    part = *budget;

  part = sp_budget_cap (&part, (guint64) MAX_ROUND_MOVES * refiner->mobility->movable->len);
  anneal (&self, heat, culprits, &part);
}

void
sp_worker_refine (SpWorker *self, const SpPlacement *start, const SpScore *score, const SpBudget *budget)
{
  static const double heats[] = { 0.05, 0.02, 0.15, 0.1 };
  static const double shares[] = { 0.5, 0.3, 0.7, 1 };
  const SpMobility *mobility = self->model->mobility;
  g_autoptr (SpBundles) bundles = sp_bundles_new (mobility);
  Refiner refiner = { self, mobility, bundles, sp_placement_copy (start), *score };
  /* The draft has the least traffic, so one bottleneck may be all that keeps it from being the best. */
  gboolean prefers_draft = self->draft != NULL && self->draft_value < DRAFT_MARGIN * score->value;
  gboolean is_scheduled
      = start->workload->stated.schedule == SP_SCHEDULE_DATAFLOW
        && (mobility->objective == SP_OBJECTIVE_CYCLES || mobility->objective == SP_OBJECTIVE_LATENCY);
  guint n_barren = 0;

  for (guint round = 0; n_barren < MAX_BARREN_ROUNDS && sp_budget_is_left (budget); round++)
    {
      gboolean follows_smooth_cost = mobility->objective != SP_OBJECTIVE_BYTE_HOPS && round % 2 == 0;
      double before = refiner.best_score.value;

      run_round (&refiner, round == 0 && prefers_draft ? self->draft : refiner.best, follows_smooth_cost,
                 is_scheduled && !follows_smooth_cost ? SCHEDULED_HEAT : heats[round % 4], shares[round % 4],
                 budget);
      n_barren = refiner.best_score.value < before ? 0 : n_barren + 1;
    }

  sp_placement_unref (refiner.best);
}
