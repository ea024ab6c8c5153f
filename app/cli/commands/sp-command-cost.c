#include <glib/gi18n.h>

#include "../sp-command.h"

static gboolean asks_why;

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpDocument) document = sp_invocation_open (invocation, invocation->operands[0], error);
  g_autoptr (SpResult) cost = document != NULL ? sp_document_query (document, "cost", NULL, error) : NULL;

  if (cost == NULL)
    return SP_EXIT_FAILED;

  sp_invocation_print (invocation, cost);
  if (asks_why && !invocation->json)
    {
      g_autoptr (SpResult) why = sp_document_query (document, "why", NULL, NULL);

      g_print ("\n%s", sp_result_get_text (why));
    }

  return SP_EXIT_DONE;
}

static const GOptionEntry entries[] = {
  { "why", 0, 0, G_OPTION_ARG_NONE, &asks_why,
    N_ ("Add to the text the causes of the time, and edits that would save some") },
  { NULL },
};

const SpCommand sp_command_cost = {
  .name = "cost",
  .usage = N_ ("FILE"),
  .summary = N_ ("Print the time estimate, the totals and the bottleneck"),
  .min_operands = 1,
  .max_operands = 1,
  .shared = SP_READS_FILE | SP_TAKES_JSON,
  .options = entries,
  .run = run,
};
