#include "tests/editor/sp-user.h"

#include <gdk/x11/gdkx.h>

#include "app/parts/sp-settings.h"
#include "app/sp-application.h"

typedef struct
{
  GtkApplication *application;
  SpScenario scenario;
} Run;

#ifdef __SANITIZE_ADDRESS__
void __sanitizer_malloc_hook (const void *block, gsize size);

/* GLib abandons its first table of quarks, which it makes as it loads, once GTK has filled it. That is no
 * leak of ours, but its stack is too short to suppress. */
void
__sanitizer_malloc_hook (const void *block, gsize size)
{
  static const void *volatile first_table;

  if (first_table == NULL && size == 2048 * sizeof (char *))
    first_table = block;
}
#endif

void
sp_user_init (int *argc, char ***argv)
{
  sp_desktop_start ();
  g_test_init (argc, argv, NULL);
  gtk_init ();

  /* A double click is then only what a test means as one. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, "gtk-cursor-blink", FALSE,
                "gtk-double-click-time", 0, "gtk-font-name", "Cantarell 11", NULL);
}

int
sp_user_run_tests (void)
{
  int status = g_test_run ();

  sp_desktop_stop ();
  return status;
}

static void
run_test (gconstpointer data)
{
  g_autoptr (GSettings) settings = sp_settings_new (NULL);

  g_settings_set (settings, "window-size", "(ii)", 1280, 800);
  g_settings_reset (settings, "show-sidebar");
  g_settings_reset (settings, "show-tables");
  g_settings_reset (settings, "show-timeline");
  g_settings_reset (settings, "recent-files");
  sp_desktop_empty_home ();
  ((GTestFunc) data) ();
}

void
sp_user_add_test (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, (gconstpointer) test, run_test);
}

GtkWindow *
sp_user_top_window (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = g_list_model_get_n_items (windows); i > 0; i--)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i - 1);

      if (gtk_widget_get_mapped (GTK_WIDGET (window)))
        return window;
    }

  return NULL;
}

SpDesktopWindow
sp_user_get_desktop_window (GtkWindow *window)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (window)));
}

static gboolean
is_top_window (const char *title)
{
  GtkWindow *window = sp_user_top_window ();

  return window != NULL && gtk_window_get_title (window) != NULL
         && strstr (gtk_window_get_title (window), title) != NULL;
}

GtkWindow *
sp_user_await_window (const char *title)
{
  SP_WAIT_UNTIL (is_top_window (title));
  sp_user_settle ();
  return sp_user_top_window ();
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
await_frame (void)
{
  g_autoptr (GtkWindow) window = NULL;
  g_autoptr (GdkFrameClock) clock = NULL;
  gboolean is_painted = FALSE;

  if (!g_set_object (&window, sp_user_top_window ()))
    return;

  clock = g_object_ref (gtk_widget_get_frame_clock (GTK_WIDGET (window)));
  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (set_flag), &is_painted);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  SP_WAIT_UNTIL (is_painted || !gtk_widget_get_mapped (GTK_WIDGET (window)));
  g_signal_handlers_disconnect_by_data (clock, &is_painted);
}

static void
run_down_to (int priority)
{
  gboolean is_reached = FALSE;

  gdk_display_sync (gdk_display_get_default ());
  g_source_set_priority (g_main_context_find_source_by_id (NULL, g_idle_add_once (set_flag, &is_reached)),
                         priority);
  SP_WAIT_UNTIL (is_reached);
}

void
sp_user_handle_events (void)
{
  run_down_to (G_PRIORITY_HIGH_IDLE);
}

void
sp_user_settle (void)
{
  /* Motion is held back until the next frame. */
  run_down_to (G_PRIORITY_DEFAULT_IDLE);
  await_frame ();
  gdk_display_sync (gdk_display_get_default ());
}

static gboolean
try_to_focus (GtkWindow *window)
{
  /* GTK takes a window for active when it has the pointer, too; and it cannot be focused until it is shown.
   */
  sp_desktop_focus (sp_user_get_desktop_window (window));
  sp_user_settle ();
  return gtk_window_is_active (window);
}

void
sp_user_focus_top_window (void)
{
  static GtkWindow *focused;

  if (focused != sp_user_top_window () || !gtk_window_is_active (focused))
    SP_WAIT_UNTIL (try_to_focus (sp_user_top_window ()));
  g_set_weak_pointer (&focused, sp_user_top_window ());
}

