/* Commands that select, arrange and build, and what happens when a move breaks an artifact's rules. */
#include "app/parts/sp-banner.h"
#include "app/parts/sp-examples.h"
#include "model/formats/artifact/sp-artifact.h"
#include "tests/editor/sp-samples.h"
#include "tests/editor/sp-user.h"
#include "tests/support/sp-test-data.h"
#include "widgets/draw/layout/sp-box.h"

#define ODD_NAME "<b>&\"=1+1_x"

static void
run_on_pair (SpScenario scenario)
{
  g_autofree char *path = sp_user_write_file ("pair.siteplan.json", SP_SAMPLE_PAIR);

  sp_user_run (scenario, path, NULL);
}

static void
run_on_artifact (SpScenario scenario, const char *name)
{
  g_autofree char *original = sp_test_data_path (name);
  g_autofree char *text = NULL;
  g_autofree char *path = NULL;

  if (original == NULL)
    return;

  g_assert_true (g_file_get_contents (original, &text, NULL, NULL));
  path = sp_user_write_file ("program.json", text);
  sp_user_run (scenario, path, NULL);
}

static gsize
count_selected_by (SpWindow *window, const char *keys)
{
  gsize n_tasks = 0;

  sp_user_press (keys);
  sp_view_state_get_selection (sp_window_get_view_state (window), &n_tasks);
  return n_tasks;
}

static void
select_and_arrange (SpWindow *window)
{
  static const struct
  {
    const char *key;
    const char *load;
    const char *store;
  } steps[] = {
    { "h", "3,0,0", "0,0,0" }, { "t", "0,3,0", "0,0,0" }, { "v", "0,0,0", "0,3,0" },
    { "o", "3,0,0", "0,0,0" }, { "x", "3,0,1", "0,0,1" },
  };

  sp_user_answer ("Control_L+f", "load");
  g_assert_cmpuint (count_selected_by (window, "a"), ==, 3);
  g_assert_cmpuint (count_selected_by (window, "c"), ==, 2);
  g_assert_true (sp_view_state_is_selected (sp_window_get_view_state (window), 2));
  g_assert_cmpuint (count_selected_by (window, "g"), ==, 2);
  g_assert_true (sp_view_state_is_selected (sp_window_get_view_state (window), 1));

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      sp_user_press (steps[i].key);
      g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "load"), ==, steps[i].load);
      g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "store"), ==, steps[i].store);
    }

  sp_user_press ("p");
  g_assert_true (sp_document_get_placement (sp_user_document (window))->pinned[0]);
  sp_user_press ("u");
  g_assert_false (sp_document_get_placement (sp_user_document (window))->pinned[0]);
}

static void
test_select_and_arrange (void)
{
  run_on_pair (select_and_arrange);
}

static void
type_moves (SpWindow *window)
{
  sp_user_answer ("Control_L+f", "nobody");
  SP_AWAIT_TEXT (sp_user_part (window, "prompt"), "No task");
  sp_user_answer ("Control_L+a", "load");

  sp_user_press ("Control_L+m");
  sp_user_type ("2,0");
  g_assert_cmpuint (sp_document_get_cost (sp_user_document (window))->totals[SP_TOTAL_BYTE_HOPS], ==, 1000);
  sp_user_press ("Escape");
  g_assert_cmpuint (sp_document_get_cost (sp_user_document (window))->totals[SP_TOTAL_BYTE_HOPS], ==, 3000);

  sp_user_answer ("Control_L+m", "9,9");
  SP_AWAIT_TEXT (sp_user_part (window, "prompt"), "no site 9,9");
  g_assert_false (sp_document_is_modified (sp_user_document (window)));

  sp_user_answer ("Control_L+a", "3,0");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "store"), ==, "0,0,0");
}

static void
test_type_moves (void)
{
  run_on_pair (type_moves);
}

