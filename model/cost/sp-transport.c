#include "model/cost/sp-links.h"

const SpTransport *
sp_transport_choose (SpInterconnect interconnects)
{
  static const SpTransport *const by_priority[] = {
    &sp_transport_crossbar,
    &sp_transport_multicast,
    &sp_transport_neighbour,
    &sp_transport_global_memory,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (by_priority); i++)
    if (interconnects & by_priority[i]->interconnect)
      return by_priority[i];

  return &sp_transport_none;
}

guint
sp_transport_send_each (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites)
{
  guint farthest = 0;

  for (guint i = 0; i < n_sites; i++)
    {
      SpRouter router = sp_target_router_of (copy->target, sites[i]);
      gboolean stays_inside = sp_copy_is_at (copy, sites[i]);

      /* On a NoC, even a site's read from itself passes its ports. */
      if (stays_inside && !copy->target->transport->is_routed)
        continue;

      guint hops = sp_links_load_route (route, copy, router);

      sp_route_inject (route, copy);
      sp_route_eject (route, copy, router);
      farthest = MAX (farthest, hops);
    }

  return farthest;
}
