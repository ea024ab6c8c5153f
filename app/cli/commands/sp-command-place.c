#include <glib-unix.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/sp-command.h"
#include "app/cli/sp-noc-report.h"
#include "app/cli/sp-options.h"
#include "app/cli/sp-report.h"
#include "model/base/sp-spelling.h"
#include "model/base/sp-units.h"
#include "model/place/sp-placer.h"

#define PROGRESS_MILLISECONDS 200

/* Numbers are taken as text, so that a bad one gets a message that says what is expected. */
static char *objective_text;
static char *seconds_text;
static char *moves_text;
static char *seed_text;
static char *threads_text;
static gboolean allow_fabric;
static char **keep_texts;
static gboolean is_free;
static gboolean choose_nocs;

typedef struct
{
  SpPlacer *placer;
  SpObjective objective;
  double clock_ghz;
  GCancellable *cancellable;
  int is_done; /* atomic */
} Run;

/* Leaves @value as it is if the option was not given. */
static gboolean
parse_count (const char *option, const char *text, guint64 min, guint64 max, guint64 *value, GError **error)
{
  if (text == NULL || g_ascii_string_to_unsigned (text, 10, min, max, value, NULL))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s takes a whole number from %llu to %llu, not “%s”"), option, (unsigned long long) min,
               (unsigned long long) max, text);
  return FALSE;
}

static gboolean
parse_seconds (double *seconds, GError **error)
{
  char *end;

  if (seconds_text == NULL)
    return TRUE;

  if (moves_text != NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("give --seconds or --moves, not both"));
      return FALSE;
    }

  *seconds = g_ascii_strtod (seconds_text, &end);
  if (*end == '\0' && *seconds > 0 && *seconds <= SP_PLACER_MAX_SECONDS)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--seconds takes a number above 0 and up to %.0f, such as 2.5, not “%s”"),
               SP_PLACER_MAX_SECONDS, seconds_text);
  return FALSE;
}

static gboolean
parse_keep (guint *kinds, GError **error)
{
  g_autofree char *text = keep_texts != NULL ? g_strjoinv (",", keep_texts) : NULL;
  g_auto (GStrv) names = text != NULL ? g_strsplit (*text != '\0' ? text : " ", ",", -1) : NULL;

  for (guint i = 0, kind; names != NULL && names[i] != NULL; i++)
    {
      if (!sp_spelling_choose ("--keep", g_strstrip (names[i]), sp_rule_kind_names, &kind, error))
        return FALSE;
      *kinds |= 1U << kind;
    }

  return TRUE;
}

static gboolean
parse_options (SpPlacerOptions *options, GError **error)
{
  static const char *const objectives[] = { [SP_OBJECTIVE_CYCLES] = "cycles",
                                            [SP_OBJECTIVE_BYTE_HOPS] = "byte-hops",
                                            [SP_OBJECTIVE_LATENCY] = "latency",
                                            [SP_OBJECTIVE_THROUGHPUT] = "throughput",
                                            NULL };
  guint objective = SP_OBJECTIVE_CYCLES;
  guint64 seed = 0;
  guint64 n_threads = 0;

  *options = (SpPlacerOptions){ .seconds = SP_PLACER_DEFAULT_SECONDS, .allow_fabric = allow_fabric };
  if ((objective_text != NULL
       && !sp_spelling_choose ("--objective", objective_text, objectives, &objective, error))
      || !parse_seconds (&options->seconds, error) || !parse_keep (&options->keep, error)
      || !parse_count ("--moves", moves_text, 1, G_MAXINT64, &options->moves, error)
      || !parse_count ("--seed", seed_text, 0, G_MAXUINT32, &seed, error)
      || !parse_count ("--threads", threads_text, 1, SP_PLACER_MAX_THREADS, &n_threads, error))
    return FALSE;

  options->objective = objective;
  options->choose_nocs = choose_nocs;
  options->is_free = is_free;
  options->seed = (guint32) seed;
  options->n_threads = (guint) n_threads;
  return TRUE;
}

