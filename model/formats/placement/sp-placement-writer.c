#include "model/formats/native/sp-document-json.h"
#include "model/formats/native/sp-site-json.h"
#include "model/formats/placement/sp-exports.h"
#include "model/io/sp-csv-writer.h"

void
sp_export_placement (SpDocument *document, SpJsonWriter *json)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_open_object (json, "mesh", SP_JSON_COMPACT);
  sp_json_write_uint (json, "x", placement->target->mesh_width);
  sp_json_write_uint (json, "y", placement->target->mesh_height);
  sp_json_close (json);

  sp_json_open_array (json, "site_of", SP_JSON_COMPACT);
  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    sp_json_write_site (json, NULL, placement->sites[task]);
  sp_json_close (json);

  sp_json_open_array (json, "tasks", SP_JSON_COMPACT);
  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    sp_json_write_string (json, NULL, sp_workload_task (placement->workload, task)->name);
  sp_json_close (json);

  sp_document_write_assumptions (document, json, SP_JSON_COMPACT);
  sp_json_close (json);
}

GString *
sp_export_csv (SpDocument *document)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);
  GString *csv = g_string_new ("task,x,y,chip\n");

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      sp_csv_add_text (csv, sp_workload_task (placement->workload, task)->name);
      sp_csv_add_uint (csv, placement->sites[task].x);
      sp_csv_add_uint (csv, placement->sites[task].y);
      sp_csv_add_uint (csv, placement->sites[task].chip);
      sp_csv_end_row (csv);
    }

  return csv;
}
