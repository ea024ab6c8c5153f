/* A placement as JSON: what a script takes back. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/common/sp-file-format.h"
#include "model/formats/native/sp-document-json.h"
#include "model/formats/native/sp-site-json.h"

static void
read_json_names (SpSiteList *self, SpJsonReader *json)
{
  sp_json_begin_array (json);
  while (sp_json_next_element (json))
    {
      g_autoptr (GError) error = NULL;
      const char *name = sp_json_read_string (json);

      if (!sp_json_failed (json) && sp_workload_draft_add_task (self->names, name, &error) == SP_NO_TASK)
        sp_json_fail (json, error->code, "%s", error->message);
    }
}

static void
read_json_sites (SpSiteList *self, SpJsonReader *json, GPtrArray *notices)
{
  g_autoptr (SpExtrasReader) extras = sp_extras_reader_new (notices);

  sp_json_begin_array (json);
  while (sp_json_next_within (json, self->sites->len, SP_MAX_TASKS))
    {
      SpSite site = sp_json_read_site (json, extras, "");

      g_array_append_val (self->sites, site);
    }
}

static gboolean
read_json (SpInput *input, SpSiteList *self, GPtrArray *notices, GError **error)
{
  enum
  {
    SITE_OF,
    TASKS
  };
  static const char *const keys[] = { "site_of", "tasks", NULL };
  g_autoptr (SpJsonReader) json = sp_input_read_json (input, error);

  if (json == NULL)
    return FALSE;

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == SITE_OF)
      read_json_sites (self, json, notices);
    else if (key == TASKS)
      read_json_names (self, json);
    else
      sp_json_skip (json);

  sp_json_require (json, SITE_OF);
  sp_json_require (json, TASKS);
  if (self->sites->len != self->names->tasks->len)
    sp_json_fail (json, SP_ERROR_INVALID, _ ("“site_of” has %u entries but “tasks” has %u"), self->sites->len,
                  self->names->tasks->len);

  return sp_json_reader_finish (json, error);
}

static gboolean
write_json (SpDocument *document,
            GOutputStream *stream,
            SpProgress *progress,
            GCancellable *cancellable,
            GError **error)
{
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (document);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (stream, cancellable);
  const SpOrigin *origin = sp_document_get_origin (document);

  if (origin != NULL)
    return origin->klass->write_placement (origin, placement, stream, cancellable, error);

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
  return sp_json_writer_finish (json, error);
}

static SpMatch
probe_placement (const SpProbe *probe)
{
  if (!sp_probe_has_key (probe, "site_of"))
    return sp_probe_any_object (probe);

  return sp_probe_has_key (probe, "tasks") ? SP_MATCH_STRONG : SP_MATCH_WEAK;
}

const SpFileFormat sp_format_placement = {
  .name = "placement",
  .description = N_ ("an exported placement"),
  .advice = N_ ("open its workload, then use “Apply Placement…” or --placement"),
  .probe = probe_placement,
  .read_sites = read_json,
  .written_as = SP_FORMAT_PLACEMENT,
  .write = write_json,
};
