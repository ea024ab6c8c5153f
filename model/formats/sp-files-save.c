#include <glib/gi18n-lib.h>

#include "model/formats/native/sp-remarks-json.h"
#include "model/formats/sp-files.h"
#include "model/formats/sp-format-table.h"
#include "model/io/sp-replacement.h"

SpFormat
sp_files_get_save_format (SpDocument *document)
{
  const SpOrigin *origin = sp_document_get_origin (document);

  return origin != NULL ? origin->klass->format : SP_FORMAT_DOCUMENT;
}

gboolean
sp_files_write (SpDocument *document,
                SpFormat format,
                GOutputStream *stream,
                SpProgress *progress,
                GCancellable *cancellable,
                GError **error)
{
  return sp_file_format_find_writer (format)->write (document, stream, progress, cancellable, error);
}

static gboolean
fail_to_save (GFile *file, GError **error)
{
  g_prefix_error_literal (error, _ ("not written: "));
  sp_input_name_in_error (file, error);
  return FALSE;
}

static gboolean
write_as_named (SpDocument *document,
                SpFormat format,
                GFile *file,
                GOutputStream *stream,
                SpProgress *progress,
                GCancellable *cancellable,
                GError **error)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GZlibCompressor) compressor = NULL;
  g_autoptr (GOutputStream) packed = NULL;

  if (name == NULL || !g_str_has_suffix (name, ".gz"))
    return sp_files_write (document, format, stream, progress, cancellable, error);

  compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  packed = g_converter_output_stream_new (stream, G_CONVERTER (compressor));
  g_filter_output_stream_set_close_base_stream (G_FILTER_OUTPUT_STREAM (packed), FALSE);
  return sp_files_write (document, format, packed, progress, cancellable, error)
         && g_output_stream_close (packed, cancellable, error);
}

gboolean
sp_files_save (SpDocument *document,
               SpFormat format,
               GFile *file,
               const char *etag,
               char **new_etag,
               SpProgress *progress,
               GCancellable *cancellable,
               GError **error)
{
  g_autoptr (SpReplacement) replacement = sp_replacement_begin (file, etag, cancellable, error);

  if (replacement == NULL
      || !write_as_named (document, format, file, sp_replacement_get_stream (replacement), progress,
                          cancellable, error)
      || (format == SP_FORMAT_ARTIFACT && !sp_remarks_save_beside (document, file, cancellable, error))
      || !sp_replacement_commit (replacement, new_etag, cancellable, error))
    return fail_to_save (file, error);

  sp_progress_set (progress, 1);
  return TRUE;
}

gboolean
sp_files_save_bytes (GBytes *bytes, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpReplacement) replacement = sp_replacement_begin (file, NULL, cancellable, error);

  if (replacement == NULL
      || !g_output_stream_write_all (sp_replacement_get_stream (replacement), g_bytes_get_data (bytes, NULL),
                                     g_bytes_get_size (bytes), NULL, cancellable, error)
      || !sp_replacement_commit (replacement, NULL, cancellable, error))
    return fail_to_save (file, error);

  return TRUE;
}

/**
 * sp_document_export:
 * @self: a document
 * @format: what to write
 * @file: where to write it
 * @cancellable: (nullable): stops the writing
 * @error: return location for an error
 *
 * Writes the document, less any open proposal. @file is replaced whole or not at all; its permissions are
 * kept, and a symbolic link is followed. A name that ends in `.gz` is compressed. This blocks.
 *
 * Returns: whether the file was written
 */
gboolean
sp_document_export (SpDocument *self, SpFormat format, GFile *file, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self), FALSE);
  g_return_val_if_fail (G_IS_FILE (file), FALSE);
  g_return_val_if_fail (sp_file_format_find_writer (format) != NULL, FALSE);

  SpDocumentInfo *info = sp_document_get_info (self);

  if (!sp_workload_check_use (sp_document_get_workload (self), error)
      || !sp_files_save (self, format, file, NULL, NULL, NULL, cancellable, error))
    return FALSE;

  /* The next export tells by them which of the file's remarks were deleted here, and which others added. */
  if (format == SP_FORMAT_ARTIFACT && info->file != NULL && g_file_equal (info->file, file))
    sp_document_set_filed_remarks (self, sp_document_get_remarks (self));
  return TRUE;
}
