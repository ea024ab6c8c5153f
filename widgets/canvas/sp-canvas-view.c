/* Panning and zooming. */
#include <math.h>

#include "widgets/canvas/sp-canvas-private.h"

#define ZOOM_PER_NOTCH 1.2
#define PIXELS_PER_NOTCH 40

double
sp_canvas_get_zoom (SpCanvas *self)
{
  return self->camera.scale / SP_NATURAL_SCALE;
}

static void
zoom_at (SpCanvas *self, double factor, SpPoint pivot)
{
  sp_camera_zoom (&self->camera, factor, pivot);
  sp_canvas_camera_moved (self);
  sp_canvas_track_pointer (self);
}

void
sp_canvas_zoom_by (SpCanvas *self, double factor)
{
  zoom_at (self, factor, sp_box_centre (self->camera.room));
}

void
sp_canvas_keep_clear_of (SpCanvas *self, GtkWidget *cover)
{
  self->cover = cover;
}

void
sp_canvas_measure_cover (SpCanvas *self)
{
  SpBox box = sp_canvas_get_box (self);

  self->covered = 0;
  self->covered_size = (SpPoint){ box.x1, box.y1 };
  if (self->cover != NULL && box.x1 > 0)
    gtk_widget_measure (self->cover, GTK_ORIENTATION_VERTICAL, (int) box.x1, NULL, &self->covered, NULL,
                        NULL);
}

void
sp_canvas_fit (SpCanvas *self)
{
  sp_canvas_measure_cover (self);
  sp_canvas_frame_scene (self);
  sp_camera_fit (&self->camera);
  sp_canvas_camera_moved (self);
  sp_canvas_track_pointer (self);
}

static void
pan (SpCanvas *self, double dx, double dy)
{
  sp_camera_pan (&self->camera, dx, dy);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  sp_canvas_track_pointer (self);
}

static gboolean
scroll_cb (SpCanvas *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;
  double pixels = is_wheel ? PIXELS_PER_NOTCH : 1;

  if ((modifiers & GDK_CONTROL_MASK) || (is_wheel && dx == 0 && !(modifiers & GDK_SHIFT_MASK)))
    zoom_at (self, pow (ZOOM_PER_NOTCH, -dy * pixels / PIXELS_PER_NOTCH), self->pointer);
  else if (is_wheel)
    pan (self, (dx + dy) * pixels, 0);
  else
    pan (self, dx, dy);

  return GDK_EVENT_STOP;
}

static void
begin_cb (SpCanvas *self)
{
  self->panned = (SpPoint){ 0, 0 };
  self->pinched = 1;
}

static void
middle_drag_cb (SpCanvas *self, double dx, double dy)
{
  pan (self, self->panned.x - round (dx), self->panned.y - round (dy));
  self->panned = (SpPoint){ round (dx), round (dy) };
}

static void
pinch_cb (SpCanvas *self, double scale, GtkGesture *gesture)
{
  SpPoint pivot = self->pointer;

  gtk_gesture_get_bounding_box_center (gesture, &pivot.x, &pivot.y);
  zoom_at (self, scale / self->pinched, pivot);
  self->pinched = scale;
}

void
sp_canvas_add_view_controllers (SpCanvas *self)
{
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *middle = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (middle), GDK_BUTTON_MIDDLE);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (scroll_cb), self);
  g_signal_connect_swapped (middle, "drag-begin", G_CALLBACK (begin_cb), self);
  g_signal_connect_swapped (middle, "drag-update", G_CALLBACK (middle_drag_cb), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (begin_cb), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (pinch_cb), self);

  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (middle));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}
