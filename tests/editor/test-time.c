/* The timeline and the figures of time. A mesh's links carry 32 bytes a cycle, and a hop takes one. */
#include "tests/editor/sp-user.h"
#include "widgets/timeline/sp-timeline-area.h"

/* One pass is 1,000 + 100 + 3 + 2,000 cycles. */
#define CHAIN(more_keys, more_flows)                                                                         \
  "{\"siteplan\":2,\"schedule\":\"dataflow\",\"target\":\"mesh:4x2\"," more_keys "\"tasks\":["               \
  "{\"name\":\"a\",\"compute_cycles\":1000,\"site\":{\"x\":0,\"y\":0}},"                                     \
  "{\"name\":\"b\",\"compute_cycles\":2000,\"site\":{\"x\":3,\"y\":0}}],"                                    \
  "\"flows\":[{\"from\":\"a\",\"to\":[\"b\"],\"bytes\":3200}" more_flows "]}"

static void
run_on (const char *text, SpScenario scenario)
{
  g_autofree char *path = sp_user_write_file ("time.siteplan.json", text);

  sp_user_run (scenario, path, NULL);
}

static GtkWidget *
get_area (SpWindow *window)
{
  return sp_user_find_widget (window, SP_TYPE_TIMELINE_AREA);
}

static const SpChart *
open_timeline (SpWindow *window)
{
  const SpChart *chart;

  sp_user_press ("Control_L+Shift_L+t");
  SP_WAIT_UNTIL (get_area (window) != NULL);
  chart = sp_timeline_area_get_chart (SP_TIMELINE_AREA (get_area (window)));
  SP_WAIT_UNTIL (chart->timeline != NULL);
  sp_user_settle ();
  return chart;
}

/* At @cycles of a row, or of the ruler for SP_NO_ROW. */
static void
point_at (SpWindow *window, const SpChart *chart, guint row, double cycles)
{
  SpPoint at
      = { sp_chart_get_x (chart, cycles), row != SP_NO_ROW ? sp_chart_locate_row (chart, row).y0 + 6 : 12 };
  SpPoint shadow;

  gtk_widget_translate_coordinates (get_area (window), GTK_WIDGET (window), at.x, at.y, &at.x, &at.y);
  gtk_native_get_surface_transform (GTK_NATIVE (window), &shadow.x, &shadow.y);
  sp_desktop_move_pointer (sp_user_get_desktop_window (GTK_WINDOW (window)), at.x + shadow.x,
                           at.y + shadow.y);
  sp_user_settle ();
}

static void
click (guint button)
{
  sp_desktop_set_button (button, TRUE);
  sp_desktop_set_button (button, FALSE);
  sp_user_settle ();
}

static void
select_and_zoom (SpWindow *window)
{
  SpViewState *state = sp_window_get_view_state (window);
  const SpChart *chart = open_timeline (window);
  double start;

  point_at (window, chart, 0, 2000);
  click (GDK_BUTTON_PRIMARY);
  g_assert_true (sp_view_state_is_selected (state, 1));
  g_assert_false (sp_view_state_is_selected (state, 0));
  sp_user_press ("Left");
  g_assert_cmpint (sp_view_state_get_focus (state).kind, ==, SP_FOCUS_FLOW);
  sp_user_press ("Left");
  sp_user_press ("Return");
  g_assert_cmpfloat_with_epsilon (chart->length, 110, 1e-6);
  sp_user_press ("Shift_L+Right");
  g_assert_cmpfloat_with_epsilon (chart->start, 1000 - 5 + 11, 1e-6);

  sp_user_press ("0");
  click (4); /* the wheel */
  SP_WAIT_UNTIL (chart->length < 3000);
  start = chart->start;
  sp_desktop_set_button (GDK_BUTTON_PRIMARY, TRUE);
  point_at (window, chart, 0, 2200);
  sp_desktop_set_button (GDK_BUTTON_PRIMARY, FALSE);
  sp_user_settle ();
  g_assert_cmpfloat_with_epsilon (chart->start, start - 200, 15);
  g_assert_cmpint (sp_view_state_get_focus (state).kind, ==, SP_FOCUS_FLOW);

  sp_user_press ("Control_L+t");
  g_assert_null (get_area (window));
}

static void
test_select_and_zoom (void)
{
  run_on (CHAIN ("", ""), select_and_zoom);
}

