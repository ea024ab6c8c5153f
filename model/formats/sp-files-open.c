#include <glib/gi18n-lib.h>

#include "model/formats/native/sp-remarks-json.h"
#include "model/formats/sp-files.h"
#include "model/formats/sp-format-table.h"
#include "model/formats/tenstorrent/sp-operations.h"
#include "model/formats/tenstorrent/sp-trace.h"

static SpDocument *
open_file (GFile *file, SpTarget *target, SpProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpInput) input = sp_input_open (file, progress, cancellable, error);
  const SpFileFormat *format = input != NULL ? sp_file_format_detect (input, SP_WANT_WORKLOAD, error) : NULL;
  SpDocument *document = format != NULL ? format->read (input, target, error) : NULL;

  if (document != NULL)
    sp_document_get_info (document)->etag = g_strdup (sp_input_get_etag (input));
  if (document != NULL && sp_document_get_origin (document) != NULL)
    sp_remarks_read_beside (document, file, cancellable);

  return document;
}

static SpDocument *
open_operation (const SpOperation *operation,
                SpTarget *target,
                SpProgress *progress,
                GCancellable *cancellable,
                GError **error)
{
  SpDocument *document = operation->is_timeline
                             ? open_file (operation->traces->pdata[0], target, progress, cancellable, error)
                             : sp_trace_read_files (operation->traces, target, progress, cancellable, error);

  /* The tag of one file says nothing of an operation. */
  if (document != NULL)
    g_clear_pointer (&sp_document_get_info (document)->etag, g_free);
  if (document != NULL && *operation->name != '\0')
    sp_document_get_info (document)->name = g_strdup (operation->name);
  if (document != NULL && operation->notice != NULL)
    g_ptr_array_add (sp_document_get_info (document)->notices, g_strdup (operation->notice));

  return document;
}

static SpDocument *
open_any (GFile *file, SpTarget *target, SpProgress *progress, GCancellable *cancellable, GError **error)
{
  GFileType type = g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable);
  g_autoptr (GFile) folder = type == G_FILE_TYPE_DIRECTORY ? g_object_ref (file)
                             : type == G_FILE_TYPE_UNKNOWN ? sp_operation_get_folder (file)
                                                           : NULL;
  g_autoptr (GPtrArray) operations = NULL;
  const SpOperation *operation;

  if (folder == NULL)
    return open_file (file, target, progress, cancellable, error);

  operations = sp_operations_list (folder, cancellable, error);
  operation = operations != NULL ? sp_operations_resolve (operations, file, error) : NULL;
  return operation != NULL ? open_operation (operation, target, progress, cancellable, error) : NULL;
}

static SpDocument *
name_outcome (SpDocument *document, GFile *file, SpProgress *progress, GError **error)
{
  if (document == NULL)
    {
      sp_input_name_in_error (file, error);
      return NULL;
    }

  g_set_object (&sp_document_get_info (document)->file, file);
  sp_progress_set (progress, 1);
  return document;
}

SpDocument *
sp_files_open (GFile *file, SpTarget *target, SpProgress *progress, GCancellable *cancellable, GError **error)
{
  return name_outcome (open_any (file, target, progress, cancellable, error), file, progress, error);
}

SpDocument *
sp_files_open_operation (const SpOperation *operation,
                         SpTarget *target,
                         SpProgress *progress,
                         GCancellable *cancellable,
                         GError **error)
{
  return name_outcome (open_operation (operation, target, progress, cancellable, error), operation->file,
                       progress, error);
}

/**
 * sp_document_open:
 * @file: a document, a trace or a folder of traces, a tt-npe workload or timeline, a compiler artifact, or a
 * graph or matrix; any file may be compressed with gzip or Zstandard
 * @target: (nullable): the machine that recorded a trace, or one to use instead of the file's own
 * @cancellable: (nullable): stops the reading
 * @error: return location for an error, which names the file and the place in it
 *
 * Reads a file, whose kind is told by its content. This blocks, and may be called on any thread.
 *
 * Returns: (transfer full): the document, or %NULL on error
 */
SpDocument *
sp_document_open (GFile *file, SpTarget *target, GCancellable *cancellable, GError **error)
{
  SpDocument *document;

  g_return_val_if_fail (G_IS_FILE (file), NULL);

  document = sp_files_open (file, target, NULL, cancellable, error);
  if (error != NULL && g_error_matches (*error, SP_OPERATIONS_ERROR, SP_OPERATIONS_ERROR_SEVERAL))
    {
      g_autoptr (GError) several = g_steal_pointer (error);

      g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("%s; open one as FOLDER/op=ID or FOLDER/op=NAME"),
                   several->message);
    }

  return document;
}
