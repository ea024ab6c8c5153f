#include <adwaita.h>
#include <glib/gi18n.h>

#include "widgets/canvas/sp-widget-pen.h"
#include "widgets/sp-focus.h"
#include "widgets/timeline/sp-timeline-area-private.h"

G_DEFINE_FINAL_TYPE (SpTimelineArea, sp_timeline_area, GTK_TYPE_WIDGET)

const SpChart *
sp_timeline_area_get_chart (SpTimelineArea *self)
{
  return &self->chart;
}

void
sp_timeline_area_show (SpTimelineArea *self, double start, double length)
{
  if (self->timeline == NULL)
    return;

  sp_chart_show (&self->chart, start, length);
  self->is_fitted = self->chart.length >= self->timeline->span;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sp_timeline_area_pan (SpTimelineArea *self, double dx, double dy)
{
  const SpChart *chart = &self->chart;

  sp_timeline_area_show (self, sp_chart_get_cycles (chart, sp_chart_get_plot (chart).x0 + dx), chart->length);
  gtk_adjustment_set_value (self->rows, chart->scroll + dy);
}

void
sp_timeline_area_zoom_at (SpTimelineArea *self, double factor, double x)
{
  if (self->timeline == NULL)
    return;

  sp_chart_zoom (&self->chart, factor, x);
  sp_timeline_area_show (self, self->chart.start, self->chart.length);
}

void
sp_timeline_area_zoom (SpTimelineArea *self, double factor)
{
  const SpChart *chart = &self->chart;
  double pivot
      = chart->moment == SP_NO_MOMENT && self->cursor.bar != NULL ? self->cursor.bar->start : chart->moment;

  if (pivot < chart->start || pivot > chart->start + chart->length)
    pivot = chart->start + chart->length / 2;

  sp_timeline_area_zoom_at (self, factor, sp_chart_get_x (chart, pivot));
}

void
sp_timeline_area_enlarge (SpTimelineArea *self)
{
  const SpBar *bar = self->cursor.bar;

  if (bar != NULL)
    sp_timeline_area_show (self, bar->start - 0.05 * (bar->end - bar->start), 1.1 * (bar->end - bar->start));
}

void
sp_timeline_area_scrub (SpTimelineArea *self, double cycles)
{
  const SpEvaluator *evaluator = sp_document_get_evaluator (sp_view_state_get_document (self->state));

  if (self->timeline != NULL && !sp_evaluator_get_cost (evaluator)->is_pending)
    sp_view_state_set_moment (self->state,
                              sp_moment_new (evaluator, CLAMP (cycles, 0, self->timeline->span)));
}

void
sp_timeline_area_reveal_row (SpTimelineArea *self, guint row)
{
  double height = sp_chart_get_row_height (&self->chart);

  if (row >= self->timeline->n_pinned)
    gtk_adjustment_clamp_page (self->rows, (row - self->timeline->n_pinned) * height,
                               (row + 1 - self->timeline->n_pinned) * height);
}

static char *
explain (SpTimelineArea *self, SpChartHit hit)
{
  return hit.bar != NULL ? sp_timeline_explain_bar (self->timeline, hit.bar)
                         : sp_timeline_explain_row (self->timeline, hit.row);
}

/* Appends the tasks that @hit stands for, unless it stands for a focus. */
static SpFocus
interpret (SpTimelineArea *self, SpChartHit hit, GArray *tasks)
{
  const SpTimelineRow *row = sp_timeline_row (self->timeline, hit.row);
  const SpEvaluator *evaluator = sp_document_get_evaluator (sp_view_state_get_document (self->state));
  SpFocus focus = hit.bar != NULL ? sp_chart_get_focus (hit.bar) : (SpFocus){ SP_FOCUS_NONE };

  if (focus.kind != SP_FOCUS_NONE)
    return focus;
  if (row->kind == SP_TIMELINE_RESOURCE)
    return (SpFocus){ SP_FOCUS_RESOURCE, row->subject };

  if (hit.bar != NULL && hit.bar->kind == SP_BAR_CAUSE)
    {
      SpBottleneck limit = sp_evaluator_get_bottleneck (evaluator, hit.bar->phase);

      g_array_append_vals (tasks, &limit.task, limit.task != SP_NO_TASK);
      return sp_focus_from_bottleneck (&limit, sp_evaluator_get_placement (evaluator));
    }

  if (hit.bar != NULL && hit.bar->kind == SP_BAR_STEP)
    g_array_append_vals (tasks, &hit.bar->index, 1);
  else
    sp_timeline_list_tasks (self->timeline, hit.row, tasks);

  return focus;
}

void
sp_timeline_area_select (SpTimelineArea *self, SpChartHit hit, gboolean extends)
{
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autofree char *words = hit.row != SP_NO_ROW ? explain (self, hit) : g_strdup ("");
  SpFocus focus = hit.row != SP_NO_ROW ? interpret (self, hit, tasks) : (SpFocus){ SP_FOCUS_NONE };
  gsize n_selected;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);

  self->cursor = hit;
  self->is_selecting = TRUE;
  g_array_append_vals (tasks, selection, extends ? (guint) n_selected : 0);
  if (focus.kind != SP_FOCUS_NONE)
    sp_view_state_set_focus (self->state, focus);
  else
    sp_view_state_select (self->state, (const SpTaskId *) tasks->data, tasks->len);
  sp_view_state_reveal (self->state);
  self->is_selecting = FALSE;

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
}

