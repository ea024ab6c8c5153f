#include "widgets/panels/inspector/sp-inspector.h"

#include <glib/gi18n.h>

#include "model/base/sp-units.h"
#include "model/cost/sp-traffic.h"
#include "model/workload/sp-workload-edit.h"
#include "widgets/panels/inspector/sp-inspect.h"
#include "widgets/panels/inspector/sp-noc-panel.h"
#include "widgets/panels/inspector/sp-property-form.h"
#include "widgets/panels/sp-sharing-panel.h"
#include "widgets/sp-focus.h"

struct _SpInspector
{
  SpPanel parent_instance;

  GtkWidget *back;
  GtkLabel *kind;
  GtkLabel *title;
  GtkToggleButton *pin;
  GtkWidget *rename_document;
  GtkWidget *delete_flow;
  GtkWidget *delete_collective;
  AdwBin *nocs;
  AdwBin *form;
  AdwBin *sharing;
  SpSheet *sheet;

  SpFocus shown;
  SpFocus way_back; /* the resource among whose flows the one on show was chosen */
};

typedef struct
{
  SpPlacement *placement;
  guint phase;
  guint32 resource;
} ShareQuery;

G_DEFINE_FINAL_TYPE (SpInspector, sp_inspector, SP_TYPE_PANEL)

static SpViewState *
get_state (SpInspector *self)
{
  return sp_panel_get_state (SP_PANEL (self));
}

static void
share_query_free (ShareQuery *query)
{
  sp_placement_unref (query->placement);
  g_free (query);
}

static void
find_shares_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const ShareQuery *query = data;

  g_task_return_pointer (task, sp_traffic_find_shares (query->placement, query->phase, query->resource),
                         (GDestroyNotify) g_array_unref);
}

/* Keyboard focus on a row would be lost with the row. */
static void
clear_sheet (SpInspector *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->sheet)) != NULL)
    gtk_widget_grab_focus (self->back);

  sp_sheet_clear (self->sheet);
}

static void
sp_inspector_finish (SpPanel *panel, GTask *task)
{
  SpInspector *self = SP_INSPECTOR (panel);
  g_autoptr (GArray) shares = g_task_propagate_pointer (task, NULL);

  clear_sheet (self);
  sp_inspect_resource (self->sheet, get_state (self), shares);
}

static void
take_heading (SpInspector *self, const char *kind, char *title)
{
  gtk_label_set_text (self->kind, kind);
  gtk_label_set_text (self->title, title);
  g_free (title);
}

static void
show_resource (SpInspector *self, SpFocus focus)
{
  SpDocument *document = sp_panel_get_document (SP_PANEL (self));
  guint phase = sp_view_state_get_overlay (get_state (self))->phase;
  SpBottleneck bottleneck = sp_evaluator_get_bottleneck (sp_document_get_evaluator (document), phase);
  gboolean is_bottleneck = bottleneck.limit == SP_LIMIT_RESOURCE && bottleneck.resource == focus.index;
  ShareQuery query = { sp_document_copy_placement (document), phase, focus.index };

  take_heading (self, is_bottleneck ? _ ("Bottleneck") : _ ("Resource"),
                sp_focus_describe (focus, query.placement));
  sp_panel_run (SP_PANEL (self), find_shares_in_thread, g_memdup2 (&query, sizeof query),
                (GDestroyNotify) share_query_free);
}

static void
show_flow (SpInspector *self, SpFocus focus)
{
  SpDocument *document = sp_panel_get_document (SP_PANEL (self));
  const SpPlacement *placement = sp_document_get_placement (document);

  take_heading (self, _ ("Flow"), sp_focus_describe (focus, placement));
  sp_inspect_flow (self->sheet, get_state (self));
}

