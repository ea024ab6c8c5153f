#include "app/files/sp-file-session-private.h"
#include "model/formats/tenstorrent/sp-operations.h"

G_DEFINE_FINAL_TYPE (SpFileSession, sp_file_session, G_TYPE_OBJECT)

void
sp_file_session_update_recovery (SpFileSession *self)
{
  g_autofree char *name = sp_file_session_dup_name (self);

  sp_recovery_update (self->recovery, &self->work, name);
}

static void
document_changed_cb (SpFileSession *self, SpChange change)
{
  if ((change & SP_CHANGE_HISTORY) != 0)
    sp_file_session_update_recovery (self);
}

static void
recovery_failed_cb (SpFileSession *self, const char *message)
{
  g_signal_emit_by_name (self, "recovery-failed", message);
}

SpFileSession *
sp_file_session_new_for_work (const SpWork *work, SpRecovery *recovery)
{
  SpDocument *document = work->document;
  SpFileSession *self = g_object_new (SP_TYPE_FILE_SESSION, NULL);
  const SpDocumentInfo *info = sp_document_get_info (document);
  guint step = sp_document_get_step (document);

  sp_work_set (&self->work, work);
  self->recovery = g_object_ref (recovery);
  if (info->kind != SP_SOURCE_DOCUMENT)
    self->source = sp_file_session_dup_real_file (self);

  /* A recovered document arrives with its edits as a step. */
  sp_document_go_to_step (document, 0);
  self->opened = sp_document_snapshot (document);
  sp_document_go_to_step (document, step);

  g_signal_connect_object (document, "changed", G_CALLBACK (document_changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (recovery, "failed", G_CALLBACK (recovery_failed_cb), self, G_CONNECT_SWAPPED);
  sp_file_session_watch (self, 0);
  return self;
}

SpFileSession *
sp_file_session_new (SpDocument *document, SpTarget *given_target)
{
  g_autoptr (SpRecovery) recovery = sp_recovery_new ();
  g_autoptr (SpPlacement) base = sp_document_copy_placement (document);

  return sp_file_session_new_for_work (&(SpWork){ document, base, given_target, FALSE }, recovery);
}

SpDocument *
sp_file_session_get_document (SpFileSession *self)
{
  return self->work.document;
}

SpDocument *
sp_file_session_get_opened (SpFileSession *self)
{
  return self->opened;
}

gboolean
sp_file_session_is_example (SpFileSession *self)
{
  GFile *file = sp_document_get_info (self->work.document)->file;

  return file != NULL && g_file_has_uri_scheme (file, "resource");
}

GFile *
sp_file_session_get_file (SpFileSession *self)
{
  return sp_file_session_is_example (self) ? NULL : sp_document_get_info (self->work.document)->file;
}

GFile *
sp_file_session_dup_folder (SpFileSession *self)
{
  const SpDocumentInfo *info = sp_document_get_info (self->work.document);

  /* A real file, whatever it is called, has a tag. */
  return info->file != NULL && info->etag == NULL ? sp_operation_get_folder (info->file) : NULL;
}

GFile *
sp_file_session_dup_real_file (SpFileSession *self)
{
  GFile *file = sp_file_session_get_file (self);
  GFile *folder = sp_file_session_dup_folder (self);

  return folder != NULL || file == NULL ? folder : g_object_ref (file);
}

GFile *
sp_file_session_get_source (SpFileSession *self)
{
  return self->source;
}

SpTarget *
sp_file_session_get_given_target (SpFileSession *self)
{
  return self->work.given_target;
}

/* "Matmul 12" for FOLDER/op=12. */
static char *
name_operation (const SpDocumentInfo *info)
{
  g_autofree char *file_name = sp_file_dup_name (info->file);
  const char *id = strchr (file_name, '=') + 1;

  return info->name != NULL ? g_strjoin (" ", info->name, id, NULL)
                            : g_strdup_printf (_ ("Operation %s"), id);
}

char *
sp_file_session_dup_name (SpFileSession *self)
{
  const SpDocumentInfo *info = sp_document_get_info (self->work.document);
  g_autoptr (GFile) folder = sp_file_session_dup_folder (self);

  if (folder != NULL)
    return name_operation (info);
  if (info->name != NULL && sp_file_session_get_file (self) == NULL)
    return g_strdup (info->name);

  return info->file != NULL ? sp_file_dup_name (info->file) : g_strdup (_ ("Untitled"));
}

GTask *
sp_file_session_add_job (SpFileSession *self, const char *title, GAsyncReadyCallback done)
{
  GTask *job = sp_job_new (G_OBJECT (self), title, done);

  g_signal_emit_by_name (self, "job-started", job);
  return job;
}

void
sp_file_session_begin_write (SpFileSession *self)
{
  self->n_writes++;
}

void
sp_file_session_end_write (SpFileSession *self, gboolean succeeded)
{
  self->n_writes--;
  if (!succeeded)
    self->is_closing = FALSE;
  if (self->is_closing)
    g_signal_emit_by_name (self, "ready-to-close");
}

gboolean
sp_file_session_is_writing (SpFileSession *self)
{
  return self->n_writes > 0;
}

void
sp_file_session_set_closing (SpFileSession *self, gboolean is_closing)
{
  self->is_closing = is_closing;
}

gboolean
sp_file_session_has_unsaved_work (SpFileSession *self)
{
  sp_file_session_check_file_now (self);
  return sp_document_is_modified (self->work.document);
}

void
sp_file_session_give_up_work (SpFileSession *self)
{
  sp_document_mark_saved (self->work.document, sp_document_get_revision (self->work.document));
}

void
sp_file_session_close (SpFileSession *self)
{
  g_signal_handlers_disconnect_by_data (self->work.document, self);
  sp_file_session_unwatch (self);
  sp_file_session_drop_turns (self);
  sp_recovery_discard (self->recovery);
  g_clear_object (&self->recovery);
}

static void
sp_file_session_finalize (GObject *object)
{
  SpFileSession *self = SP_FILE_SESSION (object);

  sp_file_session_unwatch (self);
  sp_file_session_drop_turns (self);
  g_clear_object (&self->recovery);
  g_clear_object (&self->source);
  g_object_unref (self->opened);
  sp_work_clear (&self->work);

  G_OBJECT_CLASS (sp_file_session_parent_class)->finalize (object);
}

static void
sp_file_session_class_init (SpFileSessionClass *klass)
{
  struct
  {
    const char *name;
    guint n_parameters;
    GType parameters[2];
  } signals[] = {
    { "job-started", 1, { G_TYPE_TASK } },
    { "saved", 2, { G_TYPE_FILE, G_TYPE_PTR_ARRAY } },
    { "save-blocked", 2, { G_TYPE_FILE, G_TYPE_POINTER } },
    { "save-failed", 2, { G_TYPE_FILE, G_TYPE_ERROR } },
    { "moves-proposed", 1, { G_TYPE_STRING } },
    { "reloaded", 1, { G_TYPE_POINTER } },
    { "reload-failed", 1, { G_TYPE_ERROR } },
    { "disk-changed" },
    { "recovery-failed", 1, { G_TYPE_STRING } },
    { "ready-to-close" },
  };

  G_OBJECT_CLASS (klass)->finalize = sp_file_session_finalize;

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_newv (signals[i].name, SP_TYPE_FILE_SESSION, G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL,
                   G_TYPE_NONE, signals[i].n_parameters, signals[i].parameters);
}

static void
sp_file_session_init (SpFileSession *self)
{
}
