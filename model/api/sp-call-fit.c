#include <glib/gi18n-lib.h>

#include "model/api/sp-result-private.h"
#include "model/api/sp-text-table.h"
#include "model/base/sp-error-private.h"
#include "model/base/sp-units.h"
#include "model/fit/sp-fit.h"
#include "model/formats/native/sp-target-json.h"
#include "model/include/sp-analysis.h"

static char *
format_errors (SpAccuracy errors)
{
  return errors.n_cases > 0 ? g_strdup_printf ("%.1f / %.1f", errors.median, errors.p90) : g_strdup ("–");
}

static void
add_errors (SpTextTable *table, const SpFit *fit, SpPattern pattern)
{
  SpAccuracy start = sp_fit_summarise (fit, offsetof (SpFitCase, before), pattern);
  g_autofree char *count = sp_format_count (start.n_cases);
  g_autofree char *before = format_errors (start);
  g_autofree char *fitted = format_errors (sp_fit_summarise (fit, offsetof (SpFitCase, fitted), pattern));
  g_autofree char *held_out = format_errors (sp_fit_summarise (fit, offsetof (SpFitCase, held_out), pattern));

  if (start.n_cases > 0)
    sp_text_table_add (table, pattern < SP_N_PATTERNS ? sp_pattern_describe (pattern) : C_ ("cases", "all"),
                       count, before, fitted, held_out);
}

static void
append_errors (GString *out, const SpFit *fit)
{
  g_autoptr (SpTextTable) table = sp_text_table_new ("<>>>>");

  sp_text_table_add (table, "", _ ("cases"), _ ("before"), _ ("fitted"), _ ("held out"));
  for (SpPattern pattern = 0; pattern <= SP_N_PATTERNS; pattern++)
    add_errors (table, fit, pattern);

  g_string_append_printf (out, "%s\n", _ ("Error in per cent, at the median / at the 90th percentile:"));
  sp_text_table_append (table, 2, out);
}

static void
append_constants (GString *out, const SpRates *before, const SpRates *after)
{
  g_autoptr (SpTextTable) table = sp_text_table_new ("<>>");

  sp_text_table_add (table, "", _ ("before"), _ ("fitted"));
  for (guint i = 0; i < SP_N_RATES; i++)
    if (sp_rates_get (before, i) != sp_rates_get (after, i))
      {
        g_autofree char *old = g_strdup_printf ("%g", sp_rates_get (before, i));
        g_autofree char *new = g_strdup_printf ("%g", sp_rates_get (after, i));

        sp_text_table_add (table, sp_rate_infos[i].key, old, new);
      }

  g_string_append_printf (out, "\n%s\n", _ ("Constants that changed, besides those of banks and cables:"));
  sp_text_table_append (table, 2, out);
}

static void
write_json (SpJsonWriter *json, const SpFit *fit, const char *const *names)
{
  static const struct
  {
    const char *key;
    gsize offset;
  } estimates[] = { { "before", offsetof (SpFitCase, before) },
                    { "fitted", offsetof (SpFitCase, fitted) },
                    { "held_out", offsetof (SpFitCase, held_out) } };
  guint n_cases;
  const SpFitCase *cases = sp_fit_get_cases (fit, &n_cases);

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  for (gsize i = 0; i < G_N_ELEMENTS (estimates); i++)
    {
      SpAccuracy errors = sp_fit_summarise (fit, estimates[i].offset, SP_N_PATTERNS);

      sp_accuracy_write_json (&errors, json, estimates[i].key);
    }

  sp_json_open_array (json, "cases", SP_JSON_LINES);
  for (guint i = 0; i < n_cases; i++)
    {
      sp_json_open_object (json, NULL, SP_JSON_COMPACT);
      sp_json_write_string (json, "file", names != NULL ? names[i] : NULL);
      sp_json_write_string (json, "traffic", sp_pattern_keys[cases[i].pattern]);
      sp_json_write_double (json, "measured", cases[i].measured);
      for (gsize j = 0; j < G_N_ELEMENTS (estimates); j++)
        sp_json_write_double (json, estimates[j].key,
                              G_STRUCT_MEMBER (double, &cases[i], estimates[j].offset));
      sp_json_close (json);
    }
  sp_json_close (json);
  sp_json_close (json);
}

static void
note_other_machine (SpResult *result, const SpTarget *target, const SpTarget *measured_on)
{
  const char *name = sp_target_get_name (measured_on);
  g_autofree char *note = g_strdup_printf (
      _ ("Some times were measured on “%s”, which has another clock or grid."), name != NULL ? name : "");

  if ((sp_target_get_rates (measured_on)->clock_ghz != sp_target_get_rates (target)->clock_ghz
       || sp_target_get_grid_width (measured_on) != sp_target_get_grid_width (target))
      && !g_ptr_array_find_with_equal_func (result->notes, note, g_str_equal, NULL))
    g_ptr_array_add (result->notes, g_steal_pointer (&note));
}

static gboolean
add_case (SpFit *fit, SpDocument *document, const char *name, SpResult *result, GError **error)
{
  const SpDocumentInfo *info = sp_document_get_info (document);

  for (guint i = 0; name != NULL && i < info->notices->len; i++)
    sp_result_note (result, "%s: %s", name, (const char *) info->notices->pdata[i]);

  if (sp_fit_add (fit, document, error))
    return TRUE;

  if (info->file != NULL)
    sp_input_name_in_error (info->file, error);
  return FALSE;
}

/**
 * sp_target_fit:
 * @self: the target to start from
 * @documents: (array length=n_documents): traces, or documents with a `measured` time
 * @n_documents: how many
 * @names: (array zero-terminated=1) (nullable): what to call each in @result
 * @result: (out) (transfer full) (optional): the errors before and after, as `siteplan-cli fit` gives them
 * @cancellable: (nullable): stops the work, with an error, once the fits that are under way have ended
 * @error: return location for an error
 *
 * Fits a target's constants to measured times, on all processors.
 *
 * Returns: (transfer full): the fitted target, or %NULL on error
 *
 * Since: 1.1
 */
SpTarget *
sp_target_fit (SpTarget *self,
               SpDocument **documents,
               gsize n_documents,
               const char *const *names,
               SpResult **result,
               GCancellable *cancellable,
               GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);

  g_autoptr (SpFit) fit = sp_fit_new (self);
  g_autoptr (SpResult) report = sp_result_new ();
  SpTarget *fitted;

  if (n_documents == 0 || (names != NULL && g_strv_length ((char **) names) != n_documents))
    {
      sp_invalid (error, _ ("give at least one document, and a name for each or for none"));
      return NULL;
    }

  for (gsize i = 0; i < n_documents; i++)
    {
      g_return_val_if_fail (SP_IS_DOCUMENT (documents[i]), NULL);

      if (!add_case (fit, documents[i], names != NULL ? names[i] : NULL, report, error))
        return NULL;
      note_other_machine (report, self, sp_document_get_target (documents[i]));
    }

  fitted = sp_fit_run (fit, cancellable, error);
  if (fitted == NULL || result == NULL)
    return fitted;

  if (sp_fit_summarise (fit, offsetof (SpFitCase, held_out), SP_N_PATTERNS).n_cases == 0)
    sp_result_note (report, "%s",
                    _ ("All the files send between the same places, so none could be held out, and the fit "
                       "is untested."));

  write_json (report->json, fit, names);
  append_errors (report->text, fit);
  append_constants (report->text, sp_target_get_rates (self), sp_target_get_rates (fitted));
  *result = g_steal_pointer (&report);
  return fitted;
}
