/* Opening and saving, and every way in which work could be lost. */
#include <glib/gstdio.h>

#include "app/parts/sp-settings.h"
#include "tests/editor/sp-samples.h"
#include "tests/editor/sp-user.h"

#define PAIR "pair.siteplan.json"

static void
run_on_pair (SpScenario scenario)
{
  g_autofree char *path = sp_user_write_file (PAIR, SP_SAMPLE_PAIR);

  sp_user_run (scenario, path, NULL);
}

static void
move_task (const char *task, const char *site)
{
  sp_user_answer ("Control_L+f", task);
  sp_user_answer ("Control_L+m", site);
}

static void
assert_file_is (const char *name, const char *expected)
{
  g_autofree char *text = sp_user_read_file (name);

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_saved_site (const char *name, const char *task, const char *site)
{
  g_autoptr (SpDocument) saved = sp_user_open_file (name);

  g_assert_cmpstr (sp_user_site_of (saved, task), ==, site);
}

static void
open_bad_file (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);

  g_free (sp_user_write_file ("cut.json", "{\"siteplan\":1,\n\"tasks\":["));
  move_task ("load", "1,1");
  sp_user_press ("Control_L+o");
  sp_user_choose_file ("cut.json");
  SP_AWAIT_TEXT (sp_user_await_window ("Could Not Open"), "cut.json");
  sp_user_press ("Return");

  g_assert_true (sp_user_await_window (PAIR) == GTK_WINDOW (window));
  g_assert_true (sp_user_document (window) == document);
  g_assert_cmpstr (sp_user_site_of (document, "load"), ==, "1,1,0");
}

static void
test_open_bad_file (void)
{
  run_on_pair (open_bad_file);
}

static void
start_with_missing_file (SpWindow *window)
{
  SP_AWAIT_TEXT (window, "<b>&.json");
  sp_user_press ("Control_L+s");
  sp_user_press ("Control_L+f");
  sp_user_answer ("Control_L+n", "mesh:2x2");
  g_assert_cmpuint (sp_document_get_target (sp_user_document (window))->mesh_width, ==, 2);
}

static void
test_start_with_missing_file (void)
{
  g_autofree char *path = sp_desktop_path ("<b>&.json");

  sp_user_run (start_with_missing_file, path, NULL);
}

static guint
count_windows (SpWindow *window)
{
  return g_list_length (gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (window))));
}

static void
open_two_at_once (SpWindow *window)
{
  g_autofree char *graph_path = sp_user_write_file ("graph.csv", SP_SAMPLE_GRAPH);
  g_autofree char *pair_path = sp_user_write_file (PAIR, SP_SAMPLE_PAIR);
  g_autoptr (GFile) graph = g_file_new_for_path (graph_path);
  g_autoptr (GFile) pair = g_file_new_for_path (pair_path);
  g_autoptr (GSettings) settings = sp_settings_new (NULL);
  g_auto (GStrv) recent = NULL;

  sp_window_open (window, graph, NULL, NULL);
  sp_window_open (window, pair, NULL, NULL);
  sp_user_await_jobs (window);
  SP_WAIT_UNTIL (sp_desktop_find_window ("graph.csv") != 0 && sp_desktop_find_window (PAIR) != 0);

  sp_window_open (window, pair, NULL, NULL);
  sp_user_await_jobs (window);
  g_assert_cmpuint (count_windows (window), ==, 2);
  recent = g_settings_get_strv (settings, "recent-files");
  g_assert_cmpuint (g_strv_length (recent), ==, 2);
}

static void
test_open_two_at_once (void)
{
  sp_user_run (open_two_at_once, NULL);
}

static void
close_while_opening (SpWindow *window)
{
  g_autofree char *path = sp_user_write_file ("graph.csv", SP_SAMPLE_GRAPH);
  g_autoptr (GFile) graph = g_file_new_for_path (path);

  sp_window_open (window, graph, NULL, NULL);
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  gtk_window_close (GTK_WINDOW (window));
  SP_WAIT_UNTIL (window == NULL);
  g_assert_null (sp_user_top_window ());
}

