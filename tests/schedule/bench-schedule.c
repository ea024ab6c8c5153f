/* How long a schedule takes to work out, and what the placer makes of it. */

#include "model/document/sp-document-private.h"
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

static double
place (SpTestLayers shape, SpObjective objective, double seconds)
{
  g_autoptr (SpPlacement) placement = sp_test_layers_scatter (shape, 1);
  g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);

  if (seconds > 0)
    sp_document_place (document, objective, seconds, 1, NULL, NULL);
  return sp_document_get_cost (document)->cycles;
}

static void
compare_objectives (double seconds)
{
  static const SpTestLayers shapes[] = {
    { 6, 6, 2, 200, 65536 },       { 8, 8, 3, 2000, 65536 }, { 8, 8, 2, 50000, 16384 },
    { 10, 14, 3, 200, 65536 },     { 8, 32, 2, 200, 65536 }, { 16, 64, 3, 2000, 65536 },
    { 8, 16, 2, 20000, 65536, 4 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      double by_hops = place (shapes[i], SP_OBJECTIVE_BYTE_HOPS, seconds);
      double by_time = place (shapes[i], SP_OBJECTIVE_CYCLES, seconds);

      g_print (
          "%2u layers of %2u tasks: %8.0f cycles scattered, %8.0f by byte-hops, %8.0f by time (%+.1f%%)\n",
          shapes[i].n_layers, shapes[i].width, place (shapes[i], SP_OBJECTIVE_CYCLES, 0), by_hops, by_time,
          100 * (by_time / by_hops - 1));
    }
}

/* An argument is the placer's seconds, and leaves the rest out. */
int
main (int argc, char **argv)
{
  compare_objectives (argc > 1 ? g_ascii_strtod (argv[1], NULL) : 5);
  if (argc > 1)
    return 0;

  time_schedule ((SpTestLayers){ 21, 16, 3, 2000, 65536 }, 20);
  time_schedule ((SpTestLayers){ 6, 50, 4, 2000, 65536 }, 20);
  time_schedule ((SpTestLayers){ 2, 250, 4, 2000, 65536 }, 20);
  time_schedule ((SpTestLayers){ 101, 250, 4, 2000, 65536 }, 1);
  time_schedule ((SpTestLayers){ 11, 2500, 4, 2000, 65536 }, 1);
  time_schedule ((SpTestLayers){ 2, 2000, 50, 2000, 65536 }, 1);
  return 0;
}
