#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/api/sp-call-options.h"
#include "model/api/sp-figures.h"
#include "model/api/sp-result-private.h"
#include "model/api/sp-text-table.h"
#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"
#include "model/base/sp-units.h"
#include "model/compare/sp-gate.h"
#include "model/formats/native/sp-site-json.h"
#include "model/include/sp-analysis.h"

typedef struct
{
  SpGateVerdict verdict;
  char *reason; /* NULL without --fail-above */
} Gate;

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
write_json (SpJsonWriter *json,
            const SpComparison *comparison,
            const Gate *gate,
            SpDocument *before,
            SpDocument *after)
{
  sp_json_open_object (json, NULL, SP_JSON_LINES);
  write_moved (json, comparison->moved, sp_document_get_workload (after));
  write_tensors (json, comparison->tensors_moved);
  sp_figures_write_strings (json, "added", comparison->added);
  sp_figures_write_strings (json, "removed", comparison->removed);
  sp_json_write_boolean (json, "target_differs", comparison->target_differs);
  sp_json_write_boolean (json, "workload_differs", comparison->workload_differs);
  sp_json_write_boolean (json, "pins_differ", comparison->pins_differ);
  sp_figures_write_problems (json, "problems_gained", comparison->problems_gained);
  sp_figures_write_problems (json, "problems_lost", comparison->problems_lost);
  sp_json_write_cost (json, "before", before);
  sp_json_write_cost (json, "after", after);
  sp_json_write_boolean (json, "differs", sp_comparison_differs (comparison));
  if (gate->reason != NULL)
    {
      sp_json_open_object (json, "gate", SP_JSON_COMPACT);
      sp_json_write_boolean (json, "passed", gate->verdict == SP_GATE_PASSED);
      sp_json_write_string (json, "reason", gate->reason);
      sp_json_close (json);
    }
  sp_json_close (json);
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
append_tasks (GString *out, const SpComparison *comparison, const SpWorkload *workload)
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

  g_string_append_printf (
      out, g_dngettext (GETTEXT_PACKAGE, "%u task moved.\n", "%u tasks moved.\n", comparison->moved->len),
      comparison->moved->len);
  sp_text_table_append (table, 2, out);
}

static void
append_tensors (GString *out, const GArray *moves)
{
  g_autoptr (SpTextTable) table = sp_text_table_new ("<<<<");

  if (moves->len == 0)
    return;

  for (guint i = 0; i < moves->len; i++)
    {
      const SpTensorMove *move = &g_array_index (moves, SpTensorMove, i);

      add_row (table, move->name, move->from, move->to);
    }

  g_string_append_printf (out,
                          g_dngettext (GETTEXT_PACKAGE, "%u tensor moved to another memory.\n",
                                       "%u tensors moved to another memory.\n", moves->len),
                          moves->len);
  sp_text_table_append (table, 2, out);
}

static void
add_time (SpTextTable *table, const SpComparison *comparison)
{
  g_autofree char *from = sp_format_time (comparison->nanoseconds_before, 1);
  g_autofree char *to = sp_format_time (comparison->nanoseconds_after, 1);
  g_autofree char *change = sp_figures_format_change (
      &comparison->before, &comparison->after, comparison->nanoseconds_before, comparison->nanoseconds_after);

  sp_text_table_add (table, _ ("Estimated time"), from, to, change);
}

static void
add_tokens (SpTextTable *table, const char *label, double before, double after)
{
  g_autofree char *from = sp_format_rate (before);
  g_autofree char *to = sp_format_rate (after);
  g_autofree char *change = sp_format_change (before, after);

  if (!isnan (before) || !isnan (after))
    sp_text_table_add (table, label, from, to, change);
}

static void
append_costs (GString *out, const SpComparison *comparison)
{
  const SpCost *a = &comparison->before;
  const SpCost *b = &comparison->after;
  g_autoptr (SpTextTable) table = sp_text_table_new ("<>><");

  sp_text_table_add (table, "", _ ("Before"), _ ("After"), "");
  add_tokens (table, _ ("Tokens per second per user"), comparison->tokens_before.per_user,
              comparison->tokens_after.per_user);
  add_tokens (table, _ ("Tokens per second in all"), comparison->tokens_before.in_all,
              comparison->tokens_after.in_all);
  add_time (table, comparison);
  for (guint total = 0; total < SP_N_TOTALS; total++)
    {
      g_autofree char *from = sp_figures_format_total (a, total);
      g_autofree char *to = sp_figures_format_total (b, total);
      g_autofree char *change
          = sp_figures_format_change (a, b, (double) a->totals[total], (double) b->totals[total]);

      if (a->totals[total] > 0 || b->totals[total] > 0)
        sp_text_table_add (table, sp_total_get_label (total), from, to, change);
    }

  g_string_append_printf (out, "\n");
  sp_text_table_append (table, 0, out);
  if (!sp_cost_is_comparable (a) || !sp_cost_is_comparable (b))
    g_string_append_printf (out, "%s\n", _ ("These figures are incomplete. “siteplan-cli check” says why."));
  if (a->is_lower_bound || b->is_lower_bound)
    g_string_append_printf (out, "%s\n",
                            _ ("These figures are a lower bound: the file lacks some of the traffic."));
}

