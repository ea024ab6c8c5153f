/* Which flows can take the other NoC, and which must do so together.
 *
 * A flow with no `stream` is free. A stream is a kernel, which is built for one NoC, so it changes as a
 * whole. Two kernels of one core hang if they share a NoC, so the streams of a task change together, unless
 * they share one already, as in a mode that allows it. A matmul's flows and those that a tile issues stay. */
#pragma once

#include "model/placement/sp-placement.h"

/* Each choice is some flows that all take the other NoC, or none does. */
typedef struct
{
  GArray *flows;  /* guint32, choice by choice */
  GArray *starts; /* guint32: where each choice starts in `flows`, and one more */
} SpNocChoices;

/* Among the flows that @tasks issue, or all if that is NULL. There are none on a target with one NoC. */
SpNocChoices *sp_noc_choices_new (const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks);

/* The choice that @flow is part of, if any. */
SpNocChoices *sp_noc_choices_new_for_flow (const SpPlacement *placement, guint32 flow);
void sp_noc_choices_free (SpNocChoices *self);

static inline guint
sp_noc_choices_count (const SpNocChoices *self)
{
  return self->starts->len - 1;
}

static inline const guint32 *
sp_noc_choices_get (const SpNocChoices *self, guint choice, guint *n_flows)
{
  const guint32 *start = &g_array_index (self->starts, guint32, choice);

  *n_flows = start[1] - start[0];
  return &g_array_index (self->flows, guint32, *start);
}

/* The same sites and pins under a new workload, in which each of @flows takes the other NoC. */
SpPlacement *sp_placement_with_other_nocs (const SpPlacement *self, const guint32 *flows, gsize n_flows);

/* The flows, as guint32s, whose NoC differs. None if the workloads do not have as many flows. */
GArray *sp_workload_diff_nocs (const SpWorkload *self, const SpWorkload *other);

/* A flow, or those of one stream, that came to take @noc. */
typedef struct
{
  SpTaskId task;      /* the issuer, or SP_NO_TASK */
  const char *stream; /* or NULL */
  guint noc;
  GArray *flows; /* guint32 */
} SpNocChange;

/* The SpNocChanges from @before to @self, whose strings they borrow. */
GArray *sp_workload_list_noc_changes (const SpWorkload *self, const SpWorkload *before);

/* "NCRISC of 1-1", or "a → b". */
char *sp_noc_change_describe (const SpNocChange *self, const SpWorkload *workload);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpNocChoices, sp_noc_choices_free)