static void
test_close_while_opening (void)
{
  sp_user_run (close_while_opening, NULL);
}

static void
drop_file (SpWindow *window)
{
  g_autofree char *path = sp_user_write_file (PAIR, SP_SAMPLE_PAIR);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_typed (G_TYPE_FILE, file);
  GtkWindow *file_manager = g_object_new (GTK_TYPE_WINDOW, "title", "Files", NULL);
  GtkDragSource *source = gtk_drag_source_new ();

  gtk_drag_source_set_content (source, content);
  gtk_widget_add_controller (GTK_WIDGET (file_manager), GTK_EVENT_CONTROLLER (source));
  gtk_window_present (file_manager);
  sp_user_await_window ("Files");
  sp_desktop_move_window (sp_user_get_desktop_window (file_manager), 1400, 0);

  sp_desktop_move_pointer (sp_user_get_desktop_window (file_manager), 100, 100);
  sp_desktop_set_button (GDK_BUTTON_PRIMARY, TRUE);
  for (int step = 0; gtk_drag_source_get_drag (source) == NULL; step++)
    {
      sp_desktop_move_pointer (sp_user_get_desktop_window (file_manager), 50 + step % 2, 100);
      sp_user_settle ();
    }

  for (guint16 x = 0; gdk_drag_get_selected_action (gtk_drag_source_get_drag (source)) == 0 || x < 4; x++)
    sp_user_point_at (window, (SpSite){ x % 4, 3, 0 });
  sp_user_drop ();

  SP_WAIT_UNTIL (sp_desktop_find_window (PAIR) != 0);
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "store"), ==, "3,0,0");
}

static void
test_drop_file (void)
{
  sp_user_run (drop_file, NULL);
}

static void
save_graph (SpWindow *window)
{
  g_autofree char *link = sp_desktop_path ("link.json");

  g_assert_cmpint (symlink ("graph.csv", link), ==, 0);
  move_task ("store", "1,1");

  sp_user_press ("Control_L+s");
  sp_user_choose_file ("link.json");
  SP_AWAIT_TEXT (sp_user_await_window ("Could Not Save"), "Choose another name");
  sp_user_press ("Return");

  sp_user_press ("Control_L+s");
  sp_user_choose_file ("graph.siteplan.json");
  sp_user_await_window ("graph.siteplan.json");
  assert_saved_site ("graph.siteplan.json", "store", "1,1,0");
  assert_file_is ("graph.csv", SP_SAMPLE_GRAPH);
}

static void
test_save_graph (void)
{
  g_autofree char *path = sp_user_write_file ("graph.csv", SP_SAMPLE_GRAPH);

  sp_user_run (save_graph, path, NULL);
}

static void
fail_to_save (SpWindow *window)
{
  g_autofree char *folder = sp_desktop_path ("gone");
  g_autofree char *path = sp_desktop_path ("gone/" PAIR);

  move_task ("load", "1,1");
  g_assert_cmpint (g_remove (path), ==, 0);
  g_assert_cmpint (g_remove (folder), ==, 0);

  sp_user_press ("Control_L+w");
  sp_user_click ("Save");
  SP_AWAIT_TEXT (sp_user_await_window ("Could Not Save"), PAIR);
  sp_user_press ("Return");
  sp_user_await_window (PAIR);
  g_assert_true (sp_document_is_modified (sp_user_document (window)));

  sp_user_press ("Control_L+Shift_L+s");
  sp_user_choose_file ("kept.siteplan.json");
  sp_user_await_window ("kept.siteplan.json");
  assert_saved_site ("kept.siteplan.json", "load", "1,1,0");
}

