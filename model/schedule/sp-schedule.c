#include "model/schedule/sp-schedule.h"

#include "model/target/sp-resources.h"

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

/* Walks back along the critical path. Sharing a site is to blame for the time that a step stood ready. */
SpBreakdown
sp_schedule_break_down (const SpSchedule *self, const SpPlacement *placement, guint phase)
{
  const SpTarget *target = placement->target;
  SpBreakdown parts = { { 0 } };
  double waiting_since = G_MAXDOUBLE;

  for (guint32 at = self->last_of_phase[phase]; at != SP_NO_ACTIVITY; at = self->timings[at].after)
    {
      const SpTiming *timing = &self->timings[at];
      SpActivityKind kind = self->dependencies->activities[at].kind;
      double launch = MIN (timing->end - timing->sent, target->stated.rates.launch_cycles);

      if (kind == SP_ACTIVITY_STEP)
        {
          double shared = MAX (timing->end - MAX (waiting_since, timing->start), 0);

          parts.of[SP_CAUSE_SHARED_SITES] += shared;
          parts.of[SP_CAUSE_COMPUTE] += timing->end - timing->start - shared;
          waiting_since = MIN (waiting_since, timing->ready);
          continue;
        }

      parts.of[sp_cause_of_resource (target, timing->limit)] += timing->sent - timing->start;
      parts.of[SP_CAUSE_LAUNCH] += launch;
      parts.of[kind == SP_ACTIVITY_FLOW ? SP_CAUSE_LATENCY : SP_CAUSE_COLLECTIVES]
          += timing->end - timing->sent - launch;
    }

  return parts;
}

SpBottleneck
sp_schedule_find_bottleneck (const SpSchedule *self, const SpPlacement *placement, guint phase)
{
  SpBreakdown parts = sp_schedule_break_down (self, placement, phase);
  SpCause cause = sp_breakdown_find_largest (&parts);
  SpBottleneck bottleneck = { parts.of[cause] > 0 ? sp_limit_of_cause (cause) : SP_LIMIT_NOTHING, phase,
                              SP_NO_RESOURCE, SP_NO_TASK };
  double longest = 0;

  for (guint32 at = self->last_of_phase[phase]; at != SP_NO_ACTIVITY; at = self->timings[at].after)
    {
      const SpTiming *timing = &self->timings[at];
      SpActivity activity = self->dependencies->activities[at];
      gboolean is_step = activity.kind == SP_ACTIVITY_STEP;
      gboolean is_of_cause = is_step ? bottleneck.limit == SP_LIMIT_COMPUTE
                                     : sp_cause_of_resource (placement->target, timing->limit) == cause;

      if (!is_of_cause || timing->sent - timing->start < longest)
        continue;

      longest = timing->sent - timing->start;
      bottleneck.resource = timing->limit;
      if (is_step)
        bottleneck.task = activity.index;
      else if (cause == SP_CAUSE_ISSUE && activity.kind == SP_ACTIVITY_FLOW)
        bottleneck.task = sp_workload_get_issuer (placement->workload,
                                                  sp_workload_flow (placement->workload, activity.index));
    }

  return bottleneck;
}
