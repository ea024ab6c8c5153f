#include "app/window/sp-window-private.h"
#include "model/base/sp-typed-numbers.h"
#include "model/include/sp-error.h"
#include "model/placement/sp-nocs.h"
#include "model/workload/sp-workload-edit.h"

/* A proposal may have other NoCs, which an edit must not take along. */
static const SpWorkload *
get_committed (SpWindow *self)
{
  sp_document_revert (self->document);
  return sp_document_get_workload (self->document);
}

/* The present sites and pins under @draft. */
static SpPlacement *
place_draft (SpWindow *self, SpWorkloadDraft *draft, GError **error)
{
  return sp_placement_with_draft (sp_document_get_placement (self->document), draft, error);
}

static gboolean
check_name (const char *name, GError **error)
{
  if (name[0] == '\0')
    g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID, _ ("A task needs a name"));
  return name[0] != '\0';
}

static gboolean
accept_add (SpWindow *self, const char *name, GError **error)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (get_committed (self));
  SpTaskId task = check_name (name, error) ? sp_workload_draft_add_task (draft, name, error) : SP_NO_TASK;
  g_autoptr (SpPlacement) placement = task != SP_NO_TASK ? place_draft (self, draft, error) : NULL;
  g_autofree char *label = g_strdup_printf (_ ("Add %s"), name);
  const SpTarget *target = sp_document_get_target (self->document);
  SpSite cursor = sp_canvas_get_cursor_site (self->canvas);

  if (placement == NULL)
    return FALSE;

  /* Otherwise it stays on the first free site. */
  if (sp_target_is_available (target, cursor)
      && sp_placement_count_at (placement, cursor) < sp_target_get_tasks_per_site (target))
    sp_placement_move (placement, task, cursor);

  sp_document_replace (self->document, placement, NULL, label);
  sp_canvas_set_cursor_site (self->canvas, sp_placement_get_site (placement, task));
  sp_view_state_select (self->state, &task, 1);
  return TRUE;
}

static void
add_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const SpQuestion question = {
    .title = N_ ("New task"),
    .accept_label = N_ ("Add"),
    .hint = N_ ("It goes on the site under the cursor, if there is room"),
    .accept = accept_add,
  };
  SpWindow *self = SP_WINDOW (widget);
  const SpWorkload *workload = sp_document_get_workload (self->document);
  guint number = sp_workload_get_n_tasks (workload);
  g_autofree char *suggestion = NULL;

  while (suggestion == NULL || sp_workload_find_task (workload, suggestion) != SP_NO_TASK)
    {
      g_free (suggestion);
      suggestion = g_strdup_printf (_ ("task %u"), ++number);
    }

  sp_prompt_ask (self->prompt, &question, suggestion);
}

void
sp_window_activate_site (SpWindow *self, const SpSite *site)
{
  if (sp_placement_count_at (sp_document_get_placement (self->document), *site) == 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.add-task", NULL);
  else
    sp_window_show_page (self, sp_document_get_origin (self->document) != NULL ? SP_SIDEBAR_PROGRAM
                                                                               : SP_SIDEBAR_DETAILS);
}

static gboolean
accept_rename (SpWindow *self, const char *name, GError **error)
{
  g_autoptr (SpPlacement) old = sp_document_copy_placement (self->document);
  SpTaskId task = sp_prompt_get_subject (self->prompt)->task;
  const char *old_name = sp_workload_get_task_name (sp_placement_get_workload (old), task);
  g_autofree char *label = g_strdup_printf (_ ("Rename %s to %s"), old_name, name);
  g_autoptr (SpPlacement) placement = NULL;

  if (g_str_equal (name, old_name))
    return TRUE;

  if (check_name (name, error))
    placement = sp_placement_with_name (old, task, name, error);
  if (placement == NULL)
    return FALSE;

  sp_document_replace (self->document, placement, NULL, label);
  sp_view_state_select (self->state, &task, 1);
  return TRUE;
}

static void
rename_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const SpQuestion question = {
    .title = N_ ("Rename to"),
    .accept_label = N_ ("Rename"),
    .hint = N_ ("No two tasks may have the same name"),
    .accept = accept_rename,
  };
  SpWindow *self = SP_WINDOW (widget);
  gsize n_tasks = 0;
  const SpTaskId *tasks = sp_window_require_selection (self, &n_tasks);

  if (n_tasks > 1)
    sp_window_toast (self, _ ("Select only one task"));
  if (n_tasks != 1)
    return;

  sp_prompt_ask_about (self->prompt, &question, (SpSubject){ .task = tasks[0] },
                       sp_workload_get_task_name (sp_document_get_workload (self->document), tasks[0]));
}

