#include "model/formats/native/sp-cost-json.h"

#include "model/cost/sp-critical-path.h"
#include "model/formats/native/sp-target-json.h"

static void
write_validation (SpJsonWriter *json, SpDocument *document)
{
  SpPattern pattern = sp_evaluator_get_pattern (sp_document_get_evaluator (document));
  const SpAccuracy *accuracy = sp_target_get_accuracy (sp_document_get_target (document), pattern);

  sp_json_write_string (json, "traffic_kind", sp_pattern_keys[pattern]);
  sp_accuracy_write_json (accuracy, json, "held_out_error");
}

static void
write_time (SpJsonWriter *json, const SpEvaluator *evaluator)
{
  const SpWorkload *workload = sp_placement_get_workload (sp_evaluator_get_placement (evaluator));
  g_autoptr (GArray) path = sp_critical_path_list_tasks (evaluator);
  SpBreakdown parts = sp_evaluator_break_down (evaluator, SP_ALL_PHASES);

  sp_json_write_double (json, "pass_cycles", sp_evaluator_get_cost (evaluator)->pass_cycles);
  sp_json_write_double (json, "interval_cycles", sp_evaluator_get_interval_cycles (evaluator));
  if (sp_workload_get_decode (workload) != NULL)
    {
      SpTokenRates rates = sp_evaluator_get_token_rates (evaluator);

      sp_json_write_double (json, "tokens_per_second_per_user", rates.per_user);
      sp_json_write_double (json, "tokens_per_second", rates.in_all);
    }
  sp_json_write_string (json, "schedule", sp_schedule_names[sp_workload_get_schedule (workload)]);

  sp_json_open_array (json, "critical_path", SP_JSON_COMPACT);
  for (guint i = 0; i < path->len; i++)
    sp_json_write_string (json, NULL, sp_workload_task (workload, g_array_index (path, SpTaskId, i))->name);
  sp_json_close (json);

  sp_json_open_object (json, "breakdown", SP_JSON_COMPACT);
  for (SpCause cause = 0; cause < SP_N_CAUSES; cause++)
    sp_json_write_double (json, sp_cause_keys[cause], parts.of[cause]);
  sp_json_close (json);
}

void
sp_json_write_cost (SpJsonWriter *json, const char *key, SpDocument *document)
{
  const SpCost *cost = sp_document_get_cost (document);
  const SpPlacement *placement = sp_document_get_placement (document);
  guint64 measured_cycles = sp_document_get_measured_cycles (document);
  g_autofree char *bottleneck = sp_document_describe_bottleneck (document);

  sp_json_open_object (json, key, SP_JSON_LINES);
  for (guint total = 0; total < SP_N_TOTALS; total++)
    sp_json_write_uint (json, sp_total_keys[total], cost->totals[total]);
  sp_json_write_double (json, "cycles", cost->cycles);
  if (measured_cycles > 0)
    sp_json_write_uint (json, "measured_cycles", measured_cycles);
  if (cost->profiler_cycles > 0)
    sp_json_write_double (json, "cycles_without_profiler", cost->cycles - cost->profiler_cycles);
  write_time (json, sp_document_get_evaluator (document));
  write_validation (json, document);
  sp_json_write_string (json, "bottleneck", bottleneck);
  sp_json_write_uint (json, "tasks", sp_placement_get_n_tasks (placement));
  sp_json_write_uint (json, "chips", sp_target_get_n_chips (sp_placement_get_target (placement)));
  sp_json_write_boolean (json, "complete", sp_cost_is_complete (cost));
  sp_json_write_boolean (json, "lower_bound", cost->is_lower_bound);
  sp_json_write_boolean (json, "traffic_known",
                         !sp_workload_is_traffic_unknown (sp_placement_get_workload (placement)));
  sp_json_close (json);
}
