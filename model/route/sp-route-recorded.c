#include "model/route/sp-route-recorded.h"

#include "model/route/sp-crossing.h"
#include "model/route/sp-links.h"

/* The cable from a leg to the one after it, or NULL. */
static const SpCable *
find_cable (const SpTarget *target, const SpLeg *leg)
{
  guint n_cables = 0;
  const SpCable *cables
      = leg->chip < target->stated.n_chips
            ? sp_chip_graph_get_cables (target->chip_graph, leg->chip, leg[1].chip, &n_cables)
            : NULL;

  for (guint i = 0; i < n_cables; i++)
    {
      const SpChipLink *link = sp_cable_get_link (&cables[i], target);

      if (link->has_ports && sp_router_equal (link->ports[cables[i].side], leg->exit))
        return &cables[i];
    }

  return NULL;
}

static gboolean
leads_on (const SpTarget *target, const SpLeg *leg)
{
  if (leg->chip != leg[1].chip)
    return find_cable (target, leg) != NULL;

  return leg->exit.x < target->stated.grid_width && leg->exit.y < target->stated.grid_height;
}

/* The first leg of the way that ends on @chip, or NULL. */
static const SpLeg *
find_way (const SpLeg *legs, guint n_legs, SpChipId chip)
{
  const SpLeg *first = legs;

  for (const SpLeg *leg = legs; leg < legs + n_legs; leg++)
    if (leg->is_last && leg->chip == chip)
      return first;
    else if (leg->is_last)
      first = leg + 1;

  return NULL;
}

/* Past the last cable of @way that the flow's way to another chip has already loaded. */
static const SpLeg *
skip_loaded (const SpRoute *route, const SpTarget *target, const SpLeg *way)
{
  const SpLeg *fresh = way;

  for (const SpLeg *leg = way; !leg->is_last; leg++)
    {
      const SpCable *cable = leg->chip != leg[1].chip ? find_cable (target, leg) : NULL;

      if (cable != NULL
          && sp_route_get_load (route, sp_resource_cable (target, cable->link, cable->side)) > 0)
        fresh = leg + 1;
    }

  return fresh;
}

/* A multiplexer takes the copy off one NoC and sends it again. */
static void
pass_multiplexer (SpRoute *route, SpCopy *copy, SpRouter router, guint next_noc)
{
  guint hops = sp_links_load_route (route, copy, router);

  sp_route_inject (route, copy);
  sp_route_eject (route, copy, router);
  copy->hops += hops;
  copy->latency += hops * copy->target->stated.rates.hop_cycles;
  copy->is_placed = TRUE;
  copy->router = router;
  copy->injection = sp_resource_port (copy->target, copy->chip, router, next_noc);
  copy->sender = NULL;
}

gboolean
sp_legs_lead_to (const SpLeg *legs, guint n_legs, const SpCopy *copy, SpChipId chip)
{
  const SpLeg *way = find_way (legs, n_legs, chip);

  if (way == NULL || way->is_last || way->chip != copy->chip)
    return FALSE;

  while (!way->is_last && leads_on (copy->target, way))
    way++;

  return way->is_last;
}

gboolean
sp_route_follow_legs (SpRoute *route, SpCopy *copy, SpChipId chip, const SpLeg *legs, guint n_legs)
{
  guint noc_mask = sp_target_n_nocs (copy->target) - 1;
  const SpLeg *way = find_way (legs, n_legs, chip);
  SpCopy whole = *copy;
  const SpLeg *leg = way;
  const SpLeg *fresh;

  if (!sp_legs_lead_to (legs, n_legs, copy, chip))
    return FALSE;

  while (!leg->is_last)
    leg++;

  /* A leg that is loaded by another copy still takes its time. */
  fresh = (guint) (leg - way) + 1 < n_legs ? skip_loaded (route, copy->target, way) : way;
  for (leg = way; !leg->is_last; leg++)
    {
      gboolean is_loaded = leg < fresh || leg->is_shared;

      copy->bytes = is_loaded ? 0 : whole.bytes;
      copy->wire = is_loaded ? 0 : whole.wire;
      copy->noc = leg->noc & noc_mask;
      if (leg->chip == leg[1].chip)
        pass_multiplexer (route, copy, leg->exit, leg[1].noc & noc_mask);
      else
        sp_crossing_take_cable (route, copy, find_cable (copy->target, leg));
    }

  copy->bytes = whole.bytes;
  copy->wire = whole.wire;
  copy->noc = leg->noc & noc_mask;
  route->traffic |= SP_TRAFFIC_CHIP_TO_CHIP;
  return TRUE;
}
