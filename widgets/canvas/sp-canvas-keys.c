/* The keyboard. sp-canvas.h lists the keys. */
#include <math.h>

#include "widgets/canvas/sp-canvas-private.h"
#include "widgets/sp-focus.h"

/* The nearest chip in line with @chip, or @chip itself if there is none. */
static SpChipId
find_chip_beyond (const SpGeometry *geometry, SpChipId chip, SpPoint step)
{
  SpChipId nearest = chip;
  double shortest = G_MAXDOUBLE;

  for (guint other = 0; other < sp_target_get_n_chips (geometry->target); other++)
    {
      int dx = geometry->positions[other].x - geometry->positions[chip].x;
      int dy = geometry->positions[other].y - geometry->positions[chip].y;
      double distance = dx * step.x + dy * step.y;

      if (dx * step.y == dy * step.x && distance > 0 && distance < shortest)
        {
          shortest = distance;
          nearest = (SpChipId) other;
        }
    }

  return nearest;
}

static SpSite
find_next_site (const SpGeometry *geometry, SpSite site, SpDirection direction)
{
  SpPoint step = sp_direction_step (direction);
  SpSite next = { (guint16) (site.x + (int) step.x), (guint16) (site.y + (int) step.y), site.chip };

  if (sp_target_has_site (geometry->target, next)
      || sp_geometry_find_nearest_site (geometry, find_chip_beyond (geometry, site.chip, step),
                                        sp_geometry_locate_site (geometry, site), &next))
    return next;

  return site;
}

static SpSite
find_on_next_chip (const SpTarget *target, SpSite site, gboolean forwards)
{
  SpChipId chip = (SpChipId) ((site.chip + (forwards ? 1 : sp_target_get_n_chips (target) - 1))
                              % sp_target_get_n_chips (target));

  return (SpSite){ (guint16) MIN (site.x, sp_target_get_chip (target, chip)->width - 1),
                   (guint16) MIN (site.y, sp_target_get_chip (target, chip)->height - 1), chip };
}

static void
go_to (SpCanvas *self, SpSite site, gboolean selects)
{
  SpSite anchor = self->anchor;

  if (self->carry != NULL)
    sp_canvas_carry_to (self, site);

  sp_canvas_set_cursor_site (self, site);
  if (selects && self->carry == NULL)
    {
      self->anchor = anchor;
      sp_canvas_select_from_anchor (self);
    }
}

/* A selected task in the tray comes to the cursor, which cannot go to it. */
static SpTaskId
find_task_to_lift (SpCanvas *self)
{
  const SpPlacement *placement = sp_document_get_placement (self->document);
  gsize n_selected;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);

  if (n_selected > 0
      && !sp_target_has_site (sp_placement_get_target (placement),
                              sp_placement_get_site (placement, selection[0])))
    return selection[0];

  return sp_canvas_get_task_at (self, self->cursor);
}

static void
press_space (SpCanvas *self, gboolean toggles)
{
  SpTaskId task = sp_canvas_get_task_at (self, self->cursor);

  if (self->carry != NULL)
    sp_canvas_drop (self);
  else if (self->drawing_flows && self->flow_source != SP_NO_TASK)
    sp_canvas_end_flow (self, task);
  else if (self->drawing_flows)
    self->flow_source = task;
  else if (toggles && task != SP_NO_TASK)
    sp_canvas_toggle_task (self, task);
  else if (!toggles && find_task_to_lift (self) != SP_NO_TASK)
    {
      sp_canvas_pick_up (self, find_task_to_lift (self));
      sp_canvas_carry_to (self, self->cursor);
    }
}

static void
press_enter (SpCanvas *self)
{
  SpTaskId task = sp_canvas_get_task_at (self, self->cursor);
  SpSite site = self->cursor;

  if (self->carry != NULL || self->drawing_flows)
    {
      press_space (self, FALSE);
      return;
    }

  sp_view_state_select (self->state, &task, task != SP_NO_TASK);
  g_signal_emit_by_name (self, "site-activated", &site);
}

/* Of the cables that leave the cursor's chip, the one after the focused one. */
static void
focus_next_cable (SpCanvas *self)
{
  const SpTarget *target = self->scene->geometry->target;
  SpFocus focus = sp_view_state_get_focus (self->state);
  guint n_links = sp_target_get_n_chip_links (target);
  guint link = n_links - 1;

  sp_focus_get_chip_link (focus, target, &link);
  for (guint step = 1; step <= n_links; step++)
    {
      guint next = (link + step) % n_links;
      const SpChipId *ends = sp_target_get_chip_link (target, next)->chips;

      if (ends[0] != self->cursor.chip && ends[1] != self->cursor.chip)
        continue;

      focus = (SpFocus){ SP_FOCUS_RESOURCE, sp_resource_cable (target, next, ends[1] == self->cursor.chip) };
      sp_view_state_set_focus (self->state, focus);
      sp_camera_reveal (&self->camera, sp_box_around (self->scene->geometry->cables[next].middle, 1));
      sp_canvas_camera_moved (self);
      sp_canvas_announce_resource (self, focus.index);
      return;
    }
}

