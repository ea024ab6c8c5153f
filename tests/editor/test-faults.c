/* Failing cables and sites, harvesting, and re-placing what that displaces. */
#include "tests/editor/sp-user.h"

/* A ring of four, in which 1,000 bytes cross the cable from chip 0 to chip 1. */
#define RING                                                                                                 \
  "{\"siteplan\":1,\"target\":\"mesh:4x4:ring:4\",\"tasks\":["                                               \
  "{\"name\":\"load\",\"site\":{\"x\":0,\"y\":0}},"                                                          \
  "{\"name\":\"store\",\"site\":{\"x\":3,\"y\":0,\"chip\":1}},"                                              \
  "{\"name\":\"low\",\"site\":{\"x\":2,\"y\":3},\"pinned\":true}],"                                          \
  "\"flows\":[{\"from\":\"load\",\"to\":[\"store\"],\"bytes\":1000}]}"

static void
run_on_ring (SpScenario scenario)
{
  g_autofree char *path = sp_user_write_file ("ring.siteplan.json", RING);

  sp_user_run (scenario, path, NULL);
}

static const SpTarget *
get_target (SpWindow *window)
{
  return sp_document_get_target (sp_user_document (window));
}

static void
right_click_first_cable (SpWindow *window)
{
  double x[2];
  double y;

  g_assert_true (sp_canvas_locate_site (sp_user_canvas (window), (SpSite){ 3, 2, 0 }, &x[0], &y));
  g_assert_true (sp_canvas_locate_site (sp_user_canvas (window), (SpSite){ 0, 2, 1 }, &x[1], &y));
  sp_desktop_move_pointer (sp_user_get_desktop_window (GTK_WINDOW (window)), (x[0] + x[1]) / 2, y);
  sp_desktop_set_button (GDK_BUTTON_SECONDARY, TRUE);
  sp_desktop_set_button (GDK_BUTTON_SECONDARY, FALSE);
  sp_user_settle ();
}

static void
fail_cable (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);

  right_click_first_cable (window);
  sp_user_click ("Mark as Failed");
  g_assert_true (sp_target_get_chip_link (get_target (window), 0)->is_failed);
  g_assert_cmpuint (sp_document_get_step (document), ==, 1);
  g_assert_cmpuint (sp_document_get_cost (document)->totals[SP_TOTAL_CHIP_LINK_BYTES], ==, 3000);

  right_click_first_cable (window);
  sp_user_click ("Mend");
  g_assert_false (sp_target_get_chip_link (get_target (window), 0)->is_failed);

  sp_user_press ("Delete");
  g_assert_cmpuint (sp_workload_get_n_tasks (sp_document_get_workload (document)), ==, 3);
  g_assert_cmpuint (sp_document_get_step (document), ==, 2);

  /* Chip 0's other cable is the last. */
  sp_user_press ("l");
  sp_user_press ("k");
  g_assert_true (sp_target_get_chip_link (get_target (window), 3)->is_failed);
  sp_user_press ("Control_L+z");
  g_assert_false (sp_target_get_chip_link (get_target (window), 3)->is_failed);
}

static void
test_fail_cable (void)
{
  run_on_ring (fail_cable);
}

static void
fail_site (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);

  sp_user_click_site (window, (SpSite){ 0, 0, 0 }, GDK_BUTTON_PRIMARY);
  sp_user_press ("k");
  SP_AWAIT_TEXT (window, "1 Task Has Lost Its Site");
  sp_user_click ("Re-place");
  SP_WAIT_UNTIL (sp_document_get_step (document) == 2);

  /* Beside the task that it sends to. */
  g_assert_true (
      g_strv_contains ((const char *[]){ "2,0,1", "3,1,1", NULL }, sp_user_site_of (document, "load")));
  g_assert_cmpstr (sp_user_site_of (document, "store"), ==, "3,0,1");
  g_assert_cmpstr (sp_user_site_of (document, "low"), ==, "2,3,0");
  g_assert_null (sp_user_find_label (window, "Lost Its Site"));

  sp_user_settle ();
  sp_user_click_site (window, (SpSite){ 0, 0, 0 }, GDK_BUTTON_PRIMARY);
  sp_user_press ("k");
  g_assert_true (sp_target_is_available (get_target (window), (SpSite){ 0, 0, 0 }));
}

static void
test_fail_site (void)
{
  run_on_ring (fail_site);
}

static void
harvest (SpWindow *window)
{
  SpDocument *document = sp_user_document (window);

  sp_user_click_site (window, (SpSite){ 1, 3, 0 }, GDK_BUTTON_PRIMARY);
  sp_user_press ("k");
  sp_user_press ("Up");
  sp_user_press ("Up");
  sp_user_press ("Shift_L+r");
  g_assert_true (sp_target_is_harvested (get_target (window), 0, (SpRouter){ 0, 1 }));
  g_assert_false (sp_target_is_available (get_target (window), (SpSite){ 1, 2, 0 }));

  sp_user_press ("d");
  SP_WAIT_UNTIL (sp_document_get_step (document) == 3);
  g_assert_true (sp_target_is_available (get_target (window),
                                         sp_placement_get_site (sp_document_get_placement (document), 2)));
  g_assert_cmpstr (sp_user_site_of (document, "load"), ==, "0,0,0");
  g_assert_cmpstr (sp_user_site_of (document, "store"), ==, "3,0,1");

  sp_user_settle ();
  sp_user_click_site (window, (SpSite){ 0, 0, 0 }, GDK_BUTTON_SECONDARY);
  sp_user_click ("Faults");
  sp_user_click ("Restore Harvested Row");
  g_assert_cmpuint (sp_target_get_chip (get_target (window), 0)->height, ==, 4);
  g_assert_false (sp_target_is_available (get_target (window), (SpSite){ 1, 3, 0 }));
}

static void
test_harvest (void)
{
  run_on_ring (harvest);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  sp_user_add_test ("/faults/a-cable-fails-and-is-mended-but-is-not-deleted", test_fail_cable);
  sp_user_add_test ("/faults/only-the-task-of-a-failed-site-is-placed-again", test_fail_site);
  sp_user_add_test ("/faults/a-failed-site-keeps-its-router-when-a-row-is-harvested", test_harvest);
  return sp_user_run_tests ();
}
