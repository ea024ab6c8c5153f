/* What waits for what under the dataflow schedule, wherever the tasks are. Immutable once made. */
#pragma once

#include "model/workload/sp-workload-private.h"

#define SP_NO_ACTIVITY G_MAXUINT32

typedef enum
{
  SP_ACTIVITY_STEP,
  SP_ACTIVITY_FLOW,
  SP_ACTIVITY_COLLECTIVE,
} SpActivityKind;

typedef struct
{
  SpActivityKind kind;
  guint32 index; /* of the task, the flow or the collective */
  guint32 step;
} SpActivity;

typedef struct
{
  SpActivity *activities; /* phase by phase: the steps as listed, the flows, and the collectives */
  guint n_activities;
  guint n_phases;
  guint32 *first_of_phase;  /* and one more */
  guint32 *first_successor; /* by activity, and one more */
  guint32 *successors;      /* SP_NO_ACTIVITY for one that would close a cycle */
  guint32 *n_inputs;        /* by activity */
  GPtrArray *cycles;        /* the first few, each a GArray of its SpTaskIds in order */
} SpDependencies;

SpDependencies *sp_dependencies_new (const SpWorkload *workload);
SpDependencies *sp_dependencies_ref (SpDependencies *self);
void sp_dependencies_unref (SpDependencies *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpDependencies, sp_dependencies_unref)
