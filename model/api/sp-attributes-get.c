/* Reads a document by the keys of its file. The writer is the only list of them. */
#include "model/api/sp-path.h"
#include "model/api/sp-value-private.h"
#include "model/formats/native/sp-document-json.h"
#include "model/formats/native/sp-target-json.h"
#include "model/formats/native/sp-workload-json.h"
#include "model/include/sp-attributes.h"

/* What the writer leaves out, by path without the positions. */
static const struct
{
  const char *value;
  const char *paths;
} defaults[] = {
  { "null", " name measured decode generated tasks.title tasks.group tasks.home_chip tasks.steps.name "
            "flows.label flows.recorded flows.from_step flows.to_step collectives.name collectives.kind "
            "collectives.topology collectives.from_step collectives.to_step matmuls.name phases.name "
            "constraints.group target.name target.description target.site_memory_bytes "
            "target.ethernet_dispatch target.chip_positions target.chip_links.ports "
            "target.held_out_errors " },
  { "false", " traffic_unknown lower_bound tasks.pinned flows.linked flows.carried phases.host "
             "constraints.fixed constraints.implied target.chip_multicast target.chips_turned "
             "target.chip_links.failed " },
  { "0", " tasks.site.chip tasks.memory_bytes tasks.compute_cycles tasks.phase tasks.steps.compute_cycles "
         "tasks.steps.flops tasks.steps.positions flows.noc flows.phase collectives.phase phases.operations "
         "target.switches " },
  { "1", " iterations flows.messages flows.links collectives.links phases.repeats target.concurrent_tasks " },
  { "[]", " assumptions remarks phases collectives matmuls constraints tasks.steps target.harvested "
          "target.reserved target.dispatch target.memories target.memories.ports target.chip_links "
          "target.stubs " },
  { "\"concurrent\"", " schedule " },
  { "\"bf16\"", " tasks.steps.format " },
  { "\"routes\"", " target.multicast " },
  { "\"single\"", " target.chip_routing " },
};

/* Two defaults depend on the rest of their item. */
static GVariant *
find_inherited (SpDocument *self, const char *const *steps, const char *pattern)
{
  const SpWorkload *workload = sp_document_get_workload (self);
  guint position;

  if (!sp_path_get_position (steps[1], &position))
    return NULL;

  if (g_str_equal (pattern, " tasks.steps.phase ") && position < sp_workload_get_n_tasks (workload))
    return g_variant_ref_sink (g_variant_new_int64 (sp_workload_task (workload, position)->phase));

  if (g_str_equal (pattern, " flows.read ") && position < sp_workload_get_n_flows (workload))
    return g_variant_ref_sink (
        g_variant_new_boolean (sp_workload_flow (workload, position)->is_read
                               || sp_workload_flow (workload, position)->from.kind == SP_ENDPOINT_MEMORY));

  return NULL;
}

static GVariant *
find_default (SpDocument *self, const char *const *steps)
{
  g_autoptr (GString) pattern = g_string_new (NULL);
  GVariant *value;

  for (guint i = 0; steps[i] != NULL; i++)
    if (i == 0 || steps[i + 1] == NULL || !g_ascii_isdigit (*steps[i]))
      g_string_append_printf (pattern, "%c%s", i > 0 ? '.' : ' ', steps[i]);
  if (strchr (pattern->str + 1, ' ') != NULL)
    return NULL;

  for (guint i = 0; i < SP_N_RATES; i++)
    if (g_str_has_prefix (pattern->str, " target.")
        && g_str_equal (pattern->str + strlen (" target."), sp_rate_infos[i].key))
      return sp_value_from_json ("0", NULL);

  value = find_inherited (self, steps, g_string_append_c (pattern, ' ')->str);
  for (gsize i = 0; value == NULL && i < G_N_ELEMENTS (defaults); i++)
    if (strstr (defaults[i].paths, pattern->str) != NULL)
      value = sp_value_from_json (defaults[i].value, NULL);

  return value;
}

/* Writes no more than the path needs, so that reading every flow in turn takes linear time. Returns the steps
 * that this has taken. */
static guint
write_part (SpDocument *self, const char *const *steps, SpJsonWriter *json)
{
  const SpWorkload *workload = sp_document_get_workload (self);
  gsize n_moves;
  guint position = 0;
  gboolean is_item = steps[0] != NULL && sp_path_get_position (steps[1], &position)
                     && sp_document_get_proposal (self, &n_moves) == NULL;

  if (g_strcmp0 (steps[0], "target") == 0 && steps[1] != NULL)
    {
      sp_target_write_json (sp_document_get_target (self), json, NULL);
      return 1;
    }

  if (is_item && g_str_equal (steps[0], "tasks") && position < sp_workload_get_n_tasks (workload))
    sp_placement_write_task (sp_document_get_placement (self), position, FALSE, json);
  else if (is_item && g_str_equal (steps[0], "flows") && position < sp_workload_get_n_stated_flows (workload))
    sp_workload_write_flow (workload, sp_workload_flow (workload, position),
                            sp_workload_detail (workload, sp_workload_flow (workload, position)), json);
  else if (is_item && g_str_equal (steps[0], "collectives")
           && position < sp_workload_get_n_collectives (workload))
    sp_workload_write_collective (workload, sp_workload_collective (workload, position), json);
  else
    {
      sp_document_write_json (self, json, NULL);
      return 0;
    }

  return 2;
}

/**
 * sp_document_get:
 * @self: a document
 * @path: a place in its file, such as `flows[2].bytes`, `constraints` or `target.clock_ghz`; empty for all
 * @error: return location for an error
 *
 * Reads an attribute, less any open proposal. Objects leave out the keys that have their defaults, as a saved
 * file does, but the path of such a key gives its default.
 *
 * Returns: (transfer full): the value, typed as by sp_value_from_json(), or %NULL if there is none
 *
 * Since: 1.1
 */
GVariant *
sp_document_get (SpDocument *self, const char *path, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self) && path != NULL, NULL);

  g_auto (GStrv) parsed = sp_path_parse (path, error);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  const char *const *steps = (const char *const *) parsed;
  guint n_found = 0;

  if (steps == NULL)
    return NULL;

  const char *const *rest = steps + write_part (self, steps, json);
  GVariant *value = sp_path_find (rest, sp_json_writer_get_text (json), &n_found);

  if (value == NULL && n_found != G_MAXUINT && rest[n_found + 1] == NULL)
    value = find_default (self, steps);
  if (value == NULL)
    sp_path_fail (path, error);
  return value;
}
