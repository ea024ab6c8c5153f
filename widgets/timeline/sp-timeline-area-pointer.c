/* A click selects, a drag along the ruler scrubs, and any other drag pans. */
#include <math.h>

#include "widgets/timeline/sp-timeline-area-private.h"

#define ZOOM_PER_NOTCH 1.3
#define PIXELS_PER_NOTCH 40

static void
released_cb (SpTimelineArea *self, int n_presses, double x, double y, GtkEventController *click)
{
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (click);

  if (self->timeline == NULL)
    return;

  SpChartHit hit = sp_chart_pick (&self->chart, (SpPoint){ x, y });

  if (hit.bar == NULL && x >= sp_chart_get_plot (&self->chart).x0)
    hit.row = SP_NO_ROW;

  sp_view_state_set_moment (self->state, NULL);
  sp_timeline_area_select (self, hit, (modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0);
  if (n_presses == 2 && hit.bar != NULL)
    sp_timeline_area_enlarge (self);
  else if (n_presses == 2)
    sp_timeline_area_show (self, 0, G_MAXDOUBLE);
}

static void
scrub_to (SpTimelineArea *self, double x)
{
  const SpChart *chart = &self->chart;

  sp_timeline_area_scrub (self,
                          CLAMP (sp_chart_get_cycles (chart, x), chart->start, chart->start + chart->length));
}

/* Claiming a drag keeps its release from counting as a click. */
static void
drag_begin_cb (SpTimelineArea *self, double x, double y, GtkGesture *drag)
{
  SpBox plot = sp_chart_get_plot (&self->chart);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->dragged = (SpPoint){ 0, 0 };
  self->is_scrubbing
      = y < plot.y0 && x >= plot.x0
        && gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (drag)) == GDK_BUTTON_PRIMARY;
  if (!self->is_scrubbing)
    return;

  gtk_gesture_set_state (drag, GTK_EVENT_SEQUENCE_CLAIMED);
  scrub_to (self, x);
}

static void
drag_update_cb (SpTimelineArea *self, double dx, double dy, GtkGesture *drag)
{
  double x;

  gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (drag), &x, NULL);
  if (self->is_scrubbing)
    scrub_to (self, x + dx);
  else if (self->dragged.x != 0 || self->dragged.y != 0
           || gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    {
      gtk_gesture_set_state (drag, GTK_EVENT_SEQUENCE_CLAIMED);
      sp_timeline_area_pan (self, self->dragged.x - round (dx), self->dragged.y - round (dy));
      self->dragged = (SpPoint){ round (dx), round (dy) };
    }
}

static void
drag_end_cb (SpTimelineArea *self)
{
  self->is_scrubbing = FALSE;
}

static void
motion_cb (SpTimelineArea *self, double x, double y)
{
  SpBox plot = sp_chart_get_plot (&self->chart);

  self->pointer = (SpPoint){ x, y };
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), y < plot.y0 && x >= plot.x0 ? "col-resize" : NULL);
}

/* As on the canvas a wheel zooms, and a touchpad pans. Over the names a wheel scrolls. */
static gboolean
scroll_cb (SpTimelineArea *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;
  double pixels = is_wheel ? PIXELS_PER_NOTCH : 1;

  if (modifiers & GDK_SHIFT_MASK)
    sp_timeline_area_pan (self, pixels * (dx + dy), 0);
  else if ((modifiers & GDK_CONTROL_MASK)
           || (is_wheel && dx == 0 && self->pointer.x >= sp_chart_get_plot (&self->chart).x0))
    sp_timeline_area_zoom_at (self, pow (ZOOM_PER_NOTCH, -dy * pixels / PIXELS_PER_NOTCH), self->pointer.x);
  else
    sp_timeline_area_pan (self, pixels * dx, pixels * dy);

  return GDK_EVENT_STOP;
}

void
sp_timeline_area_add_pointer (SpTimelineArea *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_object_connect (drag, "swapped-signal::drag-begin", drag_begin_cb, self, "swapped-signal::drag-update",
                    drag_update_cb, self, "swapped-signal::drag-end", drag_end_cb, self, NULL);
  g_signal_connect_swapped (click, "released", G_CALLBACK (released_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (scroll_cb), self);

  /* The click is added last, so that it has seen a press by the time that the drag claims it. */
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
}
