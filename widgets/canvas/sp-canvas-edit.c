/* What the pointer and the keys both do: select, carry and drop tasks, and draw flows. */
#include "model/constraints/sp-constraint.h"
#include "widgets/canvas/sp-canvas-private.h"

/* Milliseconds between looks at the survey. Each look repaints, so after the first they are rarer. */
#define FIRST_SURVEY_DELAY 12
#define SURVEY_INTERVAL 70

static gboolean
survey_cb (gpointer data)
{
  SpCanvas *self = data;
  gboolean is_finished;
  g_autoptr (GArray) drops = sp_surveyor_take (self->surveyor, &is_finished);

  for (guint i = 0; i < drops->len; i++)
    sp_scene_add_drop (self->scene, &g_array_index (drops, SpDrop, i));

  gtk_widget_queue_draw (GTK_WIDGET (self));
  self->survey_timeout = is_finished ? 0 : g_timeout_add (SURVEY_INTERVAL, survey_cb, self);
  return G_SOURCE_REMOVE;
}

void
sp_canvas_pick_up (SpCanvas *self, SpTaskId task)
{
  SpFocusKind focus = sp_view_state_get_focus (self->state).kind;
  const SpTaskId *tasks = &task;
  gsize n_tasks = 1;

  /* The tasks that come with a focus were not chosen to be moved together. A collective keeps it, so that its
   * ring follows. */
  if (!sp_view_state_is_selected (self->state, task)
      || (focus != SP_FOCUS_NONE && focus != SP_FOCUS_COLLECTIVE))
    sp_view_state_select (self->state, &task, 1);

  self->is_proposing = TRUE;
  sp_document_revert (self->document);
  self->is_proposing = FALSE;

  if (focus == SP_FOCUS_NONE)
    tasks = sp_view_state_get_selection (self->state, &n_tasks);
  self->carry = sp_carry_new (self->document, tasks, n_tasks,
                              sp_placement_get_site (sp_document_get_placement (self->document), task));
  self->hovered = SP_NO_TASK;
  self->surveyor
      = sp_surveyor_start (sp_document_get_evaluator (self->document), self->carry->tasks, self->carry->from);
  self->survey_timeout = g_timeout_add (FIRST_SURVEY_DELAY, survey_cb, self);

  sp_canvas_announce_carry (self);
  sp_canvas_refresh (self);
}

void
sp_canvas_carry_to (SpCanvas *self, SpSite site)
{
  gint64 start = g_get_monotonic_time ();

  if (sp_site_equal (site, self->carry->to))
    return;

  self->is_proposing = TRUE;
  sp_carry_move (self->carry, site);
  self->is_proposing = FALSE;
  self->carry_time += g_get_monotonic_time () - start;

  if (sp_target_has_site (self->scene->geometry->target, site))
    self->cursor = self->anchor = site;

  sp_canvas_announce_cursor (self);
  sp_canvas_announce_carry (self);
  sp_canvas_refresh (self);
}

/* Leaves the proposal as it is. */
void
sp_canvas_end_carry (SpCanvas *self)
{
  if (self->carry == NULL)
    return;

  g_clear_pointer (&self->carry, sp_carry_free);
  g_clear_pointer (&self->surveyor, sp_surveyor_stop);
  g_clear_handle_id (&self->survey_timeout, g_source_remove);
  sp_scene_clear_tint (self->scene);
  self->shows_loads = TRUE;
  sp_canvas_refresh (self);
}

void
sp_canvas_cancel (SpCanvas *self)
{
  sp_canvas_end_gesture (self);
  self->flow_source = SP_NO_TASK;

  if (self->carry != NULL)
    {
      sp_canvas_carry_to (self, self->carry->from);
      sp_canvas_end_carry (self);
      sp_canvas_announce_step (self);
      sp_canvas_update_status (self);
    }

  sp_canvas_refresh (self);
}

static void
commit (SpCanvas *self, GPtrArray *problems)
{
  const SpProblem *fault = sp_problems_find_error (problems);
  g_autoptr (GError) error = NULL;
  gboolean is_handled = FALSE;

  if (sp_problems_find_breach (problems) != NULL)
    g_signal_emit_by_name (self, "drop-blocked", problems, &is_handled);
  if (is_handled)
    return;

  if (fault != NULL)
    {
      sp_document_revert (self->document);
      sp_view_state_show_message (self->state, fault->message);
    }
  else if (sp_document_commit (self->document, NULL, &error))
    g_signal_emit_by_name (self, "dropped");
  else
    sp_view_state_show_message (self->state, error->message);
}

void
sp_canvas_drop (SpCanvas *self)
{
  g_autoptr (GPtrArray) problems = g_steal_pointer (&self->carry->problems);
  g_autofree char *refusal = g_steal_pointer (&self->carry->refusal);

  if (problems == NULL)
    sp_canvas_cancel (self);
  else
    {
      sp_canvas_end_carry (self);
      commit (self, problems);
    }

  if (refusal != NULL)
    sp_view_state_show_message (self->state, refusal);
}

void
sp_canvas_end_flow (SpCanvas *self, SpTaskId task)
{
  SpTaskId source = self->flow_source;

  self->flow_source = SP_NO_TASK;
  gtk_widget_queue_draw (GTK_WIDGET (self));

  if (source != SP_NO_TASK && task != SP_NO_TASK && task != source)
    g_signal_emit_by_name (self, "flow-drawn", source, task);
}

void
sp_canvas_toggle_task (SpCanvas *self, SpTaskId task)
{
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  gsize n_selected;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);

  for (gsize i = 0; i < n_selected; i++)
    if (selection[i] != task)
      g_array_append_val (tasks, selection[i]);
  if (tasks->len == n_selected)
    g_array_append_val (tasks, task);

  sp_view_state_select (self->state, (const SpTaskId *) tasks->data, tasks->len);
}

void
sp_canvas_select_box (SpCanvas *self, SpBox box, gboolean adds)
{
  g_autoptr (GArray) tasks = sp_scene_pick_tasks (sp_canvas_get_scene (self), box);
  gsize n_selected;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);

  if (adds)
    g_array_append_vals (tasks, selection, (guint) n_selected);

  sp_view_state_select (self->state, (const SpTaskId *) tasks->data, tasks->len);
}

void
sp_canvas_select_from_anchor (SpCanvas *self)
{
  SpBox box = sp_box_between (sp_geometry_locate_site (self->scene->geometry, self->anchor),
                              sp_geometry_locate_site (self->scene->geometry, self->cursor));

  sp_canvas_select_box (self, sp_box_grow (box, SP_TILE_REACH), FALSE);
}

void
sp_canvas_ask_for_menu (SpCanvas *self, SpTaskId task, SpPoint point)
{
  if (task != SP_NO_TASK && !sp_view_state_is_selected (self->state, task))
    sp_view_state_select (self->state, &task, 1);

  g_signal_emit_by_name (self, "context-menu", point.x, point.y);
}
