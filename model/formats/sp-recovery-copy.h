/* The files of one recovery folder. Everything here blocks. */
#pragma once

#include "model/formats/sp-files.h"

/* A document, and what it takes to reload its file and keep its edits. */
typedef struct
{
  SpDocument *document;
  SpPlacement *base;        /* what the file held when it was last read or saved; NULL if that is not known */
  SpTarget *given_target;   /* what the file was opened on, or NULL */
  gboolean may_undo_others; /* a reload could not tell whose moves were whose, so the next save asks */
} SpWork;

/* Makes @self, which may be zeroed, refer to what @other does. */
void sp_work_set (SpWork *self, const SpWork *other);
void sp_work_clear (SpWork *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpWork, sp_work_clear)

/* With no base in @work, the folder keeps any that it has. */
gboolean sp_recovery_copy_write (const char *folder, const SpWork *work, const char *title, GError **error);

/* NULL if @folder holds no finished copy. */
char *sp_recovery_copy_read_title (const char *folder);

/* Fills @work, which is zeroed, with the file that was being edited and the edits as one step that can be
 * undone; or, if that file can no longer be opened, with the edited state alone. Clear it even on failure. */
gboolean sp_recovery_copy_read (const char *folder,
                                SpWork *work,
                                SpProgress *progress,
                                GCancellable *cancellable,
                                GError **error);

void sp_recovery_copy_remove (const char *folder);
