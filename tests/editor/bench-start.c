/* The time from starting the real program to the first frame of the example on the screen. */
#include "tests/editor/sp-desktop.h"

#define N_RUNS 7

static double
time_start (void)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (GSubprocess) editor = sp_desktop_start_editor (NULL);
  SpDesktopWindow window = 0;
  double seconds = 0;

  /* The title has a dash only once there is a document. */
  SP_WAIT_UNTIL ((window = sp_desktop_find_window ("– Siteplan")) != 0);
  SP_WAIT_UNTIL (sp_desktop_is_painted (window));
  seconds = (double) (g_get_monotonic_time () - start) / G_TIME_SPAN_SECOND;

  sp_desktop_focus (window);
  sp_desktop_press ("Control_L+q");
  g_assert_true (g_subprocess_wait_check (editor, NULL, NULL));
  return seconds;
}

int
main (int argc, char **argv)
{
  double best = G_MAXDOUBLE;

  sp_desktop_start ();
  g_test_init (&argc, &argv, NULL);

  /* As on a machine with no desktop session, and with the renderer left to the program. */
  g_unsetenv ("GSK_RENDERER");
  g_unsetenv ("GDK_DEBUG");
  g_unsetenv ("G_SLICE");

  for (guint run = 0; run < N_RUNS; run++)
    {
      double seconds = time_start ();

      best = MIN (best, seconds);
    }

  g_print ("Start to first frame with the example: %.3f s (best of %u)\n", best, N_RUNS);
  sp_desktop_stop ();
  return 0;
}