static gboolean
accept_document_name (SpWindow *self, const char *name, GError **error)
{
  sp_document_rename (self->document, name);
  return TRUE;
}

static void
rename_document_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const SpQuestion question = {
    .title = N_ ("Name of the document"),
    .accept_label = N_ ("Rename"),
    .hint = N_ ("It heads pictures and reports. The file keeps its own name."),
    .accept = accept_document_name,
  };
  SpWindow *self = SP_WINDOW (widget);
  const char *old_name = sp_document_get_info (self->document)->name;

  sp_prompt_ask (self->prompt, &question, old_name != NULL ? old_name : "");
}

static void
delete_tasks (SpWindow *self)
{
  gsize n_tasks = 0;
  const SpWorkload *workload = get_committed (self);
  const SpTaskId *tasks = sp_window_require_selection (self, &n_tasks);
  g_autofree char *label = NULL;
  g_autoptr (SpWorkloadDraft) draft = NULL;
  g_autoptr (SpPlacement) placement = NULL;
  g_autoptr (GError) error = NULL;

  if (tasks == NULL)
    return;

  draft = sp_workload_edit_without (workload, tasks, n_tasks);
  placement = place_draft (self, draft, &error);
  if (placement == NULL)
    {
      sp_window_show_error (self, _ ("Could Not Delete the Tasks"), error);
      return;
    }

  label = g_strdup_printf (ngettext ("Delete %zu task", "Delete %zu tasks", n_tasks), n_tasks);
  sp_document_replace (self->document, placement, NULL, label);
  sp_window_toast (
      self, ngettext ("Deleted %zu task and its traffic", "Deleted %zu tasks and their traffic", n_tasks),
      n_tasks);
}

/* The tasks that are selected with a link are only those that use it. */
static void
delete_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  guint link;

  if (sp_window_get_focused_cable (self, &link))
    sp_window_toast (self, _ ("A cable cannot be deleted. Press K to mark it as failed."));
  else if (sp_view_state_get_focus (self->state).kind == SP_FOCUS_RESOURCE)
    sp_window_toast (self, _ ("A link, port or bank cannot be deleted"));
  else
    delete_tasks (self);
}

static gboolean
accept_flow (SpWindow *self, const char *text, GError **error)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (get_committed (self));
  const SpEndpoint *flow_ends = sp_prompt_get_subject (self->prompt)->flow_ends;
  SpFlow flow = { .from = flow_ends[0], .messages = 1 };
  SpFocus focus = { SP_FOCUS_FLOW, draft->flows->len };
  g_autoptr (SpPlacement) placement = NULL;
  const SpWorkload *workload = NULL;
  g_autofree char *ends = NULL;
  g_autofree char *label = NULL;

  if (!sp_parse_size (text, &flow.bytes, error))
    return FALSE;

  sp_workload_draft_append_flow (draft, &flow, &flow_ends[1], 1, NULL);
  placement = place_draft (self, draft, error);
  if (placement == NULL)
    return FALSE;

  workload = sp_placement_get_workload (placement);
  ends = sp_workload_describe_flow (workload, sp_workload_flow (workload, focus.index));
  label = g_strdup_printf (_ ("Add the flow %s"), ends);
  sp_document_replace (self->document, placement, NULL, label);
  sp_view_state_set_focus (self->state, focus);
  return TRUE;
}

static void
ask_bytes (SpWindow *self, SpEndpoint from, SpEndpoint to)
{
  static const SpQuestion question = {
    .title = N_ ("Bytes of the flow"),
    .accept_label = N_ ("Add"),
    .hint = N_ ("A size, as in 4096, 2 MiB or 1.5 kB"),
    .accept = accept_flow,
  };

  sp_prompt_ask_about (self->prompt, &question, (SpSubject){ .flow_ends = { from, to } }, "64 KiB");
}

void
sp_window_ask_flow (SpWindow *self, SpTaskId from, SpTaskId to)
{
  sp_canvas_set_drawing_flows (self->canvas, FALSE);
  ask_bytes (self, sp_endpoint_task (from), sp_endpoint_task (to));
}

static void
draw_flow_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);

  sp_canvas_set_drawing_flows (self->canvas, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  sp_window_toast (self, _ ("Drag from one task to another, or press Space on each"));
}

