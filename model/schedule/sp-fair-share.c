/* Transfers come and go, and their ends follow their rates. sp-fair-share-levels.c finds the rates. */

#include "model/schedule/sp-fair-share-private.h"

/* Where hundreds of transfers compete, each change alters most of their rates. So each change earns credit,
 * and settling spends it. While there is none, changes are gathered into a batch, of at most a share of the
 * transfers and of their mean age. */
#define BATCH_SHARE 0.1
#define AGE_SHARE 0.2
#define BATCH_TOLERANCE 0.01

/* A deep graph magnifies the smallest error, so a run earns much until its first batch, and little after. */
#define LEAST_INCOME 200
#define MOST_EARNED 200000000
#define MOST_CREDIT 20000000

/* How nearly full a full channel is. */
#define TOLERANCE 1e-9

SpFairShare *
sp_fair_share_new (const SpTarget *target, guint n_ids)
{
  SpFairShare *self = g_new0 (SpFairShare, 1);

  self->target = target;
  self->tolerance = TOLERANCE;
  self->stale_since = G_MAXDOUBLE;
  self->n_ids = n_ids;
  self->used = g_new0 (double, target->resources.count + 2) + 1;
  self->holders = g_new0 (guint64, target->resources.count / 64 + 1);
  self->channels = g_new0 (SpChannel, target->resources.count);
  self->uses = g_new0 (SpUses, target->resources.count);
  self->grants = g_new0 (SpGrant, n_ids);
  self->transfers = g_array_new (FALSE, TRUE, sizeof (SpTransfer));
  self->unused = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->changed_channels = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->changed_transfers = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->levelled = g_array_new (FALSE, FALSE, sizeof (guint32));
  return self;
}

void
sp_fair_share_free (SpFairShare *self)
{
  for (guint32 resource = 0; resource < self->target->resources.count; resource++)
    g_free (self->uses[resource].items);
  for (guint slot = 0; slot < self->transfers->len; slot++)
    g_free (sp_fair_share_transfer (self, slot)->spans);

  g_free (self->used - 1);
  g_free (self->holders);
  g_free (self->channels);
  g_free (self->uses);
  g_free (self->grants);
  g_array_unref (self->transfers);
  g_array_unref (self->unused);
  g_array_unref (self->changed_channels);
  g_array_unref (self->changed_transfers);
  g_array_unref (self->levelled);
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

  /* Each id may start and end. A small graph earns less, as it is scheduled under the pointer. */
  gint64 n_changes = 2 * (gint64) MAX (self->n_ids, 1);

  self->income = MAX (MIN (n_changes / 8, MOST_EARNED / n_changes), LEAST_INCOME);
  self->credit = MIN (self->income * n_changes / 4, MOST_CREDIT);
}

/* Its weight is in cycles until the transfer starts. */
static inline void
add_resource (SpFairShare *self, SpTransfer *transfer, guint32 resource)
{
  SpUses *uses = &self->uses[resource];

  if (G_UNLIKELY (uses->cycles_per_byte == 0))
    uses->cycles_per_byte = 1 / sp_resource_get_rate (self->target, resource);

  double cycles = uses->wire * uses->cycles_per_byte;
  guint32 last = transfer->n_spans - 1;

  uses->wire = 0;
  if (transfer->n_spans > 0 && transfer->spans[last].end == resource
      && transfer->spans[last].weight == cycles)
    {
      transfer->spans[last].end++;
      return;
    }

  if (transfer->n_spans == transfer->capacity)
    {
      transfer->capacity = MAX (2 * transfer->capacity, 4);
      transfer->spans = g_renew (SpSpan, transfer->spans, transfer->capacity);
    }

  transfer->spans[transfer->n_spans++] = (SpSpan){ resource, resource + 1, cycles };
}

static guint32
find_unused_slot (SpFairShare *self)
{
  if (self->unused->len == 0)
    {
      guint32 fresh = self->transfers->len;
      SpTransfer transfer = { .capacity = 4, .spans = g_new (SpSpan, 4) };

      g_array_append_val (self->transfers, transfer);
      g_array_append_val (self->unused, fresh);
    }

  return g_array_index (self->unused, guint32, self->unused->len - 1);
}

double
sp_fair_share_prepare (SpFairShare *self, const SpRoute *route)
{
  self->prepared = find_unused_slot (self);
  self->prepared_cycles = 0;

  SpTransfer *transfer = sp_fair_share_transfer (self, self->prepared);

  /* A resource may be in several runs. */
  for (const SpRun *run = route->runs; run < route->runs + route->n_runs; run++)
    for (guint32 resource = run->first; resource < run->first + run->count; resource++)
      self->uses[resource].wire += (double) run->wire;
  for (const SpRun *run = route->runs; run < route->runs + route->n_runs; run++)
    for (guint32 resource = run->first; resource < run->first + run->count; resource++)
      if (self->uses[resource].wire > 0)
        add_resource (self, transfer, resource);

  /* A port wins a tie with a link, as no move would relieve it. */
  for (const SpSpan *span = transfer->spans; span < transfer->spans + transfer->n_spans; span++)
    if (span->weight > self->prepared_cycles
        || (span->weight == self->prepared_cycles && span->end > transfer->own_limit))
      {
        self->prepared_cycles = span->weight;
        transfer->own_limit = span->end - 1;
      }

  return self->prepared_cycles;
}

static inline void
add_use (SpFairShare *self, SpUses *uses, SpUse use)
{
  if (G_UNLIKELY (uses->count == uses->capacity))
    sp_fair_share_prune (self, uses);
  if (G_UNLIKELY (uses->count == uses->capacity))
    {
      uses->capacity = MAX (2 * uses->capacity, 8);
      uses->items = g_renew (SpUse, uses->items, uses->capacity);
    }

  uses->items[uses->count++] = use;
  uses->n_under_way++;
  uses->weight += use.weight;
}

