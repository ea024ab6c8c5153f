#include "model/timeline/sp-timeline-private.h"

/* Of the links, of the cables, and of the ports and banks. */
#define N_CLASSES 3
#define MANY_BUSIEST 16

#define MOST_SITES_AT_A_GLANCE 96
#define MANY_PHASES 6

guint32
sp_timeline_add_row (SpTimeline *self, SpTimelineRowKind kind, guint32 subject)
{
  g_array_append_vals (self->rows, &(SpTimelineRow){ .kind = kind, .subject = subject }, 1);
  return self->rows->len - 1;
}

void
sp_timeline_add_bar (SpTimeline *self, SpBar bar)
{
  double repeats = sp_workload_get_phase_note (self->placement->workload, bar.phase)->repeats;
  const double *bounds = &self->phase_starts[bar.phase];
  double lead_in = bar.kind == SP_BAR_PHASE || bar.kind == SP_BAR_CAUSE ? 0 : self->lead_ins[bar.phase];

  bar.start = bounds[0] + repeats * (lead_in + bar.start);
  bar.end = MIN (bounds[0] + repeats * (lead_in + bar.end), bounds[1]);
  if (bar.end > bar.start)
    g_array_append_val (self->bars, bar);
}

static void
add_phases (SpTimeline *self, const SpEvaluator *evaluator)
{
  const SpWorkload *workload = self->placement->workload;
  guint n_phases = workload->phases->len;
  const SpPhaseNote *first = sp_workload_get_phase_note (workload, 0);

  self->lead_ins = g_new0 (double, n_phases);
  self->phase_starts = g_new0 (double, n_phases + 1);
  for (guint phase = 0; phase < n_phases; phase++)
    self->phase_starts[phase + 1] = self->phase_starts[phase]
                                    + sp_workload_get_phase_note (workload, phase)->repeats
                                          * sp_evaluator_get_cycles (evaluator, phase);
  self->cycles = self->phase_starts[n_phases];

  if (n_phases == 1 && first->name == NULL && first->repeats == 1)
    return;

  guint32 row = sp_timeline_add_row (self, SP_TIMELINE_PHASES, 0);

  for (guint phase = 0; phase < n_phases; phase++)
    sp_timeline_add_bar (self, (SpBar){ .end = sp_evaluator_get_cycles (evaluator, phase),
                                        .row = row,
                                        .phase = (guint16) phase,
                                        .kind = SP_BAR_PHASE });
}

/* The launches come first, and the host last. A schedule fills the time between them. */
static void
add_causes (SpTimeline *self, const SpEvaluator *evaluator, guint phase)
{
  static const guint8 order[] = {
    SP_CAUSE_OPERATIONS, SP_CAUSE_LAUNCH,  SP_CAUSE_COMPUTE,     SP_CAUSE_SHARED_SITES,
    SP_CAUSE_ISSUE,      SP_CAUSE_LINKS,   SP_CAUSE_PORTS,       SP_CAUSE_MEMORY,
    SP_CAUSE_CABLES,     SP_CAUSE_LATENCY, SP_CAUSE_COLLECTIVES, SP_CAUSE_HOST,
  };
  G_STATIC_ASSERT (G_N_ELEMENTS (order) == SP_N_CAUSES);
  SpBreakdown parts = sp_evaluator_break_down (evaluator, phase);
  SpBar bar
      = { .row = self->n_pinned - 1, .phase = (guint16) phase, .kind = SP_BAR_CAUSE, .is_critical = TRUE };

  self->lead_ins[phase] = parts.of[SP_CAUSE_OPERATIONS];
  for (guint i = 0; i < SP_N_CAUSES; i++)
    {
      bar.cause = order[i];
      bar.start = bar.end;
      bar.end += parts.of[bar.cause];
      if (self->schedule == NULL || bar.cause == SP_CAUSE_OPERATIONS || bar.cause == SP_CAUSE_HOST)
        sp_timeline_add_bar (self, bar);
    }
}

