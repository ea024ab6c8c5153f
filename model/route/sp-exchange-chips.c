/* How a collective with a kind goes between chips, and the time that it takes there. */

#include "model/route/sp-crossing.h"
#include "model/route/sp-exchange.h"

/* An all-to-all's pieces are scattered over the tensor, so that a packet holds one tile of 32 × 32 × 2 bytes.
 */
#define TILE_BYTES 2048

/* Also the NoC, where there are two. */
enum
{
  FORWARDS,
  BACKWARDS,
};

typedef struct
{
  const SpExchange *exchange;

  /* The most cycles of one cable */
  double summing;
  double copying;
  double both;
} Relay;

/* Adds to a cable's run what the chips at its ends take over its share of @cargo. The sender reads @fresh
 * bytes of that itself, and passes on the rest. */
static void
slow_cable (Relay *self, SpRun *run, SpCargo cargo, guint64 fresh)
{
  const SpExchange *exchange = self->exchange;
  const SpRates *rates = &exchange->target->stated.rates;
  double rate = sp_resource_get_rate (exchange->target, run->first);
  double share = (double) run->bytes / (double) (cargo.summed + cargo.copied);
  double each_byte = (double) run->wire / (double) run->bytes / rate;

  /* The small packets of an all-to-all leave gaps enough for a ring's flow control. */
  if (exchange->tour->is_ring && exchange->collective->kind != SP_COLLECTIVE_ALL_TO_ALL)
    each_byte *= 1 + rates->collective_ring_slowdown;

  double summing = share * (double) cargo.summed * each_byte;
  double copying = share * (double) cargo.copied * each_byte;

  if (rates->collective_reduce_bytes_per_cycle > 0)
    summing += share * (double) cargo.summed / rates->collective_reduce_bytes_per_cycle;
  if (rates->collective_copy_bytes_per_cycle > 0)
    copying
        = MAX (copying, share * (double) MIN (fresh, cargo.copied) / rates->collective_copy_bytes_per_cycle);
  if (exchange->target->has_overheads)
    run->wire
        = run->bytes + (guint64) CLAMP ((summing + copying) * rate - (double) run->bytes, 0, SP_MAX_OVERHEAD);

  self->summing = MAX (self->summing, summing);
  self->copying = MAX (self->copying, copying);
  self->both = MAX (self->both, summing + copying);
}

/* Returns the latency. */
static double
send_step (Relay *self, const SpStop *from, const SpStop *to, guint direction, SpCargo cargo, guint64 fresh)
{
  const SpTarget *target = self->exchange->target;
  SpRoute *route = self->exchange->route;
  guint first_run = route->n_runs;
  SpCopy copy = sp_copy_from_site (target, &from->leader->site, direction % sp_target_n_nocs (target),
                                   cargo.summed + cargo.copied);
  SpArrivals parts
      = sp_crossing_route (route, &copy, to->leader->site.chip, self->exchange->collective->links);
  double latency = 0;

  for (SpRun *run = route->runs + first_run; run < route->runs + route->n_runs; run++)
    if (run->first >= target->resources.first_cable && run->bytes > 0)
      slow_cable (self, run, cargo, fresh);

  for (const SpCopy *part = parts.copies; part != NULL && part < parts.copies + parts.count; part++)
    {
      guint hops = sp_transport_deliver (route, part, &to->leader->site, 1);

      route->hops = MAX (route->hops, part->hops + hops);
      latency = MAX (latency, part->latency + hops * target->stated.rates.hop_cycles);
    }

  if (copy.bytes == 0)
    route->n_runs = first_run;
  return latency;
}

/* The slices of @bytes that the members of @stop own. Those of all stops add up to @bytes. */
static guint64
get_owned (const SpExchange *exchange, const SpStop *stop, guint64 bytes)
{
  return sp_exchange_count_slices (exchange, bytes, stop->n_before + stop->n_members)
         - sp_exchange_count_slices (exchange, bytes, stop->n_before);
}

/* How much of @bytes starts out from @stop, for @n_receivers members. */
static guint64
get_fresh (const SpExchange *exchange, const SpStop *stop, guint64 bytes, guint n_receivers)
{
  if (exchange->collective->kind == SP_COLLECTIVE_ALL_TO_ALL)
    return sp_exchange_count_slices (exchange, bytes, (guint64) stop->n_members * n_receivers);
  if (exchange->collective->kind == SP_COLLECTIVE_BROADCAST)
    return stop == &exchange->tour->stops[exchange->tour->root] ? bytes : 0;

  return get_owned (exchange, stop, bytes);
}

static double
route_line (Relay *self)
{
  const SpExchange *exchange = self->exchange;
  const SpTour *tour = exchange->tour;
  guint64 bytes = exchange->collective->bytes;
  double latency = 0;

  for (guint i = 1; i < tour->n_stops; i++)
    {
      const SpStop *left = &tour->stops[i - 1];
      const SpStop *right = &tour->stops[i];
      guint n_left = right->n_before;
      guint n_right = tour->n_members - n_left;
      guint64 owned = sp_exchange_count_slices (exchange, bytes, n_left);
      double there = send_step (self, left, right, FORWARDS,
                                sp_exchange_get_cargo (exchange, n_left, owned, tour->root < i),
                                get_fresh (exchange, left, bytes, n_right));
      double back = send_step (self, right, left, BACKWARDS,
                               sp_exchange_get_cargo (exchange, n_right, bytes - owned, tour->root >= i),
                               get_fresh (exchange, right, bytes, n_left));

      latency += MAX (there, back);
    }

  return latency;
}