static void
build_workload (SpWindow *window)
{
  const SpWorkload *workload = NULL;

  sp_user_answer ("Control_L+n", "mesh:3x3");
  sp_user_answer ("n", "first");
  sp_user_press ("Right");
  sp_user_press ("Right");
  sp_user_answer ("n", "first");
  g_assert_cmpuint (sp_document_get_placement (sp_user_document (window))->n_tasks, ==, 1);
  sp_user_answer ("Control_L+a", "second");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "second"), ==, "2,0,0");

  sp_user_press ("f");
  sp_user_press ("space");
  sp_user_press ("Left");
  sp_user_press ("Left");
  sp_user_answer ("space", "1,024");
  SP_AWAIT_TEXT (sp_user_part (window, "prompt"), "expected");
  sp_user_answer ("Control_L+a", "3 KiB");
  g_assert_cmpuint (sp_document_get_cost (sp_user_document (window))->totals[SP_TOTAL_BYTE_HOPS], ==,
                    2UL * 3072);

  sp_user_press ("f");
  sp_user_drag (window, (SpSite){ 0, 0, 0 }, (SpSite){ 2, 0, 0 });
  sp_user_answer ("Control_L+a", "100");
  workload = sp_document_get_workload (sp_user_document (window));
  g_assert_cmpuint (workload->bytes, ==, 3172);
  g_assert_cmpuint (sp_workload_flow (workload, 1)->from.index, ==, 0);

  sp_user_answer ("Control_L+f", "second");
  sp_user_answer ("F2", "last");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "last"), ==, "2,0,0");
  sp_user_press ("Delete");
  g_assert_cmpuint (sp_document_get_workload (sp_user_document (window))->stated.flows->len, ==, 0);
  sp_user_press ("Control_L+z");
  g_assert_cmpuint (sp_document_get_workload (sp_user_document (window))->stated.flows->len, ==, 2);
}

static void
test_build_workload (void)
{
  sp_user_run (build_workload, NULL);
}

static void
show_odd_name (SpWindow *window)
{
  SP_AWAIT_TEXT (sp_user_part (window, "name_label"), ODD_NAME);
  sp_user_answer ("Control_L+f", "load");
  sp_user_answer ("F2", ODD_NAME);
  sp_user_point_at (window, (SpSite){ 0, 0, 0 });
  SP_AWAIT_TEXT (sp_user_part (window, "status_bin"), ODD_NAME);
  SP_AWAIT_TEXT (sp_user_sidebar (window), ODD_NAME);

  sp_user_press ("Control_L+t");
  SP_AWAIT_TEXT (sp_user_part (window, "tables_bin"), ODD_NAME);
  sp_user_click ("History");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "Rename load to " ODD_NAME);

  sp_user_press ("Control_L+w");
  SP_AWAIT_TEXT (sp_user_await_window ("Save the Edits?"), ODD_NAME);
  sp_user_press ("Escape");
  sp_user_await_window (ODD_NAME);
  sp_user_press ("Control_L+s");
  SP_AWAIT_TEXT (sp_user_part (window, "toast"), "Saved “" ODD_NAME);

  adw_split_button_popup (ADW_SPLIT_BUTTON (sp_user_part (window, "open_button")));
  SP_AWAIT_TEXT (sp_user_part (window, "open_button"), ODD_NAME);
  adw_split_button_popdown (ADW_SPLIT_BUTTON (sp_user_part (window, "open_button")));
}

static void
test_show_odd_name (void)
{
  g_autofree char *path = sp_user_write_file (ODD_NAME ".json", SP_SAMPLE_PAIR);

  sp_user_run (show_odd_name, path, NULL);
}

static void
empty_table_and_add_column (SpWindow *window)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.set-target", "s", "mesh:4x4");
  sp_user_press ("Control_L+t");
  SP_AWAIT_TEXT (sp_user_part (window, "tables_bin"), "store");
  g_assert_null (sp_user_find_label (sp_user_part (window, "tables_bin"), "Chip links"));

  /* With no frame between them, so that the table meets both at once. */
  sp_user_press ("Control_L+a");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.delete-tasks", NULL);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.set-target", "s", "mesh:4x4:2");
  SP_WAIT_UNTIL (sp_user_find_label (sp_user_part (window, "tables_bin"), "store") == NULL);

  sp_document_go_to_step (sp_user_document (window), 0);
  SP_AWAIT_TEXT (sp_user_part (window, "tables_bin"), "store");
  SP_AWAIT_TEXT (sp_user_part (window, "tables_bin"), "Chip links");
}

