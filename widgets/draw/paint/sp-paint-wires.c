/* What joins the sites of a chip. Traffic keeps to the right of a hairline, so that the two directions lie
 * side by side. A routed chip has a mesh, whose wrap links run out at one edge and in at the other. Any other
 * has a comb of rails that leads to its crossbar or its memory. */
#include "widgets/draw/paint/sp-paint-private.h"

#define WRAP_LENGTH 0.62
#define SPINE_OFFSET 0.2

/* From @near to @far pixels to the right of the way from @from to @to. */
static void
fill_beside (const SpPaint *paint, SpPoint from, SpPoint to, double near, double far, SpColour colour)
{
  SpPoint right = { (from.y > to.y) - (from.y < to.y), (from.x < to.x) - (from.x > to.x) };
  SpBox box = sp_box_between ((SpPoint){ from.x + right.x * near, from.y + right.y * near },
                              (SpPoint){ to.x + right.x * far, to.y + right.y * far });

  box = (SpBox){ floor (box.x0), floor (box.y0), floor (box.x1), floor (box.y1) };
  if (sp_box_meets (box, paint->clip))
    sp_pen_fill_box (paint->pen, box, 0, colour);
}

/* Half an arrowhead on the outer side of a lane, @offset from the hairline. */
static void
paint_barb (const SpPaint *paint, SpPoint middle, SpPoint way, double offset, SpColour colour)
{
  cairo_t *cr = paint->pen->cr;
  double reach = round (0.075 * paint->scale);
  double height = fmax (2.5, 0.045 * paint->scale);
  SpPoint base = { middle.x - way.y * offset, middle.y + way.x * offset };
  SpPoint tail = { base.x - way.x * (reach - 0.5), base.y - way.y * (reach - 0.5) };

  sp_pen_set_colour (paint->pen, colour, 1);
  cairo_move_to (cr, base.x + way.x * reach * 1.3, base.y + way.y * reach * 1.3);
  cairo_line_to (cr, tail.x, tail.y);
  cairo_line_to (cr, tail.x - way.y * height, tail.y + way.x * height);
  cairo_fill (cr);
}

static double
get_trace_offset (const SpPaint *paint)
{
  return paint->lane + 1.5;
}

/* The part of a link from @start to @end, in routers' distances from @router along @way. */
static void
paint_lane (const SpPaint *paint, const SpLane *lane, SpPoint router, SpPoint way, double start, double end)
{
  SpPoint from
      = { router.x + round (way.x * start * paint->scale), router.y + round (way.y * start * paint->scale) };
  SpPoint to
      = { router.x + round (way.x * end * paint->scale), router.y + round (way.y * end * paint->scale) };
  double along = round ((start < 0 ? -0.5 : 0.5) * paint->scale);
  SpPoint middle = { router.x + way.x * along, router.y + way.y * along };
  double outer = lane->is_traced ? get_trace_offset (paint) + 2 : lane->width + 0.5;

  if (lane->width > 0)
    fill_beside (paint, from, to, 0.5, lane->width + 0.5, lane->colour);
  if (lane->is_traced)
    fill_beside (paint, from, to, outer - 2, outer, lane->trace);
  if (lane->has_arrowhead && sp_box_meets (sp_box_around (middle, outer + 0.1 * paint->scale), paint->clip))
    paint_barb (paint, middle, way, outer, lane->is_traced ? lane->trace : lane->colour);
}

static gboolean
wraps (const SpTarget *target, SpRouter router, SpDirection direction)
{
  const gboolean is_last[]
      = { router.x + 1U == sp_target_get_grid_width (target),
          router.y + 1U == sp_target_get_grid_height (target), router.x == 0, router.y == 0 };

  return is_last[direction];
}

/* Whether as much comes back as goes, so that arrowheads would tell nothing. */
static gboolean
is_balanced (const SpPaint *paint, SpChipId chip, SpRouter router, SpDirection direction, double level)
{
  SpRouter next = sp_geometry_get_neighbour (paint->scene->geometry, router, direction);
  guint32 back = sp_resource_link (paint->target, chip, next, sp_direction_reverse (direction));

  return paint->scene->loads->overlay.noc == SP_ALL_NOCS
         && sp_load_map_get_link_level (paint->scene->loads, back) == level;
}

