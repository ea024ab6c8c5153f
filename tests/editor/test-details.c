/* Editing in the Details page, and choosing NoCs. */
#include "tests/editor/sp-user.h"

/* On a ring of four, b is three hops east of a on NoC 0, and one hop west on NoC 1. */
#define RING                                                                                                 \
  "{\"siteplan\":1,\"target\":{\"noc\":{\"x\":4,\"y\":2,\"routing\":\"DualTorus\"}},"                        \
  "\"measured\":{\"cycles\":500},\"tasks\":[{\"name\":\"a\",\"site\":{\"x\":0,\"y\":0},\"pinned\":true},"    \
  "{\"name\":\"b\",\"site\":{\"x\":3,\"y\":0},\"pinned\":true},"                                             \
  "{\"name\":\"c\",\"site\":{\"x\":1,\"y\":1},\"pinned\":true}],"                                            \
  "\"flows\":[{\"from\":\"a\",\"to\":[\"b\"],\"bytes\":100}]}"

static void
run_on_ring (SpScenario scenario)
{
  g_autofree char *path = sp_user_write_file ("ring.siteplan.json", RING);

  sp_user_run (scenario, path, NULL);
}

static const SpWorkload *
get_workload (SpWindow *window)
{
  return sp_document_get_workload (sp_user_document (window));
}

static guint64
get_byte_hops (SpWindow *window)
{
  return sp_document_get_cost (sp_user_document (window))->totals[SP_TOTAL_BYTE_HOPS];
}

static void
type_into (SpWindow *window, const char *name, const char *text)
{
  GtkWidget *details = sp_user_part (window, "form");

  SP_AWAIT_TEXT (details, name);
  sp_user_settle ();
  sp_user_click_widget (gtk_widget_get_next_sibling (sp_user_find_label (details, name)));
  sp_user_press ("Control_L+a");
  sp_user_type (text);
}

static void
edit_tasks (SpWindow *window)
{
  sp_user_press ("Control_L+a");
  type_into (window, "Group", "readers");
  sp_user_press ("Return");
  g_assert_cmpstr (sp_workload_task (get_workload (window), 2)->group, ==, "readers");
  sp_user_press ("Control_L+z");
  g_assert_null (sp_workload_task (get_workload (window), 0)->group);

  sp_user_click ("More fields");
  type_into (window, "Memory", "64K");
  sp_user_press ("Return");
  SP_AWAIT_TEXT (window, "ambiguous");
  g_assert_cmpuint (sp_document_get_step (sp_user_document (window)), ==, 0);

  /* The refused text is still there, and a click elsewhere applies it to the tasks that it was typed for. */
  sp_user_type ("iB");
  sp_user_click_site (window, (SpSite){ 0, 1, 0 }, GDK_BUTTON_PRIMARY);
  g_assert_cmpuint (sp_workload_task (get_workload (window), 1)->memory_bytes, ==, 65536);
  g_assert_cmpuint (sp_document_get_step (sp_user_document (window)), ==, 1);

  type_into (window, "Iterations", "8");
  sp_user_press ("Return");
  g_assert_cmpuint (sp_workload_get_iterations (get_workload (window)), ==, 8);

  sp_user_settle ();
  sp_user_click_widget (sp_user_part (window, "rename_document"));
  SP_AWAIT_TEXT (window, "Name of the document");
  sp_user_type ("Ring");
  sp_user_press ("Return");
  g_assert_cmpstr (sp_document_get_info (sp_user_document (window))->name, ==, "Ring");
  sp_user_press ("Control_L+z");
  g_assert_null (sp_document_get_info (sp_user_document (window))->name);
  sp_user_press ("Control_L+Shift_L+z");
  SP_AWAIT_TEXT (window, "Ring");
}

static void
edit_traffic (SpWindow *window)
{
  sp_user_click_site (window, (SpSite){ 3, 0, 0 }, GDK_BUTTON_PRIMARY);
  SP_AWAIT_TEXT (window, "a → b");
  gtk_widget_grab_focus (
      gtk_widget_get_ancestor (sp_user_find_label (window, "a → b"), GTK_TYPE_LIST_BOX_ROW));
  sp_user_press ("Return");
  type_into (window, "Size", "1.5 kB");
  sp_user_press ("Return");
  g_assert_cmpuint (get_byte_hops (window), ==, 4500);
  sp_user_click ("More fields");
  type_into (window, "From", "memory 7");
  sp_user_press ("Return");
  SP_AWAIT_TEXT (window, "The target has no memory bank 7");
  g_assert_null (sp_user_find_label (window, "flows[0]"));
  sp_user_press ("Escape");
  type_into (window, "To", "b, c");
  sp_user_press ("Return");
  g_assert_cmpuint (sp_workload_flow (get_workload (window), 0)->n_destinations, ==, 2);

  sp_user_press ("F6");
  sp_user_answer ("e", "2 MiB");
  g_assert_cmpuint (sp_workload_collective (get_workload (window), 0)->members.count, ==, 3);
  g_assert_cmpuint (sp_workload_collective (get_workload (window), 0)->bytes, ==, 2097152);
  sp_user_click ("All-reduce");
  sp_user_click ("Broadcast");
  SP_WAIT_UNTIL (sp_workload_collective (get_workload (window), 0)->kind == SP_COLLECTIVE_BROADCAST);

  sp_user_settle ();
  sp_user_click_widget (sp_user_part (window, "delete_collective"));
  g_assert_cmpuint (sp_workload_get_n_collectives (get_workload (window)), ==, 0);
  g_assert_cmpuint (sp_document_get_step (sp_user_document (window)), ==, 5);
}

