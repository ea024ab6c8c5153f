/* A collective with a kind is an exchange of data. One without is a stage: out and back on each chip's
 * network, and round a ring between its chips. */

#include "model/route/sp-crossing.h"
#include "model/route/sp-exchange.h"
#include "model/route/sp-route-private.h"

static guint
ceil_log2 (guint n)
{
  return n <= 1 ? 0 : g_bit_storage (n - 1);
}

static gboolean
is_first_on_site (const SpStop *stop, guint member)
{
  return member == 0 || !sp_site_equal (stop->members[member].site, stop->members[member - 1].site);
}

static guint
count_hops (SpNetwork network, const SpStop *stop)
{
  guint left = G_MAXUINT16;
  guint right = 0;
  guint n_sites = 0;

  for (guint i = 0; i < stop->n_members; i++)
    {
      left = MIN (left, stop->members[i].site.x);
      right = MAX (right, stop->members[i].site.x);
      n_sites += is_first_on_site (stop, i);
    }

  if (network == SP_NETWORK_TREE)
    return 2 * ceil_log2 (n_sites);

  return 2 * (right - left + stop->members[stop->n_members - 1].site.y - stop->members[0].site.y);
}

/* The vector comes in through each member's port, and its partial sum goes out. */
static void
load_ports (SpRoute *self, const SpTarget *target, const SpStop *stop, guint64 bytes)
{
  for (guint i = 0; i < stop->n_members; i++)
    {
      SpSite site = stop->members[i].site;

      if (is_first_on_site (stop, i))
        sp_route_load (self, sp_resource_port (target, site.chip, sp_target_router_of (target, site), 0), 2,
                       bytes);
    }
}

static double
find_slowest_cable (const SpRoute *self, const SpTarget *target)
{
  double rate = G_MAXDOUBLE;

  for (guint i = 0; i < self->n_runs; i++)
    if (self->runs[i].first >= target->resources.first_cable)
      rate = MIN (rate, sp_resource_get_rate (target, self->runs[i].first));

  return rate;
}

/* Returns the time of the all-reduce beyond that of the ring's bytes, which the cables' loads count. */
static double
route_stage_ring (SpRoute *self, const SpTarget *target, const SpCollective *collective, const SpTour *tour)
{
  guint64 bytes = collective->bytes;
  guint n_chips = tour->n_stops;
  guint64 n_steps = 2 * (guint64) (n_chips - 1);
  guint64 ring_bytes = n_steps * (bytes / n_chips) + n_steps * (bytes % n_chips) / n_chips;
  guint n_parts = G_MAXUINT;
  double step_latency = 0;

  self->framing.message_bytes = MAX (bytes / n_chips, 1);
  for (guint i = 0; i < n_chips; i++)
    {
      const SpSite *to = &tour->stops[(i + 1) % n_chips].leader->site;
      SpCopy copy = sp_copy_from_site (target, &tour->stops[i].leader->site, 0, ring_bytes);
      SpArrivals parts = sp_crossing_route (self, &copy, to->chip, collective->links);

      n_parts = CLAMP (parts.count, 1, n_parts);
      for (guint j = 0; j < parts.count; j++)
        {
          guint hops = sp_transport_deliver (self, &parts.copies[j], to, 1);

          self->hops = MAX (self->hops, parts.copies[j].hops + hops);
          step_latency = MAX (step_latency, parts.copies[j].latency + hops * target->stated.rates.hop_cycles);
        }
    }

  double rate = find_slowest_cable (self, target);
  double by_ring = (double) n_steps * step_latency;
  double by_doubling = ceil_log2 (n_chips) * (step_latency + (double) bytes / rate / n_parts)
                       - (double) ring_bytes / rate / n_parts;

  return CLAMP (by_doubling, 0, by_ring);
}

void
sp_route_collective (SpRoute *self, const SpPlacement *placement, const SpCollective *collective)
{
  const SpTarget *target = placement->target;
  gboolean is_stage = collective->kind == SP_COLLECTIVE_STAGE;
  g_auto (SpTour) tour = { 0 };
  SpExchange exchange = { self, target, collective, &tour };

  sp_route_reset (self);
  self->traffic = SP_TRAFFIC_COLLECTIVE;
  sp_tour_init (&tour, placement, collective);

  for (const SpStop *stop = tour.stops; stop < tour.stops + tour.n_stops; stop++)
    {
      guint hops = count_hops (target->stated.network, stop);

      self->collective_hops = MAX (self->collective_hops, hops);
      if (hops > 0 && is_stage)
        load_ports (self, target, stop, collective->bytes);
      else if (hops > 0)
        sp_exchange_route_on_chip (&exchange, stop);
    }

  self->latency = self->collective_hops * target->stated.rates.hop_cycles;
  if (tour.n_stops > 1)
    self->latency += is_stage ? route_stage_ring (self, target, collective, &tour)
                              : sp_exchange_route_between_chips (&exchange);
  else if (!is_stage && collective->kind != SP_COLLECTIVE_ALL_REDUCE)
    self->latency /= 2; /* one pass goes out, and not back */

  /* Members relay for each other by design. */
  self->faults &= ~(1U << SP_FAULT_NOT_ADJACENT);
  if (collective->topology == SP_BY_RING && tour.n_stops > 2 && !tour.is_ring)
    self->faults |= 1U << SP_FAULT_OPEN_RING;
}