static void
test_fail_to_save (void)
{
  g_autofree char *folder = sp_desktop_path ("gone");
  g_autofree char *path = NULL;

  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  path = sp_user_write_file ("gone/" PAIR, SP_SAMPLE_PAIR);
  sp_user_run (fail_to_save, path, NULL);
}

static void
save_over_change (SpWindow *window)
{
  move_task ("load", "1,1");
  g_free (sp_user_write_file (PAIR, SP_SAMPLE_PAIR_REWRITTEN));

  sp_user_press ("Control_L+s");
  sp_user_await_window ("Overwrite");
  sp_user_press ("Escape");
  sp_user_await_window (PAIR);
  assert_file_is (PAIR, SP_SAMPLE_PAIR_REWRITTEN);

  sp_user_press ("Control_L+s");
  sp_user_click ("Overwrite");
  SP_AWAIT_TEXT (window, "Saved");
  assert_saved_site (PAIR, "load", "1,1,0");
  g_assert_null (sp_user_find_label (window, "The File Has Changed"));
}

static void
test_save_over_change (void)
{
  run_on_pair (save_over_change);
}

static void
reload_with_moves (SpWindow *window)
{
  move_task ("idle", "2,2");
  move_task ("load", "3,2");
  sp_user_press ("p");
  g_free (sp_user_write_file (PAIR, SP_SAMPLE_PAIR_REWRITTEN));

  sp_user_click ("Reload, Keep My Moves");
  SP_AWAIT_TEXT (window, "1 task that you moved");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "load"), ==, "3,2,0");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "store"), ==, "3,3,0");
  g_assert_cmpuint (sp_document_get_cost (sp_user_document (window))->totals[SP_TOTAL_BYTE_HOPS], ==, 2000);
  g_assert_true (sp_document_get_placement (sp_user_document (window))->pinned[1]);

  sp_user_press ("Control_L+s");
  SP_AWAIT_TEXT (window, "Saved");
  assert_saved_site (PAIR, "load", "3,2,0");

  for (guint i = 0; i < 3; i++)
    sp_user_press ("Control_L+z");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "idle"), ==, "2,2,0");
}

static void
test_reload_with_moves (void)
{
  run_on_pair (reload_with_moves);
}

static void
close_without_a_file (SpWindow *window)
{
  g_autofree char *path = sp_desktop_path (PAIR);

  g_assert_cmpint (g_remove (path), ==, 0);
  SP_AWAIT_TEXT (window, "The File Is Gone");
  sp_user_press ("Control_L+w");
  sp_user_await_window ("Save the Only Copy?");
  sp_user_press ("Return");
  SP_WAIT_UNTIL (sp_user_top_window () == NULL);
  assert_saved_site (PAIR, "store", "3,0,0");
}

static void
test_close_without_a_file (void)
{
  run_on_pair (close_without_a_file);
}

static void
see_file_return (SpWindow *window)
{
  g_autofree char *path = sp_desktop_path (PAIR);
  g_autofree char *away = sp_desktop_path ("away");

  g_assert_cmpint (g_rename (path, away), ==, 0);
  sp_user_await_window ("• " PAIR);
  g_assert_cmpint (g_rename (away, path), ==, 0);
  SP_WAIT_UNTIL (sp_user_find_label (window, "The File") == NULL);
  g_assert_false (sp_document_is_modified (sp_user_document (window)));

  g_assert_cmpint (g_remove (path), ==, 0);
  SP_AWAIT_TEXT (window, "The File Is Gone");
  g_free (sp_user_write_file (PAIR, SP_SAMPLE_PAIR_REWRITTEN));
  SP_AWAIT_TEXT (window, "The File Has Changed");
  g_assert_false (sp_document_is_modified (sp_user_document (window)));
}

static void
test_see_file_return (void)
{
  run_on_pair (see_file_return);
}