typedef struct
{
  double share;
  guint32 resource;
} Candidate;

typedef struct
{
  Candidate best[MANY_BUSIEST + 1];
  guint count;
  guint room;
} Ranking;

static void
rank (Ranking *self, Candidate candidate)
{
  guint place = self->count;

  for (; place > 0 && self->best[place - 1].share < candidate.share; place--)
    self->best[place] = self->best[place - 1];

  self->best[place] = candidate;
  self->count = MIN (self->count + 1, self->room);
}

static void
add_resource (SpTimeline *self, const SpEvaluator *evaluator, guint32 resource)
{
  const SpTarget *target = self->placement->target;
  guint32 row = sp_timeline_add_row (self, SP_TIMELINE_RESOURCE, resource);

  for (guint phase = 0; self->schedule == NULL && phase < self->placement->workload->phases->len; phase++)
    sp_timeline_add_bar (self, (SpBar){ .end = (double) sp_evaluator_get_wire (evaluator, phase, resource)
                                               / sp_resource_get_rate (target, resource),
                                        .index = resource,
                                        .row = row,
                                        .phase = (guint16) phase,
                                        .kind = SP_BAR_LOAD,
                                        .cause = (guint8) sp_cause_of_resource (target, resource) });
}

static guint
classify (const SpResourceLayout *layout, guint32 resource)
{
  if (resource < layout->first_port)
    return 0;

  return resource >= layout->first_cable ? 1 : 2;
}

static void
add_busiest (SpTimeline *self, const SpEvaluator *evaluator)
{
  const SpResourceLayout *layout = &self->placement->target->resources;
  const guint64 *loads = sp_evaluator_get_loads (evaluator, SP_ALL_PHASES);
  guint room = self->scope >= SP_TIMELINE_BY_RESOURCE ? MANY_BUSIEST : 1;
  Ranking classes[N_CLASSES] = { { .room = room }, { .room = room }, { .room = room } };
  SpBottleneck limit = sp_evaluator_get_bottleneck (evaluator, SP_ALL_PHASES);
  gboolean lacks_limit = limit.limit == SP_LIMIT_RESOURCE;

  for (guint32 resource = 0; resource < layout->count; resource++)
    if (loads[resource] > 0)
      rank (&classes[classify (layout, resource)],
            (Candidate){ sp_evaluator_get_utilisation (evaluator, SP_ALL_PHASES, resource), resource });

  for (const Ranking *each = classes; each < classes + N_CLASSES; each++)
    for (guint i = 0; i < each->count; i++)
      {
        add_resource (self, evaluator, each->best[i].resource);
        lacks_limit &= each->best[i].resource != limit.resource;
      }

  /* Under dataflow it need not be the busiest. */
  if (lacks_limit)
    add_resource (self, evaluator, limit.resource);
}

static void
mark_concurrent_limits (SpTimeline *self, const SpEvaluator *evaluator)
{
  guint n_phases = self->placement->workload->phases->len;
  g_autofree SpBottleneck *limits = g_new0 (SpBottleneck, n_phases);

  for (guint phase = 0; phase < n_phases; phase++)
    limits[phase] = sp_evaluator_get_bottleneck (evaluator, phase);

  for (guint i = 0; i < self->bars->len; i++)
    {
      SpBar *bar = &g_array_index (self->bars, SpBar, i);
      const SpBottleneck *limit = &limits[bar->phase];

      if (bar->kind == SP_BAR_LOAD)
        bar->is_critical = limit->limit == SP_LIMIT_RESOURCE && limit->resource == bar->index;
      else if (bar->kind == SP_BAR_STEP)
        bar->is_critical
            = limit->limit == SP_LIMIT_COMPUTE && limit->task != SP_NO_TASK
              && sp_site_equal (self->placement->sites[limit->task], self->placement->sites[bar->index]);
    }
}

