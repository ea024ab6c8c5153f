/* Groups that fill a rectangle on each chip, and sets of tasks that make few core ranges. */
#include <glib/gi18n-lib.h>

#include "model/constraints/sp-constraint.h"
#include "model/placement/sp-core-range.h"
#include "model/workload/sp-rectangle-walk.h"

gboolean
sp_constraint_get_fixed_size (const SpConstraint *self,
                              const SpWorkload *workload,
                              SpTaskId task,
                              guint *width,
                              guint *height)
{
  const SpRule *rule = self->rule;
  const SpHome *home = &sp_workload_task (workload, task)->home;

  *width = rule->width;
  *height = rule->height;
  if (rule->is_fixed && rule->width == 0)
    {
      *width = home->width;
      *height = home->height;
    }

  return *width > 0;
}

/* A task on a chip where the constraint does not hold, or SP_NO_TASK. */
static SpTaskId
find_culprit (const SpConstraint *self, const SpPlacement *placement)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, self->tasks);
  SpRectangleWalks walks;

  sp_rectangle_walks_run (&walks, placement->sites, tasks, self->tasks.count);
  for (guint i = 0; i < self->tasks.count; i++)
    {
      const SpRectangleWalk *walk = sp_rectangle_walks_get (&walks, placement->sites[tasks[i]].chip);
      guint16 width;
      guint16 height;
      guint fixed_width;
      guint fixed_height;

      if (!sp_rectangle_walk_get_size (walk, &width, &height)
          || (sp_constraint_get_fixed_size (self, placement->workload, tasks[i], &fixed_width, &fixed_height)
              && (width != fixed_width || height != fixed_height)))
        return tasks[i];
    }

  return SP_NO_TASK;
}

static gboolean
holds (const SpConstraint *self, SpJudged *judged)
{
  return find_culprit (self, judged->placement) == SP_NO_TASK;
}

static void
explain (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  const SpPlacement *placement = judged->placement;
  const SpTaskId *tasks = sp_workload_members (placement->workload, self->tasks);
  SpTaskId culprit = find_culprit (self, placement);
  SpChipId chip = placement->sites[culprit].chip;
  guint width;
  guint height;

  if (sp_constraint_get_fixed_size (self, placement->workload, culprit, &width, &height))
    problem->message = g_strdup_printf (
        _ ("Group “%s” must fill a rectangle of %u × %u on chip %u, in its order, by rows or by columns."),
        self->name, width, height, chip);
  else
    problem->message = g_strdup_printf (
        _ ("Group “%s” must fill one rectangle on chip %u, in its order, by rows or by columns."), self->name,
        chip);

  for (guint i = 0; i < self->tasks.count; i++)
    if (placement->sites[tasks[i]].chip == chip)
      sp_problem_add_task (problem, placement, tasks[i]);
}

const SpConstraintClass sp_constraint_rectangle = {
  .severity = SP_SEVERITY_ERROR,
  .is_shape = TRUE,
  .holds = holds,
  .explain = explain,
  .repair = sp_repair_offer_groups,
};

static gboolean
has_few_ranges (const SpConstraint *self, SpJudged *judged)
{
  const SpPlacement *placement = judged->placement;

  return sp_core_ranges_count (placement->sites, sp_workload_members (placement->workload, self->tasks),
                               self->tasks.count, NULL)
         <= self->limit;
}

const SpConstraintClass sp_constraint_few_ranges = {
  .severity = SP_SEVERITY_WARNING,
  .is_shape = TRUE,
  .holds = has_few_ranges,
};
