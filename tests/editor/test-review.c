/* The graph, remarks and the report in the window. */
#include "tests/editor/sp-user.h"
#include "widgets/review/sp-graph-area.h"

/* Two groups of seven tasks; the first task sends to the last. */
static void
run_on_groups (SpScenario scenario)
{
  g_autoptr (GString) text = g_string_new ("{\"siteplan\":1,\"target\":\"mesh:7x2\",\"tasks\":[");
  g_autofree char *path = NULL;

  for (guint i = 0; i < 14; i++)
    g_string_append_printf (text, "%s{\"name\":\"t%u\",\"group\":\"g%u\"}", i > 0 ? "," : "", i, i / 7);
  g_string_append (text, "],\"flows\":[{\"from\":\"t0\",\"to\":[\"t13\"],\"bytes\":64000}]}");
  path = sp_user_write_file ("groups.json", text->str);
  sp_user_run (scenario, path, NULL);
}

static guint
count_nodes (SpGraphArea *area)
{
  return sp_graph_area_get_layout (area) != NULL ? sp_graph_area_get_layout (area)->diagram->nodes->len : 0;
}

static gsize
count_selected (SpWindow *window)
{
  gsize n_tasks;

  sp_view_state_get_selection (sp_window_get_view_state (window), &n_tasks);
  return n_tasks;
}

static void
use_graph (SpWindow *window)
{
  SpGraphArea *area;

  sp_user_click ("Graph");
  area = SP_GRAPH_AREA (sp_user_find_widget (window, SP_TYPE_GRAPH_AREA));
  SP_WAIT_UNTIL (count_nodes (area) == 2 || sp_user_find_label (window, "without Graphviz") != NULL);
  if (count_nodes (area) == 0)
    {
      g_test_skip ("built without Graphviz");
      return;
    }

  sp_user_click_site (window, (SpSite){ 2, 1 }, 1);
  g_assert_cmpuint (sp_graph_area_get_cursor (area), ==, 1);

  gtk_widget_grab_focus (GTK_WIDGET (area));
  sp_user_press ("Up");
  g_assert_cmpuint (count_selected (window), ==, 7);
  g_assert_true (sp_view_state_is_selected (sp_window_get_view_state (window), 0));
  sp_user_press ("Return");
  SP_WAIT_UNTIL (count_nodes (area) == 8);
  sp_user_press ("BackSpace");
  SP_WAIT_UNTIL (count_nodes (area) == 2);

  sp_user_press ("plus");
  SpPoint before = sp_box_centre (sp_graph_area_get_box (area, 0));

  sp_user_press ("Return");
  SP_WAIT_UNTIL (count_nodes (area) == 8);
  g_assert_cmpfloat_with_epsilon (sp_box_centre (sp_graph_area_get_box (area, 0)).x, before.x, 1);
  g_assert_cmpfloat_with_epsilon (sp_box_centre (sp_graph_area_get_box (area, 0)).y, before.y, 1);
  sp_user_press ("BackSpace");
  SP_WAIT_UNTIL (count_nodes (area) == 2);

  /* The graph must let go of the tasks that are gone. */
  sp_user_press ("F6");
  sp_user_press ("Delete");
  SP_WAIT_UNTIL (count_nodes (area) == 7);
}

static void
test_graph (void)
{
  run_on_groups (use_graph);
}

static void
use_remarks (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);
  g_autofree char *report = NULL;
  g_autofree char *saved = NULL;

  sp_user_answer ("m", "<b>all</b>");
  SP_AWAIT_TEXT (window, "<b>all</b>");
  sp_user_click_site (window, (SpSite){ 1, 0 }, 1);
  sp_user_answer ("m", "one");
  sp_user_answer ("F2", "renamed");
  SP_AWAIT_TEXT (window, "Task “renamed”");
  sp_user_press ("g");
  sp_user_answer ("m", "many");
  sp_user_press ("Control_L+b");
  sp_user_answer ("m", "hot");

  sp_user_click ("one");
  g_assert_cmpuint (count_selected (window), ==, 1);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.edit-remark", "u", 1);
  sp_user_type ("two");
  sp_user_press ("Return");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.delete-remark", "u", 0);
  g_assert_cmpuint (sp_document_get_remarks (document)->len, ==, 3);
  sp_user_press ("Control_L+z");

  sp_user_press ("Control_L+s");
  SP_WAIT_UNTIL (!sp_document_is_modified (document));
  saved = sp_user_read_file ("groups.json");
  g_assert_true (
      g_pattern_match_simple ("*{\"text\":\"<b>all</b>\"}*{\"task\":\"renamed\",\"text\":\"two\"}*"
                              "{\"group\":\"g0\",\"text\":\"many\"}*{\"link\":\"0:*\",\"text\":\"hot\"}*",
                              saved));

  sp_user_press ("Control_L+d");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.export-report", NULL);
  sp_user_choose_file ("review.html");
  SP_AWAIT_TEXT (window, "Exported");
  report = sp_user_read_file ("review.html");
  g_assert_true (g_pattern_match_simple ("*&lt;b&gt;all&lt;/b&gt;*Change against groups.json*", report));
}

static void
test_remarks (void)
{
  run_on_groups (use_remarks);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/review/the-graph-shares-the-selection-and-unfolds", test_graph);
  sp_user_add_test ("/review/remarks-are-edited-saved-and-reported", test_remarks);
  return sp_user_run_tests ();
}
