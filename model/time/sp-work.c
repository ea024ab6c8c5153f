#include "model/time/sp-work.h"

/* A flow as its task issues it. */
typedef struct
{
  guint32 phase;
  guint32 flow;
  const char *stream;
} Call;

typedef struct
{
  const SpRates *rates;
  const SpWorkload *workload;
  SpPhaseWork *work;
  SpSlices *slices;
  SpTaskId *memory_callers; /* the latest of each phase, plus one */
} Meter;

static int
compare_streams (gconstpointer a, gconstpointer b)
{
  const Call *left = a;
  const Call *right = b;

  if (left->phase != right->phase)
    return left->phase < right->phase ? -1 : 1;

  return left->stream == right->stream ? 0 : g_strcmp0 (left->stream, right->stream);
}

/* The memory at one end of @flow, or NULL. */
static const SpEndpoint *
find_memory (const SpWorkload *workload, const SpFlow *flow)
{
  const SpEndpoint *end
      = flow->from.kind == SP_ENDPOINT_MEMORY ? &flow->from : sp_workload_destinations (workload, flow);

  return end->kind == SP_ENDPOINT_MEMORY ? end : NULL;
}

/* 0, 1, or 2 for more. A stream that uses several places in memory goes through them in turn. */
static guint
count_memories (const SpWorkload *workload, const Call *calls, guint n_calls)
{
  const SpEndpoint *first = NULL;

  for (guint i = 0; workload->memory_bytes > 0 && i < n_calls; i++)
    {
      const SpEndpoint *memory = find_memory (workload, sp_workload_flow (workload, calls[i].flow));

      first = first != NULL ? first : memory;
      if (memory != NULL
          && (sp_endpoint_is_interleaved (*memory) || memcmp (memory, first, sizeof *memory) != 0))
        return 2;
    }

  return first != NULL;
}

static void
slice_stream (const Meter *meter, const Call *calls, guint n_calls, guint64 length)
{
  for (guint i = 0; i < n_calls; i++)
    {
      const SpFlowDetail *detail
          = sp_workload_detail (meter->workload, sp_workload_flow (meter->workload, calls[i].flow));

      if (detail->is_ordered)
        sp_time_slice_flow (detail, length, meter->slices[calls[i].flow].of);
    }
}

static void
measure_stream (const Meter *meter, SpTaskId task, const Call *calls, guint n_calls)
{
  const SpWorkload *workload = meter->workload;
  guint phase = sp_workload_phase_index (workload, calls->phase);
  SpPhaseWork *work = &meter->work[phase];
  guint n_memories = count_memories (workload, calls, n_calls);
  guint64 n_messages = 0;
  guint64 length = 0;
  double issue = 0;
  double profiling = 0;

  for (guint i = 0; i < n_calls; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, calls[i].flow);
      const SpFlowDetail *detail = sp_workload_detail (workload, flow);

      /* Looking up a destination misses the cache, so only where it may matter. */
      gboolean uses_memory = n_memories > 0 && find_memory (workload, flow) != NULL;
      gboolean writes_memory = uses_memory && flow->from.kind != SP_ENDPOINT_MEMORY;

      n_messages += flow->messages;
      work->bytes += (double) flow->bytes;
      work->memory_write_bytes += writes_memory ? (double) flow->bytes : 0;
      issue += sp_time_issue_flow (meter->rates, flow, writes_memory, uses_memory && n_memories > 1);
      profiling += detail->is_ordered ? (double) flow->messages * meter->rates->profiler_issue_cycles : 0;
      length = MAX (length, MAX (detail->first_call, detail->last_call) + (guint64) 1);
      work->batches = MAX (work->batches, MIN (detail->batch, G_MAXUINT32 - 1) + 1);
      work->is_ordered |= detail->is_ordered;
    }

  if (issue + profiling > work->profiled_issue_cycles)
    work->calling_task = task;
  work->calls = MAX (work->calls, n_messages);
  work->issue_cycles = MAX (work->issue_cycles, issue);
  work->profiled_issue_cycles = MAX (work->profiled_issue_cycles, issue + profiling);

  if (n_memories > 0 && meter->memory_callers[phase] != task + 1)
    {
      meter->memory_callers[phase] = task + 1;
      work->n_memory_callers++;
    }

  if (meter->slices != NULL)
    slice_stream (meter, calls, n_calls, MAX (length, n_messages));
}

