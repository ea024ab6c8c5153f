#include "model/schedule/sp-simulator.h"

#include "model/base/sp-heap.h"
#include "model/schedule/sp-fair-share.h"
#include "model/time/sp-work.h"

/* Events this close, relative to the time, are at the same moment: rounding must not break a tie. */
#define SAME_MOMENT 1e-10

/* The steps that wait for one site, by when they became ready and then as listed. */
typedef struct
{
  guint32 first;
  guint32 last;
  guint n_running;
  guint32 freed_by;
} Queue;

struct _SpSimulator
{
  SpDependencies *dependencies;
  SpFairShare *share;
  SpRoute *route;
  SpHeap ends;        /* of steps that compute, and of transfers whose last byte has left */
  guint32 *n_awaited; /* by activity */
  guint32 *behind;    /* by step: the next in its queue */
  GArray *queues;     /* Queue, under one of the tasks of each site */
  GArray *woken;      /* guint32: steps that became ready, or ended, at this moment */

  /* This run */
  const SpPlacement *placement;
  SpTiming *timings;
  double now;
};

SpSimulator *
sp_simulator_new (const SpTarget *target, SpDependencies *dependencies)
{
  SpSimulator *self = g_new0 (SpSimulator, 1);

  self->dependencies = sp_dependencies_ref (dependencies);
  self->share = sp_fair_share_new (target, dependencies->n_activities);
  self->route = sp_route_new_timed ();
  self->n_awaited = g_new0 (guint32, dependencies->n_activities + 1);
  self->behind = g_new0 (guint32, dependencies->n_activities + 1);
  self->queues = g_array_new (FALSE, FALSE, sizeof (Queue));
  self->woken = g_array_new (FALSE, FALSE, sizeof (guint32));
  return self;
}

void
sp_simulator_free (SpSimulator *self)
{
  sp_dependencies_unref (self->dependencies);
  sp_fair_share_free (self->share);
  sp_route_free (self->route);
  sp_heap_clear (&self->ends);
  g_free (self->n_awaited);
  g_free (self->behind);
  g_array_unref (self->queues);
  g_array_unref (self->woken);
  g_free (self);
}

static Queue *
find_queue (const SpSimulator *self, guint32 step)
{
  SpTaskId task = self->dependencies->activities[step].index;
  SpSite site = self->placement->sites[task];

  if (sp_target_has_site (self->placement->target, site))
    task = sp_placement_first_at (self->placement, site);

  return &g_array_index (self->queues, Queue, task);
}

static gboolean
precedes (const SpSimulator *self, guint32 a, guint32 b)
{
  return self->timings[a].ready < self->timings[b].ready
         || (self->timings[a].ready == self->timings[b].ready && a < b);
}

static void
queue_step (SpSimulator *self, guint32 step)
{
  Queue *queue = find_queue (self, step);
  guint32 *place = queue->first != SP_NO_ACTIVITY && precedes (self, queue->last, step)
                       ? &self->behind[queue->last]
                       : &queue->first;

  while (*place != SP_NO_ACTIVITY && precedes (self, *place, step))
    place = &self->behind[*place];

  self->behind[step] = *place;
  if (*place == SP_NO_ACTIVITY)
    queue->last = step;
  *place = step;
  g_array_append_val (self->woken, step);
}

static void
start_steps (SpSimulator *self)
{
  guint room = MAX (self->placement->target->stated.concurrent_tasks, 1);

  for (guint i = 0; i < self->woken->len; i++)
    for (Queue *queue = find_queue (self, g_array_index (self->woken, guint32, i));
         queue->first != SP_NO_ACTIVITY && queue->n_running < room; queue->n_running++)
      {
        guint32 step = queue->first;
        SpActivity activity = self->dependencies->activities[step];
        SpTiming *timing = &self->timings[step];
        guint64 cycles
            = sp_time_step (&self->placement->target->stated.rates,
                            sp_workload_get_step (self->placement->workload, activity.index, activity.step));

        queue->first = self->behind[step];
        if (timing->ready < self->now)
          timing->after = queue->freed_by;
        timing->start = self->now;
        sp_heap_set (&self->ends, step, self->now + (double) cycles);
      }

  self->woken->len = 0;
}

/* Interleaved memory is a flow for each bank, and so gets as many shares. */
static double
measure_flow (const SpSimulator *self, const SpFlow *flow)
{
  gboolean is_interleaved
      = sp_endpoint_is_interleaved (flow->from)
        || sp_endpoint_is_interleaved (*sp_workload_destinations (self->placement->workload, flow));

  return (double) MAX (flow->bytes, 1) / (is_interleaved ? self->placement->target->stated.banks->len : 1);
}

/* A collective competes as one flow does on the resource that it loads most. */
static double
measure_collective (const SpRoute *route)
{
  guint64 most = 1;

  for (guint i = 0; i < route->n_runs; i++)
    most = MAX (most, route->runs[i].wire);

  return (double) most;
}

