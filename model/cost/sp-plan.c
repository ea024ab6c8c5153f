#include <math.h>

#include "model/cost/sp-plan.h"
#include "model/workload/sp-task-index.h"

/* A flow as its task issues it. */
typedef struct
{
  guint32 phase;
  guint32 flow;
  const char *stream;
} Call;

typedef struct
{
  double of[SP_N_SLICES];
} Slices;

typedef struct
{
  const SpWorkload *workload;
  SpPlan *plan;
  Slices *slices; /* by flow of the workload, or NULL */
  gboolean relays_through_memory;
} Planner;

static int
compare_streams (gconstpointer a, gconstpointer b)
{
  const Call *left = a;
  const Call *right = b;

  if (left->phase != right->phase)
    return left->phase < right->phase ? -1 : 1;

  return left->stream == right->stream ? 0 : g_strcmp0 (left->stream, right->stream);
}

static void
measure_stream (const Planner *planner, SpTaskId task, const Call *calls, guint n_calls)
{
  const SpWorkload *workload = planner->workload;
  SpPhaseWork *work = &planner->plan->work[sp_workload_phase_index (workload, calls->phase)];
  guint64 n_messages = 0;
  guint64 length = 0;

  for (guint i = 0; i < n_calls; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, calls[i].flow);
      const SpFlowDetail *detail = sp_workload_detail (workload, flow);

      n_messages += flow->messages;
      length = MAX (length, MAX (detail->first_call, detail->last_call) + (guint64) 1);
      work->batches = MAX (work->batches, MIN (detail->batch, G_MAXUINT32 - 1) + 1);
      work->is_ordered |= detail->is_ordered;
    }

  if (n_messages > work->calls)
    {
      work->calls = n_messages;
      work->calling_task = task;
    }

  for (guint i = 0; planner->slices != NULL && i < n_calls; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, calls[i].flow);
      const SpFlowDetail *detail = sp_workload_detail (workload, flow);

      if (detail->is_ordered)
        sp_time_slice_flow (detail, MAX (length, n_messages), planner->slices[calls[i].flow].of);
    }
}

static void
measure_task (const Planner *planner, SpTaskId task, const SpTaskId *issuers, GArray *scratch)
{
  const SpWorkload *workload = planner->workload;
  guint n_flows;
  const guint32 *flows = sp_task_index_get (&workload->flows_of, task, &n_flows);
  Call *calls = (Call *) g_array_set_size (scratch, MAX (scratch->len, n_flows))->data;
  gboolean is_sorted = TRUE;
  guint n_calls = 0;

  for (guint i = 0; i < n_flows; i++)
    {
      calls[n_calls].flow = flows[i];
      n_calls += issuers[flows[i]] == task;
    }

  for (guint i = 0; i < n_calls; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, calls[i].flow);

      calls[i].phase = flow->phase;
      calls[i].stream = sp_workload_detail (workload, flow)->stream;
      is_sorted = is_sorted && (i == 0 || compare_streams (&calls[i - 1], &calls[i]) <= 0);
    }

  if (!is_sorted)
    qsort (calls, n_calls, sizeof (Call), compare_streams);

  for (guint first = 0, end = 0; first < n_calls; first = end)
    {
      while (end < n_calls && compare_streams (&calls[first], &calls[end]) == 0)
        end++;
      measure_stream (planner, task, calls + first, end - first);
    }
}

static void
measure_work (const Planner *planner)
{
  g_autoptr (GArray) scratch = g_array_new (FALSE, FALSE, sizeof (Call));
  g_autofree SpTaskId *issuers = g_new0 (SpTaskId, planner->workload->stated.flows->len + 1);
  SpPhaseWork *work = planner->plan->work;

  /* In the flows' own order, which is far quicker than looking each up from its tasks. */
  for (guint i = 0; i < planner->workload->stated.flows->len; i++)
    issuers[i] = sp_workload_get_issuer (planner->workload, sp_workload_flow (planner->workload, i));

  for (guint phase = 0; phase < planner->plan->n_phases; phase++)
    work[phase] = (SpPhaseWork){ .calling_task = SP_NO_TASK, .computing_task = SP_NO_TASK };

  for (SpTaskId task = 0; task < planner->workload->stated.tasks->len; task++)
    {
      guint64 compute_cycles = sp_workload_task (planner->workload, task)->compute_cycles;

      measure_task (planner, task, issuers, scratch);
      if (compute_cycles > work[0].compute_cycles)
        {
          work[0].compute_cycles = compute_cycles;
          work[0].computing_task = task;
        }
    }
}

/* Flows with no recorded order are spread evenly. NULL if none has one. */
static Slices *
new_slices (const SpWorkload *workload)
{
  gboolean is_ordered = FALSE;

  for (guint i = 0; i < workload->stated.details->len; i++)
    is_ordered = is_ordered || g_array_index (workload->stated.details, SpFlowDetail, i).is_ordered;
  if (!is_ordered)
    return NULL;

  Slices *slices = g_new0 (Slices, workload->stated.flows->len + 1);

  for (guint i = 0; i < workload->stated.flows->len; i++)
    for (guint slice = 0; slice < SP_N_SLICES; slice++)
      slices[i].of[slice] = 1.0 / SP_N_SLICES;

  return slices;
}

static gboolean
is_interleaved (SpEndpoint endpoint)
{
  return endpoint.kind == SP_ENDPOINT_MEMORY && endpoint.index == SP_ALL_BANKS;
}

/* Interleaved bytes are rounded flow by flow, so merging those would change the loads. */
static gboolean
can_merge (const Planner *planner, const SpFlow *flow)
{
  const SpWorkload *workload = planner->workload;

  return !planner->relays_through_memory && flow->n_destinations == 1
         && sp_workload_detail (workload, flow)->n_legs == 0 && !is_interleaved (flow->from)
         && !is_interleaved (*sp_workload_destinations (workload, flow));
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
  return order != 0 ? order : left->recorded_on_chip - right->recorded_on_chip;
}

static void
append_merged (const Planner *planner, const guint32 *flows, guint n_flows)
{
  SpPlan *plan = planner->plan;
  SpFlow merged = *sp_workload_flow (planner->workload, flows[0]);

  for (guint i = 1; i < n_flows; i++)
    merged.bytes += sp_workload_flow (planner->workload, flows[i])->bytes;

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

SpPlan *
sp_plan_new (const SpTarget *target, const SpWorkload *workload)
{
  SpPlan *self = g_atomic_rc_box_new0 (SpPlan);
  g_autofree Slices *slices = new_slices (workload);
  Planner planner
      = { workload, self, slices, sp_target_get_transport (target) == SP_INTERCONNECT_GLOBAL_MEMORY };

  self->n_phases = workload->phases->len;
  self->work = g_new0 (SpPhaseWork, self->n_phases);
  measure_work (&planner);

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