void
sp_user_press (const char *keys)
{
  sp_user_focus_top_window ();
  sp_desktop_press (keys);
  sp_user_settle ();
}

void
sp_user_type (const char *text)
{
  sp_user_focus_top_window ();
  sp_desktop_type (text);
  sp_user_settle ();
}

void
sp_user_answer (const char *keys, const char *text)
{
  sp_user_press (keys);
  sp_user_type (text);
  sp_user_press ("Return");
}

typedef struct
{
  GType type;
  const char *text; /* or NULL for any widget of the type */
  gboolean is_exact;
} Query;

static const char *
get_text (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    return gtk_label_get_text (GTK_LABEL (widget));

  return GTK_IS_INSCRIPTION (widget) ? gtk_inscription_get_text (GTK_INSCRIPTION (widget)) : NULL;
}

static gboolean
matches (GtkWidget *widget, const Query *query)
{
  const char *text = get_text (widget);

  if (query->text == NULL)
    return g_type_is_a (G_OBJECT_TYPE (widget), query->type);

  return text != NULL
         && (query->is_exact ? g_str_equal (text, query->text) : strstr (text, query->text) != NULL);
}

static GtkWidget *
find (GtkWidget *widget, const Query *query)
{
  GtkWidget *found = NULL;

  /* Whether a tooltip is up depends on how long the test has taken. */
  if (!gtk_widget_get_mapped (widget) || g_str_equal (gtk_widget_get_css_name (widget), "tooltip"))
    return NULL;

  if (matches (widget, query))
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find (child, query);

  return found;
}

GtkWidget *
sp_user_find_label (gpointer widget, const char *text)
{
  return find (widget, &(Query){ .text = text });
}

GtkWidget *
sp_user_find_widget (gpointer widget, GType type)
{
  return find (widget, &(Query){ .type = type });
}

static GtkWidget *
find_part (GtkWidget *widget, const char *id)
{
  GtkWidget *found
      = g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0 ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_part (child, id);

  return found;
}

GtkWidget *
sp_user_part (SpWindow *window, const char *id)
{
  GtkWidget *part = find_part (GTK_WIDGET (window), id);

  g_assert_nonnull (part);
  return part;
}

SpCanvas *
sp_user_canvas (SpWindow *window)
{
  return SP_CANVAS (adw_bin_get_child (ADW_BIN (sp_user_part (window, "canvas_bin"))));
}

SpSidebar *
sp_user_sidebar (SpWindow *window)
{
  return SP_SIDEBAR (adw_clamp_get_child (ADW_CLAMP (sp_user_part (window, "sidebar_clamp"))));
}

SpDocument *
sp_user_document (SpWindow *window)
{
  SpViewState *state = sp_window_get_view_state (window);

  return state != NULL ? sp_view_state_get_document (state) : NULL;
}

static void
click (guint button)
{
  sp_desktop_set_button (button, TRUE);
  sp_user_settle ();
  sp_desktop_set_button (button, FALSE);
  sp_user_settle ();
}

void
sp_user_click_widget (GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  graphene_rect_t bounds;
  graphene_point_t middle;
  double x = 0;
  double y = 0;

  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (native), &bounds));
  graphene_rect_get_center (&bounds, &middle);
  gtk_native_get_surface_transform (native, &x, &y);
  sp_desktop_move_pointer (gdk_x11_surface_get_xid (gtk_native_get_surface (native)), scale * (x + middle.x),
                           scale * (y + middle.y));
  click (GDK_BUTTON_PRIMARY);
}

/* A menu's page, for one, slides in. */
static gboolean
is_at_rest (GtkWidget *widget)
{
  for (; widget != NULL; widget = gtk_widget_get_parent (widget))
    if (GTK_IS_STACK (widget) && gtk_stack_get_transition_running (GTK_STACK (widget)))
      return FALSE;

  return TRUE;
}

static GtkWidget *
find_clickable (GtkWidget *parent, const Query *query)
{
  GtkWidget *label = NULL;

  sp_user_settle ();
  label = find (parent != NULL ? parent : GTK_WIDGET (sp_user_top_window ()), query);
  return label != NULL && gtk_widget_get_width (label) > 0 && gtk_widget_is_sensitive (label)
                 && is_at_rest (label)
             ? label
             : NULL;
}

static void
click_label (GtkWidget *parent, const Query *query)
{
  GtkWidget *label = NULL;

  SP_WAIT_UNTIL ((label = find_clickable (parent, query)) != NULL);
  sp_user_click_widget (label);
}

