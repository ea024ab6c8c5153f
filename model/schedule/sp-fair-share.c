/* Transfers come and go, and their ends follow their rates. sp-fair-share-levels.c finds the rates. */

#include "model/schedule/sp-fair-share-private.h"

/* Where thousands of transfers compete, each change alters most of their rates. Once the credit is spent,
 * changes are settled in batches, each of a small share of the transfers and of their mean age. */
#define FIRST_CREDIT 300000
#define CREDIT_PER_TRANSFER 500
#define BATCH_SHARE 0.05
#define BATCH_TOLERANCE 0.005

/* How nearly full a full channel is. */
#define TOLERANCE 1e-9

SpFairShare *
sp_fair_share_new (const SpTarget *target)
{
  SpFairShare *self = g_new0 (SpFairShare, 1);

  self->target = target;
  self->channel_of = g_new0 (guint32, target->resources.count);
  self->channels = g_array_sized_new (FALSE, TRUE, sizeof (SpChannel), 1);
  self->transfers = g_array_new (FALSE, TRUE, sizeof (SpTransfer));
  self->unused = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->changed_channels = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->changed_transfers = g_array_new (FALSE, FALSE, sizeof (guint32));
  return self;
}

void
sp_fair_share_free (SpFairShare *self)
{
  for (guint i = 0; i < self->channels->len; i++)
    g_free (sp_fair_share_channel (self, i)->uses.items);
  for (guint i = 0; i < self->transfers->len; i++)
    g_free (sp_fair_share_transfer (self, i)->uses.items);

  g_free (self->channel_of);
  g_array_unref (self->channels);
  g_array_unref (self->transfers);
  g_array_unref (self->unused);
  g_array_unref (self->changed_channels);
  g_array_unref (self->changed_transfers);
  sp_heap_clear (&self->ends);
  sp_heap_clear (&self->unsettled);
  g_free (self);
}

void
sp_fair_share_reset (SpFairShare *self)
{
  guint32 id;
  guint32 limit;

  while (sp_fair_share_finish (self, G_MAXDOUBLE, &id, &limit))
    continue;

  sp_fair_share_settle (self, 0, 0);
  self->credit = FIRST_CREDIT;
  self->tolerance = TOLERANCE;
}

static inline guint32
append_use (SpUses *self, SpUse use)
{
  if (G_UNLIKELY (self->count == self->capacity))
    {
      self->capacity = MAX (2 * self->capacity, 8);
      self->items = g_renew (SpUse, self->items, self->capacity);
    }

  self->items[self->count] = use;
  return self->count++;
}

static inline guint32
find_channel (SpFairShare *self, guint32 resource)
{
  if (G_UNLIKELY (self->channel_of[resource] == 0))
    {
      SpChannel channel
          = { .resource = resource, .cycles_per_byte = 1 / sp_resource_get_rate (self->target, resource) };

      self->channel_of[resource] = g_array_append_val (self->channels, channel)->len;
    }

  return self->channel_of[resource] - 1;
}

/* Its weight is in cycles until the transfer starts. A resource may be in several runs. */
static inline void
add_use (SpFairShare *self, SpTransfer *transfer, guint32 resource, double wire)
{
  guint32 index = find_channel (self, resource);
  SpChannel *channel = sp_fair_share_channel (self, index);
  SpUses *uses = &channel->uses;

  if (uses->count == 0 || uses->items[uses->count - 1].other != self->prepared)
    append_use (uses, (SpUse){ self->prepared, append_use (&transfer->uses, (SpUse){ index, uses->count }) });

  SpUse *use = &transfer->uses.items[uses->items[uses->count - 1].position];

  /* A port wins a tie with a link, as no move would relieve it. */
  use->weight += wire * channel->cycles_per_byte;
  if (use->weight > self->prepared_cycles
      || (use->weight == self->prepared_cycles && resource > transfer->own_limit))
    {
      self->prepared_cycles = use->weight;
      transfer->own_limit = resource;
    }
}

double
sp_fair_share_prepare (SpFairShare *self, const SpRoute *route)
{
  if (self->unused->len == 0)
    {
      guint32 fresh = self->transfers->len;

      g_array_set_size (self->transfers, fresh + 1);
      g_array_append_val (self->unused, fresh);
    }

  self->prepared = g_array_index (self->unused, guint32, self->unused->len - 1);
  self->prepared_cycles = 0;

  SpTransfer *transfer = sp_fair_share_transfer (self, self->prepared);

  for (const SpRun *run = route->runs; run < route->runs + route->n_runs; run++)
    for (guint32 i = 0; run->wire > 0 && i < run->count; i++)
      add_use (self, transfer, run->first + i, (double) run->wire);

  return self->prepared_cycles;
}

