/* The automatic placer. docs/placer.md explains the method.
 *
 * One thread calls sp_placer_run(); any thread may read the status and the moves, meanwhile or afterwards.
 * A placer works on its own copy of the placement, and runs once. */
#pragma once

#include "model/sp-cost-private.h"
#include "model/sp-document.h"
#include "model/sp-placement-private.h"

#define SP_PLACER_DEFAULT_SECONDS 5.0
#define SP_PLACER_MAX_SECONDS 1e6
#define SP_PLACER_MAX_THREADS 256

typedef struct
{
  SpObjective objective;
  double seconds; /* the most that a run takes, unless `moves` is set */
  guint64 moves;  /* if not 0, the moves that each thread tries; the clock then plays no part */
  guint32 seed;
  guint n_threads;       /* 0: one for each processor, up to eight */
  const SpTaskId *tasks; /* the only tasks that may move, or NULL for all; pinned tasks never do */
  gsize n_tasks;
  gboolean allow_fabric; /* whether transfers that were recorded on one chip may come to cross chips */
} SpPlacerOptions;

typedef struct
{
  double progress; /* from 0 to 1 */
  guint serial;    /* 0 until the input has been costed, then one more for each new best */
  SpCost before;
  SpCost best;
  double value_before; /* of the objective: cycles, or byte-hops with chip links weighted */
  double value;
} SpPlacerStatus;

typedef struct _SpPlacer SpPlacer;

/* Fails with SP_ERROR_REFUSED if the tasks cannot fit on the target. */
SpPlacer *sp_placer_new (const SpPlacement *placement, const SpPlacerOptions *options, GError **error);
void sp_placer_free (SpPlacer *self);

/* Blocks until the budget is spent or no better placement can exist. Cancelling keeps the best so far. */
void sp_placer_run (SpPlacer *self, GCancellable *cancellable);

SpPlacerStatus sp_placer_get_status (SpPlacer *self);

/* The SpMoves from the given placement to the best so far; none if nothing better was found. */
GArray *sp_placer_dup_moves (SpPlacer *self);

/* Makes those moves one undo step of @document, whose placement must be the given one. */
gboolean sp_placer_apply (SpPlacer *self, SpDocument *document, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpPlacer, sp_placer_free)
