#include <glib/gi18n.h>

#include "app/cli/sp-command.h"

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = sp_invocation_open (invocation, invocation->operands[0], error);

  if (document == NULL || !sp_invocation_save_picture (invocation, document, NULL, error))
    return SP_EXIT_FAILED;

  return SP_EXIT_DONE;
}

const SpCommand sp_command_render = {
  .name = "render",
  .usage = N_ ("FILE -o OUT"),
  .summary = N_ ("Draw the placement as SVG, PNG or PDF"),
  .description = N_ ("The ending of OUT chooses the format. Standard output gets SVG."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT,
  .run = run,
};
