#include "model/api/sp-noc-report.h"

#include <glib/gi18n-lib.h>

#include "model/placement/sp-nocs.h"
#include "model/target/sp-resources.h"

#define MAX_LISTED_CHANGES 10

void
sp_noc_report_note_limits (SpResult *result, SpDocument *document)
{
  if (sp_target_n_nocs (sp_document_get_target (document)) == 1)
    sp_result_note (result, "%s", _ ("note: the target has one NoC, so there is nothing to choose"));
  else if (sp_workload_get_n_matmuls (sp_document_get_workload (document)) > 0)
    sp_result_note (result, "%s", _ ("note: the flows of a matmul have no NoC to choose, and stay on NoC 0"));
}

gboolean
sp_noc_report_append_changes (GString *out, const SpWorkload *workload, const SpWorkload *before)
{
  g_autoptr (GArray) changes = sp_workload_list_noc_changes (workload, before);
  guint n_more = changes->len - MIN (changes->len, MAX_LISTED_CHANGES);
  guint n_flows = 0;

  for (guint i = 0; i < changes->len; i++)
    n_flows += g_array_index (changes, SpNocChange, i).flows->len;
  if (n_flows > 0)
    g_string_append_printf (out,
                            g_dngettext (GETTEXT_PACKAGE, "Changed the NoC of %u flow.\n",
                                         "Changed the NoC of %u flows.\n", n_flows),
                            n_flows);

  for (guint i = 0; i < changes->len - n_more; i++)
    {
      const SpNocChange *change = &g_array_index (changes, SpNocChange, i);
      g_autofree char *name = sp_noc_change_describe (change, workload);

      g_string_append_printf (out, _ ("  to NoC %u: %s\n"), change->noc, name);
    }

  if (n_more > 0)
    g_string_append_printf (out,
                            g_dngettext (GETTEXT_PACKAGE, "  and %u more; --json lists all\n",
                                         "  and %u more; --json lists all\n", n_more),
                            n_more);

  return n_flows > 0;
}

void
sp_noc_report_write_changes (SpJsonWriter *json,
                             const char *key,
                             const SpWorkload *workload,
                             const SpWorkload *before)
{
  g_autoptr (GArray) changes = sp_workload_list_noc_changes (workload, before);

  sp_json_open_array (json, key, SP_JSON_LINES);
  for (guint i = 0; i < changes->len; i++)
    {
      const SpNocChange *change = &g_array_index (changes, SpNocChange, i);

      sp_json_open_object (json, NULL, SP_JSON_COMPACT);
      sp_json_write_string (json, "task",
                            change->task != SP_NO_TASK ? sp_workload_get_task_name (workload, change->task)
                                                       : NULL);
      sp_json_write_string (json, "stream", change->stream);
      sp_json_write_uint (json, "noc", change->noc);
      sp_json_open_array (json, "flows", SP_JSON_COMPACT);
      for (guint j = 0; j < change->flows->len; j++)
        sp_json_write_uint (json, NULL, g_array_index (change->flows, guint32, j));
      sp_json_close (json);
      sp_json_close (json);
    }
  sp_json_close (json);
}
