#include "model/route/sp-links.h"

/* How far routes go along one axis: towards higher routers, and towards lower ones. */
typedef struct
{
  guint forward;
  guint backward;
} Reach;

static inline Reach
reach_to (const SpCopy *copy, guint from, guint to, guint size)
{
  if (copy->target->stated.routing == SP_ROUTING_XY)
    return to >= from ? (Reach){ to - from, 0 } : (Reach){ 0, from - to };
  if (copy->noc == 0)
    return (Reach){ to >= from ? to - from : to + size - from, 0 };

  return (Reach){ 0, from >= to ? from - to : from + size - to };
}

/* @count links of the line that starts at resource @line, from position @start upwards and round. */
static inline void
load_stretch (SpRoute *route, const SpCopy *copy, guint32 line, guint size, guint start, guint count)
{
  guint before_wrap = MIN (count, size - start);

  sp_route_carry (route, line + start, before_wrap, copy);
  if (count > before_wrap)
    sp_route_carry (route, line, count - before_wrap, copy);
  route->byte_hops += count * copy->bytes;
}

static inline void
load_line (SpRoute *route, const SpCopy *copy, SpRouter from, gboolean vertical, Reach reach)
{
  const SpTarget *target = copy->target;
  guint size = vertical ? target->stated.grid_height : target->stated.grid_width;
  guint position = vertical ? from.y : from.x;

  if (reach.forward > 0)
    load_stretch (route, copy,
                  sp_resource_link (target, copy->chip, from, vertical ? SP_SOUTH : SP_EAST) - position, size,
                  position, reach.forward);

  if (reach.backward > 0)
    {
      /* A link is indexed by the router that it leaves, so these end at the position. */
      guint start = position + 1 >= reach.backward ? position + 1 - reach.backward
                                                   : position + 1 + size - reach.backward;

      load_stretch (route, copy,
                    sp_resource_link (target, copy->chip, from, vertical ? SP_NORTH : SP_WEST) - position,
                    size, start, reach.backward);
    }
}

static inline guint
longest (Reach reach)
{
  return MAX (reach.forward, reach.backward);
}

guint
sp_links_load_route (SpRoute *route, const SpCopy *copy, SpRouter router)
{
  if (!copy->is_placed || !copy->target->is_routed)
    return 0;

  SpRouter from = copy->router;
  Reach across = reach_to (copy, from.x, router.x, copy->target->stated.grid_width);
  Reach down = reach_to (copy, from.y, router.y, copy->target->stated.grid_height);

  /* NoC 1 turns in the destination's row; every other route in its column. */
  load_line (route, copy, copy->noc == 1 ? (SpRouter){ from.x, router.y } : from, FALSE, across);
  load_line (route, copy, copy->noc == 1 ? from : (SpRouter){ router.x, from.y }, TRUE, down);
  return longest (across) + longest (down);
}

void
sp_links_load_return (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites)
{
  const SpTarget *target = copy->target;
  SpRouter home = copy->router;
  SpCopy joined = *copy;

  joined.bytes = joined.wire = 0;
  for (guint i = 0; i < n_sites; i++)
    {
      SpRouter from = sp_target_router_of (target, sites[i]);
      Reach across = reach_to (copy, from.x, home.x, target->stated.grid_width);
      Reach down = reach_to (copy, from.y, home.y, target->stated.grid_height);

      load_line (route, copy, copy->noc == 1 ? (SpRouter){ from.x, home.y } : from, FALSE, across);
      joined.bytes += copy->bytes;
      joined.wire += copy->wire;

      /* Except on NoC 1, the routes of a row turn at one router, and go on together. */
      if (copy->noc == 1 || i + 1 == n_sites || sites[i + 1].y != sites[i].y)
        {
          load_line (route, &joined, copy->noc == 1 ? from : (SpRouter){ home.x, from.y }, TRUE, down);
          joined.bytes = joined.wire = 0;
        }
    }
}

/* To the farthest of the router lines from @low to @high. */
static Reach
reach_over (const SpCopy *copy, guint from, guint low, guint high, guint size)
{
  Reach ends[] = { reach_to (copy, from, low, size), reach_to (copy, from, high, size) };
  gboolean starts_within = copy->noc == 0 ? from > low && from <= high : from >= low && from < high;

  /* A torus must then go all the way round for the lines behind. */
  if (starts_within && copy->target->stated.routing == SP_ROUTING_DUAL_TORUS)
    return copy->noc == 0 ? (Reach){ size - 1, 0 } : (Reach){ 0, size - 1 };

  return (Reach){ MAX (ends[0].forward, ends[1].forward), MAX (ends[0].backward, ends[1].backward) };
}

/* Along x to the rectangle's nearest column, a trunk along y, and a branch along x in each row of routers. */
static guint
load_trunk_tree (SpRoute *route, const SpCopy *copy, SpRouter low, SpRouter high)
{
  guint width = copy->target->stated.grid_width;
  SpRouter root = copy->router;
  Reach approach = { 0, 0 };

  if (root.x < low.x || root.x > high.x)
    {
      Reach ends[] = { reach_to (copy, root.x, low.x, width), reach_to (copy, root.x, high.x, width) };
      gboolean is_low_nearer = longest (ends[0]) <= longest (ends[1]);

      approach = ends[!is_low_nearer];
      root.x = is_low_nearer ? low.x : high.x;
    }

  Reach trunk = reach_over (copy, root.y, low.y, high.y, copy->target->stated.grid_height);
  Reach branch = reach_over (copy, root.x, low.x, high.x, width);

  load_line (route, copy, copy->router, FALSE, approach);
  load_line (route, copy, root, TRUE, trunk);
  for (guint y = low.y; y <= high.y; y++)
    load_line (route, copy, (SpRouter){ root.x, (guint16) y }, FALSE, branch);

  return longest (approach) + longest (trunk) + longest (branch);
}

static Reach
reach_all (const SpCopy *copy, guint from, const guint16 *lines, guint first, guint last, guint size)
{
  Reach all = { 0, 0 };

  for (guint i = first; i <= last; i++)
    {
      Reach one = reach_to (copy, from, lines[i], size);

      all = (Reach){ MAX (all.forward, one.forward), MAX (all.backward, one.backward) };
    }

  return all;
}

guint
sp_links_load_rectangle (SpRoute *route, const SpCopy *copy, SpSite low, SpSite high)
{
  if (!copy->is_placed)
    return 0;
  if (copy->target->stated.multicast == SP_MULTICAST_TRUNK)
    return load_trunk_tree (route, copy, sp_target_router_of (copy->target, low),
                            sp_target_router_of (copy->target, high));

  const SpChip *chip = &copy->target->chips[copy->chip];
  SpRouter from = copy->router;
  Reach across = reach_all (copy, from.x, chip->columns, low.x, high.x, copy->target->stated.grid_width);
  Reach down = reach_all (copy, from.y, chip->rows, low.y, high.y, copy->target->stated.grid_height);

  /* One trunk along the first axis, and a branch from it for each line of the rectangle. */
  if (copy->noc == 1)
    {
      load_line (route, copy, from, TRUE, down);
      for (guint y = low.y; y <= high.y; y++)
        load_line (route, copy, (SpRouter){ from.x, chip->rows[y] }, FALSE, across);
    }
  else
    {
      load_line (route, copy, from, FALSE, across);
      for (guint x = low.x; x <= high.x; x++)
        load_line (route, copy, (SpRouter){ chip->columns[x], from.y }, TRUE, down);
    }

  return longest (across) + longest (down);
}
