#include "widgets/draw/layout/sp-cable-paths.h"

#include <math.h>
#include <stdlib.h>

#define MAX_TRACKS 48
#define TRACK_SPACING 0.25
#define PLUG_SPACING 1.1
#define STUB_LENGTH 0.25
#define ARC_REACH 1.0 /* in gutters */

/* The part of a cable that runs along a gutter: from points[first] to the next. */
typedef struct
{
  SpCablePath *path;
  guint first;
  gboolean vertical;
  double gutter; /* the coordinate of its middle */
  double low;
  double high;
  int rank; /* orders those that start together */
  guint track;
} Stretch;

/* Where a cable leaves a chip: so many places from the middle of a side. */
typedef struct
{
  SpDirection side;
  double place;
} Plug;

/* The plugs on one side of a chip. Those to its neighbour are in the middle, so that their cables are
 * straight. */
typedef struct
{
  guint n_straight;
  guint n_placed;
  guint n_before;
  guint n_after;
  SpRouter last_port;
  gboolean shares_ports; /* so that cables from tile to tile would hide each other */
} Side;

typedef struct
{
  SpGeometry *geometry;
  Plug *plugs;              /* two for each chip link */
  Side *sides;              /* four for each chip and switch */
  SpChipPosition last;      /* the greatest of the chips' positions */
  int *lowest;              /* by column: the row of its lowest chip */
  gboolean has_wraps[2];    /* of rows, and of columns */
  double farthest_place[2]; /* on upright sides, and on level ones */
  GArray *stretches;
} Layer;

static gboolean
is_vertical (SpDirection direction)
{
  return direction == SP_SOUTH || direction == SP_NORTH;
}

static double
find_edge (SpBox frame, SpDirection side)
{
  const double edges[] = { frame.x1, frame.y1, frame.x0, frame.y0 };

  return edges[side];
}

static double
find_gutter (const SpGeometry *geometry, SpChipId chip, SpDirection side)
{
  SpPoint step = sp_direction_step (side);

  return find_edge (geometry->frames[chip], side) + (step.x + step.y) * geometry->gutter / 2;
}

static gboolean
has_switch (const Layer *layer, const SpChipLink *link)
{
  return sp_geometry_is_switch (layer->geometry, MAX (link->chips[0], link->chips[1]));
}

/* Whether it joins the two ends of a row, or of a column, at opposite edges of the machine. */
static gboolean
wraps (const Layer *layer, const SpChipLink *link)
{
  SpChipPosition a;
  SpChipPosition b;

  if (has_switch (layer, link))
    return FALSE;

  a = layer->geometry->positions[link->chips[0]];
  b = layer->geometry->positions[link->chips[1]];
  return (a.y == b.y && abs (a.x - b.x) == layer->last.x && layer->last.x > 1)
         || (a.x == b.x && abs (a.y - b.y) == layer->last.y && layer->last.y > 1);
}

/* From the chip at @end to the other end. Across the machine's edge that is one step. A switch is one step
 * below the lowest chip of a column, and the chips above that one reach it by the gutter on their right. */
static SpChipPosition
find_offset (const Layer *layer, const SpChipLink *link, guint end)
{
  SpChipPosition from = layer->geometry->positions[link->chips[end]];
  SpChipPosition to;

  if (has_switch (layer, link))
    return from.y == layer->lowest[from.x] ? (SpChipPosition){ 0, 1 } : (SpChipPosition){ 1, 2 };

  to = layer->geometry->positions[link->chips[1 - end]];
  if (wraps (layer, link))
    return (SpChipPosition){ (from.x > to.x) - (from.x < to.x), (from.y > to.y) - (from.y < to.y) };

  return (SpChipPosition){ to.x - from.x, to.y - from.y };
}

static gboolean
is_one_step (SpChipPosition offset)
{
  return abs (offset.x) + abs (offset.y) == 1;
}

/* The side by which a link leaves the chip at @end. One that skips chips goes by the nearer edge of the
 * machine.
 */
static SpDirection
choose_side (const Layer *layer, const SpChipLink *link, guint end)
{
  SpChipPosition offset = find_offset (layer, link, end);
  SpChipPosition start = layer->geometry->positions[link->chips[end]];
  SpDirection across = offset.x > 0 ? SP_EAST : SP_WEST;
  SpDirection down = offset.y > 0 ? SP_SOUTH : SP_NORTH;

  if (abs (offset.y) == 1 || abs (offset.x) == 1)
    return abs (offset.y) == 1 ? down : across;
  if (offset.y == 0)
    return start.y == 0 ? SP_NORTH : SP_SOUTH;
  if (offset.x == 0)
    return start.x == 0 ? SP_WEST : SP_EAST;

  return end == 0 ? down : across;
}

