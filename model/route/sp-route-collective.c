/* A collective goes out and back on each chip's network, and round a ring between its chips. */

#include "model/route/sp-crossing.h"
#include "model/route/sp-route-private.h"

static guint
ceil_log2 (guint n)
{
  return n <= 1 ? 0 : g_bit_storage (n - 1);
}

/* @sites are distinct, on one chip, and sorted row by row. */
static guint
count_hops (SpNetwork network, const SpSite *sites, guint n_sites)
{
  guint left = G_MAXUINT16;
  guint right = 0;

  if (network == SP_NETWORK_TREE)
    return 2 * ceil_log2 (n_sites);

  for (guint i = 0; i < n_sites; i++)
    {
      left = MIN (left, sites[i].x);
      right = MAX (right, sites[i].x);
    }

  return 2 * (right - left + sites[n_sites - 1].y - sites[0].y);
}

static void
route_on_chip (SpRoute *self, const SpTarget *target, const SpSite *sites, guint n_sites, guint64 bytes)
{
  guint hops = count_hops (target->stated.network, sites, n_sites);

  self->collective_hops = MAX (self->collective_hops, hops);

  /* The vector comes in through each member's port, and its partial sum goes out. */
  for (guint i = 0; n_sites > 1 && i < n_sites; i++)
    sp_route_load (self, sp_resource_port (target, sites[i].chip, sp_target_router_of (target, sites[i]), 0),
                   2, bytes);
}

/* The first-listed member on each chip, by ascending chip. */
static void
find_leaders (SpRoute *self, const SpPlacement *placement, const SpCollective *collective)
{
  const SpTaskId *members = sp_workload_members (placement->workload, collective->members);

  g_array_set_size (self->leaders, 0);
  for (guint i = 0; i < collective->members.count; i++)
    {
      SpSite site = placement->sites[members[i]];
      guint at = self->leaders->len;

      if (!sp_target_has_site (placement->target, site))
        continue;

      while (at > 0 && placement->sites[g_array_index (self->leaders, SpTaskId, at - 1)].chip > site.chip)
        at--;
      if (at == 0 || placement->sites[g_array_index (self->leaders, SpTaskId, at - 1)].chip != site.chip)
        g_array_insert_val (self->leaders, at, members[i]);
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
route_ring (SpRoute *self, const SpPlacement *placement, guint64 bytes)
{
  const SpTarget *target = placement->target;
  guint n_chips = self->leaders->len;
  guint64 n_steps = 2 * (guint64) (n_chips - 1);
  guint64 ring_bytes = n_steps * (bytes / n_chips) + n_steps * (bytes % n_chips) / n_chips;
  double step_latency = 0;

  for (guint i = 0; i < n_chips; i++)
    {
      const SpSite *from = &placement->sites[g_array_index (self->leaders, SpTaskId, i)];
      const SpSite *to = &placement->sites[g_array_index (self->leaders, SpTaskId, (i + 1) % n_chips)];
      SpCopy copy = sp_copy_from_site (target, from, 0, ring_bytes);

      if (!sp_crossing_route (self, &copy, to->chip))
        continue;

      guint hops = sp_transport_deliver (self, &copy, to, 1);

      self->hops = MAX (self->hops, copy.hops + hops);
      step_latency = MAX (step_latency, copy.latency + hops * target->stated.rates.hop_cycles);
    }

  double rate = find_slowest_cable (self, target);
  double by_ring = (double) n_steps * step_latency;
  double by_doubling
      = ceil_log2 (n_chips) * (step_latency + (double) bytes / rate) - (double) ring_bytes / rate;

  return CLAMP (by_doubling, 0, by_ring);
}

void
sp_route_collective (SpRoute *self, const SpPlacement *placement, const SpCollective *collective)
{
  const SpTarget *target = placement->target;
  const SpTaskId *members = sp_workload_members (placement->workload, collective->members);

  sp_route_reset (self);
  self->traffic = SP_TRAFFIC_COLLECTIVE;

  g_array_set_size (self->sites, 0);
  for (guint i = 0; i < collective->members.count; i++)
    sp_route_add_site (self, target, placement->sites[members[i]]);
  sp_route_sort_sites (self);

  for (guint first = 0, count; first < self->sites->len; first += count)
    {
      const SpSite *sites = &g_array_index (self->sites, SpSite, first);

      count = sp_sites_count_on_chip (sites, self->sites->len - first);
      route_on_chip (self, target, sites, count, collective->bytes);
    }

  self->latency = self->collective_hops * target->stated.rates.hop_cycles;
  find_leaders (self, placement, collective);
  if (self->leaders->len > 1)
    self->latency += route_ring (self, placement, collective->bytes);
}
