/* The fields of a fair share, for sp-fair-share.c and sp-fair-share-levels.c alone. */
#pragma once

#include "model/base/sp-heap.h"
#include "model/schedule/sp-fair-share.h"

#define SP_NO_CHANNEL G_MAXUINT32

/* A transfer's use of a channel. Both list it, and each entry knows where the other is. */
typedef struct
{
  guint32 other; /* the channel, or the transfer */
  guint32 position;
  double weight; /* the share of the channel that a rate of 1 takes */
} SpUse;

typedef struct
{
  SpUse *items;
  guint32 count;
  guint32 capacity;
} SpUses;

/* A resource that has been used. */
typedef struct
{
  double used;    /* 1 is all of it */
  double level;   /* while it holds any transfer back, their rate, which no other here passes */
  double weight;  /* of all its uses */
  guint32 n_held; /* transfers */
  guint32 resource;
  SpUses uses;
  double cycles_per_byte;
  gboolean is_listed; /* as changed */
} SpChannel;

typedef struct
{
  double rate;
  double top_rate;
  guint32 holder;     /* the channel that holds it back, or SP_NO_CHANNEL at its top rate */
  gboolean is_listed; /* as changed */
  SpUses uses;

  /* What its end was worked out from */
  double left;
  double since;
  double known_rate;

  guint32 id;
  double start;
  guint32 own_limit; /* the resource that limits it alone, or SP_NO_RESOURCE */
  guint32 limit;
  double limit_since;
  guint32 longest_limit;
  double longest_limit_cycles;
} SpTransfer;

struct _SpFairShare
{
  const SpTarget *target;
  guint32 *channel_of; /* by resource, counted from 1 */
  GArray *channels;    /* SpChannel */
  GArray *transfers;   /* SpTransfer */
  GArray *unused;      /* guint32: transfers that have ended */
  guint32 prepared;
  double prepared_cycles;

  SpHeap ends;               /* of the transfers under way */
  SpHeap unsettled;          /* channels, by level */
  GArray *changed_channels;  /* guint32 */
  GArray *changed_transfers; /* guint32 */

  double tolerance;
  gint64 credit; /* uses that may be visited before changes are settled in batches */
  double sum_of_starts;
  guint n_changes;    /* since the rates were fair */
  double stale_since; /* or G_MAXDOUBLE */
};

static inline SpChannel *
sp_fair_share_channel (const SpFairShare *self, guint32 channel)
{
  return &g_array_index (self->channels, SpChannel, channel);
}

static inline SpTransfer *
sp_fair_share_transfer (const SpFairShare *self, guint32 transfer)
{
  return &g_array_index (self->transfers, SpTransfer, transfer);
}

/* Gives a transfer @rate under @holder, or less if another of its channels allows no more. */
void sp_fair_share_raise (SpFairShare *self, guint32 transfer, double rate, guint32 holder);

/* Gives it exactly that. */
void sp_fair_share_set_rate (SpFairShare *self, guint32 transfer, double rate, guint32 holder);

/* Makes all rates fair again. */
void sp_fair_share_level (SpFairShare *self);