static Side *
get_side (const Layer *layer, SpChipId chip, SpDirection side)
{
  return &layer->sides[4 * chip + side];
}

/* Whether the chips' ports are on the edges that the cable leaves by, so that it can join the tiles
 * themselves.
 */
static gboolean
joins_tiles (const Layer *layer, const SpChipLink *link, const Plug plugs[2])
{
  const SpTarget *target = layer->geometry->target;
  gboolean has_bars = layer->geometry->has_crossbar || layer->geometry->n_bar_banks > 0;

  for (guint end = 0; end < 2; end++)
    {
      SpRouter port = link->ports[end];
      const gboolean is_on_edge[]
          = { port.x + 1U == sp_target_get_grid_width (target),
              port.y + 1U == sp_target_get_grid_height (target) && !has_bars, port.x == 0, port.y == 0 };

      if (!sp_geometry_is_switch (layer->geometry, link->chips[end])
          && (!link->has_ports || !is_on_edge[plugs[end].side]
              || !is_one_step (find_offset (layer, link, end))
              || get_side (layer, link->chips[end], plugs[end].side)->shares_ports))
        return FALSE;
    }

  return TRUE;
}

static double
take_place (Side *side, SpChipPosition offset, gboolean vertical)
{
  double beside = MAX (side->n_straight, 1) / 2.0 + 0.5;

  if (is_one_step (offset))
    return side->n_placed++ - (side->n_straight - 1) / 2.0;

  return (vertical ? offset.x : offset.y) < 0 ? -beside - side->n_before++ : beside + side->n_after++;
}

static void
count_straight (Side *side, SpRouter port)
{
  side->shares_ports |= side->n_straight > 0 && sp_router_equal (port, side->last_port);
  side->last_port = port;
  side->n_straight++;
}

static void
place_plugs (Layer *layer)
{
  const SpGeometry *geometry = layer->geometry;
  guint n_ends = 2 * sp_target_get_n_chip_links (geometry->target);

  for (guint i = 0; i < n_ends; i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (geometry->target, i / 2);

      if (sp_geometry_is_switch (geometry, link->chips[i % 2]))
        continue;

      layer->plugs[i].side = choose_side (layer, link, i % 2);
      layer->has_wraps[is_vertical (layer->plugs[i].side)] |= wraps (layer, link);
      if (is_one_step (find_offset (layer, link, i % 2)))
        count_straight (get_side (layer, link->chips[i % 2], layer->plugs[i].side), link->ports[i % 2]);
    }

  for (guint i = 0; i < n_ends; i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (geometry->target, i / 2);
      Plug *plug = &layer->plugs[i];
      gboolean vertical = is_vertical (plug->side);

      if (sp_geometry_is_switch (geometry, link->chips[i % 2]))
        continue;

      plug->place = take_place (get_side (layer, link->chips[i % 2], plug->side),
                                find_offset (layer, link, i % 2), vertical);
      layer->farthest_place[vertical] = MAX (layer->farthest_place[vertical], fabs (plug->place));
    }
}

static SpPoint
locate_plug (const Layer *layer, SpChipId chip, Plug plug)
{
  SpBox frame = layer->geometry->frames[chip];
  SpPoint middle = sp_box_centre (frame);
  gboolean vertical = is_vertical (plug.side);
  double length = vertical ? sp_box_width (frame) : sp_box_height (frame);
  double spacing
      = MIN (MAX (PLUG_SPACING, length / 12), 0.4 * length / (layer->farthest_place[vertical] + 0.5));

  return vertical ? (SpPoint){ middle.x + plug.place * spacing, find_edge (frame, plug.side) }
                  : (SpPoint){ find_edge (frame, plug.side), middle.y + plug.place * spacing };
}

static void
add_point (SpCablePath *path, SpPoint point)
{
  path->points[path->n_points++] = point;
}

static SpPoint
reach_gutter (SpPoint end, SpDirection side, double gutter)
{
  return is_vertical (side) ? (SpPoint){ end.x, gutter } : (SpPoint){ gutter, end.y };
}

static void
run_along_gutter (Layer *layer, SpCablePath *path, gboolean vertical, SpPoint to)
{
  SpBox span = sp_box_between (path->points[path->n_points - 1], to);
  Stretch stretch = vertical ? (Stretch){ path, path->n_points - 1, TRUE, span.x0, span.y0, span.y1 }
                             : (Stretch){ path, path->n_points - 1, FALSE, span.y0, span.x0, span.x1 };

  if (stretch.high - stretch.low < 1e-6)
    return;

  g_array_append_val (layer->stretches, stretch);
  add_point (path, to);
}

