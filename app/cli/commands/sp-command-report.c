#include <glib/gi18n.h>

#include "app/cli/sp-command.h"
#include "app/cli/sp-picture-output.h"
#include "app/cli/sp-pictures.h"
#include "widgets/draw/report/sp-html-report.h"

static char *old_path;

static const GOptionEntry options[] = {
  { "against", 0, 0, G_OPTION_ARG_FILENAME, &old_path, N_ ("Also show the change from this file"),
    N_ ("OLD") },
  G_OPTION_ENTRY_NULL,
};

/* --placement is the change under review, so it is not applied to OLD; --op is for a folder alone. */
static SpDocument *
open_old (SpInvocation invocation, GError **error)
{
  invocation.placement = NULL;
  if (!g_file_test (old_path, G_FILE_TEST_IS_DIR))
    invocation.operation = NULL;

  return sp_invocation_open (&invocation, old_path, error);
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  if (sp_pictures_know_ending (invocation->output))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("%s: a report is HTML, which a browser can print; “render” draws pictures"),
                   invocation->output);
      return SP_EXIT_FAILED;
    }

  g_autoptr (SpDocument) document = sp_invocation_open (invocation, invocation->operands[0], error);
  g_autoptr (SpDocument) old = document != NULL && old_path != NULL ? open_old (*invocation, error) : NULL;
  g_autoptr (GBytes) page = NULL;

  if (document == NULL || (old_path != NULL && old == NULL))
    return SP_EXIT_FAILED;

  page = sp_html_report_render (document, old, error);
  return page != NULL && sp_invocation_save_bytes (invocation, page, old_path, error) ? SP_EXIT_DONE
                                                                                      : SP_EXIT_FAILED;
}

const SpCommand sp_command_report = {
  .name = "report",
  .usage = N_ ("FILE -o OUT.html"),
  .summary = N_ ("Write one page with the pictures, figures, problems and remarks"),
  .description = N_ ("The page loads nothing and has no script, so it can be sent as it is."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_NEEDS_OUTPUT,
  .options = options,
  .run = run,
};
