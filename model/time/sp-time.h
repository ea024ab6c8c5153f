/* The time estimate: the only part of the cost that is a model. docs/cost-model.md explains it. */
#pragma once

#include "model/placement/sp-placement.h"
#include "model/time/sp-cause.h"

/* What a phase asks of its tasks, wherever they are. */
typedef struct
{
  guint64 calls;                /* the most messages of one stream */
  double issue_cycles;          /* the longest that one stream takes to issue its messages */
  double profiled_issue_cycles; /* the same with the profiler on */
  SpTaskId calling_task;
  guint batches;         /* the most barrier batches of one stream */
  double compute_cycles; /* of the task with the most */
  SpTaskId computing_task;
  guint n_memory_callers; /* tasks */
  double bytes;
  double memory_write_bytes;
  gboolean is_ordered; /* it was recorded, and so ran under the profiler */

  /* These two come on top of the phase's estimate or schedule */
  double operation_cycles;
  double host_cycles;
} SpPhaseWork;

/* What it asks of the machine under one placement, in cycles. */
typedef struct
{
  double busiest;
  double busiest_link;
  double busiest_memory; /* a bank or its port */
  double busiest_in_slice[SP_N_SLICES];
  double busiest_site; /* the compute of its tasks */
  double route_latency;
  double collective_latency;
} SpPhaseLoad;

typedef enum
{
  SP_LIMIT_NOTHING,
  SP_LIMIT_RESOURCE,
  SP_LIMIT_ISSUE,
  SP_LIMIT_COMPUTE,
  SP_LIMIT_LATENCY,
  SP_LIMIT_COLLECTIVES,
  SP_LIMIT_OPERATIONS,
  SP_LIMIT_HOST,
} SpLimit;

typedef struct
{
  SpLimit limit;
  guint phase;
  guint32 resource;   /* the busiest, even if something else limits; SP_NO_RESOURCE if nothing is loaded */
  SpTaskId task;      /* for issue and compute */
  gboolean is_shared; /* it is the compute of all the tasks of that one's site */
} SpBottleneck;

/* How a flow's bytes fall into the slices of a stream of @n_calls. The shares sum to 1. */
void sp_time_slice_flow (const SpFlowDetail *detail, guint64 n_calls, double shares[SP_N_SLICES]);

/* Of one site, in @format or else in the next wider one that the target has a rate for; or 0. */
double sp_time_get_flop_rate (const SpRates *rates, SpNumbers format);

/* The cycles for which @step computes: those that it states, and those of its work. */
guint64 sp_time_step (const SpRates *rates, SpTaskStep step);

/* The same for all steps of @task. */
guint64 sp_time_task (const SpPlacement *placement, SpTaskId task);

/* The cycles that a stream takes to issue @flow. @changes_address is whether each message goes to another
 * place than the one before; the first always does. */
double sp_time_issue_flow (const SpRates *rates,
                           const SpFlow *flow,
                           gboolean writes_memory,
                           gboolean changes_address);

typedef struct
{
  double cycles;
  double profiler_cycles; /* the part that a run without the profiler would not take */
  SpLimit limit;
} SpEstimate;

/* Of one phase. */
SpEstimate sp_time_estimate (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load);

/* The same by cause. @transfer is that of the busiest resource. */
SpBreakdown
sp_time_break_down (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load, SpCause transfer);

typedef struct
{
  double sending; /* until the last byte has left */
  double latency;
} SpPace;

/* The estimate for one transfer with the machine to itself, in two parts. */
SpPace sp_time_alone (const SpRates *rates, const SpPhaseWork *work, double busy, double latency);

SpLimit sp_limit_of_cause (SpCause cause);

/* Translated, to follow "limited by". */
char *sp_bottleneck_describe (const SpBottleneck *self, const SpPlacement *placement);
