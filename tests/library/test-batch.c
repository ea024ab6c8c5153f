#include <siteplan.h>

#include "model/document/sp-document-private.h"
#include "tests/schedule/sp-test-layers.h"
#include "tests/support/sp-test-workloads.h"

#define N_PLACEMENTS 24

/* Some differ from the one before in a task or none, and some in all. */
static GBytes *
draw_placements (const SpPlacement *placement, GRand *rand)
{
  gsize n_tasks = placement->n_tasks;
  SpSite *sites = g_new (SpSite, N_PLACEMENTS * n_tasks);

  for (gsize i = 0; i < N_PLACEMENTS; i++)
    {
      const SpSite *before = i > 0 ? sites + (i - 1) * n_tasks : placement->sites;
      double share = g_rand_boolean (rand) ? 1 : 1.0 / (double) n_tasks;

      for (gsize task = 0; task < n_tasks; task++)
        sites[i * n_tasks + task]
            = g_rand_double (rand) < share ? sp_test_random_site (rand, placement->target) : before[task];
    }

  return g_bytes_new_take (sites, N_PLACEMENTS * n_tasks * sizeof (SpSite));
}

static void
assert_as_the_loop (SpDocument *document, GRand *rand)
{
  guint n_tasks = sp_document_get_placement (document)->n_tasks;
  g_autoptr (GBytes) packed = draw_placements (sp_document_get_placement (document), rand);
  const SpSite *sites = g_bytes_get_data (packed, NULL);
  g_autofree SpMove *moves = g_new (SpMove, n_tasks);

  /* An open proposal must play no part. */
  sp_document_propose_move (document, 0, &(SpSite){ 1, 0, 0 });

  g_autoptr (GPtrArray) costs = sp_document_cost_many (document, packed, NULL, NULL);

  g_assert_cmpuint (costs->len, ==, N_PLACEMENTS);
  for (guint i = 0; i < N_PLACEMENTS; i++)
    {
      for (SpTaskId task = 0; task < n_tasks; task++)
        moves[task] = (SpMove){ task, *sites++ };

      sp_document_propose (document, moves, n_tasks);
      g_assert_cmpfloat (sp_cost_get_cycles (costs->pdata[i]), ==,
                         sp_cost_get_cycles (sp_document_get_cost (document)));
      g_assert_true (sp_cost_equal (costs->pdata[i], sp_document_get_cost (document)));
    }
}

static void
test_any_machine (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (19);

  for (guint i = 0; i < 300; i++)
    {
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);

      g_assert_true (sp_document_assume_schedule (document, i % 2 == 0 ? "concurrent" : "dataflow", NULL));
      assert_as_the_loop (document, rand);
    }
}

static void
test_layers (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (20);

  for (guint32 seed = 0; seed < 6; seed++)
    {
      g_autoptr (SpPlacement) placement
          = sp_test_layers_scatter ((SpTestLayers){ 6, 8, 3, 2000, 50000, 1 + seed % 3 }, seed);
      g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);

      g_assert_true (sp_document_assume_schedule (document, seed < 3 ? "concurrent" : "dataflow", NULL));
      assert_as_the_loop (document, rand);
    }
}

static void
test_cancelled (void)
{
  g_autoptr (SpPlacement) placement = sp_test_wafer (3);
  g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);
  g_autoptr (GBytes) one = g_bytes_new (placement->sites, 9 * sizeof (SpSite));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (sp_document_cost_many (document, one, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/batch/equals-the-loop-on-any-machine", test_any_machine);
  g_test_add_func ("/batch/equals-the-loop-on-layered-graphs", test_layers);
  g_test_add_func ("/batch/can-be-cancelled", test_cancelled);
  return g_test_run ();
}
