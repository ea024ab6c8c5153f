/* Where the traffic goes, and when. */
#include <glib/gi18n-lib.h>

#include "model/api/sp-call-options.h"
#include "model/api/sp-questions.h"
#include "model/base/sp-error-private.h"
#include "model/target/sp-resource-ids.h"

static void
open_load (SpJsonWriter *json, const SpTarget *target, guint32 resource, guint64 bytes)
{
  static const char *const kinds[] = { [SP_RESOURCE_LINK] = "link",
                                       [SP_RESOURCE_INJECTION] = "port",
                                       [SP_RESOURCE_EJECTION] = "port",
                                       [SP_RESOURCE_BANK] = "bank",
                                       [SP_RESOURCE_CABLE] = "cable" };
  g_autofree char *id = sp_resource_get_id (target, resource);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  sp_json_write_string (json, "link", id);
  sp_json_write_string (json, "kind", kinds[sp_resource_decode (target, resource).kind]);
  sp_json_write_uint (json, "bytes", bytes);
}

static gboolean
find_phase (const SpWorkload *workload, const char *text, guint *index, GError **error)
{
  guint64 phase = 0;

  if (!sp_call_parse_count ("phase", text, 0, G_MAXUINT32, &phase, error))
    return FALSE;

  for (*index = 0; *index < sp_workload_get_n_phases (workload); ++*index)
    if (sp_workload_get_phase (workload, *index) == phase)
      return TRUE;

  return sp_invalid (error, _ ("nothing happens in phase %s"), text);
}

gboolean
sp_answer_loads (SpDocument *document, GHashTable *options, SpResult *result, GError **error)
{
  const SpEvaluator *evaluator = sp_document_get_evaluator (document);
  const SpTarget *target = sp_document_get_target (document);
  const char *wanted = g_hash_table_lookup (options, "phase");
  guint phase = SP_ALL_PHASES;

  if (wanted != NULL && !find_phase (sp_document_get_workload (document), wanted, &phase, error))
    return FALSE;

  const guint64 *loads = sp_evaluator_get_loads (evaluator, phase);

  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  sp_json_open_array (result->json, "loads", SP_JSON_LINES);
  for (guint32 resource = 0; resource < target->resources.count; resource++)
    if (loads[resource] > 0)
      {
        open_load (result->json, target, resource, loads[resource]);
        sp_json_write_double (result->json, "utilisation",
                              sp_evaluator_get_utilisation (evaluator, phase, resource));
        sp_json_close (result->json);
      }
  sp_json_close (result->json);
  sp_json_close (result->json);
  return TRUE;
}

static int
compare_runs (gconstpointer a, gconstpointer b)
{
  return (int) ((const SpRun *) a)->first - (int) ((const SpRun *) b)->first;
}

/* Each resource once, though it may be in several runs. */
static void
write_route_loads (SpJsonWriter *json, const SpTarget *target, const SpRoute *route)
{
  g_autoptr (GHashTable) positions = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) loads = g_array_new (FALSE, FALSE, sizeof (SpRun));

  for (const SpRun *run = route->runs; run < route->runs + route->n_runs; run++)
    for (guint32 resource = run->first; run->bytes > 0 && resource < run->first + run->count; resource++)
      {
        guint ordinal = GPOINTER_TO_UINT (g_hash_table_lookup (positions, GUINT_TO_POINTER (resource)));

        if (ordinal == 0)
          {
            ordinal = g_array_append_vals (loads, &(SpRun){ resource, 1 }, 1)->len;
            g_hash_table_insert (positions, GUINT_TO_POINTER (resource), GUINT_TO_POINTER (ordinal));
          }
        g_array_index (loads, SpRun, ordinal - 1).bytes += run->bytes;
      }

  g_array_sort (loads, compare_runs);
  sp_json_open_array (json, "loads", SP_JSON_LINES);
  for (guint i = 0; i < loads->len; i++)
    {
      open_load (json, target, g_array_index (loads, SpRun, i).first, g_array_index (loads, SpRun, i).bytes);
      sp_json_close (json);
    }
  sp_json_close (json);
}

