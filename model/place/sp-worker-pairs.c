#include "model/place/pairs/sp-anneal.h"
#include "model/place/pairs/sp-swap-table.h"
#include "model/place/sp-worker.h"
#include "model/place/start/sp-chip-cut.h"
#include "model/place/start/sp-start.h"
#include "model/place/start/sp-tiling.h"

#define MAX_START_ROUNDS 8
#define MAX_TILINGS 8
#define N_SHARED_POSES 8
#define POLISH_MOVES 150 /* for each task, after each start */
#define PROMISE 1.25     /* times the least cost */
#define COLD 0.004
#define WARM 0.025
#define HOT 0.12

/* More annealing than this, for each task, gains less than starting again. */
#define MAX_ANNEAL_MOVES 200000

typedef struct
{
  SpWorker *worker;
  const SpPairModel *model;
  SpRandom *random;
  guint32 *best; /* a legal candidate, or NULL */
  double least;
  SpAxes *axes; /* or NULL */
} Search;

static gboolean
is_at_floor (const Search *self)
{
  return self->least <= self->model->floor * (1 + 1e-12);
}

static gboolean
goes_on (const Search *self, const SpBudget *budget)
{
  return !is_at_floor (self) && sp_budget_is_left (budget);
}

/* Has the evaluator judge a candidate. Returns it as a placement, or NULL if it is not admissible. */
static SpPlacement *
offer (const Search *self, const guint32 *location_of, double *value)
{
  const SpPairModel *model = self->model;
  g_autoptr (SpPlacement) placement = sp_placement_copy (model->mobility->input);
  SpScore score = *self->worker->input;

  for (guint i = 0; i < model->n_free; i++)
    sp_placement_move (placement, model->free_tasks[i],
                       sp_target_site_at (model->target, location_of[model->free_tasks[i]]));

  if (memcmp (placement->sites, model->mobility->input->sites, placement->n_tasks * sizeof (SpSite)) != 0)
    score = sp_score_measure_placement (placement, model->mobility->objective);

  *value = score.value;
  return sp_best_offer (self->worker->best, placement, &score, self->worker->number)
             ? g_steal_pointer (&placement)
             : NULL;
}

/* Returns the candidate's cost. The time estimate may like what the pair model does not, so with that
 * objective the runners-up are offered too. */
static double
consider (Search *self, const guint32 *location_of)
{
  const SpPairModel *model = self->model;
  double cost = sp_pair_model_sum (model, location_of, model->free_tasks, model->n_free);
  g_autoptr (SpPlacement) placement = NULL;
  double value = 0;

  if (cost < self->least
      || (model->mobility->objective != SP_OBJECTIVE_BYTE_HOPS
          && (cost / PROMISE < self->least || model->target->stated.n_chips > 1)))
    placement = offer (self, location_of, &value);
  if (cost >= self->least)
    return cost;

  g_free (self->best);
  self->best = sp_pair_model_dup_locations (model, location_of);
  self->least = cost;
  self->worker->is_optimal = placement != NULL && is_at_floor (self);
  if (placement != NULL)
    {
      g_clear_pointer (&self->worker->draft, sp_placement_unref);
      self->worker->draft = g_steal_pointer (&placement);
      self->worker->draft_value = value;
    }

  return cost;
}

static gboolean
is_promising (const Search *self, const guint32 *location_of)
{
  const SpPairModel *model = self->model;

  return sp_pair_model_sum (model, location_of, model->free_tasks, model->n_free) / PROMISE < self->least;
}

static double
anneal (Search *self, const guint32 *wanted, double heat, const SpBudget *budget)
{
  g_autoptr (SpAssignment) assignment = sp_assignment_new (self->model, wanted);

  if (assignment == NULL)
    return G_MAXDOUBLE;

  if (!sp_budget_is_left (budget))
    return consider (self, assignment->location_of);

  /* Even the coldest annealing can spoil a start that is nearly perfect, or one whose merit is its
   * regularity. */
  if (wanted != self->best && is_promising (self, assignment->location_of))
    consider (self, assignment->location_of);
  if (is_at_floor (self))
    return self->least;

  sp_anneal (assignment, heat, budget, self->random);
  return consider (self, assignment->location_of);
}