void
sp_user_click (const char *text)
{
  click_label (NULL, &(Query){ .text = text, .is_exact = TRUE });
}

void
sp_user_click_label_with (gpointer widget, const char *text)
{
  click_label (widget, &(Query){ .text = text });
}

static void
point_near (SpWindow *window, SpSite site, double offset)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (window));
  double x = 0;
  double y = 0;

  g_assert_true (sp_canvas_locate_site (sp_user_canvas (window), site, &x, &y));
  sp_desktop_move_pointer (sp_user_get_desktop_window (GTK_WINDOW (window)), scale * (x + offset), scale * y);
  sp_user_settle ();
}

void
sp_user_point_at (SpWindow *window, SpSite site)
{
  point_near (window, site, 0);
}

void
sp_user_click_site (SpWindow *window, SpSite site, guint button)
{
  sp_user_point_at (window, site);
  click (button);
}

void
sp_user_carry (SpWindow *window, SpSite from, SpSite to)
{
  sp_user_point_at (window, from);
  sp_desktop_set_button (GDK_BUTTON_PRIMARY, TRUE);
  point_near (window, to, 2);
  sp_user_point_at (window, to);
}

void
sp_user_drop (void)
{
  sp_desktop_set_button (GDK_BUTTON_PRIMARY, FALSE);
  sp_user_settle ();
}

void
sp_user_drag (SpWindow *window, SpSite from, SpSite to)
{
  sp_user_carry (window, from, to);
  sp_user_drop ();
}

void
sp_user_await_jobs (SpWindow *window)
{
  GtkWidget *jobs = sp_user_part (window, "jobs");

  SP_WAIT_UNTIL (gtk_widget_get_first_child (jobs) == NULL);
  sp_user_settle ();
}

static void
close_everything (void)
{
  GtkWindow *window = NULL;

  while ((window = sp_user_top_window ()) != NULL)
    {
      SpDocument *document = SP_IS_WINDOW (window) ? sp_user_document (SP_WINDOW (window)) : NULL;

      if (document != NULL)
        {
          sp_sidebar_end_preview (sp_user_sidebar (SP_WINDOW (window)), FALSE);
          sp_document_mark_saved (document, sp_document_get_revision (document));
        }
      gtk_window_close (window);
      SP_WAIT_UNTIL (sp_user_top_window () != window);
    }
}

static void
play (gpointer user_data)
{
  const Run *run = user_data;
  GList *windows = gtk_application_get_windows (run->application);
  SpWindow *window = g_list_last (windows)->data; /* a reference would hide what outlives it */

  SP_WAIT_UNTIL (gtk_widget_get_mapped (GTK_WIDGET (window)));
  sp_user_await_jobs (window);
  sp_user_focus_top_window ();
  run->scenario (window);
  close_everything ();
}

void
sp_user_run (SpScenario scenario, ...)
{
  g_autoptr (SpApplication) application = sp_application_new ();
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  Run run = { GTK_APPLICATION (application), scenario };
  va_list arguments;

  va_start (arguments, scenario);
  for (const char *argument = "siteplan"; argument != NULL; argument = va_arg (arguments, const char *))
    g_ptr_array_add (argv, g_strdup (argument));
  va_end (arguments);

  g_application_set_default (G_APPLICATION (application));
  g_idle_add_once (play, &run);
  g_assert_cmpint (g_application_run (G_APPLICATION (application), (int) argv->len, (char **) argv->pdata),
                   ==, 0);
}

const char *
sp_user_site_of (SpDocument *document, const char *task)
{
  SpTaskId id = sp_workload_find_task (sp_document_get_workload (document), task);
  g_autofree char *text = NULL;
  SpSite site = { 0 };

  g_assert_cmpuint (id, !=, SP_NO_TASK);
  sp_document_get_site (document, id, &site);
  text = g_strdup_printf ("%u,%u,%u", site.x, site.y, site.chip);
  return g_intern_string (text);
}

char *
sp_user_write_file (const char *name, const char *text)
{
  char *path = sp_desktop_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

char *
sp_user_read_file (const char *name)
{
  g_autofree char *path = sp_desktop_path (name);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

gboolean
sp_user_has_file (const char *name)
{
  g_autofree char *path = sp_desktop_path (name);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

SpDocument *
sp_user_open_file (const char *name)
{
  g_autofree char *path = sp_desktop_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  SpDocument *document = sp_document_open (file, NULL, NULL, &error);

  g_assert_no_error (error);
  return document;
}
