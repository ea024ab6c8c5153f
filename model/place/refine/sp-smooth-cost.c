#include "model/place/refine/sp-smooth-cost.h"

#define N_CULPRITS 1024

/* Sums of eighth powers. */
typedef struct
{
  double loads;
  double latencies;
} Sums;

typedef struct
{
  gsize counter;
  double load;
} Entry;

struct _SpSmoothCost
{
  const SpPlacement *placement;
  SpRoute *route;
  double *loads; /* in cycles, by phase and resource */
  Sums sums;

  /* The open proposal */
  Sums committed_sums;
  GArray *flows;      /* guint32 */
  guint8 *is_touched; /* by flow */
  Entry *journal;     /* the loads before each change, to be undone last first */
  gsize n_entries;
  gsize journal_size;
};

static inline double
raise_to_eighth (double value)
{
  value *= value;
  value *= value;
  return value * value;
}

static inline double
take_eighth_root (double value)
{
  return sqrt (sqrt (sqrt (MAX (value, 0))));
}

/* A lone task's ports carry the same data wherever it is, which would only drown out the rest. */
static gboolean
matters (const SpTarget *target, const SpRun *run)
{
  return target->stated.tasks_per_site > 1 || run->first < target->resources.first_port
         || run->first >= target->resources.first_memory_port || run->bytes == 0;
}

static double
get_cycles (const SpTarget *target, const SpRun *run)
{
  gboolean is_link = run->first < target->resources.first_port;

  return (double) run->wire
         / (is_link ? target->stated.rates.link_bytes_per_cycle : sp_resource_get_rate (target, run->first));
}

/* Routes @flow, and returns the first counter of its phase. */
static gsize
route_flow (SpSmoothCost *self, guint32 index)
{
  const SpWorkload *workload = self->placement->workload;
  const SpFlow *flow = sp_workload_flow (workload, index);
  gsize phase = workload->phases->len > 1 ? sp_workload_phase_index (workload, flow->phase) : 0;

  sp_route_flow (self->route, self->placement, flow);
  return phase * self->placement->target->resources.count;
}

static void
post_run (SpSmoothCost *self, gsize first, guint count, double cycles)
{
  double change = 0;

  if (self->n_entries + count > self->journal_size)
    {
      self->journal_size = 2 * (self->n_entries + count);
      self->journal = g_renew (Entry, self->journal, self->journal_size);
    }

  for (gsize counter = first; counter < first + count; counter++)
    {
      double load = self->loads[counter];

      self->journal[self->n_entries++] = (Entry){ counter, load };
      self->loads[counter] = load + cycles;
      change += raise_to_eighth (load + cycles) - raise_to_eighth (load);
    }

  self->sums.loads += change;
}

static void
post_flow (SpSmoothCost *self, guint32 index, double sign)
{
  const SpTarget *target = self->placement->target;
  gsize first = route_flow (self, index);

  self->sums.latencies += sign * raise_to_eighth (self->route->latency);
  for (const SpRun *run = self->route->runs; run < self->route->runs + self->route->n_runs; run++)
    if (matters (target, run))
      post_run (self, first + run->first, run->count, sign * get_cycles (target, run));
}

SpSmoothCost *
sp_smooth_cost_new (const SpPlacement *placement)
{
  SpSmoothCost *self = g_new0 (SpSmoothCost, 1);
  const SpWorkload *workload = placement->workload;

  self->placement = placement;
  self->route = sp_route_new_timed ();
  self->loads = g_new0 (double, (gsize) workload->phases->len * placement->target->resources.count);
  self->flows = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->is_touched = g_new0 (guint8, workload->stated.flows->len + 1);

  for (guint32 flow = 0; flow < workload->stated.flows->len; flow++)
    {
      post_flow (self, flow, 1);
      sp_smooth_cost_commit (self);
    }

  return self;
}

void
sp_smooth_cost_free (SpSmoothCost *self)
{
  sp_route_free (self->route);
  g_free (self->loads);
  g_array_unref (self->flows);
  g_free (self->is_touched);
  g_free (self->journal);
  g_free (self);
}

double
sp_smooth_cost_get (const SpSmoothCost *self)
{
  return take_eighth_root (self->sums.loads) + take_eighth_root (self->sums.latencies);
}

void
sp_smooth_cost_unload (SpSmoothCost *self, const SpMove *moves, gsize n_moves)
{
  g_array_set_size (self->flows, 0);

  for (gsize i = 0; i < n_moves; i++)
    {
      guint n_flows;
      const guint32 *flows
          = sp_task_index_get (&self->placement->workload->flows_of, moves[i].task, &n_flows);

      for (guint j = 0; j < n_flows; j++)
        if (!self->is_touched[flows[j]])
          {
            self->is_touched[flows[j]] = TRUE;
            g_array_append_vals (self->flows, &flows[j], 1);
            post_flow (self, flows[j], -1);
          }
    }
}

void
sp_smooth_cost_load (SpSmoothCost *self)
{
  for (guint i = 0; i < self->flows->len; i++)
    {
      self->is_touched[g_array_index (self->flows, guint32, i)] = FALSE;
      post_flow (self, g_array_index (self->flows, guint32, i), 1);
    }
}

void
sp_smooth_cost_commit (SpSmoothCost *self)
{
  self->committed_sums = self->sums;
  self->n_entries = 0;
}

void
sp_smooth_cost_revert (SpSmoothCost *self)
{
  self->sums = self->committed_sums;
  for (; self->n_entries > 0; self->n_entries--)
    self->loads[self->journal[self->n_entries - 1].counter] = self->journal[self->n_entries - 1].load;
}

/* The part of the smooth cost that is due to a flow. The parts of all flows add up to the whole. */
static double
blame (SpSmoothCost *self, guint32 flow, double per_load, double per_latency)
{
  const SpTarget *target = self->placement->target;
  const double *loads = self->loads + route_flow (self, flow);
  double sum = 0;

  for (const SpRun *run = self->route->runs; run < self->route->runs + self->route->n_runs; run++)
    for (guint32 resource = run->first; resource < run->first + run->count; resource++)
      if (loads[resource] > 0)
        sum += get_cycles (target, run) / loads[resource] * raise_to_eighth (loads[resource]);

  return sum * per_load + raise_to_eighth (self->route->latency) * per_latency;
}

void
sp_smooth_cost_sample_culprits (SpSmoothCost *self, GArray *tasks, SpRandom *random)
{
  const SpWorkload *workload = self->placement->workload;
  double per_load = take_eighth_root (self->sums.loads) / MAX (self->sums.loads, G_MINDOUBLE);
  double per_latency = take_eighth_root (self->sums.latencies) / MAX (self->sums.latencies, G_MINDOUBLE);
  double step = sp_smooth_cost_get (self) / N_CULPRITS;
  double due = step * (sp_random_unit (random) - 1);

  g_array_set_size (tasks, 0);
  for (guint32 index = 0; index < workload->stated.flows->len; index++)
    {
      const SpFlow *flow = sp_workload_flow (workload, index);

      due += blame (self, index, per_load, per_latency);
      while (due > 0 && tasks->len < N_CULPRITS)
        {
          SpEndpoint to
              = sp_workload_destinations (workload, flow)[sp_random_below (random, flow->n_destinations)];
          SpEndpoint end = to.kind == SP_ENDPOINT_TASK && sp_random_chance (random, 0.5) ? to : flow->from;

          end = end.kind == SP_ENDPOINT_TASK ? end : to;
          g_array_append_vals (tasks, &end.index, end.kind == SP_ENDPOINT_TASK);
          due -= step;
        }
    }
}
