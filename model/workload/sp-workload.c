#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/workload/sp-task-index.h"
#include "model/workload/sp-workload-edit.h"

G_DEFINE_BOXED_TYPE (SpWorkload, sp_workload, sp_workload_ref, sp_workload_unref)

/* Up to this many, a search for a repeat is quicker than a hash table. */
#define FEW_TASKS 32

/**
 * sp_workload_new:
 *
 * Returns: (transfer full): a workload with no tasks
 */
SpWorkload *
sp_workload_new (void)
{
  SpWorkload *self = g_atomic_rc_box_new0 (SpWorkload);

  self->tasks = g_array_new (FALSE, FALSE, sizeof (SpTask));
  self->flows = g_array_new (FALSE, FALSE, sizeof (SpFlow));
  self->destinations = g_array_sized_new (FALSE, FALSE, sizeof (SpEndpoint), 1);
  self->details = g_array_new (FALSE, TRUE, sizeof (SpFlowDetail));
  self->legs = g_array_new (FALSE, FALSE, sizeof (SpLeg));
  self->members = g_array_sized_new (FALSE, FALSE, sizeof (SpTaskId), 1);
  self->collectives = g_array_new (FALSE, FALSE, sizeof (SpCollective));
  self->matmuls = g_array_new (FALSE, FALSE, sizeof (SpMatmul));
  self->rules = g_array_new (FALSE, FALSE, sizeof (SpRule));
  self->phases = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->strings = g_string_chunk_new (4096);
  self->task_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_array_set_size (self->details, 1);

  return self;
}

