#include <glib/gi18n-lib.h>

#include "model/api/sp-figures.h"
#include "model/api/sp-questions.h"
#include "model/api/sp-text-table.h"
#include "model/base/sp-units.h"
#include "model/check/sp-check.h"
#include "model/cost/sp-traffic.h"
#include "model/formats/native/sp-site-json.h"
#include "model/why/sp-why.h"

static void
append_heading (GString *out, const SpPlacement *placement)
{
  guint n_chips = sp_target_get_n_chips (sp_placement_get_target (placement));
  g_autofree char *tasks = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u task", "%u tasks", sp_placement_get_n_tasks (placement)),
      sp_placement_get_n_tasks (placement));

  /* Translators: as in "64 tasks on n300 (2 chips)". */
  g_string_append_printf (
      out, g_dngettext (GETTEXT_PACKAGE, "%s on %s (%u chip)\n", "%s on %s (%u chips)\n", n_chips), tasks,
      sp_target_get_label (sp_placement_get_target (placement)), n_chips);
}

static void
add_totals (SpTextTable *table, const SpPlacement *placement, const SpCost *cost)
{
  for (guint total = 0; total < SP_N_TOTALS; total++)
    {
      g_autofree char *value = sp_figures_format_total (cost, total);

      sp_text_table_add (table, sp_total_get_label (total), value, "");
    }

  if (!sp_target_is_routed (sp_placement_get_target (placement)))
    {
      g_autofree char *steps = sp_format_count (sp_traffic_sum_distances (placement));

      sp_text_table_add (table, _ ("Manhattan distance"), steps,
                         sp_target_get_tasks_per_site (sp_placement_get_target (placement)) > 1
                             ? _ ("on a chip, only sharing a site changes a load")
                             : _ ("distance on a chip changes no load"));
    }
}

static void
append_cost (GString *out, SpDocument *document)
{
  const SpPlacement *placement = sp_document_get_placement (document);
  const SpCost *cost = sp_document_get_cost (document);
  g_auto (GStrv) times = sp_figures_list_times (document);
  g_autofree char *bottleneck = sp_document_describe_bottleneck (document);
  SpPattern pattern = sp_evaluator_get_pattern (sp_document_get_evaluator (document));
  const SpTarget *target = sp_document_get_target (document);
  g_autofree char *trust = sp_accuracy_describe (sp_target_get_accuracy (target, pattern), pattern,
                                                 sp_target_is_fitted (target));
  const SpDecode *decode = sp_workload_get_decode (sp_placement_get_workload (placement));
  g_autofree char *excess = decode != NULL ? sp_check_dram (target, decode) : NULL;
  g_autoptr (SpTextTable) table = sp_text_table_new ("<><");

  append_heading (out, placement);
  if (sp_workload_is_traffic_unknown (sp_placement_get_workload (placement)))
    {
      g_string_append_printf (out, "%s\n", _ ("The file says nothing of traffic, so there is no cost."));
      return;
    }

  for (char **row = times; *row != NULL; row += 3)
    sp_text_table_add (table, row[0], row[1], row[2]);
  add_totals (table, placement, cost);

  g_string_append_printf (out, "\n");
  sp_text_table_append (table, 0, out);
  g_string_append_printf (out, _ ("\nBottleneck: %s\n"), bottleneck);
  g_string_append_printf (out, "%s\n", trust);
  if (!sp_cost_is_comparable (cost) || cost->has_cycle)
    g_string_append_printf (out, "%s\n", _ ("These figures are incomplete. “siteplan-cli check” says why."));
  if (excess != NULL)
    g_string_append_printf (out, "%s\n", excess);
  if (cost->is_lower_bound)
    g_string_append_printf (out, "%s\n",
                            _ ("These figures are a lower bound: the file lacks some of the traffic."));
}

static void
append_why (GString *out, SpDocument *document, const SpWhy *why)
{
  g_autoptr (SpTextTable) causes = sp_text_table_new ("<>>");
  g_autoptr (SpTextTable) edits = sp_text_table_new ("<><");
  double clock_ghz = sp_target_get_rates (sp_document_get_target (document))->clock_ghz;

  for (SpCause cause = 0; cause < SP_N_CAUSES; cause++)
    if (why->parts.of[cause] > 0)
      {
        g_autofree char *time = sp_format_time (why->parts.of[cause], clock_ghz);
        g_autofree char *share = g_strdup_printf (_ ("%.0f %%"), 100 * why->parts.of[cause] / why->cycles);

        sp_text_table_add (causes, sp_cause_get_label (cause), time, share);
      }

  for (guint i = 0; i < why->advice->len; i++)
    {
      const SpAdvice *advice = &g_array_index (why->advice, SpAdvice, i);
      g_autofree char *time = sp_format_time (advice->cycles, clock_ghz);
      g_autofree char *change = sp_format_change (why->cycles, advice->cycles);

      sp_text_table_add (edits, advice->description, time, change);
    }

  sp_text_table_append (causes, 0, out);
  g_string_append_printf (out, "\n%s\n%s\n\n", why->limit, why->lifted);
  sp_text_table_append (edits, 0, out);
  if (why->verdict != NULL)
    g_string_append_printf (out, "%s\n", why->verdict);
}

static void
write_advice (SpJsonWriter *json, const SpAdvice *advice, const SpPlacement *placement)
{
  g_autoptr (GArray) moves = sp_placement_diff (placement, advice->placement);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_string (json, "description", advice->description);
  sp_json_write_double (json, "cycles", advice->cycles);
  sp_json_open_array (json, "moves", SP_JSON_COMPACT);
  for (const SpMove *move = sp_moves_get (moves); move < sp_moves_get (moves) + moves->len; move++)
    {
      sp_json_open_object (json, NULL, SP_JSON_COMPACT);
      sp_json_write_string (json, "task", sp_workload_get_task_name (placement->workload, move->task));
      sp_json_write_site (json, "to", move->site);
      sp_json_close (json);
    }
  sp_json_close (json);
  sp_json_close (json);
}

gboolean
sp_answer_why (SpDocument *document, GHashTable *options, SpResult *result, GError **error)
{
  g_autoptr (SpWhy) why = sp_why_new_for_document (document);

  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  sp_json_write_string (result->json, "cause", sp_cause_keys[why->cause]);
  sp_json_write_double (result->json, "cycles_without_cause", why->lifted_cycles);
  sp_json_open_array (result->json, "advice", SP_JSON_LINES);
  for (guint i = 0; i < why->advice->len; i++)
    write_advice (result->json, &g_array_index (why->advice, SpAdvice, i),
                  sp_document_get_placement (document));
  sp_json_close (result->json);
  sp_json_close (result->json);

  append_why (result->text, document, why);
  return TRUE;
}

gboolean
sp_answer_cost (SpDocument *document, GHashTable *options, SpResult *result, GError **error)
{
  sp_json_write_cost (result->json, NULL, document);
  append_cost (result->text, document);
  return TRUE;
}
