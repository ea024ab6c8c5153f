#include "model/workload/sp-task-index.h"

/* Every item is visited twice: to count each task's, and then, once there is room, to list them. */
typedef struct
{
  SpTaskIndex index;
  guint n_tasks;
  guint32 *latest; /* each task's latest item plus one, so that a task named twice is listed once */
} Builder;

static Builder
start_counting (const SpWorkload *workload)
{
  guint n_tasks = workload->stated.tasks->len;

  return (Builder){ { g_new0 (guint32, n_tasks + 2), NULL }, n_tasks, g_new0 (guint32, n_tasks + 1) };
}

static inline void
visit (Builder *builder, SpTaskId task, guint32 item)
{
  if (builder->latest[task] == item + 1)
    return;

  builder->latest[task] = item + 1;
  if (builder->index.items == NULL)
    builder->index.starts[task + 2]++;
  else
    builder->index.items[builder->index.starts[task + 1]++] = item;
}

/* Listing advances starts[task + 1] from the task's start to its end, which is where it belongs. */
static gboolean
next_pass (Builder *builder)
{
  if (builder->index.items != NULL)
    {
      g_free (builder->latest);
      return FALSE;
    }

  for (guint task = 0; task < builder->n_tasks; task++)
    {
      builder->index.starts[task + 2] += builder->index.starts[task + 1];
      builder->latest[task] = 0;
    }

  builder->index.items = g_new (guint32, builder->index.starts[builder->n_tasks + 1] + 1);
  return TRUE;
}

SpTaskIndex
sp_task_index_of_flows (const SpWorkload *workload, const SpFlow *flows, guint n_flows)
{
  Builder builder = start_counting (workload);

  do
    for (guint i = 0; i < n_flows; i++)
      {
        const SpEndpoint *to = sp_workload_destinations (workload, &flows[i]);

        if (flows[i].from.kind == SP_ENDPOINT_TASK)
          visit (&builder, flows[i].from.index, i);
        for (guint d = 0; d < flows[i].n_destinations && to[d].kind == SP_ENDPOINT_TASK; d++)
          visit (&builder, to[d].index, i);
      }
  while (next_pass (&builder));

  return builder.index;
}

static void
visit_members (Builder *builder, const SpWorkload *workload, SpMembers members, guint32 item)
{
  for (guint i = 0; i < members.count; i++)
    visit (builder, sp_workload_members (workload, members)[i], item);
}

SpTaskIndex
sp_task_index_of_collectives (const SpWorkload *workload)
{
  Builder builder = start_counting (workload);

  do
    for (guint i = 0; i < workload->stated.collectives->len; i++)
      visit_members (&builder, workload,
                     g_array_index (workload->stated.collectives, SpCollective, i).members, i);
  while (next_pass (&builder));

  return builder.index;
}

SpTaskIndex
sp_task_index_of_constraints (const SpWorkload *workload)
{
  Builder builder = start_counting (workload);

  do
    for (guint i = 0; i < workload->stated.constraints->len; i++)
      visit_members (&builder, workload, g_array_index (workload->stated.constraints, SpConstraint, i).tasks,
                     i);
  while (next_pass (&builder));

  return builder.index;
}

void
sp_task_index_clear (SpTaskIndex *self)
{
  g_clear_pointer (&self->starts, g_free);
  g_clear_pointer (&self->items, g_free);
}
