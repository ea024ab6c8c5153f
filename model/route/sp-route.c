#include "model/route/sp-crossing.h"
#include "model/route/sp-links.h"
#include "model/route/sp-protocol.h"
#include "model/route/sp-route-private.h"
#include "model/route/sp-route-recorded.h"

#define FEW_RUNS 4096

SpRoute *
sp_route_new (void)
{
  SpRoute *self = g_new0 (SpRoute, 1);

  self->sites = g_array_new (FALSE, FALSE, sizeof (SpSite));
  sp_route_grow (self);
  return self;
}

SpRoute *
sp_route_new_timed (void)
{
  SpRoute *self = sp_route_new ();

  self->has_idle_runs = TRUE;
  return self;
}

void
sp_route_free (SpRoute *self)
{
  g_free (self->runs);
  g_array_unref (self->sites);
  g_clear_pointer (&self->crossings, sp_crossings_free);
  g_free (self);
}

void
sp_route_grow (SpRoute *self)
{
  self->runs_capacity = MAX (2 * self->runs_capacity, 64);
  self->runs = g_renew (SpRun, self->runs, self->runs_capacity);
}

void
sp_route_reset (SpRoute *self)
{
  self->n_runs = 0;
  self->n_merged = 0;
  self->byte_hops = 0;
  self->chip_link_bytes = 0;
  self->relayed_memory_bytes = 0;
  self->collective_hops = 0;
  self->hops = 0;
  self->latency = 0;
  self->wait = 0;
  self->faults = 0;
  self->traffic = 0;
}

guint64
sp_route_get_load (const SpRoute *self, guint32 resource)
{
  guint64 bytes = 0;

  for (guint i = 0; i < self->n_runs; i++)
    if (resource - self->runs[i].first < self->runs[i].count)
      bytes += self->runs[i].bytes;

  return bytes;
}

static int
compare_in_rows (gconstpointer a, gconstpointer b)
{
  const SpSite *left = a;
  const SpSite *right = b;

  if (left->chip != right->chip)
    return left->chip - right->chip;

  return left->y != right->y ? left->y - right->y : left->x - right->x;
}

/* Chip by chip and row by row, dropping repeats. */
static void
sort_sites (SpRoute *self)
{
  SpSite *sites = (SpSite *) self->sites->data;
  guint n_ascending = 1;
  guint n_distinct = 1;

  /* Destinations are mostly listed in order already. */
  while (n_ascending < self->sites->len && compare_in_rows (&sites[n_ascending - 1], &sites[n_ascending]) < 0)
    n_ascending++;
  if (n_ascending >= self->sites->len)
    return;

  g_array_sort (self->sites, compare_in_rows);
  for (guint i = 1; i < self->sites->len; i++)
    if (!sp_site_equal (sites[i], sites[n_distinct - 1]))
      sites[n_distinct++] = sites[i];
  g_array_set_size (self->sites, n_distinct);
}

static inline guint
count_on_chip (const SpSite *sites, guint n_sites)
{
  guint count = 1;

  while (count < n_sites && sites[count].chip == sites[0].chip)
    count++;

  return count;
}

static inline void
arrive (SpRoute *self, const SpCopy *copy, guint last_hops)
{
  self->hops = MAX (self->hops, copy->hops + last_hops);
  self->latency = MAX (self->latency, copy->latency + last_hops * copy->target->stated.rates.hop_cycles);
}

static inline void
await_reply (SpRoute *self, const SpCopy *copy, SpRouter router)
{
  self->latency = MAX (self->latency,
                       sp_protocol_count_round_trip (copy, router) * copy->target->stated.rates.hop_cycles);
}

static inline const SpLeg *
get_legs (const SpWorkload *workload, const SpFlow *flow, guint *n_legs)
{
  const SpFlowDetail *detail = sp_workload_detail (workload, flow);

  *n_legs = detail->n_legs;
  return detail->n_legs > 0 ? &g_array_index (workload->stated.legs, SpLeg, detail->first_leg) : NULL;
}

