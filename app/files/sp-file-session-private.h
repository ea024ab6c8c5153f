#pragma once

#include <glib/gi18n.h>

#include "app/files/sp-file-names.h"
#include "app/files/sp-file-session.h"
#include "app/files/sp-job.h"

typedef enum
{
  SP_TURN_SAVE,
  SP_TURN_RELOAD,
  SP_TURN_RELOAD_AFRESH,
} SpTurnKind;

/* A save or a reload. Side by side, one could undo the other. */
typedef struct
{
  SpTurnKind kind;
  GFile *file; /* to save to, or NULL */
  SpSaveFlags flags;
} SpTurn;

struct _SpFileSession
{
  GObject parent_instance;

  SpWork work;
  SpDocument *opened;
  GFile *source;
  SpRecovery *recovery; /* NULL once closed */

  GFileMonitor *monitor;
  GCancellable *check; /* of the look at the file that is under way, or NULL */
  SpDiskState disk_state;
  guint64 file_revision; /* the state that was last read from the file or written to it */

  GQueue turns;   /* SpTurn; the first is under way */
  guint n_writes; /* waiting ones too */
  gboolean is_closing;
};

/* A job whose source is the session, already announced. */
GTask *sp_file_session_add_job (SpFileSession *self, const char *title, GAsyncReadyCallback done);

/* What is on the disk of sp_file_session_get_file(), or NULL. */
GFile *sp_file_session_dup_real_file (SpFileSession *self);

void sp_file_session_update_recovery (SpFileSession *self);

/* sp-file-session-turns.c. Whatever a turn starts ends it. */
void sp_file_session_end_turn (SpFileSession *self);
void sp_file_session_fail_turn (SpFileSession *self, GFile *file);
void sp_file_session_drop_turns (SpFileSession *self);
gboolean sp_file_session_is_saving (SpFileSession *self);

/* sp-file-session-save.c and sp-file-session-reload.c */
void sp_file_session_start_save (SpFileSession *self, GFile *file, SpSaveFlags flags);
void sp_file_session_start_reload (SpFileSession *self, gboolean keeps_edits);

/* sp-file-session-watch.c. Watch anew whenever the file has been read or written, as @revision. */
void sp_file_session_watch (SpFileSession *self, guint64 revision);
void sp_file_session_unwatch (SpFileSession *self);
void sp_file_session_check_file (SpFileSession *self);
void sp_file_session_check_file_now (SpFileSession *self);
