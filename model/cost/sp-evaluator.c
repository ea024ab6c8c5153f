#include "model/cost/sp-evaluator.h"
#include "model/cost/sp-collective-waits.h"
#include "model/cost/sp-ledger.h"
#include "model/cost/sp-peaks.h"
#include "model/time/sp-pattern.h"

/* Latencies are kept as whole numbers of ticks, so that sums can be undone exactly. */
#define TICKS_PER_CYCLE 256

/* A proposal that touches more flows is counted from scratch: its journal would dwarf the loads. */
#define MAX_JOURNALLED_FLOWS 50000

typedef struct
{
  SpEstimate estimate;
  double congestion;
} PhaseTime;

typedef struct
{
  PhaseTime time;
  PhaseTime committed_time;
  SpPeaks latencies;
  guint64 raised_latency;
  gboolean is_touched;
} Phase;

typedef struct
{
  guint32 flow;
  guint32 phase;
  guint64 old_latency;
} TouchedFlow;

typedef struct
{
  SpCost cost;
} Sums;

struct _SpEvaluator
{
  SpPlacement *placement;
  SpPlan *plan;
  SpLedger *ledger;
  SpCollectiveWaits *waits;
  SpRoute *route;
  Phase *phases;
  guint64 *latencies; /* by flow, and then the bounds of each phase's peaks */
  gsize latencies_size;
  Sums sums;

  /* The open proposal */
  gboolean proposal_open;
  gboolean was_recounted;
  Sums committed_sums;
  GArray *moves_back;          /* SpMove */
  GArray *touched_flows;       /* TouchedFlow */
  GArray *touched_collectives; /* guint32 */
  guint8 *is_touched;          /* by flow, and then by collective */
};

static inline guint64
to_ticks (double cycles)
{
  return (guint64) (gint64) MIN (cycles * TICKS_PER_CYCLE + 0.5, 0x1p62);
}

/* Adds the latest route to the sums if @sign is 1, and takes it out if @sign is -1. */
static inline void
sum_route (SpEvaluator *self, int sign)
{
  const SpRoute *route = self->route;
  SpCost *cost = &self->sums.cost;

  cost->totals[SP_TOTAL_BYTE_HOPS] += sign * route->byte_hops;
  cost->totals[SP_TOTAL_CHIP_LINK_BYTES] += sign * route->chip_link_bytes;
  cost->totals[SP_TOTAL_MEMORY_BYTES] += sign * route->relayed_memory_bytes;
  for (guint fault = 0; route->faults != 0 && fault < SP_N_FAULTS; fault++)
    cost->faults[fault] += sign * ((route->faults >> fault) & 1);
}

static inline void
post_flow (SpEvaluator *self, guint32 flow, guint phase, int sign)
{
  const SpSliceShares *shares = self->plan->shares != NULL ? &self->plan->shares[flow] : NULL;

  sp_route_flow (self->route, self->placement, &self->plan->flows[flow]);
  sum_route (self, sign);
  if (sign < 0)
    {
      sp_ledger_remove (self->ledger, phase, self->route, shares);
      return;
    }

  sp_ledger_add (self->ledger, phase, self->route, shares);
  self->latencies[flow] = to_ticks (self->route->latency);
  self->phases[phase].raised_latency = MAX (self->phases[phase].raised_latency, self->latencies[flow]);
}

static void
post_collective (SpEvaluator *self, guint32 index, int sign)
{
  sp_route_collective (self->route, self->placement,
                       &g_array_index (self->placement->workload->stated.collectives, SpCollective, index));
  sum_route (self, sign);
  self->sums.cost.totals[SP_TOTAL_COLLECTIVE_HOPS] += sign * (guint64) self->route->collective_hops;
  (sign < 0 ? sp_ledger_remove : sp_ledger_add) (
      self->ledger, sp_collective_waits_get_phase (self->waits, index), self->route, NULL);
  if (sign > 0)
    sp_collective_waits_set (self->waits, index, self->route->latency);
}

static PhaseTime
time_phase (const SpEvaluator *self, guint index)
{
  const Phase *phase = &self->phases[index];
  SpPhaseLoad load = {
    .route_latency
    = (double) sp_peaks_find (&phase->latencies, self->latencies, phase->raised_latency) / TICKS_PER_CYCLE,
    .collective_latency = sp_collective_waits_sum (self->waits, index),
  };
  PhaseTime time = { .congestion = sp_ledger_measure (self->ledger, index, &load) };

  time.estimate = sp_time_estimate (&self->placement->target->stated.rates, &self->plan->work[index], &load);
  return time;
}

