/* A routed NoC on which one transaction writes a whole rectangle of sites. */

#include "model/route/sp-links.h"
#include "model/route/sp-protocol.h"

typedef struct
{
  SpSite low;
  SpSite high;
  guint n_sites;
} Bounds;

static void
include (Bounds *bounds, SpSite site)
{
  if (bounds->n_sites++ == 0)
    bounds->low = bounds->high = site;

  bounds->low = (SpSite){ MIN (bounds->low.x, site.x), MIN (bounds->low.y, site.y), site.chip };
  bounds->high = (SpSite){ MAX (bounds->high.x, site.x), MAX (bounds->high.y, site.y), site.chip };
}

static gboolean
is_full (const Bounds *bounds)
{
  return bounds->n_sites == (bounds->high.x - bounds->low.x + 1U) * (bounds->high.y - bounds->low.y + 1U);
}

guint
sp_transport_multicast (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites)
{
  Bounds bounds = { 0 };

  if (n_sites == 1)
    return sp_transport_send_each (route, copy, sites, 1);

  /* The rectangle may hold the sender or leave it out, whether or not the sender receives. */
  for (guint i = 0; i < n_sites; i++)
    if (!sp_copy_is_at (copy, sites[i]))
      include (&bounds, sites[i]);
  if (!is_full (&bounds) && copy->sender != NULL)
    include (&bounds, *copy->sender);

  if (!is_full (&bounds))
    {
      route->faults |= 1U << SP_FAULT_BROKEN_MULTICAST;
      if (copy->target->has_overheads)
        sp_protocol_add_repeats (route, copy, n_sites);
      return sp_transport_send_each (route, copy, sites, n_sites);
    }

  sp_route_inject (route, copy);
  for (guint i = 0; i < n_sites; i++)
    sp_route_eject (route, copy, sp_target_router_of (copy->target, sites[i]));

  guint hops = sp_links_load_rectangle (route, copy, bounds.low, bounds.high);

  if (copy->target->has_overheads)
    sp_protocol_add_multicast (route, copy, sites, n_sites, hops);

  return hops;
}
