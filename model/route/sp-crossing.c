#include "model/route/sp-crossing.h"
#include "model/route/sp-links.h"
#include "model/target/sp-chip-graph.h"

static const SpChipLink *
link_of (const SpTarget *target, const SpCable *cable)
{
  return &g_array_index (target->stated.chip_links, SpChipLink, cable->link);
}

static const SpCable *
choose_cable (const SpCopy *copy, SpChipId neighbour)
{
  guint n_cables;
  const SpCable *cables
      = sp_chip_graph_get_cables (copy->target->chip_graph, copy->chip, neighbour, &n_cables);
  const SpCable *nearest = cables;
  guint fewest_hops = G_MAXUINT;

  if (n_cables == 1 || !copy->is_placed)
    return cables;

  for (guint i = 0; i < n_cables; i++)
    {
      const SpChipLink *link = link_of (copy->target, &cables[i]);

      if (!link->has_ports)
        return cables;

      guint hops = sp_target_count_hops (copy->target, copy->router, link->ports[cables[i].side], copy->noc);

      if (hops < fewest_hops)
        {
          fewest_hops = hops;
          nearest = &cables[i];
        }
    }

  return nearest;
}

static void
take_cable (SpRoute *route, SpCopy *copy, const SpCable *cable)
{
  const SpChipLink *link = link_of (copy->target, cable);
  guint hops = link->has_ports ? sp_links_load_route (route, copy, link->ports[cable->side]) : 0;

  sp_route_inject (route, copy);
  sp_route_load (route, sp_resource_cable (copy->target, cable->link, cable->side), 1, copy->bytes);
  route->chip_link_bytes += copy->bytes;

  copy->hops += hops + 1;
  copy->latency += hops * copy->target->stated.rates.hop_cycles + link->latency_cycles;
  copy->chip = cable->to;
  copy->is_placed = link->has_ports;
  copy->router = link->ports[1 - cable->side];
  copy->injection = SP_NO_RESOURCE;
  copy->sender = NULL;
}

/* The cable from a leg to the one after it, or NULL. */
static const SpCable *
find_recorded_cable (const SpTarget *target, const SpLeg *leg)
{
  guint n_cables = 0;
  const SpCable *cables
      = leg->chip < target->stated.n_chips
            ? sp_chip_graph_get_cables (target->chip_graph, leg->chip, leg[1].chip, &n_cables)
            : NULL;

  for (guint i = 0; i < n_cables; i++)
    {
      const SpChipLink *link = link_of (target, &cables[i]);

      if (link->has_ports && sp_router_equal (link->ports[cables[i].side], leg->exit))
        return &cables[i];
    }

  return NULL;
}

static gboolean
follow_legs (SpRoute *route, SpCopy *copy, SpChipId chip, const SpLeg *legs, guint n_legs)
{
  guint noc_mask = sp_target_n_nocs (copy->target) - 1;

  if (n_legs < 2 || legs[0].chip != copy->chip || legs[n_legs - 1].chip != chip)
    return FALSE;

  for (guint i = 0; i + 1 < n_legs; i++)
    if (find_recorded_cable (copy->target, &legs[i]) == NULL)
      return FALSE;

  for (guint i = 0; i + 1 < n_legs; i++)
    {
      copy->noc = legs[i].noc & noc_mask;
      take_cable (route, copy, find_recorded_cable (copy->target, &legs[i]));
    }

  copy->noc = legs[n_legs - 1].noc & noc_mask;
  return TRUE;
}

gboolean
sp_crossing_route (SpRoute *route, SpCopy *copy, SpChipId chip, const SpLeg *legs, guint n_legs)
{
  const SpChipGraph *graph = copy->target->chip_graph;

  route->traffic |= SP_TRAFFIC_CHIP_TO_CHIP;
  if (follow_legs (route, copy, chip, legs, n_legs))
    return TRUE;

  if (sp_chip_graph_next (graph, copy->chip, chip) == SP_NO_CHIP)
    {
      route->faults |= 1U << SP_FAULT_NO_ROUTE;
      return FALSE;
    }

  while (copy->chip != chip)
    take_cable (route, copy, choose_cable (copy, sp_chip_graph_next (graph, copy->chip, chip)));

  return TRUE;
}