static void
test_empty_table_and_add_column (void)
{
  run_on_pair (empty_table_and_add_column);
}

static void
visit_everything (SpWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (sp_examples); i++)
    {
      adw_split_button_popup (ADW_SPLIT_BUTTON (sp_user_part (window, "open_button")));
      sp_user_click (sp_examples[i].title);
      sp_user_await_jobs (window);
      SP_AWAIT_TEXT (window, sp_examples[i].description);
      for (SpSidebarPage page = 0; page <= SP_SIDEBAR_OPTIMIZE; page++)
        {
          sp_sidebar_show_page (sp_user_sidebar (window), page);
          sp_user_settle ();
        }
    }

  sp_user_click_widget (sp_user_part (window, "target_button"));
  sp_user_click ("t3k: 8 chips of 8 × 8");
  g_assert_cmpuint (sp_document_get_target (sp_user_document (window))->stated.n_chips, ==, 8);

  sp_user_press ("Control_L+Shift_L+question");
  SP_WAIT_UNTIL (GTK_IS_SHORTCUTS_WINDOW (sp_user_top_window ()));
  sp_user_press ("Escape");
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "about", NULL);
  SP_WAIT_UNTIL (ADW_IS_ABOUT_WINDOW (sp_user_top_window ()));
}

static void
test_visit_everything (void)
{
  sp_user_run (visit_everything, NULL);
}

static void
use_keys_after_controls (SpWindow *window)
{
  sp_user_click_widget (sp_user_part (window, "menu_button"));
  sp_user_click ("Export");
  SP_AWAIT_TEXT (window, "Core Ranges");
  sp_user_press ("Escape");
  SP_WAIT_UNTIL (gtk_widget_get_mapped (gtk_window_get_focus (GTK_WINDOW (window))));
  sp_user_press ("Alt_L+2");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "Topology");

  gtk_widget_grab_focus (sp_user_find_widget (sp_user_sidebar (window), GTK_TYPE_SPIN_BUTTON));
  sp_user_press ("Up");
  SP_WAIT_UNTIL (sp_document_get_target (sp_user_document (window))->stated.n_chips == 3);
  sp_user_press ("Control_L+z");
  g_assert_cmpuint (sp_document_get_target (sp_user_document (window))->stated.n_chips, ==, 2);
}

static void
test_use_keys_after_controls (void)
{
  sp_user_run (use_keys_after_controls, NULL);
}

static void
return_to_canvas (SpWindow *window)
{
  GtkWidget *canvas = GTK_WIDGET (sp_user_canvas (window));
  guint n_departures = 0;

  sp_user_press ("Control_L+t");
  sp_user_answer ("Control_L+f", "load");
  sp_user_press ("F6");
  g_assert_true (gtk_widget_is_focus (canvas));

  /* From the places that Tab leads to: the tables, the status line and the sidebar. */
  for (guint n_tabs = 1; n_tabs <= 30; n_tabs++)
    {
      for (guint i = 0; i < n_tabs; i++)
        g_signal_emit_by_name (window, "move-focus", GTK_DIR_TAB_FORWARD);
      n_departures += !gtk_widget_is_focus (canvas);

      sp_desktop_press ("F6");
      SP_WAIT_UNTIL (gtk_widget_is_focus (canvas));
    }

  g_assert_cmpuint (n_departures, >, 20);
}

static void
test_return_to_canvas (void)
{
  run_on_pair (return_to_canvas);
}

