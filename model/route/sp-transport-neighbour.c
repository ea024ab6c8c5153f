/* Wires between adjacent sites only. Longer routes are costed as if relayed, to guide the user. */

#include "model/route/sp-transport.h"

guint
sp_transport_neighbour (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites)
{
  for (guint i = 0; copy->sender != NULL && i < n_sites; i++)
    if (sp_site_distance (*copy->sender, sites[i]) > 1)
      route->faults |= 1U << SP_FAULT_NOT_ADJACENT;

  return sp_transport_send_each (route, copy, sites, n_sites);
}
