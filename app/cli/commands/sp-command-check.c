#include <glib/gi18n.h>

#include "../sp-command.h"

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = sp_invocation_open (invocation, invocation->operands[0], error);
  g_autoptr (SpResult) result
      = document != NULL ? sp_document_query (document, "problems", NULL, error) : NULL;
  g_autofree char *worst = NULL;

  if (result == NULL)
    return SP_EXIT_FAILED;

  sp_invocation_print (invocation, result);
  worst = sp_cli_dup_string (result, "problems[0].severity");
  return g_strcmp0 (worst, "error") == 0 ? SP_EXIT_FOUND : SP_EXIT_DONE;
}

const SpCommand sp_command_check = {
  .name = "check",
  .usage = N_ ("FILE"),
  .summary = N_ ("List what makes the placement illegal or poor"),
  .description = N_ ("The exit status is 1 if there is an error. Warnings alone leave it 0."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_TAKES_JSON,
  .run = run,
};
