/* The fields of an evaluator. sp-evaluator.c keeps its loads, and sp-evaluator-time.c turns them into time.
 */
#pragma once

#include "model/cost/sp-collective-waits.h"
#include "model/cost/sp-ledger.h"
#include "model/cost/sp-peaks.h"
#include "model/cost/sp-site-compute.h"
#include "model/schedule/sp-simulator.h"

/* Latencies are kept as whole numbers of ticks, so that sums can be undone exactly. */
#define SP_TICKS_PER_CYCLE 256

typedef struct
{
  SpEstimate estimate;
  double congestion;
} SpPhaseTime;

typedef struct
{
  SpPhaseTime time;
  SpPhaseTime committed_time;
  SpPeaks latencies;
  guint64 raised_latency;
  gboolean is_touched;
} SpPhaseState;

typedef struct
{
  SpCost cost;
  double concurrent_cycles; /* of a pass, as if nothing waited for anything */
  double waiting_cycles;    /* what the latest schedule adds to that */
} SpSums;

struct _SpEvaluator
{
  SpPlacement *placement;
  SpPlan *plan;
  SpLedger *ledger;
  SpCollectiveWaits *waits;
  SpRoute *route;
  SpPhaseState *phases;
  guint64 *latencies; /* by flow, and then the bounds of each phase's peaks */
  gsize latencies_size;
  SpSums sums;
  SpSiteCompute *compute; /* or NULL, if no task computes */

  /* Under the dataflow schedule */
  gboolean is_quick;
  SpSimulator *simulator;         /* or NULL */
  SpSchedule *schedule;           /* the latest, or NULL */
  SpSchedule *committed_schedule; /* while a proposal is open */

  /* The open proposal */
  gboolean proposal_open;
  gboolean was_recounted;
  SpSums committed_sums;
  GArray *moves_back;          /* SpMove */
  GArray *touched_flows;       /* TouchedFlow */
  GArray *touched_collectives; /* guint32 */
  guint8 *is_touched;          /* by flow, and then by collective */
};

/* Commits a whole placement, with a site for each task, by a proposal or a recount: whichever is less work.
 */
void sp_evaluator_jump (SpEvaluator *self, const SpSite *sites);

/* Of the phases that are touched, and of the whole. */
void sp_evaluator_update_time (SpEvaluator *self);
