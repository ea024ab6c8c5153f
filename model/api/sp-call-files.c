#include "model/api/sp-result-private.h"
#include "model/base/sp-spelling.h"
#include "model/formats/sp-files.h"
#include "model/formats/sp-format-table.h"
#include "model/include/sp-sources.h"

/**
 * sp_document_import_placement:
 * @self: a document
 * @file: an exported placement, or any file that has sites
 * @cancellable: (nullable): stops the reading
 * @error: return location for an error, which names the file
 *
 * Reverts any open proposal, and moves the tasks that @file names, as one undo step.
 *
 * Returns: (transfer full): `tasks_moved`, with notes on the tasks that either side lacks; or %NULL on error
 *
 * Since: 1.1
 */
SpResult *
sp_document_import_placement (SpDocument *self, GFile *file, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self) && G_IS_FILE (file), NULL);

  g_autoptr (SpResult) result = sp_result_new ();
  g_autoptr (GArray) moves = NULL;

  sp_document_revert (self);
  moves = sp_files_read_placement (file, sp_document_get_placement (self), result->notes, cancellable, error);
  if (moves == NULL)
    return NULL;

  if (moves->len > 0)
    sp_document_propose (self, sp_moves_get (moves), moves->len);
  if (!sp_document_commit (self, NULL, error))
    {
      sp_input_name_in_error (file, error);
      return NULL;
    }

  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  sp_json_write_uint (result->json, "tasks_moved", moves->len);
  sp_json_close (result->json);
  return g_steal_pointer (&result);
}

/**
 * sp_format_parse:
 * @name: (nullable): as `siteplan-cli export --format` takes it
 * @format: (out): the format of that name
 * @error: return location for an error, which lists the names
 *
 * Finds a format by its name.
 *
 * Returns: whether there is such a format
 *
 * Since: 1.1
 */
gboolean
sp_format_parse (const char *name, SpFormat *format, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;
  guint index;

  for (SpFormat each = 0; sp_file_format_find_writer (each) != NULL; each++)
    g_strv_builder_add (builder, sp_file_format_find_writer (each)->name);

  names = g_strv_builder_end (builder);
  if (!sp_spelling_choose ("--format", name, (const char *const *) names, &index, error))
    return FALSE;

  *format = index;
  return TRUE;
}

/**
 * sp_document_export_to_bytes:
 * @self: a document
 * @format: what to write
 * @error: return location for an error
 *
 * Exports to memory. An artifact's remarks are left out.
 *
 * Returns: (transfer full): what sp_document_export() would write, or %NULL on error
 *
 * Since: 1.1
 */
GBytes *
sp_document_export_to_bytes (SpDocument *self, SpFormat format, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self), NULL);
  g_return_val_if_fail (sp_file_format_find_writer (format) != NULL, NULL);

  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  if (!sp_workload_check_use (sp_document_get_workload (self), error)
      || !sp_files_write (self, format, stream, NULL, NULL, error)
      || !g_output_stream_close (stream, NULL, error))
    return NULL;

  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
}

/**
 * sp_save_text:
 * @text: a result's JSON or text, for example
 * @file: where to write it
 * @cancellable: (nullable): stops the writing
 * @error: return location for an error
 *
 * Replaces @file whole or not at all, as sp_document_export() does.
 *
 * Returns: whether the file was written
 *
 * Since: 1.1
 */
gboolean
sp_save_text (const char *text, GFile *file, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (text != NULL && G_IS_FILE (file), FALSE);

  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return sp_files_save_bytes (bytes, file, cancellable, error);
}
