/* Sites share only through memory: the sender writes once, and each site reads. */

#include "model/route/sp-transport.h"

static void
relay (SpRoute *route, const SpCopy *copy, guint64 bytes)
{
  guint n_banks = copy->target->stated.banks->len;

  route->relayed_memory_bytes += bytes;
  for (guint bank = 0; bank < n_banks; bank++)
    sp_route_load (route, sp_resource_bank (copy->target, copy->chip, bank), 1,
                   sp_bank_share (bytes, n_banks, bank));
}

guint
sp_transport_global_memory (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites)
{
  gboolean has_scratchpad = (copy->target->stated.interconnect & SP_INTERCONNECT_SHARED_MEMORY_BLOCK) != 0;
  guint n_readers = 0;

  if (copy->sender == NULL)
    return sp_transport_send_each (route, copy, sites, n_sites);

  for (guint i = 0; i < n_sites; i++)
    if (!has_scratchpad || !sp_copy_is_at (copy, sites[i]))
      {
        sp_route_eject (route, copy, sp_target_router_of (copy->target, sites[i]));
        n_readers++;
      }

  if (n_readers > 0)
    {
      sp_route_inject (route, copy);
      relay (route, copy, (1 + n_readers) * copy->bytes);
    }

  return 0;
}
