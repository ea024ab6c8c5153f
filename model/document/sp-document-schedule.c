/* How a document comes by its dataflow schedule without keeping a window waiting. */

#include "model/document/sp-document-state-private.h"
#include "model/schedule/sp-simulator.h"
#include "model/workload/sp-workload-edit.h"

/* Half a frame: the canvas needs the rest. */
#define LIVE_SECONDS 0.008

/* A workload with more flows and steps is not tried on the window's thread. */
#define LIVE_ACTIVITIES 10000

typedef struct
{
  SpPlacement *placement;
  SpDependencies *dependencies;
} Job;

static void
job_free (Job *job)
{
  sp_placement_unref (job->placement);
  sp_dependencies_unref (job->dependencies);
  g_free (job);
}

static void
simulate (GTask *task, gpointer document, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  g_autoptr (SpSimulator) simulator = sp_simulator_new (job->placement->target, job->dependencies);
  SpSchedule *schedule = sp_simulator_run (simulator, job->placement, cancellable);

  g_task_return_pointer (task, schedule, schedule != NULL ? (GDestroyNotify) sp_schedule_unref : NULL);
}

static void
on_simulated (GObject *source, GAsyncResult *result, gpointer data)
{
  SpDocument *self = SP_DOCUMENT (source);
  SpSchedule *schedule = g_task_propagate_pointer (G_TASK (result), NULL);

  g_clear_object (&self->scheduling);
  if (schedule == NULL)
    {
      sp_document_follow_schedule (self, 0);
      return;
    }

  sp_evaluator_take_schedule (self->state.evaluator, schedule);
  if (!self->is_proposing)
    sp_history_get (&self->history, self->history.position)->cost = *sp_document_get_cost (self);
  sp_document_emit_changed (self, SP_CHANGE_TIME);
}

static void
start_worker (SpDocument *self)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ sp_placement_copy (self->state.placement),
                sp_dependencies_ref (sp_evaluator_get_dependencies (self->state.evaluator)) };
  self->scheduling = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (self, self->scheduling, on_simulated, NULL);

  g_task_set_task_data (task, job, (GDestroyNotify) job_free);
  g_task_run_in_thread (task, simulate);
}

void
sp_document_follow_schedule (SpDocument *self, SpChange change)
{
  SpEvaluator *evaluator = self->state.evaluator;

  if ((change & SP_CHANGE_SITES) != 0)
    g_cancellable_cancel (self->scheduling);
  if (!self->is_live || evaluator == NULL || sp_evaluator_get_dependencies (evaluator) == NULL)
    return;

  if (!sp_evaluator_get_cost (evaluator)->is_pending)
    sp_evaluator_set_quick (evaluator, sp_evaluator_get_schedule (evaluator)->seconds > LIVE_SECONDS);
  else if (self->scheduling == NULL)
    start_worker (self);
}

SpEvaluator *
sp_document_new_evaluator (SpDocument *self)
{
  const SpWorkloadDraft *stated = &self->state.placement->workload->stated;

  return self->is_live && stated->flows->len + stated->steps->len > LIVE_ACTIVITIES
             ? sp_evaluator_new_quick (self->state.placement)
             : sp_evaluator_new (self->state.placement);
}

void
sp_document_set_live (SpDocument *self)
{
  self->is_live = TRUE;
  sp_document_follow_schedule (self, 0);
}

gboolean
sp_document_override_schedule (SpDocument *self, SpScheduleKind schedule, GError **error)
{
  SpState *state = &self->state;

  if (schedule == state->placement->workload->stated.schedule)
    return TRUE;

  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (state->placement->workload);

  draft->schedule = schedule;

  g_autoptr (SpPlacement) placement = sp_placement_with_draft (state->placement, draft, error);

  if (placement == NULL)
    return FALSE;

  sp_placement_unref (self->opened);
  self->opened = sp_placement_copy (placement);

  SpState restated
      = sp_state_new (placement, state->origin, (SpMeasurement){ self->opened, state->measurement.cycles });

  restated.remarks = g_steal_pointer (&state->remarks);
  sp_state_clear (state);
  *state = restated;
  return TRUE;
}
