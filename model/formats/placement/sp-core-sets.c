#include "model/formats/placement/sp-core-sets.h"

#include "model/placement/sp-core-range.h"
#include "model/workload/sp-groups.h"

static SpCoreSet
make_set (const SpSite *sites, const char *group, const SpTaskId *tasks, guint n_tasks)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autofree SpTaskId *cores = g_new0 (SpTaskId, n_tasks);
  SpCoreSet self = {
    .group = group,
    .chip = sites[tasks[0]].chip,
    .tasks = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SpTaskId)), tasks, n_tasks),
    .ranges = g_array_new (FALSE, FALSE, sizeof (SpCoreRange)),
  };

  for (guint i = 0; i < n_tasks; i++)
    if (g_hash_table_add (seen, GUINT_TO_POINTER ((guint) sites[tasks[i]].x << 16 | sites[tasks[i]].y)))
      cores[self.n_cores++] = tasks[i];

  sp_core_ranges_count (sites, cores, self.n_cores, &self.by_columns);
  for (guint first = 0, area; first < self.n_cores; first += area)
    {
      SpCoreRange range;

      area = sp_core_range_measure (sites, cores + first, self.n_cores - first, self.by_columns);
      range = (SpCoreRange){ sites[cores[first]], sites[cores[first + area - 1]] };
      range.start.chip = range.end.chip = 0;
      g_array_append_val (self.ranges, range);
    }

  return self;
}

static void
clear_set (gpointer data)
{
  SpCoreSet *self = data;

  g_array_unref (self->tasks);
  g_array_unref (self->ranges);
}

GArray *
sp_core_sets_list (const SpPlacement *placement)
{
  g_autoptr (SpGroups) groups = sp_groups_new (placement->workload->stated.tasks);
  GArray *sets = g_array_new (FALSE, FALSE, sizeof (SpCoreSet));

  g_array_set_clear_func (sets, clear_set);
  for (guint i = 0; i < groups->n_groups; i++)
    {
      const SpGroup *group = &groups->groups[i];
      g_autofree SpTaskId *tasks = sp_tasks_sort_by_chip (placement->sites, group->tasks, group->n_tasks);

      for (guint first = 0, count; first < group->n_tasks; first += count)
        {
          SpCoreSet set;

          count = sp_tasks_count_on_chip (placement->sites, tasks + first, group->n_tasks - first);
          set = make_set (placement->sites, group->name, tasks + first, count);
          g_array_append_val (sets, set);
        }
    }

  return sets;
}
