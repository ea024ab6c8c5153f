/* The rows of sites and groups, and what they show when there is no schedule to follow. */
#include "model/timeline/sp-timeline-private.h"

static gboolean
begins_stream (const SpTimeline *self, guint batch)
{
  return batch == 0 || sp_timeline_batch (self, batch)->task != sp_timeline_batch (self, batch - 1)->task
         || sp_timeline_batch (self, batch)->stream != sp_timeline_batch (self, batch - 1)->stream;
}

/* A recording is not bound by the estimate's phases. A lone call is given a cycle, so that it shows. */
static void
add_stream (SpTimeline *self, guint first, guint32 row)
{
  for (guint i = first;
       i < self->placement->workload->stated.batches->len && (i == first || !begins_stream (self, i)); i++)
    {
      const SpBatch *batch = sp_timeline_batch (self, i);
      double issued = (double) MAX (batch->last_call, batch->first_call + 1);
      SpBar bars[] = {
        { (double) batch->first_call, issued, .index = i, .row = row, .kind = SP_BAR_CALLS },
        { issued, (double) batch->end, .index = i, .row = row, .kind = SP_BAR_BARRIER },
      };

      g_array_append_vals (self->bars, bars, bars[1].end > issued ? 2 : 1);
    }
}

/* By task: the first batch of each of its streams. */
static GHashTable *
find_streams (const SpTimeline *self)
{
  GHashTable *streams = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);

  for (guint i = 0; self->measured_cycles > 0 && i < self->placement->workload->stated.batches->len; i++)
    if (begins_stream (self, i))
      {
        gpointer task = GUINT_TO_POINTER (sp_timeline_batch (self, i)->task);

        if (!g_hash_table_contains (streams, task))
          g_hash_table_insert (streams, task, g_array_new (FALSE, FALSE, sizeof (guint)));
        g_array_append_val (g_hash_table_lookup (streams, task), i);
      }

  return streams;
}

/* In the order of their tasks, so that a row stays where it is while its task is dragged. */
static void
add_sites (SpTimeline *self)
{
  const SpPlacement *placement = self->placement;
  g_autoptr (GHashTable) streams = find_streams (self);

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      const GArray *firsts = g_hash_table_lookup (streams, GUINT_TO_POINTER (task));

      if (self->row_of_task[task] != SP_NO_ROW)
        continue;

      self->row_of_task[task] = sp_timeline_add_row (self, SP_TIMELINE_SITE, task);
      if (sp_target_has_site (placement->target, placement->sites[task]))
        for (SpTaskId other = sp_placement_first_at (placement, placement->sites[task]); other != SP_NO_TASK;
             other = sp_placement_next_at (placement, other))
          self->row_of_task[other] = self->row_of_task[task];

      for (guint i = 0; firsts != NULL && i < firsts->len; i++)
        add_stream (self, g_array_index (firsts, guint, i),
                    sp_timeline_add_row (self, SP_TIMELINE_STREAM, g_array_index (firsts, guint, i)));
    }
}

static void
add_groups (SpTimeline *self)
{
  const SpWorkload *workload = self->placement->workload;
  g_autoptr (GHashTable) rows = g_hash_table_new (NULL, NULL);

  for (SpTaskId task = 0; task < self->placement->n_tasks; task++)
    {
      gpointer group = (gpointer) sp_workload_task (workload, task)->group;

      if (!g_hash_table_contains (rows, group))
        g_hash_table_insert (rows, group,
                             GUINT_TO_POINTER (sp_timeline_add_row (self, SP_TIMELINE_GROUP, task)));
      self->row_of_task[task] = GPOINTER_TO_UINT (g_hash_table_lookup (rows, group));
    }
}

void
sp_timeline_add_task_rows (SpTimeline *self)
{
  self->row_of_task = g_new (guint32, self->placement->n_tasks + 1);
  memset (self->row_of_task, 0xff, self->placement->n_tasks * sizeof (guint32));
  (self->scope == SP_TIMELINE_BY_GROUP ? add_groups : add_sites) (self);
}

