#include "model/cost/sp-time.h"

void
sp_time_slice_flow (const SpFlow *flow,
                    const SpFlowDetail *detail,
                    guint64 n_calls,
                    double shares[SP_N_SLICES])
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

double
sp_time_estimate (const SpRates *rates, const SpPhaseWork *work, const SpPhaseLoad *load, SpLimit *limit)
{
  double transfer = estimate_transfer (rates, work, load);
  double issue = rates->issue_cycles * (double) work->calls;
  double compute = (double) work->compute_cycles;
  double slowest = MAX (transfer, MAX (issue, compute));
  double latency = load->route_latency + load->collective_latency;
  double barriers = work->batches > 1 ? rates->batch_cycles * (work->batches - 1) : 0;

  if (slowest + latency <= 0)
    {
      *limit = SP_LIMIT_NOTHING;
      return 0;
    }

  if (MAX (load->route_latency, load->collective_latency) > slowest)
    *limit = load->collective_latency >= load->route_latency ? SP_LIMIT_COLLECTIVES : SP_LIMIT_LATENCY;
  else if (transfer >= slowest)
    *limit = SP_LIMIT_RESOURCE;
  else
    *limit = compute >= issue ? SP_LIMIT_COMPUTE : SP_LIMIT_ISSUE;

  return rates->launch_cycles + barriers + slowest + latency;
}
