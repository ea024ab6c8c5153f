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

/* Streams that move in step meet the busiest resource of each slice in turn; those that drift apart meet
 * only the busiest overall. */
static double
estimate_transfer (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load)
{
  double in_step = 0;

  if (!work->is_ordered)
    return load->busiest;

  for (guint i = 0; i < SP_N_SLICES; i++)
    in_step += load->busiest_in_slice[i];

  return load->busiest + rates->order_weight * MAX (0, in_step - load->busiest);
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

double
sp_time_estimate (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load, SpLimit *limit)
{
  double batches = MAX (work->batches, 1);
  double calls = (double) work->calls;
  double busy = estimate_transfer (rates, work, load);

  /* While streams wait at a barrier, nothing is queued behind them to keep the bottleneck busy. */
  double transfer = busy * (1 + rates->barrier_stall * (batches - 1) / batches);

  /* A stream's last message still has to be carried after it is issued. */
  double issue = rates->issue_cycles * calls;
  double last_message = issue > 0 ? busy / calls : 0;
  double compute = (double) work->compute_cycles;
  double slowest = MAX (transfer, MAX (issue + last_message, compute));
  double route_latency = batches * load->route_latency;

  if (slowest + route_latency + load->collective_latency <= 0)
    {
      *limit = SP_LIMIT_NOTHING;
      return 0;
    }

  *limit = find_limit (load, transfer, issue, compute, route_latency);
  return batches * rates->launch_cycles + slowest + route_latency + load->collective_latency;
}
