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
  Sums sums;
  Sums committed_sums;
  gboolean is_touched;
} Stage;

typedef struct
{
  gsize counter;
  double load;
} Entry;

struct _SpSmoothCost
{
  const SpPlacement *placement;
  SpStages staged;
  SpRoute *route;
  gsize n_counters; /* of a stage: the resources, and then the sites if tasks can share them */
  double *loads;    /* in cycles, by stage and counter */
  Stage *stages;
  double committed; /* the smooth cost */

  /* The open proposal */
  GArray *touched_stages; /* guint32 */
  GArray *tasks;          /* SpTaskId */
  GArray *flows;          /* guint32 */
  guint8 *is_touched;     /* by flow */
  Entry *journal;         /* the loads before each change, to be undone last first */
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

static inline double
measure_stage (Sums sums)
{
  return take_eighth_root (sums.loads) + take_eighth_root (sums.latencies);
}

static Sums *
touch_stage (SpSmoothCost *self, guint32 stage)
{
  if (!self->stages[stage].is_touched)
    g_array_append_val (self->touched_stages, stage);

  self->stages[stage].is_touched = TRUE;
  return &self->stages[stage].sums;
}

/* Returns the change in the sum of eighth powers. */
static double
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

  return change;
}

static void
post_flow (SpSmoothCost *self, guint32 index, double sign)
{
  const SpTarget *target = self->placement->target;
  SpStaged staged = self->staged.flows[index];
  Sums *sums = touch_stage (self, staged.stage);

  sp_route_flow (self->route, self->placement, sp_workload_flow (self->placement->workload, index));
  sums->latencies += sign * raise_to_eighth (staged.weight * self->route->latency);
  for (const SpRun *run = self->route->runs; run < self->route->runs + self->route->n_runs; run++)
    if (matters (target, run))
      sums->loads += post_run (self, staged.stage * self->n_counters + run->first, run->count,
                               sign * staged.weight * get_cycles (target, run));
}

static void
post_steps (SpSmoothCost *self, SpTaskId task, double sign)
{
  const SpTarget *target = self->placement->target;
  const SpWorkload *workload = self->placement->workload;
  SpSite site = self->placement->sites[task];

  if (self->n_counters == target->resources.count || !sp_target_has_site (target, site))
    return;

  for (guint i = 0; i < sp_workload_get_n_steps (workload, task); i++)
    {
      SpStaged staged = self->staged.steps[sp_stages_index_step (workload, task, i)];
      gsize counter
          = staged.stage * self->n_counters + target->resources.count + sp_target_site_index (target, site);
      double cycles = (double) sp_time_step (&target->stated.rates, sp_workload_get_step (workload, task, i))
                      / MAX (target->stated.concurrent_tasks, 1);

      if (cycles > 0)
        touch_stage (self, staged.stage)->loads += post_run (self, counter, 1, sign * staged.weight * cycles);
    }
}

SpSmoothCost *
sp_smooth_cost_new (const SpPlacement *placement, SpStages stages)
{
  SpSmoothCost *self = g_new0 (SpSmoothCost, 1);
  const SpTarget *target = placement->target;
  const SpWorkload *workload = placement->workload;

  self->placement = placement;
  self->staged = stages;
  self->route = sp_route_new_timed ();
  self->n_counters
      = target->resources.count + (target->stated.tasks_per_site > 1 ? sp_target_n_site_indices (target) : 0);
  self->loads = g_new0 (double, stages.n_stages * self->n_counters);
  self->stages = g_new0 (Stage, stages.n_stages);
  self->touched_stages = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  self->flows = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->is_touched = g_new0 (guint8, workload->stated.flows->len + 1);

  for (guint32 flow = 0; flow < workload->stated.flows->len; flow++)
    {
      post_flow (self, flow, 1);
      self->n_entries = 0;
    }
  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    post_steps (self, task, 1);

  sp_smooth_cost_commit (self);
  return self;
}