static void
count_change (SpFairShare *self, double time)
{
  self->n_changes++;
  self->sum_of_changes += time;
  self->credit = MIN (self->credit + self->income, MOST_CREDIT);
}

void
sp_fair_share_start (SpFairShare *self, guint32 id, double size, double least_cycles, double now)
{
  SpTransfer *transfer = sp_fair_share_transfer (self, self->prepared);
  guint32 own_limit = least_cycles > self->prepared_cycles ? SP_NO_RESOURCE : transfer->own_limit;

  self->unused->len--;
  self->grants[id] = (SpGrant){ 0, SP_NO_RESOURCE, self->prepared };
  *transfer = (SpTransfer){ .spans = transfer->spans,
                            .n_spans = transfer->n_spans,
                            .capacity = transfer->capacity,
                            .top_rate = size / MAX (least_cycles, self->prepared_cycles),
                            .id = id,
                            .is_listed = transfer->is_listed,
                            .left = size,
                            .since = now,
                            .start = now,
                            .own_limit = own_limit,
                            .limit = own_limit,
                            .limit_since = now };

  for (SpSpan *span = transfer->spans; span < transfer->spans + transfer->n_spans; span++)
    {
      span->weight /= size;
      for (guint32 resource = span->first; resource < span->end; resource++)
        add_use (self, &self->uses[resource], (SpUse){ id, span->weight });
    }

  count_change (self, now);
  self->sum_of_starts += now;
  sp_heap_set (&self->ends, self->prepared, G_MAXDOUBLE);
  sp_fair_share_guess (self, id);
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

/* The new rates count from @changed, but those of transfers that started after @stale_since from their start.
 */
static void
update_ends (SpFairShare *self, double now, double stale_since, double changed)
{
  for (guint i = 0; i < self->changed_transfers->len; i++)
    {
      guint32 slot = g_array_index (self->changed_transfers, guint32, i);
      SpTransfer *transfer = sp_fair_share_transfer (self, slot);
      SpGrant grant = self->grants[transfer->id];
      guint32 limit = grant.holder != SP_NO_RESOURCE ? grant.holder : transfer->own_limit;
      double overdue = now - (transfer->start >= stale_since ? transfer->start : changed);

      transfer->is_listed = FALSE;
      if (transfer->n_spans == 0)
        continue;

      if (limit != transfer->limit)
        close_limit (transfer, now);
      transfer->limit = limit;
      transfer->left = MAX (transfer->left - transfer->known_rate * (now - transfer->since)
                                - (grant.rate - transfer->known_rate) * overdue,
                            0);
      transfer->since = now;
      transfer->known_rate = grant.rate;
      sp_heap_set (&self->ends, slot, now + transfer->left / grant.rate);
    }

  self->changed_transfers->len = 0;
}

static gboolean
can_wait (SpFairShare *self, double now, double next_event)
{
  if (self->credit >= 0 || self->n_changes >= BATCH_SHARE * self->ends.count)
    return FALSE;

  double mean_age = now - self->sum_of_starts / self->ends.count;

  update_ends (self, now, now, now);
  self->stale_since = MIN (self->stale_since, now);
  return MIN (next_event, sp_heap_get_least (&self->ends)) - self->stale_since < AGE_SHARE * mean_age;
}

double
sp_fair_share_settle (SpFairShare *self, double now, double next_event)
{
  if (self->n_changes > 0 && !can_wait (self, now, next_event))
    {
      gboolean is_batch = self->stale_since < now;

      /* A debt that could not be waited out must not blur what comes after the crowd. */
      self->credit = MAX (self->credit, 0);
      self->income = is_batch ? LEAST_INCOME : self->income;
      self->tolerance = is_batch ? BATCH_TOLERANCE : TOLERANCE;
      sp_fair_share_level (self);
      self->tolerance = TOLERANCE;
      update_ends (self, now, self->stale_since, is_batch ? self->sum_of_changes / self->n_changes : now);
      self->stale_since = G_MAXDOUBLE;
      self->n_changes = 0;
      self->sum_of_changes = 0;
    }

  return sp_heap_get_least (&self->ends);
}

static void
remove_uses (SpFairShare *self, SpTransfer *transfer)
{
  for (const SpSpan *span = transfer->spans; span < transfer->spans + transfer->n_spans; span++)
    for (guint32 resource = span->first; resource < span->end; resource++)
      {
        SpUses *uses = &self->uses[resource];

        /* Rounding must not leave it at nothing. */
        uses->weight = MAX (uses->weight - span->weight, uses->weight * DBL_EPSILON);
        if (--uses->n_under_way == 0)
          {
            uses->count = 0;
            self->used[resource] = uses->weight = 0;
          }
      }

  transfer->n_spans = 0;
}

gboolean
sp_fair_share_finish (SpFairShare *self, double horizon, guint32 *id, guint32 *limit)
{
  double end = sp_heap_get_least (&self->ends);

  if (self->ends.count == 0 || end > horizon)
    return FALSE;

  guint32 slot = sp_heap_pop (&self->ends);
  SpTransfer *transfer = sp_fair_share_transfer (self, slot);

  close_limit (transfer, end);
  count_change (self, end);
  *id = transfer->id;
  *limit = transfer->longest_limit;

  sp_fair_share_set_rate (self, transfer->id, 0, SP_NO_RESOURCE);
  remove_uses (self, transfer);
  g_array_append_val (self->unused, slot);
  self->sum_of_starts = self->ends.count > 0 ? self->sum_of_starts - transfer->start : 0;
  return TRUE;
}
