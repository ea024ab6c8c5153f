#include "model/cost/sp-evaluator-private.h"
#include "model/time/sp-pattern.h"

/* A proposal that touches more flows is counted from scratch: its journal would dwarf the loads. */
#define MAX_JOURNALLED_FLOWS 50000

/* In the time of routing one flow during a recount: a flow of a proposal, and clearing and scanning loads. */
#define ROUTES_PER_PROPOSED 3
#define LOADS_PER_ROUTE 32

typedef struct
{
  guint32 flow;
  guint32 phase;
  guint64 old_latency;
} TouchedFlow;

static inline guint64
to_ticks (double cycles)
{
  return (guint64) (gint64) MIN (cycles * SP_TICKS_PER_CYCLE + 0.5, 0x1p62);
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

/* Brings the figures that are not plain sums up to date with the loads. */
static void
update_cost (SpEvaluator *self)
{
  SpCost *cost = &self->sums.cost;

  cost->totals[SP_TOTAL_BUSIEST_LINK_BYTES] = sp_ledger_get_busiest_link (self->ledger, SP_ALL_PHASES);
  cost->totals[SP_TOTAL_BUSIEST_CHIP_LINK_BYTES] = sp_ledger_get_busiest_cable (self->ledger, SP_ALL_PHASES);
  sp_evaluator_update_time (self);
}

static void
close_phases (SpEvaluator *self, gboolean keep)
{
  (keep ? sp_collective_waits_commit : sp_collective_waits_revert) (self->waits);
  for (SpPhaseState *phase = self->phases; phase < self->phases + self->plan->n_phases; phase++)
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

  self->sums = (SpSums){ .waiting_cycles = self->sums.waiting_cycles };
  cost->has_cycle = self->plan->dependencies != NULL && self->plan->dependencies->cycles->len > 0;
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

static SpEvaluator *
new_evaluator (SpPlacement *placement, gboolean is_quick)
{
  SpEvaluator *self = g_new0 (SpEvaluator, 1);
  SpPlan *plan = sp_plan_new (placement->target, placement->workload);

  self->placement = sp_placement_ref (placement);
  self->plan = plan;
  self->is_quick = is_quick;
  self->compute = plan->has_compute ? sp_site_compute_new (placement) : NULL;
  self->ledger = sp_ledger_new (placement->target, plan->n_phases, plan->shares != NULL);
  self->waits = sp_collective_waits_new (placement->workload);
  self->moves_back = g_array_new (FALSE, FALSE, sizeof (SpMove));
  self->touched_flows = g_array_new (FALSE, FALSE, sizeof (TouchedFlow));
  add_working_space (self);

  self->phases = g_new0 (SpPhaseState, plan->n_phases);
  self->latencies_size = plan->n_flows;
  for (guint i = 0; i < plan->n_phases; i++)
    self->phases[i].latencies = sp_peaks_lay_out (
        plan->first_flow[i], 1, plan->first_flow[i + 1] - plan->first_flow[i], &self->latencies_size);
  self->latencies = g_new0 (guint64, self->latencies_size);

  count_from_scratch (self);
  return self;
}

SpEvaluator *
sp_evaluator_new (SpPlacement *placement)
{
  return new_evaluator (placement, FALSE);
}

SpEvaluator *
sp_evaluator_new_quick (SpPlacement *placement)
{
  return new_evaluator (placement, TRUE);
}

static SpSchedule *
share_schedule (SpSchedule *schedule)
{
  return schedule != NULL ? sp_schedule_ref (schedule) : NULL;
}

SpEvaluator *
sp_evaluator_copy (const SpEvaluator *self)
{
  SpEvaluator *copy = g_memdup2 (self, sizeof *self);

  copy->placement = sp_placement_copy (self->placement);
  copy->plan = sp_plan_ref (self->plan);
  copy->ledger = sp_ledger_copy (self->ledger);
  copy->waits = sp_collective_waits_copy (self->waits);
  copy->phases = g_memdup2 (self->phases, self->plan->n_phases * sizeof (SpPhaseState));
  copy->latencies = g_memdup2 (self->latencies, self->latencies_size * sizeof (guint64));
  copy->moves_back = g_array_copy (self->moves_back);
  copy->touched_flows = g_array_copy (self->touched_flows);
  copy->compute = self->compute != NULL ? sp_site_compute_copy (self->compute) : NULL;
  copy->simulator = NULL;
  copy->schedule = share_schedule (self->schedule);
  copy->committed_schedule = share_schedule (self->committed_schedule);
  add_working_space (copy);

  if (copy->proposal_open)
    sp_evaluator_revert (copy);

  return copy;
}

void
sp_evaluator_free (SpEvaluator *self)
{
  g_clear_pointer (&self->compute, sp_site_compute_free);
  g_clear_pointer (&self->simulator, sp_simulator_free);
  g_clear_pointer (&self->schedule, sp_schedule_unref);
  g_clear_pointer (&self->committed_schedule, sp_schedule_unref);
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

static void
collect_steps_of (SpEvaluator *self, SpTaskId task)
{
  const SpWorkload *workload = self->placement->workload;

  for (guint i = 0; self->compute != NULL && i < sp_workload_get_n_steps (workload, task); i++)
    {
      SpTaskStep step = sp_workload_get_step (workload, task, i);

      if (sp_task_step_computes (step))
        self->phases[sp_workload_phase_index (workload, step.phase)].is_touched = TRUE;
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
      collect_steps_of (self, moves[i].task);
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

  for (guint i = 0; self->compute != NULL && i < self->moves_back->len; i++)
    sp_site_compute_move (self->compute, self->placement, moves[i].task, moves[i].site);

  sp_placement_exchange (self->placement, moves, self->moves_back->len);
}

void
sp_evaluator_propose (SpEvaluator *self, const SpMove *moves, gsize n_moves)
{
  g_return_if_fail (!self->proposal_open);

  self->proposal_open = TRUE;
  self->committed_sums = self->sums;
  self->committed_schedule = share_schedule (self->schedule);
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
  g_clear_pointer (&self->committed_schedule, sp_schedule_unref);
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
  g_clear_pointer (&self->schedule, sp_schedule_unref);
  self->schedule = g_steal_pointer (&self->committed_schedule);
  if (self->was_recounted)
    {
      count_from_scratch (self);
      self->sums = self->committed_sums;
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

void
sp_evaluator_jump (SpEvaluator *self, const SpSite *sites)
{
  const SpPlacement *placement = self->placement;
  SpMove *moves = (SpMove *) g_array_set_size (self->moves_back, placement->n_tasks)->data;
  gsize n_routes = self->plan->n_flows + placement->workload->stated.members->len;
  gsize n_touched = 0;
  guint n_moves = 0;

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    if (!sp_site_equal (sites[task], placement->sites[task]))
      {
        guint n_flows;
        guint n_collectives;

        sp_task_index_get (&self->plan->flows_of, task, &n_flows);
        sp_task_index_get (&placement->workload->collectives_of, task, &n_collectives);
        n_touched += n_flows + n_collectives;
        moves[n_moves++] = (SpMove){ task, sites[task] };
      }

  g_array_set_size (self->moves_back, n_moves);
  gsize n_loads = (gsize) placement->target->resources.count * self->plan->n_phases;

  if (ROUTES_PER_PROPOSED * MIN (n_touched, n_routes) < n_routes + n_loads / LOADS_PER_ROUTE)
    {
      g_autofree SpMove *proposed = g_memdup2 (moves, n_moves * sizeof (SpMove));

      sp_evaluator_propose (self, proposed, n_moves);
      sp_evaluator_commit (self);
      return;
    }

  sp_placement_exchange (self->placement, moves, n_moves);
  if (self->compute != NULL)
    {
      sp_site_compute_free (self->compute);
      self->compute = sp_site_compute_new (placement);
    }
  count_from_scratch (self);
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
  if (self->plan->dependencies != NULL || self->placement->workload->stated.iterations > 1)
    return SP_PATTERN_OTHER;
  if (self->placement->workload->stated.decode.users > 0)
    return sp_pattern_of_decode (self->placement);
  if (cost->totals[SP_TOTAL_CHIP_LINK_BYTES] > 0)
    return sp_pattern_between_chips (self->placement);

  return cost->faults[SP_FAULT_BROKEN_MULTICAST] > 0 ? SP_PATTERN_OTHER : self->plan->pattern;
}

guint64
sp_evaluator_get_busiest_link_bytes (const SpEvaluator *self, guint phase)
{
  return sp_ledger_get_busiest_link (self->ledger, phase);
}

SpCost
sp_evaluator_recount (const SpEvaluator *self)
{
  g_autoptr (SpPlacement) placement = sp_placement_copy (self->placement);
  g_autoptr (SpEvaluator) fresh = sp_evaluator_new (placement);

  return fresh->sums.cost;
}
