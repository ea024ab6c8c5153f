#include "widgets/timeline/sp-timeline-pane.h"

#include <glib/gi18n.h>

#include "widgets/parts/sp-panel.h"
#include "widgets/timeline/sp-timeline-area.h"

#define ZOOM_STEP 2

static const struct
{
  const char *name;
  const char *label;
} scopes[] = {
  [SP_TIMELINE_BY_SITE] = { "sites", N_ ("Sites") },
  [SP_TIMELINE_BY_GROUP] = { "groups", N_ ("Groups") },
  [SP_TIMELINE_BY_PHASE] = { "phases", N_ ("Phases") },
  [SP_TIMELINE_BY_RESOURCE] = { "links", N_ ("Links and Cables") },
};

enum
{
  PROP_ROWS = 1,
  PROP_RECORDED,
};

struct _SpTimelinePane
{
  GtkBox parent_instance;

  GtkOverlay *overlay;
  GtkMenuButton *menu_button;
  GtkLabel *note;
  GtkScrollbar *scrollbar;
  SpTimelineArea *area;

  SpViewState *state;
  SpTimelineScope scope;
  gboolean shows_recorded;
  gboolean is_stale;
  gboolean is_working;
};

G_DEFINE_FINAL_TYPE (SpTimelinePane, sp_timeline_pane, GTK_TYPE_BOX)

/* Whether its tasks, flows and resources are still the document's. */
static gboolean
is_of_document (SpTimelinePane *self, const SpTimeline *timeline)
{
  SpDocument *document = sp_view_state_get_document (self->state);

  return sp_placement_get_workload (timeline->placement) == sp_document_get_workload (document)
         && sp_placement_get_target (timeline->placement) == sp_document_get_target (document);
}

static const char *
choose_note (SpDocument *document)
{
  const SpCost *cost = sp_document_get_cost (document);

  if (sp_workload_is_traffic_unknown (sp_document_get_workload (document)))
    return _ ("No traffic in this file");
  if (cost->is_pending)
    return _ ("Working out the schedule…");

  return cost->cycles == 0 ? _ ("Nothing is sent or computed yet") : NULL;
}

static void
finish_in_thread (GTask *task, gpointer source, gpointer timeline, GCancellable *cancellable)
{
  sp_timeline_finish (timeline);
  g_task_return_pointer (task, timeline, (GDestroyNotify) sp_timeline_free);
}

static void catch_up (SpTimelinePane *self);

static void
finished_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (SpTimelinePane) self = user_data;
  g_autoptr (SpTimeline) timeline = g_task_propagate_pointer (G_TASK (result), NULL);

  self->is_working = FALSE;
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      self->is_stale = TRUE;
      return;
    }

  if (is_of_document (self, timeline))
    sp_timeline_area_set_timeline (self->area, g_steal_pointer (&timeline));
  catch_up (self);
}

/* One worker at a time, so a drag is followed as closely as that allows. */
static void
catch_up (SpTimelinePane *self)
{
  SpDocument *document = sp_view_state_get_document (self->state);
  gboolean is_pending = sp_document_get_cost (document)->is_pending;
  guint64 measured = sp_document_get_measured_cycles (document);
  const char *note = choose_note (document);
  g_autoptr (GTask) task = NULL;

  gtk_label_set_text (self->note, note != NULL ? note : "");
  gtk_widget_set_visible (GTK_WIDGET (self->note), note != NULL);
  gtk_widget_set_opacity (GTK_WIDGET (self->area), is_pending ? 0.4 : 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "timeline.recorded", measured > 0);
  if (!self->is_stale || self->is_working || is_pending)
    return;

  self->is_stale = FALSE;
  self->is_working = TRUE;
  task = g_task_new (NULL, NULL, finished_cb, g_object_ref (self));
  g_task_set_task_data (task,
                        sp_timeline_new (sp_document_get_evaluator (document), self->scope,
                                         self->shows_recorded ? measured : 0),
                        NULL);
  g_task_run_in_thread (task, finish_in_thread);
}

static void
invalidate (SpTimelinePane *self)
{
  self->is_stale = TRUE;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    catch_up (self);
}

static void
document_changed_cb (SpTimelinePane *self, SpChange change)
{
  const SpTimeline *shown = sp_timeline_area_get_chart (self->area)->timeline;

  if (shown != NULL && !is_of_document (self, shown))
    sp_timeline_area_set_timeline (self->area, NULL);
  if (change & (SP_CHANGE_SITES | SP_CHANGE_STRUCTURE | SP_CHANGE_TIME))
    invalidate (self);
}

