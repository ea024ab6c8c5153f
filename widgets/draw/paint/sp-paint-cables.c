/* Chip links, with their two directions side by side, and the stubs of cables that leave the target. */
#include "widgets/draw/paint/sp-paint-private.h"

/* How far from its cable the name of a port may be written. */
#define LABEL_REACH 1

/* A cable's corners in pixels, in the order of one direction. */
typedef struct
{
  SpPoint points[SP_MAX_CABLE_POINTS];
  guint n_points;
  gboolean is_curved;
} Line;

static double
measure (SpPoint a, SpPoint b)
{
  return hypot (b.x - a.x, b.y - a.y);
}

static SpPoint
way_between (SpPoint from, SpPoint to)
{
  double length = fmax (measure (from, to), 1e-9);

  return (SpPoint){ (to.x - from.x) / length, (to.y - from.y) / length };
}

static Line
make_line (const SpPaint *paint, const SpCablePath *path, guint side)
{
  Line line = { .is_curved = path->wraps };

  for (guint i = 0; i < path->n_points; i++)
    {
      guint index = side == 0 ? i : path->n_points - 1 - i;
      guint on_arc = (index + path->has_plugs + SP_ARC_POINTS - 1) % SP_ARC_POINTS;
      SpPoint point = path->points[index];

      /* Straight runs are sharp on whole pixels, where an arc would wobble. */
      point = path->wraps && on_arc > 0 && on_arc < SP_ARC_POINTS - 1
                  ? (SpPoint){ point.x * paint->scale, point.y * paint->scale }
                  : sp_paint_point (paint, point);
      if (i == 0 || point.x != line.points[line.n_points - 1].x
          || point.y != line.points[line.n_points - 1].y)
        line.points[line.n_points++] = point;
    }

  return line;
}

static Line
shift_right (const Line *line, double distance)
{
  const SpPoint *p = line->points;
  Line shifted = *line;

  for (guint i = 0; i < line->n_points && line->n_points > 1; i++)
    {
      SpPoint in = i > 0 ? way_between (p[i - 1], p[i]) : way_between (p[0], p[1]);
      SpPoint out = i + 1 < line->n_points ? way_between (p[i], p[i + 1]) : in;
      double mitre = distance / fmax (1 + in.x * out.x + in.y * out.y, 1);

      shifted.points[i] = (SpPoint){ p[i].x - (in.y + out.y) * mitre, p[i].y + (in.x + out.x) * mitre };
    }

  return shifted;
}

