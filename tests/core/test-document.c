#include "model/document/sp-document-private.h"
#include "model/workload/sp-workload-edit.h"
#include "tests/support/sp-test-workloads.h"

/* a → b → c in a row, on two chips of 4 × 2 whose site 3,0 is reserved and whose sites hold 100 bytes. */
static SpDocument *
new_chain (void)
{
  g_autoptr (SpTarget) mesh = sp_target_new_mesh (4, 2, 2, NULL);
  g_autoptr (SpTargetDraft) draft = sp_target_edit (mesh);
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpWorkloadDraft) workload = sp_workload_draft_new ();

  g_array_append_vals (draft->reserved, &(SpSite){ 3, 0 }, 1);
  draft->site_memory_bytes = 100;
  target = sp_target_seal (draft, NULL);
  g_assert_nonnull (target);

  for (char name[] = "a"; *name <= 'c'; (*name)++)
    {
      SpTaskId task = sp_workload_draft_add_task (workload, name, NULL);

      sp_workload_draft_task (workload, task)->memory_bytes = 60;
    }

  sp_workload_draft_add_flow (workload, 0, (SpTaskId[]){ 1 }, 1, 10);
  sp_workload_draft_append_flow (
      workload, &(SpFlow){ .from = sp_endpoint_task (1), .bytes = 1, .recorded_on_chip = TRUE },
      (SpEndpoint[]){ sp_endpoint_task (2) }, 1, NULL);

  g_autoptr (SpWorkload) sealed = sp_workload_seal (workload, NULL);

  return sp_document_new (target, sealed, NULL);
}

static guint64
byte_hops (SpDocument *document)
{
  return sp_cost_get_total (sp_document_get_cost (document), SP_TOTAL_BYTE_HOPS);
}

static void
assert_move_adds (SpDocument *document, SpMove move, const char *expected)
{
  g_autoptr (GString) codes = g_string_new (NULL);

  sp_document_propose (document, &move, 1);

  g_autoptr (GPtrArray) problems = sp_document_check_proposal (document);

  for (guint i = 0; i < problems->len; i++)
    g_string_append_printf (codes, "%s%s", i > 0 ? " " : "",
                            sp_problem_get_code (g_ptr_array_index (problems, i)));
  g_assert_cmpstr (codes->str, ==, expected);
}

static void
test_a_proposal_names_the_problems_it_adds (void)
{
  g_autoptr (SpDocument) document = new_chain ();

  assert_move_adds (document, (SpMove){ 0, { 0, 1 } }, "");
  assert_move_adds (document, (SpMove){ 0, { 3, 0 } }, "SiteUnavailable");
  assert_move_adds (document, (SpMove){ 0, { 1, 0 } }, "SiteOverfull MemoryExceeded");
  assert_move_adds (document, (SpMove){ 2, { 0, 0, 1 } }, "NeedsFabric");
  assert_move_adds (document, (SpMove){ 0, { 4, 0 } }, "OutOfBounds");
  g_assert_false (sp_cost_is_complete (sp_document_get_cost (document)));

  g_assert_true (sp_document_commit (document, NULL, NULL));
  assert_move_adds (document, (SpMove){ 0, { 0, 0, 2 } }, "");
}

static void
test_undo_returns_to_the_saved_state (void)
{
  g_autoptr (SpDocument) document = new_chain ();

  g_assert_false (sp_document_undo (document));
  sp_document_propose_move (document, 0, &(SpSite){ 1, 0 });
  g_assert_cmpuint (byte_hops (document), ==, 10 + 2);
  g_assert_false (sp_document_is_modified (document));

  g_assert_true (sp_document_commit (document, NULL, NULL));
  g_assert_cmpstr (sp_document_get_step_label (document, 1), ==, "Swap “a” and “b”");
  sp_document_mark_saved (document, sp_document_get_revision (document));

  g_assert_true (sp_document_undo (document));
  g_assert_cmpuint (byte_hops (document), ==, 10 + 1);
  g_assert_true (sp_document_is_modified (document));
  g_assert_true (sp_document_redo (document));
  g_assert_false (sp_document_is_modified (document));

  /* Another step in the place of the saved one is not the saved one. */
  sp_document_undo (document);
  sp_document_set_pinned (document, (SpTaskId[]){ 0 }, 1, TRUE);
  g_assert_true (sp_document_is_modified (document));
  g_assert_false (sp_document_redo (document));
}

static void
test_deleting_a_task_keeps_the_rest_in_place (void)
{
  g_autoptr (SpDocument) document = new_chain ();
  g_autoptr (SpWorkloadDraft) rest
      = sp_workload_edit_without (sp_document_get_workload (document), (SpTaskId[]){ 0 }, 1);
  g_autoptr (SpPlacement) placement
      = sp_placement_with_draft (sp_document_get_placement (document), rest, NULL);

  sp_document_replace (document, placement, NULL, "Delete");
  g_assert_cmpuint (placement->sites[sp_workload_find_task (placement->workload, "c")].x, ==, 2);
  g_assert_cmpuint (byte_hops (document), ==, 1);
  sp_document_undo (document);
  g_assert_cmpuint (byte_hops (document), ==, 11);
}

