/* From an evaluator's loads to its time: each phase, a pass, the interval, and what limits each. */

#include <math.h>

#include "model/cost/sp-evaluator-private.h"

static inline guint32
count_repeats (const SpEvaluator *self, guint phase)
{
  return self->plan->has_repeats ? sp_workload_get_phase_note (self->placement->workload, phase)->repeats : 1;
}

/* Returns the congestion. */
static double
measure_phase (const SpEvaluator *self, guint index, SpPhaseLoad *load)
{
  const SpPhaseState *phase = &self->phases[index];

  *load = (SpPhaseLoad){
    .busiest_site
    = self->compute != NULL ? sp_site_compute_get_busiest (self->compute, self->placement->target, index) : 0,
    .route_latency
    = (double) sp_peaks_find (&phase->latencies, self->latencies, phase->raised_latency) / SP_TICKS_PER_CYCLE,
    .collective_latency = sp_collective_waits_sum (self->waits, index),
  };
  return sp_ledger_measure (self->ledger, index, load);
}

/* The ledger's sum of the phases counts each once. */
static SpInterval
find_busiest_with_repeats (const SpEvaluator *self)
{
  const SpTarget *target = self->placement->target;
  const guint64 *loads = sp_ledger_get_loads (self->ledger, SP_ALL_PHASES);
  SpInterval interval = { 0, { SP_LIMIT_NOTHING, 0, SP_NO_RESOURCE, SP_NO_TASK } };

  for (guint32 resource = 0; resource < target->resources.count; resource++)
    {
      double wire = 0;

      for (guint phase = 0; loads[resource] > 0 && phase < self->plan->n_phases; phase++)
        wire += (double) sp_ledger_get_wire (self->ledger, phase, resource) * count_repeats (self, phase);
      if (wire > 0 && wire / sp_resource_get_rate (target, resource) > interval.cycles)
        interval = (SpInterval){ wire / sp_resource_get_rate (target, resource),
                                 { SP_LIMIT_RESOURCE, 0, resource, SP_NO_TASK } };
    }

  return interval;
}

/* Names no resource, and no task that computes. */
static SpInterval
measure_interval (const SpEvaluator *self)
{
  SpInterval interval = { 0, { SP_LIMIT_RESOURCE, 0, SP_NO_RESOURCE, SP_NO_TASK } };
  SpPhaseLoad load = { 0 };

  sp_ledger_measure (self->ledger, SP_ALL_PHASES, &load);
  interval.cycles = load.busiest;
  if (self->plan->has_repeats)
    interval = find_busiest_with_repeats (self);

  if (self->compute != NULL)
    load.busiest_site
        = MAX (sp_site_compute_get_busiest (self->compute, self->placement->target, SP_ALL_PHASES),
               self->plan->longest_compute);
  if (load.busiest_site > interval.cycles)
    interval
        = (SpInterval){ load.busiest_site, { SP_LIMIT_COMPUTE, 0, interval.limit.resource, SP_NO_TASK } };

  for (guint phase = 0; phase < self->plan->n_phases; phase++)
    {
      const SpPhaseWork *work = &self->plan->work[phase];
      double issue = work->issue_cycles * count_repeats (self, phase);

      if (issue > interval.cycles)
        interval
            = (SpInterval){ issue, { SP_LIMIT_ISSUE, phase, interval.limit.resource, work->calling_task } };
    }

  if (self->plan->operation_cycles > interval.cycles)
    interval = (SpInterval){ self->plan->operation_cycles,
                             { SP_LIMIT_OPERATIONS, 0, interval.limit.resource, SP_NO_TASK } };
  if (self->plan->host_cycles > interval.cycles)
    interval
        = (SpInterval){ self->plan->host_cycles, { SP_LIMIT_HOST, 0, interval.limit.resource, SP_NO_TASK } };

  return interval;
}

double
sp_evaluator_get_interval_cycles (const SpEvaluator *self)
{
  return measure_interval (self).cycles;
}

