#include "model/constraints/sp-constraint.h"

#include <glib/gi18n-lib.h>

#define RULE_CODE "ConstraintBroken"

const SpConstraintClass *
sp_constraint_get_class (const SpConstraint *self)
{
  static const SpConstraintClass *const of_rules[SP_N_RULE_KINDS] = {
    [SP_RULE_RECTANGLE] = &sp_constraint_rectangle,
    [SP_RULE_REGION] = &sp_constraint_region,
    [SP_RULE_ONE_CHIP] = &sp_constraint_one_chip,
    [SP_RULE_STAY_ON_CHIP] = &sp_constraint_stay_on_chip,
    [SP_RULE_SAME_ON_EVERY_CHIP] = &sp_constraint_same_on_every_chip,
  };

  return self->rule != NULL ? of_rules[self->rule->kind] : self->klass;
}

gboolean
sp_constraint_holds (const SpPlacement *placement, guint constraint)
{
  const SpConstraint *self = sp_workload_constraint (placement->workload, constraint);

  return sp_constraint_get_class (self)->holds (self, &(SpJudged){ placement });
}

gboolean
sp_constraints_survive (const SpPlacement *before, const SpPlacement *after)
{
  SpJudged earlier = { before };
  SpJudged later = { after };

  for (guint i = 0; i < before->workload->stated.constraints->len; i++)
    {
      const SpConstraint *self = sp_workload_constraint (before->workload, i);
      const SpConstraintClass *klass = sp_constraint_get_class (self);

      if (klass->severity == SP_SEVERITY_ERROR && !klass->holds (self, &later)
          && klass->holds (self, &earlier))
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

static void
report (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  sp_constraint_get_class (self)->explain (self, judged, problem);
  if (self->rule == NULL)
    return;

  problem->code = RULE_CODE;
  if (self->rule->is_implied)
    {
      g_autofree char *message = problem->message;

      problem->severity = SP_SEVERITY_WARNING;
      problem->message = g_strjoin (" ", message, _ ("The recorded kernel may not run otherwise."), NULL);
    }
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
      const SpConstraintClass *klass = sp_constraint_get_class (self);

      if ((moves == NULL || is_touched[i] || klass->sees_all_chips) && !klass->holds (self, &judged))
        report (self, &judged, sp_problems_add_blank (problems, klass->severity, i));
    }
}

SpProblem *
sp_problems_find_breach (const GPtrArray *problems)
{
  SpProblem *first = sp_problems_find_error (problems);

  for (guint i = 0; first == NULL && i < problems->len; i++)
    if (g_str_equal (sp_problem_get_code (problems->pdata[i]), RULE_CODE))
      first = problems->pdata[i];

  return first;
}
