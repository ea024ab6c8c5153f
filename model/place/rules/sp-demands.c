#include "model/place/rules/sp-demands.h"

SpDemands
sp_demands_of (const SpWorkload *workload, SpTaskId task)
{
  SpDemands self = { .workload = workload };

  self.constraints = sp_workload_get_constraints_of (workload, task, &self.n_constraints);
  for (guint i = 0; i < self.n_constraints; i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (workload, self.constraints[i]);

      if (constraint->rule == NULL)
        continue;

      self.tasks = sp_workload_members (workload, constraint->tasks);
      self.n_tasks = constraint->tasks.count;
      if (self.by_kind[constraint->rule->kind] == NULL || constraint->rule->is_fixed)
        self.by_kind[constraint->rule->kind] = constraint;
    }

  return self;
}

gboolean
sp_demands_admit (const SpDemands *self, SpTaskId task, SpSite site)
{
  for (guint i = 0; i < self->n_constraints; i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (self->workload, self->constraints[i]);
      const SpConstraintClass *klass = sp_constraint_get_class (constraint);

      if (klass->admits != NULL && !klass->admits (constraint, self->workload, task, site))
        return FALSE;
    }

  return TRUE;
}
