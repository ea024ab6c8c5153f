#include "model/route/sp-crossing.h"
#include "model/route/sp-links.h"
#include "model/route/sp-protocol.h"

/* Of SpCrossings.copies. */
typedef struct
{
  guint first;
  guint count;
} Span;

struct _SpCrossings
{
  GArray *copies;  /* SpCopy: the source, and then what has arrived by each cable */
  GArray *cables;  /* SpCable: those that leave the chip at hand */
  GArray *reached; /* Span, by chip: what a tree has brought there */
};

void
sp_crossings_free (SpCrossings *self)
{
  g_array_unref (self->copies);
  g_array_unref (self->cables);
  g_array_unref (self->reached);
  g_free (self);
}

static inline SpCopy *
get_copy (const SpRoute *route, guint index)
{
  return &g_array_index (route->crossings->copies, SpCopy, index);
}

static void
begin (SpRoute *route, const SpCopy *copy)
{
  if (route->crossings == NULL)
    {
      route->crossings = g_new (SpCrossings, 1);
      *route->crossings = (SpCrossings){ g_array_new (FALSE, FALSE, sizeof (SpCopy)),
                                         g_array_new (FALSE, FALSE, sizeof (SpCable)),
                                         g_array_new (FALSE, TRUE, sizeof (Span)) };
    }

  route->traffic |= SP_TRAFFIC_CHIP_TO_CHIP;
  g_array_set_size (route->crossings->copies, 1);
  *get_copy (route, 0) = *copy;
}

static gboolean
has_path (SpRoute *route, SpChipId chip)
{
  const SpCopy *source = get_copy (route, 0);

  if (sp_chip_graph_get_distance (source->target->chip_graph, source->chip, chip) != SP_NO_PATH)
    return TRUE;

  route->faults |= 1U << SP_FAULT_NO_ROUTE;
  return FALSE;
}

static void
reach_port (SpRoute *route, SpCopy *copy, const SpCable *cable)
{
  const SpChipLink *link = sp_cable_get_link (cable, copy->target);
  guint hops = link->has_ports ? sp_links_load_route (route, copy, link->ports[cable->side]) : 0;

  sp_route_inject (route, copy);
  copy->latency += hops * copy->target->stated.rates.hop_cycles
                   + sp_protocol_time_cable (route, copy->target, link, copy->hops == 0);
  copy->hops += hops + 1;
}

static void
cross (SpRoute *route, SpCopy *copy, const SpCable *cable)
{
  const SpChipLink *link = sp_cable_get_link (cable, copy->target);

  sp_route_add_run (route, (SpRun){ sp_resource_cable (copy->target, cable->link, cable->side), 1,
                                    copy->bytes, sp_protocol_frame_cable (route, copy, link) });
  route->chip_link_bytes += copy->bytes;

  copy->chip = cable->to;
  copy->is_placed = sp_chip_link_is_placed (link, copy->target, 1 - cable->side);
  copy->router = link->ports[1 - cable->side];
  copy->injection = SP_NO_RESOURCE;
  copy->sender = NULL;
}

void
sp_crossing_take_cable (SpRoute *route, SpCopy *copy, const SpCable *cable)
{
  reach_port (route, copy, cable);
  cross (route, copy, cable);
}

/* Splits each of the copies on one chip evenly among the chosen cables, and returns what arrives by each. The
 * odd bytes are dealt in turn, so that those of the sum go one each to the first listed. */