/* The free tasks in order of their chips in @location_of. @firsts gets where each chip's begin, and one more.
 */
static SpTaskId *
sort_by_chip (const SpPairModel *model, const guint32 *location_of, guint *firsts)
{
  SpTaskId *tasks = g_new (SpTaskId, model->n_free);

  for (guint i = 0; i < model->n_free; i++)
    firsts[sp_pair_model_get_chip (model, location_of[model->free_tasks[i]])]++;
  for (guint chip = 0; chip < model->target->stated.n_chips; chip++)
    firsts[chip + 1] += firsts[chip];
  for (guint i = model->n_free; i > 0; i--)
    tasks[--firsts[sp_pair_model_get_chip (model, location_of[model->free_tasks[i - 1]])]]
        = model->free_tasks[i - 1];

  return tasks;
}

static guint32 *
start_chips (Search *self, SpStartFunc method, const guint32 *cut, guint round, const SpBudget *budget)
{
  const SpPairModel *model = self->model;
  g_autofree guint *firsts = g_new0 (guint, model->target->stated.n_chips + 1);
  g_autofree SpTaskId *tasks = sort_by_chip (model, cut, firsts);
  guint32 *location_of = sp_pair_model_dup_locations (model, cut);
  g_autofree guint32 *scratch = sp_nodes_new_unset (model->n_nodes);

  for (guint chip = 0; chip < model->target->stated.n_chips; chip++)
    if (firsts[chip + 1] > firsts[chip] && sp_budget_is_left (budget))
      {
        g_autoptr (SpVacancies) vacancies = sp_vacancies_new (model, (SpChipId) chip);
        guint n_tasks = firsts[chip + 1] - firsts[chip];
        SpBudget share = sp_budget_share (budget, (double) n_tasks / (model->n_free - firsts[chip]));
        SpStart start = { model, vacancies, tasks + firsts[chip], n_tasks,   location_of, scratch,
                          round, share,     self->random,         self->axes };

        method (&start);
      }

  return location_of;
}

static void
try_start (Search *self, SpStartFunc method, const guint32 *cut, guint round, const SpBudget *budget)
{
  SpBudget starting = sp_budget_share (budget, 0.8);
  g_autofree guint32 *location_of = start_chips (self, method, cut, round, &starting);
  SpBudget polishing = sp_budget_cap (budget, (guint64) POLISH_MOVES * self->model->n_free);

  anneal (self, location_of, COLD, &polishing);
}

static void
try_unpolished (Search *self, SpStartFunc method, const guint32 *cut, guint round, const SpBudget *budget)
{
  g_autofree guint32 *location_of = start_chips (self, method, cut, round, budget);
  g_autoptr (SpAssignment) assignment = sp_assignment_new (self->model, location_of);

  if (assignment != NULL)
    consider (self, assignment->location_of);
}

static void
try_tiling (Search *self, const SpTiling *tiling, const SpBudget *budget)
{
  const SpPairModel *model = self->model;
  g_autofree guint32 *cut = sp_pair_model_dup_locations (model, model->input_locations);
  SpBudget cutting = sp_budget_share (budget, 0.2);
  SpBudget posing;

  if (!sp_tiling_cut_flat (tiling, model, self->axes, cut, &cutting))
    sp_tiling_cut (tiling, model, self->axes, cut, self->random);
  try_unpolished (self, sp_start_as_block, cut, 0, budget);

  /* Distances cannot tell which of several cables a pose crowds, or which has the longest route. */
  posing = sp_budget_share (budget, 0.3);
  for (guint pose = 0; model->mobility->objective != SP_OBJECTIVE_BYTE_HOPS && pose < N_SHARED_POSES
                       && goes_on (self, &posing);
       pose++)
    try_unpolished (self, sp_start_as_posed_block, cut, pose, budget);
}

