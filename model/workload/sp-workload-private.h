/* A sealed workload, which never changes. sp-workload-draft.h makes one. */
#pragma once

#include "model/workload/sp-workload-parts.h"

guint sp_workload_get_n_flows (const SpWorkload *self);
guint sp_workload_get_n_stated_flows (const SpWorkload *self); /* those of the matmuls follow */
guint sp_workload_get_n_collectives (const SpWorkload *self);
const SpCollective *sp_workload_collective (const SpWorkload *self, guint collective);
guint sp_workload_get_n_matmuls (const SpWorkload *self);
const SpMatmul *sp_workload_matmul (const SpWorkload *self, guint matmul);
guint sp_workload_get_n_constraints (const SpWorkload *self);
guint sp_workload_get_n_rules (const SpWorkload *self);
const SpRule *sp_workload_rule (const SpWorkload *self, guint rule);
const SpChipId *sp_workload_rule_chips (const SpWorkload *self, const SpRule *rule);
const guint32 *sp_workload_get_constraints_of (const SpWorkload *self, SpTaskId task, guint *n_constraints);
guint sp_workload_get_n_phases (const SpWorkload *self);
guint32 sp_workload_get_phase (const SpWorkload *self, guint index);
guint64 sp_workload_get_bytes (const SpWorkload *self);
guint64 sp_workload_get_memory_bytes (const SpWorkload *self); /* of the flows that name a memory */
gboolean sp_workload_has_details (const SpWorkload *self);
gboolean sp_workload_is_traffic_unknown (const SpWorkload *self);
const guint32 *sp_workload_get_flows_of (const SpWorkload *self, SpTaskId task, guint *n_flows);
const guint32 *sp_workload_get_collectives_of (const SpWorkload *self, SpTaskId task, guint *n_collectives);

SpScheduleKind sp_workload_get_schedule (const SpWorkload *self);
guint64 sp_workload_get_iterations (const SpWorkload *self);

/* NULL unless it is a decode step. */
const SpDecode *sp_workload_get_decode (const SpWorkload *self);

/* Of the phase at @index; never NULL. */
const SpPhaseNote *sp_workload_get_phase_note (const SpWorkload *self, guint index);

/* Its name, or "Phase 2". */
char *sp_workload_describe_phase (const SpWorkload *self, guint index);

/* A task that lists no steps has one. */
guint sp_workload_get_n_steps (const SpWorkload *self, SpTaskId task);
SpTaskStep sp_workload_get_step (const SpWorkload *self, SpTaskId task, guint step);

#define SP_NO_STEP G_MAXUINT32

/* The step of @task that a stated @choice names, or SP_NO_STEP. */
guint sp_workload_find_step (const SpWorkload *self, SpTaskId task, SpStepChoice choice);

/* Of all its steps. */
guint64 sp_workload_sum_compute (const SpWorkload *self, SpTaskId task);

/* The position of a phase number in SpWorkload.phases. */
guint sp_workload_phase_index (const SpWorkload *self, guint32 phase);

/* The task that makes the flow's calls, or SP_NO_TASK between two fixed tiles. */
SpTaskId sp_workload_get_issuer (const SpWorkload *self, const SpFlow *flow);

/* A task's title, or else its name. */
const char *sp_workload_get_task_title (const SpWorkload *self, SpTaskId task);

/* Both, as in "mm@1,0 (stage4)". */
char *sp_workload_describe_task (const SpWorkload *self, SpTaskId task);

/* A task's name, "memory 2 on chip 1", "Ethernet 8" and so on. */
char *sp_workload_describe_endpoint (const SpWorkload *self, SpEndpoint endpoint);

/* "a → b, c, and 5 more" */
char *sp_workload_describe_flow (const SpWorkload *self, const SpFlow *flow);
char *sp_workload_describe_flow_by_titles (const SpWorkload *self, const SpFlow *flow);

const SpTask *sp_workload_task (const SpWorkload *self, SpTaskId task);

const SpConstraint *sp_workload_constraint (const SpWorkload *self, guint constraint);

const SpFlow *sp_workload_flow (const SpWorkload *self, guint flow);

const SpEndpoint *sp_workload_destinations (const SpWorkload *self, const SpFlow *flow);

const SpFlowDetail *sp_workload_detail (const SpWorkload *self, const SpFlow *flow);

const SpTaskId *sp_workload_members (const SpWorkload *self, SpMembers members);

#ifdef SP_INSIDE_MODEL
#include "model/workload/sp-workload-fields.h"
#endif