static void
stroke_line (const SpPaint *paint, const Line *line, double width, SpColour colour)
{
  cairo_t *cr = paint->pen->cr;
  const SpPoint *p = line->points;

  cairo_move_to (cr, p[0].x, p[0].y);
  for (guint i = 1; i + 1 < line->n_points; i++)
    {
      SpPoint in = way_between (p[i - 1], p[i]);
      SpPoint out = way_between (p[i], p[i + 1]);
      double radius = fmin (line->is_curved ? G_MAXDOUBLE : 2 * paint->radius,
                            fmin (measure (p[i - 1], p[i]), measure (p[i], p[i + 1])) / 2);

      cairo_line_to (cr, p[i].x - in.x * radius, p[i].y - in.y * radius);
      if (radius > 0)
        cairo_curve_to (cr, p[i].x - in.x * radius * 0.45, p[i].y - in.y * radius * 0.45,
                        p[i].x + out.x * radius * 0.45, p[i].y + out.y * radius * 0.45,
                        p[i].x + out.x * radius, p[i].y + out.y * radius);
    }
  cairo_line_to (cr, p[line->n_points - 1].x, p[line->n_points - 1].y);

  sp_pen_set_colour (paint->pen, colour, 1);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

static gboolean
is_in_view (const SpPaint *paint, const SpCablePath *path)
{
  SpBox view = sp_box_grow (paint->view, LABEL_REACH + 4 / paint->scale);

  for (guint i = 0; i + 1 < path->n_points && sp_box_meets (path->bounds, view); i++)
    if (sp_box_meets (sp_box_between (path->points[i], path->points[i + 1]), view))
      return TRUE;

  return FALSE;
}

/* Past the middle of each long segment, which is where a ring would be. */
static void
paint_arrowheads (const SpPaint *paint, const Line *line, double width, SpColour colour)
{
  double length = fmin (2.2 * width + 5, 0.3 * paint->scale);

  for (guint i = 0; i + 1 < line->n_points; i++)
    if (measure (line->points[i], line->points[i + 1]) > 1.2 * paint->scale
        && (!line->is_curved || i + 1 == line->n_points / 2))
      {
        SpPoint way = way_between (line->points[i], line->points[i + 1]);
        SpPoint middle = sp_box_centre (sp_box_between (line->points[i], line->points[i + 1]));
        double lead = 0.3 * paint->scale + length;

        sp_pen_fill_arrowhead (paint->pen, (SpPoint){ middle.x + way.x * lead, middle.y + way.y * lead }, way,
                               length, colour);
      }
}

static void
paint_direction (const SpPaint *paint, guint link, guint side)
{
  guint32 cable = sp_resource_cable (paint->target, link, side);
  SpLane lane = sp_paint_get_lane (paint, cable, sp_load_map_get_level (paint->scene->loads, cable));
  Line middle;
  Line line;

  if (lane.width == 0)
    return;

  middle = make_line (paint, &paint->scene->geometry->cables[link], side);
  lane.width = paint->scale < 1 ? 1 : fmax (lane.width, 2);
  line = shift_right (&middle, 0.5 + lane.width / 2);
  stroke_line (paint, &line, lane.width, lane.colour);

  if (lane.is_traced)
    {
      line = shift_right (&middle, lane.width + 2.5);
      stroke_line (paint, &line, 2, lane.trace);
    }

  if (lane.has_arrowhead)
    paint_arrowheads (paint, &line, lane.is_traced ? 2 : lane.width,
                      lane.is_traced ? lane.trace : lane.colour);
}

static void
paint_idle (const SpPaint *paint, const SpCablePath *path, gboolean is_stub)
{
  Line line = make_line (paint, path, 0);
  SpColour colour = sp_paint_ink (paint, SP_INK_CABLE);

  if (paint->scene->is_dim)
    colour = sp_colour_mix (colour, sp_paint_ink (paint, SP_INK_CHIP), 0.4);

  stroke_line (paint, &line, 1, colour);
  if (is_stub && paint->detail != SP_DETAIL_HEAT)
    {
      double radius = fmax (2, 0.07 * paint->scale);

      sp_pen_frame_box (paint->pen, sp_box_around (line.points[line.n_points - 1], radius), radius,
                        sp_paint_ink (paint, SP_INK_BACKGROUND), colour, 1);
    }
}

static void
paint_failed (const SpPaint *paint, const SpCablePath *path)
{
  cairo_t *cr = paint->pen->cr;
  Line line = make_line (paint, path, 0);
  SpColour colour = sp_paint_ink (paint, SP_INK_ERROR);
  SpPoint middle = sp_paint_point (paint, path->middle);
  double reach = CLAMP (round (0.2 * paint->scale), 4, 9);

  cairo_set_dash (cr, (const double[]){ 3, 3 }, 2, 0);
  stroke_line (paint, &line, 1, colour);
  cairo_set_dash (cr, NULL, 0, 0);

  sp_pen_fill_disc (paint->pen, middle, reach + 1, sp_paint_ink (paint, SP_INK_BACKGROUND));
  sp_pen_stroke_cross (paint->pen, middle, reach, colour);
}

/* Beside the cable, outside the frame: the tile that the plug stands for. */
static void
label_plug (const SpPaint *paint, SpRouter port, SpPoint plug, SpPoint way)
{
  SpTextStyle style = { fmin (0.27 * paint->scale, 11 * paint->pen->theme.text_scale) };
  double aside = paint->lane + 5;
  double out = 0.1 * paint->scale + 2;
  g_autofree char *label = NULL;
  SpTileKind kind;
  guint index;

  label = sp_target_find_tile (paint->target, port, &kind, &index)
              ? sp_paint_label_tile (kind, index)
              : g_strdup_printf ("%u-%u", port.x, port.y);
  style.anchor = way.y == 0 ? (SpPoint){ way.x < 0, 1 } : (SpPoint){ 0, way.y < 0 };
  sp_pen_write (paint->pen, label, &style,
                way.y == 0 ? (SpPoint){ plug.x + way.x * out, plug.y - aside }
                           : (SpPoint){ plug.x + aside, plug.y + way.y * out },
                sp_paint_ink (paint, SP_INK_FAINT_TEXT));
}

/* From a point on one of its edges. */
static SpPoint
find_way_out (SpBox frame, SpPoint point)
{
  SpBox inside = sp_box_grow (frame, -1e-6);

  return (SpPoint){ (point.x > inside.x1) - (point.x < inside.x0),
                    (point.y > inside.y1) - (point.y < inside.y0) };
}

static void
paint_plug (const SpPaint *paint, guint index, guint end)
{
  const SpChipLink *link = sp_target_get_chip_link (paint->target, index);
  const SpCablePath *path = &paint->scene->geometry->cables[index];
  gboolean is_on_switch = sp_geometry_is_switch (paint->scene->geometry, link->chips[end]);
  SpPoint plug = sp_paint_point (paint, path->points[end == 0 ? 0 : path->n_points - 1]);
  SpBox frame = paint->scene->geometry->frames[link->chips[end]];
  SpPoint way = find_way_out (frame, path->points[end == 0 ? 0 : path->n_points - 1]);
  double along = floor (0.06 * paint->scale) + 1.5;
  double across = paint->lane + 1.5;
  SpPoint reach = way.y == 0 ? (SpPoint){ along, across } : (SpPoint){ across, along };

  if (!is_on_switch && (!path->has_plugs || paint->detail == SP_DETAIL_HEAT))
    return;

  sp_pen_fill_box (paint->pen,
                   (SpBox){ plug.x - reach.x, plug.y - reach.y, plug.x + reach.x, plug.y + reach.y },
                   paint->radius / 2, sp_paint_fade (paint, sp_paint_ink (paint, SP_INK_CABLE)));
  if (link->has_ports && !is_on_switch && paint->detail == SP_DETAIL_FULL)
    label_plug (paint, link->ports[end], plug, way);
}

static gboolean
is_failed (const SpPaint *paint, guint index)
{
  return index < sp_target_get_n_chip_links (paint->target)
         && sp_target_get_chip_link (paint->target, index)->is_failed;
}

void
sp_paint_cables (const SpPaint *paint)
{
  const SpGeometry *geometry = paint->scene->geometry;
  guint n_links = sp_target_get_n_chip_links (paint->target);
  g_autofree guint *shown = g_new (guint, geometry->n_cables + 1);
  guint n_shown = 0;

  for (guint i = 0; i < geometry->n_cables; i++)
    if (is_in_view (paint, &geometry->cables[i]))
      {
        if (!is_failed (paint, i))
          paint_idle (paint, &geometry->cables[i], i >= n_links);
        if (i < n_links)
          shown[n_shown++] = i;
      }

  for (guint i = 0; i < 2 * n_shown; i++)
    paint_direction (paint, shown[i / 2], i % 2);
  for (guint i = 0; i < n_shown; i++)
    if (is_failed (paint, shown[i]))
      paint_failed (paint, &geometry->cables[shown[i]]);

  /* A cable to a lower switch passes behind the upper ones. */
  sp_paint_switches (paint);
  for (guint i = 0; i < 2 * n_shown; i++)
    paint_plug (paint, shown[i / 2], i % 2);
}
