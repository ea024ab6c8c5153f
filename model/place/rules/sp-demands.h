/* All that the rules ask of one group. */
#pragma once

#include "model/constraints/sp-constraint.h"

typedef struct
{
  const SpWorkload *workload;
  const SpTaskId *tasks;
  guint n_tasks;
  const guint32 *constraints; /* those of its first task, and so some that are of no rule */
  guint n_constraints;
  const SpConstraint *by_kind[SP_N_RULE_KINDS]; /* or NULL; of two rectangles, a fixed one */
} SpDemands;

/* Those of the group of @task. It has no tasks if no rule binds it. */
SpDemands sp_demands_of (const SpWorkload *workload, SpTaskId task);

/* Whether the rules that judge each task by itself let @task be at @site. */
gboolean sp_demands_admit (const SpDemands *self, SpTaskId task, SpSite site);
