#include "model/constraints/sp-constraint.h"

gboolean
sp_constraint_holds (const SpPlacement *placement, guint constraint)
{
  const SpConstraint *self = sp_workload_constraint (placement->workload, constraint);

  return self->klass->holds (self, &(SpJudged){ placement });
}

gboolean
sp_constraints_survive (const SpPlacement *before, const SpPlacement *after)
{
  SpJudged earlier = { before };
  SpJudged later = { after };

  for (guint i = 0; i < before->workload->stated.constraints->len; i++)
    {
      const SpConstraint *self = sp_workload_constraint (before->workload, i);

      if (self->klass->severity == SP_SEVERITY_ERROR && !self->klass->holds (self, &later)
          && self->klass->holds (self, &earlier))
        return FALSE;
    }
  return TRUE;
}

void
sp_constraint_add_tasks (const SpConstraint *self, const SpPlacement *placement, SpProblem *problem)
{
  for (guint i = 0; i < self->tasks.count; i++)
    sp_problem_add_task (problem, placement, sp_workload_members (placement->workload, self->tasks)[i]);
}

static guint8 *
mark_touched (const SpWorkload *workload, const SpMove *moves, gsize n_moves)
{
  guint8 *is_touched = g_new0 (guint8, workload->stated.constraints->len);

  for (gsize i = 0; i < n_moves; i++)
    {
      guint n_constraints;
      const guint32 *constraints
          = sp_task_index_get (&workload->constraints_of, moves[i].task, &n_constraints);

      for (guint j = 0; j < n_constraints; j++)
        is_touched[constraints[j]] = TRUE;
    }
  return is_touched;
}

void
sp_constraints_check (const SpPlacement *placement, const SpMove *moves, gsize n_moves, GPtrArray *problems)
{
  const SpWorkload *workload = placement->workload;
  g_autofree guint8 *is_touched = NULL;
  SpJudged judged = { placement };

  if (workload->stated.constraints->len == 0)
    return;

  is_touched = mark_touched (workload, moves, moves != NULL ? n_moves : 0);
  for (guint i = 0; i < workload->stated.constraints->len; i++)
    {
      const SpConstraint *self = sp_workload_constraint (workload, i);

      if ((moves == NULL || is_touched[i] || self->klass->sees_all_chips)
          && !self->klass->holds (self, &judged))
        self->klass->explain (self, &judged, sp_problems_add_blank (problems, self->klass->severity, i));
    }
}
