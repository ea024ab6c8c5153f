#include "model/document/sp-document-private.h"
#include "model/formats/sp-target-load.h"
#include "model/placement/sp-nocs.h"
#include "model/workload/sp-workload-edit.h"
#include "tests/placer/sp-test-graphs.h"

#define N_TASKS 8

static void
add_random_flow (SpWorkloadDraft *draft, GRand *rand, guint n_phases)
{
  SpTaskId from = g_rand_int_range (rand, 0, N_TASKS);
  SpEndpoint to[] = { sp_endpoint_task ((from + g_rand_int_range (rand, 1, N_TASKS)) % N_TASKS),
                      sp_endpoint_task ((from + 1) % N_TASKS) };
  SpFlow flow = { .from = sp_endpoint_task (from) };
  int kind = g_rand_int_range (rand, 0, 6);

  flow.messages = g_rand_int_range (rand, 4, 32);
  flow.bytes = 4096 * flow.messages;
  flow.noc = g_rand_int_range (rand, 0, 4) == 0;
  flow.phase = g_rand_int_range (rand, 0, (int) n_phases);
  if (kind == 0)
    flow.from = sp_endpoint_memory (SP_ALL_BANKS, 0, SP_LOCAL_CHIP);
  if (kind == 1)
    to[0] = sp_endpoint_memory (g_rand_int_range (rand, 0, 4), 0, SP_LOCAL_CHIP);

  sp_workload_draft_append_flow (draft, &flow, to, kind == 2 ? 2 : 1, NULL);
}

/* Pinned in two rows, so that their routes meet. */
static SpPlacement *
new_case (SpTarget *target, guint32 seed, guint n_flows)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  SpSite sites[N_TASKS];
  SpPlacement *placement;

  for (guint i = 0; i < N_TASKS; i++)
    {
      sp_workload_draft_add_task (draft, (char[]){ (char) ('a' + i), '\0' }, NULL);
      sites[i] = (SpSite){ .x = (guint16) i, .y = (guint16) g_rand_int_range (rand, 0, 2) };
    }
  for (guint i = 0; i < n_flows; i++)
    add_random_flow (draft, rand, 1 + seed % 2);

  placement = sp_placement_new_for_draft (target, draft, sites, NULL, NULL);
  memset (placement->pinned, TRUE, N_TASKS);
  return placement;
}

static double
get_objective (const SpPlacement *placement, SpObjective objective)
{
  SpCost cost = sp_test_cost (placement);

  return objective == SP_OBJECTIVE_CYCLES ? cost.cycles : (double) cost.totals[SP_TOTAL_BYTE_HOPS];
}

/* The least of each objective. */
static void
try_every_choice (const SpPlacement *placement, double least[2])
{
  least[0] = least[1] = G_MAXDOUBLE;
  for (guint bits = 0; bits < 1U << placement->workload->n_stated_flows; bits++)
    {
      g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (placement->workload);
      g_autoptr (SpPlacement) other = NULL;
      SpCost cost;

      for (guint i = 0; i < draft->flows->len; i++)
        g_array_index (draft->flows, SpFlow, i).noc = bits >> i & 1;
      other = sp_placement_with_draft (placement, draft, NULL);
      cost = sp_test_cost (other);
      least[SP_OBJECTIVE_CYCLES] = MIN (least[SP_OBJECTIVE_CYCLES], cost.cycles);
      least[SP_OBJECTIVE_BYTE_HOPS]
          = MIN (least[SP_OBJECTIVE_BYTE_HOPS], (double) cost.totals[SP_TOTAL_BYTE_HOPS]);
    }
}

static SpDocument *
place (const SpPlacement *placement, SpObjective objective, guint64 moves)
{
  SpPlacerOptions options = { objective, .moves = moves, .n_threads = 2, .choose_nocs = TRUE };
  g_autoptr (SpPlacer) placer = sp_placer_new (placement, &options, NULL);
  g_autoptr (SpPlacement) copy = sp_placement_copy (placement);
  SpDocument *document = sp_document_new_for_placement (copy, NULL);

  sp_placer_run (placer, NULL);
  g_assert_true (sp_placer_apply (placer, document, NULL));
  g_assert_cmpfloat (sp_placer_get_status (placer).best.cycles, ==, sp_document_get_cost (document)->cycles);
  return document;
}

