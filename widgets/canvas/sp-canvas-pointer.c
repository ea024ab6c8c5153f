/* Hovering, clicking and dragging with the primary and secondary buttons. */
#include <math.h>

#include "widgets/canvas/sp-canvas-private.h"
#include "widgets/sp-focus.h"

#define DRAG_THRESHOLD 5 /* pixels */
#define SCROLL_EDGE 28   /* pixels */
#define SCROLL_SPEED 20  /* pixels a second, for each pixel into the edge */

/* Milliseconds for which the pointer must rest, so that sweeping it over the picture does not flash. */
#define HOVER_DELAY 280
#define HOVER_END_DELAY 160

#define ADDING_MODIFIERS (GDK_SHIFT_MASK | GDK_CONTROL_MASK)

static SpTaskId
find_hovered (SpCanvas *self)
{
  SpTaskId task;

  if (!self->has_pointer || self->gesture != SP_GESTURE_NONE || self->carry != NULL)
    return SP_NO_TASK;

  task = sp_canvas_pick (self, self->pointer).task;
  return task == SP_NO_TASK || sp_view_state_is_selected (self->state, task) ? SP_NO_TASK : task;
}

static gboolean
hover_cb (gpointer data)
{
  SpCanvas *self = data;
  SpTaskId task = find_hovered (self);

  self->hover_timeout = 0;
  if (task != self->hovered)
    sp_canvas_refresh (self);
  self->hovered = task;

  return G_SOURCE_REMOVE;
}

static void
update_hover (SpCanvas *self)
{
  SpTaskId task = find_hovered (self);

  if (task == SP_NO_TASK && self->hovered != SP_NO_TASK && self->hover_timeout != 0)
    return;

  g_clear_handle_id (&self->hover_timeout, g_source_remove);
  if (task == self->hovered)
    return;

  if (task != SP_NO_TASK && self->hovered != SP_NO_TASK)
    hover_cb (self);
  else
    self->hover_timeout = g_timeout_add (task != SP_NO_TASK ? HOVER_DELAY : HOVER_END_DELAY, hover_cb, self);
}

/* Between chips the tasks stay where they last were. */
static void
carry_to_pointer (SpCanvas *self)
{
  const SpScene *scene = self->scene;
  SpPoint point = sp_camera_to_scene (&self->camera, self->pointer);
  SpChipId chip;
  SpSite site;

  if (sp_geometry_find_chip (scene->geometry, point, &chip)
      && sp_geometry_find_nearest_site (scene->geometry, chip, point, &site))
    sp_canvas_carry_to (self, site);
  else if (!sp_target_has_site (scene->geometry->target, self->carry->from)
           && point.y > scene->geometry->bounds.y1)
    sp_canvas_carry_to (self, self->carry->from);
}

void
sp_canvas_track_pointer (SpCanvas *self)
{
  if (self->gesture == SP_GESTURE_CARRY)
    carry_to_pointer (self);
  else if (self->gesture == SP_GESTURE_MINIMAP)
    sp_canvas_follow_minimap (self);

  if (self->gesture != SP_GESTURE_NONE || self->flow_source != SP_NO_TASK)
    gtk_widget_queue_draw (GTK_WIDGET (self));

  update_hover (self);
  sp_canvas_update_status (self);
}

/* How far @position is into either edge of the view, on a side where the scene goes on. */
static double
depth_in_edge (double position, double length, double scene_start, double scene_end)
{
  if (position < SCROLL_EDGE && scene_start < SCROLL_EDGE / 2.0)
    return fmax (position - SCROLL_EDGE, -3 * SCROLL_EDGE);
  if (position > length - SCROLL_EDGE && scene_end > length - 2 * SCROLL_EDGE)
    return fmin (position - length + SCROLL_EDGE, 3 * SCROLL_EDGE);

  return 0;
}

static SpPoint
measure_edge (SpCanvas *self)
{
  SpBox widget = sp_canvas_get_box (self);
  SpBox scene = sp_camera_to_widget (&self->camera, self->camera.bounds);

  if (self->camera.is_fitted)
    return (SpPoint){ 0, 0 };

  return (SpPoint){ depth_in_edge (self->pointer.x, widget.x1, scene.x0, scene.x1),
                    depth_in_edge (self->pointer.y, widget.y1, scene.y0, scene.y1) };
}

