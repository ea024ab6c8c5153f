/* A private desktop for a test program: an X server of its own, an empty home, and real input through XTest.
 * There is no window manager, so windows lie at the top left and the keyboard is given to them by hand. */
#pragma once

#include <gio/gio.h>

typedef unsigned long SpDesktopWindow; /* an X window */

/* Call first in main(). Programs that are started afterwards inherit the desktop. */
void sp_desktop_start (void);
void sp_desktop_stop (void);

/* Adds a session bus, and with it accessibility. */
void sp_desktop_start_bus (void);

/* A path in the test's home folder. */
char *sp_desktop_path (const char *name);

/* Removes what earlier tests left in the home folder. */
void sp_desktop_empty_home (void);

/* The topmost window on show whose title contains @text, or 0. */
SpDesktopWindow sp_desktop_find_window (const char *text);

void sp_desktop_focus (SpDesktopWindow window);
void sp_desktop_move_window (SpDesktopWindow window, int x, int y);
void sp_desktop_move_pointer (SpDesktopWindow window, double x, double y);
void sp_desktop_set_button (guint button, gboolean is_down);

/* Keys as in "Control_L+Shift_L+z", which go down in order and up in reverse. */
void sp_desktop_press (const char *keys);

/* Printable ASCII. */
void sp_desktop_type (const char *text);

/* A picture of what the screen shows where @window is. */
void sp_desktop_photograph (SpDesktopWindow window, const char *path);

/* Whether anything has been drawn in the top left corner of @window. */
gboolean sp_desktop_is_painted (SpDesktopWindow window);

/* Starts the real program, which dies with the test at the latest. The arguments end with NULL. */
GSubprocess *sp_desktop_start_editor (const char *first_argument, ...);

/* Runs the main loop until @condition holds, and fails the test if it never does. The limit is only there to
 * end a test that has failed; $SITEPLAN_TEST_PATIENCE sets it, in seconds. */
#define SP_WAIT_UNTIL(condition)                                                                             \
  do                                                                                                         \
    {                                                                                                        \
      gint64 wait_start = g_get_monotonic_time ();                                                           \
      while (!(condition))                                                                                   \
        sp_desktop_wait_a_little (wait_start, G_STRLOC ": " #condition);                                     \
    }                                                                                                        \
  while (0)

void sp_desktop_wait_a_little (gint64 start, const char *what);
