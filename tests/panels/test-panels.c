/* The pages of the sidebar. */
#include "model/generators/sp-generate-matmul.h"
#include "tests/panels/sp-test-stage.h"
#include "widgets/panels/inspector/sp-inspector.h"
#include "widgets/panels/sp-comparison-panel.h"
#include "widgets/panels/sp-cost-panel.h"
#include "widgets/panels/sp-history-panel.h"
#include "widgets/panels/target/sp-target-panel.h"

/* From 4 and 5 hops to 1 and 4: 900 + 1,000 + 800 byte-hops. */
static const SpMove better = { AWKWARD, { 2, 0 } };

static void
commit (SpStage *stage, SpMove move, const char *label)
{
  sp_document_propose (stage->document, &move, 1);
  g_assert_true (sp_document_commit (stage->document, label, NULL));
  sp_stage_settle (stage);
}

static void
set_number (SpStage *stage, const char *name, double value)
{
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (sp_stage_find_control (stage, name)), value);
  sp_stage_settle (stage);
}

static double
get_number (SpStage *stage, const char *name)
{
  sp_stage_settle (stage);
  return gtk_spin_button_get_value (GTK_SPIN_BUTTON (sp_stage_find_control (stage, name)));
}

static void
test_cost (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_cost_panel_new);

  sp_assert_shows (stage, "5.8 KiB");
  sp_assert_shows (stage, "Not compared with hardware");
  sp_document_propose (stage->document, &better, 1);
  sp_assert_shows (stage, "2.6 KiB");
  sp_assert_shows (stage, "▼ −54 %");
  sp_document_revert (stage->document);
  g_assert_null (sp_stage_find_text (stage, "▼ −54 %"));
}

static void
test_inspector (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_inspector_new);
  GtkWidget *bytes;

  /* As a drag does, before the panel has caught up with the selection. */
  sp_view_state_select (stage->state, &(SpTaskId){ AWKWARD }, 1);
  sp_document_propose (stage->document, &better, 1);
  sp_stage_settle (stage);
  sp_assert_shows (stage, SP_AWKWARD_NAME);
  sp_assert_shows (stage, "0,1 on chip 0");
  sp_document_revert (stage->document);
  sp_stage_settle (stage);

  sp_stage_press (stage, "t2 → " SP_AWKWARD_NAME);
  bytes = sp_stage_find (stage, GTK_TYPE_ENTRY, 0);
  gtk_editable_set_text (GTK_EDITABLE (bytes), "10");
  g_signal_emit_by_name (bytes, "activate");
  g_assert_cmpuint (sp_stage_get_total (stage, SP_TOTAL_BYTE_HOPS), ==, 900 + 40 + 1000);
}

static void
test_parts_of_a_load (void)
{
  g_autoptr (SpTarget) target = sp_target_new_mesh (3, 1, 1, NULL);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  g_autoptr (SpStage) stage = NULL;
  const SpTaskId to[] = { 1, 2 };

  sp_workload_add_task (workload, "a", NULL);
  sp_workload_add_task (workload, "b", NULL);
  sp_workload_add_task (workload, "c", NULL);
  sp_workload_add_flow (workload, 0, to, 2, 300);
  sp_workload_add_flow (workload, 0, to, 2, 400);
  sp_workload_add_flow (workload, 0, to, 1, 100);
  sp_workload_add_flow (workload, 0, to + 1, 1, 150);
  stage = sp_stage_new (sp_placement_new (target, workload, NULL, NULL, NULL), sp_inspector_new);

  g_assert_true (sp_view_state_focus_bottleneck (stage->state));
  sp_stage_settle (stage);
  sp_assert_shows (stage, "250 B");
  sp_assert_shows (stage, "700 B");
}

static void
test_target (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_target_panel_new);

  set_number (stage, "Mesh width", 2);
  g_assert_cmpuint (sp_document_get_placement (stage->document)->n_tasks, ==, 4);
  g_assert_cmpuint (sp_document_get_placement (stage->document)->sites[FORMULA].x, ==, 3);
  g_assert_cmpuint (sp_document_get_cost (stage->document)->n_outside, ==, 2);

  sp_document_undo (stage->document);
  g_assert_cmpfloat (get_number (stage, "Mesh width"), ==, 4);
  g_assert_cmpuint (sp_stage_get_total (stage, SP_TOTAL_BYTE_HOPS), ==, 5900);

  /* Every flow is one hop on a crossbar. */
  sp_stage_press (stage, "Crossbar");
  g_assert_cmpuint (sp_stage_get_total (stage, SP_TOTAL_BYTE_HOPS), ==, 1500);

  set_number (stage, "Chips", 4);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (sp_stage_find_control (stage, "Topology")), 4);
  sp_stage_settle (stage);
  g_assert_cmpuint (sp_document_get_target (stage->document)->stated.chip_links->len, ==, 4 * 3 / 2);
  g_assert_cmpuint (sp_document_get_step (stage->document), ==, 3);
  g_assert_cmpstr (stage->messages->str, ==, "");
}