void
sp_fair_share_start (SpFairShare *self, guint32 id, double size, double least_cycles, double now)
{
  SpTransfer *transfer = sp_fair_share_transfer (self, self->prepared);
  guint32 own_limit = least_cycles > self->prepared_cycles ? SP_NO_RESOURCE : transfer->own_limit;
  double rate = size / MAX (least_cycles, self->prepared_cycles);

  guint32 holder = SP_NO_CHANNEL;

  self->unused->len--;
  self->n_changes++;
  *transfer = (SpTransfer){ .top_rate = rate,
                            .holder = SP_NO_CHANNEL,
                            .is_listed = transfer->is_listed,
                            .uses = transfer->uses,
                            .left = size,
                            .since = now,
                            .id = id,
                            .start = now,
                            .own_limit = own_limit,
                            .limit = own_limit,
                            .limit_since = now };

  for (SpUse *use = transfer->uses.items; use < transfer->uses.items + transfer->uses.count; use++)
    {
      SpChannel *channel = sp_fair_share_channel (self, use->other);

      use->weight /= size;
      channel->uses.items[use->position].weight = use->weight;
      channel->weight += use->weight;

      /* It may have to do until the next batch. */
      double room = self->credit < 0 ? MAX ((1 - channel->used) / use->weight, 1 / channel->weight) : rate;

      if (room < rate && channel->n_held == 0)
        {
          rate = room;
          holder = use->other;
        }
    }

  self->credit += CREDIT_PER_TRANSFER;
  self->sum_of_starts += now;
  sp_heap_set (&self->ends, self->prepared, G_MAXDOUBLE);
  if (holder != SP_NO_CHANNEL)
    sp_fair_share_channel (self, holder)->level = rate;
  sp_fair_share_raise (self, self->prepared, rate, holder);
}

static void
close_limit (SpTransfer *transfer, double now)
{
  if (now - transfer->limit_since >= transfer->longest_limit_cycles)
    {
      transfer->longest_limit = transfer->limit;
      transfer->longest_limit_cycles = now - transfer->limit_since;
    }

  transfer->limit_since = now;
}

/* A rate that has been stale since @stale_since is taken to have changed evenly over that time. */
static void
update_ends (SpFairShare *self, double now, double stale_since)
{
  for (guint i = 0; i < self->changed_transfers->len; i++)
    {
      guint32 index = g_array_index (self->changed_transfers, guint32, i);
      SpTransfer *transfer = sp_fair_share_transfer (self, index);
      guint32 limit = transfer->holder != SP_NO_CHANNEL
                          ? sp_fair_share_channel (self, transfer->holder)->resource
                          : transfer->own_limit;

      transfer->is_listed = FALSE;
      if (transfer->uses.count == 0)
        continue;

      if (limit != transfer->limit)
        close_limit (transfer, now);
      transfer->limit = limit;
      transfer->left = MAX (transfer->left - transfer->known_rate * (now - transfer->since)
                                - (transfer->rate - transfer->known_rate)
                                      * (now - MAX (stale_since, transfer->start)) / 2,
                            0);
      transfer->since = now;
      transfer->known_rate = transfer->rate;
      sp_heap_set (&self->ends, index, now + transfer->left / transfer->rate);
    }

  self->changed_transfers->len = 0;
}

static gboolean
can_wait (SpFairShare *self, double now, double next_event)
{
  if (self->credit >= 0 || self->n_changes >= BATCH_SHARE * self->ends.count)
    return FALSE;

  double mean_age = now - self->sum_of_starts / self->ends.count;

  update_ends (self, now, now);
  self->stale_since = MIN (self->stale_since, now);
  return MIN (next_event, sp_heap_get_least (&self->ends)) - self->stale_since < BATCH_SHARE * mean_age;
}

double
sp_fair_share_settle (SpFairShare *self, double now, double next_event)
{
  if (!can_wait (self, now, next_event))
    {
      self->tolerance = self->stale_since < now ? BATCH_TOLERANCE : TOLERANCE;
      sp_fair_share_level (self);
      self->tolerance = TOLERANCE;
      update_ends (self, now, MIN (self->stale_since, now));
      self->stale_since = G_MAXDOUBLE;
      self->n_changes = 0;
    }

  return sp_heap_get_least (&self->ends);
}

static void
remove_uses (SpFairShare *self, SpTransfer *transfer)
{
  for (const SpUse *use = transfer->uses.items; use < transfer->uses.items + transfer->uses.count; use++)
    {
      SpChannel *channel = sp_fair_share_channel (self, use->other);
      SpUse last = channel->uses.items[--channel->uses.count];

      channel->uses.items[use->position] = last;
      sp_fair_share_transfer (self, last.other)->uses.items[last.position].position = use->position;
      channel->weight = MAX (channel->weight - use->weight, channel->uses.items[0].weight);
      if (channel->uses.count == 0)
        channel->used = channel->weight = 0;
    }

  transfer->uses.count = 0;
}

gboolean
sp_fair_share_finish (SpFairShare *self, double horizon, guint32 *id, guint32 *limit)
{
  double end = sp_heap_get_least (&self->ends);

  if (self->ends.count == 0 || end > horizon)
    return FALSE;

  guint32 index = sp_heap_pop (&self->ends);
  SpTransfer *transfer = sp_fair_share_transfer (self, index);

  close_limit (transfer, end);
  self->n_changes++;
  *id = transfer->id;
  *limit = transfer->longest_limit;

  sp_fair_share_set_rate (self, index, 0, SP_NO_CHANNEL);
  remove_uses (self, transfer);
  g_array_append_val (self->unused, index);
  self->sum_of_starts = self->ends.count > 0 ? self->sum_of_starts - transfer->start : 0;
  return TRUE;
}