static void
add_busiest_port (SpTimeline *self, const SpEvaluator *evaluator, SpTaskId task, guint phase)
{
  const SpTarget *target = self->placement->target;
  SpSite site = self->placement->sites[task];
  SpBar bar = { .row = self->row_of_task[task],
                .phase = (guint16) phase,
                .kind = SP_BAR_LOAD,
                .cause = SP_CAUSE_PORTS,
                .is_thin = TRUE };
  guint64 most = 0;

  for (guint i = 0; i < 2 * sp_target_n_nocs (target); i++)
    {
      guint32 port = sp_resource_port (target, site.chip, sp_target_router_of (target, site), i / 2) + i % 2;
      guint64 wire = sp_evaluator_get_wire (evaluator, phase, port);

      bar.index = wire > most ? port : bar.index;
      most = MAX (most, wire);
    }

  bar.end = most > 0 ? (double) most / sp_resource_get_rate (target, bar.index) : 0;
  sp_timeline_add_bar (self, bar);
}

static gboolean
leads_its_site (const SpPlacement *placement, SpTaskId task)
{
  return sp_target_has_site (placement->target, placement->sites[task])
         && sp_placement_first_at (placement, placement->sites[task]) == task;
}

void
sp_timeline_add_ports (SpTimeline *self, const SpEvaluator *evaluator)
{
  for (SpTaskId task = 0; task < self->placement->n_tasks; task++)
    if (leads_its_site (self->placement, task))
      for (guint phase = 0; phase < self->placement->workload->phases->len; phase++)
        add_busiest_port (self, evaluator, task, phase);
}

/* @clocks are, by phase, when the site is next free. */
static void
add_steps_of_task (SpTimeline *self, SpTaskId task, double *clocks)
{
  const SpWorkload *workload = self->placement->workload;

  for (guint i = 0; i < sp_workload_get_n_steps (workload, task); i++)
    {
      SpTaskStep step = sp_workload_get_step (workload, task, i);
      double cycles = (double) sp_time_step (&self->placement->target->stated.rates, step);

      if (cycles == 0)
        continue;

      guint phase = sp_workload_phase_index (workload, step.phase);

      sp_timeline_add_bar (self, (SpBar){ clocks[phase], clocks[phase] + cycles, .index = task, .step = i,
                                          .row = self->row_of_task[task], .phase = (guint16) phase,
                                          .kind = SP_BAR_STEP, .cause = SP_CAUSE_COMPUTE });
      clocks[phase] += cycles;
    }
}

/* The estimate gives no order, so a site that runs several tasks at once is dealt them in turn. */
void
sp_timeline_add_steps (SpTimeline *self)
{
  const SpPlacement *placement = self->placement;
  guint n_phases = placement->workload->phases->len;
  g_autoptr (GArray) clocks = g_array_new (FALSE, TRUE, sizeof (double));

  for (SpTaskId first = 0; first < placement->n_tasks; first++)
    {
      if (!leads_its_site (placement, first))
        continue;

      guint room = CLAMP (placement->target->stated.concurrent_tasks, 1,
                          sp_placement_count_at (placement, placement->sites[first]));
      guint turn = 0;

      g_array_set_size (g_array_set_size (clocks, 0), room * n_phases);
      for (SpTaskId task = first; task != SP_NO_TASK; task = sp_placement_next_at (placement, task))
        add_steps_of_task (self, task, &g_array_index (clocks, double, (gsize) (turn++ % room) * n_phases));
    }
}

guint
sp_timeline_find_row (const SpTimeline *self, SpTaskId task)
{
  return self->row_of_task != NULL && task < self->placement->n_tasks ? self->row_of_task[task] : SP_NO_ROW;
}

void
sp_timeline_list_tasks (const SpTimeline *self, guint row, GArray *tasks)
{
  const SpTimelineRow *shown = sp_timeline_row (self, row);

  if (shown->kind == SP_TIMELINE_STREAM)
    g_array_append_vals (tasks, &sp_timeline_batch (self, shown->subject)->task, 1);

  for (SpTaskId task = 0; self->row_of_task != NULL && task < self->placement->n_tasks; task++)
    if (self->row_of_task[task] == row)
      g_array_append_val (tasks, task);
}
