#include "model/io/sp-packed-stream.h"

#include <glib/gi18n-lib.h>
#include <zstd.h>

#include "model/base/sp-error-private.h"

/* Smaller files may have any ratio. */
#define HARMLESS_BYTES (64 << 20)

struct _SpPackedStream
{
  GInputStream parent_instance;

  GInputStream *packed;
  guint64 packed_size;
  SpProgress *progress;
  GConverter *gzip; /* one of these two */
  ZSTD_DCtx *zstd;
  gboolean in_member;
  guint64 n_packed;
  guint64 n_unpacked;
  guint8 input[32768];
  gsize input_start;
  gsize input_end;
};

G_DEFINE_FINAL_TYPE (SpPackedStream, sp_packed_stream, G_TYPE_INPUT_STREAM)

static gboolean
fill_input (SpPackedStream *self, GCancellable *cancellable, GError **error)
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
check_limits (SpPackedStream *self, GError **error)
{
  if (self->n_unpacked <= (guint64) SP_MAX_UNPACKED_GIB << 30
      && self->n_unpacked <= MAX (HARMLESS_BYTES, self->n_packed * SP_MAX_UNPACKED_RATIO))
    return TRUE;

  g_set_error (error, SP_ERROR, SP_ERROR_LIMIT,
               _ ("the file unpacks to more than the limit of %d GiB or %d times its size"),
               SP_MAX_UNPACKED_GIB, SP_MAX_UNPACKED_RATIO);
  return FALSE;
}

static gboolean
unpack_gzip (SpPackedStream *self, void *buffer, gsize count, gsize *n_written, GError **error)
{
  gsize n_read = 0;
  GConverterResult result
      = g_converter_convert (self->gzip, self->input + self->input_start, self->input_end - self->input_start,
                             buffer, count, G_CONVERTER_NO_FLAGS, &n_read, n_written, NULL);

  self->input_start += n_read;
  self->in_member = result != G_CONVERTER_FINISHED;
  if (!self->in_member)
    g_converter_reset (self->gzip);

  return result != G_CONVERTER_ERROR || sp_invalid (error, _ ("the gzip data is damaged or truncated"));
}

static gboolean
unpack_zstd (SpPackedStream *self, void *buffer, gsize count, gsize *n_written, GError **error)
{
  ZSTD_inBuffer input = { self->input, self->input_end, self->input_start };
  ZSTD_outBuffer output = { buffer, count, 0 };
  gsize result = ZSTD_decompressStream (self->zstd, &output, &input);

  self->input_start = input.pos;
  self->in_member = result != 0;
  *n_written = output.pos;

  return (!ZSTD_isError (result) && (input.size > 0 || output.pos > 0 || !self->in_member))
         || sp_invalid (error, _ ("the Zstandard data is damaged or truncated"));
}

static gssize
sp_packed_stream_read (GInputStream *stream,
                       void *buffer,
                       gsize count,
                       GCancellable *cancellable,
                       GError **error)
{
  SpPackedStream *self = SP_PACKED_STREAM (stream);
  gsize n_written = 0;

  while (n_written == 0)
    {
      if (!fill_input (self, cancellable, error))
        return -1;
      if (self->input_end == 0 && !self->in_member)
        return 0;
      if (!(self->zstd != NULL ? unpack_zstd : unpack_gzip) (self, buffer, count, &n_written, error))
        return -1;
    }

  self->n_unpacked += n_written;
  return check_limits (self, error) ? (gssize) n_written : -1;
}

static void
sp_packed_stream_finalize (GObject *object)
{
  SpPackedStream *self = SP_PACKED_STREAM (object);

  g_object_unref (self->packed);
  g_clear_object (&self->gzip);
  ZSTD_freeDCtx (self->zstd);

  G_OBJECT_CLASS (sp_packed_stream_parent_class)->finalize (object);
}

static void
sp_packed_stream_class_init (SpPackedStreamClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_packed_stream_finalize;
  G_INPUT_STREAM_CLASS (klass)->read_fn = sp_packed_stream_read;
}

static void
sp_packed_stream_init (SpPackedStream *self)
{
}

GInputStream *
sp_packed_stream_new (GInputStream *packed, SpPacking packing, guint64 packed_size, SpProgress *progress)
{
  SpPackedStream *self = g_object_new (SP_TYPE_PACKED_STREAM, NULL);

  if (packing == SP_PACKING_ZSTD)
    self->zstd = ZSTD_createDCtx ();
  else
    self->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));

  self->packed = g_object_ref (packed);
  self->packed_size = packed_size;
  self->progress = progress;
  return G_INPUT_STREAM (self);
}
