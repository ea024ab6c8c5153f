#include "widgets/draw/layout/sp-cable-paths.h"

#include <math.h>
#include <stdlib.h>

#define MAX_TRACKS 48
#define TRACK_SPACING 0.25
#define PLUG_SPACING 1.1
#define STUB_LENGTH 0.25

/* The part of a cable that runs along a gutter: from points[first] to the next. */
typedef struct
{
  SpCablePath *path;
  guint first;
  gboolean vertical;
  double gutter; /* the coordinate of its middle */
  double low;
  double high;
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
} Side;

typedef struct
{
  SpGeometry *geometry;
  Plug *plugs;              /* two for each chip link */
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

static SpChipPosition
find_offset (const SpGeometry *geometry, const SpChipLink *link, guint end)
{
  SpChipPosition from = geometry->positions[link->chips[end]];
  SpChipPosition to = geometry->positions[link->chips[1 - end]];

  return (SpChipPosition){ to.x - from.x, to.y - from.y };
}

static gboolean
joins_neighbours (const SpGeometry *geometry, const SpChipLink *link)
{
  SpChipPosition offset = find_offset (geometry, link, 0);

  return abs (offset.x) + abs (offset.y) == 1;
}

/* The sides by which a link leaves its two chips. A wrap link goes round by the nearer edge of the machine.
 */
static void
choose_sides (const SpGeometry *geometry, const SpChipLink *link, Plug plugs[2])
{
  SpChipPosition offset = find_offset (geometry, link, 0);
  SpChipPosition start = geometry->positions[link->chips[0]];
  SpDirection across = offset.x > 0 ? SP_EAST : SP_WEST;
  SpDirection down = offset.y > 0 ? SP_SOUTH : SP_NORTH;

  if (abs (offset.y) == 1 || abs (offset.x) == 1)
    {
      plugs[0].side = abs (offset.y) == 1 ? down : across;
      plugs[1].side = sp_direction_reverse (plugs[0].side);
    }
  else if (offset.y == 0)
    plugs[0].side = plugs[1].side = start.y == 0 ? SP_NORTH : SP_SOUTH;
  else if (offset.x == 0)
    plugs[0].side = plugs[1].side = start.x == 0 ? SP_WEST : SP_EAST;
  else
    {
      plugs[0].side = down;
      plugs[1].side = sp_direction_reverse (across);
    }
}

/* Whether both ports are on the edges that face each other, so that the cable can join the tiles themselves.
 */
static gboolean
joins_tiles (const SpGeometry *geometry, const SpChipLink *link, const Plug plugs[2])
{
  for (guint end = 0; end < 2; end++)
    {
      SpRouter port = link->ports[end];
      const gboolean is_on_edge[]
          = { port.x + 1U == sp_target_get_grid_width (geometry->target),
              port.y + 1U == sp_target_get_grid_height (geometry->target), port.x == 0, port.y == 0 };

      if (!link->has_ports || !is_on_edge[plugs[end].side])
        return FALSE;
    }

  return joins_neighbours (geometry, link);
}

static double
take_place (Side *side, SpChipPosition offset, gboolean vertical)
{
  double beside = MAX (side->n_straight, 1) / 2.0 + 0.5;

  if (abs (offset.x) + abs (offset.y) == 1)
    return side->n_placed++ - (side->n_straight - 1) / 2.0;

  return (vertical ? offset.x : offset.y) < 0 ? -beside - side->n_before++ : beside + side->n_after++;
}

static void
place_plugs (Layer *layer)
{
  const SpGeometry *geometry = layer->geometry;
  guint n_links = sp_target_get_n_chip_links (geometry->target);
  g_autofree Side *sides = g_new0 (Side, (gsize) 4 * sp_target_get_n_chips (geometry->target));

  for (guint i = 0; i < n_links; i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (geometry->target, i);

      choose_sides (geometry, link, &layer->plugs[(gsize) 2 * i]);
      for (guint end = 0; end < 2; end++)
        sides[4 * link->chips[end] + layer->plugs[2 * i + end].side].n_straight
            += joins_neighbours (geometry, link);
    }

  for (guint i = 0; i < 2 * n_links; i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (geometry->target, i / 2);
      Plug *plug = &layer->plugs[i];
      gboolean vertical = is_vertical (plug->side);

      plug->place = take_place (&sides[4 * link->chips[i % 2] + plug->side],
                                find_offset (geometry, link, i % 2), vertical);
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

static void
lay_link (Layer *layer, const SpChipLink *link, const Plug plugs[2], SpCablePath *path)
{
  const SpGeometry *geometry = layer->geometry;
  SpPoint ends[2];
  SpPoint turns[2];

  path->has_plugs = !joins_tiles (geometry, link, plugs);
  for (guint end = 0; end < 2; end++)
    {
      ends[end] = path->has_plugs ? locate_plug (layer, link->chips[end], plugs[end])
                                  : sp_geometry_locate_router (geometry, link->chips[end], link->ports[end]);
      turns[end] = reach_gutter (ends[end], plugs[end].side,
                                 find_gutter (geometry, link->chips[end], plugs[end].side));
    }

  add_point (path, ends[0]);
  add_point (path, turns[0]);
  path->middle = turns[0];

  if (is_vertical (plugs[0].side) != is_vertical (plugs[1].side))
    run_along_gutter (layer, path, FALSE, (SpPoint){ turns[1].x, turns[0].y });
  run_along_gutter (layer, path, !is_vertical (plugs[1].side), turns[1]);

  /* A straight cable is one segment. */
  path->n_points -= path->n_points == 2;
  add_point (path, ends[1]);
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

  return order != 0 ? order : (first->low > second->low) - (first->low < second->low);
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

guint
sp_cable_paths_lay (SpGeometry *geometry)
{
  const SpTarget *target = geometry->target;
  guint n_links = sp_target_get_n_chip_links (target);
  g_autofree Plug *plugs = g_new0 (Plug, (gsize) 2 * n_links + 1);
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  Layer layer = { .geometry = geometry, .plugs = plugs, .stretches = stretches };
  guint most_tracks;

  place_plugs (&layer);
  for (guint i = 0; i < geometry->n_cables; i++)
    {
      geometry->cables[i].n_points = 0;
      if (i < n_links)
        lay_link (&layer, sp_target_get_chip_link (target, i), &plugs[(gsize) 2 * i], &geometry->cables[i]);
      else
        lay_stub (geometry, sp_target_get_stub (target, i - n_links), &geometry->cables[i]);
    }

  most_tracks = share_gutters (stretches, geometry->gutter);

  for (SpCablePath *path = geometry->cables; path < geometry->cables + geometry->n_cables; path++)
    {
      path->bounds = sp_box_around (path->points[0], 0);
      for (guint i = 1; i < path->n_points; i++)
        path->bounds = sp_box_union (path->bounds, sp_box_around (path->points[i], 0));
    }

  return most_tracks;
}
