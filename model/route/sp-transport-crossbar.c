/* Any site reaches any other in one hop. There are no links, so ports limit the time. */

#include "model/route/sp-transport.h"

guint
sp_transport_crossbar (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites)
{
  guint n_others = 0;

  for (guint i = 0; copy->sender != NULL && i < n_sites; i++)
    n_others += !sp_copy_is_at (copy, sites[i]);

  route->byte_hops += n_others * copy->bytes;
  sp_transport_send_each (route, copy, sites, n_sites);
  return MIN (n_others, 1);
}
