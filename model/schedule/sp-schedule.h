/* When each step, flow and collective of a placement happens under the dataflow schedule. Immutable once
 * made. Times are in cycles from the start of their phase. */
#pragma once

#include "model/schedule/sp-dependencies.h"
#include "model/time/sp-time.h"

typedef struct
{
  double ready; /* a step may then have to wait for its site */
  double start;
  double sent; /* when a transfer's last byte leaves; a step's end */
  double end;
  guint32 after; /* the activity that it waited for last, or SP_NO_ACTIVITY */
  guint32 limit; /* the resource that held a transfer back for longest, or SP_NO_RESOURCE */
} SpTiming;

typedef struct
{
  SpDependencies *dependencies;
  SpTiming *timings;      /* by activity */
  guint32 *last_of_phase; /* the activity that ends it, or SP_NO_ACTIVITY */
  double seconds;         /* that it took to work out */
} SpSchedule;

/* With nothing timed yet. */
SpSchedule *sp_schedule_new (SpDependencies *dependencies);
SpSchedule *sp_schedule_ref (SpSchedule *self);
void sp_schedule_unref (SpSchedule *self);

/* Of one run of the phase at this index. */
double sp_schedule_get_cycles (const SpSchedule *self, guint phase);

/* The activities, as guint32, each of which waited for the one before, from the phase's start to its end. */
GArray *sp_schedule_find_critical_path (const SpSchedule *self, guint phase);

/* A part of an activity's time that has one cause. */
typedef struct
{
  double start;
  double end;
  guint32 activity;
  SpCause cause;
} SpStretch;

/* The critical path as SpStretches, from its end backwards. */
GArray *sp_schedule_split_path (const SpSchedule *self, const SpPlacement *placement, guint phase);

/* The causes along the critical path, which add up to the phase's cycles. */
SpBreakdown sp_schedule_break_down (const SpSchedule *self, const SpPlacement *placement, guint phase);

/* The largest of them, with the resource and the task that have most of the path. */
SpBottleneck sp_schedule_find_bottleneck (const SpSchedule *self, const SpPlacement *placement, guint phase);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSchedule, sp_schedule_unref)
