#include <adwaita.h>
#include <glib/gi18n.h>

#include "widgets/canvas/sp-canvas-private.h"

#define REVEAL_MARGIN 1.5 /* routers */

enum
{
  PROP_ZOOM = 1,
  PROP_STATUS,
  PROP_DRAWING_FLOWS,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (SpCanvas, sp_canvas, GTK_TYPE_WIDGET)

static void
build_scene (SpCanvas *self)
{
  SpBox old_bounds = self->scene != NULL ? self->scene->geometry->bounds : (SpBox){ 0 };
  const SpGeometry *geometry;

  sp_canvas_end_carry (self);
  sp_canvas_end_gesture (self);
  sp_canvas_forget_pictures (self);
  g_clear_pointer (&self->scene, sp_scene_free);
  g_clear_pointer (&self->structure, sp_placement_unref);

  self->structure = sp_placement_ref ((SpPlacement *) sp_document_get_placement (self->document));
  self->scene = sp_scene_new (self->document, sp_view_state_get_baseline (self->state),
                              sp_view_state_get_overlay (self->state));
  self->is_scene_stale = TRUE;
  self->hovered = self->flow_source = SP_NO_TASK;

  geometry = self->scene->geometry;
  if (!sp_target_has_site (geometry->target, self->cursor)
      || !sp_target_has_site (geometry->target, self->anchor))
    self->cursor = self->anchor = (SpSite){ 0 };
  if (geometry->bounds.x1 != old_bounds.x1 || geometry->bounds.y1 != old_bounds.y1)
    {
      self->camera.is_fitted = TRUE;
      self->has_first_view = FALSE;
    }
}

/* Other handlers may call the canvas before it has itself been told of a new structure. */
static void
follow_structure (SpCanvas *self)
{
  if (self->structure != sp_document_get_placement (self->document))
    build_scene (self);
}

/* Up to date. Changes only mark it stale, so that several in one frame cost one update. */
SpScene *
sp_canvas_get_scene (SpCanvas *self)
{
  SpAttention attention = { .focus = sp_view_state_get_focus (self->state) };
  gsize n_moves;

  follow_structure (self);
  if (!self->is_scene_stale)
    return self->scene;

  attention.hovered = self->hovered;
  attention.selection = sp_view_state_get_selection (self->state, &attention.n_selected);
  attention.dims_the_rest = self->carry == NULL && !self->drawing_flows
                            && sp_document_get_proposal (self->document, &n_moves) == NULL
                            && (!self->shows_loads || self->hovered != SP_NO_TASK);

  self->is_scene_stale = FALSE;
  sp_scene_set_attention (self->scene, &attention);
  sp_scene_update (self->scene);
  sp_scene_set_problems (self->scene, sp_view_state_get_problems (self->state),
                         self->carry != NULL ? self->carry->problems : NULL);

  return self->scene;
}

void
sp_canvas_refresh (SpCanvas *self)
{
  self->is_scene_stale = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sp_canvas_camera_moved (SpCanvas *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ZOOM]);
}

SpHit
sp_canvas_pick (SpCanvas *self, SpPoint point)
{
  return sp_scene_pick (sp_canvas_get_scene (self), sp_camera_to_scene (&self->camera, point),
                        self->camera.scale);
}

/* Of several, one that is selected. */
SpTaskId
sp_canvas_get_task_at (SpCanvas *self, SpSite site)
{
  const SpPlacement *placement = sp_document_get_placement (self->document);
  SpTaskId lowest = SP_NO_TASK;

  for (SpTaskId task = sp_placement_first_at (placement, site); task != SP_NO_TASK;
       task = sp_placement_next_at (placement, task))
    {
      if (sp_view_state_is_selected (self->state, task))
        return task;
      lowest = MIN (lowest, task);
    }

  return lowest;
}