/* In the larger cases the budget is too small for the placer to try every choice itself. */
static void
test_small_cases (void)
{
  static const guint sizes[] = { 1, 3, 6, 8, 10, 11, 13, 13, 14 };
  g_autoptr (SpTarget) target = sp_target_load ("wormhole", NULL);

  for (guint32 seed = 0; seed < (g_test_slow () ? 40 : G_N_ELEMENTS (sizes)); seed++)
    {
      g_autoptr (SpPlacement) input = new_case (target, seed, seed < G_N_ELEMENTS (sizes) ? sizes[seed] : 14);
      double least[2];

      try_every_choice (input, least);
      for (SpObjective objective = 0; objective < 2; objective++)
        {
          g_autoptr (SpDocument) document = place (input, objective, 3000);
          double found = get_objective (sp_document_get_placement (document), objective);

          g_test_message ("seed %u: %.0f to %.0f; the best is %.0f", seed, get_objective (input, objective),
                          found, least[objective]);
          g_assert_cmpfloat (found, <=, least[objective] * (objective == SP_OBJECTIVE_CYCLES ? 1.02 : 1));
          g_assert_cmpfloat (found, <=, get_objective (input, objective));
        }
    }
}

static void
test_with_moves (void)
{
  g_autoptr (SpTarget) target = sp_target_load ("wormhole", NULL);
  g_autoptr (SpPlacement) input = new_case (target, 2, 30);
  g_autoptr (SpDocument) first = NULL;
  g_autoptr (SpDocument) second = NULL;
  g_autoptr (GArray) flips = NULL;
  g_autoptr (GArray) differences = NULL;

  memset (input->pinned + 1, FALSE, N_TASKS - 1);
  first = place (input, SP_OBJECTIVE_CYCLES, 4000);
  second = place (input, SP_OBJECTIVE_CYCLES, 4000);
  flips = sp_workload_diff_nocs (sp_document_get_workload (first), input->workload);
  differences = sp_workload_diff_nocs (sp_document_get_workload (first), sp_document_get_workload (second));
  g_assert_cmpuint (flips->len, >, 0);
  g_assert_cmpuint (differences->len, ==, 0);
  g_assert_cmpmem (sp_document_get_placement (first)->sites, N_TASKS * sizeof (SpSite),
                   sp_document_get_placement (second)->sites, N_TASKS * sizeof (SpSite));
  g_assert_true (sp_document_get_placement (first)->pinned[0]);

  g_assert_true (sp_document_undo (first));
  g_assert_true (sp_document_get_workload (first) == input->workload);
  g_assert_cmpfloat (sp_document_get_cost (first)->cycles, ==, sp_test_cost (input).cycles);
}

static void
add_streamed (SpWorkloadDraft *draft, SpTaskId from, const char *stream, guint8 noc)
{
  SpEndpoint to = sp_endpoint_task (1 - from);

  sp_workload_draft_append_flow (draft, &(SpFlow){ .from = sp_endpoint_task (from), .bytes = 64, .noc = noc },
                                 &to, 1,
                                 &(SpFlowDetail){ .stream = sp_workload_draft_intern (draft, stream) });
}

static void
test_streams (void)
{
  static const guint32 expected[][4] = { { 3 }, { 0, 1, 2 }, { 5 }, { 4, 6 } };
  static const guint lengths[] = { 1, 3, 1, 2 };
  g_autoptr (SpTarget) target = sp_target_load ("wormhole", NULL);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  g_autoptr (SpPlacement) placement = NULL;
  g_autoptr (SpNocChoices) choices = NULL;

  sp_workload_draft_add_task (draft, "apart", NULL);
  sp_workload_draft_add_task (draft, "sharing", NULL);
  add_streamed (draft, 0, "NCRISC", 0);
  add_streamed (draft, 0, "BRISC", 1);
  add_streamed (draft, 0, "NCRISC", 0);
  add_streamed (draft, 0, NULL, 0);
  add_streamed (draft, 1, "NCRISC", 0);
  add_streamed (draft, 1, "BRISC", 0);
  add_streamed (draft, 1, "NCRISC", 0);
  add_streamed (draft, 1, "ERISC", 1);
  placement = sp_placement_new_for_draft (target, draft, NULL, NULL, NULL);
  choices = sp_noc_choices_new (placement, NULL, 0);

  g_assert_cmpuint (sp_noc_choices_count (choices), ==, G_N_ELEMENTS (lengths));
  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      guint n_flows;
      const guint32 *flows = sp_noc_choices_get (choices, i, &n_flows);

      g_assert_cmpuint (n_flows, ==, lengths[i]);
      g_assert_true (memcmp (flows, expected[i], n_flows * sizeof *flows) == 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/nocs/small-cases-come-within-two-per-cent-of-the-best", test_small_cases);
  g_test_add_func ("/nocs/with-moves-they-repeat-and-are-one-undo-step", test_with_moves);
  g_test_add_func ("/nocs/the-streams-of-a-core-never-come-to-share-one", test_streams);
  return g_test_run ();
}
