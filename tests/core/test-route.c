/* Routes against a second router, which walks hop by hop, and times against hand calculations. */

#include "model/cost/sp-traffic.h"
#include "model/document/sp-document-private.h"
#include "model/include/sp-error.h"
#include "tests/support/sp-test-workloads.h"

static SpDirection
next_direction (const SpTarget *target, SpRouter at, SpRouter to, guint noc)
{
  if (target->stated.routing == SP_ROUTING_DUAL_TORUS && noc == 1)
    return at.y != to.y ? SP_NORTH : SP_WEST;
  if (target->stated.routing == SP_ROUTING_DUAL_TORUS)
    return at.x != to.x ? SP_EAST : SP_SOUTH;
  if (at.x != to.x)
    return at.x < to.x ? SP_EAST : SP_WEST;

  return at.y < to.y ? SP_SOUTH : SP_NORTH;
}

static void
walk (const SpTarget *target, SpSite from, SpSite to, guint noc, guint8 *is_crossed)
{
  SpRouter end = sp_target_router_of (target, to);

  for (SpRouter at = sp_target_router_of (target, from); !sp_router_equal (at, end);)
    {
      guint32 link = sp_resource_link (target, 0, at, next_direction (target, at, end, noc));
      SpResource decoded = sp_resource_decode (target, link);

      is_crossed[link] = TRUE;
      at = sp_resource_get_link_end (target, &decoded);
    }
}

static guint16
between (GRand *rand, guint first, guint end)
{
  return (guint16) g_rand_int_range (rand, (gint32) first, (gint32) end);
}

static void
assert_multicast_is_the_union (GRand *rand, SpTarget *target)
{
  const SpChip *chip = &target->chips[0];
  SpSite low = { between (rand, 0, chip->width), between (rand, 0, chip->height) };
  SpSite high = { between (rand, low.x, chip->width), between (rand, low.y, chip->height) };
  SpSite source = { between (rand, 0, chip->width), between (rand, 0, chip->height) };
  guint8 noc = (guint8) between (rand, 0, 2);
  g_autoptr (SpWorkloadDraft) workload = sp_workload_draft_new ();
  g_autoptr (GArray) to = g_array_new (FALSE, FALSE, sizeof (SpEndpoint));
  g_autofree guint8 *is_crossed = g_new0 (guint8, target->resources.count);

  /* Task ids are site indices, since tasks fill the sites in order. */
  for (guint i = 0; i < sp_target_n_site_indices (target); i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);
      SpEndpoint task = sp_endpoint_task (sp_workload_draft_add_task (workload, name, NULL));
      SpSite site = sp_target_site_at (target, i);

      if (site.x >= low.x && site.x <= high.x && site.y >= low.y && site.y <= high.y)
        {
          g_array_append_val (to, task);
          walk (target, source, site, noc, is_crossed);
        }
    }

  SpFlow flow = { .from = sp_endpoint_task (sp_target_site_index (target, source)), .bytes = 1, .noc = noc };

  sp_workload_draft_append_flow (workload, &flow, (SpEndpoint *) to->data, to->len, NULL);

  g_autoptr (SpPlacement) placement = sp_placement_new_for_draft (target, workload, NULL, NULL, NULL);
  g_autofree guint64 *loads = sp_traffic_count_loads (placement, SP_ALL_PHASES, SP_TRAFFIC_ALL);

  for (guint32 link = 0; link < target->resources.first_port; link++)
    g_assert_cmpuint (loads[link], ==, is_crossed[link]);
}

static void
test_multicast_is_the_union_of_routes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (guint i = 0; i < 400; i++)
    {
      g_autoptr (SpTarget) any = sp_test_random_target (rand, 1, 1);
      g_autoptr (SpTargetDraft) draft = sp_target_edit (any);
      g_autoptr (SpTarget) target = NULL;

      draft->interconnect = SP_INTERCONNECT_MULTICAST_RECT;
      draft->tasks_per_site = 1;
      target = sp_target_seal (draft, NULL);
      g_assert_nonnull (target);
      assert_multicast_is_the_union (rand, target);
    }
}

static SpWorkload *
new_pair (void)
{
  SpWorkload *workload = sp_workload_new ();

  sp_workload_add_task (workload, "a", NULL);
  sp_workload_add_task (workload, "b", NULL);
  return workload;
}

