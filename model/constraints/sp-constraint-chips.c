/* The constraints of an artifact that concern only which chips its tasks are on. */
#include <glib/gi18n-lib.h>

#include "model/constraints/sp-constraint.h"
#include "model/constraints/sp-marks.h"

/* The chips that hold @tasks or, if that is NULL, the first @n_tasks tasks. */
static guint
count_chips (const SpPlacement *placement, const SpTaskId *tasks, guint n_tasks)
{
  SpMarks seen = { 0 };
  guint n_chips = 0;

  for (guint i = 0; i < n_tasks; i++)
    n_chips += sp_marks_add (&seen, placement->sites[tasks != NULL ? tasks[i] : i].chip);
  return n_chips;
}

static guint
count_used_chips (SpJudged *judged)
{
  if (judged->n_used_chips == 0)
    judged->n_used_chips = count_chips (judged->placement, NULL, judged->placement->n_tasks);

  return judged->n_used_chips;
}

static guint
count_own_chips (const SpConstraint *self, const SpPlacement *placement)
{
  return count_chips (placement, sp_workload_members (placement->workload, self->tasks), self->tasks.count);
}

static gboolean
spans_chips (const SpConstraint *self, SpJudged *judged)
{
  return count_used_chips (judged) <= 1
         || count_own_chips (self, judged->placement) == count_used_chips (judged);
}

static void
explain_spans_chips (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  problem->code = "UnreducedShard";
  problem->message
      = g_strdup_printf (_ ("The program uses %u chips, but %s gets its inputs from only %u of them. It "
                            "needs a partial result from every chip in use."),
                         count_used_chips (judged), self->name, count_own_chips (self, judged->placement));
  sp_constraint_add_tasks (self, judged->placement, problem);
}

/* An all-reduce still spans its chips if two of its inputs trade chips. */
static void
offer_counterparts (SpRepair *repair)
{
  const SpWorkload *workload = repair->placement->workload;
  guint n_constraints;
  const guint32 *constraints
      = sp_task_index_get (&workload->constraints_of, sp_moves_get (repair->wanted)[0].task, &n_constraints);

  for (guint i = 0; i < n_constraints && repair->from.chip != repair->to.chip && repair->wanted->len == 1;
       i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (workload, constraints[i]);

      for (guint j = 0; constraint->klass == &sp_constraint_spans_chips && j < constraint->tasks.count; j++)
        {
          SpTaskId counterpart = sp_workload_members (workload, constraint->tasks)[j];
          g_autoptr (GArray) moves = NULL;

          if (repair->placement->sites[counterpart].chip != repair->to.chip)
            continue;
          moves = g_array_copy (repair->wanted);
          sp_moves_add (moves, counterpart, repair->from);
          sp_repair_offer_with_swaps (repair, moves, _ ("the task and its counterpart on the other chip"));
          return;
        }
    }
}

const SpConstraintClass sp_constraint_spans_chips = {
  .severity = SP_SEVERITY_ERROR,
  .sees_all_chips = TRUE,
  .holds = spans_chips,
  .explain = explain_spans_chips,
  .repair = offer_counterparts,
};

static gboolean
is_on_chip (const SpConstraint *self, SpJudged *judged)
{
  const SpTaskId *tasks = sp_workload_members (judged->placement->workload, self->tasks);

  for (guint i = 0; i < self->tasks.count; i++)
    if (judged->placement->sites[tasks[i]].chip != self->chip)
      return FALSE;
  return TRUE;
}

static void
explain_on_chip (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  const SpTaskId *tasks = sp_workload_members (judged->placement->workload, self->tasks);

  problem->code = "AwayFromTensor";
  problem->message
      = g_strdup_printf (_ ("Tensor %s is pinned to chip %u, but is read or written from another chip."),
                         self->name, self->chip);
  for (guint i = 0; i < self->tasks.count; i++)
    if (judged->placement->sites[tasks[i]].chip != self->chip)
      sp_problem_add_task (problem, judged->placement, tasks[i]);
}

const SpConstraintClass sp_constraint_on_chip = {
  .severity = SP_SEVERITY_WARNING,
  .holds = is_on_chip,
  .explain = explain_on_chip,
};

static gboolean
uses_single_chip (const SpConstraint *self, SpJudged *judged)
{
  return count_used_chips (judged) <= 1;
}

static void
explain_single_chip (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  problem->code = "UnreducedShard";
  problem->message
      = g_strdup_printf (_ ("The program uses %u chips, but one chip’s data is stored to tensor %s with "
                            "no all-reduce. It must stay on one chip."),
                         count_used_chips (judged), self->name);
  sp_constraint_add_tasks (self, judged->placement, problem);
}

const SpConstraintClass sp_constraint_single_chip = {
  .severity = SP_SEVERITY_ERROR,
  .sees_all_chips = TRUE,
  .holds = uses_single_chip,
  .explain = explain_single_chip,
};
