#include "model/time/sp-time.h"

#include <math.h>

void
sp_time_slice_flow (const SpFlowDetail *detail, guint64 n_calls, double shares[SP_N_SLICES])
{
  double start = 0;
  double end = SP_N_SLICES;

  if (detail->is_ordered && detail->first_call <= detail->last_call)
    {
      double slices_per_call = SP_N_SLICES / MAX ((double) n_calls, detail->last_call + 1.0);

      start = detail->first_call * slices_per_call;
      end = (detail->last_call + 1.0) * slices_per_call;
    }

  for (guint i = 0; i < SP_N_SLICES; i++)
    shares[i] = MAX (0, MIN (end, i + 1.0) - MAX (start, i)) / (end - start);
}

double
sp_time_get_flop_rate (const SpRates *rates, SpNumbers format)
{
  if (format == SP_NUMBERS_BFP4 && rates->bfp4_flops_per_cycle > 0)
    return rates->bfp4_flops_per_cycle;
  if (format != SP_NUMBERS_BF16 && rates->bfp8_flops_per_cycle > 0)
    return rates->bfp8_flops_per_cycle;

  return rates->bf16_flops_per_cycle;
}

guint64
sp_time_step (const SpRates *rates, SpTaskStep step)
{
  if (step.flops == 0 && step.positions == 0)
    return step.compute_cycles;

  double rate = sp_time_get_flop_rate (rates, step.format);
  double work
      = (rate > 0 ? (double) step.flops / rate : 0) + (double) step.positions * rates->attention_cycles;
  guint64 cycles;

  return g_uint64_checked_add (&cycles, step.compute_cycles, (guint64) MIN (ceil (work), 0x1p63))
             ? cycles
             : G_MAXUINT64;
}

guint64
sp_time_task (const SpPlacement *placement, SpTaskId task)
{
  guint64 sum = 0;

  for (guint i = 0; i < sp_workload_get_n_steps (placement->workload, task); i++)
    if (!g_uint64_checked_add (&sum, sum,
                               sp_time_step (&placement->target->stated.rates,
                                             sp_workload_get_step (placement->workload, task, i))))
      return G_MAXUINT64;

  return sum;
}

double
sp_time_issue_flow (const SpRates *rates,
                    const SpFlow *flow,
                    gboolean writes_memory,
                    gboolean changes_address)
{
  double messages = (double) flow->messages;
  double each = rates->issue_cycles;

  if (flow->is_read && flow->from.kind == SP_ENDPOINT_TASK && rates->read_issue_cycles > 0)
    each = rates->read_issue_cycles;
  else if (writes_memory && rates->memory_write_issue_cycles > 0)
    each = rates->memory_write_issue_cycles;

  return messages * each
         + (changes_address ? messages : MIN (messages, 1)) * MAX (0, rates->new_address_issue_cycles - each);
}

/* A packet that waits for a bank holds the links behind it, and one that waits for a link holds its bank. So
 * when many tasks keep both busy, neither is ever full. Writers wait for no data, and so jam the links
 * further. */
static double
estimate_crowded (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load)
{
  if (work->n_memory_callers <= 1 || work->bytes == 0)
    return load->busiest;

  double crowd = 1 - 1.0 / work->n_memory_callers;
  double link
      = load->busiest_link * (1 + crowd * rates->write_crowding * work->memory_write_bytes / work->bytes);
  double stalls = crowd * rates->crowding * MIN (load->busiest_link, load->busiest_memory);

  return MAX (load->busiest, MAX (link, load->busiest_memory) + stalls);
}

/* Streams that move in step meet the busiest resource of each slice in turn; those that drift apart meet
 * only the busiest overall. */
static double
estimate_transfer (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load)
{
  double in_step = 0;

  for (guint i = 0; work->is_ordered && i < SP_N_SLICES; i++)
    in_step += load->busiest_in_slice[i];

  return estimate_crowded (rates, work, load) + rates->order_weight * MAX (0, in_step - load->busiest);
}

/* A phase's cycles are the sum of the first four. */
typedef struct
{
  double launch;
  double slowest;
  double route_latency;
  double collective_latency;
  double first_message; /* the part of `slowest` before anything moves */
  SpLimit limit;        /* of `slowest` */
  gboolean is_latency_longer;
} Terms;

