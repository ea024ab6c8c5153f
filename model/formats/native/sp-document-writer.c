#include "model/formats/native/sp-document-json.h"
#include "model/formats/native/sp-fingerprint.h"
#include "model/formats/native/sp-remarks-json.h"
#include "model/formats/native/sp-rules-json.h"
#include "model/formats/native/sp-site-json.h"
#include "model/formats/native/sp-target-json.h"
#include "model/formats/native/sp-workload-json.h"

#define DIGEST_LENGTH 16

char *
sp_placement_compute_digest (const SpPlacement *self)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  if (self->target->stated.name != NULL)
    g_checksum_update (checksum, (const guchar *) self->target->stated.name, -1);

  for (SpTaskId task = 0; task < self->n_tasks; task++)
    {
      guint64 site = GUINT64_TO_BE (sp_site_key (self->sites[task]));

      g_checksum_update (checksum, (const guchar *) &site, sizeof site);
    }

  return g_strndup (g_checksum_get_string (checksum), DIGEST_LENGTH);
}

char *
sp_workload_compute_digest (const SpWorkload *self)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x", sp_fingerprint_workload (self));
}

void
sp_document_write_assumptions (SpDocument *self, SpJsonWriter *json, SpJsonLayout layout)
{
  const GPtrArray *assumptions = sp_document_get_info (self)->assumptions;

  if (assumptions->len == 0)
    return;

  sp_json_open_array (json, "assumptions", layout);
  for (guint i = 0; i < assumptions->len; i++)
    sp_json_write_string (json, NULL, assumptions->pdata[i]);
  sp_json_close (json);
}

/* It stays after a move, so that the move changes one line of the file; the digest then disowns it. */
static void
write_measured (SpDocument *self, JsonNode *extras, SpJsonWriter *json)
{
  const SpMeasurement *measurement = sp_document_get_measurement (self);
  guint64 cycles = measurement->cycles;

  if (cycles == 0 && sp_extras_find (extras, "measured", "cycles") == NULL)
    return;

  sp_json_open_object (json, "measured", SP_JSON_COMPACT);
  if (cycles != 0)
    {
      g_autofree char *digest = sp_placement_compute_digest (measurement->placement);
      g_autofree char *workload = sp_workload_compute_digest (measurement->placement->workload);

      sp_json_write_uint (json, "cycles", cycles);
      sp_json_write_string (json, "digest", digest);
      if (!sp_extras_have (extras, SP_SCOPE_OLD_MEASUREMENT))
        sp_json_write_string (json, "workload", workload);
    }
  sp_extras_close_object (extras, "measured", json);
}

void
sp_placement_write_task (const SpPlacement *placement, SpTaskId id, gboolean with_size, SpJsonWriter *json)
{
  const SpTask *task = sp_workload_task (placement->workload, id);
  g_autoptr (JsonNode) extras = sp_extras_parse (task->extra);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_string (json, "name", task->name);
  if (task->title != NULL)
    sp_json_write_string (json, "title", task->title);
  sp_json_open_site (json, "site", placement->sites[id]);
  sp_extras_close_object (extras, "site", json);
  if (placement->pinned[id])
    sp_json_write_boolean (json, "pinned", TRUE);
  sp_workload_write_task_members (placement->workload, id, json);
  if (task->home.has_chip
      && (placement->target->stated.n_chips > 1 || task->home.chip != placement->sites[id].chip))
    sp_json_write_uint (json, "home_chip", task->home.chip);
  if (with_size && task->home.width > 0)
    {
      sp_json_write_uint (json, "home_width", task->home.width);
      sp_json_write_uint (json, "home_height", task->home.height);
    }
  sp_extras_close_object (extras, "", json);
}

static void
write_tasks_and_flows (const SpPlacement *placement, SpJsonWriter *json, SpProgress *progress)
{
  const SpWorkload *workload = placement->workload;
  double n_lines = (double) placement->n_tasks + workload->n_stated_flows;
  g_autofree guint8 *with_size = sp_rules_find_unstated_sizes (placement);

  sp_json_open_array (json, "tasks", SP_JSON_LINES);
  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      sp_placement_write_task (placement, task, with_size[task], json);
      sp_progress_set (progress, task / n_lines);
    }
  sp_json_close (json);

  sp_json_open_array (json, "flows", SP_JSON_LINES);
  for (guint i = 0; i < workload->n_stated_flows; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);

      sp_workload_write_flow (workload, flow, sp_workload_detail (workload, flow), json);
      sp_progress_set (progress, (placement->n_tasks + i) / n_lines);
    }
  sp_json_close (json);
}

static void
write_collectives_and_matmuls (const SpWorkload *workload, SpJsonWriter *json)
{
  if (workload->stated.collectives->len > 0)
    {
      sp_json_open_array (json, "collectives", SP_JSON_LINES);
      for (guint i = 0; i < workload->stated.collectives->len; i++)
        sp_workload_write_collective (workload,
                                      &g_array_index (workload->stated.collectives, SpCollective, i), json);
      sp_json_close (json);
    }

  if (workload->stated.matmuls->len > 0)
    {
      sp_json_open_array (json, "matmuls", SP_JSON_LINES);
      for (guint i = 0; i < workload->stated.matmuls->len; i++)
        sp_workload_write_matmul (workload, &g_array_index (workload->stated.matmuls, SpMatmul, i), json);
      sp_json_close (json);
    }
}

void
sp_document_write_json (SpDocument *self, SpJsonWriter *json, SpProgress *progress)
{
  const SpDocumentInfo *info = sp_document_get_info (self);
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (self);
  g_autoptr (JsonNode) extras = sp_extras_parse (info->extra);
  guint target_version = placement->target->shorthand != NULL ? 1 : sp_target_get_version (placement->target);

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_write_uint (json, "siteplan", MAX (target_version, sp_workload_get_version (placement->workload)));
  if (info->name != NULL)
    sp_json_write_string (json, "name", info->name);
  if (placement->target->shorthand != NULL)
    sp_json_write_string (json, "target", placement->target->shorthand);
  else
    sp_target_write_json (placement->target, json, "target");

  sp_document_write_assumptions (self, json, SP_JSON_LINES);
  sp_remarks_write_json (sp_document_get_remarks (self), extras, json);
  write_measured (self, extras, json);
  if (placement->workload->stated.traffic_unknown)
    sp_json_write_boolean (json, "traffic_unknown", TRUE);
  if (placement->workload->stated.is_lower_bound)
    sp_json_write_boolean (json, "lower_bound", TRUE);

  sp_workload_write_timing (placement->workload, json);
  write_tasks_and_flows (placement, json, progress);
  write_collectives_and_matmuls (placement->workload, json);
  sp_rules_write_json (placement->workload, json);
  sp_extras_close_object (extras, "", json);
}
