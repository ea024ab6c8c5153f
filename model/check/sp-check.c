#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/check/sp-check-routes.h"
#include "model/check/sp-check.h"
#include "model/constraints/sp-constraint.h"
#include "model/schedule/sp-dependencies.h"

#define MAX_NAMED_TASKS 12

static void
report_misplaced (const SpPlacement *placement, SpTaskId task, GPtrArray *problems)
{
  const SpTarget *target = placement->target;
  const char *name = sp_workload_task (placement->workload, task)->name;
  SpSite site = placement->sites[task];
  g_autofree char *where = sp_site_describe (site);
  SpProblem *problem;

  if (site.chip >= target->stated.n_chips)
    problem = sp_problems_add (problems, "OutOfBounds", SP_SEVERITY_ERROR, task,
                               _ ("“%s” is at %s, but the target’s last chip is %u"), name, where,
                               target->stated.n_chips - 1);
  else if (!sp_target_has_site (target, site))
    problem = sp_problems_add (problems, "OutOfBounds", SP_SEVERITY_ERROR, task,
                               _ ("“%s” is at %s, outside that chip’s %u × %u sites"), name, where,
                               target->chips[site.chip].width, target->chips[site.chip].height);
  else
    problem = sp_problems_add (problems, "SiteUnavailable", SP_SEVERITY_ERROR, task,
                               _ ("“%s” is at %s, which is reserved"), name, where);

  sp_problem_add_task (problem, placement, task);
}

static void
check_task (const SpPlacement *placement, SpTaskId task, GPtrArray *problems)
{
  SpSite site = placement->sites[task];

  if (!sp_target_is_available (placement->target, site))
    report_misplaced (placement, task, problems);
  else if (sp_target_is_dispatch (placement->target, site))
    {
      g_autofree char *where = sp_site_describe (site);

      sp_problem_add_task (sp_problems_add (problems, "DispatchSite", SP_SEVERITY_WARNING, task,
                                            _ ("“%s” is at %s, which the runtime keeps for dispatch"),
                                            sp_workload_task (placement->workload, task)->name, where),
                           placement, task);
    }
}

static void
add_tasks_at (SpProblem *problem, const SpPlacement *placement, SpSite site)
{
  for (SpTaskId task = sp_placement_first_at (placement, site); task != SP_NO_TASK;
       task = placement->next[task])
    sp_problem_add_task (problem, placement, task);
}

static void
check_site (const SpPlacement *placement, SpSite site, GPtrArray *problems)
{
  const SpTarget *target = placement->target;
  guint64 memory_bytes = 0;
  guint n_tasks = 0;

  for (SpTaskId task = sp_placement_first_at (placement, site); task != SP_NO_TASK;
       task = placement->next[task])
    {
      memory_bytes += sp_workload_task (placement->workload, task)->memory_bytes;
      n_tasks++;
    }

  if (n_tasks > target->stated.tasks_per_site)
    {
      g_autofree char *where = sp_site_describe (site);

      add_tasks_at (
          sp_problems_add (problems, "SiteOverfull", SP_SEVERITY_ERROR, sp_site_key (site),
                           g_dngettext (GETTEXT_PACKAGE, "Site %s holds %u task, but has room for %u",
                                        "Site %s holds %u tasks, but has room for %u", n_tasks),
                           where, n_tasks, target->stated.tasks_per_site),
          placement, site);
    }

  if (target->stated.site_memory_bytes > 0 && memory_bytes > target->stated.site_memory_bytes)
    {
      g_autofree char *where = sp_site_describe (site);
      g_autofree char *excess = sp_format_bytes (memory_bytes - target->stated.site_memory_bytes);
      g_autofree char *capacity = sp_format_bytes (target->stated.site_memory_bytes);

      add_tasks_at (sp_problems_add (problems, "MemoryExceeded", SP_SEVERITY_ERROR, sp_site_key (site),
                                     _ ("Site %s needs %s more than its %s of memory"), where, excess,
                                     capacity),
                    placement, site);
    }
}