static void
test_unnamed_target (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_target_panel_new);
  g_autoptr (SpTargetDraft) draft = sp_target_edit (sp_document_get_target (stage->document));
  g_autoptr (SpTarget) target = NULL;

  g_clear_pointer (&draft->name, g_free);
  target = sp_target_seal (draft, NULL);
  g_assert_nonnull (target);
  g_assert_true (sp_document_set_target (stage->document, target, "Forget the name", NULL));
  set_number (stage, "Mesh height", 5);
  g_assert_cmpuint (sp_document_get_target (stage->document)->mesh_height, ==, 5);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (sp_stage_find (stage, GTK_TYPE_ENTRY, 0))), ==,
                   "unnamed target");
}

static void
test_refusal (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_target_panel_new);
  double rate = get_number (stage, "Link");

  set_number (stage, "Link", 0);
  g_assert_cmpuint (stage->messages->len, >, 0);
  g_assert_cmpfloat (get_number (stage, "Link"), ==, rate);
  g_assert_cmpuint (sp_document_get_n_steps (stage->document), ==, 1);
}

static void
test_sharing (void)
{
  static const SpMatmul shape = {
    .mt = 4, .nt = 4, .kt = 2, .tile_bytes = 1024, .grid_x = 2, .grid_y = 2, .sharing = SP_SHARING_MULTICAST
  };
  g_autoptr (SpTarget) target = sp_target_new_mesh (4, 4, 1, NULL);
  g_autoptr (SpStage) stage = sp_stage_new (sp_matmul_generate (target, &shape, 1, NULL), sp_inspector_new);

  /* 16 tiles are written. Unshared, each reads 2 + 2; each of 4 cores reads 4 + 4; or A and B, 8 + 8, once.
   */
  sp_assert_shows (stage, "80.0 KiB");
  sp_assert_shows (stage, "48.0 KiB");
  sp_assert_shows (stage, "32.0 KiB");

  sp_stage_press (stage, "None");
  g_assert_cmpuint (sp_stage_get_total (stage, SP_TOTAL_OPERAND_TILES), ==, 64);
  sp_stage_press (stage, "Per-core block");
  sp_stage_press (stage, "Per-core block");
  g_assert_cmpuint (sp_stage_get_total (stage, SP_TOTAL_OPERAND_TILES), ==, 32);

  sp_document_undo (stage->document);
  sp_document_undo (stage->document);
  sp_stage_settle (stage);
  for (SpSharing sharing = 0; sharing < SP_N_SHARINGS; sharing++)
    g_assert_cmpint (gtk_toggle_button_get_active (
                         GTK_TOGGLE_BUTTON (sp_stage_find (stage, GTK_TYPE_TOGGLE_BUTTON, sharing))),
                     ==, sharing == SP_SHARING_MULTICAST);
}

static void
test_history (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_history_panel_new);

  commit (stage, better, SP_AWKWARD_NAME);
  commit (stage, (SpMove){ T10, { 1, 0 } }, "Second");
  sp_assert_shows (stage, SP_AWKWARD_NAME);

  sp_stage_select_row (stage, 0, FALSE);
  g_assert_cmpuint (sp_stage_get_total (stage, SP_TOTAL_BYTE_HOPS), ==, 5900);
  sp_stage_select_row (stage, 1, FALSE);
  g_assert_cmpuint (sp_stage_get_total (stage, SP_TOTAL_BYTE_HOPS), ==, 2700);
  sp_assert_shows (stage, "Second");
}

static void
test_comparison (void)
{
  g_autoptr (SpStage) stage = sp_stage_new (sp_stage_new_chain (), sp_comparison_panel_new);
  g_autoptr (SpDocument) baseline = sp_document_snapshot (stage->document);

  sp_view_state_set_baseline (stage->state, baseline);
  commit (stage, better, NULL);
  sp_assert_shows (stage, "5.8 KiB");
  sp_assert_shows (stage, "2.6 KiB");
  sp_assert_shows (stage, "0,1 → 2,0");

  sp_stage_press (stage, SP_AWKWARD_NAME);
  g_assert_true (sp_view_state_is_selected (stage->state, AWKWARD));
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  g_test_add_func ("/panels/the-cost-follows-a-proposal", test_cost);
  g_test_add_func ("/panels/a-link-s-load-is-split-into-unicast-and-multicast", test_parts_of_a_load);
  g_test_add_func ("/panels/the-inspector-leads-from-a-task-to-a-flow-and-resizes-it", test_inspector);
  g_test_add_func ("/panels/a-change-of-target-is-one-step-and-drops-no-task", test_target);
  g_test_add_func ("/panels/a-target-with-no-name-can-be-changed", test_unnamed_target);
  g_test_add_func ("/panels/a-refused-setting-is-explained-and-put-back", test_refusal);
  g_test_add_func ("/panels/the-three-sharings-are-costed-and-switch", test_sharing);
  g_test_add_func ("/panels/the-history-jumps-both-ways", test_history);
  g_test_add_func ("/panels/a-comparison-lists-figures-and-moves", test_comparison);
  return g_test_run ();
}
