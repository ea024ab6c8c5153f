/* What a run of the placer is asked, and what it reports. */
#pragma once

#include "model/cost/sp-cost-private.h"
#include "model/include/sp-document.h"
#include "model/placement/sp-placement.h"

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
  gboolean choose_nocs;  /* of the flows that `tasks` issue, pinned or not */
  guint keep;            /* a bit for each SpRuleKind that is to bind every group in this run */
  gboolean is_free;      /* of the constraints that a recording implies */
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
