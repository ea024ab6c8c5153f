#include "model/api/sp-figures.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/formats/native/sp-site-json.h"

#define MAX_LISTED_PROBLEMS 5

void
sp_figures_write_strings (SpJsonWriter *json, const char *key, const GPtrArray *strings)
{
  sp_json_open_array (json, key, SP_JSON_LINES);
  for (guint i = 0; i < strings->len; i++)
    sp_json_write_string (json, NULL, strings->pdata[i]);
  sp_json_close (json);
}

void
sp_figures_write_problems (SpJsonWriter *json, const char *key, const GPtrArray *problems)
{
  sp_json_open_array (json, key, SP_JSON_LINES);
  for (guint i = 0; i < problems->len; i++)
    {
      const SpProblem *problem = problems->pdata[i];

      sp_json_open_object (json, NULL, SP_JSON_COMPACT);
      sp_json_write_string (json, "code", problem->code);
      sp_json_write_string (json, "severity", sp_problem_is_error (problem) ? "error" : "warning");
      sp_json_write_string (json, "message", problem->message);
      sp_json_open_array (json, "sites", SP_JSON_COMPACT);
      for (guint site = 0; site < problem->sites->len; site++)
        sp_json_write_site (json, NULL, g_array_index (problem->sites, SpSite, site));
      sp_json_close (json);
      sp_json_close (json);
    }
  sp_json_close (json);
}

char *
sp_figures_format_total (const SpCost *cost, SpTotal total)
{
  /* In full, as placements of graphs are compared by this figure. */
  return total == SP_TOTAL_BYTE_HOPS ? sp_format_count (cost->totals[total]) : sp_format_total (cost, total);
}

char *
sp_figures_format_time (SpDocument *document)
{
  return sp_format_time (sp_document_get_cost (document)->cycles,
                         sp_target_get_rates (sp_document_get_target (document))->clock_ghz);
}

static void
add_time (GStrvBuilder *rows, const char *label, double cycles, const SpTarget *target)
{
  guint64 whole = (guint64) MIN (cycles + 0.5, 0x1p63);
  g_autofree char *time = sp_format_time (cycles, sp_target_get_rates (target)->clock_ghz);
  g_autofree char *count = sp_format_count (whole);
  g_autofree char *detail
      = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s cycle", "%s cycles", whole), count);

  g_strv_builder_add_many (rows, label, time, detail, NULL);
}

static void
add_tokens (GStrvBuilder *rows, SpTokenRates rates)
{
  g_autofree char *per_user = sp_format_rate (rates.per_user);
  g_autofree char *in_all = sp_format_rate (rates.in_all);
  g_autofree char *detail = g_strdup_printf (_ ("for each user; %s in all"), in_all);

  g_strv_builder_add_many (rows, _ ("Tokens per second"), per_user, detail, NULL);
}

GStrv
sp_figures_list_times (SpDocument *document)
{
  const SpEvaluator *evaluator = sp_document_get_evaluator (document);
  const SpWorkload *workload = sp_document_get_workload (document);
  const SpTarget *target = sp_document_get_target (document);
  const SpCost *cost = sp_document_get_cost (document);
  guint64 measured = sp_document_get_measured_cycles (document);
  gboolean repeats = sp_workload_get_iterations (workload) > 1;
  g_autoptr (GStrvBuilder) rows = g_strv_builder_new ();

  if (sp_workload_get_decode (workload) != NULL)
    add_tokens (rows, sp_evaluator_get_token_rates (evaluator));
  add_time (rows, _ ("Estimated time"), cost->cycles, target);
  if (repeats)
    add_time (rows, _ ("One pass"), cost->pass_cycles, target);
  if (repeats || sp_workload_get_schedule (workload) == SP_SCHEDULE_DATAFLOW)
    add_time (rows, _ ("Interval"), sp_evaluator_get_interval_cycles (evaluator), target);
  if (measured > 0)
    add_time (rows, _ ("Measured time"), (double) measured, target);
  if (cost->profiler_cycles > 0)
    add_time (rows, _ ("Without the profiler"), cost->cycles - cost->profiler_cycles, target);

  return g_strv_builder_end (rows);
}

char *
sp_figures_format_change (const SpCost *before, const SpCost *after, double from, double to)
{
  return sp_cost_is_comparable (before) && sp_cost_is_comparable (after) ? sp_format_change (from, to)
                                                                         : g_strdup ("");
}

char *
sp_figures_format_problem (const SpProblem *problem)
{
  return g_strdup_printf (sp_problem_is_error (problem) ? _ ("error %s: %s") : _ ("warning %s: %s"),
                          problem->code, problem->message);
}

void
sp_figures_append_problems (GString *text, const GPtrArray *problems)
{
  guint n_listed = MIN (problems->len, MAX_LISTED_PROBLEMS);
  guint n_more = problems->len - n_listed;

  for (guint i = 0; i < n_listed; i++)
    {
      g_autofree char *line = sp_figures_format_problem (problems->pdata[i]);

      g_string_append_printf (text, "\n  %s", line);
    }

  if (n_more > 0)
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, "\n  and %u more problem", "\n  and %u more problems", n_more),
        n_more);
}

GPtrArray *
sp_figures_find_added_problems (SpDocument *document, const SpPlacement *earlier)
{
  g_autoptr (SpPlacement) placement = sp_placement_copy (earlier);
  g_autoptr (SpDocument) before
      = sp_document_new_for_placement (placement, sp_document_get_origin (document));
  g_autoptr (GPtrArray) known = sp_document_check (before);
  g_autoptr (GPtrArray) problems = sp_document_check (document);

  return sp_problems_subtract (problems, known);
}