static SpPoint
locate_end (const Layer *layer,
            const SpChipLink *link,
            const Plug plugs[2],
            guint end,
            const SpCablePath *path)
{
  return path->has_plugs ? locate_plug (layer, link->chips[end], plugs[end])
                         : sp_geometry_locate_router (layer->geometry, link->chips[end], link->ports[end]);
}

static void
lay_link (Layer *layer, const SpChipLink *link, const Plug plugs[2], SpCablePath *path)
{
  const SpGeometry *geometry = layer->geometry;
  SpPoint ends[2];
  SpPoint turns[2];

  for (guint end = 0; end < 2; end++)
    {
      ends[end] = locate_end (layer, link, plugs, end, path);
      turns[end] = reach_gutter (ends[end], plugs[end].side,
                                 find_gutter (geometry, link->chips[end], plugs[end].side));
    }

  add_point (path, ends[0]);
  add_point (path, turns[0]);
  path->middle = turns[0];

  if (is_vertical (plugs[0].side) != is_vertical (plugs[1].side))
    run_along_gutter (layer, path, FALSE, (SpPoint){ turns[1].x, turns[0].y });
  run_along_gutter (layer, path, !is_vertical (plugs[1].side), turns[1]);

  /* A straight cable is one segment, to be marked clear of those that wrap round along the gutter. */
  if (path->n_points == 2 && layer->has_wraps[!is_vertical (plugs[0].side)])
    {
      SpPoint step = sp_direction_step (plugs[0].side);

      path->middle.x -= 0.3 * step.x * geometry->gutter;
      path->middle.y -= 0.3 * step.y * geometry->gutter;
    }
  path->n_points -= path->n_points == 2;
  add_point (path, ends[1]);
}

/* Parallel cables must nest: the one that is plugged in nearest to the gutter of the way back is innermost.
 */
static void
nest_last_stretch (Layer *layer, double low, SpPoint plug, SpDirection side, gboolean is_inner_first)
{
  Stretch *stretch = &g_array_index (layer->stretches, Stretch, layer->stretches->len - 1);
  int rank = (int) (64 * (is_vertical (side) ? plug.x : plug.y));

  stretch->low = low;
  stretch->rank = is_inner_first ? -rank : rank;
}

/* Out past the machine's edge, back along the gutter below the row or right of the column, and in again. Its
 * corners are squared until the gutters have been shared. */
static void
lay_wrap (Layer *layer, const SpChipLink *link, const Plug plugs[2], SpCablePath *path)
{
  const SpGeometry *geometry = layer->geometry;
  gboolean vertical = is_vertical (plugs[0].side);
  SpDirection back_side = vertical ? SP_EAST : SP_SOUTH;
  double back = find_gutter (geometry, link->chips[0], back_side);
  double start = find_edge (geometry->frames[link->chips[0]], sp_direction_reverse (back_side));
  SpPoint ends[2];
  SpPoint turns[2];

  for (guint end = 0; end < 2; end++)
    {
      SpPoint step = sp_direction_step (plugs[end].side);

      ends[end] = locate_end (layer, link, plugs, end, path);
      turns[end] = reach_gutter (ends[end], plugs[end].side,
                                 find_edge (geometry->frames[link->chips[end]], plugs[end].side)
                                     + (step.x + step.y) * ARC_REACH * geometry->gutter);
    }

  add_point (path, ends[0]);
  add_point (path, turns[0]);
  run_along_gutter (layer, path, !vertical, reach_gutter (turns[0], back_side, back));
  nest_last_stretch (layer, start, ends[0], plugs[0].side, plugs[0].side < SP_WEST);
  run_along_gutter (layer, path, vertical, reach_gutter (turns[1], back_side, back));
  nest_last_stretch (layer, -G_MAXFLOAT, ends[0], plugs[0].side, TRUE);
  run_along_gutter (layer, path, !vertical, turns[1]);
  nest_last_stretch (layer, start, ends[1], plugs[1].side, plugs[1].side < SP_WEST);
  add_point (path, ends[1]);
}

/* Half an ellipse that starts and ends on the line @edge, and touches the segment from @from to @to. */
static void
add_half_turn (SpCablePath *path, SpDirection side, double edge, SpPoint from, SpPoint to)
{
  for (guint i = 0; i < SP_ARC_POINTS; i++)
    {
      double angle = G_PI * i / (SP_ARC_POINTS - 1);
      double out = i + 1 < SP_ARC_POINTS ? sin (angle) : 0;
      double along = (1 - cos (angle)) / 2;
      SpPoint point = { from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along };

      add_point (path,
                 reach_gutter (point, side, edge + ((is_vertical (side) ? from.y : from.x) - edge) * out));
    }
}

