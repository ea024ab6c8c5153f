/* The judge here is sp_check_placement(), which shares no code with the placer's own sense of legality. */
#include "model/check/sp-check.h"
#include "model/include/sp-error.h"
#include "model/workload/sp-workload-edit.h"
#include "tests/placer/sp-test-graphs.h"
#include "tests/support/sp-test-workloads.h"

static guint
count_problems (const SpPlacement *placement, const char *code)
{
  g_autoptr (GPtrArray) problems = sp_check_placement (placement);
  guint count = 0;

  for (guint i = 0; i < problems->len; i++)
    count += code != NULL ? g_str_equal (sp_problem_get_code (problems->pdata[i]), code)
                          : sp_problem_is_error (problems->pdata[i]);

  return count;
}

static guint
count_errors (const SpPlacement *placement)
{
  return count_problems (placement, NULL);
}

static void
assert_no_worse (const SpPlacement *input, const SpPlacement *result, SpObjective objective)
{
  SpCost before = sp_test_cost (input);
  SpCost after = sp_test_cost (result);

  for (SpTaskId task = 0; task < input->n_tasks; task++)
    g_assert_true (!input->pinned[task] || sp_site_equal (input->sites[task], result->sites[task]));

  g_assert_cmpuint (after.n_outside, <=, before.n_outside);
  if (before.n_outside > 0)
    return;

  g_assert_cmpuint (after.faults[SP_FAULT_NEEDS_FABRIC], <=, before.faults[SP_FAULT_NEEDS_FABRIC]);
  g_assert_cmpuint (after.faults[SP_FAULT_NO_ROUTE], <=, before.faults[SP_FAULT_NO_ROUTE]);
  g_assert_cmpuint (after.faults[SP_FAULT_NOT_ADJACENT], <=, before.faults[SP_FAULT_NOT_ADJACENT]);
  g_assert_cmpuint (count_problems (result, "MemoryExceeded"), <=, count_problems (input, "MemoryExceeded"));
  if (count_errors (input) > 0)
    return;

  g_assert_cmpuint (count_errors (result), ==, 0);
  if (objective == SP_OBJECTIVE_CYCLES)
    g_assert_cmpfloat (after.cycles, <=, before.cycles);
  else if (input->target->stated.n_chips == 1)
    g_assert_cmpuint (after.totals[SP_TOTAL_BYTE_HOPS], <=, before.totals[SP_TOTAL_BYTE_HOPS]);
}

static gboolean
fits (const SpPlacement *input)
{
  g_autoptr (SpPlacer) placer = sp_placer_new (input, &(SpPlacerOptions){ .moves = 1 }, NULL);

  return placer != NULL;
}

/* Each is placed twice, since the first result is often legal where the random input was not. */
static void
test_random_workloads (void)
{
  guint n_legal = 0;

  for (guint32 seed = 0; seed < 150; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (SpPlacement) input = sp_test_random_placement (rand);
      SpPlacerOptions options = { .objective = seed % 2, .moves = 1 + seed * 20, .seed = seed };
      g_autoptr (SpPlacement) first = NULL;
      g_autoptr (SpPlacement) second = NULL;

      for (SpTaskId task = 0; task < input->n_tasks && seed % 3 == 0; task++)
        input->pinned[task] = g_rand_int_range (rand, 0, 4) == 0;
      if (!fits (input))
        continue;

      first = sp_test_place (input, options);
      assert_no_worse (input, first, options.objective);
      n_legal += count_errors (first) == 0;
      if (!fits (first))
        continue;

      options.objective = 1 - options.objective;
      second = sp_test_place (first, options);
      assert_no_worse (first, second, options.objective);
    }

  g_assert_cmpuint (n_legal, >=, 10);
}

static void
test_selection (void)
{
  static const SpTaskId chosen[] = { 1, 4, 9, 16, 17, 18, 25, 30, 35 };
  g_autoptr (SpPlacement) input = sp_test_grid ((SpTestGrid){ 6, 6 }, "mesh:8x8", 1);
  g_autoptr (SpPlacement) result = NULL;
  g_autoptr (SpPlacement) rest = NULL;
  g_autoptr (GArray) others = NULL;

  input->pinned[9] = TRUE;
  result = sp_test_place (
      input, (SpPlacerOptions){ .moves = 20000, .tasks = chosen, .n_tasks = G_N_ELEMENTS (chosen) });
  assert_no_worse (input, result, SP_OBJECTIVE_CYCLES);
  g_assert_cmpuint (sp_test_cost (result).totals[SP_TOTAL_BYTE_HOPS], <,
                    sp_test_cost (input).totals[SP_TOTAL_BYTE_HOPS]);

  rest = sp_placement_copy (result);
  for (guint i = 0; i < G_N_ELEMENTS (chosen); i++)
    sp_placement_move (rest, chosen[i], input->sites[chosen[i]]);
  others = sp_placement_diff (input, rest);
  g_assert_cmpuint (others->len, ==, 0);
}