/* For the step after each stop, the pairs of members whose shorter way round leads forwards over it. A pair
 * counts twice, or once if it is opposite, and so goes half each way. */
static guint64 *
count_pairs (const SpTour *tour)
{
  guint n = tour->n_stops;
  guint64 *counts = g_new0 (guint64, n + 1);

  for (guint from = 0; from < n; from++)
    {
      guint64 beyond = 0;

      for (guint steps = n / 2; steps > 0; steps--)
        {
          beyond += (guint64) tour->stops[(from + steps) % n].n_members * (2 * steps == n ? 1 : 2);
          counts[(from + steps - 1) % n] += beyond * tour->stops[from].n_members;
        }
    }

  return counts;
}

/* Half of the tensor goes each way. A sum goes all the way round to its owner, and a copy from its owner. */
static double
send_round (Relay *self, const SpStop *from, const SpStop *to, guint direction, guint64 n_pairs)
{
  const SpExchange *exchange = self->exchange;
  SpCollectiveKind kind = exchange->collective->kind;
  guint64 half = sp_bank_share (exchange->collective->bytes, 2, direction);
  SpCargo cargo = { 0 };

  if (kind == SP_COLLECTIVE_ALL_REDUCE || kind == SP_COLLECTIVE_REDUCE_SCATTER)
    cargo.summed = half - get_owned (exchange, from, half);
  if (kind == SP_COLLECTIVE_ALL_TO_ALL)
    cargo.copied = sp_exchange_count_slices (exchange, half, n_pairs);
  else if (kind != SP_COLLECTIVE_REDUCE_SCATTER)
    cargo.copied = half - get_fresh (exchange, to, half, 0);

  return send_step (self, from, to, direction, cargo,
                    get_fresh (exchange, from, half, exchange->tour->n_members - from->n_members));
}

/* Nothing takes every step, and the slowest way leaves out the quickest. */
static double
route_ring (Relay *self)
{
  const SpTour *tour = self->exchange->tour;
  g_autofree guint64 *pairs
      = self->exchange->collective->kind == SP_COLLECTIVE_ALL_TO_ALL ? count_pairs (tour) : NULL;
  double quickest = G_MAXDOUBLE;
  double latency = 0;

  for (guint i = 0; i < tour->n_stops; i++)
    {
      const SpStop *left = &tour->stops[i];
      const SpStop *right = &tour->stops[(i + 1) % tour->n_stops];
      double there = send_round (self, left, right, FORWARDS, pairs != NULL ? pairs[i] : 0);
      double back = send_round (self, right, left, BACKWARDS, pairs != NULL ? pairs[i] : 0);

      latency += MAX (there, back);
      quickest = MIN (quickest, MAX (there, back));
    }

  return latency - quickest;
}

static double
route_all_pairs (Relay *self)
{
  const SpTour *tour = self->exchange->tour;
  double latency = 0;

  for (guint from = 0; from < tour->n_stops; from++)
    for (guint steps = 1; steps < tour->n_stops; steps++)
      {
        const SpStop *to = &tour->stops[(from + steps) % tour->n_stops];
        guint64 bytes = get_fresh (self->exchange, &tour->stops[from], self->exchange->collective->bytes,
                                   to->n_members);
        double cycles
            = send_step (self, &tour->stops[from], to, steps % 2, (SpCargo){ .copied = bytes }, bytes);

        latency = MAX (latency, cycles);
      }

  return latency;
}

/* An all-reduce copies only once it has summed. On a line the two passes are busiest on different cables, so
 * they take longer than any one cable or port is busy. */
static double
time_between_passes (const Relay *self)
{
  const SpExchange *exchange = self->exchange;
  guint n_sides = exchange->tour->n_stops > 2 && sp_target_n_nocs (exchange->target) == 1 ? 2 : 1;
  double port
      = n_sides * (double) exchange->collective->bytes / exchange->target->stated.rates.port_bytes_per_cycle;

  return MAX (0, self->summing + self->copying - MAX (self->both, port));
}

double
sp_exchange_route_between_chips (const SpExchange *self)
{
  const SpRates *rates = &self->target->stated.rates;
  const SpTour *tour = self->tour;
  SpCollectiveKind kind = self->collective->kind;
  guint64 slice = MAX (self->collective->bytes / (kind == SP_COLLECTIVE_BROADCAST ? 1 : tour->n_stops), 1);
  guint n_sums = tour->is_ring ? tour->n_stops / 2 : tour->n_stops - 1;
  Relay relay = { self };

  self->route->framing.message_bytes = kind == SP_COLLECTIVE_ALL_TO_ALL ? MIN (slice, TILE_BYTES) : slice;

  double pass = rates->collective_launch_cycles + (tour->n_stops - 1) * rates->collective_step_cycles;
  double sums = n_sums * rates->collective_reduce_cycles;

  if (tour->is_direct)
    pass += route_all_pairs (&relay);
  else
    pass += tour->is_ring ? route_ring (&relay) : route_line (&relay);

  if (kind == SP_COLLECTIVE_ALL_REDUCE)
    return 2 * pass + sums + time_between_passes (&relay);

  return kind == SP_COLLECTIVE_REDUCE_SCATTER ? pass + sums : pass;
}
