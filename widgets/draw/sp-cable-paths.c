#include "widgets/draw/sp-cable-paths.h"

#include <math.h>
#include <stdlib.h>

#define MAX_TRACKS 48
#define TRACK_SPACING 0.25
#define STREET_LANES 4
#define STREET_LANE_SPACING 0.09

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

typedef struct
{
  SpGeometry *geometry;
  GHashTable *street_use; /* a street's key to the number of cables in it */
  GArray *stretches;
} Layer;

/* A cable's way from its port to the edge of its chip. */
typedef struct
{
  SpPoint points[2];
  guint n_points;
} Lead;

static gboolean
is_vertical (SpDirection direction)
{
  return direction == SP_SOUTH || direction == SP_NORTH;
}

/* 0, 1, -1, 2, -2 and so on, for each further cable that asks for the same street. */
static int
take_lane (Layer *layer, SpChipId chip, SpDirection side, guint street)
{
  gpointer key = GUINT_TO_POINTER ((street << 14) + ((guint) chip << 2) + side);
  int taken = GPOINTER_TO_INT (g_hash_table_lookup (layer->street_use, key));

  g_hash_table_insert (layer->street_use, key, GINT_TO_POINTER (taken + 1));
  return taken % 2 == 1 ? (taken + 1) / 2 : -taken / 2;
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

static Lead
lead_from_frame (Layer *layer, SpChipId chip, SpDirection side)
{
  SpBox frame = layer->geometry->frames[chip];
  SpPoint point = sp_box_centre (frame);
  double room = (is_vertical (side) ? sp_box_width (frame) : sp_box_height (frame)) / 2 - 0.3;
  double shift = fmod (take_lane (layer, chip, side, 0) * MAX (0.35, room / 12), room);

  if (is_vertical (side))
    return (Lead){ { { point.x + shift, find_edge (frame, side) } }, 1 };

  return (Lead){ { { find_edge (frame, side), point.y + shift } }, 1 };
}

static Lead
lead_from_port (Layer *layer, SpChipId chip, SpRouter port, SpDirection side)
{
  const SpTarget *target = layer->geometry->target;
  const gboolean is_on_edge[]
      = { port.x + 1U == target->grid_width, port.y + 1U == target->grid_height, port.x == 0, port.y == 0 };
  SpPoint tile = sp_geometry_locate_router (layer->geometry, chip, port);
  guint line = is_vertical (side) ? port.x : port.y;

  double shift;

  if (is_on_edge[side])
    return (Lead){ { tile }, 1 };

  /* Opposite sides use opposite streets, or two cables would look like one that crosses the chip. */
  shift = (side == SP_EAST || side == SP_SOUTH ? 0.5 : -0.5)
          + (take_lane (layer, chip, side, line + 1) % (STREET_LANES / 2 + 1)) * STREET_LANE_SPACING;

  /* Off the middle of the tile, which is where its links are. */
  if (is_vertical (side))
    {
      tile.y += sp_direction_step (side).y * SP_TILE_REACH * 0.75;
      return (Lead){ { tile, { tile.x + shift, tile.y } }, 2 };
    }

  tile.x += sp_direction_step (side).x * SP_TILE_REACH * 0.75;
  return (Lead){ { tile, { tile.x, tile.y + shift } }, 2 };
}

static Lead
make_lead (Layer *layer, const SpChipLink *link, guint end, SpDirection side)
{
  return link->has_ports ? lead_from_port (layer, link->chips[end], link->ports[end], side)
                         : lead_from_frame (layer, link->chips[end], side);
}

static SpDirection
nearer_side (const SpTarget *target, const SpChipLink *link, gboolean vertical)
{
  if (vertical)
    return link->has_ports && link->ports[0].y + link->ports[1].y < (int) target->grid_height ? SP_NORTH
                                                                                              : SP_SOUTH;

  return link->has_ports && link->ports[0].x + link->ports[1].x < (int) target->grid_width ? SP_WEST
                                                                                           : SP_EAST;
}

/* The sides by which a link leaves its two chips. */
static void
choose_sides (const SpGeometry *geometry, const SpChipLink *link, SpDirection sides[2])
{
  int dx = geometry->positions[link->chips[1]].x - geometry->positions[link->chips[0]].x;
  int dy = geometry->positions[link->chips[1]].y - geometry->positions[link->chips[0]].y;
  SpDirection across = dx > 0 ? SP_EAST : SP_WEST;
  SpDirection down = dy > 0 ? SP_SOUTH : SP_NORTH;

  if (abs (dy) == 1 || abs (dx) == 1)
    {
      sides[0] = abs (dy) == 1 ? down : across;
      sides[1] = sp_direction_reverse (sides[0]);
    }
  else if (dx == 0 || dy == 0)
    sides[0] = sides[1] = nearer_side (geometry->target, link, dy == 0);
  else
    {
      sides[0] = down;
      sides[1] = sp_direction_reverse (across);
    }
}

static void
add_point (SpCablePath *path, SpPoint point)
{
  path->points[path->n_points++] = point;
}

static SpPoint
reach_gutter (const Lead *lead, SpDirection side, double gutter)
{
  SpPoint end = lead->points[lead->n_points - 1];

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
lay_link (Layer *layer, const SpChipLink *link, SpCablePath *path)
{
  SpDirection sides[2];
  Lead leads[2];
  SpPoint ends[2];

  choose_sides (layer->geometry, link, sides);
  for (guint end = 0; end < 2; end++)
    {
      leads[end] = make_lead (layer, link, end, sides[end]);
      ends[end] = reach_gutter (&leads[end], sides[end],
                                find_gutter (layer->geometry, link->chips[end], sides[end]));
    }

  for (guint i = 0; i < leads[0].n_points; i++)
    add_point (path, leads[0].points[i]);
  add_point (path, ends[0]);
  path->middle = ends[0];

  if (is_vertical (sides[0]) != is_vertical (sides[1]))
    run_along_gutter (layer, path, FALSE, (SpPoint){ ends[1].x, ends[0].y });
  run_along_gutter (layer, path, !is_vertical (sides[1]), ends[1]);

  for (guint i = leads[1].n_points; i > 0; i--)
    add_point (path, leads[1].points[i - 1]);
}

static void
lay_stub (Layer *layer, const SpStub *stub, SpCablePath *path)
{
  const SpGeometry *geometry = layer->geometry;
  SpDirection side = 2U * stub->port.y < geometry->target->grid_height ? SP_NORTH : SP_SOUTH;
  Lead lead = lead_from_port (layer, stub->chip, stub->port, side);
  double end = find_edge (geometry->frames[stub->chip], side) + sp_direction_step (side).y * 0.2;

  for (guint i = 0; i < lead.n_points; i++)
    add_point (path, lead.points[i]);
  add_point (path, reach_gutter (&lead, side, end));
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
  g_autoptr (GHashTable) street_use = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  Layer layer = { geometry, street_use, stretches };
  const SpTarget *target = geometry->target;
  guint n_links = target->chip_links->len;
  guint most_tracks;

  for (guint i = 0; i < geometry->n_cables; i++)
    {
      geometry->cables[i].n_points = 0;
      if (i < n_links)
        lay_link (&layer, &g_array_index (target->chip_links, SpChipLink, i), &geometry->cables[i]);
      else
        lay_stub (&layer, &g_array_index (target->stubs, SpStub, i - n_links), &geometry->cables[i]);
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