/* Whether the tasks need several chips, and may go to any. */
static gboolean
needs_cut (const SpPairModel *model)
{
  for (guint i = 0; i < model->n_free; i++)
    if (model->home[model->free_tasks[i]] != SP_NO_CHIP)
      return FALSE;
  for (guint chip = 0; chip < model->target->stated.n_chips; chip++)
    if (sp_pair_model_count_chip_seats (model, chip) >= model->n_free)
      return FALSE;

  return TRUE;
}

static SpAxes *
find_axes (Search *self, const SpBudget *budget)
{
  const SpPairGraph *pairs = self->model->graph;
  g_autofree SpTaskId *tasks = g_new (SpTaskId, pairs->n_tasks);
  g_autofree guint32 *scratch = sp_nodes_new_unset (self->model->n_nodes);
  g_autoptr (SpAdjacency) graph = NULL;

  for (SpTaskId task = 0; task < pairs->n_tasks; task++)
    tasks[task] = task;

  graph = sp_adjacency_new_for_tasks (pairs, tasks, pairs->n_tasks, scratch);
  return sp_axes_new (graph, budget, self->random);
}

/* Halving finds the least cut at each step, but not the set of cuts that gives each chip one block. */
static void
try_blocks (Search *self, const SpBudget *budget)
{
  SpBudget part = sp_budget_share (budget, 0.5);
  g_autoptr (GArray) tilings = NULL;

  if (!needs_cut (self->model) || !goes_on (self, budget))
    return;

  self->axes = find_axes (self, &part);
  if (self->axes == NULL)
    return;

  part = sp_budget_share (budget, 0.3);
  tilings = sp_tilings_list (self->model, self->axes, &part);
  part = sp_budget_share (budget, 0.5);
  for (guint i = 0; i < MIN (tilings->len, MAX_TILINGS) && goes_on (self, &part); i++)
    try_tiling (self, &g_array_index (tilings, SpTiling, i), budget);
}

/* Says which chip each task is on. The chips of the best so far compete with a fresh cut. They come first
 * after blocks, but not after those of a chain or a stack, which a fresh cut may better. */
static guint32 *
choose_chips (Search *self, guint round, const SpBudget *budget)
{
  const SpPairModel *model = self->model;
  const SpPlacement *input = model->mobility->input;
  gboolean spreads = model->mobility->objective != SP_OBJECTIVE_BYTE_HOPS && input->workload->memory_bytes > 0
                     && round % 2 == 1;
  gboolean keeps_chips
      = round % 4 == 2
        || (round == 0 && self->axes != NULL && self->axes->along[1].length > 1 && !self->axes->is_stack);
  g_autofree guint32 *cut = sp_pair_model_dup_locations (model, model->input_locations);

  if (model->target->stated.n_chips > 1 && (!keeps_chips || self->best == NULL)
      && sp_chip_cut (model, spreads ? SP_CHIP_CUT_SPREAD : SP_CHIP_CUT_TIGHT, cut, budget, self->random))
    return g_steal_pointer (&cut);

  return sp_pair_model_dup_locations (model, self->best != NULL ? self->best : model->input_locations);
}

/* The first round may take all of @budget, but no other begins once a good part is gone. */
static void
try_starts (Search *self, const SpBudget *budget)
{
  static const SpStartFunc methods[] = { sp_start_along_curve, sp_start_from_layout, sp_start_by_halving };
  static const double shares[] = { 0.1, 0.7, 0.6 };

  for (guint round = 0;
       round < MAX_START_ROUNDS && goes_on (self, budget) && sp_budget_get_used (budget) < 0.3; round++)
    {
      SpBudget cutting = sp_budget_share (budget, 0.7);
      g_autofree guint32 *cut = choose_chips (self, round, &cutting);

      for (guint i = 0; i < G_N_ELEMENTS (methods) && goes_on (self, budget); i++)
        {
          SpBudget share = sp_budget_share (budget, shares[i]);

          try_start (self, methods[i], cut, round, &share);
        }
    }
}