SpBox
sp_canvas_get_tile (SpCanvas *self, SpSite site)
{
  SpBox tile = sp_paint_get_tile (sp_geometry_locate_site (self->scene->geometry, site), self->camera.scale);

  return sp_box_shift (tile, -self->camera.origin.x, -self->camera.origin.y);
}

/* Takes the cursor to the selection, unless it is there. */
static void
follow_selection (SpCanvas *self)
{
  const SpPlacement *placement = sp_document_get_placement (self->document);
  SpTaskId under = sp_canvas_get_task_at (self, self->cursor);
  gsize n_selected;
  const SpTaskId *selection = sp_view_state_get_selection (self->state, &n_selected);

  if (n_selected > 0 && (under == SP_NO_TASK || !sp_view_state_is_selected (self->state, under))
      && sp_target_has_site (sp_placement_get_target (placement),
                             sp_placement_get_site (placement, selection[0])))
    self->cursor = self->anchor = sp_placement_get_site (placement, selection[0]);

  sp_canvas_announce_cursor (self);
  sp_canvas_update_status (self);
}

static void
reload_scene (SpCanvas *self)
{
  follow_structure (self);
  sp_scene_set_overlay (self->scene, sp_view_state_get_baseline (self->state),
                        sp_view_state_get_overlay (self->state));
  if (sp_view_state_get_moment (self->state) != NULL)
    sp_scene_set_moment (self->scene, sp_view_state_get_moment (self->state));

  g_clear_pointer (&self->minimap_node, gsk_render_node_unref);
  sp_canvas_refresh (self);
}

/* Utilisation is a share of the time, so its colours follow. */
static void
time_changed_cb (SpCanvas *self)
{
  reload_scene (self);
  (self->carry != NULL ? sp_canvas_announce_carry : sp_canvas_announce_step) (self);
}

static void
document_changed_cb (SpCanvas *self, SpChange change)
{
  follow_structure (self);
  sp_canvas_refresh (self);

  /* Saving changes only the history, and leaves a proposal open. */
  if (!self->is_proposing && (change & ~(SP_CHANGE_HISTORY | SP_CHANGE_TIME)) != 0)
    {
      sp_canvas_end_carry (self);
      if (self->gesture == SP_GESTURE_CARRY)
        sp_canvas_end_gesture (self);
    }

  if ((change & (SP_CHANGE_HISTORY | SP_CHANGE_STRUCTURE)) && self->carry == NULL)
    {
      g_clear_pointer (&self->minimap_node, gsk_render_node_unref);
      gtk_widget_queue_allocate (GTK_WIDGET (self));
      follow_selection (self);
      sp_canvas_announce_step (self);
    }
}

static void
selection_changed_cb (SpCanvas *self)
{
  follow_structure (self);
  self->shows_loads = FALSE;
  sp_canvas_refresh (self);

  /* While it has the focus, the cursor leads the selection. */
  if (self->carry == NULL && !gtk_widget_is_focus (GTK_WIDGET (self)))
    follow_selection (self);
}

static void
overlay_changed_cb (SpCanvas *self)
{
  self->shows_loads = TRUE;
  reload_scene (self);
}

static void
reveal_cb (SpCanvas *self)
{
  const SpScene *scene = sp_canvas_get_scene (self);
  SpBox box = { G_MAXDOUBLE, G_MAXDOUBLE, -G_MAXDOUBLE, -G_MAXDOUBLE };
  SpPoint middle = sp_camera_to_scene (&self->camera, sp_box_centre (self->camera.room));
  SpPoint point;

  for (guint i = 0; i < scene->notes->len; i++)
    {
      const SpNote *note = &g_array_index (scene->notes, SpNote, i);

      if (note->shape == SP_NOTE_RING && note->ink == SP_INK_ACCENT)
        box = sp_box_union (box, sp_box_around (sp_note_find_nearest (note, middle), 0));
    }

  for (gsize i = 0; i < scene->attention.n_selected; i++)
    if (sp_scene_locate_task (scene, scene->attention.selection[i], &point))
      box = sp_box_union (box, sp_box_around (point, 0));

  if (box.x0 > box.x1 || self->carry != NULL)
    return;

  follow_selection (self);
  sp_camera_reveal (&self->camera, sp_box_grow (box, REVEAL_MARGIN));
  sp_canvas_camera_moved (self);
}