SpInterval
sp_evaluator_find_interval (const SpEvaluator *self)
{
  SpInterval interval = measure_interval (self);

  interval.limit.is_shared
      = interval.limit.limit == SP_LIMIT_COMPUTE && interval.cycles > self->plan->longest_compute;
  if (interval.limit.resource == SP_NO_RESOURCE)
    interval.limit.resource = sp_ledger_find_busiest (self->ledger, SP_ALL_PHASES);
  if (interval.limit.limit == SP_LIMIT_COMPUTE)
    interval.limit.task = interval.limit.is_shared
                              ? sp_site_compute_find_task (self->compute, self->placement, SP_ALL_PHASES)
                              : self->plan->longest_task;
  if (interval.cycles == 0)
    interval.limit.limit = SP_LIMIT_NOTHING;

  return interval;
}

static void
set_pass (SpEvaluator *self, double cycles, gboolean is_pending)
{
  SpCost *cost = &self->sums.cost;
  guint64 n_more = self->placement->workload->stated.iterations - 1;

  cost->pass_cycles = cycles;
  cost->cycles = cycles + (n_more > 0 ? (double) n_more * measure_interval (self).cycles : 0);
  cost->is_pending = is_pending;
}

void
sp_evaluator_take_schedule (SpEvaluator *self, SpSchedule *schedule)
{
  double cycles = self->plan->operation_cycles + self->plan->host_cycles;

  g_clear_pointer (&self->schedule, sp_schedule_unref);
  self->schedule = schedule;
  for (guint phase = 0; phase < self->plan->n_phases; phase++)
    cycles += count_repeats (self, phase) * sp_schedule_get_cycles (schedule, phase);

  self->sums.waiting_cycles = cycles - self->sums.concurrent_cycles;
  set_pass (self, cycles, FALSE);
}

void
sp_evaluator_settle (SpEvaluator *self)
{
  if (!self->sums.cost.is_pending)
    return;

  if (self->simulator == NULL)
    self->simulator = sp_simulator_new (self->placement->target, self->plan->dependencies);
  sp_evaluator_take_schedule (self, sp_simulator_run (self->simulator, self->placement, NULL));
}

void
sp_evaluator_set_quick (SpEvaluator *self, gboolean is_quick)
{
  self->is_quick = is_quick;
  if (!is_quick)
    sp_evaluator_settle (self);
}

void
sp_evaluator_update_time (SpEvaluator *self)
{
  SpCost *cost = &self->sums.cost;
  gboolean is_dataflow = self->plan->dependencies != NULL;

  self->sums.concurrent_cycles = self->plan->operation_cycles + self->plan->host_cycles;
  cost->profiler_cycles = 0;
  cost->congestion = 0;
  for (guint i = 0; i < self->plan->n_phases; i++)
    {
      SpPhaseTime *time = &self->phases[i].time;
      SpPhaseLoad load;

      if (self->phases[i].is_touched)
        {
          time->congestion = measure_phase (self, i, &load);
          time->estimate
              = sp_time_estimate (&self->placement->target->stated.rates, &self->plan->work[i], &load);
        }

      double repeats = count_repeats (self, i);

      self->sums.concurrent_cycles += repeats * time->estimate.cycles;
      cost->profiler_cycles += is_dataflow ? 0 : repeats * time->estimate.profiler_cycles;
      cost->congestion += repeats * time->congestion;
    }

  set_pass (self, MAX (self->sums.concurrent_cycles + self->sums.waiting_cycles, 0), is_dataflow);
  if (!self->is_quick)
    sp_evaluator_settle (self);
}

SpDependencies *
sp_evaluator_get_dependencies (const SpEvaluator *self)
{
  return self->plan->dependencies;
}

SpSchedule *
sp_evaluator_get_schedule (const SpEvaluator *self)
{
  return self->schedule;
}

double
sp_evaluator_get_cycles (const SpEvaluator *self, guint phase)
{
  if (phase == SP_ALL_PHASES)
    return self->sums.cost.pass_cycles;

  return self->plan->work[phase].operation_cycles + self->plan->work[phase].host_cycles
         + (self->schedule != NULL ? sp_schedule_get_cycles (self->schedule, phase)
                                   : self->phases[phase].time.estimate.cycles);
}

