#include <glib-unix.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "app/cli/sp-command.h"
#include "model/base/sp-spelling.h"
#include "model/generators/sp-generator.h"
#include "model/place/sp-placer.h"
#include "widgets/draw/sweep/sp-plot.h"

#define PROGRESS_MILLISECONDS 200

static char **variations;
static char *seconds_text;

static gboolean
add_variation (const SpInvocation *invocation, SpSweep *sweep, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "=", 2);
  g_autofree char *quoted = sp_spelling_quote (text);

  if (g_strv_length (parts) == 2)
    return sp_sweep_vary (sweep, parts[0], parts[1], invocation->notes, error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--vary takes KEY=V,V,…, such as hop_cycles=1,2,4, not %s"), quoted);
  return FALSE;
}

static gboolean
parse_seconds (SpSweep *sweep, GError **error)
{
  char *end;
  double seconds = g_ascii_strtod (seconds_text, &end);

  sp_sweep_set_place_seconds (sweep, seconds);
  if (*end == '\0' && seconds > 0 && seconds <= SP_PLACER_MAX_SECONDS)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--place takes seconds, above 0 and up to %.0f, such as 2.5, not “%s”"),
               SP_PLACER_MAX_SECONDS, seconds_text);
  return FALSE;
}

/* Or NULL. */
static const char *const *
find_targets (SpSweep *sweep)
{
  for (guint key = 0; key < sp_sweep_get_n_keys (sweep); key++)
    if (g_str_equal (sp_sweep_get_key (sweep, key), SP_SWEEP_TARGET_KEY))
      return sp_sweep_get_values (sweep, key);

  return NULL;
}

static gboolean
parse_options (const SpInvocation *invocation, SpSweep *sweep, GError **error)
{
  for (guint i = 0; variations != NULL && variations[i] != NULL; i++)
    if (!add_variation (invocation, sweep, variations[i], error))
      return FALSE;

  if (variations == NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("say what to vary with --vary KEY=V,V,…"));
  else if (invocation->target != NULL && find_targets (sweep) != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("give --target or --vary target=…, not both"));
  else
    return seconds_text == NULL || parse_seconds (sweep, error);
  return FALSE;
}

static gboolean
wants_table (const char *output)
{
  g_autofree char *name = g_path_get_basename (output);
  const char *ending = strrchr (name, '.');

  return ending == NULL || g_ascii_strcasecmp (ending, ".csv") == 0;
}

/* Before the work, which may be long. */
static gboolean
check_output (const char *output, SpPictureFormat *format, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (output);

  if (!wants_table (output) && !sp_picture_format_from_name (output, format, NULL))
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("%s: the name must end in .csv for a table, or in .svg, .png or .pdf for a plot"),
                 output);
  else if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s: there is no such folder"), folder);
  else
    return TRUE;
  return FALSE;
}

static gboolean
can_be_read_again (const char *path)
{
  return !g_str_equal (path, "-") && g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
}

/* A file that needs a target is opened on the first of the sweep's that it suits. */
static SpDocument *
open_document (SpInvocation invocation, SpSweep *sweep, GError **error)
{
  const char *path = invocation.operands[0];
  const char *const *targets = can_be_read_again (path) ? find_targets (sweep) : NULL;
  g_autoptr (GError) first = NULL;
  SpDocument *document = sp_invocation_open (&invocation, path, &first);

  for (guint i = 0; document == NULL && targets != NULL && targets[i] != NULL; i++)
    {
      invocation.target = (char *) targets[i];
      document = sp_invocation_open (&invocation, path, NULL);
    }

  if (document == NULL)
    g_propagate_error (error, g_steal_pointer (&first));
  return document;
}

static void
give_document (const SpInvocation *invocation, SpSweep *sweep, SpDocument *document)
{
  g_autoptr (GFile) placement
      = invocation->placement != NULL ? g_file_new_for_path (invocation->placement) : NULL;

  if (can_be_read_again (invocation->operands[0])
      && (placement == NULL || can_be_read_again (invocation->placement)))
    {
      sp_sweep_set_opened_file (sweep, document, placement);
      return;
    }

  sp_sweep_set_document (sweep, document);
  if (find_targets (sweep) != NULL && !sp_document_is_generated (document))
    g_ptr_array_add (
        invocation->notes,
        g_strdup (_ ("note: the input is read only once, so tasks keep their sites on every target")));
}

