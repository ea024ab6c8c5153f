#include "model/io/sp-gzip-stream.h"

#include <glib/gi18n-lib.h>

#include "model/include/sp-error.h"

/* Smaller files may have any ratio. */
#define HARMLESS_BYTES (64 << 20)

struct _SpGzipStream
{
  GInputStream parent_instance;

  GInputStream *packed;
  guint64 packed_size;
  SpProgress *progress;
  GConverter *decompressor;
  gboolean in_member;
  guint64 n_packed;
  guint64 n_unpacked;
  guint8 input[32768];
  gsize input_start;
  gsize input_end;
};

G_DEFINE_FINAL_TYPE (SpGzipStream, sp_gzip_stream, G_TYPE_INPUT_STREAM)

static gboolean
fill_input (SpGzipStream *self, GCancellable *cancellable, GError **error)
{
  if (self->input_start < self->input_end)
    return TRUE;

  self->input_start = 0;
  if (!g_input_stream_read_all (self->packed, self->input, sizeof self->input, &self->input_end, cancellable,
                                error))
    return FALSE;

  self->n_packed += self->input_end;
  sp_progress_set (self->progress, (double) self->n_packed / (double) MAX (self->packed_size, 1));
  return TRUE;
}

static gboolean
check_limits (SpGzipStream *self, GError **error)
{
  if (self->n_unpacked <= (guint64) SP_MAX_UNPACKED_GIB << 30
      && self->n_unpacked <= MAX (HARMLESS_BYTES, self->n_packed * SP_MAX_UNPACKED_RATIO))
    return TRUE;

  g_set_error (error, SP_ERROR, SP_ERROR_LIMIT,
               _ ("the file unpacks to more than the limit of %d GiB or %d times its size"),
               SP_MAX_UNPACKED_GIB, SP_MAX_UNPACKED_RATIO);
  return FALSE;
}

static gssize
sp_gzip_stream_read (GInputStream *stream,
                     void *buffer,
                     gsize count,
                     GCancellable *cancellable,
                     GError **error)
{
  SpGzipStream *self = SP_GZIP_STREAM (stream);
  gsize n_written = 0;

  while (n_written == 0)
    {
      gsize n_read = 0;
      GConverterResult result;

      if (!fill_input (self, cancellable, error))
        return -1;
      if (self->input_end == 0 && !self->in_member)
        return 0;

      result = g_converter_convert (self->decompressor, self->input + self->input_start,
                                    self->input_end - self->input_start, buffer, count, G_CONVERTER_NO_FLAGS,
                                    &n_read, &n_written, NULL);
      if (result == G_CONVERTER_ERROR)
        {
          g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID,
                               _ ("the gzip data is damaged or truncated"));
          return -1;
        }

      self->input_start += n_read;
      self->in_member = result != G_CONVERTER_FINISHED;
      if (!self->in_member)
        g_converter_reset (self->decompressor);
    }

  self->n_unpacked += n_written;
  return check_limits (self, error) ? (gssize) n_written : -1;
}

static void
sp_gzip_stream_finalize (GObject *object)
{
  SpGzipStream *self = SP_GZIP_STREAM (object);

  g_object_unref (self->packed);
  g_object_unref (self->decompressor);

  G_OBJECT_CLASS (sp_gzip_stream_parent_class)->finalize (object);
}

static void
sp_gzip_stream_class_init (SpGzipStreamClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_gzip_stream_finalize;
  G_INPUT_STREAM_CLASS (klass)->read_fn = sp_gzip_stream_read;
}

static void
sp_gzip_stream_init (SpGzipStream *self)
{
  self->decompressor = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
}

GInputStream *
sp_gzip_stream_new (GInputStream *packed, guint64 packed_size, SpProgress *progress)
{
  SpGzipStream *self = g_object_new (SP_TYPE_GZIP_STREAM, NULL);

  self->packed = g_object_ref (packed);
  self->packed_size = packed_size;
  self->progress = progress;
  return G_INPUT_STREAM (self);
}
