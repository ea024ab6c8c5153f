#include <glib/gi18n-lib.h>

#include "model/include/sp-error.h"
#include "model/workload/sp-task-index.h"

G_DEFINE_BOXED_TYPE (SpWorkload, sp_workload, sp_workload_ref, sp_workload_unref)

/**
 * sp_workload_new:
 *
 * Returns: (transfer full): a workload with no tasks
 */
SpWorkload *
sp_workload_new (void)
{
  SpWorkload *self = g_atomic_rc_box_new0 (SpWorkload);

  sp_workload_draft_init (&self->stated);
  self->phases = g_array_new (FALSE, FALSE, sizeof (guint32));
  return self;
}

static void
clear_workload (SpWorkload *self)
{
  sp_workload_draft_clear (&self->stated);
  g_array_unref (self->phases);
  sp_task_index_clear (&self->flows_of);
  sp_task_index_clear (&self->collectives_of);
  sp_task_index_clear (&self->constraints_of);
}

/**
 * sp_workload_ref:
 * @self: a workload
 *
 * Returns: (transfer full): @self
 */
SpWorkload *
sp_workload_ref (SpWorkload *self)
{
  return g_atomic_rc_box_acquire (self);
}

/**
 * sp_workload_unref:
 * @self: (transfer full): a workload
 */
void
sp_workload_unref (SpWorkload *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_workload);
}

static gboolean
is_open (SpWorkload *self)
{
  if (self->sealed)
    g_atomic_int_set (&self->was_added_to, TRUE);

  return !self->sealed;
}

gboolean
sp_workload_check_use (SpWorkload *self, GError **error)
{
  if (!g_atomic_int_compare_and_exchange (&self->was_added_to, TRUE, FALSE))
    return TRUE;

  g_set_error_literal (
      error, SP_ERROR, SP_ERROR_REFUSED,
      _ ("traffic was added to the workload after a document had taken it, and had no effect"));
  return FALSE;
}

/**
 * sp_workload_add_task:
 * @self: a workload that no document has taken yet
 * @name: a name that no other task has
 * @error: return location for an error
 *
 * Returns: the new task, or %SP_NO_TASK on error
 */
SpTaskId
sp_workload_add_task (SpWorkload *self, const char *name, GError **error)
{
  g_return_val_if_fail (name != NULL, SP_NO_TASK);

  if (!self->sealed)
    return sp_workload_draft_add_task (&self->stated, name, error);

  g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED,
                       _ ("a document has taken this workload, so it cannot be changed"));
  return SP_NO_TASK;
}

/**
 * sp_workload_add_flow:
 * @self: a workload that no document has taken yet
 * @from: the task that sends
 * @to: (array length=n_to): the tasks that receive
 * @n_to: how many; more than one makes a multicast
 * @bytes: how much is sent
 */
void
sp_workload_add_flow (SpWorkload *self, SpTaskId from, const SpTaskId *to, gsize n_to, guint64 bytes)
{
  if (is_open (self))
    sp_workload_draft_add_flow (&self->stated, from, to, n_to, bytes);
}

static void
add_unicast (SpWorkload *self, SpEndpoint from, SpEndpoint to, guint64 bytes)
{
  if (is_open (self))
    sp_workload_draft_append_flow (&self->stated, &(SpFlow){ .from = from, .bytes = bytes, .messages = 1 },
                                   &to, 1, NULL);
}

/**
 * sp_workload_add_read:
 * @self: a workload that no document has taken yet
 * @task: the task that reads
 * @bytes: how much, interleaved over the memory of whichever chip the task is on
 */
void
sp_workload_add_read (SpWorkload *self, SpTaskId task, guint64 bytes)
{
  add_unicast (self, sp_endpoint_memory (SP_ALL_BANKS, 0, SP_LOCAL_CHIP), sp_endpoint_task (task), bytes);
}

/**
 * sp_workload_add_write:
 * @self: a workload that no document has taken yet
 * @task: the task that writes
 * @bytes: how much, interleaved over the memory of whichever chip the task is on
 */