static void
test_any_edit_can_be_proposed_and_reverted (void)
{
  g_autoptr (SpDocument) document = new_chain ();
  g_autoptr (SpWorkloadDraft) rest
      = sp_workload_edit_without (sp_document_get_workload (document), (SpTaskId[]){ 0 }, 1);
  g_autoptr (SpPlacement) without_a
      = sp_placement_with_draft (sp_document_get_placement (document), rest, NULL);
  g_autoptr (SpPlacement) committed = NULL;
  SpEdit move_and_pin = { sp_moves_new (), g_array_new (FALSE, FALSE, sizeof (SpTaskId)) };

  sp_document_propose_edit (
      document, (SpEdit){ .state = sp_state_new (without_a, NULL, *sp_document_get_measurement (document)) });
  committed = sp_document_copy_placement (document);
  g_assert_cmpuint (byte_hops (document), ==, 1);
  g_assert_cmpuint (committed->n_tasks, ==, 3);

  /* a is then two hops from b. */
  sp_moves_add (move_and_pin.moves, 0, (SpSite){ 0, 1 });
  g_array_append_vals (move_and_pin.pins, &(SpTaskId){ 0 }, 1);
  sp_document_propose_edit (document, move_and_pin);
  g_assert_true (sp_document_commit (document, NULL, NULL));
  g_assert_cmpuint (byte_hops (document), ==, 21);
  g_assert_true (sp_placement_is_pinned (sp_document_get_placement (document), 0));

  sp_document_undo (document);
  g_assert_cmpuint (sp_document_get_n_steps (document), ==, 2);
  g_assert_cmpuint (byte_hops (document), ==, 11);
  g_assert_false (sp_placement_is_pinned (sp_document_get_placement (document), 0));
}

static void
make_random_edit (GRand *rand, SpDocument *document)
{
  const SpTarget *target = sp_document_get_target (document);
  SpTaskId task
      = (SpTaskId) g_rand_int_range (rand, 0, (gint32) sp_document_get_placement (document)->n_tasks);
  SpSite site = sp_test_random_site (rand, target);
  g_autoptr (SpTarget) other = NULL;

  switch (g_rand_int_range (rand, 0, 10))
    {
    case 0:
      sp_document_revert (document);
      break;
    case 1:
      sp_document_undo (document);
      break;
    case 2:
      sp_document_go_to_step (
          document, (guint) g_rand_int_range (rand, 0, (gint32) sp_document_get_n_steps (document)));
      break;
    case 3:
      other = sp_test_random_target (rand, target->stated.n_chips, target->stated.banks->len);
      g_assert_true (sp_document_set_target (document, other, NULL, NULL));
      break;
    case 4:
      sp_document_set_pinned (document, &task, 1, g_rand_boolean (rand));
      break;
    case 5:
      sp_document_propose_move (document, task, &site);
      break;
    default:
      sp_document_propose_move (document, task, &site);
      g_assert_true (sp_document_commit (document, NULL, NULL));
    }
}

static void
test_any_edits_and_undos_equal_a_recount (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  for (guint i = 0; i < 60; i++)
    {
      g_autoptr (SpPlacement) placement = sp_test_random_placement (rand);
      g_autoptr (SpDocument) document = sp_document_new_for_placement (placement, NULL);

      for (guint step = 0; step < 50; step++)
        {
          gsize n_moves;

          make_random_edit (rand, document);

          SpCost recount = sp_evaluator_recount (sp_document_get_evaluator (document));

          g_assert_true (sp_cost_equal (sp_document_get_cost (document), &recount));
          if (sp_document_get_proposal (document, &n_moves) == NULL)
            g_assert_true (sp_cost_equal (
                sp_document_get_step_cost (document, sp_document_get_step (document)), &recount));
        }

      sp_document_go_to_step (document, 0);
      g_assert_true (sp_document_get_placement (document) == placement);
      g_assert_cmpmem (placement->sites, (int) (placement->n_tasks * sizeof (SpSite)),
                       sp_document_get_opened (document)->sites,
                       (int) (placement->n_tasks * sizeof (SpSite)));
      g_assert_null (memchr (placement->pinned, 1, placement->n_tasks));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/document/any-edit-can-be-proposed-and-reverted",
                   test_any_edit_can_be_proposed_and_reverted);
  g_test_add_func ("/document/a-proposal-names-the-problems-it-adds",
                   test_a_proposal_names_the_problems_it_adds);
  g_test_add_func ("/document/undo-returns-to-the-saved-state", test_undo_returns_to_the_saved_state);
  g_test_add_func ("/document/deleting-a-task-keeps-the-rest-in-place",
                   test_deleting_a_task_keeps_the_rest_in_place);
  g_test_add_func ("/document/any-edits-and-undos-equal-a-recount", test_any_edits_and_undos_equal_a_recount);
  return g_test_run ();
}