static void
show_tasks (SpInspector *self, const SpTaskId *tasks, gsize n_tasks)
{
  const SpPlacement *placement = sp_document_get_placement (sp_panel_get_document (SP_PANEL (self)));
  g_autofree char *count = sp_format_count (n_tasks);
  gboolean all_pinned = TRUE;

  for (gsize i = 0; i < n_tasks; i++)
    all_pinned &= sp_placement_is_pinned (placement, tasks[i]) != 0;
  gtk_toggle_button_set_active (self->pin, all_pinned);

  if (n_tasks == 1)
    take_heading (self, _ ("Task"),
                  sp_workload_describe_task (sp_placement_get_workload (placement), tasks[0]));
  else
    take_heading (self, _ ("Selection"), g_strdup_printf (ngettext ("%s task", "%s tasks", n_tasks), count));

  sp_inspect_tasks (self->sheet, get_state (self));
}

static void
offer_button (SpInspector *self, GtkWidget *button, gboolean is_offered)
{
  gtk_widget_set_visible (button, is_offered);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), gtk_actionable_get_action_name (GTK_ACTIONABLE (button)),
                                 is_offered);
}

static void
show_controls (SpInspector *self, SpFocus focus, gsize n_tasks)
{
  gboolean can_edit = sp_property_form_applies (get_state (self));
  gboolean has_focus = focus.kind != SP_FOCUS_NONE;

  gtk_widget_set_visible (self->back, has_focus || n_tasks > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->pin), !has_focus && n_tasks > 0);
  gtk_widget_set_visible (self->rename_document, can_edit && !has_focus && n_tasks == 0);
  offer_button (self, self->delete_flow, can_edit && focus.kind == SP_FOCUS_FLOW);
  offer_button (self, self->delete_collective, can_edit && focus.kind == SP_FOCUS_COLLECTIVE);
  gtk_widget_set_visible (GTK_WIDGET (self->form), can_edit);
  gtk_widget_set_visible (GTK_WIDGET (self->nocs), sp_noc_panel_applies (get_state (self)));
  gtk_widget_set_visible (GTK_WIDGET (self->sharing),
                          !has_focus && sp_sharing_panel_applies (get_state (self)));
}

static void
remember_way_back (SpInspector *self, SpFocus focus)
{
  gboolean is_traffic = focus.kind == SP_FOCUS_FLOW || focus.kind == SP_FOCUS_COLLECTIVE;

  if (!sp_focus_equal (focus, self->shown))
    self->way_back
        = is_traffic && self->shown.kind == SP_FOCUS_RESOURCE ? self->shown : (SpFocus){ SP_FOCUS_NONE };

  self->shown = focus;
}

static void
sp_inspector_refresh (SpPanel *panel)
{
  SpInspector *self = SP_INSPECTOR (panel);
  SpDocument *document = sp_panel_get_document (panel);
  const char *name = sp_document_get_info (document)->name;
  SpFocus focus = sp_view_state_get_focus (get_state (self));
  gsize n_tasks;
  const SpTaskId *tasks = sp_view_state_get_selection (get_state (self), &n_tasks);

  remember_way_back (self, focus);
  show_controls (self, focus, n_tasks);
  clear_sheet (self);

  if (focus.kind == SP_FOCUS_RESOURCE)
    show_resource (self, focus);
  else if (focus.kind == SP_FOCUS_FLOW)
    show_flow (self, focus);
  else if (focus.kind == SP_FOCUS_COLLECTIVE)
    {
      take_heading (self, _ ("Collective"), sp_focus_describe (focus, sp_document_get_placement (document)));
      sp_inspect_collective (self->sheet, get_state (self));
    }
  else if (n_tasks > 0)
    show_tasks (self, tasks, n_tasks);
  else
    {
      take_heading (self, _ ("Nothing is selected"), g_strdup (name != NULL ? name : _ ("Workload")));
      sp_inspect_document (self->sheet, document);
    }
}

