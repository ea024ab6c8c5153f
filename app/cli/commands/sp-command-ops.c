#include <glib/gi18n.h>

#include "app/cli/sp-command.h"
#include "app/cli/sp-report.h"
#include "app/cli/sp-text-table.h"
#include "model/base/sp-units.h"
#include "model/formats/tenstorrent/sp-operations.h"

/* @document is NULL if the operation failed to open with @fault. */
static void
write_operation (SpJsonWriter *json, const SpOperation *operation, SpDocument *document, const GError *fault)
{
  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_write_string (json, "id", operation->id);
  sp_json_write_string (json, "name", operation->name);
  if (fault == NULL)
    sp_json_write_cost (json, "cost", document);
  else
    sp_json_write_string (json, "error", fault->message);
  sp_json_close (json);
}

static void
add_operation (SpTextTable *table, const SpOperation *operation, SpDocument *document)
{
  guint64 cycles = document != NULL ? sp_document_get_measured_cycles (document) : 0;
  g_autofree char *measured
      = cycles > 0 ? sp_format_time ((double) cycles,
                                     sp_target_get_rates (sp_document_get_target (document))->clock_ghz)
                   : g_strdup ("—");
  g_autofree char *estimated = document != NULL ? sp_report_format_time (document) : g_strdup ("—");
  const char *remark = document == NULL                                           ? _ ("not read")
                       : !sp_cost_is_comparable (sp_document_get_cost (document)) ? _ ("incomplete")
                       : sp_document_get_cost (document)->is_lower_bound          ? _ ("a lower bound")
                                                                                  : "";

  sp_text_table_add (table, operation->id, operation->name, measured, estimated, remark);
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (GPtrArray) operations = sp_invocation_list_operations (invocation->operands[0], error);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  g_autoptr (SpTextTable) table = sp_text_table_new ("<<>><");
  g_autoptr (SpTarget) target = NULL;

  if (operations == NULL)
    return SP_EXIT_FAILED;

  if (invocation->target != NULL)
    {
      target = sp_invocation_load_target (invocation, invocation->target, error);
      if (target == NULL)
        return SP_EXIT_FAILED;
    }

  sp_text_table_add (table, _ ("Id"), _ ("Name"), _ ("Measured"), _ ("Estimated"), "");
  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_open_array (json, "operations", SP_JSON_LINES);
  for (guint i = 0; i < operations->len; i++)
    {
      const SpOperation *operation = operations->pdata[i];
      g_autoptr (GError) fault = NULL;
      g_autoptr (SpDocument) document = sp_files_open_operation (operation, target, NULL, NULL, &fault);

      if (i == 0 && operation->notice != NULL)
        g_ptr_array_add (invocation->notes, g_strdup (operation->notice));
      if (fault != NULL)
        g_ptr_array_add (invocation->notes, g_strdup (fault->message));
      write_operation (json, operation, document, fault);
      add_operation (table, operation, document);
    }
  sp_json_close (json);
  sp_json_close (json);

  if (invocation->json)
    sp_report_print_json (json);
  else
    sp_text_table_print (table, 0);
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
