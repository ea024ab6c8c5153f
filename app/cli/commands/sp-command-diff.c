#include <glib/gi18n.h>

#include "app/cli/sp-command.h"
#include "app/cli/sp-report.h"
#include "app/cli/sp-text-table.h"
#include "model/base/sp-spelling.h"
#include "model/compare/sp-gate.h"
#include "model/formats/native/sp-site-json.h"

typedef struct
{
  SpGateVerdict verdict;
  char *reason; /* NULL without --fail-above */
} Gate;

static char *workload_path;
static char *allowance;

static const GOptionEntry options[] = {
  { "workload", 0, 0, G_OPTION_ARG_FILENAME, &workload_path,
    N_ ("A and B are exported placements of this file"), "FILE" },
  { "fail-above", 0, 0, G_OPTION_ARG_FILENAME, &allowance,
    N_ ("Exit with 1 only if B is slower by more than this, or gains an error"), N_ ("PERCENT") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
open_pair (const SpInvocation *invocation, SpDocument **before, SpDocument **after, GError **error)
{
  *before = sp_invocation_open (invocation, workload_path != NULL ? workload_path : invocation->operands[0],
                                error);
  if (*before == NULL)
    return FALSE;

  if (workload_path == NULL)
    {
      *after = sp_invocation_open (invocation, invocation->operands[1], error);
      return *after != NULL;
    }

  *after = sp_document_snapshot (*before);
  return sp_invocation_apply_placement (invocation, *before, invocation->operands[0], error)
         && sp_invocation_apply_placement (invocation, *after, invocation->operands[1], error);
}

static void
write_names (SpJsonWriter *json, const char *key, const GPtrArray *names)
{
  sp_json_open_array (json, key, SP_JSON_LINES);
  for (guint i = 0; i < names->len; i++)
    sp_json_write_string (json, NULL, names->pdata[i]);
  sp_json_close (json);
}

static void
write_moved (SpJsonWriter *json, const GArray *all_moved, const SpWorkload *workload)
{
  sp_json_open_array (json, "moved", SP_JSON_LINES);
  for (guint i = 0; i < all_moved->len; i++)
    {
      const SpMoved *moved = &g_array_index (all_moved, SpMoved, i);

      sp_json_open_object (json, NULL, SP_JSON_COMPACT);
      sp_json_write_string (json, "task", sp_workload_get_task_name (workload, moved->task));
      sp_json_write_site (json, "from", moved->from);
      sp_json_write_site (json, "to", moved->to);
      sp_json_close (json);
    }
  sp_json_close (json);
}

static void
write_tensors (SpJsonWriter *json, const GArray *moves)
{
  sp_json_open_array (json, "tensors_moved", SP_JSON_LINES);
  for (guint i = 0; i < moves->len; i++)
    {
      const SpTensorMove *move = &g_array_index (moves, SpTensorMove, i);

      sp_json_open_object (json, NULL, SP_JSON_COMPACT);
      sp_json_write_string (json, "tensor", move->name);
      sp_json_write_string (json, "from", move->from);
      sp_json_write_string (json, "to", move->to);
      sp_json_close (json);
    }
  sp_json_close (json);
}

static void
print_json (const SpComparison *comparison, const Gate *gate, SpDocument *before, SpDocument *after)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  write_moved (json, comparison->moved, sp_document_get_workload (after));
  write_tensors (json, comparison->tensors_moved);
  write_names (json, "added", comparison->added);
  write_names (json, "removed", comparison->removed);
  sp_json_write_boolean (json, "target_differs", comparison->target_differs);
  sp_json_write_boolean (json, "workload_differs", comparison->workload_differs);
  sp_json_write_boolean (json, "pins_differ", comparison->pins_differ);
  sp_report_write_problems (json, "problems_gained", comparison->problems_gained);
  sp_report_write_problems (json, "problems_lost", comparison->problems_lost);
  sp_json_write_cost (json, "before", before);
  sp_json_write_cost (json, "after", after);
  if (gate->reason != NULL)
    {
      sp_json_open_object (json, "gate", SP_JSON_COMPACT);
      sp_json_write_boolean (json, "passed", gate->verdict == SP_GATE_PASSED);
      sp_json_write_string (json, "reason", gate->reason);
      sp_json_close (json);
    }
  sp_json_close (json);
  sp_report_print_json (json);
}

static void
add_row (SpTextTable *table, const char *name, const char *what, const char *to)
{
  g_autofree char *start = sp_spelling_shorten (name);
  g_autoptr (GString) shown = g_string_new (start);

  g_string_replace (shown, "\n", "\\n", 0);
  sp_text_table_add (table, shown->str, what, *to != '\0' ? "→" : "", to);
}

static void
print_tasks (const SpComparison *comparison, const SpWorkload *workload)
{
  g_autoptr (SpTextTable) table = sp_text_table_new ("<<<<");

  for (guint i = 0; i < comparison->moved->len; i++)
    {
      const SpMoved *moved = &g_array_index (comparison->moved, SpMoved, i);
      g_autofree char *from = sp_site_describe (moved->from);
      g_autofree char *to = sp_site_describe (moved->to);

      add_row (table, sp_workload_get_task_name (workload, moved->task), from, to);
    }
  for (guint i = 0; i < comparison->removed->len; i++)
    add_row (table, comparison->removed->pdata[i], _ ("removed"), "");
  for (guint i = 0; i < comparison->added->len; i++)
    add_row (table, comparison->added->pdata[i], _ ("added"), "");

  g_print (ngettext ("%u task moved.\n", "%u tasks moved.\n", comparison->moved->len),
           comparison->moved->len);
  sp_text_table_print (table, 2);
}

static void
print_tensors (const GArray *moves)
{
  g_autoptr (SpTextTable) table = sp_text_table_new ("<<<<");

  if (moves->len == 0)
    return;

  for (guint i = 0; i < moves->len; i++)
    {
      const SpTensorMove *move = &g_array_index (moves, SpTensorMove, i);

      add_row (table, move->name, move->from, move->to);
    }

  g_print (
      ngettext ("%u tensor moved to another memory.\n", "%u tensors moved to another memory.\n", moves->len),
      moves->len);
  sp_text_table_print (table, 2);
}

static void
add_time (SpTextTable *table, SpDocument *before, SpDocument *after)
{
  const SpCost *a = sp_document_get_cost (before);
  const SpCost *b = sp_document_get_cost (after);
  g_autofree char *from = sp_report_format_time (before);
  g_autofree char *to = sp_report_format_time (after);

  /* In time rather than cycles, as the two targets may have different clocks. */
  g_autofree char *change = sp_report_format_change (
      a, b, a->cycles / sp_target_get_rates (sp_document_get_target (before))->clock_ghz,
      b->cycles / sp_target_get_rates (sp_document_get_target (after))->clock_ghz);

  sp_text_table_add (table, _ ("Estimated time"), from, to, change);
}

static void
print_costs (SpDocument *before, SpDocument *after)
{
  const SpCost *a = sp_document_get_cost (before);
  const SpCost *b = sp_document_get_cost (after);
  g_autoptr (SpTextTable) table = sp_text_table_new ("<>><");

  sp_text_table_add (table, "", _ ("Before"), _ ("After"), "");
  add_time (table, before, after);
  for (guint total = 0; total < SP_N_TOTALS; total++)
    {
      g_autofree char *from = sp_report_format_total (a, total);
      g_autofree char *to = sp_report_format_total (b, total);
      g_autofree char *change
          = sp_report_format_change (a, b, (double) a->totals[total], (double) b->totals[total]);

      if (a->totals[total] > 0 || b->totals[total] > 0)
        sp_text_table_add (table, sp_total_get_label (total), from, to, change);
    }

  g_print ("\n");
  sp_text_table_print (table, 0);
  if (!sp_cost_is_comparable (a) || !sp_cost_is_comparable (b))
    g_print ("%s\n", _ ("These figures are incomplete. “siteplan-cli check” says why."));
  if (a->is_lower_bound || b->is_lower_bound)
    g_print ("%s\n", _ ("These figures are a lower bound: the file lacks some of the traffic."));
}

static void
print_problems (const char *heading, const GPtrArray *problems)
{
  if (problems->len > 0)
    g_print ("\n%s\n", heading);

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *line = sp_report_format_problem (problems->pdata[i]);

      g_print ("  %s\n", line);
    }
}

