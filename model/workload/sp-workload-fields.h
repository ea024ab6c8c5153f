/* For the model alone; see base/sp-inline.h. */
#pragma once

#include "model/base/sp-inline.h"
#include "model/workload/sp-workload-draft.h"
#include "model/workload/sp-workload-private.h"

/* For each task, the flows, collectives or constraints that name it, each once. */
typedef struct
{
  guint32 *starts; /* n_tasks + 1 */
  guint32 *items;
} SpTaskIndex;

struct _SpWorkload
{
  SpWorkloadDraft stated;

  /* Derived */
  gboolean sealed;
  gboolean has_homes; /* a placement has filled in what its rules remember */
  int was_added_to;   /* atomic: since it was sealed, and not yet reported */
  guint n_stated_flows;
  GArray *phases; /* guint32: the phase numbers in use, ascending; never empty */
  guint64 bytes;
  guint64 memory_bytes; /* of the flows that name a memory */
  guint64 operand_tiles;
  SpTaskIndex flows_of;
  SpTaskIndex collectives_of;
  SpTaskIndex constraints_of;
};

/* The public functions that add to a workload have no way to fail, so the next one that can reports it, once.
 */
gboolean sp_workload_check_use (SpWorkload *self, GError **error);

/* The public API builds a workload in place, and this seals it there. Doing so twice is harmless. */
gboolean sp_workload_ensure_sealed (SpWorkload *self, GError **error);

SP_INLINE const SpTask *
sp_workload_task (const SpWorkload *self, SpTaskId task)
{
  return &g_array_index (self->stated.tasks, SpTask, task);
}

SP_INLINE const SpConstraint *
sp_workload_constraint (const SpWorkload *self, guint constraint)
{
  return &g_array_index (self->stated.constraints, SpConstraint, constraint);
}

SP_INLINE const SpFlow *
sp_workload_flow (const SpWorkload *self, guint flow)
{
  return &g_array_index (self->stated.flows, SpFlow, flow);
}

SP_INLINE const SpEndpoint *
sp_workload_destinations (const SpWorkload *self, const SpFlow *flow)
{
  return &g_array_index (self->stated.destinations, SpEndpoint, flow->first_destination);
}

SP_INLINE const SpFlowDetail *
sp_workload_detail (const SpWorkload *self, const SpFlow *flow)
{
  return &g_array_index (self->stated.details, SpFlowDetail, flow->detail);
}

SP_INLINE const SpTaskId *
sp_workload_members (const SpWorkload *self, SpMembers members)
{
  return &g_array_index (self->stated.members, SpTaskId, members.first);
}

static inline const guint32 *
sp_task_index_get (const SpTaskIndex *index, SpTaskId task, guint *n_items)
{
  *n_items = index->starts[task + 1] - index->starts[task];
  return index->items + index->starts[task];
}