static void
round_wrap (const SpGeometry *geometry, const SpChipLink *link, const Plug plugs[2], SpCablePath *path)
{
  SpCablePath squared = *path;

  path->n_points = 0;
  if (!path->has_plugs)
    add_point (path, squared.points[0]);
  for (guint end = 0; end < 2; end++)
    add_half_turn (path, plugs[end].side, find_edge (geometry->frames[link->chips[end]], plugs[end].side),
                   squared.points[2 * end + 1], squared.points[2 * end + 2]);
  if (!path->has_plugs)
    add_point (path, squared.points[5]);

  /* Clear of the cables that cross the way back. */
  path->middle = sp_box_centre (sp_box_between (squared.points[1], squared.points[2]));
}

/* Down from the upper of two bars, which the lower spans. */
static void
lay_between_switches (Layer *layer, const SpChipLink *link, SpCablePath *path)
{
  const SpBox *frames = layer->geometry->frames;
  guint upper = frames[link->chips[1]].y0 < frames[link->chips[0]].y0;
  SpBox bar = frames[link->chips[upper]];
  double along = PLUG_SPACING / 2 * (1 + get_side (layer, link->chips[upper], SP_SOUTH)->n_placed++);
  double x = bar.x0 + fmod (along, sp_box_width (bar));

  path->n_points = 2;
  path->points[upper] = (SpPoint){ x, bar.y1 };
  path->points[1 - upper] = (SpPoint){ x, frames[link->chips[1 - upper]].y0 };
  path->middle = (SpPoint){ x, bar.y1 + layer->geometry->gutter / 2 };
}

static void
lay_to_switch (Layer *layer, const SpChipLink *link, const Plug plugs[2], SpCablePath *path)
{
  const SpGeometry *geometry = layer->geometry;
  guint end = link->chips[1] < link->chips[0]; /* the chip's */
  SpPoint start = locate_end (layer, link, plugs, end, path);
  SpPoint turn
      = reach_gutter (start, plugs[end].side, find_gutter (geometry, link->chips[end], plugs[end].side));
  SpPoint foot = { turn.x, geometry->frames[link->chips[1 - end]].y0 };

  path->middle = turn;
  add_point (path, end == 0 ? start : foot);
  if (plugs[end].side == SP_EAST && end == 1)
    run_along_gutter (layer, path, TRUE, turn);
  else if (plugs[end].side == SP_EAST)
    {
      add_point (path, turn);
      run_along_gutter (layer, path, TRUE, foot);
    }

  if (end == 1 || plugs[end].side != SP_EAST)
    add_point (path, end == 0 ? foot : start);

  /* The higher that a cable starts, the farther out it runs, so that none crosses another. */
  if (plugs[end].side == SP_EAST)
    nest_last_stretch (layer, -G_MAXFLOAT, start, SP_EAST, TRUE);
}

static void
lay_any_link (Layer *layer, guint index)
{
  const SpChipLink *link = sp_target_get_chip_link (layer->geometry->target, index);
  const Plug *plugs = &layer->plugs[(gsize) 2 * index];
  SpCablePath *path = &layer->geometry->cables[index];

  path->has_plugs = !joins_tiles (layer, link, plugs);
  path->wraps = wraps (layer, link);

  if (sp_geometry_is_switch (layer->geometry, MIN (link->chips[0], link->chips[1])))
    lay_between_switches (layer, link, path);
  else if (has_switch (layer, link))
    lay_to_switch (layer, link, plugs, path);
  else if (path->wraps)
    lay_wrap (layer, link, plugs, path);
  else
    lay_link (layer, link, plugs, path);
}

static void
lay_stub (const SpGeometry *geometry, const SpStub *stub, SpCablePath *path)
{
  SpDirection side = 2U * stub->port.y < sp_target_get_grid_height (geometry->target) ? SP_NORTH : SP_SOUTH;
  SpPoint tile = sp_geometry_locate_router (geometry, stub->chip, stub->port);
  double edge = find_edge (geometry->frames[stub->chip], side);

  add_point (path, (SpPoint){ tile.x, edge });
  add_point (path, (SpPoint){ tile.x, edge + sp_direction_step (side).y * STUB_LENGTH });
}

static int
compare_gutters (const Stretch *a, const Stretch *b)
{
  if (a->vertical != b->vertical)
    return a->vertical - b->vertical;

  return (a->gutter > b->gutter + 1e-6) - (a->gutter < b->gutter - 1e-6);
}

