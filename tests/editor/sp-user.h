/* Uses the editor as a person does, with the pointer and the keyboard of sp-desktop.h. The application runs
 * in the test's own process, so that a test can also look at its widgets and its document. */
#pragma once

#include "app/parts/sp-sidebar.h"
#include "app/window/sp-window.h"
#include "tests/editor/sp-desktop.h"
#include "widgets/canvas/sp-canvas.h"

typedef void (*SpScenario) (SpWindow *window);

/* In place of g_test_init() and g_test_run(). */
void sp_user_init (int *argc, char ***argv);
int sp_user_run_tests (void);

/* Runs "siteplan ARGUMENTS…", which end with NULL, and plays @scenario once its files have been read. Then it
 * discards all edits, closes what is left, and checks that the application ends. */
void sp_user_run (SpScenario scenario, ...) G_GNUC_NULL_TERMINATED;

/* Adds a test that starts from an empty home and the default settings. */
void sp_user_add_test (const char *path, GTestFunc test);

/* Wait until every event has been handled; and then until its outcome has been drawn. */
void sp_user_handle_events (void);
void sp_user_settle (void);

/* The window that was opened last, of any kind. Keys go to it. */
GtkWindow *sp_user_top_window (void);
void sp_user_focus_top_window (void);
SpDesktopWindow sp_user_get_desktop_window (GtkWindow *window);

/* Waits for a window with @title in its title to be on top. */
GtkWindow *sp_user_await_window (const char *title);

void sp_user_press (const char *keys);
void sp_user_type (const char *text);

/* Presses @keys, which open the prompt, types @text and presses Enter. */
void sp_user_answer (const char *keys, const char *text);

/* In the file chooser that is opening, types the path of @name in the home folder and presses Enter. It
 * agrees to replace a file. */
void sp_user_choose_file (const char *name);

/* A label or inscription on show under @widget whose text contains @text, or NULL. */
GtkWidget *sp_user_find_label (gpointer widget, const char *text);

#define SP_AWAIT_TEXT(widget, text) SP_WAIT_UNTIL (sp_user_find_label (widget, text) != NULL)

/* The first widget of @type on show under @widget, or NULL. */
GtkWidget *sp_user_find_widget (gpointer widget, GType type);

/* The widget that has @id in the window's template, on show or not. */
GtkWidget *sp_user_part (SpWindow *window, const char *id);

SpCanvas *sp_user_canvas (SpWindow *window);
SpSidebar *sp_user_sidebar (SpWindow *window);

/* What the window shows, or NULL. */
SpDocument *sp_user_document (SpWindow *window);

void sp_user_click_widget (GtkWidget *widget);

/* Wait for a label and click it: one in the top window that is @text, or one under @widget that contains it.
 */
void sp_user_click (const char *text);
void sp_user_click_label_with (gpointer widget, const char *text);

void sp_user_point_at (SpWindow *window, SpSite site);
void sp_user_click_site (SpWindow *window, SpSite site, guint button);

/* Leaves the button down, with the pointer on @to. */
void sp_user_carry (SpWindow *window, SpSite from, SpSite to);
void sp_user_drop (void);
void sp_user_drag (SpWindow *window, SpSite from, SpSite to);

/* Waits until nothing is being read or written. */
void sp_user_await_jobs (SpWindow *window);

/* Where the task is now, as "x,y,chip". The text lasts for ever. */
const char *sp_user_site_of (SpDocument *document, const char *task);

/* Files of the home folder. Writing returns the path. */
char *sp_user_write_file (const char *name, const char *text);
char *sp_user_read_file (const char *name);
gboolean sp_user_has_file (const char *name);
SpDocument *sp_user_open_file (const char *name);
