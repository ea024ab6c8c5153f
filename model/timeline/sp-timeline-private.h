#pragma once

#include "model/timeline/sp-timeline.h"

guint32 sp_timeline_add_row (SpTimeline *self, SpTimelineRowKind kind, guint32 subject);

/* The times of @bar are from the start of one run of its phase, or for a step or traffic from the end of the
 * lead-in. One that takes no time is left out. */
void sp_timeline_add_bar (SpTimeline *self, SpBar bar);

/* The rows of the sites or the groups, with the recorded streams and their bars. */
void sp_timeline_add_task_rows (SpTimeline *self);

/* Under the concurrent schedule: the busiest port of each site, and the steps one after another. */
void sp_timeline_add_ports (SpTimeline *self, const SpEvaluator *evaluator);
void sp_timeline_add_steps (SpTimeline *self);

/* Gives the bars their tracks, and the rows their lanes. */
void sp_timeline_index (SpTimeline *self);

static inline const SpBatch *
sp_timeline_batch (const SpTimeline *self, guint index)
{
  return &g_array_index (self->placement->workload->stated.batches, SpBatch, index);
}
