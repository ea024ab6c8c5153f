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
  self->disk_state = state;
  g_signal_emit_by_name (self, "disk-changed");
}

static void
etag_read_cb (GObject *file, GAsyncResult *result, gpointer session)
{
  g_autoptr (SpFileSession) self = session;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, NULL);
  const char *known = sp_document_get_info (self->document)->etag;

  /* The editor's own save is seen here too, possibly before its new tag is known. */
  if (info == NULL || self->is_saving || G_FILE (file) != sp_file_session_get_file (self))
    return;

  if (known != NULL && g_strcmp0 (known, g_file_info_get_etag (info)) != 0)
    set_disk_state (self, SP_DISK_REWRITTEN);
}

static void
check_file (SpFileSession *self)
{
  g_file_query_info_async (sp_file_session_get_file (self), G_FILE_ATTRIBUTE_ETAG_VALUE,
                           G_FILE_QUERY_INFO_NONE, G_PRIORITY_DEFAULT, NULL, etag_read_cb,
                           g_object_ref (self));
}

static void
file_changed_cb (SpFileSession *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    check_file (self);
}

void
sp_file_session_watch (SpFileSession *self)
{
  GFile *file = sp_file_session_get_file (self);

  set_disk_state (self, SP_DISK_AS_KNOWN);
  g_clear_object (&self->monitor);
  if (file == NULL)
    return;

  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (file_changed_cb), self, G_CONNECT_SWAPPED);
  check_file (self);
}