/* Brings the figures that are not plain sums up to date with the loads. */
static void
update_cost (SpEvaluator *self)
{
  SpCost *cost = &self->sums.cost;

  cost->totals[SP_TOTAL_BUSIEST_LINK_BYTES] = sp_ledger_get_busiest_link (self->ledger, SP_ALL_PHASES);
  cost->totals[SP_TOTAL_BUSIEST_CHIP_LINK_BYTES] = sp_ledger_get_busiest_cable (self->ledger, SP_ALL_PHASES);
  cost->cycles = 0;
  cost->profiler_cycles = 0;
  cost->congestion = 0;

  for (guint i = 0; i < self->plan->n_phases; i++)
    {
      if (self->phases[i].is_touched)
        self->phases[i].time = time_phase (self, i);
      cost->cycles += self->phases[i].time.estimate.cycles;
      cost->profiler_cycles += self->phases[i].time.estimate.profiler_cycles;
      cost->congestion += self->phases[i].time.congestion;
    }
}

static void
close_phases (SpEvaluator *self, gboolean keep)
{
  (keep ? sp_collective_waits_commit : sp_collective_waits_revert) (self->waits);
  for (Phase *phase = self->phases; phase < self->phases + self->plan->n_phases; phase++)
    {
      phase->time = phase->committed_time = keep ? phase->time : phase->committed_time;
      phase->raised_latency = 0;
      phase->is_touched = FALSE;
    }
}

static void
count_from_scratch (SpEvaluator *self)
{
  const SpPlacement *placement = self->placement;
  SpCost *cost = &self->sums.cost;

  self->sums = (Sums){ 0 };
  cost->is_lower_bound = placement->workload->stated.is_lower_bound;
  cost->totals[SP_TOTAL_BYTES] = placement->workload->bytes;
  cost->totals[SP_TOTAL_MEMORY_BYTES] = placement->workload->memory_bytes;
  cost->totals[SP_TOTAL_OPERAND_TILES] = placement->workload->operand_tiles;
  for (SpTaskId task = sp_placement_first_outside (placement); task != SP_NO_TASK;
       task = placement->next[task])
    cost->n_outside++;

  sp_ledger_begin_count (self->ledger);
  for (guint phase = 0; phase < self->plan->n_phases; phase++)
    {
      const SpPeaks *latencies = &self->phases[phase].latencies;

      for (guint32 flow = self->plan->first_flow[phase]; flow < self->plan->first_flow[phase + 1]; flow++)
        post_flow (self, flow, phase, 1);
      sp_peaks_update (latencies, self->latencies, 0, latencies->count);
      self->phases[phase].is_touched = TRUE;
    }
  for (guint32 i = 0; i < placement->workload->stated.collectives->len; i++)
    post_collective (self, i, 1);
  sp_ledger_end_count (self->ledger);

  update_cost (self);
  close_phases (self, TRUE);
}

static void
add_working_space (SpEvaluator *self)
{
  self->route = sp_route_new_timed ();
  self->touched_collectives = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->is_touched
      = g_new0 (guint8, self->plan->n_flows + self->placement->workload->stated.collectives->len + 1);
}

SpEvaluator *
sp_evaluator_new (SpPlacement *placement)
{
  SpEvaluator *self = g_new0 (SpEvaluator, 1);
  SpPlan *plan = sp_plan_new (placement->target, placement->workload);

  self->placement = sp_placement_ref (placement);
  self->plan = plan;
  self->ledger = sp_ledger_new (placement->target, plan->n_phases, plan->shares != NULL);
  self->waits = sp_collective_waits_new (placement->workload);
  self->moves_back = g_array_new (FALSE, FALSE, sizeof (SpMove));
  self->touched_flows = g_array_new (FALSE, FALSE, sizeof (TouchedFlow));
  add_working_space (self);

  self->phases = g_new0 (Phase, plan->n_phases);
  self->latencies_size = plan->n_flows;
  for (guint i = 0; i < plan->n_phases; i++)
    self->phases[i].latencies = sp_peaks_lay_out (
        plan->first_flow[i], 1, plan->first_flow[i + 1] - plan->first_flow[i], &self->latencies_size);
  self->latencies = g_new0 (guint64, self->latencies_size);

  count_from_scratch (self);
  return self;
}

SpEvaluator *
sp_evaluator_copy (const SpEvaluator *self)
{
  SpEvaluator *copy = g_memdup2 (self, sizeof *self);

  copy->placement = sp_placement_copy (self->placement);
  copy->plan = sp_plan_ref (self->plan);
  copy->ledger = sp_ledger_copy (self->ledger);
  copy->waits = sp_collective_waits_copy (self->waits);
  copy->phases = g_memdup2 (self->phases, self->plan->n_phases * sizeof (Phase));
  copy->latencies = g_memdup2 (self->latencies, self->latencies_size * sizeof (guint64));
  copy->moves_back = g_array_copy (self->moves_back);
  copy->touched_flows = g_array_copy (self->touched_flows);
  add_working_space (copy);

  if (copy->proposal_open)
    sp_evaluator_revert (copy);

  return copy;
}