static gboolean
get_link_lane (const SpPaint *paint, SpChipId chip, SpRouter router, SpDirection direction, SpLane *lane)
{
  const SpLoadMap *loads = paint->scene->loads;
  guint32 link = sp_resource_link (paint->target, chip, router, direction);
  double level
      = sp_load_map_shows_direction (loads, direction) ? sp_load_map_get_link_level (loads, link) : 0;

  if ((level == 0 || paint->only_lit) && paint->scene->lights[link] == 0)
    return FALSE;

  *lane = sp_paint_get_lane (paint, link, level);
  if (lane->has_arrowhead && paint->scene->lights[link] == 0)
    lane->has_arrowhead = !is_balanced (paint, chip, router, direction, level);

  return TRUE;
}

/* The links that leave @router, and any wrap link that arrives at it. */
static void
paint_links (const SpPaint *paint, SpChipId chip, SpRouter router)
{
  const SpTarget *target = paint->target;
  SpPoint middle = sp_paint_router (paint, chip, router.x, router.y);

  for (SpDirection direction = SP_EAST; direction <= SP_NORTH; direction++)
    {
      SpPoint way = sp_direction_step (direction);
      SpDirection back = sp_direction_reverse (direction);
      SpLane lane;

      if (get_link_lane (paint, chip, router, direction, &lane))
        paint_lane (paint, &lane, middle, way, 0, wraps (target, router, direction) ? WRAP_LENGTH : 1);

      if (wraps (target, router, back)
          && get_link_lane (paint, chip, sp_geometry_get_neighbour (paint->scene->geometry, router, back),
                            direction, &lane))
        paint_lane (paint, &lane, middle, way, -WRAP_LENGTH, 0);
    }
}

/* Between the middles of two pixels in one row or column, as far as the view goes. */
static void
paint_line (const SpPaint *paint, SpPoint from, SpPoint to, double width, SpInk ink)
{
  SpBox line = sp_box_grow (sp_box_between (from, to), width / 2);
  SpBox view = sp_paint_box (paint, paint->view);

  if (sp_box_meets (line, view))
    sp_pen_fill_box (paint->pen, sp_box_intersect (line, view), 0, sp_paint_ink (paint, ink));
}

static void
paint_mesh (const SpPaint *paint, const SpPatch *patch)
{
  const SpTarget *target = paint->target;
  double wrap
      = sp_target_get_routing (target) == SP_ROUTING_DUAL_TORUS ? round (WRAP_LENGTH * paint->scale) : 0;
  SpPoint first = sp_paint_router (paint, patch->chip, 0, 0);
  SpPoint last = sp_paint_router (paint, patch->chip, sp_target_get_grid_width (target) - 1,
                                  sp_target_get_grid_height (target) - 1);

  for (guint y = patch->y0; y < patch->y1; y++)
    {
      double row = sp_paint_router (paint, patch->chip, 0, y).y;

      paint_line (paint, (SpPoint){ first.x - wrap, row }, (SpPoint){ last.x + wrap, row }, 1, SP_INK_WIRE);
    }

  for (guint x = patch->x0; x < patch->x1; x++)
    {
      double column = sp_paint_router (paint, patch->chip, x, 0).x;

      paint_line (paint, (SpPoint){ column, first.y - wrap }, (SpPoint){ column, last.y + wrap }, 1,
                  SP_INK_WIRE);
    }
}

/* Wires that end at the next site are drawn as short, solid bridges: nothing passes through by itself. */
static void
paint_bridges (const SpPaint *paint, SpChipId chip, SpRouter router)
{
  SpBox tile
      = sp_paint_get_tile (sp_geometry_locate_router (paint->scene->geometry, chip, router), paint->scale);
  SpPoint middle = sp_box_centre (tile);
  double gap = paint->scale - sp_box_width (tile);
  double half = ceil (paint->lane / 2) + 0.5;
  SpColour colour = sp_paint_ink (paint, SP_INK_WIRE);

  if (!wraps (paint->target, router, SP_EAST))
    sp_pen_fill_box (paint->pen, (SpBox){ tile.x1, middle.y - half, tile.x1 + gap, middle.y + half }, 0,
                     colour);
  if (!wraps (paint->target, router, SP_SOUTH))
    sp_pen_fill_box (paint->pen, (SpBox){ middle.x - half, tile.y1, middle.x + half, tile.y1 + gap }, 0,
                     colour);
}