static double
anneal_best (Search *self, double heat, double share, const SpBudget *budget)
{
  SpBudget part = sp_budget_share (budget, share);

  part = sp_budget_cap (&part, (guint64) (MAX_ANNEAL_MOVES * share * self->model->n_free));
  return goes_on (self, budget) ? anneal (self, self->best, heat, &part) : G_MAXDOUBLE;
}

/* How much heat helps depends on how good the start is, so short trials choose it for the long run. */
static void
anneal_at_best_heat (Search *self, const SpBudget *budget)
{
  double cold = anneal_best (self, COLD, 0.04, budget);
  double warm = anneal_best (self, WARM, 0.1, budget);
  double hot = anneal_best (self, HOT, 0.2, budget);
  double heat = warm < cold * 1.01 ? WARM : COLD;

  /* The hotter a run, the more it gains from being longer, so it need only come close. */
  anneal_best (self, hot < MIN (cold, warm) * 1.02 ? HOT : heat, 0.9, budget);
  anneal_best (self, COLD / 4, 1, budget);
}

static void
on_better_position (const SpSwapTable *table, const SpPermutation *position, gpointer data)
{
  Search *self = data;
  g_autofree guint32 *location_of = NULL;

  /* With other chips to come, it is enough to judge them all at the end. */
  if (table->n_tasks < self->model->n_free)
    return;

  location_of = sp_pair_model_dup_locations (self->model, self->best);
  sp_swap_table_write (table, position, location_of);
  consider (self, location_of);
}

static void
breed_chips (Search *self, const SpBudget *budget)
{
  g_autoptr (SpAssignment) assignment = sp_assignment_new (self->model, self->best);
  guint n_left = self->model->n_free;

  if (assignment == NULL)
    return;

  for (guint chip = 0; chip < self->model->target->stated.n_chips && n_left > 0 && goes_on (self, budget);
       chip++)
    {
      SpPermutation position;
      g_autoptr (SpSwapTable) table = sp_swap_table_new (assignment, (SpChipId) chip, &position);
      SpBudget share;

      if (table == NULL)
        continue;

      share = sp_budget_share (budget, (double) table->n_tasks / n_left);
      sp_swap_table_breed (table, &position, &share, self->random, on_better_position, self);
      sp_swap_table_write (table, &position, assignment->location_of);
      n_left -= table->n_tasks;
    }

  consider (self, assignment->location_of);
}

/* The share of the budget that breeding deserves: nearly all if one table holds the whole problem. */
static double
find_breeding_share (const SpPairModel *model)
{
  if (!sp_swap_table_suits (model)
      || MIN (model->n_free, sp_pair_model_count_chip_seats (model, 0)) > SP_SWAP_TABLE_MAX_TASKS)
    return 0;

  return model->target->stated.n_chips == 1 ? 0.96 : 0.3;
}

/* The input is a start too. Assigning it mends it, and a good one needs no more than a polish. */
static void
try_input (Search *self, const SpBudget *budget)
{
  SpBudget polishing = sp_budget_share (budget, 0.05);

  polishing = sp_budget_cap (&polishing, (guint64) POLISH_MOVES * self->model->n_free / 4 + 1);
  anneal (self, self->model->input_locations, COLD, &polishing);
}

static void
search (Search *self, const SpBudget *budget)
{
  double breeding = find_breeding_share (self->model);
  SpBudget rest = sp_budget_share (budget, 1 - breeding);
  SpBudget starting = sp_budget_share (&rest, 0.8);

  try_blocks (self, &starting);
  if (self->best != NULL)
    starting = sp_budget_share (&starting, 1);
  if (self->best == NULL || is_promising (self, self->model->input_locations))
    try_input (self, &starting);

  try_starts (self, &starting);
  if (self->best == NULL)
    return;

  anneal_at_best_heat (self, &rest);
  if (breeding > 0 && goes_on (self, budget))
    breed_chips (self, budget);
}

void
sp_worker_search_pairs (SpWorker *self, const SpBudget *budget)
{
  Search state = { self, self->model, &self->random, NULL, G_MAXDOUBLE };

  search (&state, budget);
  g_free (state.best);
  g_clear_pointer (&state.axes, sp_axes_free);
}