static gboolean
scroll_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SpCanvas *self = SP_CANVAS (widget);
  SpPoint depth = measure_edge (self);
  gint64 now = g_get_monotonic_time ();
  double step = SCROLL_SPEED * fmin ((double) (now - self->scroll_time) / G_USEC_PER_SEC, 0.1);

  if (self->gesture == SP_GESTURE_NONE || (depth.x == 0 && depth.y == 0))
    {
      self->scroll_tick = 0;
      return G_SOURCE_REMOVE;
    }

  self->scroll_time = now;
  sp_camera_pan (&self->camera, depth.x * step, depth.y * step);
  sp_canvas_track_pointer (self);
  return G_SOURCE_CONTINUE;
}

static void
scroll_at_edge (SpCanvas *self)
{
  SpPoint depth = measure_edge (self);

  if (self->scroll_tick != 0 || (depth.x == 0 && depth.y == 0))
    return;

  self->scroll_time = g_get_monotonic_time ();
  self->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_cb, NULL, NULL);
}

void
sp_canvas_end_gesture (SpCanvas *self)
{
  self->gesture = SP_GESTURE_NONE;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->drawing_flows ? "crosshair" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
point_cursor (SpCanvas *self, const SpHit *hit, gboolean moves_anchor)
{
  if (!hit->has_site || !sp_target_has_site (self->scene->geometry->target, hit->site))
    return;

  self->cursor = hit->site;
  self->anchor = moves_anchor ? hit->site : self->anchor;
  self->shows_cursor = hit->task == SP_NO_TASK && hit->resource == SP_NO_RESOURCE;
  sp_canvas_announce_cursor (self);
}

static void
click (SpCanvas *self, const SpHit *hit, GdkModifierType modifiers)
{
  point_cursor (self, hit, (modifiers & GDK_SHIFT_MASK) == 0);

  if (self->drawing_flows && self->flow_source == SP_NO_TASK)
    self->flow_source = hit->task;
  else if (self->drawing_flows)
    sp_canvas_end_flow (self, hit->task);
  else if ((modifiers & GDK_SHIFT_MASK) && hit->has_router && hit->has_site)
    sp_canvas_select_from_anchor (self);
  else if ((modifiers & ADDING_MODIFIERS) && hit->task != SP_NO_TASK)
    sp_canvas_toggle_task (self, hit->task);
  else if (hit->resource != SP_NO_RESOURCE)
    sp_view_state_set_focus (self->state, (SpFocus){ SP_FOCUS_RESOURCE, hit->resource });
  else if ((modifiers & ADDING_MODIFIERS) == 0)
    sp_view_state_select (self->state, &hit->task, hit->task != SP_NO_TASK);

  self->hovered = SP_NO_TASK;
  sp_canvas_refresh (self);
}

static void
begin_drag (SpCanvas *self)
{
  const SpHit *hit = &self->pressed;
  SpTaskId task = hit->task;

  /* A press beside a tile is meant for it more often than for a rubber band. */
  if (task == SP_NO_TASK && hit->has_site
      && sp_box_contains (
          sp_box_around (sp_geometry_locate_site (self->scene->geometry, hit->site), SP_TILE_REACH + 0.07),
          self->press))
    task = sp_canvas_get_task_at (self, hit->site);

  self->shows_cursor = FALSE;
  if (task == SP_NO_TASK || (self->press_modifiers & ADDING_MODIFIERS))
    self->gesture = SP_GESTURE_BAND;
  else if (self->drawing_flows)
    {
      self->gesture = SP_GESTURE_FLOW;
      self->flow_source = task;
    }
  else
    {
      sp_canvas_pick_up (self, task);
      self->gesture = SP_GESTURE_CARRY;
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
    }
}

static void
press_cb (SpCanvas *self, double x, double y, GtkEventController *controller)
{
  SpBox minimap;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->carry != NULL)
    sp_canvas_cancel (self);

  self->has_pointer = TRUE;
  self->pointer = (SpPoint){ x, y };
  self->press_pointer = self->pointer;
  self->press = sp_camera_to_scene (&self->camera, self->pointer);
  self->pressed = sp_canvas_pick (self, self->pointer);
  self->press_modifiers = gtk_event_controller_get_current_event_state (controller);
  self->gesture = sp_canvas_get_minimap (self, &minimap) && sp_box_contains (minimap, self->pointer)
                      ? SP_GESTURE_MINIMAP
                      : SP_GESTURE_PRESSED;
  sp_canvas_track_pointer (self);
}

static void
drag_cb (SpCanvas *self, double dx, double dy)
{

  self->has_pointer = TRUE;
  self->pointer = (SpPoint){ self->press_pointer.x + dx, self->press_pointer.y + dy };

  if (self->gesture == SP_GESTURE_PRESSED
      && hypot (dx, dy) >= fmin (DRAG_THRESHOLD, fmax (self->camera.scale, 2)))
    begin_drag (self);

  sp_canvas_track_pointer (self);
  if (self->gesture != SP_GESTURE_NONE && self->gesture != SP_GESTURE_PRESSED
      && self->gesture != SP_GESTURE_MINIMAP)
    scroll_at_edge (self);
}