static void
report_cycle (const SpPlacement *placement, const GArray *tasks, guint number, GPtrArray *problems)
{
  const SpTaskId *ids = (const SpTaskId *) tasks->data;
  g_autoptr (GString) way = g_string_new (NULL);

  for (guint i = 0; i < MIN (tasks->len, MAX_NAMED_TASKS); i++)
    g_string_append_printf (way, "%s → ", sp_workload_task (placement->workload, ids[i])->name);
  if (tasks->len > MAX_NAMED_TASKS)
    g_string_append (way, "… → ");
  g_string_append (way, sp_workload_task (placement->workload, ids[0])->name);

  SpProblem *problem = sp_problems_add (
      problems, "DependencyCycle", SP_SEVERITY_ERROR, number,
      _ ("These wait for each other: %s. Mark a flow as carried, or say which steps give and take its data"),
      way->str);

  for (guint i = 0; i < tasks->len; i++)
    sp_problem_add_task (problem, placement, ids[i]);
}

static void
check_dependencies (const SpPlacement *placement, GPtrArray *problems)
{
  if (placement->workload->stated.schedule != SP_SCHEDULE_DATAFLOW)
    return;

  g_autoptr (SpDependencies) dependencies = sp_dependencies_new (placement->workload);

  for (guint i = 0; i < dependencies->cycles->len; i++)
    report_cycle (placement, dependencies->cycles->pdata[i], i, problems);
}

char *
sp_check_dram (const SpTarget *target, const SpDecode *decode)
{
  guint64 capacity = (guint64) (target->stated.rates.dram_gib * 0x1p30);

  if (capacity == 0 || decode->weight_bytes + decode->cache_bytes <= capacity)
    return NULL;

  g_autofree char *weights = sp_format_bytes (decode->weight_bytes);
  g_autofree char *cache = sp_format_bytes (decode->cache_bytes);
  g_autofree char *both = sp_format_bytes (decode->weight_bytes + decode->cache_bytes);
  g_autofree char *room = sp_format_bytes (capacity);

  return g_strdup_printf (
      _ ("The model does not fit: a chip needs %s of DRAM (%s of weights and %s of cache), but has %s"), both,
      weights, cache, room);
}

GPtrArray *
sp_check_placement (const SpPlacement *placement)
{
  GPtrArray *problems = sp_problems_new ();
  g_autofree char *excess = sp_check_dram (placement->target, &placement->workload->stated.decode);

  if (excess != NULL)
    sp_problems_add (problems, "DramExceeded", SP_SEVERITY_ERROR, 0, "%s", excess);

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      SpSite site = placement->sites[task];

      check_task (placement, task, problems);
      if (sp_target_has_site (placement->target, site) && placement->previous[task] == SP_NO_TASK)
        check_site (placement, site, problems);
    }

  sp_constraints_check (placement, NULL, 0, problems);
  check_dependencies (placement, problems);
  sp_check_routes (placement, NULL, 0, problems);
  sp_problems_sort (problems);
  return problems;
}

GPtrArray *
sp_check_sites_of_moved (const SpPlacement *placement, const SpMove *moves, gsize n_moves)
{
  g_autoptr (GHashTable) shared_sites = NULL;
  GPtrArray *problems = sp_problems_new ();

  for (gsize i = 0; i < n_moves; i++)
    {
      SpTaskId task = moves[i].task;
      SpSite site = placement->sites[task];
      gboolean is_alone = placement->previous[task] == SP_NO_TASK && placement->next[task] == SP_NO_TASK;

      check_task (placement, task, problems);
      if (!sp_target_has_site (placement->target, site))
        continue;

      if (!is_alone && shared_sites == NULL)
        shared_sites = g_hash_table_new (NULL, NULL);
      if (is_alone
          || g_hash_table_add (shared_sites,
                               GUINT_TO_POINTER (sp_target_site_index (placement->target, site))))
        check_site (placement, site, problems);
    }

  if (n_moves > 0)
    sp_constraints_check (placement, moves, n_moves, problems);

  return problems;
}

GPtrArray *
sp_check_moved (const SpPlacement *placement, const SpMove *moves, gsize n_moves)
{
  GPtrArray *problems = sp_check_sites_of_moved (placement, moves, n_moves);

  if (n_moves > 0)
    sp_check_routes (placement, moves, n_moves, problems);

  sp_problems_sort (problems);
  return problems;
}
