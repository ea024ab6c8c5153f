/* Byte-hops add up, so each choice is made alone. The time is a maximum, on which most single flips change
 * nothing: it is annealed on a smooth stand-in, and then on the evaluator's own figure. */
#include "model/place/nocs/sp-noc-search.h"

#include "model/place/nocs/sp-noc-loads.h"
#include "model/target/sp-chip-graph.h"
#include "model/workload/sp-workload-edit.h"

#define MAX_ENUMERATED_CHOICES 16
#define FEW_CHOICES 8 /* trying them all is quicker than any search */
#define MAX_BARREN_ROUNDS 24
#define MAX_BARREN_TRIALS 5000
#define TRIALS_FOR_EACH_WALK 500
#define SWEEPS 200
#define NEGLIGIBLE_SHARE 0.001 /* of the time */

/* A flip on the stand-in is this much quicker than a move of the placer. */
#define FLIPS_FOR_EACH_MOVE 16
#define FLIPS_IN_A_BATCH 64

typedef struct
{
  const SpNocChoices *choices;
  guint n_choices;
  SpObjective objective;
  SpRandom *random;
  SpNocLoads *loads;

  /* Its workload is seen by nothing else, and so is edited in place. */
  SpPlacement *trial;
  guint8 *trial_flips;

  guint8 *best_flips;
  SpScore best;
} Search;

static void
flip_trial (Search *self, guint choice)
{
  guint n_flows;
  const guint32 *flows = sp_noc_choices_get (self->choices, choice, &n_flows);

  self->trial_flips[choice] ^= 1;
  for (guint i = 0; i < n_flows; i++)
    sp_workload_draft_flip_noc (&self->trial->workload->stated, flows[i]);
}

static void
set_trial (Search *self, const guint8 *flips)
{
  for (guint choice = 0; choice < self->n_choices; choice++)
    if (self->trial_flips[choice] != flips[choice])
      flip_trial (self, choice);
}

static SpScore
measure_trial (Search *self, const SpBudget *budget)
{
  g_autoptr (SpEvaluator) evaluator = sp_score_new_evaluator (self->trial, self->objective);
  SpScore score = self->best;

  sp_score_update_cost (&score, evaluator, self->objective);
  sp_budget_spend (budget, 1 + self->trial->workload->stated.flows->len / 32);
  return score;
}

/* Returns the objective under @flips, and keeps them if they are the best. */
static double
judge (Search *self, const guint8 *flips, const SpBudget *budget)
{
  SpScore score;

  set_trial (self, flips);
  score = measure_trial (self, budget);
  if (score.value < self->best.value)
    {
      self->best = score;
      memcpy (self->best_flips, flips, self->n_choices);
    }

  return score.value;
}

static double
weigh_byte_hops (const SpPlacement *placement, guint32 flow, SpRoute *route)
{
  const SpTarget *target = placement->target;
  guint32 first_cable = target->resources.first_cable;
  double sum;

  sp_route_flow (route, placement, sp_workload_flow (placement->workload, flow));
  sum = (double) route->byte_hops;
  for (const SpRun *run = route->runs; run < route->runs + route->n_runs; run++)
    for (guint32 cable = MAX (run->first, first_cable); cable < run->first + run->count; cable++)
      sum += (double) run->bytes * sp_chip_link_get_slowness (target, (cable - first_cable) / 2);

  return sum;
}

/* Every choice of the trial is flipped. */
static void
shorten_routes (Search *self, const SpPlacement *start, const SpBudget *budget)
{
  g_autoptr (SpRoute) route = sp_route_new ();
  g_autofree guint8 *flips = g_new0 (guint8, self->n_choices);

  for (guint choice = 0; choice < self->n_choices; choice++)
    {
      guint n_flows;
      const guint32 *flows = sp_noc_choices_get (self->choices, choice, &n_flows);
      double change = 0;

      for (guint i = 0; i < n_flows; i++)
        change += weigh_byte_hops (self->trial, flows[i], route) - weigh_byte_hops (start, flows[i], route);
      flips[choice] = change < 0;
    }

  judge (self, flips, budget);
}