static void
scrub_and_drag (SpWindow *window)
{
  SpViewState *state = sp_window_get_view_state (window);
  const SpChart *chart = open_timeline (window);
  guint32 link
      = sp_resource_link (sp_document_get_target (sp_user_document (window)), 0, (SpRouter){ 1, 0 }, SP_EAST);

  point_at (window, chart, SP_NO_ROW, 500);
  sp_desktop_set_button (GDK_BUTTON_PRIMARY, TRUE);
  sp_user_settle ();
  g_assert_cmpuint (sp_view_state_get_moment (state)->bytes[link], ==, 0);
  point_at (window, chart, SP_NO_ROW, 1050);
  sp_desktop_set_button (GDK_BUTTON_PRIMARY, FALSE);
  sp_user_settle ();
  g_assert_cmpfloat ((double) sp_view_state_get_moment (state)->bytes[link], ==, 32 * SP_MOMENT_CYCLES);
  sp_user_press ("Escape");
  g_assert_null (sp_view_state_get_moment (state));
  sp_user_press ("period");
  g_assert_nonnull (sp_view_state_get_moment (state));

  sp_user_carry (window, (SpSite){ 3, 0, 0 }, (SpSite){ 1, 0, 0 });
  SP_WAIT_UNTIL (chart->timeline->cycles == 3101);
  g_assert_null (sp_view_state_get_moment (state));
  sp_user_press ("Escape");
  sp_user_drop ();
  SP_WAIT_UNTIL (chart->timeline->cycles == 3103);
}

static void
test_scrub_and_drag (void)
{
  run_on (CHAIN ("", ""), scrub_and_drag);
}

static void
export_timeline (SpWindow *window)
{
  g_autofree char *trace = NULL;
  g_autofree char *picture = NULL;

  open_timeline (window);
  sp_user_click ("Sites");
  sp_user_click ("Export for Perfetto…");
  sp_user_choose_file ("pass.json");
  SP_AWAIT_TEXT (window, "Exported “pass.json”");
  trace = sp_user_read_file ("pass.json");
  g_assert_nonnull (strstr (trace, "\"ts\":1.103,\"dur\":2,"));

  sp_user_click ("Sites");
  sp_user_click ("Links and Cables");
  sp_user_click ("Links and Cables");
  sp_user_click ("Export as a Picture…");
  sp_user_choose_file ("pass.svg");
  SP_WAIT_UNTIL (sp_user_has_file ("pass.svg"));
  sp_user_await_jobs (window);
  picture = sp_user_read_file ("pass.svg");
  g_assert_nonnull (strstr (picture, "Critical path"));
  g_assert_null (strstr (picture, "0,0  a"));
}

static void
test_export (void)
{
  run_on (CHAIN ("", ""), export_timeline);
}

static void
open_on_selection (SpWindow *window)
{
  const SpChart *chart;
  SpBox row;

  sp_user_answer ("Control_L+f", "last");
  chart = open_timeline (window);
  row = sp_chart_locate_row (chart, chart->timeline->rows->len - 1);
  g_assert_cmpfloat (chart->scroll, >, 0);
  g_assert_cmpfloat (row.y1, <=, chart->size.y);
}

static void
test_selection_in_view (void)
{
  g_autoptr (GString) text = g_string_new ("{\"siteplan\":1,\"target\":\"mesh:8x8\",\"tasks\":[");

  for (guint i = 0; i < 40; i++)
    g_string_append_printf (text, "{\"name\":\"t%u\",\"compute_cycles\":100},", i);

  run_on (g_string_append (text, "{\"name\":\"last\"}]}")->str, open_on_selection);
}

static void
read_paces (SpWindow *window)
{
  SP_AWAIT_TEXT (window, "21.1\u00a0µs");
  SP_AWAIT_TEXT (window, "One pass 3.10\u00a0µs · the compute time of b");
  SP_AWAIT_TEXT (window, "Interval 2.00\u00a0µs · the compute time of b");
}

static void
test_paces (void)
{
  run_on (CHAIN ("\"iterations\":10,", ""), read_paces);
}

static void
read_cycle (SpWindow *window)
{
  SP_AWAIT_TEXT (window, "incomplete");
  SP_AWAIT_TEXT (window, "wait for each other in a cycle");
}

static void
test_cycle (void)
{
  run_on (CHAIN ("", ",{\"from\":\"b\",\"to\":[\"a\"],\"bytes\":32}"), read_cycle);
}

static void
note_pending_cb (SpWindow *window)
{
  const SpCost *cost = sp_document_get_cost (sp_user_document (window));
  GtkWidget *figures = gtk_widget_get_first_child (GTK_WIDGET (sp_user_sidebar (window)));

  if (!cost->is_pending || sp_user_find_label (figures, "pending") == NULL)
    return;

  g_assert_null (sp_user_find_label (figures, " cycles"));
  g_object_set_data (G_OBJECT (window), "was-pending", window);
}

