#include "tests/placer/sp-test-graphs.h"

#include "model/cost/sp-evaluator.h"
#include "model/document/sp-document-private.h"
#include "model/place/search/sp-random.h"
#include "model/place/search/sp-score.h"
#include "model/workload/sp-workload-edit.h"
#include "tests/support/sp-test-data.h"

/* Each node has two edges: an even number is one to the right, and an odd number one down. */
static void
add_edge (SpWorkload *workload, const SpTestGrid *grid, const SpTaskId *tasks, guint edge, SpRandom *random)
{
  guint from = edge / 2;
  guint corner = from - from % (grid->width * grid->height);
  guint x = from % grid->width + (edge % 2 == 0);
  guint y = (from - corner) / grid->width + (edge % 2 == 1);
  guint to = corner + y % grid->height * grid->width + x % grid->width;

  if (from != to && (grid->wraps || (x < grid->width && y < grid->height))
      && !sp_random_chance (random, grid->missing))
    sp_workload_add_flow (workload, tasks[from], &tasks[to], 1,
                          1 + sp_random_below (random, grid->max_bytes));
}

static guint32 *
list_shuffled (guint count, SpRandom *random)
{
  guint32 *numbers = g_new0 (guint32, count);

  for (guint32 i = 0; i < count; i++)
    numbers[i] = i;

  sp_random_shuffle (random, numbers, count);
  return numbers;
}

static SpTaskId *
add_shuffled_tasks (SpWorkload *workload, guint n_tasks, SpRandom *random)
{
  for (guint i = 0; i < n_tasks; i++)
    {
      g_autofree char *name = g_strdup_printf ("t%u", i);

      sp_workload_add_task (workload, name, NULL);
    }

  return list_shuffled (n_tasks, random);
}

SpPlacement *
sp_test_grid (SpTestGrid grid, const char *target_name, guint32 seed)
{
  guint n_tasks = grid.width * grid.height * MAX (grid.n_copies, 1);
  g_autoptr (SpTarget) target = sp_target_load (target_name, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  SpRandom random = { seed };
  g_autofree SpTaskId *tasks = add_shuffled_tasks (workload, n_tasks, &random);
  /* The flows are shuffled too, or their order would give the rows away. */
  g_autofree guint32 *edges = list_shuffled (2 * n_tasks, &random);

  for (guint i = 0; i < 2 * n_tasks; i++)
    add_edge (workload, &grid, tasks, edges[i], &random);

  return sp_placement_new (target, workload, NULL, NULL, NULL);
}

/* An edge is a point and one of the 13 steps to the neighbours that come after it. */
#define N_STEPS 13

static void
add_step (SpWorkload *workload,
          const SpTestBlocks *blocks,
          const SpTaskId *tasks,
          guint edge,
          SpRandom *random)
{
  guint from = edge / N_STEPS;
  guint digits = N_STEPS + 1 + edge % N_STEPS;
  guint to = 0;
  guint n_axes = 0;
  guint bytes = 0;

  for (guint axis = 0, stride = 1; axis < 3; stride *= blocks->size[axis++], digits /= 3)
    {
      guint size = blocks->size[axis];
      guint at = from / stride % size + size + digits % 3 - 1;

      if (at / size != 1 && (!blocks->wraps || size < 3))
        return;
      if (blocks->piece[axis] > 0
          && at % size / blocks->piece[axis] != from / stride % size / blocks->piece[axis])
        return;

      to += at % size * stride;
      if (digits % 3 != 1)
        {
          n_axes++;
          bytes = blocks->bytes[axis] > 0 ? blocks->bytes[axis] : 4096;
        }
    }

  if ((n_axes > 1 && !blocks->has_diagonals) || sp_random_chance (random, blocks->missing))
    return;

  bytes = blocks->varies ? 1 + sp_random_below (random, bytes) : bytes;
  sp_workload_add_flow (workload, tasks[from], &tasks[to], 1, bytes);
  if (!blocks->is_one_way)
    sp_workload_add_flow (workload, tasks[to], &tasks[from], 1, bytes);
}

static SpSite
find_obvious_site (const SpTestBlocks *blocks, const SpTarget *target, guint point)
{
  guint block = 0;
  guint within = 0;
  guint width;

  for (guint axis = 0, n_blocks = 1, n_within = 1; axis < 3; point /= blocks->size[axis++])
    {
      block += point % blocks->size[axis] / blocks->block[axis] * n_blocks;
      within += point % blocks->size[axis] % blocks->block[axis] * n_within;
      n_blocks *= (blocks->size[axis] + blocks->block[axis] - 1) / blocks->block[axis];
      n_within *= blocks->block[axis];
    }

  block = blocks->chips != NULL ? blocks->chips[block] : block;
  width = target->chips[block].width;
  if (blocks->block[0] < width && blocks->block[1] * blocks->block[2] <= target->chips[block].height)
    width = blocks->block[0];

  return (SpSite){ (guint16) (within % width), (guint16) (within / width), (SpChipId) block };
}

/* One flow from each task to all that it sends to. */
static SpPlacement *
gather_flows (const SpPlacement *placement)
{
  const SpWorkload *workload = placement->workload;
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (workload);
  g_autoptr (GArray) to = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  g_array_set_size (draft->flows, 0);
  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      guint n_flows;
      const guint32 *flows = sp_workload_get_flows_of (workload, task, &n_flows);

      g_array_set_size (to, 0);
      for (guint i = 0; i < n_flows; i++)
        {
          const SpFlow *flow = sp_workload_flow (workload, flows[i]);

          g_array_append_vals (to, &sp_workload_destinations (workload, flow)->index,
                               flow->from.index == task);
        }
      sp_workload_draft_add_flow (draft, task, (const SpTaskId *) to->data, to->len, 4096);
    }

  return sp_placement_with_draft (placement, draft, NULL);
}

