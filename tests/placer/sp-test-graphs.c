#include "tests/placer/sp-test-graphs.h"

#include "model/cost/sp-evaluator.h"
#include "model/document/sp-document-private.h"
#include "model/place/search/sp-random.h"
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

SpPlacement *
sp_test_grid (SpTestGrid grid, const char *target_name, guint32 seed)
{
  guint n_tasks = grid.width * grid.height * MAX (grid.n_copies, 1);
  g_autoptr (SpTarget) target = sp_target_load (target_name, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  g_autofree SpTaskId *tasks = g_new0 (SpTaskId, n_tasks);
  g_autofree guint32 *edges = g_new0 (guint32, 2 * (gsize) n_tasks);
  SpRandom random = { seed };

  for (guint i = 0; i < n_tasks; i++)
    {
      g_autofree char *name = g_strdup_printf ("t%u", i);

      tasks[i] = sp_workload_add_task (workload, name, NULL);
    }

  sp_random_shuffle (&random, tasks, n_tasks);

  /* The flows are shuffled too, or their order would give the rows away. */
  for (guint32 edge = 0; edge < 2 * n_tasks; edge++)
    edges[edge] = edge;
  sp_random_shuffle (&random, edges, 2 * n_tasks);
  for (guint i = 0; i < 2 * n_tasks; i++)
    add_edge (workload, &grid, tasks, edges[i], &random);

  return sp_placement_new (target, workload, NULL, NULL, NULL);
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
