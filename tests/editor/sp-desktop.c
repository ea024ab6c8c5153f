#include "tests/editor/sp-desktop.h"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <cairo.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>

#define WAIT_LIMIT_SECONDS 90

static GPtrArray *servers; /* GSubprocess */
static Display *display;
static char *home;

static void
die_with_parent (gpointer user_data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static GSubprocess *
spawn (const char *const *argv, GSubprocessFlags flags)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (flags);
  g_autoptr (GError) error = NULL;
  GSubprocess *process = NULL;

  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  process = g_subprocess_launcher_spawnv (launcher, argv, &error);
  g_assert_no_error (error);
  return process;
}

GSubprocess *
sp_desktop_start_editor (const char *first_argument, ...)
{
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  va_list arguments;

  g_ptr_array_add (argv, g_strdup (SP_PROGRAM));
  va_start (arguments, first_argument);
  for (const char *argument = first_argument; argument != NULL; argument = va_arg (arguments, const char *))
    g_ptr_array_add (argv, g_strdup (argument));
  va_end (arguments);

  return spawn ((const char *const *) argv->pdata, G_SUBPROCESS_FLAGS_NONE);
}

static void
isolate (void)
{
  static const char *const folders[] = {
    "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "XDG_STATE_HOME",
  };
  g_autofree char *program_folder = g_path_get_dirname (SP_PROGRAM);

  home = g_dir_make_tmp ("siteplan-XXXXXX", NULL);
  g_assert_nonnull (home);
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    g_setenv (folders[i], home, TRUE);

  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv ("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv ("GIO_USE_VOLUME_MONITOR", "unix", TRUE);
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GDK_DEBUG", "gl-disable", TRUE);
  g_setenv ("GSK_RENDERER", "cairo", TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("GSETTINGS_SCHEMA_DIR", program_folder, TRUE);
  g_setenv ("GTK_A11Y", "none", TRUE);
  g_setenv ("ADW_DISABLE_PORTAL", "1", TRUE);
  g_unsetenv ("AT_SPI_BUS_ADDRESS");
  g_setenv ("GTK_IM_MODULE", "simple", TRUE);
}

/* Windows come and go while they are being looked at. */
static int
ignore_x_error (Display *source, XErrorEvent *event)
{
  return 0;
}

/* Returns the line that the server prints once it is ready. */
static char *
start_server (const char *command)
{
  g_auto (GStrv) argv = g_strsplit (command, " ", -1);
  GSubprocess *server = spawn ((const char *const *) argv,
                               G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autoptr (GDataInputStream) output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  char *line = g_data_input_stream_read_line (output, NULL, NULL, NULL);

  g_assert_nonnull (line);
  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (output), FALSE);
  g_ptr_array_add (servers, server);
  return line;
}

void
sp_desktop_start (void)
{
  g_autofree char *number = NULL;
  g_autofree char *name = NULL;

  isolate ();
  servers = g_ptr_array_new ();
  number = start_server ("Xvfb -displayfd 1 -screen 0 2600x1500x24 -dpi 96 -nolisten tcp -noreset");
  name = g_strconcat (":", number, NULL);
  g_setenv ("DISPLAY", name, TRUE);

  display = XOpenDisplay (name);
  g_assert_nonnull (display);
  XSetErrorHandler (ignore_x_error);
  XAutoRepeatOff (display);
}

void
sp_desktop_start_bus (void)
{
  g_autofree char *address = start_server ("dbus-daemon --session --nofork --print-address");

  g_setenv ("DBUS_SESSION_BUS_ADDRESS", address, TRUE);
  g_unsetenv ("GTK_A11Y");
}

static void
remove_children (const char *folder)
{
  g_autoptr (GDir) children = g_dir_open (folder, 0, NULL);
  const char *name = NULL;

  while (children != NULL && (name = g_dir_read_name (children)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        remove_children (path);
      g_remove (path);
    }
}

void
sp_desktop_empty_home (void)
{
  remove_children (home);
}

/* The servers go when this process does, since GTK keeps its connections until then. */
void
sp_desktop_stop (void)
{
  sp_desktop_empty_home ();
  g_rmdir (home);
}

char *
sp_desktop_path (const char *name)
{
  return g_build_filename (home, name, NULL);
}

static gboolean
has_title (Window window, const char *text)
{
  XWindowAttributes attributes;
  XTextProperty title = { 0 };
  gboolean matches = FALSE;

  if (!XGetWindowAttributes (display, window, &attributes) || attributes.map_state != IsViewable
      || !XGetTextProperty (display, window, &title, XInternAtom (display, "_NET_WM_NAME", False)))
    return FALSE;

  matches = title.value != NULL && strstr ((const char *) title.value, text) != NULL;
  XFree (title.value);
  return matches;
}

SpDesktopWindow
sp_desktop_find_window (const char *text)
{
  Window root = 0;
  Window parent = 0;
  Window *children = NULL;
  Window found = 0;
  guint n_children = 0;

  XQueryTree (display, DefaultRootWindow (display), &root, &parent, &children, &n_children);
  for (guint i = 0; i < n_children; i++)
    if (has_title (children[i], text))
      found = children[i];

  XFree (children);
  return found;
}

void
sp_desktop_focus (SpDesktopWindow window)
{
  XRaiseWindow (display, window);
  XSetInputFocus (display, window, RevertToPointerRoot, CurrentTime);
  XSync (display, False);
}

void
sp_desktop_move_window (SpDesktopWindow window, int x, int y)
{
  XMoveWindow (display, window, x, y);
  XSync (display, False);
}

void
sp_desktop_move_pointer (SpDesktopWindow window, double x, double y)
{
  Window child = 0;
  int root_x = 0;
  int root_y = 0;

  XTranslateCoordinates (display, window, DefaultRootWindow (display), (int) x, (int) y, &root_x, &root_y,
                         &child);
  XTestFakeMotionEvent (display, -1, root_x, root_y, CurrentTime);
  XSync (display, False);
}

void
sp_desktop_set_button (guint button, gboolean is_down)
{
  XTestFakeButtonEvent (display, button, is_down, CurrentTime);
  XSync (display, False);
}

static void
set_key (KeySym symbol, gboolean is_down)
{
  KeyCode code = XKeysymToKeycode (display, symbol);

  g_assert_cmpuint (code, !=, 0);
  XTestFakeKeyEvent (display, code, is_down, CurrentTime);
}

void
sp_desktop_press (const char *keys)
{
  g_auto (GStrv) names = g_strsplit (keys, "+", -1);

  for (guint i = 0; names[i] != NULL; i++)
    set_key (XStringToKeysym (names[i]), TRUE);
  for (guint i = g_strv_length (names); i > 0; i--)
    set_key (XStringToKeysym (names[i - 1]), FALSE);
  XSync (display, False);
}

void
sp_desktop_type (const char *text)
{
  for (const char *c = text; *c != '\0'; c++)
    {
      KeySym symbol = (KeySym) *c; /* the key symbols of ASCII are its codes */
      gboolean needs_shift = XkbKeycodeToKeysym (display, XKeysymToKeycode (display, symbol), 0, 0) != symbol;

      if (needs_shift)
        set_key (XK_Shift_L, TRUE);
      set_key (symbol, TRUE);
      set_key (symbol, FALSE);
      if (needs_shift)
        set_key (XK_Shift_L, FALSE);
    }

  XSync (display, False);
}

void
sp_desktop_photograph (SpDesktopWindow window, const char *path)
{
  XWindowAttributes area;
  XImage *image = NULL;
  cairo_surface_t *picture = NULL;

  g_assert_true (XGetWindowAttributes (display, window, &area));
  image = XGetImage (display, area.root, area.x, area.y, area.width, area.height, AllPlanes, ZPixmap);
  g_assert_nonnull (image);

  picture = cairo_image_surface_create_for_data ((guchar *) image->data, CAIRO_FORMAT_RGB24, area.width,
                                                 area.height, image->bytes_per_line);
  g_assert_cmpint (cairo_surface_write_to_png (picture, path), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_destroy (picture);
  XDestroyImage (image);
}

gboolean
sp_desktop_is_painted (SpDesktopWindow window)
{
  XImage *image = XGetImage (display, window, 20, 20, 1, 1, AllPlanes, ZPixmap);
  gboolean is_painted = image != NULL && (XGetPixel (image, 0, 0) & 0xffffff) != 0;

  if (image != NULL)
    XDestroyImage (image);
  return is_painted;
}

void
sp_desktop_wait_a_little (gint64 start, const char *what)
{
  const char *patience = g_getenv ("SITEPLAN_TEST_PATIENCE");
  gint64 limit = patience != NULL ? g_ascii_strtoll (patience, NULL, 10) : WAIT_LIMIT_SECONDS;

  if (g_get_monotonic_time () - start > limit * G_TIME_SPAN_SECOND)
    {
      g_autofree char *path = g_test_build_filename (G_TEST_BUILT, "editor", "last-failure.png", NULL);

      sp_desktop_photograph (DefaultRootWindow (display), path);
      g_error ("Gave up waiting at %s; see %s", what, path);
    }

  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (2 * G_TIME_SPAN_MILLISECOND);
}
