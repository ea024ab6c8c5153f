#include <glib/gi18n.h>

#include "app/cli/sp-options.h"
#include "model/base/sp-spelling.h"
#include "model/formats/placement/sp-ttnn.h"
#include "model/formats/sp-format-table.h"

static char *format_name;

static const GOptionEntry options[] = {
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_name,
    N_ ("document, placement, csv, core-ranges, ttnn, links, chrome-trace or artifact"), "FORMAT" },
  G_OPTION_ENTRY_NULL,
};

static gboolean
choose_format (guint *format, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;

  for (SpFormat each = 0; sp_file_format_find_writer (each) != NULL; each++)
    g_strv_builder_add (builder, sp_file_format_find_writer (each)->name);

  names = g_strv_builder_end (builder);
  return sp_spelling_choose ("--format", format_name, (const char *const *) names, format, error);
}

static void
note_what_ttnn_refuses (const SpInvocation *invocation, SpDocument *document)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);

  g_free (sp_ttnn_write (document, NULL, 0, notices));
  for (guint i = 0; i < notices->len; i++)
    sp_invocation_note ("%s: %s", invocation->operands[0], (const char *) notices->pdata[i]);
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = NULL;
  guint format;

  if (!choose_format (&format, error))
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
