/* A frame: the cached tiles, and over them the few small things that follow the pointer. */
#include <adwaita.h>
#include <math.h>

#include "widgets/canvas/sp-canvas-private.h"
#include "widgets/canvas/sp-widget-pen.h"
#include "widgets/draw/scene/sp-scene-view.h"

/* In pixels */
#define MARGIN 16
#define CARD_MARGIN 8

/* The legend may take two rows in a narrow canvas, and in a modest one that has height to spare. */
#define NARROW_WIDTH 760
#define MODEST_WIDTH 1200
#define AMPLE_HEIGHT 560

void
sp_canvas_forget_pictures (SpCanvas *self)
{
  sp_tile_cache_clear (self->tiles);
  g_clear_pointer (&self->legend, sp_legend_free);
  g_clear_pointer (&self->legend_node, gsk_render_node_unref);
  g_clear_pointer (&self->minimap_node, gsk_render_node_unref);
}

static void
choose_pen (SpCanvas *self)
{
  if (sp_widget_update_pen (GTK_WIDGET (self), &self->pen))
    sp_canvas_forget_pictures (self);
}

static guint
count_legend_rows (SpCanvas *self)
{
  SpBox box = sp_box_scale (sp_canvas_get_box (self), 1 / self->pen->theme.text_scale);

  return box.x1 < (box.y1 < AMPLE_HEIGHT ? NARROW_WIDTH : MODEST_WIDTH) ? 2 : 1;
}

static void
choose_first_view (SpCanvas *self)
{
  SpCamera *camera = &self->camera;
  SpPoint room = { sp_box_width (camera->room), sp_box_height (camera->room) };
  SpBox used = sp_scene_find_used (sp_canvas_get_scene (self), room);

  /* A long row of sites is seen from its start. */
  if (sp_view_is_hairline (used, room))
    used = sp_box_intersect (
        used, sp_box_shift ((SpBox){ 0, 0, room.x / SP_NATURAL_SCALE, room.y / SP_NATURAL_SCALE }, used.x0,
                            used.y0));

  self->has_first_view = TRUE;
  if (!sp_box_encloses (used, camera->bounds))
    sp_camera_show (camera, used);
}

/* Tells the camera of the widget's size and the scene's. */
void
sp_canvas_frame_scene (SpCanvas *self)
{
  SpCamera *camera = &self->camera;
  SpPoint middle = sp_camera_to_scene (camera, sp_box_centre (camera->room));

  choose_pen (self);
  camera->room = sp_box_grow (sp_canvas_get_box (self), -MARGIN);
  camera->room.y0 += self->covered + sp_paint_get_headroom (self->pen) - CARD_MARGIN;
  camera->room.y1 -= count_legend_rows (self) * sp_legend_get_row_height (self->pen) + CARD_MARGIN;

  /* The tray comes and goes with proposals, and the view must hold still under a drag. */
  if (self->carry == NULL)
    camera->bounds = sp_scene_get_bounds (sp_canvas_get_scene (self));

  if (camera->is_fitted)
    sp_camera_fit (camera);
  else if (camera->keeps_subject)
    sp_camera_show (camera, camera->subject);
  else
    sp_camera_centre (camera, middle);

  if (!self->has_first_view && sp_box_width (camera->room) > 0 && sp_box_height (camera->room) > 0)
    choose_first_view (self);

  sp_canvas_camera_moved (self);
}

SpPen *
sp_canvas_begin_node (SpCanvas *self, GskRenderNode **node, SpBox box)
{
  graphene_rect_t bounds = sp_box_to_rect (box);

  *node = gsk_cairo_node_new (&bounds);
  self->pen->cr = gsk_cairo_node_get_draw_context (*node);
  return self->pen;
}

