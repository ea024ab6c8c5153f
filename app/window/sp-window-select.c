#include "app/window/sp-window-private.h"

/* The selection or, if there is none, the task under the cursor. NULL, and a toast, if there is neither. */
const SpTaskId *
sp_window_require_selection (SpWindow *self, gsize *n_tasks)
{
  const SpTaskId *tasks = sp_view_state_get_selection (self->state, n_tasks);
  SpTaskId task = SP_NO_TASK;

  sp_canvas_cancel (self->canvas);
  if (*n_tasks > 0)
    return tasks;

  task = sp_placement_first_at (sp_document_get_placement (self->document),
                                sp_canvas_get_cursor_site (self->canvas));
  if (task == SP_NO_TASK)
    {
      sp_window_toast (self, _ ("Select a task first"));
      return NULL;
    }

  sp_view_state_select (self->state, &task, 1);
  return sp_view_state_get_selection (self->state, n_tasks);
}

static gboolean
is_in_span (const SpPlacement *placement, SpTaskId task, const char *span, SpSite cursor)
{
  SpSite site = sp_placement_get_site (placement, task);

  if (g_str_equal (span, "all"))
    return TRUE;

  if (g_str_equal (span, "group"))
    {
      const SpWorkload *workload = sp_placement_get_workload (placement);
      SpTaskId sample = sp_placement_first_at (placement, cursor);

      return sample != SP_NO_TASK
             && sp_workload_task (workload, sample)->group == sp_workload_task (workload, task)->group;
    }

  return site.chip == cursor.chip && (!g_str_equal (span, "row") || site.y == cursor.y)
         && (!g_str_equal (span, "column") || site.x == cursor.x);
}

static void
select_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  const char *span = g_variant_get_string (parameter, NULL);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  const SpPlacement *placement = sp_document_get_placement (self->document);
  SpSite cursor = { 0 };

  sp_canvas_cancel (self->canvas);
  cursor = sp_canvas_get_cursor_site (self->canvas);
  for (SpTaskId task = 0; task < sp_placement_get_n_tasks (placement); task++)
    if (is_in_span (placement, task, span, cursor))
      g_array_append_val (tasks, task);

  sp_view_state_select (self->state, (const SpTaskId *) tasks->data, tasks->len);
}

static void
select_bottleneck_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);

  if (!sp_view_state_focus_bottleneck (self->state))
    {
      sp_window_toast (self, _ ("Nothing limits the time"));
      return;
    }

  sp_view_state_reveal (self->state);
  sp_window_show_page (self, SP_SIDEBAR_DETAILS);
}

/* Any letter case; "*" stands for any run of characters, and makes the pattern cover the whole name. */
static GRegex *
compile_search (const char *text)
{
  g_autofree char *escaped = g_regex_escape_string (text, -1);
  g_autoptr (GString) pattern = g_string_new (escaped);

  if (g_string_replace (pattern, "\\*", ".*", 0) > 0)
    g_string_append_c (g_string_prepend_c (pattern, '^'), '$');

  return g_regex_new (pattern->str, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
}

/* The SpTaskIds whose names match, going round from @first. */
static GArray *
find_tasks (const SpWorkload *workload, const char *text, SpTaskId first, guint limit)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autoptr (GRegex) regex = text[0] != '\0' ? compile_search (text) : NULL;
  guint n_tasks = sp_workload_get_n_tasks (workload);

  for (guint i = 0; regex != NULL && i < n_tasks && found->len < limit; i++)
    {
      SpTaskId task = (first + i) % n_tasks;
      const char *name = sp_workload_get_task_name (workload, task);
      const char *title = sp_workload_get_task_title (workload, task);

      if (g_regex_match (regex, name, 0, NULL) || (title != name && g_regex_match (regex, title, 0, NULL)))
        g_array_append_val (found, task);
    }

  return found;
}

static void
go_to_tasks (SpWindow *self, const SpTaskId *tasks, guint n_tasks)
{
  SpSite site = sp_placement_get_site (sp_document_get_placement (self->document), tasks[0]);

  if (sp_target_has_site (sp_document_get_target (self->document), site))
    sp_canvas_set_cursor_site (self->canvas, site);
  sp_view_state_select (self->state, tasks, n_tasks);
  sp_view_state_reveal (self->state);
}

/* Selects what @text names, and says what that is. NULL if it names nothing. */
static char *
select_matches (SpWindow *self, const char *text)
{
  const SpPlacement *placement = sp_document_get_placement (self->document);
  const SpWorkload *workload = sp_document_get_workload (self->document);
  SpTaskId task = sp_workload_find_task (workload, text);
  gboolean takes_all = task == SP_NO_TASK && strchr (text, '*') != NULL;
  g_autoptr (GArray) found = NULL;
  g_autofree char *site = NULL;

  if (task == SP_NO_TASK)
    {
      found = find_tasks (workload, text, 0, takes_all ? G_MAXUINT : 2);
      if (found->len == 0)
        return NULL;
      task = g_array_index (found, SpTaskId, 0);
    }

  if (takes_all)
    {
      go_to_tasks (self, (const SpTaskId *) found->data, found->len);
      return g_strdup_printf (ngettext ("%u task", "%u tasks", found->len), found->len);
    }

  go_to_tasks (self, &task, 1);
  site = sp_site_describe (sp_placement_get_site (placement, task));
  return g_strdup_printf (found != NULL && found->len > 1 ? _ ("%s, at %s. Ctrl+G finds the next.")
                                                          : _ ("%s, at %s"),
                          sp_workload_get_task_title (workload, task), site);
}

static char *
preview_find (SpWindow *self, const char *text)
{
  char *description = select_matches (self, text);

  return description != NULL || text[0] == '\0' ? description : g_strdup (_ ("No task has such a name"));
}

static gboolean
accept_find (SpWindow *self, const char *text, GError **error)
{
  g_autofree char *description = select_matches (self, text);

  if (description == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("No task has such a name"));
  return description != NULL;
}

static const SpQuestion find_question = {
  .title = N_ ("Find a task"),
  .accept_label = N_ ("Select"),
  .hint = N_ ("Part of a name finds one task; a pattern such as mm* selects all that match"),
  .preview = preview_find,
  .accept = accept_find,
};

static void
find_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);

  sp_canvas_cancel (self->canvas);
  sp_prompt_ask (self->prompt, &find_question, sp_prompt_recall (self->prompt, &find_question));
}

static void
find_next_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  gsize n_selected = 0;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);
  g_autoptr (GArray) found = find_tasks (sp_document_get_workload (self->document),
                                         sp_prompt_recall (self->prompt, &find_question),
                                         n_selected == 1 ? selection[0] + 1 : 0, 1);

  if (found->len == 0)
    {
      find_action (widget, name, parameter);
      return;
    }

  sp_prompt_close (self->prompt);
  go_to_tasks (self, (const SpTaskId *) found->data, 1);
}

void
sp_window_install_select_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.select", "s", select_action);
  gtk_widget_class_install_action (widget_class, "win.select-bottleneck", NULL, select_bottleneck_action);
  gtk_widget_class_install_action (widget_class, "win.find", NULL, find_action);
  gtk_widget_class_install_action (widget_class, "win.find-next", NULL, find_next_action);
}