static void
print_comparison (const SpComparison *comparison, SpDocument *before, SpDocument *after)
{
  if (comparison->target_differs)
    g_print (_ ("The targets differ: %s and %s.\n"), sp_target_get_label (sp_document_get_target (before)),
             sp_target_get_label (sp_document_get_target (after)));
  if (comparison->workload_differs)
    g_print ("%s\n", _ ("The workloads differ."));
  if (comparison->pins_differ)
    g_print ("%s\n", _ ("Different tasks are pinned."));

  print_tasks (comparison, sp_document_get_workload (after));
  print_tensors (comparison->tensors_moved);
  if (comparison->has_traffic)
    print_costs (before, after);
  print_problems (_ ("Problems gained:"), comparison->problems_gained);
  print_problems (_ ("Problems lost:"), comparison->problems_lost);
}

static void
report (const SpInvocation *invocation,
        const SpComparison *comparison,
        const Gate *gate,
        SpDocument *before,
        SpDocument *after)
{
  if (invocation->json)
    print_json (comparison, gate, before, after);
  else if (sp_comparison_differs (comparison))
    print_comparison (comparison, before, after);
  else
    g_print ("%s\n", _ ("No differences."));

  if (gate->reason != NULL && !invocation->json)
    g_print ("\n%s %s\n", gate->verdict == SP_GATE_PASSED ? _ ("Passed.") : _ ("Failed."), gate->reason);
}