void
sp_canvas_paint_card (SpPen *pen, SpBox box)
{
  for (int spread = 3; spread > 0; spread--)
    {
      sp_pen_set_colour (pen, 0x000000, pen->theme.dark ? 0.12 : 0.035);
      sp_pen_trace_box (pen, sp_box_shift (sp_box_grow (box, spread), 0, 1), 8 + spread);
      cairo_fill (pen->cr);
    }

  sp_pen_frame_box (pen, box, 8, sp_pen_ink (pen, SP_INK_BACKGROUND), sp_pen_ink (pen, SP_INK_OUTLINE), 1);
}

static GdkRGBA
get_rgba (SpCanvas *self, SpInk ink, float alpha)
{
  SpColour colour = sp_pen_ink (self->pen, ink);

  return (GdkRGBA){ (float) (colour >> 16) / 255, (float) (colour >> 8 & 0xff) / 255,
                    (float) (colour & 0xff) / 255, alpha };
}

static void
snapshot_outline (SpCanvas *self, GtkSnapshot *snapshot, SpBox box, SpInk ink, float width, float radius)
{
  GdkRGBA colour = get_rgba (self, ink, 1);
  graphene_rect_t rect = sp_box_to_rect (box);
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, &rect, radius);
  gtk_snapshot_append_border (snapshot, gsk_rounded_rect_normalize (&outline),
                              (float[]){ width, width, width, width },
                              (GdkRGBA[]){ colour, colour, colour, colour });
}

static void
snapshot_band (SpCanvas *self, GtkSnapshot *snapshot)
{
  SpBox start = sp_camera_to_widget (&self->camera, sp_box_around (self->press, 0));
  SpBox band = sp_box_between ((SpPoint){ round (start.x0), round (start.y0) },
                               (SpPoint){ round (self->pointer.x), round (self->pointer.y) });
  graphene_rect_t rect = sp_box_to_rect (band);
  GdkRGBA fill = get_rgba (self, SP_INK_ACCENT, 0.14F);

  gtk_snapshot_append_color (snapshot, &fill, &rect);
  snapshot_outline (self, snapshot, band, SP_INK_ACCENT, 1, 0);
}

static void
snapshot_site (SpCanvas *self, GtkSnapshot *snapshot, SpSite site, SpInk ink, float width)
{
  double gap = CLAMP (round (0.1 * self->camera.scale), 4, 7);

  if (sp_target_has_site (self->scene->geometry->target, site))
    snapshot_outline (self, snapshot, sp_box_grow (sp_canvas_get_tile (self, site), gap), ink, width,
                      (float) (0.075 * self->camera.scale + gap));
}

static void
snapshot_new_flow (SpCanvas *self, GtkSnapshot *snapshot, SpPoint source)
{
  g_autoptr (GskRenderNode) node = NULL;
  SpPoint from = sp_box_centre (sp_camera_to_widget (&self->camera, sp_box_around (source, 0)));
  SpPoint to = self->has_pointer ? self->pointer : sp_box_centre (sp_canvas_get_tile (self, self->cursor));
  double length = fmax (hypot (to.x - from.x, to.y - from.y), 1);
  SpPoint way = { (to.x - from.x) / length, (to.y - from.y) / length };
  SpPen *pen = sp_canvas_begin_node (self, &node, sp_box_grow (sp_box_between (from, to), 16));
  SpColour colour = sp_pen_ink (pen, SP_INK_ACCENT);

  sp_pen_fill_disc (pen, from, 5, colour);
  sp_pen_set_colour (pen, colour, 1);
  cairo_move_to (pen->cr, from.x, from.y);
  cairo_line_to (pen->cr, to.x - 10 * way.x, to.y - 10 * way.y);
  cairo_set_line_width (pen->cr, 2.5);
  cairo_stroke (pen->cr);
  sp_pen_fill_arrowhead (pen, to, way, 13, colour);

  g_clear_pointer (&pen->cr, cairo_destroy);
  gtk_snapshot_append_node (snapshot, node);
}

