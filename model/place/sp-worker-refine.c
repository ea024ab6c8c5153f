/* Annealing with the evaluator, in rounds that each begin at the thread's best placement. */
#include "model/cost/sp-critical-path.h"
#include "model/place/refine/sp-walk.h"
#include "model/place/search/sp-cooling.h"
#include "model/place/sp-worker.h"

#define FINAL_HEAT 0.001
#define SCHEDULED_HEAT 0.002 /* where each move is simulated, there are too few to climb with */
#define MAX_ROUND_MOVES 4000 /* for each task */
#define SAMPLING_SHARE 0.1
#define SHORT_ROUND_MOVES 50 /* for each task */
#define MAX_BARREN_ROUNDS 12
#define DRAFT_MARGIN 1.25
#define N_OFFERS 40               /* in a round, at most */
#define MOVES_PER_SCHEDULE_MOVE 8 /* between two offers, at least */

typedef struct
{
  SpWorker *worker;
  SpGround ground;
  SpPlacement *best;
  SpScore best_score;
} Refiner;

/* The sample is taken while descending, so that its moves are not wasted. */
static SpCooling
find_cooling (SpWalk *walk, double heat, const SpBudget *budget)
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
      change = sp_walk_step (walk, 0, &n_moves);
      if (isfinite (change) && change > 1e-12 * walk->energy)
        sp_cooling_sample_add (&sample, change);
    }

  share = SAMPLING_SHARE * sp_budget_get_used (&sampling);
  walk->is_short = (double) (budget->meter->moves - first_move)
                   < share * SHORT_ROUND_MOVES * walk->mobility->movable->len;
  return walk->is_short ? (SpCooling){ 0, 0 } : sp_cooling_fit (&sample, heat, FINAL_HEAT);
}

static void
offer (Refiner *self, SpWalk *walk)
{
  self->worker->meter.moves += sp_walk_settle (walk);
  if (walk->is_best_offered)
    return;

  walk->is_best_offered = TRUE;
  sp_score_count_site_faults (&walk->best_score, walk->best);
  if (sp_score_compare (&walk->best_score, &self->best_score, walk->mobility->objective) >= 0
      || !sp_best_offer (self->worker->best, walk->best, &walk->best_score, self->worker->number))
    return;

  g_clear_pointer (&self->best, sp_placement_unref);
  self->best = sp_placement_copy (walk->best);
  self->best_score = walk->best_score;
}

static void
blame_critical_tasks (SpWalk *walk)
{
  g_autoptr (GArray) tasks = sp_critical_path_list_tasks (walk->evaluator);

  g_array_append_vals (g_array_set_size (walk->culprits, 0), tasks->data, tasks->len);
}

static void
anneal (Refiner *self, SpWalk *walk, double heat, const SpBudget *budget)
{
  SpRandom *random = self->ground.random;
  const SpMeter *meter = budget->meter;
  SpCooling cooling = find_cooling (walk, heat, budget);
  guint64 next_sampling = 0;
  double next_offer = 0;
  guint64 next_offer_move = 0;
  guint n_moves = 0;

  while (sp_budget_spend (budget, n_moves))
    {
      double used = sp_budget_get_used (budget);
      double temperature = sp_cooling_get_temperature (&cooling, used);

      if (walk->smooth_cost != NULL && meter->moves >= next_sampling)
        {
          sp_smooth_cost_sample_culprits (walk->smooth_cost, walk->culprits, random);
          next_sampling = meter->moves + 1000 + walk->best->workload->stated.flows->len / 2;
        }

      if (used >= next_offer && meter->moves >= next_offer_move)
        {
          offer (self, walk);
          if (walk->smooth_cost == NULL && !walk->is_quick)
            blame_critical_tasks (walk);
          next_offer_move
              = meter->moves + (guint64) MOVES_PER_SCHEDULE_MOVE * sp_walk_count_schedule_moves (walk);
          next_offer = used + 1.0 / N_OFFERS;
        }

      for (n_moves = 0; n_moves < 8;)
        sp_walk_step (walk, -temperature * log (sp_random_unit (random)), &n_moves);
    }

  offer (self, walk);
}

static void
run_round (Refiner *self,
           const SpPlacement *start,
           gboolean follows_smooth_cost,
           double heat,
           double share,
           const SpBudget *budget)
{
  SpBudget part = sp_budget_share (budget, share);
  g_autoptr (SpWalk) walk = sp_walk_new (&self->ground, start, follows_smooth_cost);

  /* On a workload so large that setting up takes a good part of a round, one long round is better. */
  sp_budget_spend (budget, start->workload->stated.flows->len / 16);
  if (sp_budget_get_used (&part) > 0.1)
    part = *budget;

  part = sp_budget_cap (&part, (guint64) MAX_ROUND_MOVES * walk->mobility->movable->len);
  anneal (self, walk, heat, &part);
}

void
sp_worker_refine (SpWorker *self, const SpPlacement *start, const SpScore *score, const SpBudget *budget)
{
  static const double heats[] = { 0.05, 0.02, 0.15, 0.1 };
  static const double shares[] = { 0.5, 0.3, 0.7, 1 };
  const SpMobility *mobility = self->model->mobility;
  g_autoptr (SpBundles) bundles = sp_bundles_new (mobility);
  Refiner refiner = {
    self, { self->model, bundles, self->input, score, &self->random }, sp_placement_copy (start), *score
  };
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