/* Puts the cursor on the row of the first selected task, and that in view. */
static void
follow_selection (SpTimelineArea *self)
{
  gsize n_selected;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);
  gboolean is_of_tasks = n_selected > 0 && sp_view_state_get_focus (self->state).kind == SP_FOCUS_NONE;

  self->cursor = (SpChartHit){ is_of_tasks && self->timeline != NULL
                                   ? sp_timeline_find_row (self->timeline, selection[0])
                                   : SP_NO_ROW };
  if (self->cursor.row != SP_NO_ROW)
    sp_timeline_area_reveal_row (self, self->cursor.row);
}

static void
selection_changed_cb (SpTimelineArea *self)
{
  if (!self->is_selecting)
    follow_selection (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
moment_changed_cb (SpTimelineArea *self)
{
  const SpMoment *moment = sp_view_state_get_moment (self->state);

  self->chart.moment = moment != NULL ? moment->cycles : SP_NO_MOMENT;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
scrolled_cb (SpTimelineArea *self)
{
  self->chart.scroll = gtk_adjustment_get_value (self->rows);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
measure_rows (SpTimelineArea *self)
{
  const SpChart *chart = &self->chart;
  double page = self->timeline != NULL ? MAX (sp_box_height (sp_chart_get_body (chart)), 1) : 1;

  gtk_adjustment_configure (self->rows, chart->scroll, 0,
                            self->timeline != NULL ? MAX (sp_chart_measure_rows (chart), page)
                                                   : chart->scroll + page,
                            sp_chart_get_row_height (chart), page, page);
}

void
sp_timeline_area_set_timeline (SpTimelineArea *self, SpTimeline *timeline)
{
  g_clear_pointer (&self->timeline, sp_timeline_free);
  self->chart.timeline = self->timeline = timeline;
  sp_timeline_area_show (self, self->chart.start, self->is_fitted ? G_MAXDOUBLE : self->chart.length);
  measure_rows (self);
  follow_selection (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
paint_cursor (SpTimelineArea *self)
{
  const SpChart *chart = &self->chart;
  SpBox box = sp_chart_locate_row (chart, self->cursor.row);

  box.x1 = sp_chart_get_plot (chart).x0;
  if (self->cursor.bar != NULL)
    box = sp_box_grow (sp_chart_locate_bar (chart, self->cursor.bar), 2);

  if (self->cursor.row < self->timeline->n_pinned || box.y0 >= sp_chart_get_body (chart).y0 - 2)
    sp_pen_outline_box (self->pen, box, 2, sp_pen_ink (self->pen, SP_INK_ACCENT), 2);
}

static void
sp_timeline_area_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SpTimelineArea *self = SP_TIMELINE_AREA (widget);

  sp_widget_begin_image (widget, &self->pen);
  self->chart.selection = sp_view_state_get_selection (self->state, &self->chart.n_selected);
  self->chart.focus = sp_view_state_get_focus (self->state);
  if (self->timeline != NULL && self->timeline->span > 0)
    sp_chart_paint (&self->chart, self->pen);
  if (self->timeline != NULL && self->cursor.row != SP_NO_ROW && gtk_widget_has_visible_focus (widget))
    paint_cursor (self);
  sp_widget_end_image (widget, self->pen, snapshot);
}

static void
sp_timeline_area_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SpTimelineArea *self = SP_TIMELINE_AREA (widget);

  sp_widget_update_pen (widget, &self->pen);
  self->chart.size = (SpPoint){ width, height };
  self->chart.text_scale = self->pen->theme.text_scale;
  measure_rows (self);
}

static gboolean
sp_timeline_area_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  SpTimelineArea *self = SP_TIMELINE_AREA (widget);
  SpBox plot = sp_chart_get_plot (&self->chart);
  g_autofree char *text = NULL;
  SpChartHit hit;

  if (self->timeline == NULL || self->is_scrubbing)
    return FALSE;

  hit = by_keyboard ? self->cursor : sp_chart_pick (&self->chart, (SpPoint){ x, y });
  if (hit.bar != NULL || (hit.row != SP_NO_ROW && x < plot.x0))
    text = explain (self, hit);
  else if (!by_keyboard && y < plot.y0 && x >= plot.x0)
    text = g_strdup (_ ("Drag along here to see the links that are busy at a moment"));

  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 4, y - 4, 8, 8 });
  return text != NULL;
}

/* The canvas must not be left on a moment that nothing shows. */
static void
sp_timeline_area_unmap (GtkWidget *widget)
{
  sp_view_state_set_moment (SP_TIMELINE_AREA (widget)->state, NULL);
  GTK_WIDGET_CLASS (sp_timeline_area_parent_class)->unmap (widget);
}

static void
sp_timeline_area_finalize (GObject *object)
{
  SpTimelineArea *self = SP_TIMELINE_AREA (object);

  g_clear_pointer (&self->timeline, sp_timeline_free);
  g_clear_pointer (&self->pen, sp_pen_free);
  g_object_unref (self->rows);
  g_object_unref (self->state);

  G_OBJECT_CLASS (sp_timeline_area_parent_class)->finalize (object);
}

static void
sp_timeline_area_class_init (SpTimelineAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sp_timeline_area_finalize;
  widget_class->snapshot = sp_timeline_area_snapshot;
  widget_class->size_allocate = sp_timeline_area_size_allocate;
  widget_class->query_tooltip = sp_timeline_area_query_tooltip;
  widget_class->unmap = sp_timeline_area_unmap;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
sp_timeline_area_init (SpTimelineArea *self)
{
  self->chart = (SpChart){ .text_scale = 1, .length = 1, .moment = SP_NO_MOMENT };
  self->is_fitted = TRUE;
  self->cursor.row = SP_NO_ROW;

  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Timeline"), -1);
  sp_timeline_area_add_pointer (self);
  sp_timeline_area_add_keys (self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
}

SpTimelineArea *
sp_timeline_area_new (SpViewState *state, GtkAdjustment *rows)
{
  SpTimelineArea *self = g_object_new (SP_TYPE_TIMELINE_AREA, NULL);

  self->state = g_object_ref (state);
  self->rows = g_object_ref (rows);
  g_signal_connect_object (rows, "value-changed", G_CALLBACK (scrolled_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "selection-changed", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "moment-changed", G_CALLBACK (moment_changed_cb), self, G_CONNECT_SWAPPED);
  return self;
}