static void
assert_resource_has (const char *name, const char *value)
{
  g_autofree char *path = g_strconcat ("/org/siteplan/Siteplan/", name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autofree char *element = g_markup_printf_escaped (">%s<", value);

  if (strstr (g_bytes_get_data (bytes, NULL), element) == NULL)
    g_test_fail_printf ("%s lacks %s", name, value);
}

static void
assert_is_listed (GtkShortcut *shortcut)
{
  /* These have a button in the window, or only serve the keyboard. */
  static const char *const not_in_menus[] = { "win.open",
                                              "win.undo",
                                              "win.redo",
                                              "win.optimize",
                                              "win.show-page",
                                              "win.find-next",
                                              "win.focus-canvas",
                                              "win.toggle-comparing",
                                              NULL };
  GtkShortcutAction *action = gtk_shortcut_get_action (shortcut);
  const char *name
      = GTK_IS_NAMED_ACTION (action) ? gtk_named_action_get_action_name (GTK_NAMED_ACTION (action)) : "";
  GtkShortcutTrigger *trigger = gtk_shortcut_get_trigger (shortcut);
  g_autofree char *text = NULL;
  g_autoptr (GString) keys = NULL;

  if (!g_str_has_prefix (name, "win.") || g_str_equal (name, "win.redo")) /* it has a second key */
    return;

  while (GTK_IS_ALTERNATIVE_TRIGGER (trigger))
    trigger = gtk_alternative_trigger_get_first (GTK_ALTERNATIVE_TRIGGER (trigger));
  text = gtk_shortcut_trigger_to_string (trigger);
  keys = g_string_new (g_str_equal (name, "win.show-page") ? "<Alt>1...5" : text);
  g_string_replace (keys, "<Shift><Control>", "<Control><Shift>", 1);

  assert_resource_has ("sp-shortcuts.ui", keys->str);
  if (!g_strv_contains (not_in_menus, name))
    assert_resource_has ("sp-menus.ui", name);
}

static void
list_keys (SpWindow *window)
{
  guint n_shortcuts = 0;

  for (GtkWidget *widget = GTK_WIDGET (sp_user_canvas (window)); widget != NULL;
       widget = gtk_widget_get_parent (widget))
    {
      g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

      for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
        {
          g_autoptr (GObject) keys = g_list_model_get_item (controllers, i);

          for (guint j = 0; G_IS_LIST_MODEL (keys) && j < g_list_model_get_n_items (G_LIST_MODEL (keys)); j++)
            {
              g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (G_LIST_MODEL (keys), j);

              assert_is_listed (shortcut);
              n_shortcuts++;
            }
        }
    }

  g_assert_cmpuint (n_shortcuts, >, 50);
}

static void
test_list_keys (void)
{
  run_on_pair (list_keys);
}

static SpPoint
locate_corner (SpWindow *window)
{
  SpPoint point;

  sp_user_settle ();
  g_assert_true (sp_canvas_locate_site (sp_user_canvas (window), (SpSite){ 0, 0, 0 }, &point.x, &point.y));
  return point;
}

static void
assert_corner_is_at (SpWindow *window, SpPoint expected)
{
  SpPoint point = locate_corner (window);

  g_assert_cmpfloat (point.x, ==, expected.x);
  g_assert_cmpfloat (point.y, ==, expected.y);
}

static void
hold_still (SpWindow *window)
{
  SpBanner *notice = SP_BANNER (sp_user_part (window, "notice_banner"));
  SpPoint corner;

  sp_banner_hide (notice);
  sp_user_press ("Control_L+0");
  corner = locate_corner (window);

  sp_user_drag (window, (SpSite){ 0, 0, 0 }, (SpSite){ 4, 4, 0 });
  SP_AWAIT_TEXT (sp_user_part (window, "move_banner"), "GroupMalformed");
  sp_user_press ("Control_L+f");
  sp_banner_show (notice, GTK_MESSAGE_INFO, "A notice", "Of one line");
  assert_corner_is_at (window, corner);

  /* Only a fit makes room for the notice, and an edit does not take that room back. */
  sp_user_press ("Escape");
  sp_user_press ("Control_L+0");
  g_assert_cmpfloat (locate_corner (window).y, >, corner.y);
  corner = locate_corner (window);
  sp_banner_hide (notice);
  sp_user_press ("Control_L+z");
  assert_corner_is_at (window, corner);
}

static void
assert_last_row_is_in_view (SpWindow *window)
{
  SpCanvas *canvas = sp_user_canvas (window);
  graphene_rect_t bounds;
  SpPoint shadow;
  SpPoint rows[2];

  sp_user_settle ();
  g_assert_true (gtk_widget_compute_bounds (sp_user_part (window, "bars"), GTK_WIDGET (window), &bounds));
  gtk_native_get_surface_transform (GTK_NATIVE (window), &shadow.x, &shadow.y);
  g_assert_true (sp_canvas_locate_site (canvas, (SpSite){ 0, 6, 0 }, &rows[0].x, &rows[0].y));
  g_assert_true (sp_canvas_locate_site (canvas, (SpSite){ 0, 7, 0 }, &rows[1].x, &rows[1].y));
  g_assert_cmpfloat (bounds.size.height, >, 0);
  g_assert_cmpfloat (rows[1].y + (rows[1].y - rows[0].y) / 2, <=, shadow.y + bounds.origin.y);
}

static void
keep_room (SpWindow *window)
{
  int width = 0;

  gtk_widget_activate_action (GTK_WIDGET (window), "win.set-target", "s", "mesh:8x8");
  sp_user_press ("Control_L+t");
  gtk_window_set_default_size (GTK_WINDOW (window), 1, 1);
  SP_WAIT_UNTIL (gtk_widget_get_height (GTK_WIDGET (sp_user_canvas (window))) == 260);
  sp_user_settle ();
  width = gtk_widget_get_width (GTK_WIDGET (window));

  sp_user_click_site (window, (SpSite){ 0, 0, 0 }, GDK_BUTTON_PRIMARY);
  sp_user_press ("k");
  SP_AWAIT_TEXT (sp_user_part (window, "status_bin"), "problem");
  assert_last_row_is_in_view (window);
  g_assert_true (gtk_widget_get_mapped (sp_user_part (window, "displaced_banner")));

  sp_user_press ("Control_L+m");
  assert_last_row_is_in_view (window);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), ==, width);

  sp_user_press ("Escape");
  SP_AWAIT_TEXT (window, "Lost Its Site");
}

