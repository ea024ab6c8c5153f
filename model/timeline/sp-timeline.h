/* One pass as rows of bars. Times are in cycles from the start of the pass. A phase that repeats takes the
 * time of all its runs, and shows one of them stretched to that length.
 *
 * It is made in two steps: sp_timeline_new() takes what it needs from an evaluator, and sp_timeline_finish()
 * does the rest, on any thread. It never changes after that. */
#pragma once

#include "model/cost/sp-evaluator.h"

typedef enum
{
  SP_BAR_PHASE,
  SP_BAR_STEP, /* of the task `index` */
  SP_BAR_FLOW,
  SP_BAR_COLLECTIVE,
  SP_BAR_LOAD,    /* the time that the resource `index` is busy in a concurrent phase */
  SP_BAR_CAUSE,   /* a part of a concurrent phase's time */
  SP_BAR_RUN,     /* the recorded run as a whole */
  SP_BAR_CALLS,   /* of the recorded batch `index` */
  SP_BAR_BARRIER, /* likewise */
} SpBarKind;

typedef struct
{
  double start;
  double end;
  double reach; /* the latest end of its lane up to here */
  guint32 index;
  guint32 step;
  guint32 row;
  guint32 track; /* no two bars of one row, thinness and track overlap */
  guint16 phase;
  guint8 kind;  /* SpBarKind */
  guint8 cause; /* SpCause */
  guint8 is_critical;
  guint8 is_thin; /* a site's traffic, which goes under its compute */
} SpBar;

/* Bars by their starts. They overlap only where a row has more tracks than lanes. */
typedef struct
{
  const SpBar *bars;
  guint count;
} SpLane;

#define SP_MAX_LANES 4
#define SP_NO_ROW G_MAXUINT

typedef enum
{
  SP_TIMELINE_PHASES,
  SP_TIMELINE_PATH,
  SP_TIMELINE_RUN,
  SP_TIMELINE_PHASE,
  SP_TIMELINE_RESOURCE,
  SP_TIMELINE_SITE,
  SP_TIMELINE_GROUP,
  SP_TIMELINE_STREAM,
} SpTimelineRowKind;

typedef struct
{
  SpTimelineRowKind kind;
  guint32
      subject; /* a phase, a resource, the first task of a site or a group, or the first batch of a stream */
  guint n_lanes;
  SpLane lanes[SP_MAX_LANES];
  SpLane thin;
} SpTimelineRow;

typedef enum
{
  SP_TIMELINE_BY_SITE, /* under the few busiest resources, as is the next */
  SP_TIMELINE_BY_GROUP,
  SP_TIMELINE_BY_PHASE, /* each with its part of the path, over those few */
  SP_TIMELINE_BY_RESOURCE,
  SP_TIMELINE_IN_FULL, /* by site and by resource */
} SpTimelineScope;

typedef struct
{
  SpPlacement *placement; /* a copy */
  SpSchedule *schedule;   /* NULL under the concurrent schedule */
  SpTimelineScope scope;
  double cycles;  /* of the pass */
  double span;    /* the same, or the recorded run if that is longer */
  GArray *rows;   /* SpTimelineRow */
  guint n_pinned; /* the first rows, which sum up the rest */
  GArray *bars;   /* SpBar, row by row */

  /* Working state */
  guint64 measured_cycles;
  double *phase_starts; /* and one more */
  double *lead_ins;     /* by phase: the launching of its operations, which its work follows */
  guint32 first_resource_row;
  guint32 *row_of_task; /* or NULL */
} SpTimeline;

/* The time of @evaluator must not be pending. Give @measured_cycles, or else 0, to have the recorded times
 * too: they hold only while sp_document_get_measured_cycles() does. */
SpTimeline *sp_timeline_new (const SpEvaluator *evaluator, SpTimelineScope scope, guint64 measured_cycles);
void sp_timeline_finish (SpTimeline *self);
void sp_timeline_free (SpTimeline *self);

/* By site, unless there would be too many rows to take in and there are phases or groups to go by. */
SpTimelineScope sp_timeline_choose_scope (const SpWorkload *workload);

/* The position of the first bar from @from on that ends after @time, or the lane's count. */
guint sp_lane_seek (const SpLane *self, guint from, double time);

/* That of the site or the group of @task, or SP_NO_ROW. */
guint sp_timeline_find_row (const SpTimeline *self, SpTaskId task);

/* Appends the SpTaskIds of a site's, a group's or a stream's row. */
void sp_timeline_list_tasks (const SpTimeline *self, guint row, GArray *tasks);

/* Translated. A name is a few words, and an explanation a few lines. */
char *sp_timeline_name_row (const SpTimeline *self, guint row);
char *sp_timeline_explain_row (const SpTimeline *self, guint row);
char *sp_timeline_name_bar (const SpTimeline *self, const SpBar *bar);
char *sp_timeline_explain_bar (const SpTimeline *self, const SpBar *bar);

static inline const SpTimelineRow *
sp_timeline_row (const SpTimeline *self, guint row)
{
  return &g_array_index (self->rows, SpTimelineRow, row);
}

static inline gboolean
sp_bar_is_recorded (const SpBar *self)
{
  return self->kind >= SP_BAR_RUN;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTimeline, sp_timeline_free)