/* @copy may be what arrives. */
static SpArrivals
cross_to (SpRoute *self,
          const SpWorkload *workload,
          const SpFlow *flow,
          SpCopy *copy,
          SpChipId chip,
          gboolean is_branch)
{
  guint n_legs;
  const SpLeg *legs = get_legs (workload, flow, &n_legs);

  if (flow->recorded_on_chip)
    self->faults |= 1U << SP_FAULT_NEEDS_FABRIC;

  if (is_branch)
    return sp_crossing_add_branch (self, chip, flow->links);
  if (legs != NULL && sp_route_follow_legs (self, copy, chip, legs, n_legs))
    return (SpArrivals){ copy, 1 };

  return sp_crossing_route (self, copy, chip, flow->links);
}

/* Copies to many chips cross the same links, and their runs would grow with the square of the chips. */
static void
merge_runs (SpRoute *self)
{
  guint bits = g_bit_storage (self->n_runs) + 1;
  g_autofree SpRun **slots = g_new0 (SpRun *, (gsize) 1 << bits);

  self->n_merged = 0;
  for (guint i = 0; i < self->n_runs; i++)
    {
      SpRun run = self->runs[i];
      guint slot = (run.first + 977 * run.count) * 2654435761U >> (32 - bits);

      while (slots[slot] != NULL && (slots[slot]->first != run.first || slots[slot]->count != run.count))
        slot = (slot + 1) % (1U << bits);

      if (slots[slot] == NULL)
        {
          slots[slot] = &self->runs[self->n_merged++];
          *slots[slot] = (SpRun){ run.first, run.count };
        }
      slots[slot]->bytes += run.bytes;
      slots[slot]->wire += run.wire;
    }

  self->n_runs = self->n_merged;
}

/* Whether one copy is passed from chip to chip, rather than each being sent its own. */
static gboolean
is_passed_on (const SpCopy *source, const SpSite *sites, guint n_sites)
{
  guint n_other_chips = 0;

  for (guint i = 0; source->target->stated.chip_multicast && i < n_sites; i++)
    n_other_chips += sites[i].chip != source->chip && (i == 0 || sites[i].chip != sites[i - 1].chip);

  return n_other_chips > 1;
}

/* A tree is as recorded or is routed anew as a whole, as a mix would cross some cables twice. */
static gboolean
is_recorded_to_all (const SpWorkload *workload,
                    const SpFlow *flow,
                    const SpCopy *source,
                    const SpSite *sites,
                    guint n_sites)
{
  guint n_legs;
  const SpLeg *legs = get_legs (workload, flow, &n_legs);

  for (guint first = 0; legs != NULL && first < n_sites;
       first += count_on_chip (sites + first, n_sites - first))
    if (sites[first].chip != source->chip && !sp_legs_lead_to (legs, n_legs, source, sites[first].chip))
      return FALSE;

  return legs != NULL;
}

/* Whether a request must cross the cables before the data starts back. */
static gboolean
is_requested (const SpTarget *target, const SpFlow *flow)
{
  return target->stated.rates.reply_bytes > 0 && (flow->is_read || flow->from.kind == SP_ENDPOINT_MEMORY);
}

G_GNUC_NO_INLINE static void
send_to_other_chips (SpRoute *self,
                     const SpWorkload *workload,
                     const SpFlow *flow,
                     const SpCopy *source,
                     const SpSite *sites,
                     guint n_sites)
{
  gboolean is_tree
      = is_passed_on (source, sites, n_sites) && !is_recorded_to_all (workload, flow, source, sites, n_sites);
  SpFraming whole = self->framing;

  if (is_tree)
    sp_crossing_begin_tree (self, source);

  for (guint first = 0, count; first < n_sites; first += count)
    {
      count = count_on_chip (sites + first, n_sites - first);
      if (sites[first].chip == source->chip)
        continue;

      SpCopy copy = *source;
      SpArrivals parts = cross_to (self, workload, flow, &copy, sites[first].chip, is_tree);

      if (parts.count > 0 && is_requested (source->target, flow))
        self->wait = MAX (self->wait, parts.copies[0].latency);
      if (parts.count > 1)
        self->framing = sp_framing_divide (whole, parts.count);
      for (guint i = 0; i < parts.count; i++)
        arrive (self, &parts.copies[i], sp_transport_deliver (self, &parts.copies[i], sites + first, count));
      self->framing = whole;
      if (G_UNLIKELY (self->n_runs > 2 * self->n_merged + FEW_RUNS))
        merge_runs (self);
    }
}