/* "Estimated time: 7.31 µs  ▼ −12 %" */
static char *
describe_best (const Run *run)
{
  SpPlacerStatus status = sp_placer_get_status (run->placer);
  g_autofree char *change
      = sp_report_format_change (&status.before, &status.best, status.value_before, status.value);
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

static gboolean
show_progress (gpointer data)
{
  const Run *run = data;
  SpPlacerStatus status = sp_placer_get_status (run->placer);
  g_autofree char *best = describe_best (run);
  g_autofree char *text = g_strdup_printf ("%3.0f %%  %s", 100 * status.progress, best);

  if (status.serial > 0)
    sp_invocation_show_progress (text);

  return G_SOURCE_CONTINUE;
}

static gboolean
interrupt (gpointer data)
{
  g_cancellable_cancel (data);
  return G_SOURCE_CONTINUE;
}

static gpointer
run_placer (gpointer data)
{
  Run *run = data;

  sp_placer_run (run->placer, run->cancellable);
  g_atomic_int_set (&run->is_done, TRUE);
  g_main_context_wakeup (NULL);
  return NULL;
}

static void
wait_for_placer (Run *run)
{
  guint interrupter = g_unix_signal_add (SIGINT, interrupt, run->cancellable);
  guint timer = isatty (STDERR_FILENO) ? g_timeout_add (PROGRESS_MILLISECONDS, show_progress, run) : 0;
  GThread *thread = g_thread_new ("placer", run_placer, run);

  while (!g_atomic_int_get (&run->is_done))
    g_main_context_iteration (NULL, TRUE);

  g_thread_join (thread);
  g_source_remove (interrupter);
  if (timer != 0)
    {
      g_source_remove (timer);
      sp_invocation_show_progress ("");
    }

  if (g_cancellable_is_cancelled (run->cancellable))
    sp_invocation_note (_ ("interrupted; keeping the best placement so far"));
}

static void
note_remaining_error (const SpInvocation *invocation, SpDocument *document)
{
  g_autoptr (GPtrArray) problems = sp_document_check (document);
  const SpProblem *first = sp_problems_find_error (problems);
  g_autofree char *text = first != NULL ? sp_report_format_problem (first) : NULL;

  if (text != NULL)
    sp_invocation_note (
        _ ("%s: the placer could not mend every error; “check” lists those that are left. The first:\n  %s"),
        invocation->operands[0], text);
}

static void
print_summary (const Run *run, SpDocument *document)
{
  g_autoptr (GArray) moves = sp_placer_dup_moves (run->placer);
  g_autofree char *best = describe_best (run);

  if (moves->len > 0)
    g_print (ngettext ("Moved %u task.\n", "Moved %u tasks.\n", moves->len), moves->len);
  if (!sp_noc_report_print_changes (document) && moves->len == 0)
    g_print ("%s\n", _ ("No better placement was found."));

  if (!sp_workload_is_traffic_unknown (sp_document_get_workload (document))
      && sp_cost_is_comparable (sp_document_get_cost (document)))
    g_print ("%s\n", best);
}

static void
print_json (const Run *run, SpDocument *document)
{
  g_autoptr (GArray) moves = sp_placer_dup_moves (run->placer);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  SpPlacerStatus status = sp_placer_get_status (run->placer);

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_write_uint (json, "tasks_moved", moves->len);
  sp_noc_report_write_changes (json, "nocs", document);
  sp_json_write_double (json, "objective_before", status.value_before);
  sp_json_write_double (json, "objective_after", status.value);
  sp_json_write_cost (json, "after", document);
  sp_json_close (json);
  sp_report_print_json (json);
}

static gboolean
check_nocs (const SpInvocation *invocation, SpDocument *document, GError **error)
{
  if (sp_document_check_holds_nocs (document, error))
    {
      sp_noc_report_note_limits (invocation->operands[0], document);
      return TRUE;
    }

  g_prefix_error (error, "%s: ", invocation->operands[0]);
  return FALSE;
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
note_constraints (const SpInvocation *invocation, SpDocument *document, SpPlacer *placer, guint kinds)
{
  const SpWorkload *workload = sp_document_get_workload (document);
  g_autofree char *unmet = sp_placer_explain_unmet (placer, G_MAXUINT);
  gboolean has_group = FALSE;

  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (workload); task++)
    has_group |= sp_workload_task (workload, task)->group != NULL;

  if (kinds != 0 && !has_group)
    sp_invocation_note (_ ("%s: no task has a group, so --keep binds nothing"), invocation->operands[0]);
  if (unmet != NULL)
    sp_invocation_note (_ ("%s: a constraint could not be met:\n%s"), invocation->operands[0], unmet);
}

static gboolean
place (const SpInvocation *invocation, SpDocument *document, const SpPlacerOptions *options, GError **error)
{
  g_autoptr (SpPlacer) placer = sp_placer_new (sp_document_get_placement (document), options, error);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Run run = { placer, options->objective, sp_target_get_rates (sp_document_get_target (document))->clock_ghz,
              cancellable };

  if (placer != NULL)
    wait_for_placer (&run);

  if (placer == NULL || !check_kept (placer, options->keep, error)
      || !sp_placer_apply (placer, document, error))
    {
      g_prefix_error (error, "%s: ", invocation->operands[0]);
      return FALSE;
    }

  if (!sp_invocation_save (invocation, document, sp_files_get_save_format (document), error))
    return FALSE;

  note_constraints (invocation, document, placer, options->keep);
  note_remaining_error (invocation, document);
  sp_invocation_note_added_problems (invocation, document);
  if (!sp_invocation_writes_to_stdout (invocation))
    (invocation->json ? print_json : print_summary) (&run, document);

  return TRUE;
}

static SpExitStatus
run_command (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = NULL;
  SpPlacerOptions options;

  if (!parse_options (&options, error))
    return SP_EXIT_FAILED;

  if (invocation->json && sp_invocation_writes_to_stdout (invocation))
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("--json and “-o -” both write to standard output; give -o a file"));
      return SP_EXIT_FAILED;
    }

  document = sp_invocation_open (invocation, invocation->operands[0], error);
  if (document == NULL
      || !sp_invocation_check_output (invocation, document, sp_files_get_save_format (document), error)
      || (choose_nocs && !check_nocs (invocation, document, error))
      || !place (invocation, document, &options, error))
    return SP_EXIT_FAILED;

  return SP_EXIT_DONE;
}