static void
sp_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  SpCanvas *self = SP_CANVAS (widget);

  if (width != self->covered_size.x || height != self->covered_size.y)
    sp_canvas_measure_cover (self);
  sp_canvas_frame_scene (self);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      gtk_popover_present (GTK_POPOVER (child));
}

static void
sp_canvas_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (sp_canvas_parent_class)->css_changed (widget, change);

  /* The font may be another size. */
  gtk_widget_queue_allocate (widget);
}

static void
sp_canvas_unmap (GtkWidget *widget)
{
  sp_canvas_cancel (SP_CANVAS (widget));
  sp_canvas_forget_pictures (SP_CANVAS (widget));

  GTK_WIDGET_CLASS (sp_canvas_parent_class)->unmap (widget);
}

static void
sp_canvas_dispose (GObject *object)
{
  SpCanvas *self = SP_CANVAS (object);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);

  g_signal_handlers_disconnect_by_data (self->state, self);
  g_clear_handle_id (&self->hover_timeout, g_source_remove);
  sp_canvas_end_carry (self);

  G_OBJECT_CLASS (sp_canvas_parent_class)->dispose (object);
}

static void
sp_canvas_finalize (GObject *object)
{
  SpCanvas *self = SP_CANVAS (object);

  sp_canvas_forget_pictures (self);
  sp_tile_cache_free (self->tiles);
  g_clear_pointer (&self->pen, sp_pen_free);
  sp_scene_free (self->scene);
  sp_placement_unref (self->structure);
  g_object_unref (self->state);
  g_free (self->status);

  G_OBJECT_CLASS (sp_canvas_parent_class)->finalize (object);
}

static void
sp_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  SpCanvas *self = SP_CANVAS (object);

  if (id == PROP_ZOOM)
    g_value_set_double (value, sp_canvas_get_zoom (self));
  else if (id == PROP_STATUS)
    g_value_set_string (value, self->status);
  else if (id == PROP_DRAWING_FLOWS)
    g_value_set_boolean (value, self->drawing_flows);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
}

