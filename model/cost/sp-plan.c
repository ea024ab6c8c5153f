#include <math.h>

#include "model/cost/sp-plan.h"
#include "model/cost/sp-site-compute.h"
#include "model/time/sp-pattern.h"
#include "model/time/sp-work.h"
#include "model/workload/sp-task-index.h"

typedef struct
{
  const SpWorkload *workload;
  SpPlan *plan;
  SpSlices *slices;      /* by flow of the workload, or NULL */
  gboolean splits_flows; /* among the banks that relay them, or among paths */
  gboolean has_overheads;
} Planner;

/* Flows with no recorded order are spread evenly. NULL if none has one. */
static SpSlices *
new_slices (const SpWorkload *workload)
{
  gboolean is_ordered = FALSE;

  for (guint i = 0; i < workload->stated.details->len; i++)
    is_ordered = is_ordered || g_array_index (workload->stated.details, SpFlowDetail, i).is_ordered;
  if (!is_ordered)
    return NULL;

  SpSlices *slices = g_new0 (SpSlices, workload->stated.flows->len + 1);

  for (guint i = 0; i < workload->stated.flows->len; i++)
    for (guint slice = 0; slice < SP_N_SLICES; slice++)
      slices[i].of[slice] = 1.0 / SP_N_SLICES;

  return slices;
}

/* Overheads go by the message, so they add up only among messages of one size. 0 if that is no matter. */
static guint64
get_message_size (const Planner *planner, const SpFlow *flow)
{
  return planner->has_overheads ? flow->bytes / flow->messages : 0;
}

/* Interleaved bytes are rounded flow by flow, so merging those would change the loads. */
static gboolean
can_merge (const Planner *planner, const SpFlow *flow)
{
  const SpWorkload *workload = planner->workload;

  return !planner->splits_flows && flow->n_destinations == 1 && flow->links <= 1
         && (!planner->has_overheads || (flow->messages > 0 && flow->bytes % flow->messages == 0))
         && sp_workload_detail (workload, flow)->n_legs == 0 && !sp_endpoint_is_interleaved (flow->from)
         && !sp_endpoint_is_interleaved (*sp_workload_destinations (workload, flow));
}

/* Zero for two flows that are routed alike. */
static int
compare_routes (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Planner *planner = user_data;
  const SpWorkload *workload = planner->workload;
  const SpFlow *left = sp_workload_flow (workload, *(const guint32 *) a);
  const SpFlow *right = sp_workload_flow (workload, *(const guint32 *) b);
  int order = (left->phase > right->phase) - (left->phase < right->phase);

  order = order != 0 ? order : can_merge (planner, left) - can_merge (planner, right);
  if (order == 0 && !can_merge (planner, left))
    return (left > right) - (left < right);

  order = order != 0 ? order : memcmp (&left->from, &right->from, sizeof (SpEndpoint));
  order = order != 0 ? order
                     : memcmp (sp_workload_destinations (workload, left),
                               sp_workload_destinations (workload, right), sizeof (SpEndpoint));
  order = order != 0 ? order : left->noc - right->noc;
  order = order != 0 ? order : left->is_read - right->is_read;
  order = order != 0 ? order : left->recorded_on_chip - right->recorded_on_chip;
  if (order != 0)
    return order;

  guint64 sizes[] = { get_message_size (planner, left), get_message_size (planner, right) };

  return (sizes[0] > sizes[1]) - (sizes[0] < sizes[1]);
}

static void
append_merged (const Planner *planner, const guint32 *flows, guint n_flows)
{
  SpPlan *plan = planner->plan;
  SpFlow merged = *sp_workload_flow (planner->workload, flows[0]);

  for (guint i = 1; i < n_flows; i++)
    {
      merged.bytes += sp_workload_flow (planner->workload, flows[i])->bytes;
      merged.messages += sp_workload_flow (planner->workload, flows[i])->messages;
    }

  for (guint slice = 0; planner->slices != NULL && slice < SP_N_SLICES; slice++)
    {
      double bytes = 0;

      for (guint i = 0; i < n_flows; i++)
        bytes += (double) sp_workload_flow (planner->workload, flows[i])->bytes
                 * planner->slices[flows[i]].of[slice];
      plan->shares[plan->n_flows].of[slice]
          = (guint32) lround (CLAMP (bytes / (double) MAX (merged.bytes, 1), 0, 1) * SP_WHOLE_SHARE);
    }

  plan->own_flows[plan->n_flows++] = merged;
}

