#include "widgets/panels/optimize/sp-optimize-run.h"

/* Proposing a placement of a whole rack holds up the main loop, so the next waits this many times as long. */
#define REST_FACTOR 10

struct _SpOptimizeRun
{
  SpDocument *document;
  guint64 revision;
  SpPlacer *placer;
  GTask *task;
  guint shown_serial; /* of the placement that the open proposal shows; 0 if there is none of this run's */
  gboolean is_proposing;
  gint64 rest_until;
};

static void
run_in_thread (GTask *task, gpointer source, gpointer placer, GCancellable *cancellable)
{
  sp_placer_run (placer, cancellable);
  g_task_return_boolean (task, TRUE);
}

SpOptimizeRun *
sp_optimize_run_new (SpDocument *document, const SpPlacerOptions *options, GError **error)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  SpPlacer *placer = sp_placer_new (placement, options, error);
  SpOptimizeRun *self;

  if (placer == NULL)
    return NULL;

  self = g_new0 (SpOptimizeRun, 1);
  self->document = g_object_ref (document);
  self->revision = sp_document_get_revision (document);
  self->placer = placer;
  self->task = g_task_new (NULL, cancellable, NULL, NULL);
  g_task_set_task_data (self->task, placer, (GDestroyNotify) sp_placer_free);
  g_task_run_in_thread (self->task, run_in_thread);
  return self;
}

void
sp_optimize_run_free (SpOptimizeRun *self)
{
  sp_optimize_run_stop (self);
  if (self->shown_serial > 0)
    sp_document_revert (self->document);

  g_object_unref (self->task);
  g_object_unref (self->document);
  g_free (self);
}

void
sp_optimize_run_stop (SpOptimizeRun *self)
{
  g_cancellable_cancel (g_task_get_cancellable (self->task));
}

gboolean
sp_optimize_run_is_searching (SpOptimizeRun *self)
{
  return !g_task_get_completed (self->task);
}

gboolean
sp_optimize_run_has_result (SpOptimizeRun *self)
{
  return sp_placer_get_status (self->placer).serial > 1;
}

char *
sp_optimize_run_explain_unmet (SpOptimizeRun *self)
{
  return sp_placer_explain_unmet (self->placer, G_MAXUINT);
}

guint
sp_optimize_run_count_flips (SpOptimizeRun *self)
{
  g_autoptr (GArray) flips = sp_placer_dup_flips (self->placer);

  return flips->len;
}

gboolean
sp_optimize_run_follow (SpOptimizeRun *self, SpChange change)
{
  if (!self->is_proposing && change != SP_CHANGE_HISTORY && change != SP_CHANGE_TIME)
    self->shown_serial = 0;

  return sp_document_get_revision (self->document) == self->revision;
}

static void
propose (SpOptimizeRun *self, guint serial)
{
  gint64 began = g_get_monotonic_time ();

  self->is_proposing = TRUE;
  sp_placer_propose (self->placer, self->document);
  self->is_proposing = FALSE;
  self->shown_serial = serial;
  self->rest_until = began + REST_FACTOR * (g_get_monotonic_time () - began);
}

SpPlacerStatus
sp_optimize_run_poll (SpOptimizeRun *self)
{
  SpPlacerStatus status = sp_placer_get_status (self->placer);
  gboolean is_resting = sp_optimize_run_is_searching (self) && g_get_monotonic_time () < self->rest_until;
  gsize n_moves;
  gboolean is_taken = self->shown_serial == 0 && sp_document_get_proposal (self->document, &n_moves) != NULL;

  if (status.serial > 1 && status.serial != self->shown_serial && !is_taken && !is_resting)
    propose (self, status.serial);

  return status;
}

gboolean
sp_optimize_run_keep (SpOptimizeRun *self, GError **error)
{
  self->shown_serial = 0;
  return sp_placer_apply (self->placer, self->document, error);
}