/* clang-format off */
static const GOptionEntry entries[] = {
  { "objective", 0, 0, G_OPTION_ARG_STRING, &objective_text,
    N_("What to minimise: cycles (the default), byte-hops, latency or throughput"), N_("NAME") },
  { "seconds", 0, 0, G_OPTION_ARG_STRING, &seconds_text,
    N_("Search for at most this long (default 5)"), "S" },
  { "moves", 0, 0, G_OPTION_ARG_STRING, &moves_text,
    N_("Try this many moves on each thread instead"), "N" },
  { "seed", 0, 0, G_OPTION_ARG_STRING, &seed_text,
    N_("The seed of the search (default 0)"), "N" },
  { "threads", 0, 0, G_OPTION_ARG_STRING, &threads_text,
    N_("Threads to search on (default: the processors, up to 8)"), "N" },
  { "keep", 0, 0, G_OPTION_ARG_STRING_ARRAY, &keep_texts,
    N_("Constrain every group: rectangle, region, one-chip, stay-on-chip, same-on-every-chip"), N_("KIND,…") },
  { "free", 0, 0, G_OPTION_ARG_NONE, &is_free,
    N_("Drop the constraints that a trace implies"), NULL },
  { "allow-fabric", 0, 0, G_OPTION_ARG_NONE, &allow_fabric,
    N_("Let transfers recorded on one chip cross chips"), NULL },
  { "nocs", 0, 0, G_OPTION_ARG_NONE, &choose_nocs,
    N_("Choose the NoC of each flow or stream too"), NULL },
  G_OPTION_ENTRY_NULL,
};

const SpCommand sp_command_place = {
  .name = "place",
  .usage = N_("FILE -o OUT"),
  .summary = N_("Place the tasks automatically"),
  .description = N_("Pinned tasks stay where they are, every rule is kept, and the result is never\n"
                    "worse than a legal FILE. Ctrl+C stops the search and writes the best so far.\n"
                    "The same --moves, --seed and --threads give the same result."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT | SP_TAKES_JSON,
  .options = entries,
  .run = run_command,
};
/* clang-format on */
