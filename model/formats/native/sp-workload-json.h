/* The lists of a document that state its traffic. */
#pragma once

#include "model/formats/native/sp-extras.h"
#include "model/workload/sp-workload-private.h"

/* Reads into a draft that has all its tasks. */
typedef struct
{
  SpJsonReader *json;
  SpExtrasReader *extras;
  SpWorkloadDraft *draft;
} SpWorkloadReader;

/* The task whose name comes next. */
SpTaskId sp_workload_read_task_name (SpWorkloadReader *self);

/* The next string, interned, or NULL for null. */
const char *sp_workload_read_text (SpWorkloadReader *self);

/* The unknown keys of the item just read, interned, or NULL. */
const char *sp_workload_take_extra (SpWorkloadReader *self);

void sp_workload_read_flows (SpWorkloadReader *self);
void sp_workload_read_collectives (SpWorkloadReader *self);
void sp_workload_read_matmuls (SpWorkloadReader *self);

/* The lowest document version that can state the workload. */
guint sp_workload_get_version (const SpWorkload *self);

/* Adds what the task states besides its name to the open object. */
void sp_workload_write_task_members (const SpWorkload *self, SpTaskId id, SpJsonWriter *json);

void sp_workload_write_flow (const SpWorkload *self,
                             const SpFlow *flow,
                             const SpFlowDetail *detail,
                             SpJsonWriter *json);
void
sp_workload_write_collective (const SpWorkload *self, const SpCollective *collective, SpJsonWriter *json);
void sp_workload_write_matmul (const SpWorkload *self, const SpMatmul *matmul, SpJsonWriter *json);
