#include <glib/gi18n.h>

#include "../sp-command.h"

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = sp_invocation_open (invocation, invocation->operands[0], error);
  g_autoptr (SpResult) result = NULL;

  if (document == NULL)
    return SP_EXIT_FAILED;

  /* What --placement broke is judged with the move. */
  result = sp_document_move (
      document, (const char *const *) invocation->operands + 1,
      g_variant_new_parsed ("{'force': <%b>, 'since-opened': <true>}", invocation->force), error);
  if (result == NULL)
    {
      sp_invocation_name_in_error (invocation, error);
      return g_error_matches (*error, SP_ERROR, SP_ERROR_REFUSED) ? SP_EXIT_FOUND : SP_EXIT_FAILED;
    }

  if (!sp_invocation_save (invocation, document, sp_cli_get_save_format (document), error))
    return SP_EXIT_FAILED;

  sp_invocation_keep_notes (invocation, invocation->operands[0], result);
  sp_invocation_print (invocation, result);
  return SP_EXIT_DONE;
}

const SpCommand sp_command_move = {
  .name = "move",
  .usage = N_ ("FILE FROM TO [FROM TO…] -o OUT"),
  .summary = N_ ("Move tasks to other sites"),
  .description = N_ ("FROM is a task’s name or a site, x,y[,chip], and TO is a site. The moves are\n"
                     "made in order, and a full site swaps. If the final result has an error that\n"
                     "FILE did not have, the exit status is 1 and nothing is written without --force."),
  .min_operands = 3,
  .max_operands = G_MAXUINT,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT,
  .run = run,
};
