#include <glib/gi18n.h>

#include "../sp-command.h"
#include "../sp-pictures.h"

static char *workload_path;
static char *allowance;

static const GOptionEntry options[] = {
  { "workload", 0, 0, G_OPTION_ARG_FILENAME, &workload_path,
    N_ ("A and B are exported placements of this file"), "FILE" },
  { "fail-above", 0, 0, G_OPTION_ARG_FILENAME, &allowance,
    N_ ("Exit with 1 only if B is slower by more than this, or gains an error"), N_ ("PERCENT") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
open_pair (const SpInvocation *invocation, SpDocument **before, SpDocument **after, GError **error)
{
  *before = sp_invocation_open (invocation, workload_path != NULL ? workload_path : invocation->operands[0],
                                error);
  if (*before == NULL)
    return FALSE;

  if (workload_path == NULL)
    {
      *after = sp_invocation_open (invocation, invocation->operands[1], error);
      return *after != NULL;
    }

  *after = sp_document_copy (*before);
  return sp_invocation_apply_placement (invocation, *before, invocation->operands[0], error)
         && sp_invocation_apply_placement (invocation, *after, invocation->operands[1], error);
}

static SpResult *
compare (const SpInvocation *invocation, SpDocument *before, SpDocument *after, GError **error)
{
  g_auto (GVariantDict) given = G_VARIANT_DICT_INIT (NULL);
  g_autoptr (GError) fault = NULL;
  SpResult *result;

  sp_cli_add_option (&given, "fail-above", allowance);
  result = sp_document_compare (before, after, g_variant_dict_end (&given), &fault);
  if (fault != NULL && fault->domain == SP_ERROR)
    g_set_error (error, SP_ERROR, fault->code, _ ("%s cannot be judged against %s. %s"),
                 invocation->operands[1], invocation->operands[0], fault->message);
  else if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));

  return result;
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) before = NULL;
  g_autoptr (SpDocument) after = NULL;
  g_autoptr (SpResult) result = NULL;
  g_autoptr (GVariant) verdict = NULL;

  if (invocation->json && sp_invocation_writes_to_stdout (invocation))
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("give --json or -o -, not both"));
  else if (open_pair (invocation, &before, &after, error))
    result = compare (invocation, before, after, error);

  if (result == NULL
      || (invocation->output != NULL && !sp_pictures_save_difference (invocation, before, after, error)))
    return SP_EXIT_FAILED;

  sp_invocation_print (invocation, result);
  verdict = sp_result_get (result, allowance != NULL ? "gate.passed" : "differs", NULL);
  if (allowance != NULL)
    return g_variant_get_boolean (verdict) ? SP_EXIT_DONE : SP_EXIT_FOUND;

  return g_variant_get_boolean (verdict) ? SP_EXIT_FOUND : SP_EXIT_DONE;
}

const SpCommand sp_command_diff = {
  .name = "diff",
  .usage = "A B",
  .summary = N_ ("Show what moved between two files, and how the cost changed"),
  .description = N_ ("Tasks are matched by name. The exit status is 1 if the files differ,\n"
                     "or with --fail-above only if B fails.\n"
                     "With -o it also draws the difference, as SVG, PNG or PDF."),
  .min_operands = 2,
  .max_operands = 2,
  .shared = SP_READS_FILE | SP_TAKES_JSON | SP_TAKES_OUTPUT,
  .options = options,
  .run = run,
};
