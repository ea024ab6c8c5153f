/* What each phase asks of its tasks, wherever they are. */
#pragma once

#include "model/time/sp-time.h"

/* The share of a flow in each slice of program order. */
typedef struct
{
  double of[SP_N_SLICES];
} SpSlices;

/* One for each phase; free with g_free(). Sets the @slices, by flow, of those with a recorded order. */
SpPhaseWork *sp_work_measure (const SpTarget *target, const SpWorkload *workload, SpSlices *slices);

/* Of a phase that has nothing else. */
SpPhaseWork sp_work_of_flow (const SpTarget *target, const SpWorkload *workload, const SpFlow *flow);