static void
press_menu (SpCanvas *self)
{
  const SpGeometry *geometry = self->scene->geometry;
  guint link;

  if (sp_focus_get_chip_link (sp_view_state_get_focus (self->state), geometry->target, &link))
    sp_canvas_ask_for_menu (self, SP_NO_TASK,
                            sp_box_centre (sp_camera_to_widget (
                                &self->camera, sp_box_around (geometry->cables[link].middle, 0))));
  else
    sp_canvas_ask_for_menu (self, sp_canvas_get_task_at (self, self->cursor),
                            sp_box_centre (sp_canvas_get_tile (self, self->cursor)));
}

static gboolean
press_escape (SpCanvas *self)
{
  gsize n_selected;

  sp_view_state_get_selection (self->state, &n_selected);

  if (self->carry != NULL || self->gesture != SP_GESTURE_NONE || self->flow_source != SP_NO_TASK)
    sp_canvas_cancel (self);
  else if (self->drawing_flows)
    sp_canvas_set_drawing_flows (self, FALSE);
  else if (n_selected > 0 || sp_view_state_get_focus (self->state).kind != SP_FOCUS_NONE)
    sp_view_state_select (self->state, NULL, 0);
  else
    return FALSE;

  return TRUE;
}

typedef enum
{
  KEY_EAST = SP_EAST,
  KEY_SOUTH = SP_SOUTH,
  KEY_WEST = SP_WEST,
  KEY_NORTH = SP_NORTH,
  KEY_PREVIOUS_CHIP,
  KEY_NEXT_CHIP,
  KEY_SPACE,
  KEY_ENTER,
  KEY_BEST,
  KEY_NEXT_CABLE,
  KEY_MENU,
  KEY_OTHER,
} Key;

static Key
read_key (guint keyval, GdkModifierType modifiers)
{
  static const guint keyvals[KEY_OTHER][2] = {
    [KEY_EAST] = { GDK_KEY_Right, GDK_KEY_KP_Right },
    [KEY_SOUTH] = { GDK_KEY_Down, GDK_KEY_KP_Down },
    [KEY_WEST] = { GDK_KEY_Left, GDK_KEY_KP_Left },
    [KEY_NORTH] = { GDK_KEY_Up, GDK_KEY_KP_Up },
    [KEY_PREVIOUS_CHIP] = { GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up },
    [KEY_NEXT_CHIP] = { GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down },
    [KEY_SPACE] = { GDK_KEY_space, GDK_KEY_KP_Space },
    [KEY_ENTER] = { GDK_KEY_Return, GDK_KEY_KP_Enter },
    [KEY_BEST] = { GDK_KEY_b, GDK_KEY_B },
    [KEY_NEXT_CABLE] = { GDK_KEY_l, GDK_KEY_L },
    [KEY_MENU] = { GDK_KEY_Menu, GDK_KEY_Menu },
  };
  Key key = KEY_EAST;

  if (keyval == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK))
    return KEY_MENU;

  while (key < KEY_OTHER && keyval != keyvals[key][0] && keyval != keyvals[key][1])
    key++;

  /* These are the window's shortcuts. */
  if ((modifiers & (GDK_ALT_MASK | GDK_SUPER_MASK)) || ((modifiers & GDK_CONTROL_MASK) && key != KEY_SPACE))
    return KEY_OTHER;

  return key;
}

static gboolean
key_pressed_cb (SpCanvas *self, guint keyval, guint keycode, GdkModifierType modifiers)
{
  const SpScene *scene = self->scene;
  Key key = read_key (keyval, modifiers);

  /* Keys for an open menu pass through here, as it is a child. */
  if (!gtk_widget_is_focus (GTK_WIDGET (self)))
    return GDK_EVENT_PROPAGATE;
  if (keyval == GDK_KEY_Escape)
    return press_escape (self);
  if (key == KEY_OTHER || (key == KEY_BEST && self->carry == NULL))
    return GDK_EVENT_PROPAGATE;

  /* The keys take over what the pointer carries. */
  sp_canvas_end_gesture (self);
  self->has_pointer = FALSE;
  self->shows_cursor = TRUE;
  self->hovered = SP_NO_TASK;
  sp_canvas_refresh (self);

  if (key <= KEY_NORTH)
    go_to (self, find_next_site (scene->geometry, self->cursor, (SpDirection) key),
           (modifiers & GDK_SHIFT_MASK) != 0);
  else if (key <= KEY_NEXT_CHIP)
    go_to (self, find_on_next_chip (scene->geometry->target, self->cursor, key == KEY_NEXT_CHIP), FALSE);
  else if (key == KEY_SPACE)
    press_space (self, (modifiers & GDK_CONTROL_MASK) != 0);
  else if (key == KEY_ENTER)
    press_enter (self);
  else if (key == KEY_BEST && scene->tint != NULL && scene->tint->has_best)
    go_to (self, scene->tint->best.site, FALSE);
  else if (key == KEY_MENU && self->carry == NULL)
    press_menu (self);
  else if (key == KEY_NEXT_CABLE && self->carry == NULL)
    focus_next_cable (self);

  sp_canvas_update_status (self);
  return GDK_EVENT_STOP;
}

static void
focus_changed_cb (SpCanvas *self)
{
  /* Carried tasks must not be left hanging where no key can reach them. */
  if (!gtk_widget_is_focus (GTK_WIDGET (self)) && self->carry != NULL)
    sp_canvas_cancel (self);

  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sp_canvas_add_key_controllers (SpCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (focus_changed_cb), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