void
sp_workload_add_write (SpWorkload *self, SpTaskId task, guint64 bytes)
{
  add_unicast (self, sp_endpoint_task (task), sp_endpoint_memory (SP_ALL_BANKS, 0, SP_LOCAL_CHIP), bytes);
}

/**
 * sp_workload_add_collective:
 * @self: a workload that no document has taken yet
 * @name: (nullable): a name to show
 * @members: (array length=n_members): the tasks that take part
 * @n_members: how many
 * @bytes: the size of the vector that reaches every member
 */
void
sp_workload_add_collective (SpWorkload *self,
                            const char *name,
                            const SpTaskId *members,
                            gsize n_members,
                            guint64 bytes)
{
  if (is_open (self))
    sp_workload_draft_add_collective (&self->stated, name, members, n_members, bytes);
}

/**
 * sp_workload_get_n_tasks:
 * @self: a workload
 *
 * Returns: how many tasks it has; their ids run from 0
 */
guint
sp_workload_get_n_tasks (const SpWorkload *self)
{
  return self->stated.tasks->len;
}

/**
 * sp_workload_get_task_name:
 * @self: a workload
 * @task: one of its tasks
 *
 * Returns: the task's name
 */
const char *
sp_workload_get_task_name (const SpWorkload *self, SpTaskId task)
{
  g_return_val_if_fail (task < self->stated.tasks->len, NULL);

  return sp_workload_task (self, task)->name;
}

/**
 * sp_workload_find_task:
 * @self: a workload
 * @name: a task's exact name
 *
 * Returns: the task, or %SP_NO_TASK
 */
SpTaskId
sp_workload_find_task (const SpWorkload *self, const char *name)
{
  return sp_workload_draft_find_task (&self->stated, name);
}

SpTaskId
sp_workload_get_issuer (const SpWorkload *self, const SpFlow *flow)
{
  const SpEndpoint *first = sp_workload_destinations (self, flow);

  if (first->kind == SP_ENDPOINT_TASK && (flow->is_read || flow->from.kind != SP_ENDPOINT_TASK))
    return first->index;

  return flow->from.kind == SP_ENDPOINT_TASK ? flow->from.index : SP_NO_TASK;
}

guint
sp_workload_get_n_flows (const SpWorkload *self)
{
  return self->stated.flows->len;
}

guint
sp_workload_get_n_stated_flows (const SpWorkload *self)
{
  return self->n_stated_flows;
}

guint
sp_workload_get_n_collectives (const SpWorkload *self)
{
  return self->stated.collectives->len;
}

const SpCollective *
sp_workload_collective (const SpWorkload *self, guint collective)
{
  return &g_array_index (self->stated.collectives, SpCollective, collective);
}

guint
sp_workload_get_n_matmuls (const SpWorkload *self)
{
  return self->stated.matmuls->len;
}

const SpMatmul *
sp_workload_matmul (const SpWorkload *self, guint matmul)
{
  return &g_array_index (self->stated.matmuls, SpMatmul, matmul);
}

guint
sp_workload_get_n_constraints (const SpWorkload *self)
{
  return self->stated.constraints->len;
}

guint
sp_workload_get_n_phases (const SpWorkload *self)
{
  return self->phases->len;
}

guint32
sp_workload_get_phase (const SpWorkload *self, guint index)
{
  return g_array_index (self->phases, guint32, index);
}

guint64
sp_workload_get_bytes (const SpWorkload *self)
{
  return self->bytes;
}

gboolean
sp_workload_is_traffic_unknown (const SpWorkload *self)
{
  return self->stated.traffic_unknown;
}

const guint32 *
sp_workload_get_flows_of (const SpWorkload *self, SpTaskId task, guint *n_flows)
{
  return sp_task_index_get (&self->flows_of, task, n_flows);
}

const guint32 *
sp_workload_get_collectives_of (const SpWorkload *self, SpTaskId task, guint *n_collectives)
{
  return sp_task_index_get (&self->collectives_of, task, n_collectives);
}

guint64
sp_workload_get_memory_bytes (const SpWorkload *self)
{
  return self->memory_bytes;
}

gboolean
sp_workload_has_details (const SpWorkload *self)
{
  return self->stated.details->len > 1;
}