/* 12,000 flows of one cycle each follow the chain's, so there are 12,100 cycles of sending. */
static void
drag_while_pending (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);
  gsize n_moves;

  SP_AWAIT_TEXT (window, "15103 cycles");
  g_signal_connect_object (sp_window_get_view_state (window), "document-changed",
                           G_CALLBACK (note_pending_cb), window, G_CONNECT_SWAPPED);
  sp_evaluator_set_quick ((SpEvaluator *) sp_document_get_evaluator (document), TRUE);
  sp_user_carry (window, (SpSite){ 3, 0, 0 }, (SpSite){ 1, 0, 0 });
  SP_AWAIT_TEXT (window, "15101 cycles");
  g_assert_nonnull (g_object_get_data (G_OBJECT (window), "was-pending"));
  g_assert_nonnull (sp_document_get_proposal (document, &n_moves));

  sp_user_drop ();
  g_assert_cmpstr (sp_user_site_of (document, "b"), ==, "1,0,0");
}

static void
test_pending (void)
{
  g_autoptr (GString) flows = g_string_new (NULL);
  g_autofree char *text = NULL;

  for (guint i = 0; i < 12000; i++)
    g_string_append (flows, ",{\"from\":\"a\",\"to\":[\"b\"],\"bytes\":32}");

  text = g_strdup_printf (CHAIN ("", "%s"), flows->str);
  run_on (text, drag_while_pending);
}

/* Two tasks share a site, and another is free. */
#define SHARED_SITE                                                                                          \
  "{\"siteplan\":2,\"target\":{\"mesh\":{\"x\":2,\"y\":1},\"tasks_per_site\":2},\"tasks\":["                 \
  "{\"name\":\"a\",\"compute_cycles\":1000,\"site\":{\"x\":0,\"y\":0},\"pinned\":true},"                     \
  "{\"name\":\"<b>\",\"compute_cycles\":600,\"site\":{\"x\":0,\"y\":0}}]}"

static void
ask_why (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);
  SpSidebar *sidebar = sp_user_sidebar (window);

  sp_user_click ("Why Is It Slow?");
  SP_AWAIT_TEXT (sidebar, "Saves 600\u00a0ns");
  g_assert_nonnull (sp_user_find_label (sidebar, "Shared sites"));
  g_assert_nonnull (sp_user_find_label (sidebar, "<b>"));
  g_assert_cmpuint (sp_document_get_step (document), ==, 0);

  sp_user_settle ();
  sp_user_click ("Apply");
  SP_AWAIT_TEXT (sidebar, "Placement cannot help");
  g_assert_null (sp_user_find_label (sidebar, "Shared sites"));
  g_assert_cmpstr (sp_user_site_of (document, "<b>"), ==, "1,0,0");
  g_assert_cmpuint (sp_document_get_step (document), ==, 1);

  sp_user_press ("Control_L+z");
  SP_AWAIT_TEXT (sidebar, "Saves 600\u00a0ns");
  sp_user_press ("Escape");
  g_assert_null (sp_user_find_label (sidebar, "Saves"));
}

static void
test_why (void)
{
  run_on (SHARED_SITE, ask_why);
}

static void
ask_of_launches (SpWindow *window)
{
  sp_user_click ("Why Is It Slow?");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "Placement cannot help");
  g_assert_null (sp_user_find_label (sp_user_sidebar (window), "Details of the Bottleneck"));
}

static void
test_why_nowhere (void)
{
  run_on ("{\"siteplan\":2,\"target\":{\"mesh\":{\"x\":2,\"y\":1},\"operation_cycles\":500},"
          "\"phases\":[{\"operations\":2}],\"tasks\":[{\"name\":\"a\",\"compute_cycles\":10}]}",
          ask_of_launches);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/time/the-timeline-selects-zooms-and-pans", test_select_and_zoom);
  sp_user_add_test ("/time/the-timeline-scrubs-and-follows-a-drag", test_scrub_and_drag);
  sp_user_add_test ("/time/the-timeline-is-exported", test_export);
  sp_user_add_test ("/time/the-timeline-opens-on-the-selected-task", test_selection_in_view);
  sp_user_add_test ("/time/a-pass-and-the-interval-stand-beside-the-time", test_paces);
  sp_user_add_test ("/time/a-cycle-makes-the-time-incomplete", test_cycle);
  sp_user_add_test ("/time/a-late-time-is-pending-and-does-not-end-a-drag", test_pending);
  sp_user_add_test ("/time/why-offers-an-edit-that-is-one-step", test_why);
  sp_user_add_test ("/time/a-limit-with-no-place-has-no-details", test_why_nowhere);
  return sp_user_run_tests ();
}
