/* What people open the editor for, from start to end. */
#include <json-glib/json-glib.h>

#include "model/base/sp-units.h"
#include "tests/editor/sp-samples.h"
#include "tests/editor/sp-user.h"
#include "tests/support/sp-test-data.h"
#include "widgets/panels/reshape/sp-reshape-panel.h"
#include "widgets/panels/sp-cost-panel.h"

static double
get_cycles (SpWindow *window)
{
  return sp_document_get_cost (sp_user_document (window))->cycles;
}

/* Counted from scratch, so that it owes nothing to the evaluator's journal. */
static void
await_recounted_time (SpWindow *window)
{
  SpCost cost = sp_evaluator_recount (sp_document_get_evaluator (sp_user_document (window)));
  g_autofree char *time = sp_format_time (
      cost.cycles, sp_document_get_target (sp_user_document (window))->stated.rates.clock_ghz);

  SP_AWAIT_TEXT (sp_user_find_widget (window, SP_TYPE_COST_PANEL), time);
}

static char *
dup_exported_site (const char *name, const char *task)
{
  g_autofree char *text = sp_user_read_file (name);
  g_autoptr (JsonNode) root = json_from_string (text, NULL);
  JsonArray *tasks = json_object_get_array_member (json_node_get_object (root), "tasks");
  JsonArray *sites = json_object_get_array_member (json_node_get_object (root), "site_of");

  for (guint i = 0; i < json_array_get_length (tasks); i++)
    if (g_str_equal (json_array_get_string_element (tasks, i), task))
      return json_to_string (json_array_get_element (sites, i), FALSE);

  return NULL;
}

static void
export_as (SpWindow *window, const char *keys, const char *name)
{
  sp_user_press (keys);
  sp_user_choose_file (name);
  SP_AWAIT_TEXT (window, name);
  sp_user_await_jobs (window);
}

static void
drag_in_example (SpWindow *window)
{
  const SpSite stranded = { 2, 7, 1 };
  const SpSite gap = { 2, 2, 0 };
  SpCost opened = *sp_document_get_cost (sp_user_document (window));
  g_autofree char *change = NULL;
  g_autofree char *moved = NULL;
  g_autofree char *unmoved = NULL;

  sp_user_carry (window, stranded, gap);
  g_assert_false (sp_document_is_modified (sp_user_document (window)));
  g_assert_cmpfloat (get_cycles (window), <, opened.cycles);
  await_recounted_time (window);
  change = sp_format_change (opened.cycles, get_cycles (window));
  SP_AWAIT_TEXT (sp_user_sidebar (window), change);
  SP_AWAIT_TEXT (window, "site 2,2 on chip 0");

  sp_user_press ("Escape");
  sp_user_drop ();
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "L0 head 2"), ==, "2,7,1");

  sp_user_drag (window, stranded, gap);
  g_assert_true (g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (window)), "•"));
  export_as (window, "Control_L+e", "out.placement.json");
  moved = dup_exported_site ("out.placement.json", "L0 head 2");
  unmoved = dup_exported_site ("out.placement.json", "L0 head 5");
  g_assert_cmpstr (moved, ==, "{\"x\":2,\"y\":2}");
  g_assert_cmpstr (unmoved, ==, "{\"x\":5,\"y\":7,\"chip\":1}");

  sp_user_press ("Control_L+z");
  g_assert_true (sp_cost_equal (sp_document_get_cost (sp_user_document (window)), &opened));
  g_assert_false (sp_document_is_modified (sp_user_document (window)));
  await_recounted_time (window);

  sp_user_press ("Control_L+Shift_L+z");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "L0 head 2"), ==, "2,2,0");
}

static void
test_drag_in_example (void)
{
  sp_user_run (drag_in_example, NULL);
}

static void
drag_trace_across (SpWindow *window)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) parts = NULL;

  sp_user_carry (window, (SpSite){ 0, 0, 0 }, (SpSite){ 1, 1, 1 });
  g_assert_cmpuint (sp_document_get_cost (sp_user_document (window))->totals[SP_TOTAL_CHIP_LINK_BYTES], >, 0);
  await_recounted_time (window);
  sp_user_drop ();

  export_as (window, "Control_L+e", "trace.placement.json");
  text = sp_user_read_file ("trace.placement.json");
  parts = g_strsplit (text, "\"chip\"", -1);
  g_assert_cmpuint (g_strv_length (parts), ==, 2);
  g_assert_nonnull (strstr (text, "[{\"x\":1,\"y\":1,\"chip\":1},"));
}