static Span
pass_on (SpRoute *route, Span here)
{
  const GArray *cables = route->crossings->cables;
  Span there = { route->crossings->copies->len, cables->len };

  g_array_set_size (route->crossings->copies, there.first + there.count);
  for (guint i = 0; i < there.count; i++)
    {
      const SpCable *cable = &g_array_index (cables, SpCable, i);
      SpCopy *sum = get_copy (route, there.first + i);
      guint turn = i;

      *sum = (SpCopy){ .target = get_copy (route, 0)->target, .noc = get_copy (route, 0)->noc };
      for (guint j = here.first; j < here.first + here.count; j++)
        {
          const SpCopy *whole = get_copy (route, j);
          SpCopy part = *whole;

          part.bytes = sp_bank_share (whole->bytes, there.count, turn);
          part.wire = part.bytes + (whole->wire - whole->bytes) / there.count;
          turn = (turn + there.count - (guint) (whole->bytes % there.count)) % there.count;
          reach_port (route, &part, cable);

          sum->bytes += part.bytes;
          sum->wire += part.wire;
          sum->hops = MAX (sum->hops, part.hops);
          sum->latency = MAX (sum->latency, part.latency);
        }

      cross (route, sum, cable);
    }

  return there;
}

static Span
pass_to_neighbour (SpRoute *route, Span here, SpChipId neighbour, guint links)
{
  const SpCopy *first = get_copy (route, here.first);

  sp_chip_router_choose_parallel (first->target, first->chip, first->is_placed ? &first->router : NULL,
                                  first->noc, neighbour, links, route->crossings->cables);
  return pass_on (route, here);
}

static int
compare_chips (gconstpointer a, gconstpointer b, gpointer unused)
{
  return ((const SpCopy *) a)->chip - ((const SpCopy *) b)->chip;
}

/* @front is all one distance from @chip, and what meets on a chip goes on together: so the work grows with
 * the cables, not with the paths. */
static Span
pass_on_all_paths (SpRoute *route, Span front, SpChipId chip)
{
  guint end = front.first + front.count;

  g_qsort_with_data (get_copy (route, front.first), (int) front.count, sizeof (SpCopy), compare_chips, NULL);
  for (guint first = front.first, next = first; first < end; first = next)
    {
      const SpCopy *copy = get_copy (route, first);

      while (next < end && get_copy (route, next)->chip == copy->chip)
        next++;
      sp_chip_router_choose_all (copy->target, copy->chip, chip, route->crossings->cables);
      pass_on (route, (Span){ first, next - first });
    }

  return (Span){ end, route->crossings->copies->len - end };
}

SpArrivals
sp_crossing_route (SpRoute *route, const SpCopy *copy, SpChipId chip, guint links)
{
  const SpTarget *target = copy->target;
  Span front = { 0, 1 };

  begin (route, copy);
  if (!has_path (route, chip))
    return (SpArrivals){ NULL, 0 };

  for (SpCopy *at = get_copy (route, 0); at->chip != chip; at = get_copy (route, front.first))
    if (target->stated.chip_routing == SP_CHIP_ROUTING_BALANCED)
      front = pass_on_all_paths (route, front, chip);
    else if (links > 1)
      front
          = pass_to_neighbour (route, front, sp_chip_graph_next (target->chip_graph, at->chip, chip), links);
    else
      sp_crossing_take_cable (
          route, at,
          sp_chip_router_choose (target, at->chip, at->is_placed ? &at->router : NULL, at->noc, chip));

  return (SpArrivals){ get_copy (route, front.first), front.count };
}

void
sp_crossing_begin_tree (SpRoute *route, const SpCopy *copy)
{
  begin (route, copy);
  g_array_set_size (g_array_set_size (route->crossings->reached, 0),
                    copy->target->stated.n_chips + copy->target->stated.n_switches);
  g_array_index (route->crossings->reached, Span, copy->chip) = (Span){ 0, 1 };
}

SpArrivals
sp_crossing_add_branch (SpRoute *route, SpChipId chip, guint links)
{
  const SpChipGraph *graph = get_copy (route, 0)->target->chip_graph;
  Span *reached = (Span *) route->crossings->reached->data;

  if (!has_path (route, chip))
    return (SpArrivals){ NULL, 0 };

  for (SpChipId at = get_copy (route, 0)->chip, next; at != chip; at = next)
    {
      next = sp_chip_graph_next (graph, at, chip);
      if (reached[next].count == 0)
        reached[next] = pass_to_neighbour (route, reached[at], next, links);
    }

  return (SpArrivals){ get_copy (route, reached[chip].first), reached[chip].count };
}