static void
measure_task (const Meter *meter, SpTaskId task, const SpTaskId *issuers, GArray *scratch)
{
  const SpWorkload *workload = meter->workload;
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
      measure_stream (meter, task, calls + first, end - first);
    }
}

static void
measure_compute (const Meter *meter, SpTaskId task)
{
  guint32 phase = 0;
  double cycles = 0;

  for (guint i = 0; i < sp_workload_get_n_steps (meter->workload, task); i++)
    {
      SpTaskStep step = sp_workload_get_step (meter->workload, task, i);

      if (!sp_task_step_computes (step))
        continue;

      SpPhaseWork *work = &meter->work[sp_workload_phase_index (meter->workload, step.phase)];

      cycles = (step.phase == phase ? cycles : 0) + (double) sp_time_step (meter->rates, step);
      phase = step.phase;
      if (cycles > work->compute_cycles)
        {
          work->compute_cycles = cycles;
          work->computing_task = task;
        }
    }
}

static SpPhaseWork
begin_phase (const Meter *meter, guint phase)
{
  const SpPhaseNote *note = sp_workload_get_phase_note (meter->workload, phase);
  const SpDecode *decode = &meter->workload->stated.decode;
  double logits = (double) decode->users * (double) decode->vocabulary;

  return (SpPhaseWork){
    .calling_task = SP_NO_TASK,
    .computing_task = SP_NO_TASK,
    .operation_cycles = note->operations * meter->rates->operation_cycles,
    .host_cycles = note->is_host ? meter->rates->token_cycles + logits * meter->rates->sampling_cycles : 0,
  };
}

static void
measure_work (const Meter *meter)
{
  g_autoptr (GArray) scratch = g_array_new (FALSE, FALSE, sizeof (Call));
  g_autofree SpTaskId *issuers = g_new0 (SpTaskId, meter->workload->stated.flows->len + 1);
  SpPhaseWork *work = meter->work;

  /* In the flows' own order, which is far quicker than looking each up from its tasks. */
  for (guint i = 0; i < meter->workload->stated.flows->len; i++)
    issuers[i] = sp_workload_get_issuer (meter->workload, sp_workload_flow (meter->workload, i));

  for (guint phase = 0; phase < meter->workload->phases->len; phase++)
    work[phase] = begin_phase (meter, phase);

  for (SpTaskId task = 0; task < meter->workload->stated.tasks->len; task++)
    {
      measure_task (meter, task, issuers, scratch);
      measure_compute (meter, task);
    }
}

SpPhaseWork
sp_work_of_flow (const SpTarget *target, const SpWorkload *workload, const SpFlow *flow)
{
  const SpRates *rates = &target->stated.rates;
  const SpEndpoint *memory = find_memory (workload, flow);
  SpPhaseWork work = { 0 };

  if (sp_workload_get_issuer (workload, flow) == SP_NO_TASK)
    return work;

  work.calls = flow->messages;
  work.is_ordered = sp_workload_detail (workload, flow)->is_ordered;
  work.issue_cycles = sp_time_issue_flow (rates, flow, memory != NULL && memory != &flow->from,
                                          memory != NULL && sp_endpoint_is_interleaved (*memory));
  work.profiled_issue_cycles = work.issue_cycles + (double) flow->messages * rates->profiler_issue_cycles;
  return work;
}

SpPhaseWork *
sp_work_measure (const SpTarget *target, const SpWorkload *workload, SpSlices *slices)
{
  g_autofree SpTaskId *memory_callers = g_new0 (SpTaskId, workload->phases->len);
  Meter meter = { &target->stated.rates, workload, g_new0 (SpPhaseWork, workload->phases->len), slices,
                  memory_callers };

  measure_work (&meter);
  return meter.work;
}