static void
append_problems (GString *out, const char *heading, const GPtrArray *problems)
{
  if (problems->len > 0)
    g_string_append_printf (out, "\n%s\n", heading);

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *line = sp_figures_format_problem (problems->pdata[i]);

      g_string_append_printf (out, "  %s\n", line);
    }
}

static void
append_comparison (GString *out, const SpComparison *comparison, SpDocument *before, SpDocument *after)
{
  if (comparison->target_differs)
    g_string_append_printf (out, _ ("The targets differ: %s and %s.\n"),
                            sp_target_get_label (sp_document_get_target (before)),
                            sp_target_get_label (sp_document_get_target (after)));
  if (comparison->workload_differs)
    g_string_append_printf (out, "%s\n", _ ("The workloads differ."));
  if (comparison->pins_differ)
    g_string_append_printf (out, "%s\n", _ ("Different tasks are pinned."));

  append_tasks (out, comparison, sp_document_get_workload (after));
  append_tensors (out, comparison->tensors_moved);
  if (comparison->has_traffic)
    append_costs (out, comparison);
  append_problems (out, _ ("Problems gained:"), comparison->problems_gained);
  append_problems (out, _ ("Problems lost:"), comparison->problems_lost);
}

static SpResult *
report (const SpComparison *comparison, const Gate *gate, SpDocument *before, SpDocument *after)
{
  SpResult *result = sp_result_new ();

  write_json (result->json, comparison, gate, before, after);
  if (sp_comparison_differs (comparison))
    append_comparison (result->text, comparison, before, after);
  else
    g_string_append_printf (result->text, "%s\n", _ ("No differences."));

  if (gate->reason != NULL)
    g_string_append_printf (result->text, "\n%s %s\n",
                            gate->verdict == SP_GATE_PASSED ? _ ("Passed.") : _ ("Failed."), gate->reason);
  return result;
}

static gboolean
parse_allowance (const char *allowance, double *percent, GError **error)
{
  if (allowance == NULL || sp_gate_parse_percent (allowance, percent))
    return TRUE;

  g_autofree char *quoted = sp_spelling_quote (allowance);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--fail-above: expected a percentage of 0 or more, such as 2.5, found %s"), quoted);
  return FALSE;
}

/**
 * sp_document_compare:
 * @self: the earlier document
 * @after: the later one
 * @options: (nullable): an `a{sv}`, in which `fail-above` is a percentage; a floating reference is taken
 * @error: return location for an error
 *
 * Compares two documents as `siteplan-cli diff` does, matching tasks by name. The result has `differs`, what
 * `moved`, the costs `before` and `after`, and with `fail-above` whether `gate.passed`.
 *
 * Returns: (transfer full): the result, or %NULL for a bad option or if the gate cannot judge the two
 *
 * Since: 1.1
 */
SpResult *
sp_document_compare (SpDocument *self, SpDocument *after, GVariant *options, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self) && SP_IS_DOCUMENT (after), NULL);

  g_autoptr (GHashTable) texts
      = sp_call_options_read (options, (const char *[]){ "fail-above", NULL }, error);
  const char *allowance = texts != NULL ? g_hash_table_lookup (texts, "fail-above") : NULL;
  g_autoptr (SpComparison) comparison = NULL;
  g_autofree char *reason = NULL;
  SpGateVerdict verdict = SP_GATE_PASSED;
  double percent = 0;

  if (texts == NULL || !parse_allowance (allowance, &percent, error))
    return NULL;

  comparison = sp_comparison_new (self, after);
  if (allowance != NULL)
    verdict = sp_gate_judge (comparison, percent, &reason);
  if (verdict != SP_GATE_UNDECIDED)
    return report (comparison, &(Gate){ verdict, reason }, self, after);

  sp_invalid (error, "%s", reason);
  return NULL;
}
