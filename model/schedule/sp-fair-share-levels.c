/* A channel is a resource as it is shared. Rates are fair when no channel is overfull, and each transfer is
 * at its top rate or is the quickest on a channel that is full. A change unsettles only the channels whose
 * use it alters, and spreads only to higher levels, so the lowest are settled first. */

#include <math.h>

#include "model/schedule/sp-fair-share-private.h"

/* Rounding could keep transfers of absurdly unlike sizes from ever settling. */
#define MAX_STEPS_PER_TRANSFER 10000

/* In uses visited: what a step and a span cost besides theirs. */
#define STEP_COST 20
#define SPAN_COST 5

static inline gboolean
is_unsettled (const SpFairShare *self, guint32 resource)
{
  const SpChannel *channel = &self->channels[resource];
  double excess = self->used[resource] - 1;

  return (channel->n_held > 0 ? fabs (excess) : excess) > self->tolerance || channel->is_guessed;
}

static inline void
note_channel (SpFairShare *self, guint32 resource)
{
  if (!self->channels[resource].is_listed && is_unsettled (self, resource))
    {
      self->channels[resource].is_listed = TRUE;
      g_array_append_val (self->changed_channels, resource);
    }
}

/* The first resource from @first on that holds a transfer back, or one from @end on. */
static inline guint32
find_holder (const SpFairShare *self, guint32 first, guint32 end)
{
  for (; first < end; first = (first | 63) + 1)
    {
      guint64 bits = self->holders[first / 64] >> first % 64;

      if (bits != 0)
        return first + __builtin_ctzll (bits);
    }

  return end;
}

static inline void
count_held (SpFairShare *self, guint32 holder, int change)
{
  if (holder == SP_NO_RESOURCE)
    return;

  guint32 n_held = self->channels[holder].n_held += change;

  self->holders[holder / 64] &= ~((guint64) 1 << holder % 64);
  self->holders[holder / 64] |= (guint64) (n_held > 0) << holder % 64;
}

/* Adjacent links mostly carry the same transfers, and so overflow together. Only the fullest of a stretch is
 * noted: relieving it brings the others here again. */
static inline void
load_span (SpFairShare *self, SpSpan span, double change)
{
  double *first = self->used + span.first;
  double *end = self->used + span.end;
  double full = 1 + self->tolerance;
  double most = MAX (first[-1], *end);

  for (double *used = first; used < end; used++)
    {
      *used += span.weight * change;
      most = MAX (most, *used);
    }

  for (const double *used = first - 1; most > full && used <= end; used++)
    if (*used > full && *used > used[-1] && *used >= used[1])
      note_channel (self, (guint32) (used - self->used));

  for (guint32 at = span.first; (at = find_holder (self, at, span.end)) < span.end; at++)
    note_channel (self, at);

  self->credit -= SPAN_COST + (span.end - span.first) / 4;
}

void
sp_fair_share_set_rate (SpFairShare *self, guint32 id, double rate, guint32 holder)
{
  SpGrant *grant = &self->grants[id];
  SpTransfer *transfer = sp_fair_share_transfer (self, grant->slot);

  for (guint i = 0; i < transfer->n_spans; i++)
    {
      __builtin_prefetch (&self->used[transfer->spans[i].first]);
      __builtin_prefetch (&self->used[transfer->spans[i].end]);
    }

  if (holder != grant->holder)
    {
      count_held (self, grant->holder, -1);
      count_held (self, holder, 1);
    }

  for (guint i = 0; i < transfer->n_spans; i++)
    load_span (self, transfer->spans[i], rate - grant->rate);

  grant->holder = holder;
  grant->rate = rate;
  if (!transfer->is_listed)
    g_array_append_val (self->changed_transfers, grant->slot);
  transfer->is_listed = TRUE;
}

/* Gives a transfer @rate under @holder, or less if the level of another of its channels allows no more. */
static void
raise_rate (SpFairShare *self, guint32 id, double rate, guint32 holder)
{
  const SpTransfer *transfer = sp_fair_share_transfer (self, self->grants[id].slot);

  if (rate >= transfer->top_rate)
    {
      rate = transfer->top_rate;
      holder = SP_NO_RESOURCE;
    }

  for (const SpSpan *span = transfer->spans; span < transfer->spans + transfer->n_spans; span++)
    for (guint32 at = span->first; (at = find_holder (self, at, span->end)) < span->end; at++)
      if (self->channels[at].level < rate)
        {
          rate = self->channels[at].level;
          holder = at;
        }

  sp_fair_share_set_rate (self, id, rate, holder);
}

/* A channel gives its level if it has one, and otherwise the room that it has left, or an equal share. */
void
sp_fair_share_guess (SpFairShare *self, guint32 id)
{
  const SpTransfer *transfer = sp_fair_share_transfer (self, self->grants[id].slot);
  double rate = transfer->top_rate;
  guint32 holder = SP_NO_RESOURCE;

  for (const SpSpan *span = transfer->spans; span < transfer->spans + transfer->n_spans; span++)
    for (guint32 at = span->first; at < span->end; at++)
      if (self->used[at] + span->weight * rate > 1 + self->tolerance && self->channels[at].n_held == 0
          && self->uses[at].weight * rate > 1)
        {
          rate = MAX ((1 - self->used[at]) / span->weight, 1 / self->uses[at].weight);
          holder = at;
        }

  if (holder != SP_NO_RESOURCE)
    self->channels[holder].level = rate;
  raise_rate (self, id, rate, holder);
  if (holder != SP_NO_RESOURCE && self->grants[id].holder == holder)
    {
      self->channels[holder].is_guessed = TRUE;
      note_channel (self, holder);
    }
}

