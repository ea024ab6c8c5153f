/* The fields of a fair share, for sp-fair-share.c and sp-fair-share-levels.c alone. What the inner loops read
 * is kept apart from the rest, and by resource, so that a straight piece of a route is one run of memory. */
#pragma once

#include "model/base/sp-heap.h"
#include "model/schedule/sp-fair-share.h"

typedef struct
{
  double level;      /* while it holds any transfer back, their rate, which no other here passes */
  guint32 n_held;    /* transfers */
  guint8 is_listed;  /* as changed */
  guint8 is_guessed; /* others may yet pass its level */
} SpChannel;

typedef struct
{
  guint32 id;
  double weight; /* the share of the resource that a rate of 1 takes */
} SpUse;

/* Who uses a resource. Those that have ended stay listed for a while, with a rate of 0. */
typedef struct
{
  SpUse *items;
  guint32 count;
  guint32 capacity;
  guint32 n_under_way;
  double weight;          /* of all those */
  double cycles_per_byte; /* 0 until it is first used */
  double wire;            /* of the route that is being prepared */
} SpUses;

/* Adjacent resources that a transfer uses with the same weight. */
typedef struct
{
  guint32 first;
  guint32 end;
  double weight;
} SpSpan;

/* What a transfer gets. */
typedef struct
{
  double rate;
  guint32 holder; /* the resource that holds it back, or SP_NO_RESOURCE at its top rate */
  guint32 slot;   /* of its SpTransfer */
} SpGrant;

typedef struct
{
  SpSpan *spans;
  guint32 n_spans;
  guint32 capacity;
  double top_rate;
  guint32 id;
  gboolean is_listed; /* as changed */

  /* What its end was worked out from */
  double left;
  double since;
  double known_rate;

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
  guint n_ids;
  double *used;        /* by resource, with a spare at either end; 1 is all of it */
  guint64 *holders;    /* a bit for each resource that holds a transfer back */
  SpChannel *channels; /* by resource */
  SpUses *uses;        /* by resource */
  SpGrant *grants;     /* by id */
  GArray *transfers;   /* SpTransfer, by slot */
  GArray *unused;      /* guint32: slots */
  guint32 prepared;    /* a slot */
  double prepared_cycles;

  SpHeap ends;               /* slots of the transfers under way */
  SpHeap unsettled;          /* resources, by level */
  GArray *changed_channels;  /* guint32: resources */
  GArray *changed_transfers; /* guint32: slots */
  GArray *levelled;          /* guint32: working space for ids */

  double tolerance;
  gint64 credit; /* uses that may be visited before changes are settled in batches */
  gint64 income; /* of credit, for each change */
  double sum_of_starts;

  /* Since the rates were fair */
  guint n_changes;
  double sum_of_changes; /* their times */
  double stale_since;    /* or G_MAXDOUBLE */
};

static inline SpTransfer *
sp_fair_share_transfer (const SpFairShare *self, guint32 slot)
{
  return &g_array_index (self->transfers, SpTransfer, slot);
}

/* Gives a new transfer a rate that will do until the rates are next made fair. */
void sp_fair_share_guess (SpFairShare *self, guint32 id);

/* Gives a transfer exactly @rate. */
void sp_fair_share_set_rate (SpFairShare *self, guint32 id, double rate, guint32 holder);

/* Drops the transfers that have ended, if they are enough to be worth it. */
void sp_fair_share_prune (const SpFairShare *self, SpUses *uses);

/* Makes all rates fair again. */
void sp_fair_share_level (SpFairShare *self);
