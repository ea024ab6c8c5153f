/* Replaces a file whole or not at all: the new content goes to a file beside it, which is then renamed.
 *
 * g_file_replace() does not promise that for local files. It writes a new file in place, and truncates one
 * that is reached by a symbolic link, has other hard links or lies in a folder that cannot be written. */
#pragma once

#include <gio/gio.h>

typedef struct _SpReplacement SpReplacement;

/* With an @etag, this and the commit fail with G_IO_ERROR_WRONG_ETAG if the file has changed. */
SpReplacement *
sp_replacement_begin (GFile *file, const char *etag, GCancellable *cancellable, GError **error);

GOutputStream *sp_replacement_get_stream (SpReplacement *self);

/* @new_etag may be NULL. */
gboolean
sp_replacement_commit (SpReplacement *self, char **new_etag, GCancellable *cancellable, GError **error);

/* Discards whatever was not committed. */
void sp_replacement_free (SpReplacement *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpReplacement, sp_replacement_free)
