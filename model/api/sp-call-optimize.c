#include <glib/gi18n-lib.h>

#include "model/api/sp-figures.h"
#include "model/api/sp-noc-report.h"
#include "model/api/sp-placer-call-options.h"
#include "model/base/sp-units.h"
#include "model/include/sp-error.h"
#include "model/include/sp-search.h"
#include "model/place/sp-placer.h"

typedef struct
{
  SpPlacer *placer;
  SpObjective objective;
  double clock_ghz;
  const SpWorkload *given;
  GCancellable *cancellable;
} Run;

/* "Estimated time: 7.31 µs  ▼ −12 %" */
static char *
describe_best (const Run *run)
{
  SpPlacerStatus status = sp_placer_get_status (run->placer);
  g_autofree char *change
      = sp_figures_format_change (&status.before, &status.best, status.value_before, status.value);
  g_autofree char *value = NULL;
  const char *label = run->objective == SP_OBJECTIVE_LATENCY      ? _ ("One pass")
                      : run->objective == SP_OBJECTIVE_THROUGHPUT ? _ ("Interval")
                                                                  : _ ("Estimated time");

  if (run->objective != SP_OBJECTIVE_BYTE_HOPS)
    value = sp_format_time (status.value, run->clock_ghz);
  else
    {
      value = sp_format_count ((guint64) MIN (status.value + 0.5, 0x1p63));
      label = status.best.totals[SP_TOTAL_CHIP_LINK_BYTES] > 0 ? _ ("Byte-hops, with chip links weighted")
                                                               : sp_total_get_label (SP_TOTAL_BYTE_HOPS);
    }

  return g_strdup_printf ("%s: %s%s%s", label, value, *change != '\0' ? "  " : "", change);
}

static SpResult *
describe_progress (gpointer data)
{
  const Run *run = data;
  SpPlacerStatus status = sp_placer_get_status (run->placer);
  g_autofree char *best = describe_best (run);
  SpResult *result = sp_result_new ();

  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  sp_json_write_double (result->json, "progress", status.progress);
  if (status.serial > 0)
    {
      sp_json_write_double (result->json, "objective", status.value);
      g_string_printf (result->text, "%3.0f %%  %s", 100 * status.progress, best);
    }
  sp_json_close (result->json);
  return result;
}

static gpointer
run_placer (gpointer data)
{
  const Run *run = data;

  sp_placer_run (run->placer, run->cancellable);
  return NULL;
}

static void
note_remaining_error (SpResult *result, SpDocument *document)
{
  g_autoptr (GPtrArray) problems = sp_document_check (document);
  const SpProblem *first = sp_problems_find_error (problems);
  g_autofree char *text = first != NULL ? sp_figures_format_problem (first) : NULL;

  if (text != NULL)
    sp_result_note (
        result,
        _ ("the placer could not mend every error; “check” lists those that are left. The first:\n  %s"),
        text);
}

static void
append_summary (GString *out, const Run *run, SpDocument *document)
{
  g_autoptr (GArray) moves = sp_placer_dup_moves (run->placer);
  g_autofree char *best = describe_best (run);

  if (moves->len > 0)
    g_string_append_printf (
        out, g_dngettext (GETTEXT_PACKAGE, "Moved %u task.\n", "Moved %u tasks.\n", moves->len), moves->len);
  if (!sp_noc_report_append_changes (out, sp_document_get_workload (document), run->given) && moves->len == 0)
    g_string_append_printf (out, "%s\n", _ ("No better placement was found."));

  if (!sp_workload_is_traffic_unknown (sp_document_get_workload (document))
      && sp_cost_is_comparable (sp_document_get_cost (document)))
    g_string_append_printf (out, "%s\n", best);
}

static void
write_json (SpJsonWriter *json, const Run *run, SpDocument *document)
{
  g_autoptr (GArray) moves = sp_placer_dup_moves (run->placer);
  SpPlacerStatus status = sp_placer_get_status (run->placer);

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_write_uint (json, "tasks_moved", moves->len);
  sp_noc_report_write_changes (json, "nocs", sp_document_get_workload (document), run->given);
  sp_json_write_double (json, "objective_before", status.value_before);
  sp_json_write_double (json, "objective_after", status.value);
  sp_json_write_cost (json, "after", document);
  sp_json_close (json);
}