/* A trace repeats each pair of ends in every batch; routing the pair once makes its moves that much
 * quicker. */
static void
sort_and_merge (Planner *planner)
{
  SpPlan *plan = planner->plan;
  guint n_flows = planner->workload->stated.flows->len;
  g_autofree guint32 *order = g_new0 (guint32, n_flows + 1);

  for (guint i = 0; i < n_flows; i++)
    order[i] = i;
  g_qsort_with_data (order, (int) n_flows, sizeof (guint32), compare_routes, planner);

  plan->own_flows = g_new0 (SpFlow, n_flows + 1);
  plan->shares = planner->slices != NULL ? g_new0 (SpSliceShares, n_flows + 1) : NULL;
  for (guint first = 0, end = 0; first < n_flows; first = end)
    {
      while (end < n_flows && compare_routes (&order[first], &order[end], planner) == 0)
        end++;
      append_merged (planner, order + first, end - first);
    }

  plan->flows = plan->own_flows;
  plan->flows_of = sp_task_index_of_flows (planner->workload, plan->flows, plan->n_flows);
}

static gboolean
is_in_phase_order (const SpWorkload *workload)
{
  for (guint i = 1; workload->phases->len > 1 && i < workload->stated.flows->len; i++)
    if (sp_workload_flow (workload, i)->phase < sp_workload_flow (workload, i - 1)->phase)
      return FALSE;

  return TRUE;
}

static void
find_longest_task (SpPlan *self, const SpRates *rates, const SpWorkload *workload)
{
  self->longest_task = SP_NO_TASK;
  for (SpTaskId task = 0; self->has_compute && task < workload->stated.tasks->len; task++)
    {
      double cycles = sp_site_compute_of_task (rates, workload, task, SP_ALL_PHASES);

      if (cycles > self->longest_compute)
        {
          self->longest_task = task;
          self->longest_compute = cycles;
        }
    }
}

static void
plan_timing (SpPlan *self, const SpRates *rates, const SpWorkload *workload)
{
  for (guint phase = 0; phase < self->n_phases; phase++)
    {
      guint32 repeats = sp_workload_get_phase_note (workload, phase)->repeats;

      self->operation_cycles += repeats * self->work[phase].operation_cycles;
      self->host_cycles += repeats * self->work[phase].host_cycles;
      self->has_repeats |= repeats > 1;
      self->has_compute |= self->work[phase].compute_cycles > 0;
    }

  find_longest_task (self, rates, workload);
  if (workload->stated.schedule == SP_SCHEDULE_DATAFLOW)
    self->dependencies = sp_dependencies_new (workload);
}

SpPlan *
sp_plan_new (const SpTarget *target, const SpWorkload *workload)
{
  SpPlan *self = g_atomic_rc_box_new0 (SpPlan);
  g_autofree SpSlices *slices = new_slices (workload);
  Planner planner = { workload, self, slices,
                      sp_target_get_transport (target) == SP_INTERCONNECT_GLOBAL_MEMORY
                          || target->stated.chip_routing == SP_CHIP_ROUTING_BALANCED,
                      target->has_overheads };

  self->n_phases = workload->phases->len;
  self->work = sp_work_measure (target, workload, slices);
  self->pattern = sp_pattern_of_workload (workload);
  plan_timing (self, &target->stated.rates, workload);

  if (slices != NULL || !is_in_phase_order (workload))
    sort_and_merge (&planner);
  else
    {
      self->flows = (const SpFlow *) workload->stated.flows->data;
      self->n_flows = workload->stated.flows->len;
      self->flows_of = workload->flows_of;
    }

  self->first_flow = g_new0 (guint32, self->n_phases + 1);
  for (guint i = 0; i < self->n_flows; i++)
    self->first_flow[sp_workload_phase_index (workload, self->flows[i].phase) + 1]++;
  for (guint phase = 0; phase < self->n_phases; phase++)
    self->first_flow[phase + 1] += self->first_flow[phase];

  return self;
}

SpPlan *
sp_plan_ref (SpPlan *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_plan (SpPlan *self)
{
  if (self->own_flows != NULL)
    sp_task_index_clear (&self->flows_of);

  g_clear_pointer (&self->dependencies, sp_dependencies_unref);
  g_free (self->own_flows);
  g_free (self->shares);
  g_free (self->first_flow);
  g_free (self->work);
}

void
sp_plan_unref (SpPlan *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_plan);
}
