/* Keeps a copy of a document's unsaved edits on disk, so that a crash does not lose them.
 *
 * Each copy is a folder under $XDG_STATE_HOME/siteplan/recovery that its process holds a lock on. The
 * system drops the lock when the process dies, however it dies, so an unlocked folder is an orphan. */
#pragma once

#include "model/formats/sp-recovery-copy.h"

#define SP_TYPE_RECOVERY (sp_recovery_get_type ())

/* Signals:
 *   "failed" (const char *message): a copy could not be written; it is emitted once */
G_DECLARE_FINAL_TYPE (SpRecovery, sp_recovery, SP, RECOVERY, GObject)

SpRecovery *sp_recovery_new (void);

/* The SpRecoveries that dead processes left, now locked by this one. */
GPtrArray *sp_recovery_claim_orphans (void);

/* The name of an orphan's document. */
const char *sp_recovery_get_title (SpRecovery *self);

/* An orphan's work, as sp_recovery_copy_read() gives it. It blocks. */
gboolean sp_recovery_restore (SpRecovery *self,
                              SpWork *work,
                              SpProgress *progress,
                              GCancellable *cancellable,
                              GError **error);

/* Call after each step: it brings the copy up to date soon, or removes it if nothing is unsaved. */
void sp_recovery_update (SpRecovery *self, const SpWork *work, const char *title);

/* Whether nothing is left to write or to remove. */
gboolean sp_recovery_is_up_to_date (SpRecovery *self);

/* Removes the copy. Merely dropping the last reference leaves it for the next start. */
void sp_recovery_discard (SpRecovery *self);
