#include "model/route/sp-links.h"

guint
sp_transport_deliver (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites)
{
  static SpTransport *const transports[] = {
    [0] = sp_transport_none,
    [SP_INTERCONNECT_CROSSBAR] = sp_transport_crossbar,
    [SP_INTERCONNECT_MULTICAST_RECT] = sp_transport_multicast,
    [SP_INTERCONNECT_NEAREST_NEIGHBOUR] = sp_transport_neighbour,
    [SP_INTERCONNECT_GLOBAL_MEMORY] = sp_transport_global_memory,
  };

  return transports[copy->target->transport](route, copy, sites, n_sites);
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
      if (stays_inside && !copy->target->is_routed)
        continue;

      guint hops = sp_links_load_route (route, copy, router);

      sp_route_inject (route, copy);
      sp_route_eject (route, copy, router);
      farthest = MAX (farthest, hops);
    }

  return farthest;
}
