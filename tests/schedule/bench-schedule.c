/* How long a schedule takes to work out. */

#include "model/cost/sp-evaluator.h"
#include "tests/schedule/sp-test-layers.h"

static void
time_schedule (SpTestLayers shape, guint n_runs)
{
  g_autoptr (SpPlacement) placement = sp_test_layers_scatter (shape, 1);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
  double best = sp_evaluator_get_schedule (evaluator)->seconds;

  for (guint i = 1; i < n_runs; i++)
    {
      sp_evaluator_propose (evaluator, &(SpMove){ 0, placement->sites[0] }, 1);
      best = MIN (best, sp_evaluator_get_schedule (evaluator)->seconds);
      sp_evaluator_revert (evaluator);
    }

  g_print ("%6u flows in %3u layers of %5u tasks: %8.2f ms for %.0f cycles\n",
           sp_workload_get_n_flows (placement->workload), shape.n_layers, shape.width, 1e3 * best,
           sp_evaluator_get_cost (evaluator)->cycles);
}

int
main (void)
{
  time_schedule ((SpTestLayers){ 21, 16, 3, 2000, 65536 }, 20);
  time_schedule ((SpTestLayers){ 6, 50, 4, 2000, 65536 }, 20);
  time_schedule ((SpTestLayers){ 2, 250, 4, 2000, 65536 }, 20);
  time_schedule ((SpTestLayers){ 101, 250, 4, 2000, 65536 }, 1);
  time_schedule ((SpTestLayers){ 11, 2500, 4, 2000, 65536 }, 1);
  time_schedule ((SpTestLayers){ 2, 2000, 50, 2000, 65536 }, 1);
  return 0;
}
