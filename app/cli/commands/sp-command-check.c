#include <glib/gi18n.h>

#include "app/cli/sp-command.h"
#include "app/cli/sp-report.h"

static void
print_json (const GPtrArray *problems)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_report_write_problems (json, "problems", problems);
  sp_json_close (json);
  sp_report_print_json (json);
}

static void
print_problems (const GPtrArray *problems)
{
  guint n_errors = 0;

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *line = sp_report_format_problem (problems->pdata[i]);

      g_print ("%s\n", line);
      n_errors += sp_problem_is_error (problems->pdata[i]);
    }

  g_print (ngettext ("%u error", "%u errors", n_errors), n_errors);
  g_print (", ");
  g_print (ngettext ("%u warning", "%u warnings", problems->len - n_errors), problems->len - n_errors);
  g_print ("\n");
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = sp_invocation_open (invocation, invocation->operands[0], error);
  g_autoptr (GPtrArray) problems = NULL;

  if (document == NULL)
    return SP_EXIT_FAILED;

  problems = sp_document_check (document);
  if (invocation->json)
    print_json (problems);
  else if (problems->len == 0)
    g_print ("%s\n", _ ("No problems."));
  else
    print_problems (problems);

  return sp_problems_find_error (problems) != NULL ? SP_EXIT_FOUND : SP_EXIT_DONE;
}

const SpCommand sp_command_check = {
  .name = "check",
  .usage = N_ ("FILE"),
  .summary = N_ ("List what makes the placement illegal or poor"),
  .description = N_ ("The exit status is 1 if there is an error. Warnings alone leave it 0."),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_TAKES_JSON,
  .run = run,
};
