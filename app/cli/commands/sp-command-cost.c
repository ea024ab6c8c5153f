#include <glib/gi18n.h>

#include "app/cli/sp-command.h"
#include "app/cli/sp-report.h"
#include "app/cli/sp-text-table.h"
#include "model/base/sp-units.h"
#include "model/cost/sp-traffic.h"

static void
print_heading (const SpPlacement *placement)
{
  guint n_chips = sp_target_get_n_chips (sp_placement_get_target (placement));
  g_autofree char *tasks
      = g_strdup_printf (ngettext ("%u task", "%u tasks", sp_placement_get_n_tasks (placement)),
                         sp_placement_get_n_tasks (placement));

  /* Translators: as in "64 tasks on n300 (2 chips)". */
  g_print (ngettext ("%s on %s (%u chip)\n", "%s on %s (%u chips)\n", n_chips), tasks,
           sp_target_get_label (sp_placement_get_target (placement)), n_chips);
}

static void
add_time (SpTextTable *table, const char *label, double cycles, const SpTarget *target)
{
  guint64 whole = (guint64) MIN (cycles + 0.5, 0x1p63);
  g_autofree char *time = sp_format_time (cycles, sp_target_get_rates (target)->clock_ghz);
  g_autofree char *count = sp_format_count (whole);
  g_autofree char *detail = g_strdup_printf (ngettext ("%s cycle", "%s cycles", whole), count);

  sp_text_table_add (table, label, time, detail);
}

static void
add_totals (SpTextTable *table, const SpPlacement *placement, const SpCost *cost)
{
  for (guint total = 0; total < SP_N_TOTALS; total++)
    {
      g_autofree char *value = sp_report_format_total (cost, total);

      sp_text_table_add (table, sp_total_get_label (total), value, "");
    }

  if (!sp_target_is_routed (sp_placement_get_target (placement)))
    {
      g_autofree char *steps = sp_format_count (sp_traffic_sum_distances (placement));

      sp_text_table_add (table, _ ("Manhattan distance"), steps, _ ("position on a chip changes no load"));
    }
}

static void
print_cost (SpDocument *document)
{
  const SpPlacement *placement = sp_document_get_placement (document);
  const SpCost *cost = sp_document_get_cost (document);
  guint64 measured_cycles = sp_document_get_measured_cycles (document);
  g_autofree char *bottleneck = sp_document_describe_bottleneck (document);
  SpPattern pattern = sp_evaluator_get_pattern (sp_document_get_evaluator (document));
  const SpTarget *target = sp_document_get_target (document);
  g_autofree char *trust = sp_accuracy_describe (sp_target_get_accuracy (target, pattern), pattern,
                                                 sp_target_is_fitted (target));
  g_autoptr (SpTextTable) table = sp_text_table_new ("<><");

  print_heading (placement);
  if (sp_workload_is_traffic_unknown (sp_placement_get_workload (placement)))
    {
      g_print ("%s\n", _ ("The file says nothing of traffic, so there is no cost."));
      return;
    }

  add_time (table, _ ("Estimated time"), cost->cycles, sp_placement_get_target (placement));
  if (measured_cycles > 0)
    add_time (table, _ ("Measured time"), (double) measured_cycles, sp_placement_get_target (placement));
  if (cost->profiler_cycles > 0)
    add_time (table, _ ("Without the profiler"), cost->cycles - cost->profiler_cycles,
              sp_placement_get_target (placement));
  add_totals (table, placement, cost);

  g_print ("\n");
  sp_text_table_print (table, 0);
  g_print (_ ("\nBottleneck: %s\n"), bottleneck);
  g_print ("%s\n", trust);
  if (!sp_cost_is_comparable (cost))
    g_print ("%s\n", _ ("These figures are incomplete. “siteplan-cli check” says why."));
  if (cost->is_lower_bound)
    g_print ("%s\n", _ ("These figures are a lower bound: the file lacks some of the traffic."));
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = sp_invocation_open (invocation, invocation->operands[0], error);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  if (document == NULL)
    return SP_EXIT_FAILED;

  if (invocation->json)
    {
      sp_json_write_cost (json, NULL, document);
      sp_report_print_json (json);
    }
  else
    print_cost (document);
  return SP_EXIT_DONE;
}

const SpCommand sp_command_cost = {
  .name = "cost",
  .usage = N_ ("FILE"),
  .summary = N_ ("Print the time estimate, the totals and the bottleneck"),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_TAKES_JSON,
  .run = run,
};
