#include "model/timeline/sp-moment.h"

static void
count_transfers (SpMoment *self, const SpSchedule *schedule, const SpPlacement *placement, double time)
{
  const SpDependencies *graph = schedule->dependencies;
  g_autoptr (SpRoute) route = sp_route_new ();

  for (guint32 id = graph->first_of_phase[self->phase]; id < graph->first_of_phase[self->phase + 1]; id++)
    {
      const SpTiming *timing = &schedule->timings[id];
      SpActivity activity = graph->activities[id];

      if (activity.kind == SP_ACTIVITY_STEP || time < timing->start || time >= timing->sent)
        continue;

      if (activity.kind == SP_ACTIVITY_FLOW)
        sp_route_flow (route, placement, sp_workload_flow (placement->workload, activity.index));
      else
        sp_route_collective (route, placement, sp_workload_collective (placement->workload, activity.index));

      for (const SpRun *run = route->runs; run < route->runs + route->n_runs; run++)
        for (guint32 i = 0; i < run->count; i++)
          self->bytes[run->first + i]
              += (guint64) (SP_MOMENT_CYCLES * (double) run->bytes / (timing->sent - timing->start));
    }
}

static void
count_loads (SpMoment *self, const SpEvaluator *evaluator, double time)
{
  const SpTarget *target = sp_evaluator_get_placement (evaluator)->target;
  const guint64 *loads = sp_evaluator_get_loads (evaluator, self->phase);
  double cycles = sp_evaluator_get_cycles (evaluator, self->phase);

  for (guint32 resource = 0; resource < target->resources.count; resource++)
    if (loads[resource] > 0
        && time < cycles * sp_evaluator_get_utilisation (evaluator, self->phase, resource))
      self->bytes[resource] = (guint64) (SP_MOMENT_CYCLES * (double) loads[resource] / cycles);
}

SpMoment *
sp_moment_new (const SpEvaluator *evaluator, double cycles)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  SpMoment *self = g_new0 (SpMoment, 1);
  double repeats;

  self->cycles = cycles;
  self->bytes = g_new0 (guint64, placement->target->resources.count);
  for (;; self->phase++)
    {
      repeats = sp_workload_get_phase_note (placement->workload, self->phase)->repeats;

      double length = repeats * sp_evaluator_get_cycles (evaluator, self->phase);

      if (cycles < length || self->phase + 1 == placement->workload->phases->len)
        break;
      cycles -= length;
    }

  double time = cycles / repeats - sp_evaluator_break_down (evaluator, self->phase).of[SP_CAUSE_OPERATIONS];

  if (sp_evaluator_get_schedule (evaluator) != NULL)
    count_transfers (self, sp_evaluator_get_schedule (evaluator), placement, time);
  else if (time >= 0)
    count_loads (self, evaluator, time);

  return self;
}

void
sp_moment_free (SpMoment *self)
{
  g_free (self->bytes);
  g_free (self);
}
