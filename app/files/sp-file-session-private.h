#pragma once

#include <glib/gi18n.h>

#include "app/files/sp-file-names.h"
#include "app/files/sp-file-session.h"
#include "app/files/sp-job.h"

struct _SpFileSession
{
  GObject parent_instance;

  SpDocument *document;
  SpDocument *opened;
  SpPlacement *base; /* what the file held when it was last read; the user's edits are counted from it */
  SpTarget *given_target;
  GFile *source;
  SpRecovery *recovery; /* NULL once closed */

  GFileMonitor *monitor;
  SpDiskState disk_state;

  guint n_writes;
  gboolean is_saving;
  gboolean save_again;
  gboolean is_closing;
};

/* A job whose source is the session, already announced. */
GTask *sp_file_session_add_job (SpFileSession *self, const char *title, GAsyncReadyCallback done);

/* Call when the document has just been read from its file, or written to it. */
void sp_file_session_watch (SpFileSession *self);