SpTimeline *
sp_timeline_new (const SpEvaluator *evaluator, SpTimelineScope scope, guint64 measured_cycles)
{
  SpTimeline *self = g_new0 (SpTimeline, 1);
  SpSchedule *schedule = sp_evaluator_get_schedule (evaluator);

  self->placement = sp_placement_copy (sp_evaluator_get_placement (evaluator));
  self->schedule = schedule != NULL ? sp_schedule_ref (schedule) : NULL;
  self->scope = scope;
  self->measured_cycles = measured_cycles;
  self->rows = g_array_new (FALSE, FALSE, sizeof (SpTimelineRow));
  self->bars = g_array_new (FALSE, FALSE, sizeof (SpBar));

  add_phases (self, evaluator);
  self->n_pinned = sp_timeline_add_row (self, SP_TIMELINE_PATH, 0) + 1;
  for (guint phase = 0; phase < self->placement->workload->phases->len; phase++)
    add_causes (self, evaluator, phase);

  if (measured_cycles > 0)
    {
      SpBar run = { .end = (double) measured_cycles, .row = self->n_pinned++, .kind = SP_BAR_RUN };

      sp_timeline_add_row (self, SP_TIMELINE_RUN, 0);
      g_array_append_val (self->bars, run);
    }

  for (guint phase = 0; scope == SP_TIMELINE_BY_PHASE && phase < self->placement->workload->phases->len;
       phase++)
    sp_timeline_add_row (self, SP_TIMELINE_PHASE, phase);

  self->first_resource_row = self->rows->len;
  add_busiest (self, evaluator);
  if (scope != SP_TIMELINE_BY_RESOURCE && scope != SP_TIMELINE_BY_PHASE)
    sp_timeline_add_task_rows (self);

  if (schedule == NULL && self->row_of_task != NULL)
    {
      sp_timeline_add_ports (self, evaluator);
      sp_timeline_add_steps (self);
    }
  if (schedule == NULL)
    mark_concurrent_limits (self, evaluator);

  return self;
}

static SpBar
describe_activity (const SpTimeline *self, guint phase, guint32 id)
{
  SpActivity activity = self->schedule->dependencies->activities[id];
  const SpTiming *timing = &self->schedule->timings[id];
  SpCause of_transfer = timing->sent > timing->start
                            ? sp_cause_of_resource (self->placement->target, timing->limit)
                            : SP_CAUSE_LATENCY;

  return (SpBar){
    .start = timing->start,
    .end = timing->sent,
    .index = activity.index,
    .step = activity.step,
    .phase = (guint16) phase,
    .kind = (guint8) (SP_BAR_STEP + activity.kind),
    .cause = (guint8) (activity.kind == SP_ACTIVITY_STEP ? SP_CAUSE_COMPUTE : of_transfer),
  };
}

static void
add_path (SpTimeline *self, guint phase)
{
  g_autoptr (GArray) stretches = sp_schedule_split_path (self->schedule, self->placement, phase);

  for (guint i = 0; i < stretches->len; i++)
    {
      SpStretch stretch = g_array_index (stretches, SpStretch, i);
      SpBar bar = describe_activity (self, phase, stretch.activity);

      bar.start = stretch.start;
      bar.end = stretch.end;
      bar.cause = (guint8) stretch.cause;
      bar.row = sp_timeline_row (self, 0)->kind == SP_TIMELINE_PHASES;
      bar.is_critical = TRUE;
      sp_timeline_add_bar (self, bar);
    }
}

static void
add_to_resources (SpTimeline *self, SpBar bar, SpRoute *route)
{
  const SpWorkload *workload = self->placement->workload;

  if (bar.kind == SP_BAR_FLOW)
    sp_route_flow (route, self->placement, sp_workload_flow (workload, bar.index));
  else
    sp_route_collective (route, self->placement, sp_workload_collective (workload, bar.index));

  for (bar.row = self->first_resource_row;
       bar.row < self->rows->len && sp_timeline_row (self, bar.row)->kind == SP_TIMELINE_RESOURCE; bar.row++)
    if (sp_route_get_load (route, sp_timeline_row (self, bar.row)->subject) > 0)
      sp_timeline_add_bar (self, bar);
}

