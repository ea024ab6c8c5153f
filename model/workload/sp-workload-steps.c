/* When a workload's tasks do what: their steps, and the phases. */

#include "model/workload/sp-workload-steps.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"

SpScheduleKind
sp_workload_get_schedule (const SpWorkload *self)
{
  return self->stated.schedule;
}

guint64
sp_workload_get_iterations (const SpWorkload *self)
{
  return self->stated.iterations;
}

const SpDecode *
sp_workload_get_decode (const SpWorkload *self)
{
  return self->stated.decode.users > 0 ? &self->stated.decode : NULL;
}

static int
compare_notes (gconstpointer a, gconstpointer b)
{
  const SpPhaseNote *left = a;
  const SpPhaseNote *right = b;

  return (left->phase > right->phase) - (left->phase < right->phase);
}

const SpPhaseNote *
sp_workload_get_phase_note (const SpWorkload *self, guint index)
{
  static const SpPhaseNote none = { .repeats = 1 };
  SpPhaseNote wanted = { .phase = sp_workload_get_phase (self, index) };
  guint at;

  return g_array_binary_search (self->stated.phase_notes, &wanted, compare_notes, &at)
             ? &g_array_index (self->stated.phase_notes, SpPhaseNote, at)
             : &none;
}

char *
sp_workload_describe_phase (const SpWorkload *self, guint index)
{
  const char *name = sp_workload_get_phase_note (self, index)->name;

  return name != NULL ? g_strdup (name)
                      : g_strdup_printf (_ ("Phase %u"), sp_workload_get_phase (self, index));
}

guint
sp_workload_get_n_steps (const SpWorkload *self, SpTaskId task)
{
  return MAX (sp_workload_task (self, task)->n_steps, 1);
}

SpTaskStep
sp_workload_get_step (const SpWorkload *self, SpTaskId task, guint step)
{
  const SpTask *owner = sp_workload_task (self, task);

  return owner->n_steps > 0 ? g_array_index (self->stated.steps, SpTaskStep, owner->first_step + step)
                            : (SpTaskStep){ .compute_cycles = owner->compute_cycles, .phase = owner->phase };
}

guint
sp_workload_find_step (const SpWorkload *self, SpTaskId task, SpStepChoice choice)
{
  guint n_steps = sp_workload_get_n_steps (self, task);

  if (choice.name == NULL)
    return choice.ordinal <= n_steps ? choice.ordinal - 1 : SP_NO_STEP;

  for (guint step = 0; step < n_steps; step++)
    if (sp_workload_get_step (self, task, step).name == choice.name)
      return step;

  return SP_NO_STEP;
}

guint64
sp_workload_sum_compute (const SpWorkload *self, SpTaskId task)
{
  guint64 sum = 0;

  for (guint step = 0; step < sp_workload_get_n_steps (self, task); step++)
    if (!g_uint64_checked_add (&sum, sum, sp_workload_get_step (self, task, step).compute_cycles))
      return G_MAXUINT64;

  return sum;
}

static gboolean
check_task (const SpWorkload *self, SpTaskId task, GError **error)
{
  for (guint step = 1; step < sp_workload_task (self, task)->n_steps; step++)
    {
      guint32 before = sp_workload_get_step (self, task, step - 1).phase;
      guint32 phase = sp_workload_get_step (self, task, step).phase;

      if (phase < before)
        return sp_invalid (error, _ ("steps[%u].phase: found %u after %u, but phases run in ascending order"),
                           step, phase, before);
    }

  return TRUE;
}

/* Data cannot be given in a later phase than it travels in, nor taken in an earlier one. */
static gboolean
check_choice (const SpWorkload *self,
              SpTaskId task,
              const SpHandover *steps,
              gboolean gives,
              guint32 phase,
              GError **error)
{
  const char *key = gives ? "from_step" : "to_step";
  SpStepChoice choice = gives ? steps->from : steps->to;

  if (!sp_step_choice_is_stated (choice))
    return TRUE;

  const char *name = sp_workload_task (self, task)->name;
  guint step = sp_workload_find_step (self, task, choice);

  if (step == SP_NO_STEP)
    return choice.name != NULL
               ? sp_invalid (error, _ ("%s: the task “%s” has no step “%s”"), key, name, choice.name)
               : sp_invalid (error, _ ("%s: the task “%s” has no step %u; the first is 0"), key, name,
                             choice.ordinal - 1);

  guint32 own = sp_workload_get_step (self, task, step).phase;

  return (gives ? own <= phase : own >= phase)
         || sp_invalid (error, _ ("%s: that step of “%s” is in phase %u, but the data travels in phase %u"),
                        key, name, own, phase);
}

static gboolean
check_flow (const SpWorkload *self, const SpFlow *flow, GError **error)
{
  const SpHandover *steps = &sp_workload_detail (self, flow)->steps;
  const SpEndpoint *to = sp_workload_destinations (self, flow);

  if (flow->from.kind == SP_ENDPOINT_TASK
      && !check_choice (self, flow->from.index, steps, TRUE, flow->phase, error))
    return FALSE;

  /* The next iteration may take it in any phase. */
  for (guint i = 0; sp_step_choice_is_stated (steps->to) && i < flow->n_destinations; i++)
    if (to[i].kind == SP_ENDPOINT_TASK
        && !check_choice (self, to[i].index, steps, FALSE, flow->is_carried ? 0 : flow->phase, error))
      return FALSE;

  return TRUE;
}

static gboolean
check_collective (const SpWorkload *self, const SpCollective *collective, GError **error)
{
  const SpTaskId *members = sp_workload_members (self, collective->members);

  for (guint i = 0; i < collective->members.count; i++)
    if (!check_choice (self, members[i], &collective->steps, TRUE, collective->phase, error)
        || !check_choice (self, members[i], &collective->steps, FALSE, collective->phase, error))
      return FALSE;

  return TRUE;
}

gboolean
sp_workload_check_steps (const SpWorkload *self, GError **error)
{
  for (SpTaskId task = 0; task < self->stated.tasks->len; task++)
    if (!check_task (self, task, error))
      return sp_prefix_item (error, "tasks", task);

  for (guint i = 0; sp_workload_has_details (self) && i < self->stated.flows->len; i++)
    if (!check_flow (self, sp_workload_flow (self, i), error))
      return sp_prefix_item (error, "flows", i);

  for (guint i = 0; i < self->stated.collectives->len; i++)
    if (!check_collective (self, sp_workload_collective (self, i), error))
      return sp_prefix_item (error, "collectives", i);

  return TRUE;
}