static gboolean
show_progress (gpointer sweep)
{
  g_autofree char *text
      = g_strdup_printf (_ ("%u of %u done"), sp_sweep_get_n_done (sweep), sp_sweep_get_n_rows (sweep));

  sp_invocation_show_progress (text);
  return G_SOURCE_CONTINUE;
}

static gboolean
interrupt (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

static gboolean
run_and_wait (SpSweep *sweep, GError **error)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  guint interrupter = g_unix_signal_add (SIGINT, interrupt, cancellable);
  guint timer = isatty (STDERR_FILENO) ? g_timeout_add (PROGRESS_MILLISECONDS, show_progress, sweep) : 0;
  g_autoptr (GTask) task = g_task_new (sweep, cancellable, NULL, NULL);

  sp_sweep_start (sweep, task);
  while (!g_task_get_completed (task))
    g_main_context_iteration (NULL, TRUE);

  g_source_remove (interrupter);
  if (timer != 0)
    {
      g_source_remove (timer);
      sp_invocation_show_progress ("");
    }

  return g_task_propagate_boolean (task, error);
}

static void
note_errors (const SpInvocation *invocation, SpSweep *sweep)
{
  guint n_rows = sp_sweep_get_n_rows (sweep);
  guint n_errors = sp_sweep_count_errors (sweep);
  guint first = 0;
  g_autofree char *values = NULL;

  if (sp_sweep_get_n_done (sweep) < n_rows)
    g_ptr_array_add (invocation->notes, g_strdup_printf (_ ("interrupted with %u of %u done"),
                                                         sp_sweep_get_n_done (sweep), n_rows));
  if (sp_sweep_get_n_done (sweep) < n_rows || n_errors == 0)
    return;

  while (sp_sweep_get_error (sweep, first) == NULL)
    first++;

  values = sp_sweep_describe_row (sweep, first);
  g_ptr_array_add (
      invocation->notes,
      g_strdup_printf (ngettext ("%u combination of %u has an error:\n  %s: %s",
                                 "%u combinations of %u have errors. The first:\n  %s: %s", n_errors),
                       n_errors, n_rows, values, sp_sweep_get_error (sweep, first)));
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpSweep) sweep = sp_sweep_new ();
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GBytes) bytes = NULL;
  SpPictureFormat format = SP_PICTURE_SVG;

  if (!parse_options (invocation, sweep, error) || !check_output (invocation->output, &format, error))
    return SP_EXIT_FAILED;

  document = open_document (*invocation, sweep, error);
  if (document == NULL || !sp_invocation_check_output (invocation, document, SP_FORMAT_LINKS, error))
    return SP_EXIT_FAILED;

  give_document (invocation, sweep, document);
  if (!run_and_wait (sweep, error))
    return SP_EXIT_FAILED;

  if (sp_sweep_get_notice (sweep) != NULL)
    g_ptr_array_add (invocation->notes, g_strdup_printf (_ ("%s: note: %s"), invocation->operands[0],
                                                         sp_sweep_get_notice (sweep)));
  note_errors (invocation, sweep);
  bytes = wants_table (invocation->output) ? sp_sweep_to_csv (sweep)
                                           : sp_plot_render (sweep, format, FALSE, error);
  return bytes != NULL && sp_invocation_save_bytes (invocation, bytes, NULL, error) ? SP_EXIT_DONE
                                                                                    : SP_EXIT_FAILED;
}

/* clang-format off */
static const GOptionEntry options[] = {
  { "vary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &variations,
    N_("A key and its values; give it once for each key"), N_("KEY=V,V,…") },
  { "place", 0, 0, G_OPTION_ARG_FILENAME, &seconds_text,
    N_("Run the placer on each for at most this long"), N_("SECONDS") },
  G_OPTION_ENTRY_NULL,
};

const SpCommand sp_command_sweep = {
  .name = "sweep",
  .usage = N_("FILE --vary KEY=V,V,… -o OUT"),
  .summary = N_("Cost every combination of machines and their constants"),
  .description = N_("KEY is target, or a key of a target such as link_bytes_per_cycle or\n"
                    "chip_links.latency_cycles. OUT is a table (.csv) or a plot (.svg, .png, .pdf).\n"
                    "A combination that fails is a row that says why. Ctrl+C writes what is done."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT,
  .options = options,
  .run = run,
};
/* clang-format on */
