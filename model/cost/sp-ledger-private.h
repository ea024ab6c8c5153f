/* The fields of a ledger, for sp-ledger.c and sp-ledger-journal.c alone. */
#pragma once

#include "model/cost/sp-ledger.h"
#include "model/cost/sp-peaks.h"

/* Lane 0 is the bytes. A target with overheads has another for all that keeps a resource busy; otherwise lane
 * 0 serves for that too. A workload with a recorded order then has a lane for each slice of that. */
#define SP_N_LANES (2 + SP_N_SLICES)

#define SP_RECENT_BITS 11
#define SP_N_RECENT (1 << SP_RECENT_BITS)

/* Adjacent resources of one kind and rate, so that the one with the most bytes is the busiest. */
typedef struct
{
  guint32 first;
  guint32 end;
  double rate;
  SpPeaks peaks[SP_N_LANES];
} SpLoadClass;

/* One class in one layer. */
typedef struct
{
  guint64 peak[SP_N_LANES];
  guint64 raised[SP_N_LANES]; /* the largest load that the open proposal added to */
  guint n_entries;            /* in the journal */
} SpTally;

/* What the open proposal does to one run. */
typedef struct
{
  guint32 first;
  guint32 count;
  guint32 layer;
  guint32 class;
  guint64 removed[SP_N_LANES];
  guint64 added[SP_N_LANES];
} SpJournalEntry;

/* A layer is a phase or, after the last of several, their sum. Each is one array: lane 0, the other lanes
 * side by side, and the bounds of the classes' peaks. */
struct _SpLedger
{
  const SpTarget *target;
  guint n_layers;
  guint n_lanes;
  guint wire_lane;
  gsize layer_size;
  guint64 *layers;
  SpLoadClass *classes;
  guint n_classes;
  SpTally *tallies; /* [layer * n_classes + class] */

  gboolean is_counting;
  SpJournalEntry *journal;
  guint n_entries;
  guint journal_capacity;
  guint32 *touched; /* the tallies that have entries */
  guint n_touched;
  guint32 recent[SP_N_RECENT]; /* by a hash of its run, an entry that may be for that run */
};

static inline guint64 *
sp_ledger_get_layer (const SpLedger *self, guint layer)
{
  return self->layers + layer * self->layer_size;
}

static inline gsize
sp_ledger_count_tallies (const SpLedger *self)
{
  return (gsize) self->n_layers * self->n_classes;
}

static inline gsize
sp_ledger_get_offset (const SpLedger *self, guint32 resource, guint lane)
{
  return lane == 0 ? resource
                   : self->target->resources.count + (gsize) resource * (self->n_lanes - 1) + lane - 1;
}
