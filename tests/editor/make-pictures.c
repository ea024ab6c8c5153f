/* Takes the pictures of the README and the tutorial into the folder that is its argument. It follows the
 * tutorial step by step, so it fails if the tutorial no longer works. Run it by build-aux/make-pictures. */
#include "app/parts/sp-settings.h"
#include "tests/editor/sp-user.h"

static const char *folder;

static void
pause_cb (gpointer is_over)
{
  *(gboolean *) is_over = TRUE;
}

static void
take (SpWindow *window, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  gboolean is_over = FALSE;

  /* For the tint and the panels, which fill in from other threads. */
  g_timeout_add_once (1500, pause_cb, &is_over);
  SP_WAIT_UNTIL (is_over);
  sp_user_settle ();
  sp_desktop_photograph (sp_user_get_desktop_window (GTK_WINDOW (window)), path);
}

/* So that no tooltip is in the picture. */
static void
take_with_no_pointer (SpWindow *window, const char *name)
{
  sp_desktop_move_pointer (sp_user_get_desktop_window (GTK_WINDOW (window)), 400, 40);
  take (window, name);
}

static void
follow_tutorial (SpWindow *window)
{
  sp_user_click_widget (sp_user_find_widget (sp_user_part (window, "notice_banner"), GTK_TYPE_BUTTON));
  sp_user_click ("Why Is It Slow?");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "Saves");
  sp_user_settle ();
  sp_user_click ("Details of the Bottleneck");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "29.0");
  take_with_no_pointer (window, "bottleneck.png");

  sp_user_carry (window, (SpSite){ 2, 7, 1 }, (SpSite){ 2, 2, 0 });
  SP_AWAIT_TEXT (sp_user_sidebar (window), "20.6");
  take (window, "screenshot.png");
  sp_user_drop ();

  sp_user_answer ("Control_L+f", "head 5");
  sp_user_answer ("Control_L+m", "5,2");
  sp_user_press ("Escape");
  sp_user_press ("Control_L+d");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "12.8");
  take_with_no_pointer (window, "compare.png");
  sp_user_press ("Control_L+d");

  sp_user_press ("Control_L+z");
  sp_user_press ("Control_L+z");
  sp_user_answer ("Control_L+f", "L0 head*");
  sp_user_press ("Control_L+r");
  sp_user_click_label_with (sp_user_sidebar (window), "8 × 1 from 0,2 on chip 0");
  take_with_no_pointer (window, "reshape.png");
}

static void
mend_pipeline (SpWindow *window)
{
  sp_user_click ("Timeline");
  sp_user_click ("Why Is It Slow?");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "36.8");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "Saves");
  take_with_no_pointer (window, "timeline.png");

  sp_user_click ("Apply");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "29.1");
  SP_AWAIT_TEXT (sp_user_sidebar (window), "Placement cannot help");
}

static void
take_all (void)
{
  g_autoptr (GSettings) settings = sp_settings_new (NULL);

  g_settings_set (settings, "window-size", "(ii)", 1280, 720);
  sp_user_run (follow_tutorial, NULL);
  sp_user_run (mend_pipeline, "data/examples/pipeline.siteplan.json", NULL);
}

int
main (int argc, char **argv)
{
  sp_user_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  folder = argv[1];
  sp_user_add_test ("/pictures", take_all);
  return sp_user_run_tests ();
}
