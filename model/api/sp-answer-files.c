/* What a document came from, and what an export leaves unsaid. */
#include "model/api/sp-figures.h"
#include "model/api/sp-questions.h"
#include "model/formats/native/sp-remarks-json.h"
#include "model/formats/placement/sp-ttnn.h"
#include "model/formats/sp-files.h"
#include "model/formats/sp-format-table.h"
#include "model/formats/tenstorrent/sp-operations.h"

static void
write_uri (SpJsonWriter *json, GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);

  sp_json_write_string (json, NULL, uri);
}

static void
write_files (SpJsonWriter *json, GFile *source, SpSourceKind kind)
{
  g_autoptr (GFile) remarks = sp_remarks_find_file_beside (source);
  g_autoptr (GFile) folder = sp_operation_get_folder (source);
  g_autoptr (GPtrArray) operations = sp_operations_list (folder != NULL ? folder : source, NULL, NULL);

  write_uri (json, source);
  if (kind == SP_SOURCE_ARTIFACT && g_file_query_exists (remarks, NULL))
    write_uri (json, remarks);
  for (guint i = 0; operations != NULL && i < operations->len; i++)
    {
      const GPtrArray *traces = ((SpOperation *) operations->pdata[i])->traces;

      for (guint j = 0; j < traces->len; j++)
        write_uri (json, traces->pdata[j]);
    }
}

gboolean
sp_answer_source (SpDocument *document, GHashTable *options, SpResult *result, GError **error)
{
  static const char *const kinds[] = { [SP_SOURCE_DOCUMENT] = "document",
                                       [SP_SOURCE_TRACE] = "trace",
                                       [SP_SOURCE_ARTIFACT] = "artifact",
                                       [SP_SOURCE_GRAPH] = "graph" };
  const SpDocumentInfo *info = sp_document_get_info (document);
  SpJsonWriter *json = result->json;

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_write_string (json, "kind", kinds[info->kind]);
  sp_json_write_string (json, "format",
                        sp_file_format_find_writer (sp_files_get_save_format (document))->name);
  sp_json_write_uint (json, "measured_cycles", sp_document_get_measured_cycles (document));
  sp_json_open_array (json, "files", SP_JSON_LINES);
  if (info->file != NULL)
    write_files (json, info->file, info->kind);
  sp_json_close (json);
  sp_figures_write_strings (json, "notices", info->notices);
  sp_figures_write_strings (json, "assumptions", info->assumptions);
  sp_json_close (json);
  return TRUE;
}

gboolean
sp_answer_ttnn (SpDocument *document, GHashTable *options, SpResult *result, GError **error)
{
  g_autofree char *code = sp_ttnn_write (document, NULL, 0, result->notes);

  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  sp_json_write_string (result->json, "code", code);
  sp_json_close (result->json);
  return TRUE;
}
