/* The way in and out for every file format. Errors name the file and the place in it. Everything here
 * blocks, and may run on a worker thread. `resource:` URIs open like any other file. */
#pragma once

#include "model/base/sp-progress.h"
#include "model/document/sp-document-private.h"
#include "model/io/sp-input.h"

/* Opens any kind of file, told apart by its content. @target and @progress may be NULL. */
SpDocument *sp_files_open (GFile *file,
                           SpTarget *target,
                           SpProgress *progress,
                           GCancellable *cancellable,
                           GError **error);

typedef struct _SpOperation SpOperation;

/* The same as for its file, but without listing the folder again: see tenstorrent/sp-operations.h. */
SpDocument *sp_files_open_operation (const SpOperation *operation,
                                     SpTarget *target,
                                     SpProgress *progress,
                                     GCancellable *cancellable,
                                     GError **error);

/* The SpMoves that put an exported placement onto @placement. Adds a sentence to @notices about the tasks
 * that are missing on each side. */
GArray *sp_files_read_placement (GFile *file,
                                 const SpPlacement *placement,
                                 GPtrArray *notices,
                                 GCancellable *cancellable,
                                 GError **error);

/* The same for a file's content. The error does not name the file. */
GArray *sp_placement_read (SpInput *input, const SpPlacement *placement, GPtrArray *notices, GError **error);

/* The format of the origin while the document has one, otherwise a document. */
SpFormat sp_files_get_save_format (SpDocument *document);

gboolean sp_files_write (SpDocument *document,
                         SpFormat format,
                         GOutputStream *stream,
                         SpProgress *progress,
                         GCancellable *cancellable,
                         GError **error);

/* Replaces @file whole or not at all, keeping its permissions and following links. With an @etag it fails
 * with G_IO_ERROR_WRONG_ETAG if the file has changed. @new_etag may be NULL. An artifact's remarks go in a
 * file beside it. */
gboolean sp_files_save (SpDocument *document,
                        SpFormat format,
                        GFile *file,
                        const char *etag,
                        char **new_etag,
                        SpProgress *progress,
                        GCancellable *cancellable,
                        GError **error);

/* The same for bytes made elsewhere, such as a picture or a table. */
gboolean sp_files_save_bytes (GBytes *bytes, GFile *file, GCancellable *cancellable, GError **error);