void
sp_evaluator_free (SpEvaluator *self)
{
  sp_ledger_free (self->ledger);
  sp_collective_waits_free (self->waits);
  sp_plan_unref (self->plan);
  sp_placement_unref (self->placement);
  sp_route_free (self->route);
  g_free (self->phases);
  g_free (self->latencies);
  g_array_unref (self->moves_back);
  g_array_unref (self->touched_flows);
  g_array_unref (self->touched_collectives);
  g_free (self->is_touched);
  g_free (self);
}

static void
collect_flows_of (SpEvaluator *self, SpTaskId task)
{
  guint n_flows;
  const guint32 *flows = sp_task_index_get (&self->plan->flows_of, task, &n_flows);
  guint n_touched = self->touched_flows->len;
  TouchedFlow *touched = (TouchedFlow *) g_array_set_size (self->touched_flows, n_touched + n_flows)->data;

  for (guint i = 0; i < n_flows; i++)
    {
      guint32 flow = flows[i];

      if (self->is_touched[flow])
        continue;

      guint phase = self->plan->n_phases == 1
                        ? 0
                        : sp_workload_phase_index (self->placement->workload, self->plan->flows[flow].phase);

      __builtin_prefetch (&self->plan->flows[flow]);
      __builtin_prefetch (&self->plan->flows[flow].noc);
      self->is_touched[flow] = TRUE;
      self->phases[phase].is_touched = TRUE;
      touched[n_touched++] = (TouchedFlow){ flow, phase, self->latencies[flow] };
    }

  g_array_set_size (self->touched_flows, n_touched);
}

static void
collect_collectives_of (SpEvaluator *self, SpTaskId task)
{
  guint8 *is_touched = self->is_touched + self->plan->n_flows;
  guint n_collectives;
  const guint32 *collectives
      = sp_task_index_get (&self->placement->workload->collectives_of, task, &n_collectives);

  for (guint i = 0; i < n_collectives; i++)
    if (!is_touched[collectives[i]])
      {
        is_touched[collectives[i]] = TRUE;
        self->phases[sp_collective_waits_get_phase (self->waits, collectives[i])].is_touched = TRUE;
        g_array_append_val (self->touched_collectives, collectives[i]);
      }
}

/* Collected first: a flow between two moved tasks must be re-routed only once. */
static void
collect_touched (SpEvaluator *self, const SpMove *moves, gsize n_moves)
{
  g_array_set_size (self->touched_flows, 0);
  g_array_set_size (self->touched_collectives, 0);

  for (gsize i = 0; i < n_moves && self->touched_flows->len <= MAX_JOURNALLED_FLOWS; i++)
    {
      collect_flows_of (self, moves[i].task);
      collect_collectives_of (self, moves[i].task);
    }

  for (guint i = 0; i < self->touched_flows->len; i++)
    {
      guint32 flow = g_array_index (self->touched_flows, TouchedFlow, i).flow;

      /* A task's flows are scattered; fetched together, their cache misses overlap. */
      __builtin_prefetch (sp_workload_destinations (self->placement->workload, &self->plan->flows[flow]));
      self->is_touched[flow] = FALSE;
    }

  for (guint i = 0; i < self->touched_collectives->len; i++)
    self->is_touched[self->plan->n_flows + g_array_index (self->touched_collectives, guint32, i)] = FALSE;
}

static void
post_touched (SpEvaluator *self, int sign)
{
  for (guint i = 0; i < self->touched_flows->len; i++)
    {
      const TouchedFlow *touched = &g_array_index (self->touched_flows, TouchedFlow, i);

      post_flow (self, touched->flow, touched->phase, sign);
    }

  for (guint i = 0; i < self->touched_collectives->len; i++)
    post_collective (self, g_array_index (self->touched_collectives, guint32, i), sign);
}

static void
exchange_sites (SpEvaluator *self)
{
  const SpTarget *target = self->placement->target;
  SpMove *moves = (SpMove *) self->moves_back->data;

  for (guint i = 0; i < self->moves_back->len; i++)
    self->sums.cost.n_outside += sp_target_has_site (target, self->placement->sites[moves[i].task])
                                 - sp_target_has_site (target, moves[i].site);

  sp_placement_exchange (self->placement, moves, self->moves_back->len);
}

