/* What a screen reader learns of the real program, through AT-SPI on a private bus. */
#include <atspi/atspi.h>

#include "tests/editor/sp-desktop.h"
#include "tests/editor/sp-samples.h"

typedef AtspiAccessible Accessible;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Accessible, g_object_unref)

typedef gboolean (*Visitor) (Accessible *accessible, gpointer user_data);

/* Returns the first part for which @visit is TRUE, or NULL. Each question is a round trip on the bus, so this
 * starts with the last child, which is the newest window or page. */
static Accessible *
walk (Visitor visit, gpointer user_data)
{
  g_autoptr (Accessible) desktop = atspi_get_desktop (0);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (waiting, g_object_ref (desktop));
  while (waiting->len > 0)
    {
      g_autoptr (Accessible) parent = g_ptr_array_steal_index (waiting, waiting->len - 1);
      int n_children = 0;

      if (visit (parent, user_data))
        return g_steal_pointer (&parent);

      n_children = atspi_accessible_get_child_count (parent, NULL);
      for (int i = 0; i < n_children; i++)
        {
          Accessible *child = atspi_accessible_get_child_at_index (parent, i, NULL);

          if (child != NULL)
            g_ptr_array_add (waiting, child);
        }
    }

  return NULL;
}

static gboolean
is_named (Accessible *accessible, gpointer text)
{
  g_autofree char *name = atspi_accessible_get_name (accessible, NULL);

  return name != NULL && strstr (name, text) != NULL;
}

static char *
dup_speech (Accessible *accessible)
{
  g_autofree char *name = atspi_accessible_get_name (accessible, NULL);
  g_autofree char *description = atspi_accessible_get_description (accessible, NULL);

  return g_strjoin (" ", name != NULL ? name : "", description, NULL);
}

static Accessible *
find_saying (const char *text)
{
  return walk (is_named, (gpointer) text);
}

static gboolean
is_said (const char *text)
{
  g_autoptr (Accessible) found = find_saying (text);

  return found != NULL;
}

static gboolean
is_control (AtspiRole role)
{
  static const AtspiRole roles[] = {
    ATSPI_ROLE_CHECK_BOX,     ATSPI_ROLE_COMBO_BOX, ATSPI_ROLE_DIALOG,      ATSPI_ROLE_ENTRY,
    ATSPI_ROLE_FRAME,         ATSPI_ROLE_MENU_ITEM, ATSPI_ROLE_PAGE_TAB,    ATSPI_ROLE_PUSH_BUTTON,
    ATSPI_ROLE_RADIO_BUTTON,  ATSPI_ROLE_SLIDER,    ATSPI_ROLE_SPIN_BUTTON, ATSPI_ROLE_TEXT,
    ATSPI_ROLE_TOGGLE_BUTTON,
  };

  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    if (roles[i] == role)
      return TRUE;

  return FALSE;
}

/* GTK names what has no name after its type. */
static gboolean
has_name (Accessible *accessible)
{
  g_autofree char *name = atspi_accessible_get_name (accessible, NULL);

  return name != NULL && name[0] != '\0' && !g_regex_match_simple ("^(Gtk|Adw|Sp)[A-Z]", name, 0, 0);
}

/* The inner parts of GTK's own controls, such as the steppers of a spin button, are not ours to name. */
static gboolean
is_part_of_named_control (Accessible *accessible)
{
  g_autoptr (Accessible) parent = atspi_accessible_get_parent (accessible, NULL);
  AtspiRole role = atspi_accessible_get_role (parent, NULL);

  return is_control (role) && role != ATSPI_ROLE_FRAME && role != ATSPI_ROLE_DIALOG && has_name (parent);
}

static void
report_nameless (Accessible *accessible)
{
  g_autoptr (GString) path = g_string_new (NULL);

  for (Accessible *step = g_object_ref (accessible); step != NULL;)
    {
      g_autoptr (Accessible) child = step;
      g_autofree char *name = atspi_accessible_get_name (child, NULL);

      g_string_append_printf (path, " < %s", name);
      step = atspi_accessible_get_parent (child, NULL);
    }

  g_test_message ("A control has no name:%s", path->str);
  g_test_fail ();
}

