#include "app/files/sp-file-session-private.h"

typedef struct
{
  GFile *file;
  SpTarget *target;
  gboolean keeps_edits;
} Reload;

static void
reload_free (Reload *reload)
{
  g_object_unref (reload->file);
  g_clear_pointer (&reload->target, sp_target_unref);
  g_free (reload);
}

static void
carry_edits_over (SpFileSession *self, const SpPlacement *base, SpDocument *edited, SpMergeLosses *losses)
{
  const char *label = _ ("Carry the moves over");
  gsize n_moves = 0;

  sp_merge_remarks (self->work.document, base, edited);
  sp_merge_edits (self->work.document, base, sp_document_get_placement (edited), losses);
  if (sp_document_get_proposal (self->work.document, &n_moves) != NULL)
    g_signal_emit_by_name (self, "moves-proposed", label);
  sp_document_commit (self->work.document, label, NULL);
}

static void
take_content (SpFileSession *self, SpDocument *reread, gboolean keeps_edits)
{
  g_autoptr (SpPlacement) base = g_steal_pointer (&self->work.base);
  g_autoptr (SpDocument) edited = sp_document_snapshot (self->work.document);
  g_auto (SpMergeLosses) losses = { 0 };

  /* Half way through, the recovery copy would lack the edits. */
  g_signal_handlers_block_matched (self->work.document, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  self->work.base = sp_document_copy_placement (reread);
  sp_merge_take_content (self->work.document, reread);
  sp_file_session_watch (self, sp_document_get_revision (self->work.document));
  if (keeps_edits)
    carry_edits_over (self, base, edited, &losses);
  g_signal_handlers_unblock_matched (self->work.document, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);

  self->work.may_undo_others = keeps_edits && (self->work.may_undo_others || losses.may_undo_others);
  sp_file_session_update_recovery (self);
  g_signal_emit_by_name (self, "reloaded", &losses);
}

static void
reloaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpFileSession *self = SP_FILE_SESSION (source);
  const Reload *reload = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) reread = g_task_propagate_pointer (G_TASK (result), &error);

  if (self->recovery == NULL)
    return;

  if (reread != NULL)
    take_content (self, reread, reload->keeps_edits);
  else
    g_signal_emit_by_name (self, "reload-failed", error);
  sp_file_session_end_turn (self);
}

static void
reload_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  const Reload *reload = task_data;
  GError *error = NULL;
  SpDocument *document
      = sp_files_open (reload->file, reload->target, sp_job_get_progress (task), cancellable, &error);

  sp_job_return_document (task, document, error);
}

void
sp_file_session_start_reload (SpFileSession *self, gboolean keeps_edits)
{
  g_autoptr (GTask) task = sp_file_session_add_job (self, _ ("Reloading"), reloaded_cb);
  Reload *reload = g_new (Reload, 1);

  *reload = (Reload){
    .file = g_object_ref (sp_file_session_get_file (self)),
    .target = self->work.given_target != NULL ? sp_target_ref (self->work.given_target) : NULL,
    .keeps_edits = keeps_edits,
  };
  g_task_set_task_data (task, reload, (GDestroyNotify) reload_free);
  g_task_run_in_thread (task, reload_in_thread);
}