static double
find_typical_price (Search *self)
{
  double sum = 0;

  for (guint i = 0; i < FLIPS_IN_A_BATCH; i++)
    sum += fabs (sp_noc_loads_price (self->loads, sp_random_below (self->random, self->n_choices)));

  return sum / FLIPS_IN_A_BATCH;
}

static void
anneal (Search *self, guint squarings, double heat, const SpBudget *budget)
{
  SpBudget part = sp_budget_cap (budget, (guint64) SWEEPS * self->n_choices / FLIPS_FOR_EACH_MOVE);
  const guint8 *flips = sp_noc_loads_get_flips (self->loads);
  /* A change that gains nothing is not worth making. */
  double reluctance = 0.002 * sp_noc_loads_recount (self->loads, squarings) / self->n_choices;
  double hottest = heat * find_typical_price (self);
  double next_recount = 0.1;

  do
    {
      double used = sp_budget_get_used (&part);
      double temperature = hottest * pow (0.002, used);

      if (used > next_recount)
        {
          sp_noc_loads_recount (self->loads, squarings);
          next_recount = used + 0.1;
        }

      for (guint i = 0; i < FLIPS_IN_A_BATCH; i++)
        {
          guint choice = sp_random_below (self->random, self->n_choices);

          if (sp_noc_loads_price (self->loads, choice) + (flips[choice] ? -reluctance : reluctance)
              < -temperature * log (sp_random_unit (self->random)))
            sp_noc_loads_flip (self->loads, choice);
        }
    }
  while (sp_budget_spend (&part, FLIPS_IN_A_BATCH / FLIPS_FOR_EACH_MOVE));
}

static void
follow_stand_in (Search *self, const SpBudget *budget)
{
  static const double heats[] = { 0.5, 2, 0.2 };

  for (guint round = 0, n_barren = 0; n_barren < MAX_BARREN_ROUNDS && sp_budget_is_left (budget); round++)
    {
      double before = self->best.value;

      anneal (self, 3 + round % 2, heats[round % 3], budget);
      n_barren = judge (self, sp_noc_loads_get_flips (self->loads), budget) < before ? 0 : n_barren + 1;
    }
}

static void
try_all (Search *self, const SpBudget *budget)
{
  guint8 flips[MAX_ENUMERATED_CHOICES] = { 0 };

  for (guint bits = 1; bits < 1U << self->n_choices && sp_budget_is_left (budget); bits++)
    {
      for (guint choice = 0; choice < self->n_choices; choice++)
        flips[choice] = bits >> choice & 1;
      judge (self, flips, budget);
    }
}

static void
set_loads (Search *self, const guint8 *flips)
{
  for (guint choice = 0; choice < self->n_choices; choice++)
    if (sp_noc_loads_get_flips (self->loads)[choice] != flips[choice])
      sp_noc_loads_flip (self->loads, choice);
}

/* The cheapest of a few by the stand-in, and sometimes any, since the stand-in may be wrong. */
static guint
pick_choice (Search *self, guint excluded)
{
  guint picked = excluded;
  double lowest = INFINITY;

  for (guint n = 1U << sp_random_below (self->random, 4); n > 0; n--)
    {
      guint choice = (excluded + 1 + sp_random_below (self->random, self->n_choices - 1)) % self->n_choices;
      double price = sp_noc_loads_price (self->loads, choice);

      if (price < lowest)
        {
          picked = choice;
          lowest = price;
        }
    }

  return picked;
}

