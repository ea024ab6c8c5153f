#include "model/place/search/sp-score.h"

#include "model/constraints/sp-constraint.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

guint64
sp_score_sum_site_memory (const SpPlacement *placement, SpSite site)
{
  guint64 sum = 0;

  for (SpTaskId task = sp_placement_first_at (placement, site); task != SP_NO_TASK;
       task = sp_placement_next_at (placement, task))
    if (!g_uint64_checked_add (&sum, sum, sp_workload_task (placement->workload, task)->memory_bytes))
      return G_MAXUINT64;

  return sum;
}

void
sp_score_count_site_faults (SpScore *self, const SpPlacement *placement)
{
  const SpTarget *target = placement->target;

  self->n_misplaced = 0;
  self->n_over_memory = 0;
  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      SpSite site = placement->sites[task];

      if (!sp_target_is_available (target, site))
        self->n_misplaced++;
      else if (sp_placement_first_at (placement, site) == task)
        {
          guint count = sp_placement_count_at (placement, site);

          self->n_misplaced += count - MIN (count, target->stated.tasks_per_site);
          if (target->stated.site_memory_bytes > 0)
            self->n_over_memory
                += sp_score_sum_site_memory (placement, site) > target->stated.site_memory_bytes;
        }
    }
}

SpEvaluator *
sp_score_new_evaluator (SpPlacement *placement, SpObjective objective)
{
  return objective == SP_OBJECTIVE_BYTE_HOPS ? sp_evaluator_new_quick (placement)
                                             : sp_evaluator_new (placement);
}

SpScore
sp_score_measure (const SpEvaluator *evaluator, SpObjective objective)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  SpScore score = { 0 };

  sp_score_count_site_faults (&score, placement);
  for (guint constraint = 0; constraint < placement->workload->stated.constraints->len; constraint++)
    score.n_broken_constraints += !sp_constraint_holds (placement, constraint);

  sp_score_update_cost (&score, evaluator, objective);
  return score;
}

SpScore
sp_score_measure_placement (const SpPlacement *placement, SpObjective objective)
{
  g_autoptr (SpPlacement) copy = sp_placement_copy (placement);
  g_autoptr (SpEvaluator) evaluator = sp_score_new_evaluator (copy, objective);

  return sp_score_measure (evaluator, objective);
}

static double
weigh_byte_hops (const SpEvaluator *evaluator, const SpCost *cost)
{
  const SpTarget *target = sp_evaluator_get_placement (evaluator)->target;
  const guint64 *loads;
  double sum = (double) cost->totals[SP_TOTAL_BYTE_HOPS];

  if (cost->totals[SP_TOTAL_CHIP_LINK_BYTES] == 0)
    return sum;

  loads = sp_evaluator_get_loads (evaluator, SP_ALL_PHASES);
  for (guint link = 0; link < target->stated.chip_links->len; link++)
    {
      guint64 bytes = loads[sp_resource_cable (target, link, 0)] + loads[sp_resource_cable (target, link, 1)];

      sum += (double) bytes * sp_chip_link_get_slowness (target, link);
    }

  return sum;
}

void
sp_score_update_cost (SpScore *self, const SpEvaluator *evaluator, SpObjective objective)
{
  self->cost = *sp_evaluator_get_cost (evaluator);
  if (objective == SP_OBJECTIVE_BYTE_HOPS)
    self->value = weigh_byte_hops (evaluator, &self->cost);
  else if (objective == SP_OBJECTIVE_THROUGHPUT)
    self->value = sp_evaluator_get_interval_cycles (evaluator);
  else
    self->value = objective == SP_OBJECTIVE_LATENCY ? self->cost.pass_cycles : self->cost.cycles;
}

guint
sp_score_count_errors (const SpScore *self)
{
  return self->n_misplaced + self->n_over_memory + self->n_broken_constraints
         + self->cost.faults[SP_FAULT_NO_ROUTE] + self->cost.faults[SP_FAULT_NOT_ADJACENT];
}

int
sp_score_compare (const SpScore *a, const SpScore *b, SpObjective objective)
{
  if (a->n_misplaced != b->n_misplaced)
    return COMPARE (a->n_misplaced, b->n_misplaced);
  if (sp_score_count_errors (a) != sp_score_count_errors (b))
    return COMPARE (sp_score_count_errors (a), sp_score_count_errors (b));
  if (objective != SP_OBJECTIVE_CYCLES && a->value != b->value)
    return COMPARE (a->value, b->value);

  return sp_cost_compare (&a->cost, &b->cost);
}

gboolean
sp_score_is_admissible (const SpScore *self, const SpScore *input, const SpMobility *mobility)
{
  const guint *faults = self->cost.faults;
  const guint *known = input->cost.faults;

  if (self->n_misplaced > input->n_misplaced || self->n_over_memory > input->n_over_memory
      || self->n_broken_constraints > input->n_broken_constraints)
    return FALSE;

  /* The flows of a task that was off the target had no route, so their faults were there but uncounted. */
  if (self->cost.n_outside < input->cost.n_outside)
    return TRUE;

  return faults[SP_FAULT_NO_ROUTE] <= known[SP_FAULT_NO_ROUTE]
         && faults[SP_FAULT_NOT_ADJACENT] <= known[SP_FAULT_NOT_ADJACENT]
         && (mobility->allow_fabric || faults[SP_FAULT_NEEDS_FABRIC] <= known[SP_FAULT_NEEDS_FABRIC])
         && (faults[SP_FAULT_BROKEN_MULTICAST] == 0 || !mobility->are_all_whole);
}
