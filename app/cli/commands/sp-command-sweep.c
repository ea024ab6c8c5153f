#include <glib/gi18n.h>

#include "../sp-command.h"
#include "../sp-pictures.h"
#include "../sp-wait.h"

static char **variations;
static char *seconds_text;

/* The values of --vary target=…, or NULL. */
static GStrv
find_targets (void)
{
  for (guint i = 0; variations != NULL && variations[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (variations[i], "=", 2);

      if (g_strv_length (parts) == 2 && g_ascii_strcasecmp (g_strstrip (parts[0]), "target") == 0)
        return g_strsplit (parts[1], ",", -1);
    }

  return NULL;
}

/* A misspelt target would otherwise show as a file that needs one. */
static gboolean
check_targets (const SpInvocation *invocation, GStrv targets, GError **error)
{
  if (invocation->target != NULL && targets != NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("give --target or --vary target=…, not both"));
      return FALSE;
    }

  for (guint i = 0; targets != NULL && targets[i] != NULL; i++)
    {
      g_autoptr (SpTarget) target
          = *g_strstrip (targets[i]) != '\0' ? sp_target_load (targets[i], error) : NULL;

      if (target == NULL && *targets[i] != '\0')
        return FALSE;
    }

  return TRUE;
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
check_output (const char *output, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (output);

  if (!wants_table (output) && !sp_pictures_know_ending (output))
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
open_document (SpInvocation invocation, GStrv all_targets, GError **error)
{
  const char *path = invocation.operands[0];
  GStrv targets = can_be_read_again (path) ? all_targets : NULL;
  g_autoptr (GError) first = NULL;
  SpDocument *document = sp_invocation_open (&invocation, path, &first);

  for (guint i = 0; document == NULL && targets != NULL && targets[i] != NULL; i++)
    {
      invocation.target = targets[i];
      document = sp_invocation_open (&invocation, path, NULL);
    }

  if (document == NULL)
    g_propagate_error (error, g_steal_pointer (&first));
  return document;
}

static SpResult *
sweep (const SpInvocation *invocation, SpDocument *document, gboolean varies_target, GError **error)
{
  gboolean rereads = can_be_read_again (invocation->operands[0])
                     && (invocation->placement == NULL || can_be_read_again (invocation->placement));
  g_auto (GVariantDict) options = G_VARIANT_DICT_INIT (NULL);
  SpWait wait = sp_wait_begin ();
  SpResult *result;
  g_autoptr (GVariant) recipe
      = !rereads && varies_target ? sp_document_get (document, "generated", NULL) : NULL;

  if (!rereads && varies_target && !g_variant_is_of_type (recipe, G_VARIANT_TYPE_VARDICT))
    g_ptr_array_add (
        invocation->notes,
        g_strdup (_ ("note: the input is read only once, so tasks keep their sites on every target")));

  g_variant_dict_insert (&options, "reread", "b", rereads);
  sp_cli_add_option (&options, "placement", rereads ? invocation->placement : NULL);
  sp_cli_add_option (&options, "place", seconds_text);
  result = sp_document_sweep (document, (const char *const *) variations, g_variant_dict_end (&options),
                              wait.cancellable, sp_wait_show_progress, NULL, error);
  sp_wait_end (&wait);
  return result;
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_auto (GStrv) targets = find_targets ();
  g_autofree char *notice = NULL;
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (SpResult) result = NULL;

  if (check_targets (invocation, targets, error) && check_output (invocation->output, error))
    document = open_document (*invocation, targets, error);
  if (document != NULL && sp_invocation_check_output (invocation, document, SP_FORMAT_LINKS, error))
    result = sweep (invocation, document, targets != NULL, error);
  if (result == NULL)
    return SP_EXIT_FAILED;

  notice = sp_cli_dup_string (result, "notice");
  if (notice != NULL)
    g_ptr_array_add (invocation->notes,
                     g_strdup_printf (_ ("%s: note: %s"), invocation->operands[0], notice));
  sp_invocation_keep_notes (invocation, NULL, result);
  return (wants_table (invocation->output)
              ? sp_invocation_save_text (invocation, sp_result_get_text (result), error)
              : sp_pictures_save_plot (invocation, result, error))
             ? SP_EXIT_DONE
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
  .description = N_("KEY is target, a key of a target such as link_bytes_per_cycle or\n"
                    "chip_links.latency_cycles, or a number that new took, such as batch or context.\n"
                    "OUT is a table (.csv) or a plot (.svg, .png, .pdf).\n"
                    "A combination that fails is a row that says why. Ctrl+C writes what is done."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT,
  .options = options,
  .run = run,
};
/* clang-format on */