void
sp_fair_share_prune (const SpFairShare *self, SpUses *uses)
{
  guint32 n_kept = 0;

  if (uses->count - uses->n_under_way <= uses->count / 4)
    return;

  for (guint32 i = 0; i < uses->count; i++)
    {
      uses->items[n_kept] = uses->items[i];
      n_kept += self->grants[uses->items[i].id].rate > 0;
    }

  uses->count = n_kept;
}

/* A channel that has a level must lower it by as much as it is overfull. Others have at least equal shares.
 */
static inline double
estimate_level (const SpFairShare *self, guint32 resource)
{
  const SpChannel *channel = &self->channels[resource];

  return channel->n_held > 0 ? channel->level / MAX (self->used[resource], 1)
                             : 1 / self->uses[resource].weight;
}

/* The rate that fills the channel, if the transfers held elsewhere take no more than they have. The use is
 * concave in it, so Newton's method ends after a step or two. */
static double
find_level (SpFairShare *self, guint32 resource)
{
  SpChannel *channel = &self->channels[resource];
  SpUses *uses = &self->uses[resource];
  double level = channel->n_held > 0 ? channel->level : 1 / uses->weight;
  guint n_before = G_MAXUINT;

  for (gboolean is_first = TRUE;; is_first = FALSE)
    {
      double below = 0;
      double weight = 0;
      double used = 0;
      double all_weight = 0;
      guint n_level = 0;

      for (const SpUse *use = uses->items; use < uses->items + uses->count; use++)
        {
          const SpGrant *grant = &self->grants[use->id];
          gboolean is_level = (grant->holder == resource) | (grant->rate > level);

          used += use->weight * grant->rate;
          all_weight += (grant->rate > 0) * use->weight;
          below += !is_level * use->weight * grant->rate;
          weight += is_level * use->weight;
          n_level += is_level;
        }

      /* Rounding would build up in the running sums. */
      self->used[resource] = used;
      uses->weight = all_weight;
      self->credit -= STEP_COST + uses->n_under_way;
      if (n_level == 0 || n_level >= n_before)
        return level;

      double next = MAX ((1 - below) / weight, 1 / uses->weight);

      /* On the way up, nothing changes sides unless some are level without being held here. */
      if (next >= level && n_level == channel->n_held)
        return next;

      n_before = is_first && next < level ? G_MAXUINT : n_level;
      level = next;
    }
}

static void
set_level (SpFairShare *self, guint32 resource, double level)
{
  const SpUses *uses = &self->uses[resource];
  guint32 *ids = (guint32 *) g_array_set_size (self->levelled, MAX (self->levelled->len, uses->count))->data;
  guint n_ids = 0;

  for (const SpUse *use = uses->items; use < uses->items + uses->count; use++)
    {
      const SpGrant *grant = &self->grants[use->id];

      ids[n_ids] = use->id;
      n_ids += (grant->rate > level) | ((grant->holder == resource) & (grant->rate < level));
    }

  /* The transfers are scattered; fetched together, their cache misses overlap. */
  for (guint i = 0; i < n_ids; i++)
    __builtin_prefetch (sp_fair_share_transfer (self, self->grants[ids[i]].slot)->spans);

  self->channels[resource].level = level;
  for (guint i = 0; i < n_ids; i++)
    if (self->grants[ids[i]].rate > level)
      sp_fair_share_set_rate (self, ids[i], level, resource);
    else
      raise_rate (self, ids[i], level, resource);
}

static void
queue_changed (SpFairShare *self)
{
  for (guint i = 0; i < self->changed_channels->len; i++)
    {
      guint32 resource = g_array_index (self->changed_channels, guint32, i);
      SpChannel *channel = &self->channels[resource];

      channel->is_listed = (guint8) is_unsettled (self, resource);
      if (channel->is_listed)
        sp_heap_set (&self->unsettled, resource, estimate_level (self, resource));
    }

  self->changed_channels->len = 0;
}

void
sp_fair_share_level (SpFairShare *self)
{
  guint64 steps_left = (guint64) MAX_STEPS_PER_TRANSFER * self->ends.count;

  for (queue_changed (self); self->unsettled.count > 0; queue_changed (self))
    {
      guint32 resource = sp_heap_pop (&self->unsettled);
      SpChannel *channel = &self->channels[resource];

      if (steps_left == 0 || !is_unsettled (self, resource))
        {
          channel->is_listed = channel->is_guessed = FALSE;
          continue;
        }

      sp_fair_share_prune (self, &self->uses[resource]);

      double level = find_level (self, resource);

      /* One that is lower may yet relieve a channel that has only just filled. */
      steps_left--;
      if (channel->n_held == 0 && level > sp_heap_get_least (&self->unsettled))
        {
          channel->is_guessed = FALSE;
          sp_heap_set (&self->unsettled, resource, level);
          continue;
        }

      set_level (self, resource, level);
      channel->is_listed = channel->is_guessed = FALSE;
      note_channel (self, resource);
    }
}
