#include <glib/gi18n-lib.h>

#include "model/api/sp-result-private.h"
#include "model/api/sp-text-table.h"
#include "model/base/sp-units.h"
#include "model/formats/native/sp-target-json.h"
#include "model/formats/sp-target-load.h"
#include "model/include/sp-analysis.h"
#include "model/include/sp-sources.h"
#include "model/target/sp-wiring.h"

static void add_row (SpTextTable *table, const char *label, const char *format, ...) G_GNUC_PRINTF (3, 4);

static void
add_row (SpTextTable *table, const char *label, const char *format, ...)
{
  g_autofree char *value = NULL;
  va_list arguments;

  va_start (arguments, format);
  value = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  sp_text_table_add (table, label, value);
}

static char *
list_interconnects (const SpTarget *target)
{
  GString *names = g_string_new (NULL);

  for (guint bit = 0; bit < SP_N_INTERCONNECTS; bit++)
    if (sp_target_get_interconnect (target) & 1U << bit)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", sp_interconnect_names[bit]);

  if (names->len == 0)
    g_string_append (names, C_ ("interconnect", "none"));
  return g_string_free (names, FALSE);
}

static guint
count_sites (const SpTarget *target, gboolean (*counts) (const SpTarget *, SpSite))
{
  guint n_sites = 0;

  for (guint i = 0; i < sp_target_n_site_indices (target); i++)
    n_sites += counts (target, sp_target_site_at (target, i));
  return n_sites;
}

static void
add_cable_rows (SpTextTable *table, const SpTarget *target)
{
  g_autoptr (SpTargetDraft) stated = sp_target_edit (target);
  guint n_failed = 0;

  for (guint i = 0; i < sp_target_get_n_chip_links (target); i++)
    n_failed += sp_target_get_chip_link (target, i)->is_failed;

  if (stated->n_switches > 0)
    add_row (table, _ ("Switches"), "%u", stated->n_switches);
  add_row (table, _ ("Chip links"), "%u", sp_target_get_n_chip_links (target));
  if (n_failed > 0)
    add_row (table, _ ("Failed chip links"), "%u", n_failed);
  if (stated->n_chips > 1)
    {
      add_row (table, _ ("Topology"), "%s", _ (sp_topology_names[sp_wiring_guess (stated).topology]));
      add_row (table, _ ("Chip routing"), "%s", sp_chip_routing_names[stated->chip_routing]);
    }
}

static void
append_figures (GString *out, const SpTarget *target)
{
  g_autoptr (SpTextTable) table = sp_text_table_new ("<<");
  g_autofree char *interconnects = list_interconnects (target);
  g_autofree char *site_memory = sp_format_bytes (sp_target_get_site_memory_bytes (target));

  add_row (table, _ ("Chips"), "%u", sp_target_get_n_chips (target));
  add_cable_rows (table, target);
  add_row (table, _ ("Mesh"), "%u × %u", sp_target_get_mesh_width (target),
           sp_target_get_mesh_height (target));
  add_row (table, _ ("Available sites"), "%u", count_sites (target, sp_target_is_available));
  if (sp_target_has_dispatch (target))
    add_row (table, _ ("Kept for dispatch"), "%u", count_sites (target, sp_target_is_dispatch));
  add_row (table, _ ("Tasks per site"), "%u", sp_target_get_tasks_per_site (target));
  add_row (table, _ ("Site memory"), "%s",
           sp_target_get_site_memory_bytes (target) > 0 ? site_memory : _ ("no limit"));
  add_row (table, _ ("Memory banks"), "%u", sp_target_get_n_banks (target));
  add_row (table, _ ("Routers"), "%u × %u, %s", sp_target_get_grid_width (target),
           sp_target_get_grid_height (target), sp_routing_names[sp_target_get_routing (target)]);
  add_row (table, _ ("Interconnect"), "%s", interconnects);
  add_row (table, _ ("Network"), "%s", sp_network_names[sp_target_get_network (target)]);
  add_row (table, _ ("Link rate"), _ ("%g B/cycle"), sp_target_get_rates (target)->link_bytes_per_cycle);
  add_row (table, _ ("Port rate"), _ ("%g B/cycle"), sp_target_get_rates (target)->port_bytes_per_cycle);
  add_row (table, _ ("Clock"), _ ("%g GHz"), sp_target_get_rates (target)->clock_ghz);
  sp_text_table_append (table, 0, out);
}

