/* Builds the SpTaskIndex of a workload's flows, collectives or constraints. */
#pragma once

#include "model/workload/sp-workload-private.h"

/* @flows need not be the workload's own, but their destinations must. */
SpTaskIndex sp_task_index_of_flows (const SpWorkload *workload, const SpFlow *flows, guint n_flows);

SpTaskIndex sp_task_index_of_collectives (const SpWorkload *workload);
SpTaskIndex sp_task_index_of_constraints (const SpWorkload *workload);
void sp_task_index_clear (SpTaskIndex *self);
