/* Keeps a copy of a document's unsaved edits on disk, so that a crash does not lose them.
 *
 * Each copy is a folder under $XDG_STATE_HOME/siteplan/recovery that its process holds a lock on. The
 * system drops the lock when the process dies, however it dies, so an unlocked folder is an orphan. */
#pragma once

#include "model/formats/sp-files.h"

#define SP_TYPE_RECOVERY (sp_recovery_get_type ())

/* Signals:
 *   "failed" (const char *message): a copy could not be written; it is emitted once */
G_DECLARE_FINAL_TYPE (SpRecovery, sp_recovery, SP, RECOVERY, GObject)

SpRecovery *sp_recovery_new (void);

/* The SpRecoveries that dead processes left, now locked by this one. */
GPtrArray *sp_recovery_claim_orphans (void);

/* The name of an orphan's document. */
const char *sp_recovery_get_title (SpRecovery *self);

/* An orphan's document, with its edits unsaved. It blocks. */
SpDocument *
sp_recovery_restore (SpRecovery *self, SpProgress *progress, GCancellable *cancellable, GError **error);

/* Call after each step: it brings the copy up to date soon, or removes it if nothing is unsaved. */
void sp_recovery_update (SpRecovery *self, SpDocument *document, const char *title);

/* Removes the copy. Merely dropping the last reference leaves it for the next start. */
void sp_recovery_discard (SpRecovery *self);
