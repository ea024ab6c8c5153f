#include <glib/gi18n.h>

#include "app/cli/sp-options.h"

static const char *const format_names[] = {
  [SP_FORMAT_DOCUMENT] = "document",       [SP_FORMAT_PLACEMENT] = "placement", [SP_FORMAT_CSV] = "csv",
  [SP_FORMAT_CORE_RANGES] = "core-ranges", [SP_FORMAT_ARTIFACT] = "artifact",   NULL,
};

static char *format_name;

static const GOptionEntry options[] = {
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
    N_ ("document, placement, csv, core-ranges or artifact"), "FORMAT" },
  G_OPTION_ENTRY_NULL,
};

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = NULL;
  guint format;

  if (!sp_options_choose ("--format", format_name, format_names, &format, error))
    return SP_EXIT_FAILED;

  document = sp_invocation_open (invocation, invocation->operands[0], error);
  if (document == NULL || !sp_invocation_save (invocation, document, format, error))
    return SP_EXIT_FAILED;

  sp_invocation_note_added_problems (invocation, document);
  return SP_EXIT_DONE;
}

const SpCommand sp_command_export = {
  .name = "export",
  .usage = N_ ("FILE --format FORMAT -o OUT"),
  .summary = N_ ("Write the file or its placement in another form"),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT,
  .options = options,
  .run = run,
};