static void
test_drag_trace_across (void)
{
  g_autofree char *trace = sp_test_data_path ("traces/wormhole/DRAM_TO_4x4_HEIGHT.json");

  if (trace != NULL)
    sp_user_run (drag_trace_across, trace, "--target", "n300", NULL);
}

static gboolean
reaches_better_site (SpWindow *window, double before)
{
  sp_user_press ("b");
  return get_cycles (window) < before;
}

static void
speed_up_trace (SpWindow *window)
{
  double opened = get_cycles (window);
  double dragged = 0;
  g_autofree char *picture = NULL;
  g_autofree char *ranges = NULL;

  sp_user_click ("Why Is It Slow?");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "Saves");
  sp_user_settle ();
  sp_user_click ("Details of the Bottleneck");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "Flows by share");
  g_assert_cmpint (sp_view_state_get_focus (sp_window_get_view_state (window)).kind, ==, SP_FOCUS_RESOURCE);

  sp_user_click_site (window, (SpSite){ 0, 0, 0 }, GDK_BUTTON_PRIMARY);
  sp_user_press ("space");
  SP_WAIT_UNTIL (reaches_better_site (window, opened));
  sp_user_press ("space");
  dragged = get_cycles (window);
  g_assert_cmpuint (sp_document_get_step (sp_user_document (window)), ==, 1);

  sp_user_press ("Control_L+a");
  sp_user_press ("Control_L+r");
  sp_user_click_label_with (sp_user_find_widget (window, SP_TYPE_RESHAPE_PANEL), " from ");
  sp_user_click ("Apply");
  g_assert_cmpuint (sp_document_get_step (sp_user_document (window)), ==, 2);
  g_assert_cmpfloat (get_cycles (window), <, dragged);
  g_assert_null (sp_user_find_widget (window, SP_TYPE_RESHAPE_PANEL));

  sp_user_press ("Control_L+d");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "Before");

  export_as (window, "Control_L+Shift_L+e", "better.svg");
  picture = sp_user_read_file ("better.svg");
  g_assert_nonnull (strstr (picture, "<svg"));

  sp_user_click_widget (sp_user_part (window, "menu_button"));
  sp_user_click ("Export");
  sp_user_click ("Core Ranges…");
  sp_user_choose_file ("ranges.json");
  SP_AWAIT_TEXT (window, "What the Export Assumes");
  ranges = sp_user_read_file ("ranges.json");
  g_assert_nonnull (strstr (ranges, "\"ranges\":[{\"start\""));
}

static void
test_speed_up_trace (void)
{
  g_autofree char *trace = sp_test_data_path ("traces/wormhole/DRAM_TO_8x4_HEIGHT.json");

  if (trace != NULL)
    sp_user_run (speed_up_trace, trace, NULL);
}

static void
break_matmul (SpWindow *window)
{
  gsize n_selected = 0;
  SpCost made;

  sp_user_press ("Control_L+Shift_L+n");
  sp_user_await_window ("New Matmul");
  sp_user_click_widget (
      gtk_widget_get_next_sibling (sp_user_find_label (sp_user_top_window (), "Chips to split")));
  sp_user_answer ("Control_L+a", "2");
  sp_user_await_window ("matmul");
  g_assert_cmpuint (sp_document_get_placement (sp_user_document (window))->n_tasks, ==, 2UL * 4 * 4);
  made = *sp_document_get_cost (sp_user_document (window));

  sp_user_click_site (window, (SpSite){ 0, 2, 0 }, GDK_BUTTON_SECONDARY);
  sp_user_click ("Select");
  sp_user_click ("Row");
  sp_view_state_get_selection (sp_window_get_view_state (window), &n_selected);
  g_assert_cmpuint (n_selected, ==, 4);

  /* This leaves a gap among the receivers of each column's multicast. */
  sp_user_drag (window, (SpSite){ 0, 2, 0 }, (SpSite){ 0, 6, 1 });
  g_assert_cmpuint (
      sp_placement_count_at (sp_document_get_placement (sp_user_document (window)), (SpSite){ 3, 6, 1 }), ==,
      1);
  sp_user_click_label_with (sp_user_part (window, "status_bin"), "problem");
  SP_AWAIT_TEXT (sp_user_part (window, "tables_bin"), "BrokenMulticast");

  sp_user_press ("Control_L+z");
  g_assert_true (sp_cost_equal (sp_document_get_cost (sp_user_document (window)), &made));
  SP_WAIT_UNTIL (sp_user_find_label (window, "BrokenMulticast") == NULL);
}

