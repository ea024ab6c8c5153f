/* The time estimate, against figures worked out by hand. */
#include "tests/machines/sp-test-machines.h"

static const SpRates rates
    = { .launch_cycles = 500, .issue_cycles = 100, .order_weight = 0.25, .barrier_stall = 0.2 };

static void
assert_estimate (SpPhaseWork work, SpPhaseLoad load, double cycles, SpLimit expected)
{
  work.issue_cycles = work.profiled_issue_cycles = rates.issue_cycles * (double) work.calls;

  SpEstimate estimate = sp_time_estimate (&rates, &work, &load);

  g_assert_cmpfloat_with_epsilon (estimate.cycles, cycles, 1e-9);
  g_assert_cmpint (estimate.limit, ==, expected);
}

static void
test_no_work (void)
{
  assert_estimate ((SpPhaseWork){ 0 }, (SpPhaseLoad){ 0 }, 0, SP_LIMIT_NOTHING);
}

static void
test_limits (void)
{
  SpPhaseLoad load = { .busiest = 1000, .route_latency = 30 };

  assert_estimate ((SpPhaseWork){ .calls = 4 }, load, 500 + 1000 + 30, SP_LIMIT_RESOURCE);
  assert_estimate ((SpPhaseWork){ .calls = 20 }, load, 500 + 2000 + 50 + 30, SP_LIMIT_ISSUE);
  assert_estimate ((SpPhaseWork){ .calls = 20, .compute_cycles = 3000 }, load, 3530, SP_LIMIT_COMPUTE);
  assert_estimate ((SpPhaseWork){ 0 }, (SpPhaseLoad){ .busiest = 10, .route_latency = 600 }, 1110,
                   SP_LIMIT_LATENCY);
  assert_estimate ((SpPhaseWork){ 0 }, (SpPhaseLoad){ .collective_latency = 12 }, 512, SP_LIMIT_COLLECTIVES);
}

static void
test_order (void)
{
  SpPhaseLoad load = { .busiest = 1000, .busiest_in_slice = { 1000, 1000, 500, 500 } };

  assert_estimate ((SpPhaseWork){ .is_ordered = TRUE }, load, 500 + 1000 + 0.25 * 2000, SP_LIMIT_RESOURCE);
  assert_estimate ((SpPhaseWork){ 0 }, load, 500 + 1000, SP_LIMIT_RESOURCE);
}

static void
test_batches (void)
{
  assert_estimate ((SpPhaseWork){ .batches = 4 }, (SpPhaseLoad){ .busiest = 1000, .route_latency = 30 },
                   4 * 530 + 1150, SP_LIMIT_RESOURCE);
}

static void
test_slices (void)
{
  const SpFlowDetail detail = { .is_ordered = TRUE, .first_call = 1, .last_call = 4 };
  static const double expected[SP_N_SLICES] = { 0.25, 0.5, 0.25, 0 };
  double shares[SP_N_SLICES];

  sp_time_slice_flow (&detail, 8, shares);
  for (guint i = 0; i < SP_N_SLICES; i++)
    g_assert_cmpfloat_with_epsilon (shares[i], expected[i], 1e-12);
}

static void
assert_cost (SpDocument *document, guint64 byte_hops, guint64 busiest_link_bytes, double cycles)
{
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BYTE_HOPS), ==, byte_hops);
  g_assert_cmpuint (sp_test_total (document, SP_TOTAL_BUSIEST_LINK_BYTES), ==, busiest_link_bytes);
  g_assert_cmpfloat_with_epsilon (sp_document_get_cost (document)->cycles, cycles, 1e-6);
}

#define TASKS                                                                                                \
  "'siteplan':1,'target':'mesh:4x4:2','tasks':[{'name':'a','site':{'x':0,'y':0}},{'name':'b','site':{'x':2," \
  "'y':1}},{'name':'c','site':{'x':3,'y':1}}]"

/* The one in docs/cost-model.md. */
static void
test_worked_example (void)
{
  g_autoptr (SpDocument) document
      = sp_test_open_text ("{" TASKS ",'flows':[{'from':'a','to':['b','c'],'bytes':6400}]}", NULL);

  assert_cost (document, 32000, 6400, 204);
  sp_document_propose_move (document, 2, &(SpSite){ 1, 2, 1 });
  assert_cost (document, 57600, 12800, 1118);
}

static void
test_phases (void)
{
  g_autoptr (SpDocument) document = sp_test_open_text (
      "{" TASKS
      ",'flows':[{'from':'a','to':['b'],'bytes':3200},{'from':'b','to':['c'],'bytes':320,'phase':5}]}",
      NULL);

  assert_cost (document, 9920, 3200, (100 + 3) + (10 + 1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/time/a-phase-with-no-work-is-free", test_no_work);
  g_test_add_func ("/time/the-slowest-term-decides-and-is-named", test_limits);
  g_test_add_func ("/time/streams-in-step-queue-at-each-slice-s-bottleneck", test_order);
  g_test_add_func ("/time/each-batch-pays-the-latency-and-stalls-the-bottleneck", test_batches);
  g_test_add_func ("/time/a-flow-is-spread-over-its-calls", test_slices);
  g_test_add_func ("/time/the-worked-example-holds", test_worked_example);
  g_test_add_func ("/time/phases-add-up", test_phases);
  return g_test_run ();
}
