/* Sorts a workload's flows and steps into stages: those of one stage compete, and the stages' times add up.
 */
#pragma once

#include "model/cost/sp-evaluator.h"
#include "model/include/sp-document.h"

typedef struct
{
  guint32 stage;
  float weight; /* how much its time matters */
} SpStaged;

typedef struct
{
  guint n_stages;
  SpStaged *flows;
  SpStaged *steps; /* by sp_stages_index_step() */
} SpStages;

/* The stages are the phases or, with a schedule, the depths of dependency, where what has slack weighs less.
 * For throughput there is one, as the iterations overlap. */
SpStages sp_stages_find (const SpEvaluator *evaluator, SpObjective objective);
void sp_stages_clear (SpStages *self);

static inline guint
sp_stages_index_step (const SpWorkload *workload, SpTaskId task, guint step)
{
  const SpTask *owner = sp_workload_task (workload, task);

  return owner->n_steps > 0 ? owner->first_step + step : workload->stated.steps->len + task;
}