static void
test_break_matmul (void)
{
  sp_user_run (break_matmul, NULL);
}

static void
work_by_keys (SpWindow *window)
{
  g_autoptr (SpDocument) saved = NULL;

  sp_user_press ("Control_L+o");
  sp_user_choose_file ("pair.siteplan.json");
  sp_user_await_window ("pair.siteplan.json");

  sp_user_answer ("Control_L+f", "STO");
  g_assert_true (gtk_widget_has_focus (GTK_WIDGET (sp_user_canvas (window))));
  sp_user_press ("space");
  sp_user_press ("Page_Down");
  sp_user_press ("Down");
  sp_user_press ("space");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "store"), ==, "3,1,1");

  sp_user_answer ("Control_L+f", "load");
  sp_user_answer ("Control_L+m", "2,1,1");
  sp_user_press ("Control_L+s");
  SP_AWAIT_TEXT (window, "Saved");

  saved = sp_user_open_file ("pair.siteplan.json");
  g_assert_cmpstr (sp_user_site_of (saved, "load"), ==, "2,1,1");
  g_assert_cmpstr (sp_user_site_of (saved, "store"), ==, "3,1,1");
  g_assert_cmpuint (sp_document_get_cost (saved)->totals[SP_TOTAL_BYTE_HOPS], ==, 1000);
  g_assert_false (sp_document_is_modified (sp_user_document (window)));
}

static void
test_work_by_keys (void)
{
  g_free (sp_user_write_file ("pair.siteplan.json", SP_SAMPLE_PAIR));
  sp_user_run (work_by_keys, NULL);
}

static void
start_from_model (SpWindow *window)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.new-transformer", NULL);
  sp_user_await_window ("New Transformer");
  sp_user_press ("Return");
  SP_AWAIT_TEXT (sp_user_top_window (), "Choose a config.json");

  sp_user_answer ("Control_L+a", "~/latent.json");
  SP_AWAIT_TEXT (sp_user_top_window (), "compressed cache");

#ifdef __SANITIZE_ADDRESS__
  /* GTK's file chooser leaks, and only the window's own has a stand-in. */
  sp_user_answer ("Control_L+a", "~/small.json");
#else
  sp_user_click_label_with (sp_user_top_window (), "Choose…");
  sp_user_choose_file ("small.json");
  sp_user_await_window ("New Transformer");
  sp_user_press ("Return");
#endif
  sp_user_await_window ("small");
  SP_AWAIT_TEXT (window, "tokens/s a user");
  g_assert_cmpuint (sp_workload_get_decode (sp_document_get_workload (sp_user_document (window)))->vocabulary,
                    ==, 50257);
}

static void
test_start_from_model (void)
{
  g_free (sp_user_write_file ("latent.json", "{\"kv_lora_rank\":512}"));
  g_free (sp_user_write_file ("small.json",
                              "{\"n_embd\":768,\"n_head\":12,\"n_layer\":12,\"vocab_size\":50257}"));
  sp_user_run (start_from_model, NULL);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/jobs/a-drag-shows-its-cost-and-is-exported-and-undone", test_drag_in_example);
  sp_user_add_test ("/jobs/only-the-site-dragged-to-another-chip-names-one", test_drag_trace_across);
  sp_user_add_test ("/jobs/a-trace-is-diagnosed-improved-compared-and-exported", test_speed_up_trace);
  sp_user_add_test ("/jobs/a-matmul-row-on-the-other-chip-says-what-broke", test_break_matmul);
  sp_user_add_test ("/jobs/a-task-is-found-moved-and-saved-with-no-pointer", test_work_by_keys);
  sp_user_add_test ("/jobs/a-model-is-chosen-and-shows-its-tokens", test_start_from_model);
  return sp_user_run_tests ();
}
