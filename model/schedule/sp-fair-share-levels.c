/* Rates are fair when no channel is overfull, and each transfer is at its top rate or is the quickest on a
 * channel that is full. A change unsettles only the channels whose use it alters, and spreads only to higher
 * levels, so the lowest are settled first. */

#include "model/schedule/sp-fair-share-private.h"

/* Rounding could keep transfers of absurdly unlike sizes from ever settling. */
#define MAX_STEPS_PER_CHANNEL 1000

static inline gboolean
is_unsettled (const SpFairShare *self, const SpChannel *channel)
{
  return channel->used > 1 + self->tolerance || (channel->n_held > 0 && channel->used < 1 - self->tolerance);
}

static inline void
note_channel (SpFairShare *self, guint32 index, SpChannel *channel)
{
  if (!channel->is_listed && is_unsettled (self, channel))
    {
      channel->is_listed = TRUE;
      g_array_append_val (self->changed_channels, index);
    }
}

void
sp_fair_share_set_rate (SpFairShare *self, guint32 index, double rate, guint32 holder)
{
  SpTransfer *transfer = sp_fair_share_transfer (self, index);
  SpChannel *channels = sp_fair_share_channel (self, 0);
  double change = rate - transfer->rate;

  if (transfer->holder != SP_NO_CHANNEL)
    channels[transfer->holder].n_held--;
  if (holder != SP_NO_CHANNEL)
    channels[holder].n_held++;
  transfer->holder = holder;
  transfer->rate = rate;

  for (const SpUse *use = transfer->uses.items; use < transfer->uses.items + transfer->uses.count; use++)
    {
      channels[use->other].used += use->weight * change;
      note_channel (self, use->other, &channels[use->other]);
    }

  self->credit -= transfer->uses.count;
  if (!transfer->is_listed)
    g_array_append_val (self->changed_transfers, index);
  transfer->is_listed = TRUE;
}

void
sp_fair_share_raise (SpFairShare *self, guint32 index, double rate, guint32 holder)
{
  const SpTransfer *transfer = sp_fair_share_transfer (self, index);

  if (rate >= transfer->top_rate)
    {
      rate = transfer->top_rate;
      holder = SP_NO_CHANNEL;
    }

  for (const SpUse *use = transfer->uses.items; use < transfer->uses.items + transfer->uses.count; use++)
    {
      const SpChannel *channel = sp_fair_share_channel (self, use->other);

      if (channel->n_held > 0 && channel->level < rate)
        {
          rate = channel->level;
          holder = use->other;
        }
    }

  sp_fair_share_set_rate (self, index, rate, holder);
}

/* The rate that fills the channel, if the transfers held elsewhere take no more than they have. The use is
 * concave in it, so Newton's method ends after a step or two. */
static double
find_level (SpFairShare *self, guint32 index)
{
  SpChannel *channel = sp_fair_share_channel (self, index);
  double level = channel->n_held > 0 ? channel->level : 1 / channel->weight;
  guint n_before = G_MAXUINT;

  for (gboolean is_first = TRUE;; is_first = FALSE)
    {
      double below = 0;
      double weight = 0;
      double used = 0;
      guint n_level = 0;

      for (const SpUse *use = channel->uses.items; use < channel->uses.items + channel->uses.count; use++)
        {
          const SpTransfer *transfer = sp_fair_share_transfer (self, use->other);
          gboolean is_level = transfer->holder == index || transfer->rate > level;

          used += use->weight * transfer->rate;
          below += is_level ? 0 : use->weight * transfer->rate;
          weight += is_level ? use->weight : 0;
          n_level += is_level;
        }

      channel->used = used;
      self->credit -= channel->uses.count;
      if (n_level == 0 || n_level >= n_before)
        return level;

      double next = MAX ((1 - below) / weight, 1 / channel->weight);

      /* On the way up, nothing changes sides unless some are level without being held here. */
      if (next >= level && n_level == channel->n_held)
        return next;

      n_before = is_first && next < level ? G_MAXUINT : n_level;
      level = next;
    }
}

static void
set_level (SpFairShare *self, guint32 index, double level)
{
  SpChannel *channel = sp_fair_share_channel (self, index);

  channel->level = level;
  for (const SpUse *use = channel->uses.items; use < channel->uses.items + channel->uses.count; use++)
    {
      const SpTransfer *transfer = sp_fair_share_transfer (self, use->other);

      if (transfer->rate > level)
        sp_fair_share_set_rate (self, use->other, level, index);
      else if (transfer->holder == index && transfer->rate < level)
        sp_fair_share_raise (self, use->other, level, index);
    }
}

static void
queue_changed (SpFairShare *self)
{
  for (guint i = 0; i < self->changed_channels->len; i++)
    {
      guint32 index = g_array_index (self->changed_channels, guint32, i);
      SpChannel *channel = sp_fair_share_channel (self, index);

      channel->is_listed = is_unsettled (self, channel);
      if (channel->is_listed)
        sp_heap_set (&self->unsettled, index, channel->n_held > 0 ? channel->level : 1 / channel->weight);
    }

  self->changed_channels->len = 0;
}

void
sp_fair_share_level (SpFairShare *self)
{
  guint64 steps_left = (guint64) MAX_STEPS_PER_CHANNEL * self->channels->len;

  for (queue_changed (self); self->unsettled.count > 0; queue_changed (self))
    {
      guint32 index = sp_heap_pop (&self->unsettled);
      SpChannel *channel = sp_fair_share_channel (self, index);

      if (steps_left == 0 || !is_unsettled (self, channel))
        {
          channel->is_listed = FALSE;
          continue;
        }

      double level = find_level (self, index);

      /* One that is lower may yet relieve a channel that has only just filled. */
      steps_left--;
      if (channel->n_held == 0 && level > sp_heap_get_least (&self->unsettled))
        {
          sp_heap_set (&self->unsettled, index, level);
          continue;
        }

      set_level (self, index, level);
      channel->is_listed = FALSE;
      note_channel (self, index, channel);
    }
}