static double
time_pair (SpWorkload *workload, SpSite a, SpSite b)
{
  g_autoptr (SpTarget) target = sp_target_new_mesh (4, 4, 2, NULL);
  g_autoptr (SpPlacement) placement = sp_placement_new (target, workload, (SpSite[]){ a, b }, NULL, NULL);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  return sp_cost_get_cycles (sp_evaluator_get_cost (evaluator));
}

static void
test_a_chip_link_costs_its_rate_and_latency (void)
{
  g_autoptr (SpWorkload) workload = new_pair ();

  sp_workload_add_flow (workload, 0, (SpTaskId[]){ 1 }, 1, 3200);

  /* 3,200 bytes at 32 a cycle, and 3 hops. */
  g_assert_cmpfloat (time_pair (workload, (SpSite){ 0, 2, 0 }, (SpSite){ 3, 2, 0 }), ==, 100 + 3);

  /* At 12.5 a cycle, with 3 hops to the port, 600 on the cable and 1 beyond it. */
  g_assert_cmpfloat (time_pair (workload, (SpSite){ 0, 2, 0 }, (SpSite){ 1, 2, 1 }), ==, 256 + 3 + 600 + 1);
}

static void
test_an_all_reduce_takes_the_quicker_method (void)
{
  g_autoptr (SpWorkload) workload = new_pair ();

  sp_workload_add_collective (workload, NULL, (SpTaskId[]){ 0, 1 }, 2, 1250);

  /* On the two ports: doubling takes 600 + 1250 / 12.5, where a ring would take 2 × (600 + 625 / 12.5). */
  g_assert_cmpfloat (time_pair (workload, (SpSite){ 3, 2, 0 }, (SpSite){ 0, 2, 1 }), ==, 700);
}

static void
test_loads_that_could_overflow_are_refused (void)
{
  g_autoptr (SpWorkload) workload = new_pair ();
  g_autoptr (SpTarget) one_hop = sp_target_new_mesh (2, 1, 1, NULL);
  g_autoptr (SpTarget) two_hops = sp_target_new_mesh (3, 1, 1, NULL);
  g_autoptr (GError) error = NULL;

  sp_workload_add_flow (workload, 0, (SpTaskId[]){ 1 }, 1, G_MAXUINT64);

  g_autoptr (SpPlacement) placement = sp_placement_new (one_hop, workload, NULL, NULL, NULL);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

  g_assert_cmpuint (sp_cost_get_total (sp_evaluator_get_cost (evaluator), SP_TOTAL_BYTE_HOPS), ==,
                    G_MAXUINT64);
  g_assert_null (sp_placement_new (two_hops, workload, NULL, NULL, &error));
  g_assert_error (error, SP_ERROR, SP_ERROR_LIMIT);
}

static void
test_flows_between_the_same_ends_are_one_share (void)
{
  const SpTaskId sources[] = { 0, 1, 0, 0 };
  const guint64 bytes[] = { 100, 250, 100, 200 };
  g_autoptr (SpTarget) target = sp_target_load ("mesh:3x1", NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GArray) shares = NULL;

  sp_workload_add_task (workload, "a", NULL);
  sp_workload_add_task (workload, "b", NULL);
  sp_workload_add_task (workload, "c", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    sp_workload_add_flow (workload, sources[i], &(SpTaskId){ 2 }, 1, bytes[i]);

  document = sp_document_new (target, workload, NULL);
  shares = sp_traffic_find_shares (sp_document_get_placement (document), SP_ALL_PHASES,
                                   sp_resource_link (target, 0, (SpRouter){ 1, 0 }, SP_EAST));
  g_assert_cmpuint (shares->len, ==, 2);
  g_assert_cmpuint (g_array_index (shares, SpShare, 0).bytes, ==, 400);
  g_assert_cmpuint (g_array_index (shares, SpShare, 0).count, ==, 3);
  g_assert_cmpuint (g_array_index (shares, SpShare, 1).bytes, ==, 250);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/route/a-multicast-loads-the-union-of-its-routes-once",
                   test_multicast_is_the_union_of_routes);
  g_test_add_func ("/route/a-chip-link-costs-its-rate-and-latency",
                   test_a_chip_link_costs_its_rate_and_latency);
  g_test_add_func ("/route/an-all-reduce-takes-the-quicker-method",
                   test_an_all_reduce_takes_the_quicker_method);
  g_test_add_func ("/route/loads-that-could-overflow-are-refused",
                   test_loads_that_could_overflow_are_refused);
  g_test_add_func ("/route/flows-between-the-same-ends-are-one-share",
                   test_flows_between_the_same_ends_are_one_share);
  return g_test_run ();
}
