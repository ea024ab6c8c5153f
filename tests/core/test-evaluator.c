/* Seeded properties of the incremental evaluator. */

#include "model/cost/sp-traffic.h"
#include "model/placement/sp-arrange.h"
#include "tests/support/sp-test-workloads.h"

#define N_PLACEMENTS 120
#define N_STEPS 25

static GArray *
random_moves (GRand *rand, const SpPlacement *placement)
{
  guint n_moves = (guint) g_rand_int_range (rand, 1, 4);
  guint first = (guint) g_rand_int_range (rand, 0, (gint32) placement->n_tasks);
  SpMove wanted[3];

  for (guint i = 0; i < n_moves; i++)
    wanted[i] = (SpMove){ (first + i) % placement->n_tasks, sp_test_random_site (rand, placement->target) };

  return sp_arrange_with_swaps (placement, wanted, n_moves);
}

static void
add_wire (guint64 *wire, const SpRoute *route)
{
  for (const SpRun *run = route->runs; run < route->runs + route->n_runs; run++)
    for (guint32 i = 0; i < run->count; i++)
      wire[run->first + i] += run->wire;
}

static guint64 *
count_wire (const SpPlacement *placement, guint phase)
{
  const SpWorkload *workload = placement->workload;
  g_autoptr (SpRoute) route = sp_route_new_timed ();
  guint64 *wire = g_new0 (guint64, placement->target->resources.count);

  for (guint i = 0; i < sp_workload_get_n_flows (workload); i++)
    if (phase == SP_ALL_PHASES
        || sp_workload_flow (workload, i)->phase == sp_workload_get_phase (workload, phase))
      {
        sp_route_flow (route, placement, sp_workload_flow (workload, i));
        add_wire (wire, route);
      }

  for (guint i = 0; i < sp_workload_get_n_collectives (workload); i++)
    if (phase == SP_ALL_PHASES
        || sp_workload_collective (workload, i)->phase == sp_workload_get_phase (workload, phase))
      {
        sp_route_collective (route, placement, sp_workload_collective (workload, i));
        add_wire (wire, route);
      }

  return wire;
}

/* The figures of the loads, by plain loops over unmerged flows. */
static void
assert_loads_add_up (const SpEvaluator *evaluator, guint phase)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  const SpTarget *target = placement->target;
  g_autofree guint64 *loads = sp_traffic_count_loads (placement, phase, SP_TRAFFIC_ALL);
  g_autofree guint64 *wire = count_wire (placement, phase);
  guint32 busiest = SP_NO_RESOURCE;
  guint64 busiest_link = 0;
  double longest = 0;

  g_assert_cmpmem (loads, (int) (target->resources.count * sizeof (guint64)),
                   sp_evaluator_get_loads (evaluator, phase),
                   (int) (target->resources.count * sizeof (guint64)));

  for (guint32 i = 0; i < target->resources.count; i++)
    {
      double busy = (double) wire[i] / sp_resource_get_rate (target, i);

      g_assert_cmpuint (sp_evaluator_get_wire (evaluator, phase, i), ==, wire[i]);
      busiest_link = MAX (busiest_link, i < target->resources.first_port ? loads[i] : 0);
      busiest = busy > longest ? i : busiest;
      longest = MAX (longest, busy);
    }

  g_assert_cmpuint (sp_evaluator_get_busiest_link_bytes (evaluator, phase), ==, busiest_link);
  if (phase != SP_ALL_PHASES)
    g_assert_cmpuint (sp_evaluator_get_bottleneck (evaluator, phase).resource, ==, busiest);
}

static void
assert_equals_recount (const SpEvaluator *evaluator)
{
  SpCost recount = sp_evaluator_recount (evaluator);

  g_assert_true (sp_cost_equal (sp_evaluator_get_cost (evaluator), &recount));
}

static void
test_moves_equal_a_recount (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < N_PLACEMENTS; i++)
    {
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);

      for (guint step = 0; step < N_STEPS; step++)
        {
          g_autoptr (GArray) moves = random_moves (rand, placement);

          sp_evaluator_propose (evaluator, (SpMove *) moves->data, moves->len);
          assert_equals_recount (evaluator);
          assert_loads_add_up (evaluator,
                               step % 2 == 0 ? SP_ALL_PHASES : step % placement->workload->phases->len);
          (g_rand_boolean (rand) ? sp_evaluator_commit : sp_evaluator_revert) (evaluator);
          assert_equals_recount (evaluator);
        }
    }
}

static void
test_copy_leaves_out_the_proposal (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint i = 0; i < N_PLACEMENTS; i++)
    {
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
      g_autoptr (GArray) moves = random_moves (rand, placement);
      SpCost committed = *sp_evaluator_get_cost (evaluator);

      sp_evaluator_propose (evaluator, (SpMove *) moves->data, moves->len);

      g_autoptr (SpEvaluator) copy = sp_evaluator_copy (evaluator);

      g_assert_true (sp_cost_equal (sp_evaluator_get_cost (copy), &committed));
      sp_evaluator_propose (copy, (SpMove *) moves->data, moves->len);
      g_assert_true (sp_cost_equal (sp_evaluator_get_cost (copy), sp_evaluator_get_cost (evaluator)));
    }
}

/* Large enough for deep trees of peaks, and for a proposal that is too big to journal. */
static void
test_large_machine_equals_a_recount (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (SpPlacement) placement = sp_test_rack (2, 1, 3);
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_new (placement);
  g_autoptr (GArray) everything = sp_arrange_swap_chips (placement, 0, 1);

  for (guint step = 0; step < 300; step++)
    {
      g_autoptr (GArray) moves = random_moves (rand, placement);

      sp_evaluator_propose (evaluator, (SpMove *) moves->data, moves->len);
      (g_rand_boolean (rand) ? sp_evaluator_commit : sp_evaluator_revert) (evaluator);
    }

  assert_equals_recount (evaluator);

  SpCost before = *sp_evaluator_get_cost (evaluator);

  sp_evaluator_propose (evaluator, (SpMove *) everything->data, everything->len);
  g_assert_false (sp_cost_equal (sp_evaluator_get_cost (evaluator), &before));
  assert_loads_add_up (evaluator, 0);
  sp_evaluator_revert (evaluator);
  g_assert_true (sp_cost_equal (sp_evaluator_get_cost (evaluator), &before));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/evaluator/any-moves-and-reverts-equal-a-recount", test_moves_equal_a_recount);
  g_test_add_func ("/evaluator/a-copy-leaves-out-the-open-proposal", test_copy_leaves_out_the_proposal);
  g_test_add_func ("/evaluator/a-large-machine-equals-a-recount", test_large_machine_equals_a_recount);
  return g_test_run ();
}