/* A transfer is on the row of the task that makes its calls, or on those of all its members. */
static void
add_to_tasks (SpTimeline *self, SpBar bar, const SpTiming *timing)
{
  const SpWorkload *workload = self->placement->workload;
  SpTaskId task = bar.index;
  const SpTaskId *tasks = &task;
  guint n_tasks = 1;

  bar.end = timing->end;
  bar.is_thin = bar.kind != SP_BAR_STEP;
  if (bar.kind == SP_BAR_FLOW)
    task = sp_workload_get_issuer (workload, sp_workload_flow (workload, bar.index));
  else if (bar.kind == SP_BAR_COLLECTIVE)
    {
      tasks = sp_workload_members (workload, sp_workload_collective (workload, bar.index)->members);
      n_tasks = sp_workload_collective (workload, bar.index)->members.count;
    }

  for (guint i = 0; i < n_tasks && tasks[i] != SP_NO_TASK; i++)
    if (i == 0 || bar.row != self->row_of_task[tasks[i]])
      {
        bar.row = self->row_of_task[tasks[i]];
        sp_timeline_add_bar (self, bar);
      }
}

static void
add_schedule (SpTimeline *self)
{
  const SpSchedule *schedule = self->schedule;
  const SpDependencies *graph = schedule->dependencies;
  g_autofree guint8 *is_critical = g_new0 (guint8, graph->n_activities + 1);
  g_autoptr (SpRoute) route = sp_route_new ();

  for (guint phase = 0; phase < graph->n_phases; phase++)
    {
      for (guint32 id = schedule->last_of_phase[phase]; id != SP_NO_ACTIVITY;
           id = schedule->timings[id].after)
        is_critical[id] = TRUE;

      add_path (self, phase);
      for (guint32 id = graph->first_of_phase[phase]; id < graph->first_of_phase[phase + 1]; id++)
        {
          SpBar bar = describe_activity (self, phase, id);

          bar.is_critical = is_critical[id];
          if (bar.kind != SP_BAR_STEP)
            add_to_resources (self, bar, route);
          if (self->row_of_task != NULL)
            add_to_tasks (self, bar, &schedule->timings[id]);
        }
    }
}

static void
copy_path_to_phases (SpTimeline *self)
{
  for (guint i = 0, count = self->bars->len; i < count; i++)
    {
      SpBar bar = g_array_index (self->bars, SpBar, i);

      if (sp_timeline_row (self, bar.row)->kind != SP_TIMELINE_PATH)
        continue;

      bar.row = self->n_pinned + bar.phase;
      g_array_append_val (self->bars, bar);
    }
}

void
sp_timeline_finish (SpTimeline *self)
{
  if (self->schedule != NULL)
    add_schedule (self);
  if (self->scope == SP_TIMELINE_BY_PHASE)
    copy_path_to_phases (self);

  sp_timeline_index (self);
}

void
sp_timeline_free (SpTimeline *self)
{
  sp_placement_unref (self->placement);
  g_clear_pointer (&self->schedule, sp_schedule_unref);
  g_array_unref (self->rows);
  g_array_unref (self->bars);
  g_free (self->phase_starts);
  g_free (self->lead_ins);
  g_free (self->row_of_task);
  g_free (self);
}

SpTimelineScope
sp_timeline_choose_scope (const SpWorkload *workload)
{
  guint n_tasks = sp_workload_get_n_tasks (workload);

  if (n_tasks > MOST_SITES_AT_A_GLANCE && workload->phases->len >= MANY_PHASES)
    return SP_TIMELINE_BY_PHASE;

  for (SpTaskId task = 1; n_tasks > MOST_SITES_AT_A_GLANCE && task < n_tasks; task++)
    if (sp_workload_task (workload, task)->group != sp_workload_task (workload, 0)->group)
      return SP_TIMELINE_BY_GROUP;

  return SP_TIMELINE_BY_SITE;
}