gboolean
sp_answer_route (SpDocument *document, GHashTable *options, SpResult *result, GError **error)
{
  const SpPlacement *placement = sp_document_get_placement (document);
  const SpWorkload *workload = placement->workload;
  gboolean is_flow = g_hash_table_contains (options, "flow");
  const char *key = is_flow ? "flow" : "collective";
  g_autoptr (SpRoute) route = sp_route_new ();
  guint64 index = 0;

  if (g_hash_table_size (options) != 1)
    return sp_invalid (error, _ ("give either a “flow” or a “collective”"));
  if (!sp_call_parse_count (key, g_hash_table_lookup (options, key), 0, G_MAXUINT32, &index, error))
    return FALSE;
  if (index >= (is_flow ? sp_workload_get_n_flows (workload) : sp_workload_get_n_collectives (workload)))
    return sp_invalid (error, is_flow ? _ ("there is no flow %u") : _ ("there is no collective %u"),
                       (guint) index);

  if (is_flow)
    sp_route_flow (route, placement, sp_workload_flow (workload, (guint) index));
  else
    sp_route_collective (route, placement, sp_workload_collective (workload, (guint) index));

  sp_json_open_object (result->json, NULL, SP_JSON_LINES);
  sp_json_write_uint (result->json, "hops", route->hops);
  sp_json_write_double (result->json, "latency_cycles", route->latency);
  sp_json_write_uint (result->json, "byte_hops", route->byte_hops);
  sp_json_write_uint (result->json, "chip_link_bytes", route->chip_link_bytes);
  sp_json_write_boolean (result->json, "no_route", (route->faults & 1U << SP_FAULT_NO_ROUTE) != 0);
  write_route_loads (result->json, placement->target, route);
  sp_json_close (result->json);
  return TRUE;
}

static void
write_activity (SpJsonWriter *json,
                const SpPlacement *placement,
                const SpSchedule *schedule,
                guint32 index,
                gboolean is_critical)
{
  const SpActivity *activity = &schedule->dependencies->activities[index];
  const SpTiming *timing = &schedule->timings[index];
  gboolean is_step = activity->kind == SP_ACTIVITY_STEP;
  g_autofree char *limit = !is_step && timing->limit != SP_NO_RESOURCE
                               ? sp_resource_get_id (placement->target, timing->limit)
                               : NULL;

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  if (is_step)
    {
      sp_json_write_string (json, "task", sp_workload_get_task_name (placement->workload, activity->index));
      sp_json_write_uint (json, "step", activity->step);
    }
  else
    sp_json_write_uint (json, activity->kind == SP_ACTIVITY_FLOW ? "flow" : "collective", activity->index);

  sp_json_write_double (json, "ready", timing->ready);
  sp_json_write_double (json, "start", timing->start);
  sp_json_write_double (json, "end", timing->end);
  sp_json_write_boolean (json, "critical", is_critical);
  if (limit != NULL)
    sp_json_write_string (json, "limit", limit);
  sp_json_close (json);
}

static void
write_activities (SpJsonWriter *json, const SpPlacement *placement, const SpSchedule *schedule, guint phase)
{
  const guint32 *span = &schedule->dependencies->first_of_phase[phase];
  g_autoptr (GArray) path = sp_schedule_find_critical_path (schedule, phase);
  g_autofree guint8 *is_critical = g_new0 (guint8, span[1] - span[0] + 1);

  for (guint i = 0; i < path->len; i++)
    is_critical[g_array_index (path, guint32, i) - span[0]] = TRUE;
  for (guint32 activity = span[0]; activity < span[1]; activity++)
    write_activity (json, placement, schedule, activity, is_critical[activity - span[0]]);
}

gboolean
sp_answer_schedule (SpDocument *document, GHashTable *options, SpResult *result, GError **error)
{
  const SpEvaluator *evaluator = sp_document_get_evaluator (document);
  const SpWorkload *workload = sp_document_get_workload (document);
  const SpSchedule *schedule = sp_evaluator_get_schedule (evaluator);
  SpJsonWriter *json = result->json;

  sp_json_open_object (json, NULL, SP_JSON_LINES);
  sp_json_open_array (json, "phases", SP_JSON_LINES);
  for (guint phase = 0; phase < sp_workload_get_n_phases (workload); phase++)
    {
      sp_json_open_object (json, NULL, SP_JSON_LINES);
      sp_json_write_uint (json, "phase", sp_workload_get_phase (workload, phase));
      sp_json_write_uint (json, "repeats", sp_workload_get_phase_note (workload, phase)->repeats);
      sp_json_write_double (json, "cycles", sp_evaluator_get_cycles (evaluator, phase));
      sp_json_open_array (json, "activities", SP_JSON_LINES);
      if (schedule != NULL)
        write_activities (json, sp_document_get_placement (document), schedule, phase);
      sp_json_close (json);
      sp_json_close (json);
    }
  sp_json_close (json);
  sp_json_close (json);
  return TRUE;
}