static void
snapshot_gesture (SpCanvas *self, GtkSnapshot *snapshot)
{
  const SpCarry *carry = self->carry;
  SpPoint source;

  if (carry != NULL)
    {
      gboolean is_bad = carry->refusal != NULL
                        || (carry->problems != NULL && sp_problems_find_error (carry->problems) != NULL);

      snapshot_site (self, snapshot, carry->from, SP_INK_FAINT_TEXT, 1);
      snapshot_site (self, snapshot, carry->to, is_bad ? SP_INK_ERROR : SP_INK_ACCENT, 2);
    }
  else if (gtk_widget_is_focus (GTK_WIDGET (self))
           && (self->shows_cursor || gtk_widget_has_visible_focus (GTK_WIDGET (self))))
    snapshot_site (self, snapshot, self->cursor, SP_INK_TEXT, 2);

  if (self->gesture == SP_GESTURE_BAND)
    snapshot_band (self, snapshot);
  if (self->flow_source != SP_NO_TASK && sp_scene_locate_task (self->scene, self->flow_source, &source))
    snapshot_new_flow (self, snapshot, source);
}

static void
paint_legend (SpCanvas *self)
{
  SpPoint size = sp_legend_get_size (self->legend);
  SpBox card = { 0, -size.y - 4, size.x + 2 * CARD_MARGIN, 0 };
  SpPen *pen;

  g_clear_pointer (&self->legend_node, gsk_render_node_unref);
  pen = sp_canvas_begin_node (self, &self->legend_node, card);
  sp_pen_fill_box (pen, card, 7, sp_pen_ink (pen, SP_INK_BACKGROUND));
  sp_legend_paint (self->legend, pen, (SpPoint){ CARD_MARGIN, card.y0 + 2 });
  g_clear_pointer (&pen->cr, cairo_destroy);
}

static void
snapshot_legend (SpCanvas *self, GtkSnapshot *snapshot)
{
  SpBox widget = sp_canvas_get_box (self);
  SpBox minimap;
  double right = sp_canvas_get_minimap (self, &minimap) ? minimap.x0 : widget.x1;
  g_autoptr (SpLegend) legend
      = sp_legend_new (self->pen, self->scene, right - 4 * CARD_MARGIN, count_legend_rows (self));

  if (self->legend == NULL || !sp_legend_equal (legend, self->legend))
    {
      g_clear_pointer (&self->legend, sp_legend_free);
      self->legend = g_steal_pointer (&legend);
      paint_legend (self);
    }

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (CARD_MARGIN, (float) widget.y1 - CARD_MARGIN));
  gtk_snapshot_append_node (snapshot, self->legend_node);
  gtk_snapshot_restore (snapshot);
}

static gboolean
repaint_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SP_CANVAS (widget)->repaint_tick = 0;
  gtk_widget_queue_draw (widget);
  return G_SOURCE_REMOVE;
}

void
sp_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SpCanvas *self = SP_CANVAS (widget);
  SpPoint origin = self->camera.origin;
  SpPoint attention = self->has_pointer ? self->pointer : sp_box_centre (self->camera.room);
  SpFrame frame = {
    .pen = self->pen,
    .scene = sp_canvas_get_scene (self),
    .scale = self->camera.scale,
    .density = gtk_widget_get_scale_factor (widget),
    .view = sp_box_shift (sp_canvas_get_box (self), origin.x, origin.y),
    .attention = { origin.x + attention.x, origin.y + attention.y },
    .spent = self->carry_time,
  };

  self->carry_time = 0;
  if (sp_box_width (frame.view) < 1 || sp_box_height (frame.view) < 1)
    return;

  self->is_painted = sp_tile_cache_snapshot (self->tiles, snapshot, &frame);
  if (!self->is_painted && self->repaint_tick == 0)
    self->repaint_tick = gtk_widget_add_tick_callback (widget, repaint_cb, NULL, NULL);

  snapshot_gesture (self, snapshot);
  snapshot_legend (self, snapshot);
  sp_canvas_snapshot_minimap (self, snapshot);
  sp_canvas_snapshot_badge (self, snapshot);
}
