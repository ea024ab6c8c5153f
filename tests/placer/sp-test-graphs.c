#include "sp-test-graphs.h"

#include "model/cost/sp-evaluator.h"
#include "model/place/sp-random.h"
#include "model/sp-document-private.h"
#include "tests/support/sp-test-data.h"

static void
add_edge (SpWorkload *workload, const SpTestGrid *grid, SpTaskId from, SpTaskId to, SpRandom *random)
{
  if (from != to && !sp_random_chance (random, grid->missing))
    sp_workload_add_flow (workload, from, &to, 1, 1 + sp_random_below (random, grid->max_bytes));
}

static void
add_edges (SpWorkload *workload, const SpTestGrid *grid, const SpTaskId *tasks, SpRandom *random)
{
  for (guint y = 0; y < grid->height; y++)
    for (guint x = 0; x < grid->width; x++)
      {
        SpTaskId task = tasks[y * grid->width + x];

        if (grid->wraps || x + 1 < grid->width)
          add_edge (workload, grid, task, tasks[y * grid->width + (x + 1) % grid->width], random);
        if (grid->wraps || y + 1 < grid->height)
          add_edge (workload, grid, task, tasks[(y + 1) % grid->height * grid->width + x], random);
      }
}

SpPlacement *
sp_test_grid (SpTestGrid grid, const char *target_name, guint32 seed)
{
  guint n_tasks = grid.width * grid.height * MAX (grid.n_copies, 1);
  g_autoptr (SpTarget) target = sp_target_load (target_name, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  g_autofree SpTaskId *tasks = g_new0 (SpTaskId, n_tasks);
  SpRandom random = { seed };

  for (guint i = 0; i < n_tasks; i++)
    {
      g_autofree char *name = g_strdup_printf ("t%u", i);

      tasks[i] = sp_workload_add_task (workload, name, NULL);
    }

  sp_random_shuffle (&random, tasks, n_tasks);
  for (guint first = 0; first < n_tasks; first += grid.width * grid.height)
    add_edges (workload, &grid, tasks + first, &random);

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
