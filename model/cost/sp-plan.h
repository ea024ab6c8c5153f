/* A workload as the evaluator takes it: its flows phase by phase, merged where that changes no figure,
 * and what each phase asks of its tasks. Immutable, and shared by the copies of an evaluator. */
#pragma once

#include "model/schedule/sp-dependencies.h"
#include "model/time/sp-time.h"

#define SP_WHOLE_SHARE 65536

/* The part of a flow's bytes in each slice of program order, out of SP_WHOLE_SHARE. */
typedef struct
{
  guint32 of[SP_N_SLICES];
} SpSliceShares;

typedef struct
{
  const SpFlow *flows;
  guint n_flows;
  SpTaskIndex flows_of;
  SpSliceShares *shares; /* by flow; NULL unless some flow has a recorded order */
  guint n_phases;
  guint32 *first_flow; /* of each phase, and one more */
  SpPhaseWork *work;   /* by phase */
  gboolean has_repeats;
  gboolean has_compute;
  SpTaskId longest_task;   /* or SP_NO_TASK */
  double longest_compute;  /* of that task in a pass */
  double operation_cycles; /* these two are of a whole pass */
  double host_cycles;
  SpDependencies *dependencies; /* under the dataflow schedule, otherwise NULL */
  SpPattern pattern;            /* while all is on one chip */

  /* A workload that is in order, with nothing to merge, lends its own flows and index. */
  SpFlow *own_flows;
} SpPlan;

/* @workload must outlast the plan. */
SpPlan *sp_plan_new (const SpTarget *target, const SpWorkload *workload);
SpPlan *sp_plan_ref (SpPlan *self);
void sp_plan_unref (SpPlan *self);
