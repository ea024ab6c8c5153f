#include <glib/gi18n.h>

#include "app/cli/sp-command.h"
#include "app/cli/sp-picture-output.h"

static char *view_name;

static const GOptionEntry options[] = {
  { "view", 0, 0, G_OPTION_ARG_FILENAME, &view_name,
    N_ ("placement, which is the default, timeline or graph"), "VIEW" },
  G_OPTION_ENTRY_NULL,
};

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  SpPictureOptions picture = SP_PICTURE_OPTIONS_DEFAULT;
  g_autoptr (SpDocument) document = NULL;

  if (view_name != NULL && !sp_picture_view_from_name ("--view", view_name, &picture.view, error))
    return SP_EXIT_FAILED;

  document = sp_invocation_open (invocation, invocation->operands[0], error);
  if (document == NULL || !sp_invocation_save_picture (invocation, document, picture, error))
    return SP_EXIT_FAILED;

  return SP_EXIT_DONE;
}

const SpCommand sp_command_render = {
  .name = "render",
  .usage = N_ ("FILE -o OUT"),
  .summary = N_ ("Draw the placement, timeline or graph as SVG, PNG or PDF"),
  .description = N_ ("The ending of OUT chooses the format. Standard output gets SVG."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT,
  .options = options,
  .run = run,
};