void
sp_smooth_cost_free (SpSmoothCost *self)
{
  sp_stages_clear (&self->staged);
  sp_route_free (self->route);
  g_free (self->loads);
  g_free (self->stages);
  g_array_unref (self->touched_stages);
  g_array_unref (self->tasks);
  g_array_unref (self->flows);
  g_free (self->is_touched);
  g_free (self->journal);
  g_free (self);
}

double
sp_smooth_cost_get (const SpSmoothCost *self)
{
  double change = 0;

  for (guint i = 0; i < self->touched_stages->len; i++)
    {
      const Stage *stage = &self->stages[g_array_index (self->touched_stages, guint32, i)];

      change += measure_stage (stage->sums) - measure_stage (stage->committed_sums);
    }

  return self->committed + change;
}

void
sp_smooth_cost_unload (SpSmoothCost *self, const SpMove *moves, gsize n_moves)
{
  g_array_set_size (self->flows, 0);
  g_array_set_size (self->tasks, (guint) n_moves);

  for (gsize i = 0; i < n_moves; i++)
    {
      guint n_flows;
      const guint32 *flows
          = sp_task_index_get (&self->placement->workload->flows_of, moves[i].task, &n_flows);

      g_array_index (self->tasks, SpTaskId, i) = moves[i].task;
      post_steps (self, moves[i].task, -1);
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
  for (guint i = 0; i < self->tasks->len; i++)
    post_steps (self, g_array_index (self->tasks, SpTaskId, i), 1);

  for (guint i = 0; i < self->flows->len; i++)
    {
      self->is_touched[g_array_index (self->flows, guint32, i)] = FALSE;
      post_flow (self, g_array_index (self->flows, guint32, i), 1);
    }
}

static void
close_stages (SpSmoothCost *self, gboolean keep)
{
  for (guint i = 0; i < self->touched_stages->len; i++)
    {
      Stage *stage = &self->stages[g_array_index (self->touched_stages, guint32, i)];

      stage->sums = stage->committed_sums = keep ? stage->sums : stage->committed_sums;
      stage->is_touched = FALSE;
    }

  self->touched_stages->len = 0;
}

void
sp_smooth_cost_commit (SpSmoothCost *self)
{
  self->committed = sp_smooth_cost_get (self);
  close_stages (self, TRUE);
  self->n_entries = 0;
}

void
sp_smooth_cost_revert (SpSmoothCost *self)
{
  close_stages (self, FALSE);
  for (; self->n_entries > 0; self->n_entries--)
    self->loads[self->journal[self->n_entries - 1].counter] = self->journal[self->n_entries - 1].load;
}

/* The part of the smooth cost that is due to a flow. With those of the sites, the parts add up to the whole.
 */
static double
blame (SpSmoothCost *self, guint32 flow)
{
  const SpTarget *target = self->placement->target;
  SpStaged staged = self->staged.flows[flow];
  Sums sums = self->stages[staged.stage].sums;
  const double *loads = self->loads + staged.stage * self->n_counters;
  double sum = 0;

  sp_route_flow (self->route, self->placement, sp_workload_flow (self->placement->workload, flow));
  for (const SpRun *run = self->route->runs; run < self->route->runs + self->route->n_runs; run++)
    for (guint32 resource = run->first; resource < run->first + run->count; resource++)
      if (loads[resource] > 0)
        sum += staged.weight * get_cycles (target, run) / loads[resource] * raise_to_eighth (loads[resource]);

  return sum * take_eighth_root (sums.loads) / MAX (sums.loads, G_MINDOUBLE)
         + raise_to_eighth (staged.weight * self->route->latency) * take_eighth_root (sums.latencies)
               / MAX (sums.latencies, G_MINDOUBLE);
}

void
sp_smooth_cost_sample_culprits (SpSmoothCost *self, GArray *tasks, SpRandom *random)
{
  const SpWorkload *workload = self->placement->workload;
  double step = sp_smooth_cost_get (self) / N_CULPRITS;
  double due = step * (sp_random_unit (random) - 1);

  g_array_set_size (tasks, 0);
  for (guint32 index = 0; index < workload->stated.flows->len; index++)
    {
      const SpFlow *flow = sp_workload_flow (workload, index);

      due += blame (self, index);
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
