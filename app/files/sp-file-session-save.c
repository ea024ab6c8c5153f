#include "app/files/sp-file-session-private.h"

#define NO_FILES_ETAG "unknown"

typedef struct
{
  SpDocument *snapshot;
  guint64 revision;
  SpFormat format;
  SpSaveFlags flags;
  GFile *file;
  GFile *source;         /* must not be replaced; or NULL */
  char *etag;            /* what the file must still have, or NULL */
  gboolean changes_kind; /* of the file in place, through an edit made while the save waited */

  GPtrArray *problems; /* of an artifact */
  char *new_etag;
} Saving;

static void
saving_free (Saving *saving)
{
  g_object_unref (saving->snapshot);
  g_object_unref (saving->file);
  g_clear_object (&saving->source);
  g_clear_pointer (&saving->problems, g_ptr_array_unref);
  g_free (saving->etag);
  g_free (saving->new_etag);
  g_free (saving);
}

static SpProblem *
find_blocking_error (const Saving *saving)
{
  if (saving->problems == NULL || (saving->flags & SP_SAVE_DESPITE_ERRORS) != 0)
    return NULL;

  return sp_problems_find_error (saving->problems);
}

/* Returns FALSE, with no error, if the artifact has errors that the user has not been asked about. */
static void
save_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Saving *saving = task_data;
  GError *error = NULL;

  if (saving->changes_kind)
    {
      g_task_return_new_error (task, SP_ERROR, SP_ERROR_REFUSED,
                               _ ("The latest edits need another kind of file. Use Save As to keep them."));
      return;
    }

  if (saving->format == SP_FORMAT_ARTIFACT)
    saving->problems = sp_document_check (saving->snapshot);

  if (find_blocking_error (saving) != NULL)
    g_task_return_boolean (task, FALSE);
  else if (sp_file_check_spares (saving->file, saving->source, &error)
           && sp_files_save (saving->snapshot, saving->format, saving->file, saving->etag, &saving->new_etag,
                             sp_job_get_progress (task), cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static SpSourceKind
get_kind_written_as (SpFormat format)
{
  return format == SP_FORMAT_ARTIFACT ? SP_SOURCE_ARTIFACT : SP_SOURCE_DOCUMENT;
}

/* An artifact holds no pins and no target, so those remain edits that a reload carries over. */
static void
renew_base (SpFileSession *self, const Saving *saving)
{
  g_autoptr (SpPlacement) old = g_steal_pointer (&self->work.base);
  const SpPlacement *saved = sp_document_get_placement (saving->snapshot);

  if (saving->format == SP_FORMAT_ARTIFACT)
    self->work.base
        = sp_placement_new (sp_placement_get_target (old != NULL ? old : saved),
                            sp_placement_get_workload (saved), sp_placement_get_sites (saved), NULL, NULL);
  if (self->work.base == NULL)
    self->work.base = sp_placement_copy (saved);
  self->work.may_undo_others = FALSE;
}

static void
adopt_file (SpFileSession *self, Saving *saving)
{
  SpDocumentInfo *info = sp_document_get_info (self->work.document);

  g_set_object (&info->file, saving->file);
  g_free (info->etag);
  info->etag = g_steal_pointer (&saving->new_etag);
  g_ptr_array_unref (info->filed_remarks);
  info->filed_remarks = g_ptr_array_ref (sp_document_get_remarks (saving->snapshot));
  info->kind = get_kind_written_as (saving->format);
  if (info->kind == SP_SOURCE_DOCUMENT)
    g_clear_pointer (&self->work.given_target, sp_target_unref);

  renew_base (self, saving);
  sp_document_mark_saved (self->work.document, saving->revision);
  sp_file_session_watch (self, saving->revision);
}

static void
report_failure (SpFileSession *self, const Saving *saving, const GError *error)
{
  sp_file_session_fail_turn (self, saving->file);
  sp_file_session_check_file (self);

  /* A close goes on waiting while the user is asked a question. */
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    self->is_closing = FALSE;

  if (error == NULL)
    g_signal_emit_by_name (self, "save-blocked", saving->file, find_blocking_error (saving));
  else
    g_signal_emit_by_name (self, "save-failed", saving->file, error);
}

static void
saved_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpFileSession *self = SP_FILE_SESSION (source);
  Saving *saving = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      report_failure (self, saving, error);
      return;
    }

  adopt_file (self, saving);
  g_signal_emit_by_name (self, "saved", saving->file, saving->problems);
  sp_file_session_end_turn (self);
  if (self->is_closing)
    g_signal_emit_by_name (self, "ready-to-close");
}

static Saving *
saving_new (SpFileSession *self, GFile *file, SpSaveFlags flags)
{
  const SpDocumentInfo *info = sp_document_get_info (self->work.document);
  Saving *saving = g_new0 (Saving, 1);

  saving->snapshot = sp_document_snapshot (self->work.document);
  saving->revision = sp_document_get_revision (self->work.document);
  saving->format = sp_files_get_save_format (self->work.document);
  saving->flags = flags;
  saving->file = g_object_ref (file != NULL ? file : info->file);
  saving->changes_kind = saving->file == info->file && !sp_file_session_can_save_in_place (self);
  if (saving->file == info->file && (flags & SP_SAVE_OVER_CHANGES) == 0)
    saving->etag = g_strdup (self->work.may_undo_others ? NO_FILES_ETAG : info->etag);
  if (saving->format != SP_FORMAT_ARTIFACT)
    g_set_object (&saving->source, self->source);
  return saving;
}

void
sp_file_session_start_save (SpFileSession *self, GFile *file, SpSaveFlags flags)
{
  Saving *saving = saving_new (self, file, flags);
  g_autofree char *name = sp_file_dup_name (saving->file);
  g_autofree char *title = g_strdup_printf (_ ("Saving “%s”"), name);
  g_autoptr (GTask) task = sp_file_session_add_job (self, title, saved_cb);

  /* A file that was replaced just before Cancel was pressed has still been replaced. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, saving, (GDestroyNotify) saving_free);
  g_task_run_in_thread (task, save_in_thread);
}

gboolean
sp_file_session_can_save_in_place (SpFileSession *self)
{
  return sp_file_session_get_file (self) != NULL
         && sp_document_get_info (self->work.document)->kind
                == get_kind_written_as (sp_files_get_save_format (self->work.document));
}