static void
test_keep_room (void)
{
  run_on_pair (keep_room);
}

static void
offer_sites (SpWindow *window)
{
  SP_AWAIT_TEXT (window, "1 Task Has Lost Its Site");
  sp_user_click ("Re-place");
  SP_WAIT_UNTIL (sp_document_get_cost (sp_user_document (window))->n_outside == 0);
}

static void
test_open_displaced (void)
{
  g_autofree char *path = sp_user_write_file ("pair.siteplan.json", SP_SAMPLE_PAIR);

  sp_user_run (offer_sites, path, "--target", "mesh:3x3", NULL);
}

static void
select_across_matmuls (SpWindow *window)
{
  sp_user_answer ("Control_L+f", "none*");
  SP_AWAIT_TEXT (window, "this matmul only");
  sp_user_press ("Control_L+a");
  SP_AWAIT_TEXT (window, "48 tasks");
  g_assert_null (sp_user_find_label (window, "this matmul only"));
}

static void
test_select_across_matmuls (void)
{
  sp_user_run (select_across_matmuls, SP_EXAMPLES_URI "operand-sharing.siteplan.json", NULL);
}

static void
mend_illegal_drop (SpWindow *window)
{
  g_autoptr (SpDocument) saved = NULL;

  sp_user_drag (window, (SpSite){ 0, 0, 0 }, (SpSite){ 4, 4, 0 });
  SP_AWAIT_TEXT (sp_user_part (window, "move_banner"), "GroupMalformed");
  SP_AWAIT_TEXT (sp_user_part (window, "move_banner"), "the whole grid");

  sp_user_press ("Control_L+s");
  SP_AWAIT_TEXT (sp_user_await_window ("Errors?"), "Group");
  sp_user_press ("Escape");
  sp_user_await_window ("• program.json");

  sp_user_press ("Alt_L+l");
  SP_WAIT_UNTIL (sp_user_find_widget (sp_user_part (window, "move_banner"), GTK_TYPE_LABEL) == NULL);
  g_assert_cmpuint (sp_document_get_step (sp_user_document (window)), ==, 1);
  sp_user_press ("Control_L+s");
  SP_AWAIT_TEXT (sp_user_part (window, "toast"), "Saved");
  g_assert_null (sp_user_find_label (window, "Certify"));

  saved = sp_user_open_file ("program.json");
  g_assert_true (sp_document_is_artifact (saved));
  g_assert_cmpstr (sp_user_site_of (saved, "stage12"), ==, "5,5,0");
}

