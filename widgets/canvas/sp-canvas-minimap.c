/* The whole machine in a corner, with the part that is in view. */
#include <math.h>

#include "widgets/canvas/sp-canvas-private.h"

/* In pixels */
#define LARGEST_WIDTH 168
#define LARGEST_HEIGHT 112
#define SMALLEST_SIDE 32 /* of the card: a ring round a thin machine must fit */
#define PADDING 8
#define MARGIN 10
#define SHADOW 5

static double
get_scale (SpCanvas *self)
{
  return fmin (LARGEST_WIDTH / sp_box_width (self->camera.bounds),
               LARGEST_HEIGHT / sp_box_height (self->camera.bounds));
}

/* The card, in the scene's pixels at the minimap's scale. */
static SpBox
get_card (SpCanvas *self)
{
  SpBox box = sp_box_grow (sp_box_scale (self->camera.bounds, get_scale (self)), PADDING);

  box = sp_box_union (box, sp_box_around (sp_box_centre (box), SMALLEST_SIDE / 2.0));
  return (SpBox){ floor (box.x0), floor (box.y0), ceil (box.x1), ceil (box.y1) };
}

gboolean
sp_canvas_get_minimap (SpCanvas *self, SpBox *box)
{
  SpBox widget = sp_canvas_get_box (self);
  SpBox scene = sp_camera_to_widget (&self->camera, self->camera.bounds);
  SpBox card = get_card (self);

  *box = sp_box_shift (card, widget.x1 - MARGIN - card.x1, widget.y1 - MARGIN - card.y1);
  return !self->camera.is_fitted && !sp_box_encloses (widget, scene);
}

void
sp_canvas_follow_minimap (SpCanvas *self)
{
  SpBox card = get_card (self);
  SpBox box;

  sp_canvas_get_minimap (self, &box);
  sp_camera_centre (&self->camera, (SpPoint){ (self->pointer.x - box.x0 + card.x0) / get_scale (self),
                                              (self->pointer.y - box.y0 + card.y0) / get_scale (self) });
}

/* It shows loads and the bottleneck, but not what the user is looking at: that changes too often. */
static cairo_surface_t *
paint_image (SpCanvas *self, SpBox area)
{
  int density = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  cairo_surface_t *image = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, (int) sp_box_width (area) * density, (int) sp_box_height (area) * density);
  g_autofree guint8 *lights = g_new0 (guint8, sp_target_get_resources (self->scene->geometry->target)->count);
  g_autoptr (GArray) marked = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autoptr (GArray) notes = g_array_new (FALSE, FALSE, sizeof (SpNote));
  SpScene plain = *self->scene;

  for (guint i = 0; i < plain.notes->len; i++)
    if (sp_note_is_bottleneck (&g_array_index (plain.notes, SpNote, i)))
      g_array_append_val (notes, g_array_index (plain.notes, SpNote, i));
  plain.notes = notes;
  plain.lights = lights;
  plain.marked = marked;
  plain.tint = NULL;
  plain.is_dim = FALSE;

  cairo_surface_set_device_scale (image, density, density);
  cairo_surface_set_device_offset (image, -area.x0 * density, -area.y0 * density);
  self->pen->cr = cairo_create (image);
  sp_paint_scene (self->pen, &plain, get_scale (self), SP_DETAIL_HEAT, area);
  g_clear_pointer (&self->pen->cr, cairo_destroy);

  return image;
}

static void
paint_minimap (SpCanvas *self, SpBox card)
{
  SpBox area = sp_box_grow (card, -3);
  cairo_surface_t *image = paint_image (self, area);
  SpPen *pen = sp_canvas_begin_node (self, &self->minimap_node, sp_box_grow (card, SHADOW));

  sp_canvas_paint_card (pen, card);
  cairo_set_source_surface (pen->cr, image, 0, 0);
  cairo_paint (pen->cr);
  cairo_surface_destroy (image);
  g_clear_pointer (&pen->cr, cairo_destroy);
}

static GskRenderNode *
paint_view (SpCanvas *self, SpBox card)
{
  SpBox view = sp_box_shift (sp_canvas_get_box (self), self->camera.origin.x, self->camera.origin.y);
  GskRenderNode *node;
  SpPen *pen = sp_canvas_begin_node (self, &node, card);

  view = sp_box_grow (sp_box_scale (view, get_scale (self) / self->camera.scale), 1);
  view = sp_box_intersect ((SpBox){ floor (view.x0), floor (view.y0), ceil (view.x1), ceil (view.y1) },
                           sp_box_grow (card, -3));

  sp_pen_set_colour (pen, sp_pen_ink (pen, SP_INK_ACCENT), 0.12);
  sp_pen_trace_box (pen, view, 2);
  cairo_fill (pen->cr);
  sp_pen_outline_box (pen, view, 2, sp_pen_ink (pen, SP_INK_ACCENT), 1.5);
  g_clear_pointer (&pen->cr, cairo_destroy);

  return node;
}

void
sp_canvas_snapshot_minimap (SpCanvas *self, GtkSnapshot *snapshot)
{
  g_autoptr (GskRenderNode) view = NULL;
  SpBox card = get_card (self);
  SpBox box;

  if (!sp_canvas_get_minimap (self, &box))
    return;

  if (self->minimap_node == NULL)
    paint_minimap (self, card);
  view = paint_view (self, card);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT ((float) (box.x0 - card.x0), (float) (box.y0 - card.y0)));
  gtk_snapshot_append_node (snapshot, self->minimap_node);
  gtk_snapshot_append_node (snapshot, view);
  gtk_snapshot_restore (snapshot);
}
