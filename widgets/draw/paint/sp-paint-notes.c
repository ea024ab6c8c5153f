/* Rectangles, arrows, rings, and the star on the best site. Rings and the star keep a size that can be seen
 * at any zoom. */
#include "widgets/draw/paint/sp-paint-private.h"

#define SMALLEST_RING 7

static void
set_dashed (const SpPaint *paint, gboolean is_dashed)
{
  cairo_set_dash (paint->pen->cr, (const double[]){ 4, 3 }, is_dashed ? 2 : 0, 0);
}

static void
paint_rectangle (const SpPaint *paint, const SpNote *note)
{
  SpBox box = sp_paint_box (paint, sp_box_between (note->from, note->to));
  SpColour colour = sp_paint_ink (paint, note->ink);
  double radius = 2 * paint->radius;

  if (note->is_faint && paint->detail == SP_DETAIL_HEAT)
    return;

  sp_pen_set_colour (paint->pen, colour, note->is_faint ? 0.045 : 0.1);
  sp_pen_trace_box (paint->pen, box, radius);
  cairo_fill (paint->pen->cr);

  if (note->is_faint && !note->is_dashed)
    colour = sp_colour_mix (colour, sp_paint_ink (paint, SP_INK_CHIP), 0.55);

  set_dashed (paint, note->is_dashed);
  sp_pen_outline_box (paint->pen, box, radius, colour,
                      note->is_faint || paint->detail != SP_DETAIL_FULL ? 1 : 2);
  set_dashed (paint, FALSE);
}

/* Strokes the path over a wider one in the background's colour, which sets it off from what it crosses. */
static void
stroke_with_halo (const SpPaint *paint, const SpNote *note, double width)
{
  cairo_t *cr = paint->pen->cr;

  sp_pen_set_colour (paint->pen, sp_paint_ink (paint, SP_INK_BACKGROUND), 0.8);
  cairo_set_line_width (cr, width + 2.5);
  cairo_stroke_preserve (cr);

  /* A move is no traffic, and must not need its colour to say so. */
  if (note->ink == SP_INK_MOVED)
    cairo_set_dash (cr, &width, 1, 0);
  else
    set_dashed (paint, note->is_dashed);
  sp_pen_set_colour (paint->pen, sp_paint_ink (paint, note->ink), 1);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
  set_dashed (paint, FALSE);
}

static SpPoint
step_towards (SpPoint from, SpPoint to, double distance)
{
  double share = distance / fmax (hypot (to.x - from.x, to.y - from.y), 1e-6);

  return (SpPoint){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share };
}

static void
paint_arc (const SpPaint *paint, const SpNote *note)
{
  double head = CLAMP ((note->ink == SP_INK_MOVED ? 0.3 : 0.17) * paint->scale, 5, 11);
  double width = paint->detail == SP_DETAIL_FULL ? 1.6 : 1;
  double clearance = 0.85 * SP_TILE_REACH * paint->scale;
  SpPoint bend = sp_paint_point (paint, sp_note_get_bend (note));
  SpPoint start = step_towards (sp_paint_point (paint, note->from), bend, clearance);
  SpPoint tip = step_towards (sp_paint_point (paint, note->to), bend, clearance);
  SpPoint end = step_towards (tip, bend, 0.8 * head);
  SpPoint back = step_towards (tip, bend, 1);
  SpColour colour = sp_paint_ink (paint, note->ink);

  cairo_move_to (paint->pen->cr, start.x, start.y);
  cairo_curve_to (paint->pen->cr, (start.x + 2 * bend.x) / 3, (start.y + 2 * bend.y) / 3,
                  (end.x + 2 * bend.x) / 3, (end.y + 2 * bend.y) / 3, end.x, end.y);
  stroke_with_halo (paint, note, note->ink == SP_INK_MULTICAST || note->ink == SP_INK_MOVED ? 2 : width);
  sp_pen_fill_disc (paint->pen, start, head / 4, colour);
  sp_pen_fill_arrowhead (paint->pen, tip, (SpPoint){ tip.x - back.x, tip.y - back.y }, head, colour);
}

static void
paint_ring (const SpPaint *paint, const SpNote *note)
{
  SpBox box = sp_box_between (note->from, note->to);
  SpPoint centre = sp_paint_point (paint, sp_box_centre (box));
  double smallest = note->ink == SP_INK_ACCENT ? SMALLEST_RING + 4 : SMALLEST_RING;
  SpPoint reach = { fmax (round (sp_box_width (box) * paint->scale / 2), smallest) + 0.5,
                    fmax (round (sp_box_height (box) * paint->scale / 2), smallest) + 0.5 };

  /* Small ones are circles. */
  sp_pen_trace_box (paint->pen,
                    (SpBox){ centre.x - reach.x, centre.y - reach.y, centre.x + reach.x, centre.y + reach.y },
                    sp_box_width (box) < 0.7 ? reach.x : fmax (0.19 * paint->scale, smallest + 0.5));
  stroke_with_halo (paint, note, 2);
}

void
sp_paint_notes (const SpPaint *paint, SpNoteShape shape)
{
  SpBox view = sp_box_grow (paint->view, SP_PAINT_OVERHANG / paint->scale);

  for (guint i = 0; i < paint->scene->notes->len; i++)
    {
      const SpNote *note = &g_array_index (paint->scene->notes, SpNote, i);

      if (note->shape != shape || !sp_box_meets (sp_note_get_bounds (note), view))
        continue;

      if (shape == SP_NOTE_RECTANGLE)
        paint_rectangle (paint, note);
      else if (shape == SP_NOTE_ARC)
        paint_arc (paint, note);
      else if (shape == SP_NOTE_REMARK)
        sp_pen_fill_bubble (paint->pen, sp_paint_point (paint, note->from),
                            CLAMP (0.14 * paint->scale, 5, 9));
      else
        paint_ring (paint, note);
    }
}

void
sp_paint_best_drop (const SpPaint *paint)
{
  const SpTint *tint = paint->scene->tint;
  double radius = CLAMP (0.17 * paint->scale, 7, 11);
  SpBox tile;

  if (tint == NULL || !tint->has_best)
    return;

  tile = sp_paint_get_tile (sp_geometry_locate_site (paint->scene->geometry, tint->best.site), paint->scale);
  if (paint->detail != SP_DETAIL_HEAT)
    sp_pen_outline_box (paint->pen, sp_box_grow (tile, 2), paint->radius + 2,
                        sp_paint_ink (paint, SP_INK_BETTER), 2);
  sp_pen_fill_star (paint->pen,
                    paint->detail == SP_DETAIL_FULL ? (SpPoint){ tile.x0, tile.y0 } : sp_box_centre (tile),
                    radius);
}
