#include "model/workload/sp-groups.h"

SpGroups *
sp_groups_new (const GArray *tasks)
{
  SpGroups *self = g_new0 (SpGroups, 1);
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (SpGroup));
  g_autofree guint *number_of = g_new0 (guint, tasks->len + 1);
  guint n_listed = 0;

  self->tasks = g_new (SpTaskId, tasks->len + 1);
  self->numbers = g_hash_table_new (NULL, NULL);
  for (SpTaskId task = 0; task < tasks->len; task++)
    {
      const char *name = g_array_index (tasks, SpTask, task).group;

      number_of[task] = GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, name));
      if (number_of[task] == 0)
        {
          number_of[task] = g_array_append_vals (groups, &(SpGroup){ name }, 1)->len;
          g_hash_table_insert (self->numbers, (char *) name, GUINT_TO_POINTER (groups->len));
        }
      g_array_index (groups, SpGroup, number_of[task] - 1).n_tasks++;
    }

  self->n_groups = groups->len;
  self->groups = (SpGroup *) g_array_free (groups, FALSE);
  for (guint i = 0; i < self->n_groups; i++)
    {
      self->groups[i].tasks = self->tasks + n_listed;
      n_listed += self->groups[i].n_tasks;
      self->groups[i].n_tasks = 0;
    }

  for (SpTaskId task = 0; task < tasks->len; task++)
    {
      SpGroup *group = &self->groups[number_of[task] - 1];

      group->tasks[group->n_tasks++] = task;
    }

  return self;
}

void
sp_groups_free (SpGroups *self)
{
  g_free (self->groups);
  g_free (self->tasks);
  g_hash_table_unref (self->numbers);
  g_free (self);
}

const SpGroup *
sp_groups_find (const SpGroups *self, const char *name)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, name));

  return number > 0 ? &self->groups[number - 1] : NULL;
}

static int
compare_chips (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const SpSite *sites = user_data;

  return sites[*(const SpTaskId *) a].chip - sites[*(const SpTaskId *) b].chip;
}

SpTaskId *
sp_tasks_sort_by_chip (const SpSite *sites, const SpTaskId *tasks, guint n_tasks)
{
  GArray *sorted = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SpTaskId)), tasks, n_tasks);

  g_array_sort_with_data (sorted, compare_chips, (gpointer) sites);
  return (SpTaskId *) g_array_free (sorted, FALSE);
}

guint
sp_tasks_count_on_chip (const SpSite *sites, const SpTaskId *tasks, guint n_tasks)
{
  guint count = 0;

  while (count < n_tasks && sites[tasks[count]].chip == sites[tasks[0]].chip)
    count++;

  return count;
}