void
sp_evaluator_propose (SpEvaluator *self, const SpMove *moves, gsize n_moves)
{
  g_return_if_fail (!self->proposal_open);

  self->proposal_open = TRUE;
  self->committed_sums = self->sums;
  g_array_append_vals (g_array_set_size (self->moves_back, 0), moves, (guint) n_moves);
  collect_touched (self, moves, n_moves);

  self->was_recounted = self->touched_flows->len > MAX_JOURNALLED_FLOWS;
  if (self->was_recounted)
    {
      exchange_sites (self);
      count_from_scratch (self);
      return;
    }

  post_touched (self, -1);
  exchange_sites (self);
  post_touched (self, 1);
  sp_ledger_settle (self->ledger);
  update_cost (self);
}

void
sp_evaluator_commit (SpEvaluator *self)
{
  g_return_if_fail (self->proposal_open);

  self->proposal_open = FALSE;
  if (self->was_recounted)
    return;

  for (guint i = 0; i < self->touched_flows->len; i++)
    {
      const TouchedFlow *touched = &g_array_index (self->touched_flows, TouchedFlow, i);

      if (self->latencies[touched->flow] != touched->old_latency)
        sp_peaks_update (&self->phases[touched->phase].latencies, self->latencies,
                         touched->flow - self->plan->first_flow[touched->phase], 1);
    }

  sp_ledger_commit (self->ledger);
  close_phases (self, TRUE);
}

void
sp_evaluator_revert (SpEvaluator *self)
{
  g_return_if_fail (self->proposal_open);

  self->proposal_open = FALSE;
  exchange_sites (self);
  if (self->was_recounted)
    {
      count_from_scratch (self);
      return;
    }

  for (guint i = 0; i < self->touched_flows->len; i++)
    {
      const TouchedFlow *touched = &g_array_index (self->touched_flows, TouchedFlow, i);

      self->latencies[touched->flow] = touched->old_latency;
    }

  sp_ledger_revert (self->ledger);
  close_phases (self, FALSE);
  self->sums = self->committed_sums;
}

const SpPlacement *
sp_evaluator_get_placement (const SpEvaluator *self)
{
  return self->placement;
}

const SpCost *
sp_evaluator_get_cost (const SpEvaluator *self)
{
  return &self->sums.cost;
}

const guint64 *
sp_evaluator_get_loads (const SpEvaluator *self, guint phase)
{
  return sp_ledger_get_loads (self->ledger, phase);
}

guint64
sp_evaluator_get_wire (const SpEvaluator *self, guint phase, guint32 resource)
{
  return sp_ledger_get_wire (self->ledger, phase, resource);
}

SpPattern
sp_evaluator_get_pattern (const SpEvaluator *self)
{
  const SpCost *cost = &self->sums.cost;

  if (!sp_cost_is_complete (cost))
    return SP_PATTERN_INCOMPLETE;
  if (cost->totals[SP_TOTAL_CHIP_LINK_BYTES] > 0)
    return sp_pattern_between_chips (self->placement);

  return cost->faults[SP_FAULT_BROKEN_MULTICAST] > 0 ? SP_PATTERN_OTHER : self->plan->pattern;
}

guint64
sp_evaluator_get_busiest_link_bytes (const SpEvaluator *self, guint phase)
{
  return sp_ledger_get_busiest_link (self->ledger, phase);
}

double
sp_evaluator_get_cycles (const SpEvaluator *self, guint phase)
{
  return phase == SP_ALL_PHASES ? self->sums.cost.cycles : self->phases[phase].time.estimate.cycles;
}

double
sp_evaluator_get_utilisation (const SpEvaluator *self, guint phase, guint32 resource)
{
  double busy = (double) sp_evaluator_get_wire (self, phase, resource)
                / sp_resource_get_rate (self->placement->target, resource);

  return busy > 0 ? MIN (busy / sp_evaluator_get_cycles (self, phase), 1) : 0;
}

SpBottleneck
sp_evaluator_get_bottleneck (const SpEvaluator *self, guint phase)
{
  if (phase == SP_ALL_PHASES)
    {
      phase = 0;
      for (guint i = 1; i < self->plan->n_phases; i++)
        if (self->phases[i].time.estimate.cycles > self->phases[phase].time.estimate.cycles)
          phase = i;
    }

  const SpPhaseWork *work = &self->plan->work[phase];
  SpBottleneck bottleneck = { self->phases[phase].time.estimate.limit, phase,
                              sp_ledger_find_busiest (self->ledger, phase), SP_NO_TASK };

  if (bottleneck.limit == SP_LIMIT_ISSUE)
    bottleneck.task = work->calling_task;
  if (bottleneck.limit == SP_LIMIT_COMPUTE)
    bottleneck.task = work->computing_task;

  return bottleneck;
}

SpCost
sp_evaluator_recount (const SpEvaluator *self)
{
  g_autoptr (SpPlacement) placement = sp_placement_copy (self->placement);
  g_autoptr (SpEvaluator) fresh = sp_evaluator_new (placement);

  return fresh->sums.cost;
}