static void
reload_without_a_deletion (SpWindow *window)
{
  sp_user_answer ("Control_L+f", "idle");
  sp_user_press ("Delete");
  sp_user_press ("F5");
  SP_AWAIT_TEXT (window, "Your changes to tasks and flows");
  g_assert_cmpuint (sp_document_get_placement (sp_user_document (window))->n_tasks, ==, 3);

  sp_user_press ("Control_L+z");
  g_assert_cmpuint (sp_document_get_placement (sp_user_document (window))->n_tasks, ==, 2);
}

static void
test_reload_without_a_deletion (void)
{
  run_on_pair (reload_without_a_deletion);
}

static char *
write_timed_trace (guint last_timestamp)
{
  g_autofree char *text = g_strdup_printf (
      "[{'proc':'NCRISC','sx':1,'sy':1,'zone':'K','timestamp':100},{'proc':'NCRISC','sx':1,'sy':1,"
      "'type':'READ','noc':'NOC_0','dx':0,'dy':1,'num_bytes':32,'timestamp':%u}]",
      last_timestamp);

  return sp_user_write_file ("trace.json", g_strdelimit (text, "'", '"'));
}

/* The time is from the first timestamp to the last, less 20. */
static void
reload_a_measurement (SpWindow *window)
{
  g_autoptr (SpDocument) saved = NULL;

  g_free (write_timed_trace (900));
  sp_user_press ("F5");
  SP_WAIT_UNTIL (sp_document_get_measured_cycles (sp_user_document (window)) == 780);

  sp_user_press ("Control_L+s");
  sp_user_choose_file ("run.siteplan.json");
  SP_AWAIT_TEXT (window, "Saved");
  saved = sp_user_open_file ("run.siteplan.json");
  g_assert_cmpuint (sp_document_get_measured_cycles (saved), ==, 780);

  sp_user_focus_top_window ();
  sp_user_press ("Control_L+z");
  g_assert_cmpuint (sp_document_get_measured_cycles (sp_user_document (window)), ==, 380);
}

static void
test_reload_a_measurement (void)
{
  g_autofree char *path = write_timed_trace (500);

  sp_user_run (reload_a_measurement, path, NULL);
}

static void
save_a_preview (SpWindow *window)
{
  g_autoptr (SpDocument) saved = NULL;

  sp_user_press ("Control_L+p");
  sp_user_click ("Start");
  SP_AWAIT_TEXT (window, "best placement found");

  sp_user_press ("Control_L+w");
  sp_user_await_window ("Keep the Placement");
  sp_user_press ("Escape");
  sp_user_await_window (PAIR);

  sp_user_press ("Control_L+s");
  sp_user_await_window ("Keep the Placement");
  sp_user_press ("Return");
  SP_AWAIT_TEXT (window, "Saved");
  saved = sp_user_open_file (PAIR);
  g_assert_cmpuint (sp_document_get_cost (saved)->totals[SP_TOTAL_BYTE_HOPS], ==, 1000);
}

static void
test_save_a_preview (void)
{
  run_on_pair (save_a_preview);
}

static void
export_a_table (SpWindow *window)
{
  g_autofree char *csv = NULL;

  sp_user_press ("Control_L+t");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.export-table", NULL);
  sp_user_choose_file ("flows.csv");
  SP_AWAIT_TEXT (sp_user_await_window ("Could Not Export"), "Choose another name");
  sp_user_press ("Return");
  sp_user_await_window ("flows.csv");
  assert_file_is ("flows.csv", SP_SAMPLE_GRAPH);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.export-table", NULL);
  sp_user_choose_file ("table.csv");
  SP_AWAIT_TEXT (window, "Exported");
  csv = sp_user_read_file ("table.csv");
  g_assert_nonnull (strstr (csv, "\nmid,store,20,"));
}

static void
test_export_a_table (void)
{
  g_autofree char *path = sp_user_write_file ("flows.csv", SP_SAMPLE_GRAPH);

  sp_user_run (export_a_table, path, NULL);
}