/* Only tasks show their problems, and an answer that comes during a drag can wait for its end. */
static void
problems_changed_cb (SpInspector *self)
{
  gsize n;

  sp_view_state_get_selection (get_state (self), &n);
  if (self->shown.kind == SP_FOCUS_NONE && n > 0)
    sp_panel_invalidate_after_proposal (SP_PANEL (self));
}

static void
delete_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpInspector *self = SP_INSPECTOR (widget);
  gboolean is_flow = self->shown.kind == SP_FOCUS_FLOW;
  g_autoptr (SpPlacement) old = sp_document_copy_placement (sp_panel_get_document (SP_PANEL (self)));
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (sp_placement_get_workload (old));
  g_autoptr (SpPlacement) placement = NULL;
  g_autoptr (GError) error = NULL;

  g_array_remove_index (is_flow ? draft->flows : draft->collectives, self->shown.index);
  placement = sp_placement_with_draft (old, draft, &error);
  sp_panel_replace (SP_PANEL (self), placement, is_flow ? _ ("Delete a flow") : _ ("Delete a collective"),
                    error);
}

static void
pin_toggled_cb (SpInspector *self)
{
  gsize n_tasks;
  const SpTaskId *tasks = sp_view_state_get_selection (get_state (self), &n_tasks);

  if (!sp_panel_is_refreshing (SP_PANEL (self)))
    sp_document_set_pinned (sp_panel_get_document (SP_PANEL (self)), tasks, n_tasks,
                            gtk_toggle_button_get_active (self->pin));
}

static void
back_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpInspector *self = SP_INSPECTOR (widget);

  sp_view_state_set_focus (get_state (self), self->way_back);
}

static void
select_group_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const SpWorkload *workload = sp_document_get_workload (sp_panel_get_document (SP_PANEL (widget)));
  SpTaskId first = g_variant_get_uint32 (parameter);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (SpTaskId task = first; task < sp_workload_get_n_tasks (workload); task++)
    if (sp_workload_task (workload, task)->group == sp_workload_task (workload, first)->group)
      g_array_append_val (tasks, task);

  sp_view_state_select (get_state (SP_INSPECTOR (widget)), (const SpTaskId *) tasks->data, tasks->len);
}

static void
sp_inspector_class_init (SpInspectorClass *klass)
{
  static const char *const stale_signals[] = { "selection-changed", "overlay-changed", NULL };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SP_PANEL_CLASS (klass)->refresh = sp_inspector_refresh;
  SP_PANEL_CLASS (klass)->shows_times = TRUE;
  SP_PANEL_CLASS (klass)->finish = sp_inspector_finish;
  SP_PANEL_CLASS (klass)->stale_signals = stale_signals;

  g_type_ensure (SP_TYPE_SHEET);
  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-inspector.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpInspector, back);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, kind);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, title);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, pin);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, rename_document);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, delete_flow);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, delete_collective);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, nocs);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, form);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, sharing);
  gtk_widget_class_bind_template_child (widget_class, SpInspector, sheet);
  gtk_widget_class_bind_template_callback (widget_class, pin_toggled_cb);

  gtk_widget_class_install_action (widget_class, "inspector.back", NULL, back_action);
  gtk_widget_class_install_action (widget_class, "inspector.delete-flow", NULL, delete_action);
  gtk_widget_class_install_action (widget_class, "inspector.delete-collective", NULL, delete_action);
  gtk_widget_class_install_action (widget_class, "inspector.select-group", "u", select_group_action);
}

static void
sp_inspector_init (SpInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sp_inspector_new (SpViewState *state)
{
  SpInspector *self = SP_INSPECTOR (sp_panel_new (SP_TYPE_INSPECTOR, state));

  adw_bin_set_child (self->nocs, sp_noc_panel_new (state));
  adw_bin_set_child (self->form, sp_property_form_new (state));
  adw_bin_set_child (self->sharing, sp_sharing_panel_new (state));
  sp_panel_watch (SP_PANEL (self), "problems-changed", G_CALLBACK (problems_changed_cb));

  return GTK_WIDGET (self);
}