SpTokenRates
sp_evaluator_get_token_rates (const SpEvaluator *self)
{
  const SpWorkloadDraft *stated = &self->placement->workload->stated;
  const SpCost *cost = &self->sums.cost;
  double each_second = 1e9 * self->placement->target->stated.rates.clock_ghz;

  if (stated->decode.users == 0 || cost->pass_cycles <= 0 || !sp_cost_is_comparable (cost))
    return (SpTokenRates){ NAN, NAN };

  return (SpTokenRates){ each_second / cost->pass_cycles, each_second * (double) stated->decode.users
                                                              * (double) stated->iterations / cost->cycles };
}

guint64 *
sp_evaluator_count_repeated_loads (const SpEvaluator *self)
{
  guint32 n_resources = self->placement->target->resources.count;
  const guint64 *once = sp_ledger_get_loads (self->ledger, SP_ALL_PHASES);
  guint64 *loads = self->plan->has_repeats ? g_new0 (guint64, n_resources) : NULL;

  for (guint phase = 0; loads != NULL && phase < self->plan->n_phases; phase++)
    {
      const guint64 *own = sp_ledger_get_loads (self->ledger, phase);
      double repeats = count_repeats (self, phase);

      for (guint32 i = 0; i < n_resources; i++)
        if (once[i] > 0)
          loads[i] = (guint64) MIN ((double) loads[i] + repeats * (double) own[i], 0x1p63);
    }

  return loads;
}

double
sp_evaluator_get_utilisation (const SpEvaluator *self, guint phase, guint32 resource)
{
  double wire = (double) sp_evaluator_get_wire (self, phase, resource);

  for (guint i = 0; phase == SP_ALL_PHASES && self->plan->has_repeats && i < self->plan->n_phases; i++)
    wire += (double) sp_evaluator_get_wire (self, i, resource) * (count_repeats (self, i) - 1);

  double busy = wire / sp_resource_get_rate (self->placement->target, resource);

  return busy > 0 ? MIN (busy / sp_evaluator_get_cycles (self, phase), 1) : 0;
}

static SpBottleneck
find_bottleneck (const SpEvaluator *self, guint phase)
{
  const SpPhaseWork *work = &self->plan->work[phase];
  SpBottleneck bottleneck = { self->phases[phase].time.estimate.limit, phase, SP_NO_RESOURCE, SP_NO_TASK };

  if (2 * (work->operation_cycles + work->host_cycles) > sp_evaluator_get_cycles (self, phase))
    bottleneck.limit = work->host_cycles > work->operation_cycles ? SP_LIMIT_HOST : SP_LIMIT_OPERATIONS;
  else if (self->schedule != NULL)
    bottleneck = sp_schedule_find_bottleneck (self->schedule, self->placement, phase);
  else if (bottleneck.limit == SP_LIMIT_ISSUE)
    bottleneck.task = work->calling_task;
  else if (bottleneck.limit == SP_LIMIT_COMPUTE)
    {
      bottleneck.is_shared = sp_site_compute_get_busiest (self->compute, self->placement->target, phase)
                             > work->compute_cycles;
      bottleneck.task = bottleneck.is_shared
                            ? sp_site_compute_find_task (self->compute, self->placement, phase)
                            : work->computing_task;
    }

  if (bottleneck.resource == SP_NO_RESOURCE)
    bottleneck.resource = sp_ledger_find_busiest (self->ledger, phase);

  return bottleneck;
}

SpBottleneck
sp_evaluator_find_pass_limit (const SpEvaluator *self)
{
  gboolean skips_host = FALSE;
  guint longest = 0;

  /* The host's one phase may be the longest, though the many that read weights take longer together. */
  if (self->plan->host_cycles > 0)
    {
      SpBreakdown parts = sp_evaluator_break_down (self, SP_ALL_PHASES);

      skips_host = sp_breakdown_find_largest (&parts) != SP_CAUSE_HOST;
    }

  for (guint i = 1; i < self->plan->n_phases; i++)
    if (!(skips_host && self->plan->work[i].host_cycles > 0)
        && count_repeats (self, i) * sp_evaluator_get_cycles (self, i)
               > count_repeats (self, longest) * sp_evaluator_get_cycles (self, longest))
      longest = i;

  return find_bottleneck (self, longest);
}

