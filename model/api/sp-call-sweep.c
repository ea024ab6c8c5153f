#include <glib/gi18n-lib.h>

#include "model/api/sp-call-options.h"
#include "model/api/sp-result-private.h"
#include "model/base/sp-spelling.h"
#include "model/include/sp-analysis.h"
#include "model/io/sp-json-tree.h"
#include "model/sweep/sp-sweep-private.h"
#include "model/sweep/sp-target-change.h"

typedef struct
{
  SpSweep *sweep;
  GCancellable *cancellable;
  GError *error;
} Run;

static gboolean
add_variation (SpResult *result, SpSweep *sweep, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "=", 2);
  g_autofree char *quoted = sp_spelling_quote (text);

  if (g_strv_length (parts) == 2)
    return sp_sweep_vary (sweep, parts[0], parts[1], result->notes, error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--vary takes KEY=V,V,…, such as hop_cycles=1,2,4, not %s"), quoted);
  return FALSE;
}

static void
note_errors (SpResult *result, SpSweep *sweep)
{
  guint n_rows = sp_sweep_get_n_rows (sweep);
  guint n_errors = sp_sweep_count_errors (sweep);
  guint first = 0;
  g_autofree char *values = NULL;

  if (sp_sweep_get_n_done (sweep) < n_rows)
    sp_result_note (result, _ ("interrupted with %u of %u done"), sp_sweep_get_n_done (sweep), n_rows);
  if (sp_sweep_get_n_done (sweep) < n_rows || n_errors == 0)
    return;

  while (sp_sweep_get_error (sweep, first) == NULL)
    first++;

  values = sp_sweep_describe_row (sweep, first);
  sp_result_note (result,
                  g_dngettext (GETTEXT_PACKAGE, "%u combination of %u has an error:\n  %s: %s",
                               "%u combinations of %u have errors. The first:\n  %s: %s", n_errors),
                  n_errors, n_rows, values, sp_sweep_get_error (sweep, first));
}

static gboolean
prepare (SpSweep *sweep,
         SpDocument *document,
         const char *const *vary,
         GHashTable *texts,
         SpResult *result,
         GError **error)
{
  double seconds = 0;
  const char *path = g_hash_table_lookup (texts, "placement");
  g_autoptr (GFile) placement = path != NULL ? g_file_new_for_path (path) : NULL;
  gboolean rereads = g_hash_table_contains (texts, "reread");

  if (vary == NULL || vary[0] == NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("say what to vary with --vary KEY=V,V,…"));
      return FALSE;
    }

  if (rereads ? sp_document_get_info (document)->file == NULL : placement != NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("“placement” needs “reread”, and that needs a document from a file"));
      return FALSE;
    }

  for (guint i = 0; vary[i] != NULL; i++)
    if (!add_variation (result, sweep, vary[i], error))
      return FALSE;

  if (rereads)
    sp_sweep_set_opened_file (sweep, document, placement);
  else
    sp_sweep_set_document (sweep, document);

  if (!sp_call_parse_seconds ("--place", g_hash_table_lookup (texts, "place"), &seconds, error))
    return FALSE;

  sp_sweep_set_place_seconds (sweep, seconds);
  return TRUE;
}

static gpointer
run_sweep (gpointer data)
{
  Run *run = data;

  sp_sweep_run (run->sweep, run->cancellable, &run->error);
  return NULL;
}

static SpResult *
describe_progress (gpointer data)
{
  SpSweep *sweep = ((Run *) data)->sweep;
  guint n_done = sp_sweep_get_n_done (sweep);
  SpResult *result = sp_result_new ();

  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  sp_json_write_double (result->json, "progress", (double) n_done / sp_sweep_get_n_rows (sweep));
  sp_json_close (result->json);
  g_string_printf (result->text, _ ("%u of %u done"), n_done, sp_sweep_get_n_rows (sweep));
  return result;
}

static void
write_row (SpJsonWriter *json, SpSweep *sweep, guint row)
{
  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_open_object (json, "values", SP_JSON_COMPACT);
  for (guint key = 0; key < sp_sweep_get_n_keys (sweep); key++)
    {
      g_autoptr (JsonNode) value = sp_target_change_parse_value (sp_sweep_get_value (sweep, row, key));

      sp_json_write_tree (json, sp_sweep_get_key (sweep, key), value);
    }
  sp_json_close (json);
  sp_json_write_raw (json, "cost", sweep->rows[row].cost != NULL ? sweep->rows[row].cost : "null");
  sp_json_write_string (json, "error", sp_sweep_get_error (sweep, row));
  sp_json_close (json);
}

static void
report (SpResult *result, SpSweep *sweep)
{
  g_autoptr (GBytes) csv = sp_sweep_to_csv (sweep);

  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  if (sp_sweep_get_notice (sweep) != NULL)
    sp_json_write_string (result->json, "notice", sp_sweep_get_notice (sweep));
  sp_json_open_array (result->json, "rows", SP_JSON_LINES);
  for (guint row = 0; row < sp_sweep_get_n_rows (sweep); row++)
    write_row (result->json, sweep, row);
  sp_json_close (result->json);
  sp_json_close (result->json);

  g_string_append_len (result->text, g_bytes_get_data (csv, NULL), (gssize) g_bytes_get_size (csv));
  note_errors (result, sweep);
  result->subject = g_object_ref (G_OBJECT (sweep));
}

/**
 * sp_document_sweep:
 * @self: a document, which is left as it is
 * @vary: (array zero-terminated=1): keys and their values, such as "hop_cycles=1,2,4" or "target=n150,n300"
 * @options: (nullable): an `a{sv}`; a floating reference is taken
 * @cancellable: (nullable): stops the work; the rows that were not finished say so
 * @progress: (nullable) (scope call) (closure user_data): is told how far it has come
 * @user_data: for @progress
 * @error: return location for an error
 *
 * Costs every combination on all processors, as `siteplan-cli sweep` does. The option `place` gives the
 * placer that many seconds for each. A generated document is made anew for each target. In others, tasks keep
 * their sites unless `reread` is true: the document's file is then opened again for each, and given the
 * exported placement at the path `placement`, if there is one.
 *
 * Returns: (transfer full): `rows`, each with its `values`, `cost` and `error`, any `notice` on them all, and
 * their CSV as its text; or %NULL for an unknown key, or if every combination has a value that is refused
 *
 * Since: 1.1
 */
SpResult *
sp_document_sweep (SpDocument *self,
                   const char *const *vary,
                   GVariant *options,
                   GCancellable *cancellable,
                   SpProgressFunc progress,
                   gpointer user_data,
                   GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self), NULL);

  g_autoptr (GHashTable) texts
      = sp_call_options_read (options, (const char *[]){ "place", "placement", "?reread", NULL }, error);
  g_autoptr (SpSweep) sweep = sp_sweep_new ();
  g_autoptr (SpResult) result = sp_result_new ();
  Run run = { sweep, cancellable };

  if (texts == NULL || !prepare (sweep, self, vary, texts, result, error))
    return NULL;

  sp_work_and_report (run_sweep, describe_progress, &run, progress, user_data);
  if (run.error != NULL)
    {
      g_propagate_error (error, run.error);
      return NULL;
    }

  report (result, sweep);
  return g_steal_pointer (&result);
}
