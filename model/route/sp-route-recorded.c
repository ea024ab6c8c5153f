#include "model/route/sp-route-recorded.h"

#include "model/route/sp-crossing.h"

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

gboolean
sp_route_follow_legs (SpRoute *route, SpCopy *copy, SpChipId chip, const SpLeg *legs, guint n_legs)
{
  guint noc_mask = sp_target_n_nocs (copy->target) - 1;

  if (n_legs < 2 || legs[0].chip != copy->chip || legs[n_legs - 1].chip != chip)
    return FALSE;

  for (guint i = 0; i + 1 < n_legs; i++)
    if (find_cable (copy->target, &legs[i]) == NULL)
      return FALSE;

  for (guint i = 0; i + 1 < n_legs; i++)
    {
      copy->noc = legs[i].noc & noc_mask;
      sp_crossing_take_cable (route, copy, find_cable (copy->target, &legs[i]));
    }

  copy->noc = legs[n_legs - 1].noc & noc_mask;
  route->traffic |= SP_TRAFFIC_CHIP_TO_CHIP;
  return TRUE;
}
