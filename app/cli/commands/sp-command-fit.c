#include <glib/gi18n.h>
#include <math.h>

#include "app/cli/sp-command.h"
#include "app/cli/sp-report.h"
#include "app/cli/sp-text-table.h"
#include "model/base/sp-units.h"
#include "model/fit/sp-fit.h"
#include "model/formats/native/sp-target-json.h"
#include "model/formats/tenstorrent/sp-operations.h"

/* A trace is read for the target. A document's measured time holds only on the target that it names. */
static SpDocument *
open_measured (GFile *file, SpTarget *target, GError **error)
{
  g_autoptr (SpDocument) document = sp_files_open (file, target, NULL, NULL, error);

  if (document == NULL || sp_document_get_measured_cycles (document) > 0
      || sp_document_get_info (document)->kind != SP_SOURCE_DOCUMENT)
    return g_steal_pointer (&document);

  return sp_files_open (file, NULL, NULL, NULL, error);
}

typedef struct
{
  const SpInvocation *invocation;
  SpTarget *target;
  SpFit *fit;
  GPtrArray *names; /* of each case */
} Inputs;

static void
note_other_machine (const Inputs *self, const SpTarget *measured_on)
{
  const char *name = sp_target_get_name (measured_on);
  g_autofree char *note = g_strdup_printf (
      _ ("Some times were measured on “%s”, which has another clock or grid."), name != NULL ? name : "");

  if ((sp_target_get_rates (measured_on)->clock_ghz != sp_target_get_rates (self->target)->clock_ghz
       || sp_target_get_grid_width (measured_on) != sp_target_get_grid_width (self->target))
      && !g_ptr_array_find_with_equal_func (self->invocation->notes, note, g_str_equal, NULL))
    g_ptr_array_add (self->invocation->notes, g_steal_pointer (&note));
}

static gboolean
add_file (const Inputs *self, GFile *file, const char *name, GError **error)
{
  const SpInvocation *invocation = self->invocation;
  g_autoptr (GFile) output = g_file_new_for_path (invocation->output);
  g_autoptr (SpDocument) document = open_measured (file, self->target, error);

  if (document == NULL)
    return FALSE;

  const GPtrArray *notices = sp_document_get_info (document)->notices;

  for (guint i = 0; i < notices->len; i++)
    g_ptr_array_add (invocation->notes, g_strdup_printf ("%s: %s", name, (const char *) notices->pdata[i]));
  note_other_machine (self, sp_document_get_target (document));
  g_ptr_array_add (self->names, g_strdup (name));

  if (g_file_equal (file, output) && !invocation->force)
    g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED,
                         _ ("-o would replace this measurement with a target"));
  else if (sp_fit_add (self->fit, document, error))
    return TRUE;

  sp_input_name_in_error (file, error);
  return FALSE;
}

/* A profiler's folder stands for all its operations. */
static gboolean
add_operand (const Inputs *self, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GPtrArray) operations = sp_operations_list (file, NULL, NULL);

  if (operations == NULL)
    return add_file (self, file, name, error);

  for (guint i = 0; i < operations->len; i++)
    {
      const SpOperation *operation = operations->pdata[i];
      g_autofree char *operation_name = g_strdup_printf ("%s/op=%s", name, operation->id);

      if (!add_file (self, operation->file, operation_name, error))
        return FALSE;
    }

  return TRUE;
}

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
print_errors (const SpFit *fit)
{
  g_autoptr (SpTextTable) table = sp_text_table_new ("<>>>>");

  sp_text_table_add (table, "", _ ("cases"), _ ("before"), _ ("fitted"), _ ("held out"));
  for (SpPattern pattern = 0; pattern <= SP_N_PATTERNS; pattern++)
    add_errors (table, fit, pattern);

  g_print ("%s\n", _ ("Error in per cent, at the median / at the 90th percentile:"));
  sp_text_table_print (table, 2);
}

static void
print_constants (const SpRates *before, const SpRates *after)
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

  g_print ("\n%s\n", _ ("Constants that changed, besides those of banks and cables:"));
  sp_text_table_print (table, 2);
}

static void
print_json (const SpFit *fit, const GPtrArray *names)
{
  static const struct
  {
    const char *key;
    gsize offset;
  } estimates[] = { { "before", offsetof (SpFitCase, before) },
                    { "fitted", offsetof (SpFitCase, fitted) },
                    { "held_out", offsetof (SpFitCase, held_out) } };
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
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
      sp_json_write_string (json, "file", names->pdata[i]);
      sp_json_write_string (json, "traffic", sp_pattern_keys[cases[i].pattern]);
      sp_json_write_double (json, "measured", cases[i].measured);
      for (gsize j = 0; j < G_N_ELEMENTS (estimates); j++)
        sp_json_write_double (json, estimates[j].key,
                              G_STRUCT_MEMBER (double, &cases[i], estimates[j].offset));
      sp_json_close (json);
    }
  sp_json_close (json);
  sp_json_close (json);
  sp_report_print_json (json);
}

static gboolean
save_target (const SpInvocation *invocation, const SpTarget *target, GError **error)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (invocation->output);
  g_autoptr (GBytes) bytes = NULL;

  sp_target_write_json (target, json, NULL);
  if (sp_invocation_writes_to_stdout (invocation))
    {
      sp_report_print_json (json);
      return TRUE;
    }

  sp_json_writer_finish (json, NULL);
  bytes = g_bytes_new (sp_json_writer_get_text (json), strlen (sp_json_writer_get_text (json)));
  return sp_files_save_bytes (bytes, file, NULL, error);
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpTarget) target = sp_invocation_load_target (invocation, invocation->operands[0], error);
  g_autoptr (SpFit) fit = target != NULL ? sp_fit_new (target) : NULL;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SpTarget) fitted = NULL;

  if (target == NULL)
    return SP_EXIT_FAILED;

  for (guint i = 1; i < invocation->n_operands; i++)
    if (!add_operand (&(Inputs){ invocation, target, fit, names }, invocation->operands[i], error))
      return SP_EXIT_FAILED;

  fitted = sp_fit_run (fit, error);
  if (fitted == NULL || !save_target (invocation, fitted, error))
    return SP_EXIT_FAILED;

  if (sp_fit_summarise (fit, offsetof (SpFitCase, held_out), SP_N_PATTERNS).n_cases == 0)
    g_ptr_array_add (invocation->notes, g_strdup (_ ("All the files send between the same places, so none "
                                                     "could be held out, and the fit is untested.")));
  if (sp_invocation_writes_to_stdout (invocation))
    return SP_EXIT_DONE;

  if (invocation->json)
    print_json (fit, names);
  else
    {
      print_errors (fit);
      print_constants (sp_target_get_rates (target), sp_target_get_rates (fitted));
    }
  return SP_EXIT_DONE;
}

const SpCommand sp_command_fit = {
  .name = "fit",
  .usage = N_ ("TARGET FILE… -o OUT"),
  .summary = N_ ("Fit a target’s constants to measured times"),
  .description = N_ ("Each FILE is a trace of one chip, a profiler’s folder of them, or a document\n"
                     "with \"measured\": {\"cycles\": N}. OUT is a target file, for --target."),
  .min_operands = 2,
  .max_operands = G_MAXUINT,
  .shared = SP_NEEDS_OUTPUT | SP_TAKES_JSON,
  .run = run,
};
