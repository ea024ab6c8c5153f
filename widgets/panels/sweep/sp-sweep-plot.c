#include "widgets/panels/sweep/sp-sweep-plot.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "widgets/canvas/sp-widget-pen.h"

#define MARGIN 12

struct _SpSweepPlot
{
  GtkWidget parent_instance;

  SpSweep *sweep;
  SpPlot *plot;
  SpPen *pen;
  guint marked;
  guint hovered;
};

G_DEFINE_FINAL_TYPE (SpSweepPlot, sp_sweep_plot, GTK_TYPE_WIDGET)

static guint chosen_signal;

static void
sp_sweep_plot_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SpSweepPlot *self = SP_SWEEP_PLOT (widget);
  SpBox box = { 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };

  sp_widget_update_pen (widget, &self->pen);
  self->pen->cr = gtk_snapshot_append_cairo (
      snapshot, &(graphene_rect_t){ .size = { (float) box.x1, (float) box.y1 } });
  sp_pen_fill_box (self->pen, box, 0, sp_pen_ink (self->pen, SP_INK_BACKGROUND));
  sp_plot_paint (self->plot, self->pen, sp_box_grow (box, -MARGIN),
                 self->hovered != SP_NO_ROW ? self->hovered : self->marked);
  g_clear_pointer (&self->pen->cr, cairo_destroy);
}

static void
hover (SpSweepPlot *self, guint row)
{
  g_autofree char *values = NULL;

  if (row == self->hovered)
    return;

  self->hovered = row;
  values = row != SP_NO_ROW ? sp_sweep_describe_row (self->sweep, row) : NULL;
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), values);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), row != SP_NO_ROW ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
motion_cb (SpSweepPlot *self, double x, double y)
{
  hover (self, sp_plot_pick (self->plot, (SpPoint){ x, y }));
}

static void
leave_cb (SpSweepPlot *self)
{
  hover (self, SP_NO_ROW);
}

static void
released_cb (SpSweepPlot *self, int n_presses, double x, double y)
{
  guint row = sp_plot_pick (self->plot, (SpPoint){ x, y });

  if (row != SP_NO_ROW && n_presses == 1)
    g_signal_emit (self, chosen_signal, 0, row);
}

static void
sp_sweep_plot_finalize (GObject *object)
{
  SpSweepPlot *self = SP_SWEEP_PLOT (object);

  g_object_unref (self->sweep);
  sp_plot_free (self->plot);
  g_clear_pointer (&self->pen, sp_pen_free);

  G_OBJECT_CLASS (sp_sweep_plot_parent_class)->finalize (object);
}

static void
sp_sweep_plot_class_init (SpSweepPlotClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_sweep_plot_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = sp_sweep_plot_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);

  chosen_signal = g_signal_new ("chosen", SP_TYPE_SWEEP_PLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
sp_sweep_plot_init (SpSweepPlot *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->marked = SP_NO_ROW;
  self->hovered = SP_NO_ROW;
  gtk_widget_set_size_request (GTK_WIDGET (self), 420, 220);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Plot of the table below"), -1);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (leave_cb), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (released_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
}

SpSweepPlot *
sp_sweep_plot_new (SpSweep *sweep)
{
  SpSweepPlot *self = g_object_new (SP_TYPE_SWEEP_PLOT, NULL);

  self->sweep = g_object_ref (sweep);
  self->plot = sp_plot_new (sweep);
  return self;
}

const SpPlot *
sp_sweep_plot_get_plot (SpSweepPlot *self)
{
  return self->plot;
}

void
sp_sweep_plot_mark (SpSweepPlot *self, guint row)
{
  self->marked = row;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
