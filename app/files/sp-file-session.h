/* One document's life as a file: saving, reloading, watching for other programs' changes, the recovery copy,
 * and closing without cutting a write short. It shows nothing; whoever does listens to it.
 *
 * Signals:
 *   "job-started" (GTask *job): of sp-job.h
 *   "saved" (GFile *file, GPtrArray *problems): the SpProblems of an artifact, or NULL
 *   "save-blocked" (GFile *file, SpProblem *problem): the artifact has this error, and was not written
 *   "save-failed" (GFile *file, GError *error): G_IO_ERROR_WRONG_ETAG if another program has changed it
 *   "moves-proposed" (const char *label): a reload carries moves over; a handler may settle the proposal
 *   "reloaded" (const SpMergeLosses *losses)
 *   "reload-failed" (GError *error)
 *   "disk-changed": sp_file_session_get_disk_state() has news
 *   "recovery-failed" (const char *message)
 *   "ready-to-close": the writes that a close was waiting for have succeeded */
#pragma once

#include "app/files/sp-recovery.h"
#include "model/formats/sp-merge.h"

typedef enum
{
  SP_DISK_AS_KNOWN,
  SP_DISK_REWRITTEN,
  SP_DISK_GONE, /* the document then counts as unsaved */
} SpDiskState;

typedef enum
{
  SP_SAVE_WITH_CARE = 0,
  SP_SAVE_DESPITE_ERRORS = 1 << 0,
  SP_SAVE_OVER_CHANGES = 1 << 1,
} SpSaveFlags;

#define SP_TYPE_FILE_SESSION (sp_file_session_get_type ())

G_DECLARE_FINAL_TYPE (SpFileSession, sp_file_session, SP, FILE_SESSION, GObject)

/* @given_target is what the file was opened on, or NULL. */
SpFileSession *sp_file_session_new (SpDocument *document, SpTarget *given_target);

/* If @recovery has restored @work, its copy guards the edits until they are saved or discarded. */
SpFileSession *sp_file_session_new_for_work (const SpWork *work, SpRecovery *recovery);

SpDocument *sp_file_session_get_document (SpFileSession *self);

/* A snapshot of the document as it was opened. */
SpDocument *sp_file_session_get_opened (SpFileSession *self);

/* The user's file that the document was read from or last saved to, or NULL. */
GFile *sp_file_session_get_file (SpFileSession *self);

/* The profiler's folder, if that file stands for one of its operations; otherwise NULL. */
GFile *sp_file_session_dup_folder (SpFileSession *self);

/* The file that was opened, if Siteplan's own format must never replace it; or NULL. */
GFile *sp_file_session_get_source (SpFileSession *self);

SpTarget *sp_file_session_get_given_target (SpFileSession *self);
SpDiskState sp_file_session_get_disk_state (SpFileSession *self);
gboolean sp_file_session_is_example (SpFileSession *self);
char *sp_file_session_dup_name (SpFileSession *self);

/* Whether the document has a file of the kind that a save writes. */
gboolean sp_file_session_can_save_in_place (SpFileSession *self);

/* Saves and reloads take their turns, in order; a save that fails drops those that wait behind it, up to
 * the next save to another file. @file is NULL to save in place. */
void sp_file_session_save (SpFileSession *self, GFile *file, SpSaveFlags flags);

/* The new content is one more step, so that a reload can be undone and loses nothing. */
void sp_file_session_reload (SpFileSession *self, gboolean keeps_edits);

/* Around any other write that a close must wait for, such as an export. */
void sp_file_session_begin_write (SpFileSession *self);
void sp_file_session_end_write (SpFileSession *self, gboolean succeeded);
gboolean sp_file_session_is_writing (SpFileSession *self);

/* Whether to emit "ready-to-close" after the next write. One that fails turns it off. */
void sp_file_session_set_closing (SpFileSession *self, gboolean is_closing);

/* Whether closing now would lose something. It looks at the disk, since a monitor can miss a file's going. */
gboolean sp_file_session_has_unsaved_work (SpFileSession *self);
void sp_file_session_give_up_work (SpFileSession *self);

/* Removes the recovery copy and stops watching. A session that is merely dropped leaves its copy. */
void sp_file_session_close (SpFileSession *self);
