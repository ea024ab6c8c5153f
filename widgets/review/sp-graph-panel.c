#include "widgets/review/sp-graph-panel.h"

#include <glib/gi18n.h>

#include "widgets/review/sp-graph-area.h"

/* For a first layout, before the panel has its size. */
#define USUAL_ROOM ((SpPoint){ 360, 560 })

struct _SpGraphPanel
{
  SpPanel parent_instance;

  GtkToggleButton *by_section;
  AdwBin *area_bin;
  GtkLabel *note;
  SpGraphArea *area;

  /* What is wanted */
  SpWorkload *workload;
  SpFoldBy by;
  GArray *open; /* or NULL */
  gboolean is_laid_out;
};

typedef struct
{
  SpWorkload *workload;
  SpFoldBy by;
  GArray *open;
  SpTheme theme;
  char *font_family;
  SpPoint room;
} Job;

G_DEFINE_FINAL_TYPE (SpGraphPanel, sp_graph_panel, SP_TYPE_PANEL)

static void
job_free (Job *job)
{
  sp_workload_unref (job->workload);
  g_clear_pointer (&job->open, g_array_unref);
  g_free (job->font_family);
  g_free (job);
}

static void
lay_out_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  g_autoptr (SpPen) pen = sp_pen_new (&job->theme, job->font_family);
  g_autoptr (SpDiagram) diagram = sp_diagram_new (job->workload, job->by, job->open);
  GError *error = NULL;
  SpDiagramLayout *layout;

  if (g_task_return_error_if_cancelled (task))
    return;

  layout = sp_diagram_layout_new (g_steal_pointer (&diagram), pen, job->room, &error);
  if (layout != NULL)
    g_task_return_pointer (task, layout, (GDestroyNotify) sp_diagram_layout_free);
  else
    g_task_return_error (task, error);
}

static void
show_note (SpGraphPanel *self, const char *text)
{
  gtk_label_set_text (self->note, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->note), text != NULL);
}

static const SpNode *
get_cursor (SpGraphPanel *self)
{
  guint node = sp_graph_area_get_cursor (self->area);

  return node != SP_NO_INDEX ? sp_diagram_node (sp_graph_area_get_layout (self->area)->diagram, node) : NULL;
}

static void
update_actions (SpGraphPanel *self)
{
  const SpNode *node = self->is_laid_out ? get_cursor (self) : NULL;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "graph.unfold", node != NULL && node->n_parts > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "graph.fold", node != NULL && sp_node_has_parent (node));
}

/* Takes @open. */
static void
want (SpGraphPanel *self, SpFoldBy by, GArray *open)
{
  g_clear_pointer (&self->open, g_array_unref);
  self->by = by;
  self->open = open;
  self->is_laid_out = FALSE;
  update_actions (self);
}

/* At once, even while hidden: the old layout's tasks and flows may be gone. */
static void
follow_workload (SpGraphPanel *self)
{
  SpWorkload *workload = sp_document_get_workload (sp_panel_get_document (SP_PANEL (self)));
  g_autoptr (SpWorkload) old = self->workload;

  self->workload = sp_workload_ref (workload);
  if (old == workload)
    return;

  if (old == NULL || sp_workload_get_n_tasks (old) != sp_workload_get_n_tasks (workload)
      || sp_workload_get_n_phases (old) != sp_workload_get_n_phases (workload))
    want (self, SP_FOLD_AS_SUITS, NULL);

  self->is_laid_out = FALSE;
  sp_graph_area_set_layout (self->area, NULL);
}

static void
sp_graph_panel_refresh (SpPanel *panel)
{
  SpGraphPanel *self = SP_GRAPH_PANEL (panel);
  GtkWidget *area = GTK_WIDGET (self->area);
  SpPoint room = { gtk_widget_get_width (area), gtk_widget_get_height (area) };
  const SpPen *pen;
  Job *job;

  if (self->is_laid_out)
    return;

  pen = sp_graph_area_get_pen (self->area);
  job = g_new (Job, 1);
  *job = (Job){
    .workload = sp_workload_ref (self->workload),
    .by = self->by,
    .open = self->open != NULL ? g_array_ref (self->open) : NULL,
    .theme = pen->theme,
    .font_family
    = g_strdup (pango_font_description_get_family (pango_context_get_font_description (pen->context))),
    .room = room.x > 0 && room.y > 0 ? room : USUAL_ROOM,
  };
  gtk_widget_set_cursor_from_name (area, "progress");
  sp_panel_run (panel, lay_out_in_thread, job, (GDestroyNotify) job_free);
}