/* 24 tasks of 30, 50 and 70 bytes, all on a reserved site, for 14 sites of 100 bytes and 3 places each. */
static void
test_mending (void)
{
  static const SpSite reserved[] = { { 0, 0, 0 }, { 2, 1, 0 } };
  g_autoptr (SpPlacement) grid = sp_test_grid ((SpTestGrid){ 6, 4 }, "mesh:6x4", 1);
  g_autoptr (SpWorkloadDraft) workload = sp_workload_edit (grid->workload);
  g_autoptr (SpTargetDraft) draft = sp_target_draft_new ();
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpPlacement) input = NULL;
  SpSite sites[24] = { [23] = { 9, 9, 0 } };

  sp_target_draft_set_mesh (draft, 4, 4);
  g_array_append_vals (draft->reserved, reserved, G_N_ELEMENTS (reserved));
  draft->tasks_per_site = 3;
  draft->site_memory_bytes = 100;
  target = sp_target_seal (draft, NULL);
  g_assert_nonnull (target);
  for (SpTaskId task = 0; task < G_N_ELEMENTS (sites); task++)
    sp_workload_draft_task (workload, task)->memory_bytes = 30 + 20 * (task % 3);

  input = sp_placement_new_for_draft (target, workload, sites, NULL, NULL);
  g_assert_cmpuint (count_errors (input), >, 0);
  for (SpObjective objective = 0; objective < 2; objective++)
    {
      g_autoptr (SpPlacement) result
          = sp_test_place (input, (SpPlacerOptions){ .objective = objective, .moves = 50000 });

      g_assert_cmpuint (count_errors (result), ==, 0);
    }
}

static void
test_too_many_tasks (void)
{
  g_autoptr (SpPlacement) grid = sp_test_grid ((SpTestGrid){ 4, 4 }, "mesh:4x4", 1);
  g_autoptr (SpTarget) small = sp_target_load ("mesh:5x3", NULL);
  g_autoptr (SpPlacement) input = sp_placement_new_like (grid, small, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (sp_placer_new (input, &(SpPlacerOptions){ .moves = 1 }, &error));
  g_assert_error (error, SP_ERROR, SP_ERROR_REFUSED);
  g_assert_nonnull (strstr (error->message, "16 need sites, and there is room for 15"));
}

static void
test_trace (void)
{
  g_autoptr (SpPlacement) input = sp_test_open_placement ("traces/wormhole/DRAM_TO_4x4_HEIGHT.json", "n300");
  g_autoptr (SpPlacement) result = NULL;

  if (input == NULL)
    return;

  result = sp_test_place (input, (SpPlacerOptions){ .moves = 20000 });
  assert_no_worse (input, result, SP_OBJECTIVE_CYCLES);
  g_assert_cmpuint (count_problems (result, "NeedsFabric"), ==, 0);
  g_assert_cmpfloat (sp_test_cost (result).cycles, <, sp_test_cost (input).cycles);
}

static void
test_artifacts (void)
{
  static const char *const paths[]
      = { "artifacts/mcast_4x4.json", "artifacts/mcast_8x8.compact.json", "artifacts/tp2_allreduce.json",
          "artifacts/tp2_sections.neutral.json" };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (SpPlacement) input = sp_test_open_placement (paths[i / 2], NULL);
      g_autoptr (SpPlacement) result = NULL;

      if (input == NULL)
        return;

      result = sp_test_place (input, (SpPlacerOptions){ .objective = i % 2, .moves = 10000 });
      g_assert_cmpuint (count_errors (input), ==, 0);
      assert_no_worse (input, result, i % 2);
      g_assert_cmpuint (count_problems (result, "BrokenMulticast"), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/placer/no-random-workload-gains-an-error-or-a-cost", test_random_workloads);
  g_test_add_func ("/placer/only-chosen-tasks-that-are-not-pinned-move", test_selection);
  g_test_add_func ("/placer/an-illegal-input-is-mended-within-memory-and-capacity", test_mending);
  g_test_add_func ("/placer/too-many-tasks-are-refused", test_too_many_tasks);
  g_test_add_func ("/placer/a-trace-gets-quicker-without-leaving-its-chip", test_trace);
  g_test_add_func ("/placer/an-artifact-keeps-its-rules", test_artifacts);
  return g_test_run ();
}