static void
add_memory_flow_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  SpEndpoint memory = sp_endpoint_memory (SP_ALL_BANKS, 0, SP_LOCAL_CHIP);
  gsize n_tasks = 0;
  const SpTaskId *tasks = sp_window_require_selection (self, &n_tasks);

  if (n_tasks > 1)
    sp_window_toast (self, _ ("Select only one task"));
  else if (n_tasks == 1 && g_str_equal (name, "win.add-read"))
    ask_bytes (self, memory, sp_endpoint_task (tasks[0]));
  else if (n_tasks == 1)
    ask_bytes (self, sp_endpoint_task (tasks[0]), memory);
}

static gboolean
accept_collective (SpWindow *self, const char *text, GError **error)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (get_committed (self));
  SpFocus focus = { SP_FOCUS_COLLECTIVE, draft->collectives->len };
  gsize n_tasks = 0;
  const SpTaskId *tasks = sp_view_state_get_selection (self->state, &n_tasks);
  g_autoptr (SpPlacement) placement = NULL;
  guint64 bytes;

  if (n_tasks < 2)
    g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID, _ ("Select its members: at least two tasks"));
  if (n_tasks < 2 || !sp_parse_size (text, &bytes, error))
    return FALSE;

  sp_workload_draft_add_collective (draft, NULL, tasks, n_tasks, bytes)->kind = SP_COLLECTIVE_ALL_REDUCE;
  placement = place_draft (self, draft, error);
  if (placement == NULL)
    return FALSE;

  sp_document_replace (self->document, placement, NULL, _ ("Add a collective"));
  sp_view_state_set_focus (self->state, focus);
  sp_window_show_page (self, SP_SIDEBAR_DETAILS);
  return TRUE;
}

static void
add_collective_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const SpQuestion question = {
    .title = N_ ("Bytes of the collective"),
    .accept_label = N_ ("Add"),
    .hint = N_ ("The selected tasks all-reduce a tensor of this size. Details has other kinds."),
    .accept = accept_collective,
  };

  sp_prompt_ask (SP_WINDOW (widget)->prompt, &question, "64 KiB");
}

/* NULL, and a toast, if nothing is selected. */
static SpNocChoices *
list_noc_choices (SpWindow *self, const SpPlacement *placement)
{
  SpFocus focus = sp_view_state_get_focus (self->state);
  gsize n_tasks = 0;
  const SpTaskId *tasks = NULL;

  if (focus.kind == SP_FOCUS_FLOW)
    return sp_noc_choices_new_for_flow (placement, focus.index);

  tasks = sp_window_require_selection (self, &n_tasks);
  return tasks != NULL ? sp_noc_choices_new (placement, tasks, n_tasks) : NULL;
}

static void
change_nocs_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autoptr (SpPlacement) old = sp_document_copy_placement (self->document);
  g_autoptr (SpNocChoices) choices = list_noc_choices (self, old);
  g_autoptr (SpPlacement) placement = NULL;

  if (choices == NULL)
    return;

  const GArray *flows = choices->flows;

  if (flows->len == 0)
    {
      sp_window_toast (self, _ ("The selection has no flow that can change its NoC"));
      return;
    }

  placement = sp_placement_with_other_nocs (old, (const guint32 *) flows->data, flows->len);
  sp_document_replace (self->document, placement, NULL, _ ("Use the other NoC"));
  sp_window_toast (self, ngettext ("%u flow takes the other NoC", "%u flows take the other NoC", flows->len),
                   flows->len);
}

void
sp_window_install_workload_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.add-task", NULL, add_action);
  gtk_widget_class_install_action (widget_class, "win.rename-task", NULL, rename_action);
  gtk_widget_class_install_action (widget_class, "win.rename-document", NULL, rename_document_action);
  gtk_widget_class_install_action (widget_class, "win.delete-tasks", NULL, delete_action);
  gtk_widget_class_install_action (widget_class, "win.draw-flow", NULL, draw_flow_action);
  gtk_widget_class_install_action (widget_class, "win.add-collective", NULL, add_collective_action);
  gtk_widget_class_install_action (widget_class, "win.change-nocs", NULL, change_nocs_action);
  gtk_widget_class_install_action (widget_class, "win.add-read", NULL, add_memory_flow_action);
  gtk_widget_class_install_action (widget_class, "win.add-write", NULL, add_memory_flow_action);
}
