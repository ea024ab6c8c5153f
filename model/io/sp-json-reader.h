/* The one JSON reader: a cursor over a single streaming pass, for recursive descent in any key order.
 *
 *   enum { KEY_X, KEY_Y };
 *   static const char *const keys[] = { [KEY_X] = "x", [KEY_Y] = "y", NULL };
 *
 *   sp_json_begin_object (json);
 *   for (int key; sp_json_next_member (json, keys, &key);)
 *     if (key == KEY_X)
 *       x = sp_json_read_uint (json, G_MAXUINT16);
 *     else
 *       sp_json_skip (json);
 *   sp_json_require (json, KEY_X);
 *   return sp_json_reader_finish (json, error);
 *
 * The first error sticks: from then on loops end and reads give 0, FALSE or "", so a caller need check
 * sp_json_failed() only before it acts on what it read. Errors read "line 3, column 9, at flows[2].bytes:
 * expected ..., found ..."; sp_files_open() adds the file's name.
 *
 * A byte-order mark is skipped, and counts in offsets. Duplicate keys, deep nesting, a second top-level
 * value, invalid UTF-8, NULs and lone surrogates are errors, in skipped values too. */
#pragma once

#include <gio/gio.h>

#include "model/base/sp-progress.h"
#include "model/include/sp-error.h"

#define SP_JSON_MAX_DEPTH 256
#define SP_JSON_MAX_TOKEN_BYTES (16 << 20)

#define SP_JSON_UNKNOWN_KEY (-1)

typedef enum
{
  SP_JSON_NONE, /* no value comes next, or the reader has failed */
  SP_JSON_NULL,
  SP_JSON_BOOLEAN,
  SP_JSON_NUMBER,
  SP_JSON_STRING,
  SP_JSON_ARRAY,
  SP_JSON_OBJECT,
} SpJsonKind;

typedef struct _SpJsonReader SpJsonReader;

/* @size, in bytes, serves only @progress and may be 0. @progress and @cancellable may be NULL. */
SpJsonReader *
sp_json_reader_new (GInputStream *stream, guint64 size, SpProgress *progress, GCancellable *cancellable);
SpJsonReader *sp_json_reader_new_for_bytes (GBytes *bytes, SpProgress *progress, GCancellable *cancellable);
void sp_json_reader_free (SpJsonReader *self);

/* Call after the top-level value. Checks that nothing follows it, and hands over the first error. */
gboolean sp_json_reader_finish (SpJsonReader *self, GError **error);

gboolean sp_json_failed (const SpJsonReader *self);

/* Fails at the key or value last read. Just after a container's loop, that is the container. */
void sp_json_fail (SpJsonReader *self, SpError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Fails with an @error that names a key inside the value just read, as in "memories[2]: ...". It gets no
 * line, for that of the value's end would mislead. */
void sp_json_fail_within (SpJsonReader *self, const GError *error);

/* Fails at the next value, with "expected @expected, found ...". @expected is translated: "a site". */
void sp_json_fail_expected (SpJsonReader *self, const char *expected);

/* The path of the value that is about to be read or was just read, as in "flows[2].bytes". */
char *sp_json_get_path (const SpJsonReader *self);

/* The offset of the next value's first byte, and the offset just past what was last read. */
guint64 sp_json_get_start (SpJsonReader *self);
guint64 sp_json_get_end (const SpJsonReader *self);

SpJsonKind sp_json_peek (SpJsonReader *self);

/* Containers. Each turn of a loop must read or skip exactly one value. */
gboolean sp_json_begin_array (SpJsonReader *self);
gboolean sp_json_next_element (SpJsonReader *self);
gboolean sp_json_begin_object (SpJsonReader *self);

/* sp_json_next_element(), failing with SP_ERROR_LIMIT if the caller holds @count items and may hold only
 * @limit. */
gboolean sp_json_next_within (SpJsonReader *self, guint count, guint limit);

/* The next key, or NULL at the object's end. It lasts until the next call on the reader. */
const char *sp_json_next_key (SpJsonReader *self);

/* The same, as an index into @keys or SP_JSON_UNKNOWN_KEY. @keys is static, ends with NULL and has at most
 * 128 entries; it is quickest in the order that files use. */
gboolean sp_json_next_member (SpJsonReader *self, const char *const *keys, int *key);

/* The key of the innermost object's present member. It lasts until the next call on the reader. */
const char *sp_json_get_key (const SpJsonReader *self);

/* Just after a loop over sp_json_next_member(): whether the object had that key, and the same but failing
 * if it did not. */
gboolean sp_json_had (const SpJsonReader *self, int key);
gboolean sp_json_require (SpJsonReader *self, int key);

/* Whole numbers are exact, and may be written 4096, 4096.0 or 4.096e3. */
guint64 sp_json_read_uint (SpJsonReader *self, guint64 max);
gint64 sp_json_read_int (SpJsonReader *self, gint64 min, gint64 max);
double sp_json_read_double (SpJsonReader *self);
gboolean sp_json_read_boolean (SpJsonReader *self);

/* Valid UTF-8, never NULL. It lasts until the next call on the reader. */
const char *sp_json_read_string (SpJsonReader *self);

/* The index of a string in @names. The error suggests the nearest. */
guint sp_json_read_choice (SpJsonReader *self, const char *const *names, guint n_names);

/* Reads the next value only if it is null. */
gboolean sp_json_skip_null (SpJsonReader *self);

void sp_json_skip (SpJsonReader *self);

/* Appends the next value to @text as it was written, less the white space between its tokens. */
void sp_json_read_raw (SpJsonReader *self, GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpJsonReader, sp_json_reader_free)