static void
sp_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_DRAWING_FLOWS)
    sp_canvas_set_drawing_flows (SP_CANVAS (object), g_value_get_boolean (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
}

static void
install_signals (void)
{
  g_signal_new ("context-menu", SP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new ("drop-blocked", SP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL,
                NULL, G_TYPE_BOOLEAN, 1, G_TYPE_PTR_ARRAY);
  g_signal_new ("dropped", SP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("site-activated", SP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                SP_TYPE_SITE);
  g_signal_new ("flow-drawn", SP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_UINT, G_TYPE_UINT);
}

static void
sp_canvas_class_init (SpCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags readable = G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  object_class->dispose = sp_canvas_dispose;
  object_class->finalize = sp_canvas_finalize;
  object_class->get_property = sp_canvas_get_property;
  object_class->set_property = sp_canvas_set_property;

  widget_class->css_changed = sp_canvas_css_changed;
  widget_class->query_tooltip = sp_canvas_query_tooltip;
  widget_class->size_allocate = sp_canvas_size_allocate;
  widget_class->snapshot = sp_canvas_snapshot;
  widget_class->unmap = sp_canvas_unmap;

  properties[PROP_ZOOM] = g_param_spec_double ("zoom", NULL, NULL, 0, G_MAXDOUBLE, 1, readable);
  properties[PROP_STATUS] = g_param_spec_string ("status", NULL, NULL, "", readable);
  properties[PROP_DRAWING_FLOWS]
      = g_param_spec_boolean ("drawing-flows", NULL, NULL, FALSE, readable | G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  install_signals ();

  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
sp_canvas_init (SpCanvas *self)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  self->tiles = sp_tile_cache_new ();
  self->status = g_strdup ("");
  self->camera = (SpCamera){ .scale = SP_NATURAL_SCALE, .exact_scale = SP_NATURAL_SCALE, .is_fitted = TRUE };

  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow",
                GTK_OVERFLOW_HIDDEN, NULL);
  sp_canvas_add_pointer_controllers (self);
  sp_canvas_add_view_controllers (self);
  sp_canvas_add_key_controllers (self);

  g_signal_connect_object (style, "notify::dark", G_CALLBACK (gtk_widget_queue_allocate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (style, "notify::high-contrast", G_CALLBACK (gtk_widget_queue_allocate), self,
                           G_CONNECT_SWAPPED);
}

GtkWidget *
sp_canvas_new (SpViewState *state)
{
  SpCanvas *self = g_object_new (SP_TYPE_CANVAS, NULL);

  self->state = g_object_ref (state);
  self->document = sp_view_state_get_document (state);
  build_scene (self);
  self->camera.bounds = sp_scene_get_bounds (self->scene);
  sp_canvas_announce_cursor (self);
  sp_canvas_announce_step (self);

  g_signal_connect_swapped (state, "document-changed", G_CALLBACK (document_changed_cb), self);
  g_signal_connect_swapped (state, "selection-changed", G_CALLBACK (selection_changed_cb), self);
  g_signal_connect_swapped (state, "overlay-changed", G_CALLBACK (overlay_changed_cb), self);
  g_signal_connect_swapped (state, "moment-changed", G_CALLBACK (overlay_changed_cb), self);
  g_signal_connect_swapped (state, "time-changed", G_CALLBACK (time_changed_cb), self);
  g_signal_connect_swapped (state, "problems-changed", G_CALLBACK (sp_canvas_refresh), self);
  g_signal_connect_swapped (state, "reveal", G_CALLBACK (reveal_cb), self);

  return GTK_WIDGET (self);
}

SpSite
sp_canvas_get_cursor_site (SpCanvas *self)
{
  return self->cursor;
}

void
sp_canvas_set_cursor_site (SpCanvas *self, SpSite site)
{
  g_return_if_fail (sp_target_has_site (self->scene->geometry->target, site));

  self->cursor = self->anchor = site;
  sp_camera_reveal (&self->camera,
                    sp_box_around (sp_geometry_locate_site (self->scene->geometry, site), REVEAL_MARGIN));
  sp_canvas_camera_moved (self);
  sp_canvas_announce_cursor (self);
  sp_canvas_update_status (self);
}

const char *
sp_canvas_get_status (SpCanvas *self)
{
  return self->status;
}

gboolean
sp_canvas_locate_site (SpCanvas *self, SpSite site, double *x, double *y)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  SpPoint middle;
  SpPoint shadow;

  if (native == NULL || !sp_target_has_site (self->scene->geometry->target, site))
    return FALSE;

  middle = sp_box_centre (sp_canvas_get_tile (self, site));
  if (!gtk_widget_translate_coordinates (GTK_WIDGET (self), GTK_WIDGET (native), middle.x, middle.y, x, y))
    return FALSE;

  gtk_native_get_surface_transform (native, &shadow.x, &shadow.y);
  *x += shadow.x;
  *y += shadow.y;
  return sp_box_contains (sp_canvas_get_box (self), middle);
}

void
sp_canvas_set_drawing_flows (SpCanvas *self, gboolean drawing_flows)
{
  if (self->drawing_flows == !!drawing_flows)
    return;

  sp_canvas_cancel (self);
  self->drawing_flows = !!drawing_flows;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), drawing_flows ? "crosshair" : NULL);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DRAWING_FLOWS]);
}