static void
zoom_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_timeline_area_zoom (SP_TIMELINE_PANE (widget)->area,
                         g_str_equal (name, "timeline.zoom-in") ? ZOOM_STEP : 1.0 / ZOOM_STEP);
}

static void
fit_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_timeline_area_show (SP_TIMELINE_PANE (widget)->area, 0, G_MAXDOUBLE);
}

static void
sp_timeline_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (sp_timeline_pane_parent_class)->map (widget);
  catch_up (SP_TIMELINE_PANE (widget));
}

static gboolean
sp_timeline_pane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (SP_TIMELINE_PANE (widget)->area));
}

static void
sp_timeline_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SpTimelinePane *self = SP_TIMELINE_PANE (object);

  if (id == PROP_ROWS)
    g_value_set_string (value, scopes[self->scope].name);
  else
    g_value_set_boolean (value, self->shows_recorded);
}

static void
sp_timeline_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SpTimelinePane *self = SP_TIMELINE_PANE (object);

  if (id == PROP_RECORDED)
    self->shows_recorded = g_value_get_boolean (value);
  for (guint i = 0; id == PROP_ROWS && i < G_N_ELEMENTS (scopes); i++)
    if (g_strcmp0 (scopes[i].name, g_value_get_string (value)) == 0)
      self->scope = i;

  gtk_menu_button_set_label (self->menu_button, _ (scopes[self->scope].label));
  invalidate (self);
}

static void
sp_timeline_pane_finalize (GObject *object)
{
  g_object_unref (SP_TIMELINE_PANE (object)->state);
  G_OBJECT_CLASS (sp_timeline_pane_parent_class)->finalize (object);
}

static void
sp_timeline_pane_class_init (SpTimelinePaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = sp_timeline_pane_get_property;
  object_class->set_property = sp_timeline_pane_set_property;
  object_class->finalize = sp_timeline_pane_finalize;
  widget_class->map = sp_timeline_pane_map;
  widget_class->grab_focus = sp_timeline_pane_grab_focus;

  g_object_class_install_property (object_class, PROP_ROWS,
                                   g_param_spec_string ("rows", NULL, NULL, NULL, flags));
  g_object_class_install_property (object_class, PROP_RECORDED,
                                   g_param_spec_boolean ("recorded", NULL, NULL, TRUE, flags));

  gtk_widget_class_set_template_from_resource (widget_class, SP_PANEL_RESOURCE ("sp-timeline-pane.ui"));
  gtk_widget_class_bind_template_child (widget_class, SpTimelinePane, overlay);
  gtk_widget_class_bind_template_child (widget_class, SpTimelinePane, menu_button);
  gtk_widget_class_bind_template_child (widget_class, SpTimelinePane, note);
  gtk_widget_class_bind_template_child (widget_class, SpTimelinePane, scrollbar);

  gtk_widget_class_install_property_action (widget_class, "timeline.rows", "rows");
  gtk_widget_class_install_property_action (widget_class, "timeline.recorded", "recorded");
  gtk_widget_class_install_action (widget_class, "timeline.zoom-in", NULL, zoom_action);
  gtk_widget_class_install_action (widget_class, "timeline.zoom-out", NULL, zoom_action);
  gtk_widget_class_install_action (widget_class, "timeline.fit", NULL, fit_action);
}

static void
sp_timeline_pane_init (SpTimelinePane *self)
{
  self->shows_recorded = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sp_timeline_pane_new (SpViewState *state)
{
  SpTimelineScope scope
      = sp_timeline_choose_scope (sp_document_get_workload (sp_view_state_get_document (state)));
  SpTimelinePane *self = g_object_new (SP_TYPE_TIMELINE_PANE, "rows", scopes[scope].name, NULL);

  self->state = g_object_ref (state);
  self->area = sp_timeline_area_new (state, gtk_scrollbar_get_adjustment (self->scrollbar));
  gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->area));
  g_signal_connect_object (state, "document-changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

SpTimelineExtract
sp_timeline_pane_get_extract (SpTimelinePane *self)
{
  const SpChart *chart = sp_timeline_area_get_chart (self->area);
  gboolean is_zoomed = chart->timeline != NULL && chart->length < chart->timeline->span;

  return (SpTimelineExtract){ self->scope, !self->shows_recorded, chart->start,
                              is_zoomed ? chart->length : G_MAXDOUBLE };
}
