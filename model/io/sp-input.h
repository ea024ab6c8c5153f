/* A file's content, unpacked if it is gzip or Zstandard, that can be read from the start more than once. Only
 * the reader that was asked for last may be used. Errors do not name the file. */
#pragma once

#include "model/io/sp-json-reader.h"

/* The most that is held in memory: an artifact, a table, or anything that comes through a pipe. */
#define SP_MAX_LOADED_BYTES (512 << 20)
#define SP_MAX_FILE_GIB 16

typedef struct _SpInput SpInput;

/* @progress and @cancellable may be NULL. */
SpInput *sp_input_open (GFile *file, SpProgress *progress, GCancellable *cancellable, GError **error);
SpInput *sp_input_new_for_bytes (GBytes *bytes);
void sp_input_free (SpInput *self);

/* Each may be NULL. */
GFile *sp_input_get_file (const SpInput *self);
const char *sp_input_get_etag (const SpInput *self);
GCancellable *sp_input_get_cancellable (const SpInput *self);
SpProgress *sp_input_get_progress (const SpInput *self);

/* As stored, and so perhaps packed. */
guint64 sp_input_get_size (const SpInput *self);

/* The file's name, for display, less its folder and its extension. */
char *sp_input_dup_stem (const SpInput *self);

/* Whether the file's name ends in @extension, as in ".csv", in any case and before any ".gz" or ".zst". */
gboolean sp_input_has_extension (const SpInput *self, const char *extension);

SpJsonReader *sp_input_read_json (SpInput *self, GError **error);

/* The first @length bytes, or all if there are fewer. */
GBytes *sp_input_read_head (SpInput *self, gsize length, GError **error);

/* Fails with SP_ERROR_LIMIT if there are more than @limit bytes, a whole number of MiB. */
GBytes *sp_input_read_all (SpInput *self, gsize limit, GError **error);

/* The same, less any byte-order mark. Fails unless it is UTF-8 with no NUL, and is not empty. */
GBytes *sp_input_read_text (SpInput *self, gsize limit, GError **error);

/* @bytes, less any byte-order mark. */
GBytes *sp_input_skip_mark (GBytes *bytes);

/* Starts an error's message with the name of @file. */
void sp_input_name_in_error (GFile *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpInput, sp_input_free)
