#include <glib/gi18n.h>

#include "../sp-command.h"

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (invocation->operands[0]);
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpResult) result = NULL;

  if (invocation->target != NULL)
    target = sp_invocation_load_target (invocation, invocation->target, error);
  if (invocation->target == NULL || target != NULL)
    result = sp_list_operations (folder, target, TRUE, NULL, error);
  if (result == NULL)
    return SP_EXIT_FAILED;

  sp_invocation_keep_notes (invocation, NULL, result);
  sp_invocation_print (invocation, result);
  return SP_EXIT_DONE;
}

const SpCommand sp_command_ops = {
  .name = "ops",
  .usage = N_ ("FOLDER"),
  .summary = N_ ("List the operations of a profiler’s folder, with their times"),
  .description = N_ ("The other commands open one of them with --op."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_TAKES_TARGET | SP_TAKES_JSON,
  .run = run,
};
