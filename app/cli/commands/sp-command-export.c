#include <glib/gi18n.h>

#include "../sp-command.h"

static char *format_name;

static const GOptionEntry options[] = {
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
    N_ ("document, placement, csv, core-ranges, ttnn, links, chrome-trace or artifact"), "FORMAT" },
  G_OPTION_ENTRY_NULL,
};

static void
note_what_ttnn_refuses (const SpInvocation *invocation, SpDocument *document)
{
  g_autoptr (SpResult) code = sp_document_query (document, "ttnn", NULL, NULL);

  sp_invocation_keep_notes (invocation, invocation->operands[0], code);
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = NULL;
  SpFormat format;

  if (!sp_format_parse (format_name, &format, error))
    return SP_EXIT_FAILED;

  document = sp_invocation_open (invocation, invocation->operands[0], error);
  if (document == NULL || !sp_invocation_save (invocation, document, format, error))
    return SP_EXIT_FAILED;

  if (format == SP_FORMAT_TTNN)
    note_what_ttnn_refuses (invocation, document);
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
