/* How data moves on one chip. Each interconnect is a file, sp-transport-*.c, listed in sp-transport.c. */
#pragma once

#include "model/route/sp-route.h"

/* A copy of a flow's data, somewhere along its way. */
typedef struct
{
  const SpTarget *target;
  guint64 bytes;
  guint64 wire;
  SpChipId chip;
  guint noc;
  gboolean is_placed; /* FALSE at a memory or a cable with no ports, from where no link is crossed */
  SpRouter router;
  guint32 injection;    /* the port that it enters the chip by, or SP_NO_RESOURCE */
  const SpSite *sender; /* while it is still at the task that sent it, otherwise NULL */
  guint hops;           /* so far */
  double latency;
} SpCopy;

/* Delivers @copy to distinct sites of its chip, sorted row by row. Returns the hops to the farthest. */
typedef guint SpTransport (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites);

SpTransport sp_transport_crossbar;
SpTransport sp_transport_multicast;
SpTransport sp_transport_neighbour;
SpTransport sp_transport_global_memory;
SpTransport sp_transport_none;

/* By the interconnect that data travels by on the copy's target. */
SpTransport sp_transport_deliver;

/* Sends each site its own copy. Returns the hops to the farthest. */
guint sp_transport_send_each (SpRoute *route, const SpCopy *copy, const SpSite *sites, guint n_sites);

/* In bytes: half a minute of any link's time. It keeps the sums of absurd messages and rates within 64 bits.
 */
#define SP_MAX_OVERHEAD 0x1p40

void sp_route_grow (SpRoute *self);

static inline void
sp_route_add_run (SpRoute *self, SpRun run)
{
  if (G_UNLIKELY (self->n_runs == self->runs_capacity))
    sp_route_grow (self);

  self->runs[self->n_runs++] = run;
}

/* Of a resource that packets do not reach. */
static inline void
sp_route_load (SpRoute *self, guint32 first, guint32 count, guint64 bytes)
{
  sp_route_add_run (self, (SpRun){ first, count, bytes, bytes });
}

static inline void
sp_route_carry (SpRoute *self, guint32 first, guint32 count, const SpCopy *copy)
{
  sp_route_add_run (self, (SpRun){ first, count, copy->bytes, copy->wire });
}

static inline void
sp_route_inject (SpRoute *self, const SpCopy *copy)
{
  const SpRates *rates = &copy->target->stated.rates;
  guint64 wire = copy->wire;

  if (copy->noc == 1 && copy->sender != NULL && rates->noc1_injection_bytes_per_cycle > 0)
    wire = (guint64) MIN ((double) wire * rates->port_bytes_per_cycle / rates->noc1_injection_bytes_per_cycle,
                          (double) MIN (wire, G_MAXINT64) + SP_MAX_OVERHEAD);
  if (copy->injection != SP_NO_RESOURCE)
    sp_route_add_run (self, (SpRun){ copy->injection, 1, copy->bytes, wire });
}

static inline void
sp_route_eject (SpRoute *self, const SpCopy *copy, SpRouter router)
{
  sp_route_carry (self, sp_resource_port (copy->target, copy->chip, router, copy->noc) + 1, 1, copy);
}

static inline gboolean
sp_copy_is_at (const SpCopy *copy, SpSite site)
{
  return copy->sender != NULL && sp_site_equal (*copy->sender, site);
}

/* Interleaved data is divided evenly; the remainder goes a byte each to the first banks. */
static inline guint64
sp_bank_share (guint64 bytes, guint n_banks, guint bank)
{
  return bytes / n_banks + (bank < bytes % n_banks ? 1 : 0);
}

/* A copy at the task on @site, which must outlast it. */
static inline SpCopy
sp_copy_from_site (const SpTarget *target, const SpSite *site, guint noc, guint64 bytes)
{
  SpRouter router = sp_target_router_of (target, *site);

  return (SpCopy){ target, bytes, bytes,  site->chip,
                   noc,    TRUE,  router, sp_resource_port (target, site->chip, router, noc),
                   site };
}
