#include "model/io/sp-input.h"

#include <glib/gi18n-lib.h>

#include "model/io/sp-json-strict.h"
#include "model/io/sp-packed-stream.h"

#define FIRST_READ_BYTES 4096

struct _SpInput
{
  GFile *file;
  char *etag;
  GInputStream *stream; /* seekable */
  guint64 size;
  SpPacking packing;
  SpProgress *progress;
  GCancellable *cancellable;
  const char *strict_path; /* or NULL */
};

static gboolean
starts_with (GBytes *bytes, const char *prefix)
{
  return g_bytes_get_size (bytes) >= strlen (prefix)
         && memcmp (g_bytes_get_data (bytes, NULL), prefix, strlen (prefix)) == 0;
}

static void
set_too_large (GError **error, gsize limit)
{
  g_set_error (error, SP_ERROR, SP_ERROR_LIMIT,
               _ ("the file is larger than the limit of %u MiB for its kind"), (guint) (limit >> 20));
}

/* At most @length bytes. The buffer starts with @room bytes. */
static GBytes *
read_up_to (GInputStream *stream, gsize length, gsize room, GCancellable *cancellable, GError **error)
{
  g_autofree guint8 *data = NULL;
  gsize used = 0;

  for (room = MIN (room, length);; room = MIN (2 * room, length))
    {
      guint8 *grown = g_try_realloc (data, room);
      gsize n_read;

      if (grown == NULL)
        {
          g_set_error_literal (error, SP_ERROR, SP_ERROR_LIMIT,
                               _ ("there is not enough memory to read the file"));
          return NULL;
        }

      data = grown;
      if (!g_input_stream_read_all (stream, data + used, room - used, &n_read, cancellable, error))
        return NULL;

      used += n_read;
      if (used < room || used == length)
        return g_bytes_new_take (g_steal_pointer (&data), used);
    }
}

static GBytes *
read_within (GInputStream *stream, gsize limit, gsize expected, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes
      = read_up_to (stream, limit + 1, MAX (expected + 1, FIRST_READ_BYTES), cancellable, error);

  if (bytes == NULL || g_bytes_get_size (bytes) <= limit)
    return g_steal_pointer (&bytes);

  set_too_large (error, limit);
  return NULL;
}

static void
hold_bytes (SpInput *self, GBytes *bytes)
{
  self->stream = g_memory_input_stream_new_from_bytes (bytes);
  self->size = g_bytes_get_size (bytes);
}

static gboolean
detect_packing (SpInput *self, GError **error)
{
  g_autoptr (GBytes) head = sp_input_read_head (self, 4, error);

  if (head != NULL && starts_with (head, "\x1f\x8b"))
    self->packing = SP_PACKING_GZIP;
  else if (head != NULL && starts_with (head, "\x28\xb5\x2f\xfd"))
    self->packing = SP_PACKING_ZSTD;

  return head != NULL;
}

SpInput *
sp_input_new_for_bytes (GBytes *bytes)
{
  SpInput *self = g_new0 (SpInput, 1);

  hold_bytes (self, bytes);
  detect_packing (self, NULL);
  return self;
}

SpInput *
sp_input_new_strict (GBytes *bytes, const char *path)
{
  SpInput *self = sp_input_new_for_bytes (bytes);

  self->strict_path = path;
  return self;
}

static gboolean
adopt_stream (SpInput *self, GInputStream *stream, GFileInfo *info, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  self->size = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE);
  if (self->size > (guint64) SP_MAX_FILE_GIB << 30)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_LIMIT, _ ("the file is larger than the limit of %d GiB"),
                   SP_MAX_FILE_GIB);
      return FALSE;
    }

  if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR && g_seekable_can_seek (G_SEEKABLE (stream)))
    {
      self->stream = g_object_ref (stream);
      return TRUE;
    }

  bytes = read_within (stream, SP_MAX_LOADED_BYTES, 0, self->cancellable, error);
  if (bytes != NULL)
    hold_bytes (self, bytes);

  return bytes != NULL;
}

/* GIO's messages repeat the file's name. */
static void
shorten_open_error (GError **error)
{
  const char *message = NULL;

  if (error == NULL)
    return;

  if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    message = _ ("there is no such file");
  else if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    message = _ ("permission to read the file is denied");
  else if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
    message = _ ("expected a file, found a folder");
  else
    return;

  g_free ((*error)->message);
  (*error)->message = g_strdup (message);
}

SpInput *
sp_input_open (GFile *file, SpProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpInput) self = g_new0 (SpInput, 1);
  /* Asked first, so that a change made while the file is read counts as a change since. */
  g_autoptr (GFileInfo) info = g_file_query_info (
      file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_ETAG_VALUE,
      G_FILE_QUERY_INFO_NONE, cancellable, error);
  g_autoptr (GFileInputStream) stream = info != NULL ? g_file_read (file, cancellable, error) : NULL;

  if (stream == NULL)
    {
      shorten_open_error (error);
      return NULL;
    }

  self->file = g_object_ref (file);
  self->etag = g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE));
  self->progress = progress;
  g_set_object (&self->cancellable, cancellable);
  if (!adopt_stream (self, G_INPUT_STREAM (stream), info, error) || !detect_packing (self, error))
    return NULL;

  return g_steal_pointer (&self);
}

