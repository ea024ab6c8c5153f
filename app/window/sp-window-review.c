#include "app/window/sp-window-private.h"
#include "model/include/sp-error.h"
#include "model/target/sp-resource-ids.h"

/* Makes one step of @remark at @index, as sp_remarks_with() does. */
static void
put_remark (SpWindow *self, guint index, SpRemark *remark, const char *label)
{
  g_autoptr (GPtrArray) remarks = sp_remarks_with (sp_document_get_remarks (self->document), index, remark);

  sp_document_set_remarks (self->document, remarks, label);
}

/* The index still holds, since any step closes the prompt. */
static gboolean
accept_remark (SpWindow *self, const char *text, GError **error)
{
  guint index = sp_prompt_get_subject (self->prompt)->remark;
  gboolean is_new = index == sp_document_get_remarks (self->document)->len;
  g_autoptr (SpRemark) remark
      = sp_remark_new (self->remark->topic, self->remark->name, text, self->remark->extra);

  if (text[0] == '\0')
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID, _ ("A remark needs some text"));
      return FALSE;
    }

  put_remark (self, index, remark, is_new ? _ ("Add a remark") : _ ("Change a remark"));
  g_object_set (self->review_pane, "show-remarks", TRUE, NULL);
  return TRUE;
}

/* Takes @remark. */
static void
ask (SpWindow *self, SpRemark *remark, guint index)
{
  static const SpQuestion questions[] = {
    [SP_TOPIC_TASK] = { N_ ("Remark on the task"), N_ ("Keep"),
                        N_ ("It is saved with the file, and goes in a report"), .accept = accept_remark },
    [SP_TOPIC_GROUP] = { N_ ("Remark on the group"), N_ ("Keep"),
                         N_ ("It is saved with the file, and goes in a report"), .accept = accept_remark },
    [SP_TOPIC_LINK] = { N_ ("Remark on the link"), N_ ("Keep"),
                        N_ ("It is saved with the file, and goes in a report"), .accept = accept_remark },
    [SP_TOPIC_WHOLE] = { N_ ("Remark on the whole"), N_ ("Keep"),
                         N_ ("For a task, a group or a link, select that first"), .accept = accept_remark },
  };

  g_clear_pointer (&self->remark, sp_remark_unref);
  self->remark = remark;
  sp_prompt_ask_about (self->prompt, &questions[remark->topic], (SpSubject){ .remark = index }, remark->text);
}

/* With no text yet; or NULL if the selection is not one thing. */
static SpRemark *
remark_on_selection (SpWindow *self)
{
  const SpWorkload *workload = sp_document_get_workload (self->document);
  SpFocus focus = sp_view_state_get_focus (self->state);
  gsize n_tasks;
  const SpTaskId *tasks = sp_view_state_get_selection (self->state, &n_tasks);
  const char *group = n_tasks > 0 ? sp_workload_task (workload, tasks[0])->group : NULL;

  if (focus.kind == SP_FOCUS_RESOURCE)
    {
      g_autofree char *id = sp_resource_get_id (sp_document_get_target (self->document), focus.index);

      return sp_remark_new (SP_TOPIC_LINK, id, "", NULL);
    }

  if (n_tasks == 0)
    return sp_remark_new (SP_TOPIC_WHOLE, "", "", NULL);
  if (n_tasks == 1)
    return sp_remark_new (SP_TOPIC_TASK, sp_workload_get_task_name (workload, tasks[0]), "", NULL);

  for (gsize i = 1; i < n_tasks; i++)
    if (sp_workload_task (workload, tasks[i])->group != group)
      return NULL;

  return group != NULL ? sp_remark_new (SP_TOPIC_GROUP, group, "", NULL) : NULL;
}

static void
add_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  guint n_remarks = sp_document_get_remarks (self->document)->len;
  g_autoptr (SpRemark) remark = remark_on_selection (self);

  if (n_remarks >= SP_MAX_REMARKS)
    sp_window_toast (self, _ ("A file holds at most %u remarks"), SP_MAX_REMARKS);
  else if (remark == NULL)
    sp_window_toast (self, _ ("Select one task, one group or one link, or nothing for the whole"));
  else if (!sp_window_ask_about_preview (self, name, parameter))
    ask (self, g_steal_pointer (&remark), n_remarks);
}

static void
change_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  const GPtrArray *remarks = sp_document_get_remarks (self->document);
  guint index = g_variant_get_uint32 (parameter);

  if (index >= remarks->len || sp_window_ask_about_preview (self, name, parameter))
    return;

  if (g_str_equal (name, "win.edit-remark"))
    ask (self, sp_remark_ref (remarks->pdata[index]), index);
  else
    put_remark (self, index, NULL, _ ("Delete a remark"));
}

/* Otherwise the keys would go on to a part that is hidden. */
static void
pane_changed_cb (SpWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (self->canvas != NULL && (focus == NULL || !gtk_widget_get_mapped (focus)))
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

void
sp_window_set_up_review (SpWindow *self)
{
  static const char *const properties[] = { "show-graph", "show-remarks" };

  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    {
      g_autoptr (GPropertyAction) action
          = g_property_action_new (properties[i], self->review_pane, properties[i]);

      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
      g_signal_connect_object (action, "notify::state", G_CALLBACK (pane_changed_cb), self,
                               G_CONNECT_SWAPPED);
    }

  g_settings_bind (self->settings, "show-graph", self->review_pane, "show-graph",
                   G_SETTINGS_BIND_GET_NO_CHANGES);
}

void
sp_window_install_review_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.add-remark", NULL, add_action);
  gtk_widget_class_install_action (widget_class, "win.edit-remark", "u", change_action);
  gtk_widget_class_install_action (widget_class, "win.delete-remark", "u", change_action);
}