static void
append_target (GString *out, const SpTarget *target)
{
  g_autofree char *description = sp_target_dup_description (target);
  g_auto (GStrv) sources = sp_target_dup_sources (target);

  g_string_append_printf (out, "%s%s%s\n\n", sp_target_get_label (target), description != NULL ? ": " : "",
                          description != NULL ? description : "");
  append_figures (out, target);

  if (sources[0] != NULL)
    g_string_append_printf (out, "\n%s\n", _ ("Sources:"));
  for (guint i = 0; sources[i] != NULL; i += 2)
    g_string_append_printf (out, "  %s: %s\n", sources[i], sources[i + 1]);
}

/**
 * sp_target_describe:
 * @self: a target
 *
 * Reads all of a target's attributes. The result's JSON is a target file.
 *
 * Returns: (transfer full): its attributes, by the keys of a target file
 *
 * Since: 1.1
 */
SpResult *
sp_target_describe (const SpTarget *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  SpResult *result = sp_result_new ();

  sp_target_write_json (self, result->json, NULL);
  append_target (result->text, self);
  return result;
}

/**
 * sp_list_targets:
 *
 * Lists the targets that sp_target_load() knows by name.
 *
 * Returns: (transfer full): a list of the built-in targets, each as sp_target_describe() gives it
 *
 * Since: 1.1
 */
SpResult *
sp_list_targets (void)
{
  g_auto (GStrv) names = sp_target_list_built_in ();
  g_autoptr (SpResult) result = sp_result_new ();
  SpJsonWriter *json = result->json;
  g_autoptr (SpTextTable) table = sp_text_table_new ("<<");

  sp_json_open_array (json, NULL, SP_JSON_LINES);
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autoptr (SpTarget) target = sp_target_load (names[i], NULL);
      g_autofree char *description = sp_target_dup_description (target);

      sp_text_table_add (table, names[i], description != NULL ? description : "");
      sp_target_write_json (target, json, NULL);
    }
  sp_json_close (json);
  sp_text_table_add (table, "mesh:WxH[:N]", _ ("A plain mesh, or N of them in a line"));
  sp_text_table_add (table, "mesh:WxH:ring:N", _ ("N meshes in a ring"));
  sp_text_table_add (table, "mesh:WxH:grid:AxB", _ ("B rows of A meshes"));
  sp_text_table_add (table, "mesh:WxH:torus:AxB", _ ("The same, with cables that wrap round"));
  sp_text_table_add (table, "mesh:WxH:switch:N", _ ("N meshes, each with a cable to one switch"));

  sp_text_table_append (table, 0, result->text);
  return g_steal_pointer (&result);
}

/**
 * sp_target_load_full:
 * @name: as for sp_target_load()
 * @notes: (out) (transfer full) (array zero-terminated=1): what the reader doubted, such as a misspelt key
 * @error: return location for an error
 *
 * sp_target_load(), with the reader's notes.
 *
 * Returns: (transfer full): the target, or %NULL on error
 *
 * Since: 1.1
 */
SpTarget *
sp_target_load_full (const char *name, GStrv *notes, GError **error)
{
  g_return_val_if_fail (name != NULL && notes != NULL, NULL);

  g_autoptr (GPtrArray) notices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  SpTarget *target = sp_target_load_from (name, NULL, notices, error);

  *notes = target != NULL ? (GStrv) g_ptr_array_free (g_steal_pointer (&notices), FALSE) : NULL;
  return target;
}
