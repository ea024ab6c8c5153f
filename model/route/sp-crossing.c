#include "model/route/sp-crossing.h"
#include "model/route/sp-links.h"

void
sp_crossing_take_cable (SpRoute *route, SpCopy *copy, const SpCable *cable)
{
  const SpChipLink *link = sp_cable_get_link (cable, copy->target);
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

gboolean
sp_crossing_route (SpRoute *route, SpCopy *copy, SpChipId chip)
{
  route->traffic |= SP_TRAFFIC_CHIP_TO_CHIP;
  while (copy->chip != chip)
    {
      const SpCable *cable = sp_chip_router_choose (copy->target, copy->chip,
                                                    copy->is_placed ? &copy->router : NULL, copy->noc, chip);

      if (cable == NULL)
        {
          route->faults |= 1U << SP_FAULT_NO_ROUTE;
          return FALSE;
        }

      sp_crossing_take_cable (route, copy, cable);
    }

  return TRUE;
}