SpBottleneck
sp_evaluator_get_bottleneck (const SpEvaluator *self, guint phase)
{
  const SpCost *cost = &self->sums.cost;

  if (phase != SP_ALL_PHASES)
    return find_bottleneck (self, phase);

  return cost->cycles > 2 * cost->pass_cycles ? sp_evaluator_find_interval (self).limit
                                              : sp_evaluator_find_pass_limit (self);
}

static SpBreakdown
break_down_traffic (const SpEvaluator *self, guint phase)
{
  const SpTarget *target = self->placement->target;
  SpPhaseLoad load;

  if (self->schedule != NULL)
    return sp_schedule_break_down (self->schedule, self->placement, phase);

  measure_phase (self, phase, &load);
  return sp_time_break_down (&target->stated.rates, &self->plan->work[phase], &load,
                             sp_cause_of_resource (target, sp_ledger_find_busiest (self->ledger, phase)));
}

static SpBreakdown
break_down_phase (const SpEvaluator *self, guint phase)
{
  SpBreakdown parts = break_down_traffic (self, phase);

  parts.of[SP_CAUSE_OPERATIONS] = self->plan->work[phase].operation_cycles;
  parts.of[SP_CAUSE_HOST] = self->plan->work[phase].host_cycles;
  return parts;
}

static void
add_later_iterations (const SpEvaluator *self, SpBreakdown *parts)
{
  SpInterval interval = sp_evaluator_find_interval (self);
  double n_more = (double) (self->placement->workload->stated.iterations - 1);
  double shared = MAX (interval.cycles - self->plan->longest_compute, 0);

  if (interval.limit.limit == SP_LIMIT_RESOURCE)
    parts->of[sp_cause_of_resource (self->placement->target, interval.limit.resource)]
        += n_more * interval.cycles;
  else if (interval.limit.limit == SP_LIMIT_ISSUE)
    parts->of[SP_CAUSE_ISSUE] += n_more * interval.cycles;
  else if (interval.limit.limit == SP_LIMIT_OPERATIONS)
    parts->of[SP_CAUSE_OPERATIONS] += n_more * interval.cycles;
  else if (interval.limit.limit == SP_LIMIT_HOST)
    parts->of[SP_CAUSE_HOST] += n_more * interval.cycles;
  else
    {
      parts->of[SP_CAUSE_SHARED_SITES] += n_more * shared;
      parts->of[SP_CAUSE_COMPUTE] += n_more * (interval.cycles - shared);
    }
}

/* A pending time has no schedule yet, so it is split as the latest was. */
static void
scale_to_pending (const SpEvaluator *self, SpBreakdown *parts)
{
  double sum = 0;

  for (SpCause cause = 0; cause < SP_N_CAUSES; cause++)
    sum += parts->of[cause];
  for (SpCause cause = 0; sum > 0 && cause < SP_N_CAUSES; cause++)
    parts->of[cause] *= self->sums.cost.pass_cycles / sum;
}

SpBreakdown
sp_evaluator_break_down (const SpEvaluator *self, guint phase)
{
  SpBreakdown whole = { { 0 } };

  if (phase != SP_ALL_PHASES)
    return break_down_phase (self, phase);

  for (guint i = 0; i < self->plan->n_phases; i++)
    {
      SpBreakdown parts = break_down_phase (self, i);

      for (SpCause cause = 0; cause < SP_N_CAUSES; cause++)
        whole.of[cause] += count_repeats (self, i) * parts.of[cause];
    }

  if (self->sums.cost.is_pending)
    scale_to_pending (self, &whole);
  if (self->placement->workload->stated.iterations > 1)
    add_later_iterations (self, &whole);
  return whole;
}
