/* The rules that say where a group may be: in a region, on one chip, or on the chips that it was on. */
#include <glib/gi18n-lib.h>

#include "model/constraints/sp-constraint.h"
#include "model/constraints/sp-rules.h"

static gboolean
admits_all (const SpConstraint *self, SpJudged *judged)
{
  const SpPlacement *placement = judged->placement;
  const SpTaskId *tasks = sp_workload_members (placement->workload, self->tasks);
  const SpConstraintClass *klass = sp_constraint_get_class (self);

  for (guint i = 0; i < self->tasks.count; i++)
    if (!klass->admits (self, placement->workload, tasks[i], placement->sites[tasks[i]]))
      return FALSE;
  return TRUE;
}

/* Names the tasks that are not admitted, and returns the first. */
static SpTaskId
add_strays (const SpConstraint *self, const SpPlacement *placement, SpProblem *problem)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, self->tasks);

  for (guint i = 0; i < self->tasks.count; i++)
    if (!sp_constraint_get_class (self)->admits (self, placement->workload, tasks[i],
                                                 placement->sites[tasks[i]]))
      sp_problem_add_task (problem, placement, tasks[i]);
  return g_array_index (problem->tasks, SpTaskId, 0);
}

static gboolean
is_in_region (const SpConstraint *self, const SpWorkload *workload, SpTaskId task, SpSite site)
{
  return sp_rule_covers (self->rule, workload, site);
}

static void
explain_region (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  const SpPlacement *placement = judged->placement;
  SpTaskId stray = add_strays (self, placement, problem);
  g_autofree char *region = sp_rule_describe_region (self->rule, placement->workload);
  g_autofree char *where = sp_site_describe (placement->sites[stray]);

  problem->message = g_strdup_printf (_ ("Group “%s” must lie within %s, but “%s” is at %s."), self->name,
                                      region, sp_workload_task (placement->workload, stray)->name, where);
}

const SpConstraintClass sp_constraint_region = {
  .severity = SP_SEVERITY_ERROR,
  .holds = admits_all,
  .admits = is_in_region,
  .explain = explain_region,
};

static gboolean
is_at_home (const SpConstraint *self, const SpWorkload *workload, SpTaskId task, SpSite site)
{
  return sp_workload_task (workload, task)->home.chip == site.chip;
}

static void
explain_stay_on_chip (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  const SpPlacement *placement = judged->placement;
  SpTaskId stray = add_strays (self, placement, problem);
  const SpTask *task = sp_workload_task (placement->workload, stray);

  problem->message
      = g_strdup_printf (_ ("Group “%s” must stay on its chips, but “%s” has left chip %u for chip %u."),
                         self->name, task->name, task->home.chip, placement->sites[stray].chip);
}

const SpConstraintClass sp_constraint_stay_on_chip = {
  .severity = SP_SEVERITY_ERROR,
  .sees_only_chips = TRUE,
  .holds = admits_all,
  .admits = is_at_home,
  .explain = explain_stay_on_chip,
};

/* The chip of the first task that is not on the first one's, or else that. */
static SpChipId
find_second_chip (const SpConstraint *self, const SpPlacement *placement, SpChipId *first)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, self->tasks);

  *first = placement->sites[tasks[0]].chip;
  for (guint i = 1; i < self->tasks.count; i++)
    if (placement->sites[tasks[i]].chip != *first)
      return placement->sites[tasks[i]].chip;
  return *first;
}

static gboolean
is_on_one_chip (const SpConstraint *self, SpJudged *judged)
{
  SpChipId first;
  SpChipId second = find_second_chip (self, judged->placement, &first);

  return first == second;
}

static void
explain_one_chip (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  SpChipId first;
  SpChipId second = find_second_chip (self, judged->placement, &first);

  problem->message
      = g_strdup_printf (_ ("Group “%s” must be on one chip, but has tasks on chip %u and on chip %u."),
                         self->name, first, second);
  sp_constraint_add_tasks (self, judged->placement, problem);
}

const SpConstraintClass sp_constraint_one_chip = {
  .severity = SP_SEVERITY_ERROR,
  .sees_only_chips = TRUE,
  .holds = is_on_one_chip,
  .explain = explain_one_chip,
  .repair = sp_repair_offer_groups,
};