static void
test_hold_still (void)
{
  run_on_artifact (hold_still, "artifacts/mcast_2x2.json");
}

static void
test_mend_illegal_drop (void)
{
  run_on_artifact (mend_illegal_drop, "artifacts/mcast_2x2.json");
}

static void
save_certified (SpWindow *window)
{
  sp_user_answer ("Control_L+f", "*");
  sp_user_answer ("Control_L+m", "5,5");
  sp_user_press ("Control_L+s");
  SP_AWAIT_TEXT (sp_user_part (window, "certificate_banner"), "Certify the Saved Artifact Again");

  sp_user_press ("Control_L+z");
  sp_user_press ("Control_L+s");
  SP_WAIT_UNTIL (!sp_document_is_modified (sp_user_document (window)));
  g_assert_null (sp_user_find_label (window, "Certify"));
}

static void
test_save_certified (void)
{
  run_on_artifact (save_certified, "artifacts/sn50_gemm.neutral.json");
}

static void
refuse_in_bare_placement (SpWindow *window)
{
  sp_user_answer ("Control_L+f", "stage0");
  sp_user_answer ("Control_L+m", "4,4");
  SP_AWAIT_TEXT (sp_user_part (window, "move_banner"), "Cannot Hold");
  g_assert_false (sp_document_is_modified (sp_user_document (window)));

  sp_user_click ("Make the Legal Move");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "stage12"), ==, "5,5,0");
}

static void
test_refuse_in_bare_placement (void)
{
  run_on_artifact (refuse_in_bare_placement, "artifacts/mcast_2x2.placement.json");
}

static void
move_shard (SpWindow *window)
{
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  sp_user_answer ("Control_L+f", "stage3");
  sp_user_answer ("Control_L+m", "0,0,2");
  before = sp_artifact_describe_repin (sp_user_document (window));
  sp_user_click ("Re-pin");
  after = sp_artifact_describe_repin (sp_user_document (window));

  g_assert_nonnull (before);
  g_assert_null (after);
  g_assert_cmpuint (sp_document_get_step (sp_user_document (window)), ==, 2);
}

static void
test_move_shard (void)
{
  run_on_artifact (move_shard, "artifacts/tp2_allreduce.json");
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/editing/keys-select-transform-and-pin", test_select_and_arrange);
  sp_user_add_test ("/editing/a-typed-move-is-previewed-checked-and-swaps", test_type_moves);
  sp_user_add_test ("/editing/a-workload-is-built-from-nothing", test_build_workload);
  sp_user_add_test ("/editing/text-stays-text", test_show_odd_name);
  sp_user_add_test ("/editing/a-table-loses-rows-and-gains-a-column-at-once",
                    test_empty_table_and_add_column);
  sp_user_add_test ("/editing/every-example-page-and-window-opens", test_visit_everything);
  sp_user_add_test ("/editing/an-illegal-drop-offers-the-legal-move", test_mend_illegal_drop);
  sp_user_add_test ("/editing/banners-and-prompts-do-not-move-the-canvas", test_hold_still);
  sp_user_add_test ("/editing/in-the-least-window-no-bar-hides-a-site", test_keep_room);
  sp_user_add_test ("/editing/a-file-that-opens-with-displaced-tasks-offers-sites", test_open_displaced);
  sp_user_add_test ("/editing/sharing-is-offered-for-one-matmul-or-all", test_select_across_matmuls);
  sp_user_add_test ("/editing/a-save-says-if-the-certificate-is-stale", test_save_certified);
  sp_user_add_test ("/editing/a-bare-placement-refuses-what-it-cannot-hold", test_refuse_in_bare_placement);
  sp_user_add_test ("/editing/a-moved-shard-offers-to-re-pin-its-tensors", test_move_shard);
  sp_user_add_test ("/editing/keys-work-after-a-submenu-and-in-a-number-field", test_use_keys_after_controls);
  sp_user_add_test ("/editing/f6-leads-to-the-canvas-from-anywhere", test_return_to_canvas);
  sp_user_add_test ("/editing/every-key-is-listed-and-its-command-is-in-a-menu", test_list_keys);
  return sp_user_run_tests ();
}
