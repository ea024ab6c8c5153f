#include "model/schedule/sp-schedule.h"

#include "model/target/sp-resources.h"
#include "model/time/sp-work.h"

SpSchedule *
sp_schedule_new (SpDependencies *dependencies)
{
  SpSchedule *self = g_atomic_rc_box_new0 (SpSchedule);

  self->dependencies = sp_dependencies_ref (dependencies);
  self->timings = g_new0 (SpTiming, dependencies->n_activities + 1);
  self->last_of_phase = g_new0 (guint32, dependencies->n_phases);
  return self;
}

SpSchedule *
sp_schedule_ref (SpSchedule *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_schedule (SpSchedule *self)
{
  sp_dependencies_unref (self->dependencies);
  g_free (self->timings);
  g_free (self->last_of_phase);
}

void
sp_schedule_unref (SpSchedule *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_schedule);
}

double
sp_schedule_get_cycles (const SpSchedule *self, guint phase)
{
  return self->last_of_phase[phase] != SP_NO_ACTIVITY ? self->timings[self->last_of_phase[phase]].end : 0;
}

GArray *
sp_schedule_find_critical_path (const SpSchedule *self, guint phase)
{
  guint length = 0;

  for (guint32 at = self->last_of_phase[phase]; at != SP_NO_ACTIVITY; at = self->timings[at].after)
    length++;

  GArray *path = g_array_set_size (g_array_sized_new (FALSE, FALSE, sizeof (guint32), length), length);

  for (guint32 at = self->last_of_phase[phase]; at != SP_NO_ACTIVITY; at = self->timings[at].after)
    g_array_index (path, guint32, --length) = at;

  return path;
}

static void
add_stretch (GArray *stretches, SpStretch stretch)
{
  if (stretch.end > stretch.start)
    g_array_append_val (stretches, stretch);
}

static void
add_transfer (GArray *stretches, const SpSchedule *self, const SpPlacement *placement, guint32 at)
{
  const SpRates *rates = &placement->target->stated.rates;
  const SpTiming *timing = &self->timings[at];
  SpActivity activity = self->dependencies->activities[at];
  gboolean is_flow = activity.kind == SP_ACTIVITY_FLOW;
  SpPhaseWork work = is_flow ? sp_work_of_flow (placement->target, placement->workload,
                                                sp_workload_flow (placement->workload, activity.index))
                             : (SpPhaseWork){ 0 };
  double launch = rates->launch_cycles + (work.is_ordered ? rates->profiler_launch_cycles : 0);

  /* With no way to go, its latency would be the launch and the issue of its first call. */
  double issued = MIN (timing->sent + sp_time_alone (rates, &work, 1, 0).latency, timing->end);
  double launched = MIN (timing->sent + launch, issued);

  add_stretch (stretches,
               (SpStretch){ issued, timing->end, at, is_flow ? SP_CAUSE_LATENCY : SP_CAUSE_COLLECTIVES });
  add_stretch (stretches, (SpStretch){ launched, issued, at, SP_CAUSE_ISSUE });
  add_stretch (stretches, (SpStretch){ timing->sent, launched, at, SP_CAUSE_LAUNCH });
  add_stretch (stretches, (SpStretch){ timing->start, timing->sent, at,
                                       sp_cause_of_resource (placement->target, timing->limit) });
}

/* Sharing a site is to blame for the time that a step stood ready. */
GArray *
sp_schedule_split_path (const SpSchedule *self, const SpPlacement *placement, guint phase)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (SpStretch));
  double waiting_since = G_MAXDOUBLE;

  for (guint32 at = self->last_of_phase[phase]; at != SP_NO_ACTIVITY; at = self->timings[at].after)
    {
      const SpTiming *timing = &self->timings[at];

      if (self->dependencies->activities[at].kind == SP_ACTIVITY_STEP)
        {
          double awaited = CLAMP (waiting_since, timing->start, timing->end);

          add_stretch (stretches, (SpStretch){ awaited, timing->end, at, SP_CAUSE_SHARED_SITES });
          add_stretch (stretches, (SpStretch){ timing->start, awaited, at, SP_CAUSE_COMPUTE });
          waiting_since = MIN (waiting_since, timing->ready);
          continue;
        }

      add_transfer (stretches, self, placement, at);
    }

  return stretches;
}

SpBreakdown
sp_schedule_break_down (const SpSchedule *self, const SpPlacement *placement, guint phase)
{
  g_autoptr (GArray) stretches = sp_schedule_split_path (self, placement, phase);
  SpBreakdown parts = { { 0 } };

  for (guint i = 0; i < stretches->len; i++)
    {
      SpStretch stretch = g_array_index (stretches, SpStretch, i);

      parts.of[stretch.cause] += stretch.end - stretch.start;
    }

  return parts;
}

SpBottleneck
sp_schedule_find_bottleneck (const SpSchedule *self, const SpPlacement *placement, guint phase)
{
  SpBreakdown parts = sp_schedule_break_down (self, placement, phase);
  SpCause cause = sp_breakdown_find_largest (&parts);
  SpBottleneck bottleneck = { parts.of[cause] > 0 ? sp_limit_of_cause (cause) : SP_LIMIT_NOTHING, phase,
                              SP_NO_RESOURCE, SP_NO_TASK, cause == SP_CAUSE_SHARED_SITES };
  g_autoptr (GArray) stretches = sp_schedule_split_path (self, placement, phase);
  double longest = 0;

  for (guint i = 0; i < stretches->len; i++)
    {
      SpStretch stretch = g_array_index (stretches, SpStretch, i);
      SpActivity activity = self->dependencies->activities[stretch.activity];

      if (stretch.cause != cause || stretch.end - stretch.start < longest)
        continue;

      longest = stretch.end - stretch.start;
      if (bottleneck.limit == SP_LIMIT_RESOURCE)
        bottleneck.resource = self->timings[stretch.activity].limit;
      else if (activity.kind == SP_ACTIVITY_STEP)
        bottleneck.task = activity.index;
      else if (cause == SP_CAUSE_ISSUE && activity.kind == SP_ACTIVITY_FLOW)
        bottleneck.task = sp_workload_get_issuer (placement->workload,
                                                  sp_workload_flow (placement->workload, activity.index));
    }

  return bottleneck;
}
