/* sp_document_cost_many() against a loop of proposals, on shuffled placements.
 *   bench-batch [COUNT [FILE…]] */
#include <siteplan.h>
#include <time.h>

#include "model/document/sp-document-private.h"
#include "tests/schedule/sp-test-layers.h"
#include "tests/support/sp-test-workloads.h"

static GBytes *
shuffle (const SpPlacement *placement, gsize count)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  SpSite *all = g_new (SpSite, count * placement->n_tasks);

  for (SpSite *sites = all; sites < all + count * placement->n_tasks; sites += placement->n_tasks)
    for (guint task = 0; task < placement->n_tasks; task++)
      {
        int other = g_rand_int_range (rand, 0, (int) task + 1);

        sites[task] = (guint) other < task ? sites[other] : placement->sites[task];
        sites[other] = placement->sites[task];
      }

  return g_bytes_new_take (all, count * placement->n_tasks * sizeof (SpSite));
}

static void
measure (const char *name, SpDocument *document, guint count)
{
  guint n_tasks = sp_document_get_placement (document)->n_tasks;
  g_autoptr (GBytes) packed = shuffle (sp_document_get_placement (document), count);
  const SpSite *sites = g_bytes_get_data (packed, NULL);
  g_autofree SpMove *moves = g_new (SpMove, n_tasks);
  clock_t began = clock ();
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GPtrArray) costs = sp_document_cost_many (document, packed, NULL, NULL);
  double at_once = g_timer_elapsed (timer, NULL);
  clock_t switched = clock ();

  g_timer_start (timer);
  for (guint i = 0; i < count; i++)
    {
      for (SpTaskId task = 0; task < n_tasks; task++)
        moves[task] = (SpMove){ task, *sites++ };

      sp_document_propose (document, moves, n_tasks);
      if (!sp_cost_equal (costs->pdata[i], sp_document_get_cost (document)))
        g_error ("%s: placement %u differs", name, i);
    }

  double in_turn = g_timer_elapsed (timer, NULL);

  g_print (
      "%-36s %5u tasks %6u flows: loop %7.3f s, one call %7.3f s, %4.1f times quicker; %.1f in CPU time\n",
      name, n_tasks, sp_workload_get_n_flows (sp_document_get_workload (document)), in_turn, at_once,
      in_turn / at_once, (double) (clock () - switched) / (double) (switched - began));
}

static void
measure_placement (const char *name, SpPlacement *placement, guint count)
{
  g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);

  measure (name, document, count);
  sp_placement_unref (placement);
}

static void
measure_file (const char *path, guint count)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) document = sp_document_open (file, NULL, NULL, &error);

  if (document == NULL)
    g_error ("%s", error->message);
  measure (name, document, count);
}

int
main (int argc, char **argv)
{
  guint count = argc > 1 ? (guint) g_ascii_strtoull (argv[1], NULL, 10) : 10000;

  for (int i = 2; i < argc; i++)
    measure_file (argv[i], count);
  if (argc > 2)
    return 0;

  g_autoptr (SpTarget) n150 = sp_target_load ("n150", NULL);
  g_autoptr (SpDocument) matmul = sp_document_generate (
      "matmul", g_variant_new_parsed ("{'tiles': <'32x32x32'>, 'grid': <'8x8'>, 'sharing': <'multicast'>}"),
      n150, NULL);

  measure_placement ("a stencil of 32 x 32", sp_test_wafer (32), count);
  measure ("a matmul on n150", matmul, count);
  measure_placement ("layers, under dataflow",
                     sp_test_layers_scatter ((SpTestLayers){ 8, 8, 3, 2000, 50000 }, 1), count);
}
