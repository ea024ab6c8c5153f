/* Groups that take the same sites on every chip that they use. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/constraints/sp-constraint.h"
#include "model/placement/sp-arrange.h"

/* The tasks on the chip of the first are the pattern. Each chip keeps its own place in that. */
typedef struct
{
  guint32 next; /* where to look for the next task of the pattern */
  guint32 count;
} Cursor;

/* Returns a task whose chip departs from the pattern, or SP_NO_TASK. Joins the twins in @ring, if given. */
static SpTaskId
compare_chips (const SpConstraint *self, const SpPlacement *placement, SpTaskId *ring)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, self->tasks);
  const SpSite *sites = placement->sites;
  SpChipId first = sites[tasks[0]].chip;
  guint n_chips = placement->target->stated.n_chips;
  Cursor cursors[SP_MAX_CHIPS + 1];

  memset (cursors, 0, (n_chips + 1) * sizeof (Cursor));
  for (guint i = 0; i < self->tasks.count; i++)
    {
      Cursor *cursor = &cursors[MIN (sites[tasks[i]].chip, n_chips)];
      SpTaskId twin;

      while (cursor->next < self->tasks.count && sites[tasks[cursor->next]].chip != first)
        cursor->next++;
      if (cursor->next == self->tasks.count)
        return tasks[i];

      twin = tasks[cursor->next++];
      cursor->count++;
      if (sp_site_distance (sites[twin], sites[tasks[i]]) != 0)
        return tasks[i];

      if (ring != NULL && twin != tasks[i] && ring[tasks[i]] == tasks[i])
        {
          ring[tasks[i]] = ring[twin];
          ring[twin] = tasks[i];
        }
    }

  for (guint i = 0; i < self->tasks.count; i++)
    if (cursors[MIN (sites[tasks[i]].chip, n_chips)].count != cursors[MIN (first, n_chips)].count)
      return tasks[i];
  return SP_NO_TASK;
}

static gboolean
holds (const SpConstraint *self, SpJudged *judged)
{
  return compare_chips (self, judged->placement, NULL) == SP_NO_TASK;
}

static void
explain (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  const SpPlacement *placement = judged->placement;
  SpTaskId first = sp_workload_members (placement->workload, self->tasks)[0];
  SpTaskId culprit = compare_chips (self, placement, NULL);

  problem->message
      = g_strdup_printf (_ ("Group “%s” must take the same sites on every chip, in its order, but chip %u "
                            "differs from chip %u."),
                         self->name, placement->sites[culprit].chip, placement->sites[first].chip);
  sp_problem_add_task (problem, placement, culprit);
}

SpTaskId *
sp_constraints_find_twins (const SpPlacement *placement, gboolean with_implied)
{
  g_autofree SpTaskId *ring = NULL;

  for (guint i = 0; i < placement->workload->stated.constraints->len; i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (placement->workload, i);

      if (!sp_constraint_is (constraint, SP_RULE_SAME_ON_EVERY_CHIP)
          || (constraint->rule->is_implied && !with_implied) || !sp_constraint_holds (placement, i))
        continue;

      if (ring == NULL)
        {
          ring = g_new0 (SpTaskId, placement->n_tasks);
          for (SpTaskId task = 0; task < placement->n_tasks; task++)
            ring[task] = task;
        }
      compare_chips (constraint, placement, ring);
    }

  for (SpTaskId task = 0; ring != NULL && task < placement->n_tasks; task++)
    if (ring[task] != task)
      return g_steal_pointer (&ring);
  return NULL;
}

GArray *
sp_constraints_repeat (const SpPlacement *placement, const SpTaskId *twins, GArray *moves)
{
  g_autoptr (GArray) owned = moves;

  return owned != NULL && twins != NULL ? sp_arrange_repeat (placement, twins, owned)
                                        : g_steal_pointer (&owned);
}

const SpConstraintClass sp_constraint_same_on_every_chip = {
  .severity = SP_SEVERITY_ERROR,
  .holds = holds,
  .explain = explain,
  .repair = sp_repair_offer_groups,
};
