#include "model/api/sp-placer-call-options.h"

#include <glib/gi18n-lib.h>

#include "model/api/sp-call-options.h"
#include "model/base/sp-spelling.h"

static gboolean
parse_seconds (const char *seconds_text, const char *moves_text, double *seconds, GError **error)
{
  if (seconds_text == NULL || moves_text == NULL)
    return sp_call_parse_seconds ("--seconds", seconds_text, seconds, error);

  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       _ ("give --seconds or --moves, not both"));
  return FALSE;
}

static gboolean
parse_keep (const char *text, guint *kinds, GError **error)
{
  g_auto (GStrv) names = g_strsplit (text != NULL ? text : "", ",", -1);

  for (guint i = 0, kind; names[i] != NULL; i++)
    {
      if (!sp_spelling_choose ("--keep", g_strstrip (names[i]), sp_rule_kind_names, &kind, error))
        return FALSE;
      *kinds |= 1U << kind;
    }

  return TRUE;
}

static gboolean
parse_tasks (const char *text, guint n_tasks, GArray *tasks, GError **error)
{
  g_auto (GStrv) ids = g_strsplit (text != NULL ? text : "", ",", -1);

  for (guint i = 0; n_tasks > 0 && ids[i] != NULL; i++)
    {
      guint64 task = 0;

      if (!sp_call_parse_count ("tasks", ids[i], 0, n_tasks - 1, &task, error))
        return FALSE;
      g_array_append_vals (tasks, &(SpTaskId){ (SpTaskId) task }, 1);
    }

  return TRUE;
}

gboolean
sp_placer_options_read (SpPlacerOptions *options,
                        GVariant *given,
                        guint n_tasks,
                        GArray *tasks,
                        GError **error)
{
  static const char *const objectives[] = { [SP_OBJECTIVE_CYCLES] = "cycles",
                                            [SP_OBJECTIVE_BYTE_HOPS] = "byte-hops",
                                            [SP_OBJECTIVE_LATENCY] = "latency",
                                            [SP_OBJECTIVE_THROUGHPUT] = "throughput",
                                            NULL };
  static const char *const names[] = { "objective", "seconds", "moves",         "seed",  "threads", "keep",
                                       "tasks",     "?free",   "?allow-fabric", "?nocs", NULL };
  static const SpTaskId no_tasks[1];
  g_autoptr (GHashTable) texts = sp_call_options_read (given, names, error);
  guint objective = SP_OBJECTIVE_CYCLES;
  guint64 seed = 0;
  guint64 n_threads = 0;

  if (texts == NULL)
    return FALSE;

  const char *objective_text = g_hash_table_lookup (texts, "objective");
  const char *moves_text = g_hash_table_lookup (texts, "moves");

  *options = (SpPlacerOptions){ .seconds = SP_PLACER_DEFAULT_SECONDS };
  if ((objective_text != NULL
       && !sp_spelling_choose ("--objective", objective_text, objectives, &objective, error))
      || !parse_seconds (g_hash_table_lookup (texts, "seconds"), moves_text, &options->seconds, error)
      || !parse_keep (g_hash_table_lookup (texts, "keep"), &options->keep, error)
      || !parse_tasks (g_hash_table_lookup (texts, "tasks"), n_tasks, tasks, error)
      || !sp_call_parse_count ("--moves", moves_text, 1, G_MAXINT64, &options->moves, error)
      || !sp_call_parse_count ("--seed", g_hash_table_lookup (texts, "seed"), 0, G_MAXUINT32, &seed, error)
      || !sp_call_parse_count ("--threads", g_hash_table_lookup (texts, "threads"), 1, SP_PLACER_MAX_THREADS,
                               &n_threads, error))
    return FALSE;

  options->objective = objective;
  options->seed = (guint32) seed;
  options->n_threads = (guint) n_threads;
  options->allow_fabric = g_hash_table_contains (texts, "allow-fabric");
  options->choose_nocs = g_hash_table_contains (texts, "nocs");
  options->is_free = g_hash_table_contains (texts, "free");
  options->n_tasks = tasks->len;
  if (g_hash_table_contains (texts, "tasks"))
    options->tasks = tasks->len > 0 ? &g_array_index (tasks, SpTaskId, 0) : no_tasks;
  return TRUE;
}