/* Until its last byte leaves, a transfer's `end` holds its latency. */
static void
start_transfer (SpSimulator *self, guint32 id)
{
  const SpPlacement *placement = self->placement;
  SpActivity activity = self->dependencies->activities[id];
  const SpFlow *flow
      = activity.kind == SP_ACTIVITY_FLOW ? sp_workload_flow (placement->workload, activity.index) : NULL;
  SpPhaseWork work
      = flow != NULL ? sp_work_of_flow (placement->target, placement->workload, flow) : (SpPhaseWork){ 0 };
  SpTiming *timing = &self->timings[id];

  if (flow != NULL)
    sp_route_flow (self->route, placement, flow);
  else
    sp_route_collective (self->route, placement,
                         sp_workload_collective (placement->workload, activity.index));

  double busy = sp_fair_share_prepare (self->share, self->route);
  SpPace pace = sp_time_alone (&placement->target->stated.rates, &work, busy, self->route->latency);

  timing->end = pace.latency;
  if (busy > 0)
    sp_fair_share_start (self->share, id,
                         flow != NULL ? measure_flow (self, flow) : measure_collective (self->route),
                         pace.sending, self->now);
  else
    {
      timing->sent = self->now + pace.sending;
      sp_heap_set (&self->ends, id, timing->sent + pace.latency);
    }
}

static void
make_ready (SpSimulator *self, guint32 id, guint32 after)
{
  self->timings[id]
      = (SpTiming){ .ready = self->now, .start = self->now, .after = after, .limit = SP_NO_RESOURCE };
  if (self->dependencies->activities[id].kind == SP_ACTIVITY_STEP)
    queue_step (self, id);
  else
    start_transfer (self, id);
}

static void
end_activity (SpSimulator *self, guint32 id)
{
  const SpDependencies *graph = self->dependencies;
  SpTiming *timing = &self->timings[id];

  timing->end = self->now;
  timing->sent = MIN (timing->sent, self->now);
  if (graph->activities[id].kind == SP_ACTIVITY_STEP)
    {
      Queue *queue = find_queue (self, id);

      timing->sent = self->now;
      queue->n_running--;
      queue->freed_by = id;
      if (queue->first != SP_NO_ACTIVITY)
        g_array_append_val (self->woken, id);
    }

  for (guint32 i = graph->first_successor[id]; i < graph->first_successor[id + 1]; i++)
    if (graph->successors[i] != SP_NO_ACTIVITY && --self->n_awaited[graph->successors[i]] == 0)
      make_ready (self, graph->successors[i], id);
}

/* Ends all that ends at this moment, and returns the last of it, or @last if there is none. */
static guint32
pass_moment (SpSimulator *self, guint32 last)
{
  double horizon = self->now * (1 + SAME_MOMENT);

  for (guint32 id, limit; sp_fair_share_finish (self->share, horizon, &id, &limit);)
    {
      self->timings[id].sent = self->now;
      self->timings[id].limit = limit;
      sp_heap_set (&self->ends, id, self->now + self->timings[id].end);
    }

  /* Steps that take no time end at once, and may make others ready. */
  do
    {
      while (sp_heap_get_least (&self->ends) <= horizon)
        end_activity (self, last = sp_heap_pop (&self->ends));
      start_steps (self);
    }
  while (sp_heap_get_least (&self->ends) <= horizon);

  return last;
}

/* Returns the activity that ends last. */
static guint32
run_phase (SpSimulator *self, guint phase, GCancellable *cancellable)
{
  const SpDependencies *graph = self->dependencies;
  guint32 last = SP_NO_ACTIVITY;

  self->now = 0;
  for (guint32 id = graph->first_of_phase[phase]; id < graph->first_of_phase[phase + 1]; id++)
    if (graph->n_inputs[id] == 0)
      make_ready (self, id, SP_NO_ACTIVITY);

  while (self->now < G_MAXDOUBLE && !g_cancellable_is_cancelled (cancellable))
    {
      last = pass_moment (self, last);

      double next_end = sp_heap_get_least (&self->ends);
      double next_sent = sp_fair_share_settle (self->share, self->now, next_end);

      self->now = MIN (next_end, next_sent);
    }

  return last;
}

SpSchedule *
sp_simulator_run (SpSimulator *self, const SpPlacement *placement, GCancellable *cancellable)
{
  const SpDependencies *graph = self->dependencies;
  g_autoptr (SpSchedule) schedule = sp_schedule_new (self->dependencies);
  gint64 began = g_get_monotonic_time ();

  self->placement = placement;
  self->timings = schedule->timings;
  self->woken->len = 0;
  sp_heap_clear (&self->ends);
  sp_fair_share_reset (self->share);
  memcpy (self->n_awaited, graph->n_inputs, graph->n_activities * sizeof (guint32));
  g_array_set_size (self->queues, placement->n_tasks);
  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    g_array_index (self->queues, Queue, task) = (Queue){ .first = SP_NO_ACTIVITY };

  for (guint phase = 0; phase < graph->n_phases; phase++)
    schedule->last_of_phase[phase] = run_phase (self, phase, cancellable);

  schedule->seconds = (double) (g_get_monotonic_time () - began) / G_USEC_PER_SEC;
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&schedule);
}