static gboolean
check_name (Accessible *accessible, gpointer user_data)
{
  if (is_control (atspi_accessible_get_role (accessible, NULL)) && !has_name (accessible)
      && !is_part_of_named_control (accessible))
    report_nameless (accessible);

  return FALSE;
}

/* libatspi warns when it meets a program that has yet to export its tree, or that has just ended. */
static gboolean
is_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer user_data)
{
  return g_strcmp0 (domain, "dbind") != 0 || (level & G_LOG_LEVEL_WARNING) == 0;
}

static void
note_warning (const char *domain, GLogLevelFlags level, const char *message, gpointer user_data)
{
  g_test_message ("%s: %s", domain, message);
}

static GSubprocess *
start_editor (void)
{
  g_autofree char *path = sp_desktop_path ("pair.siteplan.json");
  GSubprocess *editor = NULL;

  g_test_log_set_fatal_handler (is_fatal, NULL);
  g_assert_true (g_file_set_contents (path, SP_SAMPLE_PAIR, -1, NULL));
  editor = sp_desktop_start_editor (path, NULL);
  SP_WAIT_UNTIL (sp_desktop_find_window ("pair") != 0);
  sp_desktop_focus (sp_desktop_find_window ("pair"));
  SP_WAIT_UNTIL (is_said ("Details"));
  return editor;
}

static void
end_editor (GSubprocess *editor)
{
  g_subprocess_force_exit (editor);
  g_subprocess_wait (editor, NULL, NULL);
  g_object_unref (editor);
  SP_WAIT_UNTIL (!is_said ("siteplan"));
}

static void
test_names (void)
{
  static const struct
  {
    const char *keys;
    const char *shows;
  } views[] = {
    { "Control_L+t", "Export" },      { "Alt_L+2", "Network" },
    { "Alt_L+3", "As opened" },       { "Alt_L+4", "Opened State" },
    { "Control_L+r", "Apply" },       { "Control_L+p", "Start" },
    { "Control_L+f", "Find a task" }, { "Control_L+Shift_L+n", "Grid width" },
  };
  GSubprocess *editor = start_editor ();

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      sp_desktop_press (views[i].keys);
      SP_WAIT_UNTIL (is_said (views[i].shows));
      g_assert_null (walk (check_name, NULL));
    }

  end_editor (editor);
}

static gboolean
says (Accessible *accessible, const char *pattern)
{
  g_autofree char *speech = dup_speech (accessible);

  return g_regex_match_simple (pattern, speech, 0, 0);
}

static void
test_canvas (void)
{
  GSubprocess *editor = start_editor ();
  g_autoptr (Accessible) canvas = NULL;
  AtspiRole role = ATSPI_ROLE_INVALID;

  sp_desktop_press ("Down");
  SP_WAIT_UNTIL ((canvas = find_saying ("Canvas, site 0,1 on chip 0")) != NULL);
  role = atspi_accessible_get_role (canvas, NULL);
  g_assert_true (role == ATSPI_ROLE_PANEL || role == ATSPI_ROLE_GROUPING); /* by the version of GTK */
  g_assert_true (says (canvas, "idle"));

  sp_desktop_press ("Up");
  sp_desktop_press ("space");
  sp_desktop_press ("Page_Down");
  sp_desktop_press ("space");

  /* From 1000 / 32 + 3 hops to 1000 / 12.5 + 600 of latency + 4 hops, at 1 GHz. */
  SP_WAIT_UNTIL (says (canvas, "0,0 on chip 1: load .*Estimated time 684.ns, ▲.×20"));
  end_editor (editor);
}

int
main (int argc, char **argv)
{
  int status = 0;

  sp_desktop_start ();
  sp_desktop_start_bus ();
  g_test_init (&argc, &argv, NULL);
  g_log_set_handler ("dbind", G_LOG_LEVEL_WARNING | G_LOG_FLAG_FATAL, note_warning, NULL);
  atspi_init ();

  g_test_add_func ("/accessibility/every-control-has-a-name", test_names);
  g_test_add_func ("/accessibility/the-canvas-tells-the-site-its-task-and-the-change-in-cost", test_canvas);
  status = g_test_run ();

  sp_desktop_stop ();
  return status;
}