static int
compare_stretches (gconstpointer a, gconstpointer b)
{
  const Stretch *first = a;
  const Stretch *second = b;
  int order = compare_gutters (first, second);

  if (order == 0)
    order = (first->low > second->low) - (first->low < second->low);

  return order != 0 ? order : (first->rank > second->rank) - (first->rank < second->rank);
}

static void
shift_stretch (const Stretch *stretch, double distance)
{
  SpPoint *ends = &stretch->path->points[stretch->first];

  for (guint i = 0; i < 2; i++)
    *(stretch->vertical ? &ends[i].x : &ends[i].y) += distance;

  stretch->path->middle = sp_box_centre (sp_box_between (ends[0], ends[1]));
}

/* Gives each of the stretches of one gutter the first track that is clear. Returns the tracks used. */
static guint
share_gutter (Stretch *stretches, guint n_stretches, double gutter)
{
  double clear_from[MAX_TRACKS];
  guint n_tracks = 0;
  double spacing;

  for (guint i = 0; i < n_stretches; i++)
    {
      guint track = 0;

      while (track < n_tracks && clear_from[track] > stretches[i].low)
        track++;
      track = track < MAX_TRACKS ? track : i % MAX_TRACKS;
      n_tracks = MAX (n_tracks, track + 1);
      clear_from[track] = stretches[i].high + TRACK_SPACING;
      stretches[i].track = track;
    }

  spacing = MIN (MAX (TRACK_SPACING, gutter / 12), gutter * 0.6 / MAX (n_tracks, 1));
  for (guint i = 0; i < n_stretches; i++)
    shift_stretch (&stretches[i], (stretches[i].track - (n_tracks - 1) / 2.0) * spacing);

  return n_tracks;
}

static guint
share_gutters (GArray *stretches, double gutter)
{
  guint most_tracks = 0;

  g_array_sort (stretches, compare_stretches);
  for (guint first = 0, end = 0; first < stretches->len; first = end)
    {
      Stretch *all = &g_array_index (stretches, Stretch, 0);
      guint n_tracks;

      while (end < stretches->len && compare_gutters (&all[first], &all[end]) == 0)
        end++;
      n_tracks = share_gutter (&all[first], end - first, gutter);
      most_tracks = MAX (most_tracks, n_tracks);
    }

  return most_tracks;
}

static void
measure_positions (Layer *layer)
{
  for (guint chip = 0; chip < sp_target_get_n_chips (layer->geometry->target); chip++)
    {
      SpChipPosition position = layer->geometry->positions[chip];

      layer->last = (SpChipPosition){ MAX (layer->last.x, position.x), MAX (layer->last.y, position.y) };
      layer->lowest[position.x] = MAX (layer->lowest[position.x], position.y);
    }
}

guint
sp_cable_paths_lay (SpGeometry *geometry)
{
  const SpTarget *target = geometry->target;
  guint n_links = sp_target_get_n_chip_links (target);
  g_autofree Plug *plugs = g_new0 (Plug, (gsize) 2 * n_links + 1);
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  g_autofree Side *sides
      = g_new0 (Side, (gsize) 4 * (sp_target_get_n_chips (target) + sp_target_get_n_switches (target)));
  g_autofree int *lowest = g_new0 (int, (gsize) 2 * sp_target_get_n_chips (target));
  Layer layer
      = { .geometry = geometry, .plugs = plugs, .sides = sides, .lowest = lowest, .stretches = stretches };
  guint most_tracks;

  measure_positions (&layer);
  place_plugs (&layer);
  for (guint i = 0; i < geometry->n_cables; i++)
    {
      geometry->cables[i].n_points = 0;
      if (i < n_links)
        lay_any_link (&layer, i);
      else
        lay_stub (geometry, sp_target_get_stub (target, i - n_links), &geometry->cables[i]);
    }

  most_tracks = share_gutters (stretches, geometry->gutter);
  for (guint i = 0; i < n_links; i++)
    if (geometry->cables[i].wraps)
      round_wrap (geometry, sp_target_get_chip_link (target, i), &plugs[(gsize) 2 * i], &geometry->cables[i]);

  for (SpCablePath *path = geometry->cables; path < geometry->cables + geometry->n_cables; path++)
    {
      path->bounds = sp_box_around (path->points[0], 0);
      for (guint i = 1; i < path->n_points; i++)
        path->bounds = sp_box_union (path->bounds, sp_box_around (path->points[i], 0));
    }

  return most_tracks;
}