static void
clear_workload (SpWorkload *self)
{
  g_array_unref (self->tasks);
  g_array_unref (self->flows);
  g_array_unref (self->destinations);
  g_array_unref (self->details);
  g_array_unref (self->legs);
  g_array_unref (self->members);
  g_array_unref (self->collectives);
  g_array_unref (self->matmuls);
  g_array_unref (self->rules);
  g_array_unref (self->phases);
  g_string_chunk_free (self->strings);
  g_hash_table_unref (self->task_by_name);
  sp_task_index_clear (&self->flows_of);
  sp_task_index_clear (&self->collectives_of);
  sp_task_index_clear (&self->rules_of);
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

const char *
sp_workload_intern (SpWorkload *draft, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (draft->strings, text) : NULL;
}

gboolean
sp_workload_rename_task (SpWorkload *draft, SpTaskId task, const char *name, GError **error)
{
  SpTask *renamed = sp_workload_task (draft, task);
  SpTaskId holder = sp_workload_find_task (draft, name);

  if (holder == task)
    return TRUE;
  if (holder != SP_NO_TASK)
    return sp_invalid (error, _ ("there is already a task named “%s”"), name);
  if (*name == '\0')
    return sp_invalid (error, _ ("a task’s name cannot be empty"));

  if (renamed->name != NULL)
    g_hash_table_remove (draft->task_by_name, renamed->name);

  char *kept = g_string_chunk_insert (draft->strings, name);

  renamed->name = kept;
  g_hash_table_insert (draft->task_by_name, kept, GUINT_TO_POINTER (task + 1));
  return TRUE;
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
  g_return_val_if_fail (!self->sealed && name != NULL, SP_NO_TASK);

  SpTaskId task = self->tasks->len;

  if (task == SP_MAX_TASKS)
    {
      sp_past_limit (error, _ ("the tasks are past the limit of %u"), SP_MAX_TASKS);
      return SP_NO_TASK;
    }

  g_array_append_vals (self->tasks, &(SpTask){ 0 }, 1);
  if (sp_workload_rename_task (self, task, name, error))
    return task;

  g_array_set_size (self->tasks, task);
  return SP_NO_TASK;
}

static GArray *
drop_repeats (const SpTaskId *tasks, gsize n_tasks)
{
  g_autoptr (GHashTable) seen = n_tasks > FEW_TASKS ? g_hash_table_new (NULL, NULL) : NULL;
  GArray *distinct = g_array_sized_new (FALSE, FALSE, sizeof (SpTaskId), (guint) n_tasks);

  for (gsize i = 0; i < n_tasks; i++)
    {
      gboolean is_new = seen == NULL || g_hash_table_add (seen, GUINT_TO_POINTER (tasks[i]));

      for (gsize j = 0; seen == NULL && j < i; j++)
        is_new = is_new && tasks[j] != tasks[i];
      if (is_new)
        g_array_append_val (distinct, tasks[i]);
    }

  return distinct;
}

static void
append_task_destinations (SpWorkload *self, const SpTaskId *tasks, gsize n_tasks)
{
  g_autoptr (GArray) distinct = drop_repeats (tasks, n_tasks);

  for (guint i = 0; i < distinct->len; i++)
    {
      SpEndpoint endpoint = sp_endpoint_task (g_array_index (distinct, SpTaskId, i));

      g_array_append_val (self->destinations, endpoint);
    }
}

static void
append_destinations (SpWorkload *self, const SpEndpoint *to, gsize n_to)
{
  g_autofree SpTaskId *tasks = n_to > 1 ? g_new (SpTaskId, n_to) : NULL;
  gboolean several_tasks = n_to > 1;

  for (gsize i = 0; several_tasks && i < n_to; i++)
    {
      several_tasks = to[i].kind == SP_ENDPOINT_TASK;
      tasks[i] = to[i].index;
    }

  /* A memory among several destinations is kept, for sealing to refuse. */
  if (several_tasks)
    append_task_destinations (self, tasks, n_to);
  else
    g_array_append_vals (self->destinations, to, (guint) n_to);
}

void
sp_workload_append_flow (SpWorkload *draft,
                         const SpFlow *flow,
                         const SpEndpoint *to,
                         gsize n_to,
                         const SpFlowDetail *detail)
{
  SpFlow copy = *flow;

  copy.first_destination = draft->destinations->len;
  append_destinations (draft, to, n_to);
  copy.n_destinations = draft->destinations->len - copy.first_destination;

  copy.detail = detail != NULL ? draft->details->len : 0;
  if (detail != NULL)
    g_array_append_vals (draft->details, detail, 1);

  g_array_append_val (draft->flows, copy);
}

SpMembers
sp_workload_append_members (SpWorkload *draft, const SpTaskId *tasks, gsize n_tasks)
{
  SpMembers members = { draft->members->len, (guint32) n_tasks };

  g_array_append_vals (draft->members, tasks, members.count);
  return members;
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
  g_return_if_fail (!self->sealed);

  g_autofree SpEndpoint *endpoints = g_new (SpEndpoint, n_to);

  for (gsize i = 0; i < n_to; i++)
    endpoints[i] = sp_endpoint_task (to[i]);

  sp_workload_append_flow (self, &(SpFlow){ .from = sp_endpoint_task (from), .bytes = bytes, .messages = 1 },
                           endpoints, n_to, NULL);
}

static void
add_unicast (SpWorkload *self, SpEndpoint from, SpEndpoint to, guint64 bytes)
{
  g_return_if_fail (!self->sealed);

  sp_workload_append_flow (self, &(SpFlow){ .from = from, .bytes = bytes, .messages = 1 }, &to, 1, NULL);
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
  g_return_if_fail (!self->sealed);

  g_autoptr (GArray) distinct = drop_repeats (members, n_members);
  SpCollective collective = {
    .name = sp_workload_intern (self, name),
    .members = sp_workload_append_members (self, (SpTaskId *) distinct->data, distinct->len),
    .bytes = bytes,
  };

  g_array_append_val (self->collectives, collective);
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
  return self->tasks->len;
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
  g_return_val_if_fail (task < self->tasks->len, NULL);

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
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->task_by_name, name)) - 1;
}

SpTaskId
sp_workload_get_issuer (const SpWorkload *self, const SpFlow *flow)
{
  const SpEndpoint *first = sp_workload_destinations (self, flow);

  if (first->kind == SP_ENDPOINT_TASK && (flow->is_read || flow->from.kind != SP_ENDPOINT_TASK))
    return first->index;

  return flow->from.kind == SP_ENDPOINT_TASK ? flow->from.index : SP_NO_TASK;
}
