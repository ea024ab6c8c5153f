#include <glib/gi18n.h>

#include "app/cli/sp-command.h"
#include "widgets/draw/sp-picture.h"

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  SpPictureOptions options = SP_PICTURE_OPTIONS_DEFAULT;
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GBytes) picture = NULL;

  if (!sp_invocation_writes_to_stdout (invocation)
      && !sp_picture_format_from_name (invocation->output, &options.format, error))
    return SP_EXIT_FAILED;

  document = sp_invocation_open (invocation, invocation->operands[0], error);
  if (document != NULL)
    picture = sp_picture_render (document, &options, error);

  return picture != NULL && sp_invocation_save_bytes (invocation, picture, error) ? SP_EXIT_DONE
                                                                                  : SP_EXIT_FAILED;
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
