#include <glib/gi18n.h>

#include "../sp-command.h"

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpResult) result = NULL;

  if (invocation->n_operands == 0)
    result = sp_list_targets ();
  else
    target = sp_invocation_load_target (invocation, invocation->operands[0], error);

  if (target != NULL)
    result = sp_target_describe (target);
  if (result == NULL)
    return SP_EXIT_FAILED;

  sp_invocation_print (invocation, result);
  return SP_EXIT_DONE;
}

const SpCommand sp_command_target = {
  .name = "target",
  .usage = "[T]",
  .summary = N_ ("List the built-in targets, or print one"),
  .description = N_ ("T is a name or shorthand from the list, a target file or a Tenstorrent descriptor.\n"
                     "What --json prints for it is a target file, ready to be edited."),
  .max_operands = 1,
  .shared = SP_TAKES_JSON,
  .run = run,
};
