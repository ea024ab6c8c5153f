/* What other programs do to the file. */
#include "app/files/sp-file-session-private.h"

SpDiskState
sp_file_session_get_disk_state (SpFileSession *self)
{
  return self->disk_state;
}

static void
set_disk_state (SpFileSession *self, SpDiskState state)
{
  gboolean was_gone = self->disk_state == SP_DISK_GONE;

  self->disk_state = state;
  if (was_gone != (state == SP_DISK_GONE))
    sp_document_mark_saved (self->work.document, was_gone ? self->file_revision : SP_NO_REVISION);
  g_signal_emit_by_name (self, "disk-changed");
}

static void
take_finding (SpFileSession *self, GFileInfo *info, const GError *error)
{
  const char *known = sp_document_get_info (self->work.document)->etag;

  /* The editor's own save is seen here too, possibly before its new tag is known. */
  if (sp_file_session_is_saving (self))
    return;

  if (info != NULL)
    set_disk_state (self, known == NULL || g_strcmp0 (known, g_file_info_get_etag (info)) == 0
                              ? SP_DISK_AS_KNOWN
                              : SP_DISK_REWRITTEN);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)
           || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY))
    set_disk_state (self, SP_DISK_GONE);
}

/* Its answer could come after that of a later look. */
static void
cancel_check (SpFileSession *self)
{
  g_cancellable_cancel (self->check);
  g_clear_object (&self->check);
}

static void
checked_cb (GObject *file, GAsyncResult *result, gpointer session)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, &error);

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    take_finding (session, info, error);
}

void
sp_file_session_check_file (SpFileSession *self)
{
  g_autoptr (GFile) file = sp_file_session_dup_real_file (self);

  cancel_check (self);
  if (file == NULL)
    return;

  self->check = g_cancellable_new ();
  g_file_query_info_async (file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, G_PRIORITY_DEFAULT,
                           self->check, checked_cb, self);
}

void
sp_file_session_check_file_now (SpFileSession *self)
{
  g_autoptr (GFile) file = sp_file_session_dup_real_file (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileInfo) info = NULL;

  cancel_check (self);
  if (file == NULL)
    return;

  info = g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL, &error);
  take_finding (self, info, error);
}

static void
file_changed_cb (SpFileSession *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED
      || event == G_FILE_MONITOR_EVENT_UNMOUNTED)
    sp_file_session_check_file (self);
}

void
sp_file_session_unwatch (SpFileSession *self)
{
  cancel_check (self);
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
}

void
sp_file_session_watch (SpFileSession *self, guint64 revision)
{
  g_autoptr (GFile) file = sp_file_session_dup_real_file (self);

  self->file_revision = revision;
  set_disk_state (self, SP_DISK_AS_KNOWN);
  sp_file_session_unwatch (self);
  if (file == NULL)
    return;

  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (file_changed_cb), self, G_CONNECT_SWAPPED);
  sp_file_session_check_file (self);
}