static gboolean
check_options (const SpInvocation *invocation, double *percent, GError **error)
{
  if (invocation->json && sp_invocation_writes_to_stdout (invocation))
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("give --json or -o -, not both"));
      return FALSE;
    }

  if (allowance == NULL || sp_gate_parse_percent (allowance, percent))
    return TRUE;

  g_autofree char *quoted = sp_spelling_quote (allowance);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--fail-above: expected a percentage of 0 or more, such as 2.5, found %s"), quoted);
  return FALSE;
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) before = NULL;
  g_autoptr (SpDocument) after = NULL;
  g_autoptr (SpComparison) comparison = NULL;
  g_autofree char *reason = NULL;
  SpPictureOptions picture = SP_PICTURE_OPTIONS_DEFAULT;
  SpGateVerdict verdict = SP_GATE_PASSED;
  double percent = 0;

  if (!check_options (invocation, &percent, error) || !open_pair (invocation, &before, &after, error))
    return SP_EXIT_FAILED;

  comparison = sp_comparison_new (before, after);
  if (allowance != NULL)
    verdict = sp_gate_judge (comparison, percent, &reason);
  if (verdict == SP_GATE_UNDECIDED)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("%s cannot be judged against %s. %s"),
                   invocation->operands[1], invocation->operands[0], reason);
      return SP_EXIT_FAILED;
    }

  picture.baseline = before;
  if (invocation->output != NULL && !sp_invocation_save_picture (invocation, after, picture, error))
    return SP_EXIT_FAILED;

  if (!sp_invocation_writes_to_stdout (invocation))
    report (invocation, comparison, &(Gate){ verdict, reason }, before, after);

  if (allowance != NULL)
    return verdict == SP_GATE_FAILED ? SP_EXIT_FOUND : SP_EXIT_DONE;

  return sp_comparison_differs (comparison) ? SP_EXIT_FOUND : SP_EXIT_DONE;
}

const SpCommand sp_command_diff = {
  .name = "diff",
  .usage = "A B",
  .summary = N_ ("Show what moved between two files, and how the cost changed"),
  .description = N_ ("Tasks are matched by name. The exit status is 1 if the files differ,\n"
                     "or with --fail-above only if B fails.\n"
                     "With -o it also draws the difference, as SVG, PNG or PDF."),
  .min_operands = 2,
  .max_operands = 2,
  .shared = SP_READS_FILE | SP_TAKES_JSON | SP_TAKES_OUTPUT,
  .options = options,
  .run = run,
};