/* A constraint of --keep is not in the result, so nothing else would show that it is broken. */
static gboolean
check_kept (SpPlacer *placer, guint kinds, GError **error)
{
  g_autofree char *unmet = sp_placer_explain_unmet (placer, kinds);

  if (unmet != NULL)
    g_set_error (error, SP_ERROR, SP_ERROR_REFUSED,
                 _ ("--keep could not be met, so nothing was written:\n%s"), unmet);
  return unmet == NULL;
}

static void
note_constraints (SpResult *result, SpDocument *document, SpPlacer *placer, guint kinds)
{
  const SpWorkload *workload = sp_document_get_workload (document);
  g_autofree char *unmet = sp_placer_explain_unmet (placer, G_MAXUINT);
  gboolean has_group = FALSE;

  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (workload); task++)
    has_group |= sp_workload_task (workload, task)->group != NULL;

  if (kinds != 0 && !has_group)
    sp_result_note (result, "%s", _ ("no task has a group, so --keep binds nothing"));
  if (unmet != NULL)
    sp_result_note (result, _ ("a constraint could not be met:\n%s"), unmet);
}

static gboolean
check_unchanged (SpDocument *document, guint64 revision, const SpWorkload *given, GError **error)
{
  sp_document_revert (document);
  if (sp_document_get_revision (document) == revision && sp_document_get_workload (document) == given)
    return TRUE;

  g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED,
                       _ ("the document was changed while the placer ran"));
  return FALSE;
}

/**
 * sp_document_optimize:
 * @self: a document
 * @options: (nullable): an `a{sv}`; a floating reference is taken
 * @cancellable: (nullable): stops the search early, keeping the best placement so far
 * @progress: (nullable) (scope call) (closure user_data): gets the best `objective` so far too, once there is
 * one
 * @user_data: for @progress
 * @error: return location for an error
 *
 * sp_document_place(), with the options of `siteplan-cli place`: `objective`, `seconds` or `moves`, `seed`,
 * `threads`, the list `keep`, and the booleans `free`, `allow-fabric` and `nocs`. Besides, `tasks` lists the
 * ids of the only tasks that may move.
 *
 * Returns: (transfer full): `tasks_moved`, `nocs`, `objective_before`, `objective_after` and the cost
 * `after`, with notes on what could not be met; or %NULL, with nothing moved
 *
 * Since: 1.1
 */
SpResult *
sp_document_optimize (SpDocument *self,
                      GVariant *options,
                      GCancellable *cancellable,
                      SpProgressFunc progress,
                      gpointer user_data,
                      GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self), NULL);

  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autoptr (SpWorkload) given = NULL;
  g_autoptr (SpPlacer) placer = NULL;
  guint64 revision = sp_document_get_revision (self);
  SpPlacerOptions chosen;

  sp_document_revert (self);
  given = sp_workload_ref (sp_document_get_workload (self));
  if (sp_placer_options_read (&chosen, options, sp_workload_get_n_tasks (given), tasks, error)
      && sp_workload_check_use (given, error)
      && (!chosen.choose_nocs || sp_document_check_holds_nocs (self, error)))
    placer = sp_placer_new (sp_document_get_placement (self), &chosen, error);
  if (placer == NULL)
    return NULL;

  Run run = { placer, chosen.objective, sp_target_get_rates (sp_document_get_target (self))->clock_ghz, given,
              cancellable };

  sp_work_and_report (run_placer, describe_progress, &run, progress, user_data);
  if (!check_unchanged (self, revision, given, error) || !check_kept (placer, chosen.keep, error)
      || !sp_placer_apply (placer, self, error))
    return NULL;

  SpResult *result = sp_result_new ();

  if (chosen.choose_nocs)
    sp_noc_report_note_limits (result, self);
  note_constraints (result, self, placer, chosen.keep);
  note_remaining_error (result, self);
  write_json (result->json, &run, self);
  append_summary (result->text, &run, self);
  return result;
}
