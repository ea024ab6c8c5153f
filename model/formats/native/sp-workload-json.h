/* The lists of a document that state its traffic. */
#pragma once

#include "model/formats/native/sp-extras.h"
#include "model/workload/sp-workload-private.h"

/* Reads into a draft that has all its tasks. */
typedef struct
{
  SpJsonReader *json;
  SpExtrasReader *extras;
  SpExtrasReader *inner_extras; /* of the items within an item */
  SpWorkloadDraft *draft;
} SpWorkloadReader;

/* The task whose name comes next. */
SpTaskId sp_workload_read_task_name (SpWorkloadReader *self);

/* The next string, interned, or NULL for null. */
const char *sp_workload_read_text (SpWorkloadReader *self);

/* The unknown keys of the item just read, interned, or NULL. */
const char *sp_workload_take_extra (SpWorkloadReader *self);

/* Whether the member's value is of @kind. If not it is kept, as version 1 kept it; @keys are the object's. */
gboolean sp_workload_read_is (SpWorkloadReader *self, SpJsonKind kind, const char *const *keys);

/* The values of "links", and of "from_step" or "to_step". */
guint16 sp_workload_read_links (SpWorkloadReader *self);
void sp_workload_read_step_choice (SpWorkloadReader *self, SpStepChoice *choice, const char *const *keys);

/* A task's "steps". Follow with sp_workload_finish_steps() once the rest of @task is read. */
void sp_workload_read_steps (SpWorkloadReader *self, SpTask *task);
void sp_workload_finish_steps (SpWorkloadReader *self, const SpTask *task);

void sp_workload_read_phases (SpWorkloadReader *self);
void sp_workload_read_decode (SpWorkloadReader *self);
void sp_workload_read_flows (SpWorkloadReader *self);
void sp_workload_read_collectives (SpWorkloadReader *self);
void sp_workload_read_matmuls (SpWorkloadReader *self);

/* The lowest document version that can state the workload. */
guint sp_workload_get_version (const SpWorkload *self);

/* These add to the open object: the schedule, the iterations and the phases; what a task states besides its
 * name; and the steps of a flow or a collective. */
void sp_workload_write_timing (const SpWorkload *self, SpJsonWriter *json);
void sp_workload_write_task_members (const SpWorkload *self, SpTaskId id, SpJsonWriter *json);
void sp_workload_write_handover (const SpHandover *steps, SpJsonWriter *json);

void sp_workload_write_flow (const SpWorkload *self,
                             const SpFlow *flow,
                             const SpFlowDetail *detail,
                             SpJsonWriter *json);
void
sp_workload_write_collective (const SpWorkload *self, const SpCollective *collective, SpJsonWriter *json);
void sp_workload_write_matmul (const SpWorkload *self, const SpMatmul *matmul, SpJsonWriter *json);
