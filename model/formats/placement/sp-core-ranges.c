/* Each group's sites as rectangles, in JSON. */
#include <glib/gi18n-lib.h>

#include "model/formats/common/sp-file-format.h"
#include "model/formats/native/sp-document-json.h"
#include "model/formats/native/sp-site-json.h"
#include "model/formats/placement/sp-core-sets.h"

static void
write_set (const SpWorkload *workload, const SpCoreSet *set, SpJsonWriter *json)
{
  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_string (json, "group", set->group);
  sp_json_write_uint (json, "chip", set->chip);

  sp_json_open_array (json, "ranges", SP_JSON_COMPACT);
  for (guint i = 0; i < set->ranges->len; i++)
    {
      sp_json_open_object (json, NULL, SP_JSON_COMPACT);
      sp_json_write_site (json, "start", g_array_index (set->ranges, SpCoreRange, i).start);
      sp_json_write_site (json, "end", g_array_index (set->ranges, SpCoreRange, i).end);
      sp_json_close (json);
    }
  sp_json_close (json);

  sp_json_open_array (json, "tasks", SP_JSON_COMPACT);
  for (guint i = 0; i < set->tasks->len; i++)
    sp_json_write_string (json, NULL,
                          sp_workload_task (workload, g_array_index (set->tasks, SpTaskId, i))->name);
  sp_json_close (json);

  sp_json_write_string (json, "orientation", sp_core_set_get_orientation (set));
  sp_json_close (json);
}

static gboolean
write_core_ranges (SpDocument *document,
                   GOutputStream *stream,
                   SpProgress *progress,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (stream, cancellable);
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);
  g_autoptr (GArray) sets = sp_core_sets_list (placement);

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_open_array (json, "core_ranges", SP_JSON_LINES);
  for (guint i = 0; i < sets->len; i++)
    write_set (placement->workload, &g_array_index (sets, SpCoreSet, i), json);
  sp_json_close (json);

  sp_document_write_assumptions (document, json, SP_JSON_LINES);
  sp_json_close (json);
  return sp_json_writer_finish (json, error);
}

static SpMatch
probe_core_ranges (const SpProbe *probe)
{
  return sp_probe_has_key (probe, "core_ranges") ? SP_MATCH_WEAK : SP_MATCH_NONE;
}

const SpFileFormat sp_format_core_ranges = {
  .name = "core-ranges",
  .description = N_ ("exported core ranges"),
  .advice = N_ ("open the file that they were exported from"),
  .probe = probe_core_ranges,
  .written_as = SP_FORMAT_CORE_RANGES,
  .write = write_core_ranges,
};