static inline void
send_to_sites (SpRoute *self,
               const SpWorkload *workload,
               const SpFlow *flow,
               const SpCopy *source,
               const SpSite *sites,
               guint n_sites)
{
  for (guint first = 0, count; first < n_sites; first += count)
    {
      count = count_on_chip (sites + first, n_sites - first);
      if (sites[first].chip == source->chip)
        {
          arrive (self, source, sp_transport_deliver (self, source, sites + first, count));
          for (guint i = first; i < first + count && sp_protocol_has_replies (source); i++)
            await_reply (self, source, sp_target_router_of (source->target, sites[i]));
        }
    }

  if (sites[0].chip != source->chip || sites[n_sites - 1].chip != source->chip)
    send_to_other_chips (self, workload, flow, source, sites, n_sites);
}

/* The banks that a memory endpoint names; a task or a tile counts as one. */
static inline guint
count_parts (const SpTarget *target, SpEndpoint endpoint)
{
  return endpoint.kind == SP_ENDPOINT_MEMORY && endpoint.index == SP_ALL_BANKS ? target->stated.banks->len
                                                                               : 1;
}

static inline guint64
part_of (guint64 bytes, guint n_parts, guint part)
{
  return n_parts == 1 ? bytes : sp_bank_share (bytes, n_parts, part);
}

static inline guint
bank_of (SpEndpoint memory, guint part)
{
  return memory.index == SP_ALL_BANKS ? part : memory.index;
}

static inline SpChipId
chip_of (SpEndpoint fixture, SpChipId local_chip)
{
  return fixture.chip == SP_LOCAL_CHIP ? local_chip : fixture.chip;
}

/* A copy at a tile, or at one bank of a memory. */
static inline SpCopy
copy_at_fixture (const SpTarget *target, SpEndpoint fixture, guint part, SpChipId chip, guint noc)
{
  SpCopy copy = { .target = target, .chip = chip, .noc = noc, .injection = SP_NO_RESOURCE };

  if (fixture.kind == SP_ENDPOINT_TILE)
    {
      copy.is_placed = TRUE;
      copy.router = g_array_index (target->stated.tiles[fixture.port], SpRouter, fixture.index);
      copy.injection = sp_resource_port (target, chip, copy.router, noc);
      return copy;
    }

  const SpBank *bank = &g_array_index (target->stated.banks, SpBank, bank_of (fixture, part));

  if (bank->n_ports > 0)
    {
      copy.is_placed = TRUE;
      copy.router = g_array_index (target->stated.bank_ports, SpRouter, bank->first_port + fixture.port);
      copy.injection = sp_resource_memory_port (target, chip, bank->first_port + fixture.port, noc);
    }

  return copy;
}

static inline void
load_bank (SpRoute *self, const SpCopy *copy, SpEndpoint fixture, guint part)
{
  if (fixture.kind == SP_ENDPOINT_MEMORY)
    sp_route_load (self, sp_resource_bank (copy->target, copy->chip, bank_of (fixture, part)), 1,
                   copy->bytes);
}

static inline void
deliver_to_fixture (SpRoute *self, const SpCopy *copy, SpEndpoint fixture, guint part)
{
  SpCopy end = copy_at_fixture (copy->target, fixture, part, copy->chip, copy->noc);

  sp_route_inject (self, copy);
  arrive (self, copy, end.is_placed ? sp_links_load_route (self, copy, end.router) : 0);
  if (end.injection != SP_NO_RESOURCE)
    sp_route_carry (self, end.injection + 1, 1, copy);
  if (end.is_placed && sp_protocol_has_replies (copy))
    await_reply (self, copy, end.router);
  load_bank (self, copy, fixture, part);
}

static void
send_to_fixture (SpRoute *self, const SpWorkload *workload, const SpFlow *flow, const SpCopy *source)
{
  SpEndpoint fixture = *sp_workload_destinations (workload, flow);
  SpChipId chip = chip_of (fixture, source->chip);
  guint n_parts = count_parts (source->target, fixture);

  for (guint part = 0; part < n_parts; part++)
    {
      SpCopy copy = *source;

      copy.bytes = part_of (source->bytes, n_parts, part);
      copy.wire = part_of (source->wire, n_parts, part);

      SpArrivals arrivals = chip == copy.chip ? (SpArrivals){ &copy, 1 }
                                              : cross_to (self, workload, flow, &copy, chip, FALSE);

      for (guint i = 0; i < arrivals.count; i++)
        deliver_to_fixture (self, &arrivals.copies[i], fixture, part);
    }
}