/* From the best so far, by up to three flips at a time, taking what is a little worse too. */
static void
walk (Search *self, double heat, const SpBudget *budget)
{
  double value = self->best.value;
  guint last = 0;

  set_loads (self, self->best_flips);
  sp_noc_loads_recount (self->loads, 3);
  for (guint trial = 0; trial < TRIALS_FOR_EACH_WALK && sp_budget_is_left (budget); trial++)
    {
      double temperature = heat * value * (TRIALS_FOR_EACH_WALK - trial) / TRIALS_FOR_EACH_WALK;
      guint n_flips = 1 + sp_random_below (self->random, 3);
      guint picked[3];
      double tried;

      for (guint i = 0; i < n_flips; i++)
        {
          last = picked[i] = pick_choice (self, last);
          sp_noc_loads_flip (self->loads, last);
        }

      tried = judge (self, sp_noc_loads_get_flips (self->loads), budget);
      if (tried <= value - temperature * log (sp_random_unit (self->random)))
        value = tried;
      else
        for (guint i = 0; i < n_flips; i++)
          sp_noc_loads_flip (self->loads, picked[i]);
    }
}

static void
follow_evaluator (Search *self, const SpBudget *budget)
{
  static const double heats[] = { 0.3, 0.03, 1 };

  for (guint round = 0, n_barren = 0; n_barren < MAX_BARREN_TRIALS && sp_budget_is_left (budget); round++)
    {
      double before = self->best.value;

      walk (self, heats[round % 3] / self->n_choices, budget);
      n_barren = self->best.value < before ? 0 : n_barren + TRIALS_FOR_EACH_WALK;
    }
}

/* Each change is work for the user, so those that together gain next to nothing are taken back. */
static void
drop_idle_flips (Search *self, const SpBudget *budget)
{
  double tolerable = self->best.value * (1 + NEGLIGIBLE_SHARE);

  set_trial (self, self->best_flips);
  for (guint choice = 0; choice < self->n_choices; choice++)
    if (self->best_flips[choice] && sp_budget_is_left (budget))
      {
        SpScore score;

        flip_trial (self, choice);
        score = measure_trial (self, budget);
        if (score.value <= tolerable)
          {
            self->best = score;
            self->best_flips[choice] = FALSE;
          }
        else
          flip_trial (self, choice);
      }
}

static SpNocLoads *
new_loads (const Search *self, const SpPlacement *start, const SpBudget *budget)
{
  g_autoptr (SpPlacement) placement = sp_placement_copy (start);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  return sp_noc_loads_new (evaluator, self->trial, self->choices, budget);
}

/* Every choice of the trial is flipped. */
static void
shorten_time (Search *self, const SpPlacement *start, const SpBudget *budget)
{
  g_autoptr (SpNocLoads) loads = new_loads (self, start, budget);
  SpBudget part = sp_budget_share (budget, self->n_choices > MAX_ENUMERATED_CHOICES ? 0.5 : 0.15);

  if (loads == NULL)
    return;

  self->loads = loads;
  follow_stand_in (self, &part);

  part = sp_budget_share (budget, 0.85);
  if (self->n_choices > FEW_CHOICES)
    follow_evaluator (self, &part);
  if (self->n_choices <= MAX_ENUMERATED_CHOICES)
    try_all (self, &part);

  drop_idle_flips (self, budget);
  self->loads = NULL;
}

SpPlacement *
sp_search_nocs (const SpPlacement *start,
                SpScore *score,
                const SpNocChoices *choices,
                SpObjective objective,
                SpRandom *random,
                const SpBudget *budget)
{
  guint n_choices = sp_noc_choices_count (choices);
  g_autoptr (SpPlacement) trial
      = sp_placement_with_other_nocs (start, (const guint32 *) choices->flows->data, choices->flows->len);
  g_autofree guint8 *trial_flips = memset (g_new (guint8, n_choices), TRUE, n_choices);
  g_autofree guint8 *best_flips = g_new0 (guint8, n_choices);
  Search self = { choices, n_choices, objective, random, NULL, trial, trial_flips, best_flips, *score };

  (objective == SP_OBJECTIVE_BYTE_HOPS ? shorten_routes : shorten_time) (&self, start, budget);
  if (self.best.value >= score->value)
    return NULL;

  set_trial (&self, best_flips);
  *score = self.best;
  return g_steal_pointer (&trial);
}
