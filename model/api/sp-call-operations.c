#include <glib/gi18n-lib.h>

#include "model/api/sp-figures.h"
#include "model/api/sp-result-private.h"
#include "model/api/sp-text-table.h"
#include "model/base/sp-units.h"
#include "model/formats/sp-files.h"
#include "model/formats/tenstorrent/sp-operations.h"
#include "model/include/sp-sources.h"

/* @document is NULL if the operation was not opened, or failed to with @fault. */
static void
write_operation (SpJsonWriter *json, const SpOperation *operation, SpDocument *document, const GError *fault)
{
  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_write_string (json, "id", operation->id);
  sp_json_write_string (json, "name", operation->name);
  if (document != NULL)
    sp_json_write_cost (json, "cost", document);
  else if (fault != NULL)
    sp_json_write_string (json, "error", fault->message);
  sp_json_close (json);
}

static void
add_operation (SpTextTable *table, const SpOperation *operation, SpDocument *document)
{
  guint64 cycles = document != NULL ? sp_document_get_measured_cycles (document) : 0;
  g_autofree char *measured
      = cycles > 0 ? sp_format_time ((double) cycles,
                                     sp_target_get_rates (sp_document_get_target (document))->clock_ghz)
                   : g_strdup ("—");
  g_autofree char *estimated = document != NULL ? sp_figures_format_time (document) : g_strdup ("—");
  const char *remark = document == NULL                                           ? _ ("not read")
                       : !sp_cost_is_comparable (sp_document_get_cost (document)) ? _ ("incomplete")
                       : sp_document_get_cost (document)->is_lower_bound          ? _ ("a lower bound")
                                                                                  : "";

  sp_text_table_add (table, operation->id, operation->name, measured, estimated, remark);
}

static GPtrArray *
list_operations (GFile *folder, GCancellable *cancellable, GError **error)
{
  GPtrArray *operations = NULL;

  if (g_file_query_file_type (folder, G_FILE_QUERY_INFO_NONE, cancellable) == G_FILE_TYPE_DIRECTORY)
    operations = sp_operations_list (folder, cancellable, error);
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY,
                         _ ("expected a profiler’s folder, as only that has operations"));

  if (operations == NULL)
    sp_input_name_in_error (folder, error);
  return operations;
}

/**
 * sp_list_operations:
 * @folder: a profiler's folder of traces
 * @target: (nullable): as for sp_document_open()
 * @with_costs: whether to open each, and give its `cost` or its `error`
 * @cancellable: (nullable): stops the reading
 * @error: return location for an error
 *
 * Lists the operations of a profiler's folder, as `siteplan-cli ops` does.
 *
 * Returns: (transfer full): the `operations` in the order that they ran, each with its `id` and `name`; or
 * %NULL
 *
 * Since: 1.1
 */
SpResult *
sp_list_operations (GFile *folder,
                    SpTarget *target,
                    gboolean with_costs,
                    GCancellable *cancellable,
                    GError **error)
{
  g_return_val_if_fail (G_IS_FILE (folder), NULL);

  g_autoptr (GPtrArray) operations = list_operations (folder, cancellable, error);
  g_autoptr (SpResult) result = sp_result_new ();
  g_autoptr (SpTextTable) table = sp_text_table_new ("<<>><");

  if (operations == NULL)
    return NULL;

  sp_text_table_add (table, _ ("Id"), _ ("Name"), _ ("Measured"), _ ("Estimated"), "");
  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  sp_json_open_array (result->json, "operations", SP_JSON_LINES);
  for (guint i = 0; i < operations->len; i++)
    {
      const SpOperation *operation = operations->pdata[i];
      g_autoptr (GError) fault = NULL;
      g_autoptr (SpDocument) document
          = with_costs ? sp_files_open_operation (operation, target, NULL, cancellable, &fault) : NULL;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (i == 0 && operation->notice != NULL)
        sp_result_note (result, "%s", operation->notice);
      if (fault != NULL)
        sp_result_note (result, "%s", fault->message);
      write_operation (result->json, operation, document, fault);
      add_operation (table, operation, document);
    }
  sp_json_close (result->json);
  sp_json_close (result->json);

  sp_text_table_append (table, 0, result->text);
  return g_steal_pointer (&result);
}

static SpDocument *
open_only_operation (GFile *file, SpTarget *target, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) fault = NULL;
  SpDocument *document = sp_files_open (file, target, NULL, cancellable, &fault);

  if (g_error_matches (fault, SP_OPERATIONS_ERROR, SP_OPERATIONS_ERROR_SEVERAL))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, fault->message);
  else if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));

  return document;
}

/**
 * sp_document_open_operation:
 * @file: a profiler's folder or, with no @operation, anything that sp_document_open() takes
 * @operation: (nullable): the id or the name of one of its operations
 * @target: (nullable): as for sp_document_open()
 * @cancellable: (nullable): stops the reading
 * @error: return location for an error; %G_IO_ERROR_IS_DIRECTORY if there are several and none was named
 *
 * Opens one operation of a profiler's folder.
 *
 * Returns: (transfer full): the document, or %NULL on error
 *
 * Since: 1.1
 */
SpDocument *
sp_document_open_operation (GFile *file,
                            const char *operation,
                            SpTarget *target,
                            GCancellable *cancellable,
                            GError **error)
{
  g_return_val_if_fail (G_IS_FILE (file), NULL);

  if (operation == NULL)
    return open_only_operation (file, target, cancellable, error);

  g_autoptr (GPtrArray) operations = list_operations (file, cancellable, error);
  const SpOperation *found = operations != NULL ? sp_operations_find (operations, operation, error) : NULL;

  if (operations != NULL && found == NULL)
    sp_input_name_in_error (file, error);

  return found != NULL ? sp_files_open_operation (found, target, NULL, cancellable, error) : NULL;
}