static void
sp_graph_panel_finish (SpPanel *panel, GTask *task)
{
  SpGraphPanel *self = SP_GRAPH_PANEL (panel);
  g_autoptr (GError) error = NULL;
  SpDiagramLayout *layout = g_task_propagate_pointer (task, &error);
  g_autofree char *omissions = layout != NULL ? sp_diagram_describe_omissions (layout->diagram) : NULL;

  if (layout != NULL)
    want (self, layout->diagram->by, g_array_ref (layout->diagram->open));

  self->is_laid_out = TRUE;
  sp_graph_area_set_layout (self->area, layout);
  gtk_widget_set_cursor (GTK_WIDGET (self->area), NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->by_section),
                          layout != NULL && sp_workload_get_n_phases (self->workload) > 1);
  gtk_toggle_button_set_active (self->by_section, self->by == SP_FOLD_BY_SECTION);

  if (layout == NULL)
    show_note (self, error->message);
  else if (sp_workload_is_traffic_unknown (self->workload))
    show_note (self, _ ("No traffic in this file"));
  else
    show_note (self, layout->diagram->nodes->len == 0 ? _ ("No tasks yet") : omissions);
}

static void
by_section_toggled_cb (SpGraphPanel *self)
{
  gboolean by_section = gtk_toggle_button_get_active (self->by_section);

  if (by_section == (self->by == SP_FOLD_BY_SECTION))
    return;

  want (self, by_section ? SP_FOLD_BY_SECTION : SP_FOLD_BY_GROUP, NULL);
  sp_panel_invalidate (SP_PANEL (self));
}

static void
fold_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpGraphPanel *self = SP_GRAPH_PANEL (widget);
  const SpDiagram *diagram = sp_graph_area_get_layout (self->area)->diagram;
  guint node = sp_graph_area_get_cursor (self->area);
  g_autoptr (GError) error = NULL;
  GArray *open = g_str_equal (name, "graph.fold") ? sp_diagram_fold (diagram, node)
                                                  : sp_diagram_unfold (diagram, node, &error);

  if (open == NULL)
    {
      sp_panel_refuse (SP_PANEL (self), error);
      return;
    }

  want (self, diagram->by, open);
  sp_panel_invalidate (SP_PANEL (self));
}

static void
fit_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_graph_area_fit (SP_GRAPH_PANEL (widget)->area);
}

GArray *
sp_graph_panel_dup_folding (SpGraphPanel *self, SpFoldBy *by)
{
  *by = self->by;
  return self->open != NULL ? g_array_ref (self->open) : NULL;
}

static void
sp_graph_panel_finalize (GObject *object)
{
  SpGraphPanel *self = SP_GRAPH_PANEL (object);

  g_clear_pointer (&self->workload, sp_workload_unref);
  g_clear_pointer (&self->open, g_array_unref);

  G_OBJECT_CLASS (sp_graph_panel_parent_class)->finalize (object);
}

static void
sp_graph_panel_class_init (SpGraphPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_graph_panel_finalize;
  SP_PANEL_CLASS (klass)->refresh = sp_graph_panel_refresh;
  SP_PANEL_CLASS (klass)->finish = sp_graph_panel_finish;

  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-graph-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpGraphPanel, by_section);
  gtk_widget_class_bind_template_child (widget_class, SpGraphPanel, area_bin);
  gtk_widget_class_bind_template_child (widget_class, SpGraphPanel, note);
  gtk_widget_class_bind_template_callback (widget_class, by_section_toggled_cb);

  gtk_widget_class_install_action (widget_class, "graph.unfold", NULL, fold_action);
  gtk_widget_class_install_action (widget_class, "graph.fold", NULL, fold_action);
  gtk_widget_class_install_action (widget_class, "graph.fit", NULL, fit_action);
}

static void
sp_graph_panel_init (SpGraphPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sp_graph_panel_new (SpViewState *state)
{
  SpGraphPanel *self = SP_GRAPH_PANEL (sp_panel_new (SP_TYPE_GRAPH_PANEL, state));

  self->area = sp_graph_area_new (state);
  adw_bin_set_child (self->area_bin, GTK_WIDGET (self->area));
  g_signal_connect_object (self->area, "cursor-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  sp_panel_watch (SP_PANEL (self), "document-changed", G_CALLBACK (follow_workload));
  follow_workload (self);
  return GTK_WIDGET (self);
}