SpPlacement *
sp_test_blocks (const SpTestBlocks *blocks, guint32 seed)
{
  guint n_tasks = blocks->size[0] * blocks->size[1] * blocks->size[2];
  g_autoptr (SpTarget) target = sp_target_load (blocks->target, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  SpRandom random = { seed };
  g_autofree SpTaskId *tasks = add_shuffled_tasks (workload, n_tasks, &random);
  g_autofree guint32 *edges = list_shuffled (N_STEPS * n_tasks, &random);
  g_autoptr (SpPlacement) placement = NULL;

  for (guint i = 0; i < N_STEPS * n_tasks; i++)
    add_step (workload, blocks, tasks, edges[i], &random);

  placement = sp_placement_new (target, workload, NULL, NULL, NULL);
  for (guint point = 0; point < n_tasks; point++)
    sp_placement_move (placement, tasks[point], find_obvious_site (blocks, target, point));

  return blocks->multicasts ? gather_flows (placement) : g_steal_pointer (&placement);
}

SpPlacement *
sp_test_forget_sites (const SpPlacement *placement)
{
  return sp_placement_new (placement->target, placement->workload, NULL, NULL, NULL);
}

SpPlacement *
sp_test_open_placement (const char *relative_path, const char *target_name)
{
  g_autofree char *path = sp_test_data_path (relative_path);
  g_autoptr (SpTarget) target = target_name != NULL ? sp_target_load (target_name, NULL) : NULL;
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    return NULL;

  file = g_file_new_for_path (path);
  document = sp_document_open (file, target, NULL, &error);
  g_assert_no_error (error);
  return sp_document_copy_placement (document);
}

SpPlacement *
sp_test_apply (const SpPlacement *input, const GArray *moves)
{
  SpPlacement *result = sp_placement_copy (input);

  for (guint i = 0; i < moves->len; i++)
    sp_placement_move (result, g_array_index (moves, SpMove, i).task, g_array_index (moves, SpMove, i).site);

  return result;
}

SpPlacement *
sp_test_place (const SpPlacement *input, SpPlacerOptions options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpPlacer) placer = NULL;
  g_autoptr (GArray) moves = NULL;

  options.n_threads = MAX (options.n_threads, 1);
  placer = sp_placer_new (input, &options, &error);
  g_assert_no_error (error);

  sp_placer_run (placer, NULL);
  moves = sp_placer_dup_moves (placer);
  return sp_test_apply (input, moves);
}

SpCost
sp_test_cost (const SpPlacement *placement)
{
  g_autoptr (SpPlacement) copy = sp_placement_copy (placement);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (copy);

  return *sp_evaluator_get_cost (evaluator);
}

double
sp_test_value (const SpPlacement *placement, SpObjective objective)
{
  g_autoptr (SpPlacement) copy = sp_placement_copy (placement);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (copy);

  return sp_score_measure (evaluator, objective).value;
}