/* The distinct sites of a flow's tasks that are on the target, and the chip of the first listed. */
static inline const SpSite *
gather_sites (SpRoute *self,
              const SpPlacement *placement,
              const SpFlow *flow,
              guint *n_sites,
              SpChipId *first_chip)
{
  const SpEndpoint *to = sp_workload_destinations (placement->workload, flow);

  if (flow->n_destinations == 1)
    {
      const SpSite *site = &placement->sites[to->index];

      *n_sites = sp_target_has_site (placement->target, *site) ? 1 : 0;
      *first_chip = site->chip;
      return site;
    }

  SpSite *sites = (SpSite *) g_array_set_size (self->sites, flow->n_destinations)->data;
  guint n_inside = 0;

  for (guint i = 0; i < flow->n_destinations; i++)
    {
      sites[n_inside] = placement->sites[to[i].index];
      n_inside += sp_target_has_site (placement->target, sites[n_inside]);
    }
  if (n_inside > 0)
    *first_chip = sites[0].chip;

  g_array_set_size (self->sites, n_inside);

  sort_sites (self);
  *n_sites = self->sites->len;
  return (const SpSite *) self->sites->data;
}

static inline SpTraffic
classify (const SpFlow *flow, const SpEndpoint *to, SpTraffic so_far)
{
  if (flow->from.kind == SP_ENDPOINT_MEMORY || to->kind == SP_ENDPOINT_MEMORY)
    so_far |= SP_TRAFFIC_MEMORY;
  if (flow->n_destinations > 1)
    so_far |= SP_TRAFFIC_MULTICAST;

  return so_far != 0 ? so_far : SP_TRAFFIC_UNICAST;
}

static inline double
get_memory_latency (const SpRates *rates, const SpFlow *flow, const SpEndpoint *to)
{
  if (flow->from.kind == SP_ENDPOINT_MEMORY)
    return rates->memory_read_cycles;

  return to->kind == SP_ENDPOINT_MEMORY ? rates->memory_write_cycles : 0;
}

void
sp_route_flow (SpRoute *self, const SpPlacement *placement, const SpFlow *flow)
{
  const SpTarget *target = placement->target;
  const SpEndpoint *to = sp_workload_destinations (placement->workload, flow);
  gboolean from_task = flow->from.kind == SP_ENDPOINT_TASK;
  gboolean to_tasks = to->kind == SP_ENDPOINT_TASK;
  guint noc = flow->noc & (sp_target_n_nocs (target) - 1);
  SpChipId local_chip = chip_of (*to, 0);
  guint n_sites = 0;
  const SpSite *sites = to_tasks ? gather_sites (self, placement, flow, &n_sites, &local_chip) : NULL;
  guint n_parts = count_parts (target, flow->from);
  guint64 wire = target->has_overheads ? sp_protocol_frame (self, target, flow, n_parts) : flow->bytes;

  sp_route_reset (self);
  if ((to_tasks && n_sites == 0)
      || (from_task && !sp_target_has_site (target, placement->sites[flow->from.index])))
    n_parts = 0;

  for (guint part = 0; part < n_parts; part++)
    {
      SpCopy source = from_task
                          ? sp_copy_from_site (target, &placement->sites[flow->from.index], noc, flow->bytes)
                          : copy_at_fixture (target, flow->from, part, chip_of (flow->from, local_chip), noc);

      source.bytes = part_of (flow->bytes, n_parts, part);
      source.wire = part_of (wire, n_parts, part);
      load_bank (self, &source, flow->from, part);
      if (to_tasks)
        send_to_sites (self, placement->workload, flow, &source, sites, n_sites);
      else
        send_to_fixture (self, placement->workload, flow, &source);
    }

  if (n_parts > 0)
    self->latency += self->wait + get_memory_latency (&target->stated.rates, flow, to);
  self->traffic = classify (flow, to, self->traffic);
}