static void
point_at_label (SpWindow *window, const char *text)
{
  graphene_rect_t bounds;

  SP_AWAIT_TEXT (window, text);
  sp_user_settle ();
  g_assert_true (gtk_widget_compute_bounds (sp_user_find_label (window, text), GTK_WIDGET (window), &bounds));
  sp_desktop_move_pointer (sp_user_get_desktop_window (GTK_WINDOW (window)), bounds.origin.x + 20,
                           bounds.origin.y + 10);
}

static void
change_noc (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);
  g_autoptr (SpDocument) saved = NULL;

  sp_user_click_site (window, (SpSite){ 0, 0, 0 }, GDK_BUTTON_PRIMARY);
  SP_AWAIT_TEXT (sp_user_part (window, "nocs"), "▼");
  point_at_label (window, "Use NoC 1");
  SP_WAIT_UNTIL (get_byte_hops (window) == 100);
  g_assert_cmpuint (sp_document_get_step (document), ==, 0);
  sp_user_point_at (window, (SpSite){ 2, 1, 0 });
  g_assert_cmpuint (get_byte_hops (window), ==, 300);
  g_assert_cmpuint (sp_document_get_measured_cycles (document), ==, 500);

  sp_user_click ("Use NoC 1");
  SP_AWAIT_TEXT (window, "Use NoC 0");
  g_assert_cmpuint (sp_document_get_step (document), ==, 1);
  sp_user_press ("Control_L+s");
  SP_WAIT_UNTIL (!sp_document_is_modified (document));
  saved = sp_user_open_file ("ring.siteplan.json");
  g_assert_cmpuint (sp_document_get_cost (saved)->totals[SP_TOTAL_BYTE_HOPS], ==, 100);
  g_assert_cmpuint (sp_document_get_measured_cycles (saved), ==, 0);

  sp_user_press ("Control_L+z");
  g_assert_cmpuint (sp_document_get_measured_cycles (document), ==, 500);
}

static void
change_noc_from_menu (SpWindow *window)
{
  sp_user_click_site (window, (SpSite){ 3, 0, 0 }, GDK_BUTTON_SECONDARY);
  sp_user_click ("Use the Other NoC");
  SP_AWAIT_TEXT (window, "no flow that can change");
  g_assert_cmpuint (sp_document_get_step (sp_user_document (window)), ==, 0);

  sp_user_click_site (window, (SpSite){ 0, 0, 0 }, GDK_BUTTON_SECONDARY);
  sp_user_click ("Use the Other NoC");
  SP_WAIT_UNTIL (get_byte_hops (window) == 100);
  sp_user_press ("Control_L+z");
  g_assert_cmpuint (get_byte_hops (window), ==, 300);
}

static void
refuse_target (SpWindow *window)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.set-target", "s", "mesh:4x4");
  SP_AWAIT_TEXT (sp_user_await_window ("Could Not Change"), "→ a: the target has no memory bank 5");
  g_assert_null (sp_user_find_label (sp_user_top_window (), "flows[0]"));
}

static void
optimize_nocs (SpWindow *window)
{
  sp_user_press ("Control_L+p");
  sp_user_click ("Choose NoCs too");
  sp_user_click ("Start");
  SP_AWAIT_TEXT (window, "1 flow takes the other NoC");
  g_assert_cmpuint (get_byte_hops (window), ==, 100);
  g_assert_cmpuint (sp_document_get_step (sp_user_document (window)), ==, 0);
  sp_user_click ("Keep");
  g_assert_cmpuint (get_byte_hops (window), ==, 100);
  sp_user_press ("Control_L+z");
  g_assert_cmpuint (get_byte_hops (window), ==, 300);
}

static void
test_tasks (void)
{
  run_on_ring (edit_tasks);
}

static void
test_traffic (void)
{
  run_on_ring (edit_traffic);
}

static void
test_noc (void)
{
  run_on_ring (change_noc);
}

static void
test_noc_menu (void)
{
  run_on_ring (change_noc_from_menu);
}

static void
test_refuse_target (void)
{
  g_autofree char *path = sp_user_write_file (
      "bank.siteplan.json", "{\"siteplan\":1,\"target\":\"n150\",\"tasks\":[{\"name\":\"a\"}],"
                            "\"flows\":[{\"from\":{\"memory\":5},\"to\":[\"a\"],\"bytes\":100}]}");

  sp_user_run (refuse_target, path, NULL);
}

static void
test_optimize (void)
{
  run_on_ring (optimize_nocs);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/details/tasks-and-the-document-are-edited", test_tasks);
  sp_user_add_test ("/details/flows-and-collectives-are-edited", test_traffic);
  sp_user_add_test ("/details/a-noc-is-previewed-changed-and-saved", test_noc);
  sp_user_add_test ("/details/the-menu-changes-a-noc", test_noc_menu);
  sp_user_add_test ("/details/a-refused-target-names-the-flow", test_refuse_target);
  sp_user_add_test ("/details/optimize-chooses-nocs", test_optimize);
  return sp_user_run_tests ();
}