void
sp_input_free (SpInput *self)
{
  g_clear_object (&self->file);
  g_clear_object (&self->stream);
  g_clear_object (&self->cancellable);
  g_free (self->etag);
  g_free (self);
}

GFile *
sp_input_get_file (const SpInput *self)
{
  return self->file;
}

const char *
sp_input_get_etag (const SpInput *self)
{
  return self->etag;
}

GCancellable *
sp_input_get_cancellable (const SpInput *self)
{
  return self->cancellable;
}

SpProgress *
sp_input_get_progress (const SpInput *self)
{
  return self->progress;
}

guint64
sp_input_get_size (const SpInput *self)
{
  return self->size;
}

static char *
dup_unpacked_name (const SpInput *self)
{
  g_autofree char *basename = self->file != NULL ? g_file_get_basename (self->file) : NULL;
  char *name = g_filename_display_name (basename != NULL ? basename : "");

  if (g_str_has_suffix (name, ".gz") || g_str_has_suffix (name, ".zst"))
    *strrchr (name, '.') = '\0';

  return name;
}

char *
sp_input_dup_stem (const SpInput *self)
{
  char *name = dup_unpacked_name (self);
  char *dot = strrchr (name, '.');

  if (dot != NULL && dot > name)
    *dot = '\0';

  return name;
}

gboolean
sp_input_has_extension (const SpInput *self, const char *extension)
{
  g_autofree char *name = dup_unpacked_name (self);
  const char *dot = strrchr (name, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, extension) == 0;
}

static GInputStream *
rewind_content (SpInput *self, SpProgress *progress, GError **error)
{
  if (!g_seekable_seek (G_SEEKABLE (self->stream), 0, G_SEEK_SET, self->cancellable, error))
    return NULL;

  return self->packing != SP_PACKING_NONE
             ? sp_packed_stream_new (self->stream, self->packing, self->size, progress)
             : g_object_ref (self->stream);
}

SpJsonReader *
sp_input_read_json (SpInput *self, GError **error)
{
  g_autoptr (GInputStream) stream = rewind_content (self, self->progress, error);

  if (stream == NULL)
    return NULL;

  SpJsonReader *json = sp_json_reader_new (stream, self->packing != SP_PACKING_NONE ? 0 : self->size,
                                           self->progress, self->cancellable);

  sp_json_reader_set_strict (json, self->strict_path);
  return json;
}

GBytes *
sp_input_read_head (SpInput *self, gsize length, GError **error)
{
  g_autoptr (GInputStream) stream = rewind_content (self, NULL, error);

  return stream != NULL ? read_up_to (stream, length, FIRST_READ_BYTES, self->cancellable, error) : NULL;
}

GBytes *
sp_input_read_all (SpInput *self, gsize limit, GError **error)
{
  g_autoptr (GInputStream) stream = NULL;

  if (self->size > limit)
    {
      set_too_large (error, limit);
      return NULL;
    }

  stream = rewind_content (self, NULL, error);
  return stream != NULL ? read_within (stream, limit, self->size, self->cancellable, error) : NULL;
}

GBytes *
sp_input_read_text (SpInput *self, gsize limit, GError **error)
{
  g_autoptr (GBytes) marked = sp_input_read_all (self, limit, error);
  g_autoptr (GBytes) bytes = marked != NULL ? sp_input_skip_mark (marked) : NULL;
  const char *text;
  const char *valid_end;
  gsize length;
  guint line = 1;

  if (bytes == NULL)
    return NULL;

  text = g_bytes_get_data (bytes, &length);
  if (length == 0)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID, _ ("the file is empty"));
      return NULL;
    }

  if (g_utf8_validate_len (text, length, &valid_end))
    return g_steal_pointer (&bytes);

  for (; text < valid_end; text++)
    line += *text == '\n';

  g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
               _ ("line %u: this is not UTF-8 text; save the file as UTF-8"), line);
  return NULL;
}

GBytes *
sp_input_skip_mark (GBytes *bytes)
{
  gsize skipped = starts_with (bytes, "\xef\xbb\xbf") ? 3 : 0;

  return g_bytes_new_from_bytes (bytes, skipped, g_bytes_get_size (bytes) - skipped);
}

void
sp_input_name_in_error (GFile *file, GError **error)
{
  g_autoptr (GFile) here = g_file_new_for_path (".");
  g_autofree char *relative = g_file_get_relative_path (here, file);
  g_autofree char *name
      = relative != NULL ? g_filename_display_name (relative) : g_file_get_parse_name (file);

  g_prefix_error (error, "%s: ", name);
}