/* Close together, dark rails would drown the sites. */
static SpInk
get_rail_ink (const SpPaint *paint)
{
  return paint->detail == SP_DETAIL_FULL ? SP_INK_CABLE : SP_INK_WIRE;
}

static void
paint_rails (const SpPaint *paint, const SpPatch *patch)
{
  const SpGeometry *geometry = paint->scene->geometry;
  SpBox grid = sp_geometry_get_grid (geometry, patch->chip);
  SpPoint foot = sp_box_centre (sp_geometry_get_crossbar (geometry, patch->chip));
  SpPoint top = sp_paint_point (paint, (SpPoint){ grid.x1 + SPINE_OFFSET, grid.y0 + 1 });
  double left = sp_paint_router (paint, patch->chip, 0, 0).x - paint->lane;
  double width = paint->detail == SP_DETAIL_FULL ? 3 : 1;

  /* Where all memory is on tiles there is no bar to go down to. */
  if (!geometry->has_crossbar && geometry->n_bar_banks == 0)
    foot = (SpPoint){ grid.x1 + SPINE_OFFSET, grid.y1 };

  foot = sp_paint_point (paint, foot);
  for (guint y = patch->y0; y < patch->y1; y++)
    {
      double row = sp_paint_point (paint, (SpPoint){ 0, grid.y0 + y + 1 }).y;

      paint_line (paint, (SpPoint){ left, row }, (SpPoint){ top.x, row }, width, get_rail_ink (paint));
    }

  paint_line (paint, top, (SpPoint){ top.x, foot.y }, width, get_rail_ink (paint));
  paint_line (paint, foot, (SpPoint){ top.x, foot.y }, width, get_rail_ink (paint));
  if (geometry->has_crossbar && geometry->n_bar_banks > 0)
    {
      SpPoint memory
          = sp_paint_point (paint, sp_box_centre (sp_geometry_get_memory_bar (geometry, patch->chip)));

      paint_line (paint, foot, (SpPoint){ foot.x, memory.y }, width, get_rail_ink (paint));
    }
}

/* A site's two ports, between its tile and the rail below. */
static void
paint_ports (const SpPaint *paint, SpChipId chip, SpRouter router)
{
  SpPoint tile = sp_paint_router (paint, chip, router.x, router.y);
  SpPoint rail = { tile.x, tile.y + round (paint->scale / 2) };
  guint32 injection = sp_resource_port (paint->target, chip, router, 0);

  paint_line (paint, (SpPoint){ tile.x, tile.y + floor (SP_TILE_REACH * paint->scale) + 1 }, rail, 1,
              get_rail_ink (paint));

  for (guint32 port = injection; port <= injection + 1; port++)
    {
      SpLane lane = sp_paint_get_lane (paint, port, sp_load_map_get_level (paint->scene->loads, port));
      SpPoint from = port == injection ? tile : rail;
      SpPoint to = port == injection ? rail : tile;

      if (lane.width > 0)
        fill_beside (paint, from, to, 0.5, lane.width + 1.5, lane.is_traced ? lane.trace : lane.colour);
    }
}

static void
paint_routers (const SpPaint *paint, const SpPatch *patch, void (*part) (const SpPaint *, SpChipId, SpRouter))
{
  for (guint y = patch->y0; y < patch->y1; y++)
    for (guint x = patch->x0; x < patch->x1; x++)
      part (paint, patch->chip, (SpRouter){ (guint16) x, (guint16) y });
}

void
sp_paint_wires (const SpPaint *paint, const SpPatch *patch)
{
  SpInterconnect transport = sp_target_get_transport (paint->target);

  if (transport == SP_INTERCONNECT_NEAREST_NEIGHBOUR && !paint->only_lit)
    paint_routers (paint, patch, paint_bridges);
  else if (transport == SP_INTERCONNECT_MULTICAST_RECT && !paint->only_lit)
    paint_mesh (paint, patch);

  if (sp_target_is_routed (paint->target))
    paint_routers (paint, patch, paint_links);
  else if (transport != 0)
    {
      paint_routers (paint, patch, paint_ports);
      paint_rails (paint, patch);
    }
}