static void
release_cb (SpCanvas *self, double dx, double dy)
{
  SpGesture gesture;

  drag_cb (self, dx, dy);
  gesture = self->gesture;
  sp_canvas_end_gesture (self);

  if (gesture == SP_GESTURE_PRESSED)
    click (self, &self->pressed, self->press_modifiers);
  else if (gesture == SP_GESTURE_CARRY)
    sp_canvas_drop (self);
  else if (gesture == SP_GESTURE_FLOW)
    sp_canvas_end_flow (self, sp_canvas_pick (self, self->pointer).task);
  else if (gesture == SP_GESTURE_BAND)
    sp_canvas_select_box (self,
                          sp_box_between (self->press, sp_camera_to_scene (&self->camera, self->pointer)),
                          (self->press_modifiers & ADDING_MODIFIERS) != 0);
}

static void
drag_cancelled_cb (SpCanvas *self)
{
  if (self->gesture != SP_GESTURE_NONE)
    sp_canvas_cancel (self);
}

/* On release, so that a click that turns into a drag activates nothing. */
static void
double_click_cb (SpCanvas *self, int n_presses, double x, double y)
{
  SpHit hit = sp_canvas_pick (self, (SpPoint){ x, y });

  if (n_presses == 2 && self->gesture == SP_GESTURE_PRESSED && hit.has_site && hit.resource == SP_NO_RESOURCE
      && !self->drawing_flows && (self->press_modifiers & ADDING_MODIFIERS) == 0)
    g_signal_emit_by_name (self, "site-activated", &hit.site);
}

/* The menu is about a cable while one is focused, and otherwise about the cursor's site and the selection. */
static void
aim_menu (SpCanvas *self, SpHit hit, SpPoint point)
{
  const SpGeometry *geometry = self->scene->geometry;
  SpFocus focus = { SP_FOCUS_RESOURCE, hit.resource };
  guint link;

  if (hit.resource != SP_NO_RESOURCE && sp_focus_get_chip_link (focus, geometry->target, &link))
    {
      sp_view_state_set_focus (self->state, focus);
      return;
    }

  if (sp_focus_get_chip_link (sp_view_state_get_focus (self->state), geometry->target, &link))
    sp_view_state_select (self->state, NULL, 0);

  /* A harvested line has no site of its own to be restored from. */
  if (hit.has_router && sp_target_is_harvested (geometry->target, hit.chip, hit.router))
    hit.has_site = sp_geometry_find_nearest_site (geometry, hit.chip,
                                                  sp_camera_to_scene (&self->camera, point), &hit.site);

  point_cursor (self, &hit, TRUE);
}

static void
secondary_click_cb (SpCanvas *self, int n_presses, double x, double y)
{
  SpHit hit = sp_canvas_pick (self, (SpPoint){ x, y });

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->carry != NULL || self->gesture != SP_GESTURE_NONE)
    {
      sp_canvas_cancel (self);
      return;
    }

  aim_menu (self, hit, (SpPoint){ x, y });
  sp_canvas_refresh (self);
  sp_canvas_ask_for_menu (self, hit.task, (SpPoint){ x, y });
}

static void
motion_cb (SpCanvas *self, double x, double y)
{
  /* GTK repeats the last position after a change of layout, which must not take over from the keys. */
  if (self->gesture != SP_GESTURE_NONE || (x == self->pointer.x && y == self->pointer.y))
    return;

  self->has_pointer = TRUE;
  self->pointer = (SpPoint){ x, y };
  sp_canvas_track_pointer (self);
}

static void
leave_cb (SpCanvas *self)
{
  if (self->gesture != SP_GESTURE_NONE)
    return;

  self->has_pointer = FALSE;
  sp_canvas_track_pointer (self);
}

void
sp_canvas_add_pointer_controllers (SpCanvas *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *primary = gtk_gesture_click_new ();
  GtkGesture *secondary = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (leave_cb), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (press_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (release_cb), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (drag_cancelled_cb), self);
  g_signal_connect_swapped (primary, "released", G_CALLBACK (double_click_cb), self);
  /* A menu that opens on the press gets the release, which GTK 4.8 warns about. */
  g_signal_connect_swapped (secondary, "released", G_CALLBACK (secondary_click_cb), self);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary), GDK_BUTTON_SECONDARY);

  /* The last one added hears of an event first. */
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (primary));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (secondary));
}
