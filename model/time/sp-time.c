#include "model/time/sp-time.h"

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

static SpLimit
find_limit (const SpPhaseLoad *load, double transfer, double issue, double compute, double route_latency)
{
  if (MAX (route_latency, load->collective_latency) > MAX (transfer, MAX (issue, compute)))
    return load->collective_latency >= route_latency ? SP_LIMIT_COLLECTIVES : SP_LIMIT_LATENCY;
  if (transfer >= MAX (issue, compute))
    return SP_LIMIT_RESOURCE;

  return compute >= issue ? SP_LIMIT_COMPUTE : SP_LIMIT_ISSUE;
}

static SpEstimate
estimate_with (const SpRates *rates,
               const SpPhaseWork *work,
               const SpPhaseLoad *load,
               double launch,
               double issue)
{
  double batches = MAX (work->batches, 1);
  double busy = estimate_transfer (rates, work, load);

  /* While streams wait at a barrier, nothing is queued behind them to keep the bottleneck busy. */
  double transfer = busy * (1 + rates->barrier_stall * (batches - 1) / batches);

  /* A stream's last message still has to be carried after it is issued. */
  double last_message = issue > 0 ? busy / (double) work->calls : 0;

  /* Nor can anything be carried before the first is. A target with no flits has that in its launch. */
  double first_message = issue > 0 && rates->flit_bytes > 0 ? issue / (double) work->calls : 0;
  double compute = (double) work->compute_cycles;
  double slowest = MAX (first_message + transfer, MAX (issue + last_message, compute));
  double route_latency = batches * load->route_latency;

  if (slowest + route_latency + load->collective_latency <= 0)
    return (SpEstimate){ .limit = SP_LIMIT_NOTHING };

  return (SpEstimate){ .cycles = batches * launch + slowest + route_latency + load->collective_latency,
                       .limit = find_limit (load, transfer, issue, compute, route_latency) };
}

SpEstimate
sp_time_estimate (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load)
{
  SpEstimate plain = estimate_with (rates, work, load, rates->launch_cycles, work->issue_cycles);

  if (!work->is_ordered)
    return plain;

  SpEstimate profiled = estimate_with (
      rates, work, load, rates->launch_cycles + rates->profiler_launch_cycles, work->profiled_issue_cycles);

  profiled.profiler_cycles = profiled.cycles - plain.cycles;
  return profiled;
}
