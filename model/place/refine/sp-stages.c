#include "model/place/refine/sp-stages.h"

#include <math.h>

/* Stages times resources. Past this, neighbouring depths share a stage. */
#define MAX_COUNTERS 4000000

/* A weight falls towards the least as the slack grows past this share of the phase. */
#define SLACK_SHARE 0.1
#define LEAST_WEIGHT 0.5

static SpStaged
stage_by_phase (const SpWorkload *workload, guint32 phase, gboolean is_one)
{
  guint index = MIN (sp_workload_phase_index (workload, phase), workload->phases->len - 1);

  return (SpStaged){ is_one ? 0 : index, (float) sp_workload_get_phase_note (workload, index)->repeats };
}

/* The activities, each after all that it waits for. Sets their @depths, which go on from phase to phase. */
static guint32 *
sort_by_dependency (const SpDependencies *graph, guint32 *depths)
{
  guint32 *order = g_new0 (guint32, graph->n_activities + 1);
  g_autofree guint32 *n_awaited = g_memdup2 (graph->n_inputs, (graph->n_activities + 1) * sizeof (guint32));
  guint n_sorted = 0;

  for (guint phase = 0; phase < graph->n_phases; phase++)
    {
      guint32 first_depth = n_sorted > 0 ? depths[order[n_sorted - 1]] + 1 : 0;

      for (guint32 id = graph->first_of_phase[phase]; id < graph->first_of_phase[phase + 1]; id++)
        if (n_awaited[id] == 0)
          depths[order[n_sorted++] = id] = first_depth;

      for (guint32 i = graph->first_of_phase[phase]; i < n_sorted; i++)
        for (guint32 j = graph->first_successor[order[i]]; j < graph->first_successor[order[i] + 1]; j++)
          if (graph->successors[j] != SP_NO_ACTIVITY && --n_awaited[graph->successors[j]] == 0)
            depths[order[n_sorted++] = graph->successors[j]] = depths[order[i]] + 1;
    }

  return order;
}

/* By how much @id could end later without delaying its phase, given the same of its successors. */
static double
find_slack (const SpSchedule *schedule, guint32 id, double phase_cycles, const double *slacks)
{
  const SpDependencies *graph = schedule->dependencies;
  double latest_end = phase_cycles;

  for (guint32 i = graph->first_successor[id]; i < graph->first_successor[id + 1]; i++)
    if (graph->successors[i] != SP_NO_ACTIVITY)
      latest_end
          = MIN (latest_end, schedule->timings[graph->successors[i]].ready + slacks[graph->successors[i]]);

  return latest_end - schedule->timings[id].end;
}

static void
stage_by_depth (SpStages *self, const SpSchedule *schedule, const SpPlacement *placement)
{
  const SpDependencies *graph = schedule->dependencies;
  g_autofree guint32 *depths = g_new0 (guint32, graph->n_activities + 1);
  g_autofree guint32 *order = sort_by_dependency (graph, depths);
  g_autofree double *slacks = g_new0 (double, graph->n_activities + 1);
  guint64 n_depths = depths[order[MAX (graph->n_activities, 1) - 1]] + 1;
  guint phase = graph->n_phases - 1;

  self->n_stages = (guint) CLAMP (MAX_COUNTERS / placement->target->resources.count, 1, n_depths);
  for (guint32 i = graph->n_activities; i-- > 0;)
    {
      SpActivity activity = graph->activities[order[i]];

      while (i < graph->first_of_phase[phase])
        phase--;

      double cycles = MAX (sp_schedule_get_cycles (schedule, phase), 1);

      slacks[order[i]] = find_slack (schedule, order[i], cycles, slacks);

      double weight = LEAST_WEIGHT + (1 - LEAST_WEIGHT) * exp (-slacks[order[i]] / (SLACK_SHARE * cycles));
      SpStaged staged
          = { (guint32) (depths[order[i]] * (guint64) self->n_stages / n_depths),
              (float) (weight * sp_workload_get_phase_note (placement->workload, phase)->repeats) };

      if (activity.kind == SP_ACTIVITY_FLOW)
        self->flows[activity.index] = staged;
      else if (activity.kind == SP_ACTIVITY_STEP)
        self->steps[sp_stages_index_step (placement->workload, activity.index, activity.step)] = staged;
    }
}

SpStages
sp_stages_find (const SpEvaluator *evaluator, SpObjective objective)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  const SpWorkload *workload = placement->workload;
  const SpCost *cost = sp_evaluator_get_cost (evaluator);
  gboolean is_one = objective == SP_OBJECTIVE_THROUGHPUT
                    || (objective == SP_OBJECTIVE_CYCLES && cost->cycles > 2 * cost->pass_cycles);
  SpStages self = { is_one ? 1 : workload->phases->len, g_new0 (SpStaged, workload->stated.flows->len + 1),
                    g_new0 (SpStaged, workload->stated.steps->len + placement->n_tasks + 1) };

  if (!is_one && sp_evaluator_get_schedule (evaluator) != NULL)
    {
      stage_by_depth (&self, sp_evaluator_get_schedule (evaluator), placement);
      return self;
    }

  for (guint i = 0; i < workload->stated.flows->len; i++)
    self.flows[i] = stage_by_phase (workload, sp_workload_flow (workload, i)->phase, is_one);
  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    for (guint i = 0; i < sp_workload_get_n_steps (workload, task); i++)
      self.steps[sp_stages_index_step (workload, task, i)]
          = stage_by_phase (workload, sp_workload_get_step (workload, task, i).phase, is_one);

  return self;
}

void
sp_stages_clear (SpStages *self)
{
  g_free (self->flows);
  g_free (self->steps);
}
