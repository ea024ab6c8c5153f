/* With no interconnect, a site reaches only itself, memory and chip links. */

#include "model/route/sp-transport.h"

guint
sp_transport_none (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites)
{
  if (copy->sender == NULL)
    return sp_transport_send_each (route, copy, sites, n_sites);

  if (n_sites > 1 || !sp_copy_is_at (copy, sites[0]))
    route->faults |= 1U << SP_FAULT_NO_ROUTE;

  return 0;
}
