#include "model/place/refine/sp-bundles.h"

#include "model/constraints/sp-constraint.h"
#include "model/workload/sp-groups.h"

typedef struct
{
  SpBundles *bundles;
  const SpMobility *mobility;
  const SpWorkload *workload;
  SpTaskId *leaders; /* a union-find forest of the blocks */
} Builder;

static void
add_bundle (Builder *self, const SpTaskId *tasks, guint n_tasks, guint width)
{
  SpBundle bundle = { { self->bundles->tasks->len, n_tasks }, width };

  if (n_tasks < 2 || n_tasks > SP_MAX_BUNDLE)
    return;

  for (guint i = 0; i < n_tasks; i++)
    if (!self->mobility->is_movable[tasks[i]])
      return;

  g_array_append_vals (self->bundles->tasks, tasks, n_tasks);
  g_array_append_val (self->bundles->bundles, bundle);
}

static SpTaskId
find_leader (const Builder *self, SpTaskId task)
{
  while (self->leaders[task] != task)
    task = self->leaders[task] = self->leaders[self->leaders[task]];

  return task;
}

static void
join (Builder *self, const SpTaskId *tasks, guint n_tasks)
{
  for (guint i = 1; i < n_tasks; i++)
    self->leaders[find_leader (self, tasks[i])] = find_leader (self, tasks[0]);
}

static void
add_shape (Builder *self, const SpTaskId *tasks, guint n_tasks)
{
  add_bundle (self, tasks, n_tasks, 0);
  join (self, tasks, n_tasks);
}

/* A multicast is a rectangle with its source or without, so it makes two bundles. */
static void
add_multicast (Builder *self, const SpFlow *flow, GArray *tasks)
{
  const SpEndpoint *to = sp_workload_destinations (self->workload, flow);
  gboolean has_source = flow->from.kind == SP_ENDPOINT_TASK;

  g_array_set_size (tasks, 1);
  g_array_index (tasks, SpTaskId, 0) = flow->from.index;
  for (guint i = 0; i < flow->n_destinations; i++)
    if (!has_source || to[i].index != flow->from.index)
      g_array_append_vals (tasks, &to[i].index, 1);

  add_bundle (self, &g_array_index (tasks, SpTaskId, 1), tasks->len - 1, 0);
  add_shape (self, &g_array_index (tasks, SpTaskId, !has_source), tasks->len - !has_source);
}

static void
add_parts (Builder *self, const SpConstraint *constraint)
{
  const SpSite *sites = self->mobility->input->sites;
  guint n_tasks = constraint->tasks.count;
  g_autofree SpTaskId *tasks
      = sp_tasks_sort_by_chip (sites, sp_workload_members (self->workload, constraint->tasks), n_tasks);
  GArray *bundles = self->bundles->bundles;

  for (guint first = 0, count; first < n_tasks; first += count)
    {
      guint n_before = bundles->len;
      guint width;
      guint height;

      count = sp_tasks_count_on_chip (sites, tasks + first, n_tasks - first);
      sp_constraint_get_fixed_size (constraint, self->workload, tasks[first], &width, &height);
      add_bundle (self, tasks + first, count, width);
      if (bundles->len > n_before)
        g_array_index (bundles, SpBundle, n_before).group = constraint->name;

      if (sp_constraint_is (constraint, SP_RULE_RECTANGLE))
        join (self, tasks + first, count);
    }
}

static void
add_stated (Builder *self)
{
  const SpWorkload *workload = self->workload;
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (guint i = 0; i < workload->stated.flows->len; i++)
    if (sp_workload_flow (workload, i)->n_destinations > 1)
      add_multicast (self, sp_workload_flow (workload, i), tasks);

  for (guint i = 0; i < workload->stated.constraints->len; i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (workload, i);

      if (sp_constraint_is (constraint, SP_RULE_RECTANGLE) || sp_constraint_is (constraint, SP_RULE_ONE_CHIP))
        add_parts (self, constraint);
      else if (sp_constraint_get_class (constraint)->is_shape)
        add_shape (self, sp_workload_members (workload, constraint->tasks), constraint->tasks.count);
    }

  for (guint i = 0; i < workload->stated.matmuls->len; i++)
    {
      const SpMatmul *matmul = &g_array_index (workload->stated.matmuls, SpMatmul, i);

      add_bundle (self, sp_workload_members (workload, matmul->tasks), matmul->tasks.count, matmul->grid_x);
    }

  for (guint i = 0; i < workload->stated.collectives->len; i++)
    {
      SpMembers members = g_array_index (workload->stated.collectives, SpCollective, i).members;

      add_bundle (self, sp_workload_members (workload, members), members.count, 0);
    }
}

/* A bundle for each set of tasks with one leader, in task order. */
static void
add_followers (Builder *self)
{
  guint n_tasks = self->workload->stated.tasks->len;
  g_autofree guint32 *firsts = g_new0 (guint32, n_tasks + 1);
  g_autofree SpTaskId *sorted = g_new0 (SpTaskId, n_tasks + 1);

  for (SpTaskId task = 0; task < n_tasks; task++)
    firsts[find_leader (self, task)]++;
  for (SpTaskId task = 0; task < n_tasks; task++)
    firsts[task + 1] += firsts[task];
  for (SpTaskId task = n_tasks; task > 0; task--)
    sorted[--firsts[find_leader (self, task - 1)]] = task - 1;

  for (SpTaskId task = 0; task < n_tasks; task++)
    add_bundle (self, sorted + firsts[task], firsts[task + 1] - firsts[task], 0);
}

static void
lead_by_group (Builder *self)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);

  for (SpTaskId task = 0; task < self->workload->stated.tasks->len; task++)
    {
      gpointer group = (gpointer) sp_workload_task (self->workload, task)->group;
      gpointer first = GUINT_TO_POINTER (task);

      if (group != NULL && !g_hash_table_lookup_extended (firsts, group, NULL, &first))
        g_hash_table_insert (firsts, group, first);
      self->leaders[task] = GPOINTER_TO_UINT (first);
    }
}

SpBundles *
sp_bundles_new (const SpMobility *mobility)
{
  SpBundles *self = g_new (SpBundles, 1);
  g_autofree SpTaskId *leaders = g_new0 (SpTaskId, mobility->input->n_tasks + 1);
  Builder builder = { self, mobility, mobility->input->workload, leaders };

  self->bundles = g_array_new (FALSE, FALSE, sizeof (SpBundle));
  self->tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  for (SpTaskId task = 0; task < mobility->input->n_tasks; task++)
    leaders[task] = task;

  add_stated (&builder);
  add_followers (&builder);
  lead_by_group (&builder);
  add_followers (&builder);
  return self;
}

void
sp_bundles_free (SpBundles *self)
{
  g_array_unref (self->bundles);
  g_array_unref (self->tasks);
  g_free (self);
}
