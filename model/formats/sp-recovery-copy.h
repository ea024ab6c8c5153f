/* The files of one recovery folder. Everything here blocks. */
#pragma once

#include "model/formats/sp-files.h"

gboolean sp_recovery_copy_write (const char *folder, SpDocument *document, const char *title, GError **error);

/* NULL if @folder holds no finished copy. */
char *sp_recovery_copy_read_title (const char *folder);

/* The file that was being edited, with the edits as one step that can be undone; or, if that file can no
 * longer be opened, the edited state alone. */
SpDocument *
sp_recovery_copy_read (const char *folder, SpProgress *progress, GCancellable *cancellable, GError **error);

void sp_recovery_copy_remove (const char *folder);