static inline Terms
find_terms (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load, gboolean is_profiled)
{
  double launch = rates->launch_cycles + (is_profiled ? rates->profiler_launch_cycles : 0);
  double issue = is_profiled ? work->profiled_issue_cycles : work->issue_cycles;
  double batches = MAX (work->batches, 1);
  double busy = estimate_transfer (rates, work, load);

  /* While streams wait at a barrier, nothing is queued behind them to keep the bottleneck busy. */
  double transfer = busy * (1 + rates->barrier_stall * (batches - 1) / batches);

  /* A stream's last message still has to be carried after it is issued. */
  double last_message = issue > 0 ? busy / (double) work->calls : 0;

  /* Nor can anything be carried before the first is. A target with no flits has that in its launch. */
  double first_message = issue > 0 && rates->flit_bytes > 0 ? issue / (double) work->calls : 0;
  double compute = MAX (work->compute_cycles, load->busiest_site);
  Terms terms = {
    .slowest = MAX (first_message + transfer, MAX (issue + last_message, compute)),
    .route_latency = batches * load->route_latency,
    .collective_latency = load->collective_latency,
    .first_message = first_message,
    .limit = transfer >= MAX (issue, compute) ? SP_LIMIT_RESOURCE
             : compute >= issue               ? SP_LIMIT_COMPUTE
                                              : SP_LIMIT_ISSUE,
  };

  terms.launch = terms.slowest + terms.route_latency + terms.collective_latency > 0 ? batches * launch : 0;
  terms.is_latency_longer
      = MAX (terms.route_latency, terms.collective_latency) > MAX (transfer, MAX (issue, compute));
  return terms;
}

static inline double
sum_terms (Terms terms)
{
  return terms.launch + terms.slowest + terms.route_latency + terms.collective_latency;
}

SpEstimate
sp_time_estimate (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load)
{
  Terms terms = find_terms (rates, work, load, work->is_ordered);
  SpEstimate estimate = { .cycles = sum_terms (terms), .limit = terms.limit };

  if (estimate.cycles <= 0)
    estimate.limit = SP_LIMIT_NOTHING;
  else if (terms.is_latency_longer)
    estimate.limit
        = terms.collective_latency >= terms.route_latency ? SP_LIMIT_COLLECTIVES : SP_LIMIT_LATENCY;

  if (work->is_ordered)
    estimate.profiler_cycles = estimate.cycles - sum_terms (find_terms (rates, work, load, FALSE));

  return estimate;
}

SpBreakdown
sp_time_break_down (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load, SpCause transfer)
{
  Terms terms = find_terms (rates, work, load, work->is_ordered);
  SpBreakdown parts = { { 0 } };

  parts.of[SP_CAUSE_LAUNCH] = terms.launch;
  parts.of[SP_CAUSE_LATENCY] = terms.route_latency;
  parts.of[SP_CAUSE_COLLECTIVES] = terms.collective_latency;
  if (terms.limit == SP_LIMIT_COMPUTE)
    {
      parts.of[SP_CAUSE_SHARED_SITES] = MAX (load->busiest_site - work->compute_cycles, 0);
      parts.of[SP_CAUSE_COMPUTE] = terms.slowest - parts.of[SP_CAUSE_SHARED_SITES];
    }
  else
    {
      parts.of[SP_CAUSE_ISSUE] = terms.first_message;
      parts.of[terms.limit == SP_LIMIT_ISSUE ? SP_CAUSE_ISSUE : transfer]
          += terms.slowest - terms.first_message;
    }

  return parts;
}

SpPace
sp_time_alone (const SpRates *rates, const SpPhaseWork *work, double busy, double latency)
{
  Terms terms = find_terms (rates, work, &(SpPhaseLoad){ .busiest = busy, .route_latency = latency },
                            work->is_ordered);

  return (SpPace){ terms.first_message + busy >= terms.slowest ? busy : terms.slowest - terms.first_message,
                   terms.launch + terms.first_message + latency };
}

SpLimit
sp_limit_of_cause (SpCause cause)
{
  switch (cause)
    {
    case SP_CAUSE_COMPUTE:
    case SP_CAUSE_SHARED_SITES:
      return SP_LIMIT_COMPUTE;
    case SP_CAUSE_ISSUE:
      return SP_LIMIT_ISSUE;
    case SP_CAUSE_LATENCY:
    case SP_CAUSE_LAUNCH:
      return SP_LIMIT_LATENCY;
    case SP_CAUSE_COLLECTIVES:
      return SP_LIMIT_COLLECTIVES;
    case SP_CAUSE_OPERATIONS:
      return SP_LIMIT_OPERATIONS;
    case SP_CAUSE_HOST:
      return SP_LIMIT_HOST;
    default:
      return SP_LIMIT_RESOURCE;
    }
}