static void
quit_with_edits (SpWindow *window)
{
  move_task ("load", "1,1");
  sp_user_press ("Control_L+q");
  sp_user_await_window ("Save the Edits?");
  sp_user_press ("Escape");
  sp_user_await_window (PAIR);
  assert_file_is (PAIR, SP_SAMPLE_PAIR);

  sp_user_press ("Control_L+q");
  sp_user_await_window ("Save the Edits?");
  sp_user_press ("Return");
  SP_WAIT_UNTIL (sp_user_top_window () == NULL);
  assert_saved_site (PAIR, "load", "1,1,0");
}

static void
test_quit_with_edits (void)
{
  run_on_pair (quit_with_edits);
}

static void
apply_placement (SpWindow *window)
{
  SP_AWAIT_TEXT (sp_user_part (window, "result_banner"), "ghost");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "load"), ==, "2,0,0");
  g_assert_cmpuint (sp_document_get_target (sp_user_document (window))->mesh_width, ==, 5);

  sp_user_press ("Control_L+z");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.compare-file", NULL);
  sp_user_choose_file ("other.placement.json");
  SP_WAIT_UNTIL (sp_view_state_get_baseline (sp_window_get_view_state (window)) != NULL);
  g_assert_cmpstr (sp_user_site_of (sp_view_state_get_baseline (sp_window_get_view_state (window)), "load"),
                   ==, "2,0,0");
  g_assert_cmpstr (sp_user_site_of (sp_user_document (window), "load"), ==, "0,0,0");
}

static void
test_apply_placement (void)
{
  g_autofree char *pair = sp_user_write_file (PAIR, SP_SAMPLE_PAIR);
  g_autofree char *placement
      = sp_user_write_file ("other.placement.json", "{\"mesh\":{\"x\":4,\"y\":4},\"site_of\":[{\"x\":2,\"y\":"
                                                    "0},{\"x\":1,\"y\":3}],\"tasks\":[\"load\",\"ghost\"]}");

  sp_user_run (apply_placement, pair, "--placement", placement, "--target", "mesh:5x5", NULL);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/files/a-bad-file-leaves-the-document-alone", test_open_bad_file);
  sp_user_add_test ("/files/a-missing-file-leaves-a-usable-window", test_start_with_missing_file);
  sp_user_add_test ("/files/two-open-at-once-each-in-one-window", test_open_two_at_once);
  sp_user_add_test ("/files/a-window-closes-while-it-reads", test_close_while_opening);
  sp_user_add_test ("/files/a-dropped-file-opens", test_drop_file);
  sp_user_add_test ("/files/a-graph-is-saved-as-a-document-and-never-overwritten", test_save_graph);
  sp_user_add_test ("/files/a-failed-save-keeps-the-window-and-its-edits", test_fail_to_save);
  sp_user_add_test ("/files/a-changed-file-is-overwritten-only-on-request", test_save_over_change);
  sp_user_add_test ("/files/a-reload-carries-moves-over-and-can-be-undone", test_reload_with_moves);
  sp_user_add_test ("/files/a-reload-brings-the-measured-time", test_reload_a_measurement);
  sp_user_add_test ("/files/a-reload-says-what-it-leaves-behind", test_reload_without_a_deletion);
  sp_user_add_test ("/files/a-preview-is-kept-or-discarded-before-a-save", test_save_a_preview);
  sp_user_add_test ("/files/a-table-never-replaces-the-open-file", test_export_a_table);
  sp_user_add_test ("/files/quitting-with-edits-asks", test_quit_with_edits);
  sp_user_add_test ("/files/a-placement-is-applied-and-compared-with", test_apply_placement);
  sp_user_add_test ("/files/the-only-copy-goes-only-on-request", test_close_without_a_file);
  sp_user_add_test ("/files/a-file-that-comes-back-is-not-missed", test_see_file_return);
  return sp_user_run_tests ();
}
