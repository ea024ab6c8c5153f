#include "model/formats/native/sp-site-json.h"
#include "model/formats/native/sp-workload-json.h"
#include "model/target/sp-target-private.h"

typedef struct
{
  const SpWorkload *workload;
  JsonNode *extras;
  SpJsonWriter *json;
} Writer;

static void
write_endpoint (const Writer *self, const char *key, const char *scope, SpEndpoint endpoint)
{
  SpJsonWriter *json = self->json;

  if (endpoint.kind == SP_ENDPOINT_TASK)
    {
      sp_json_write_string (json, key, sp_workload_task (self->workload, endpoint.index)->name);
      return;
    }

  sp_json_open_object (json, key, SP_JSON_COMPACT);
  if (endpoint.kind == SP_ENDPOINT_TILE)
    {
      sp_json_write_string (json, "tile", sp_tile_kind_names[endpoint.port]);
      sp_json_write_uint (json, "index", endpoint.index);
    }
  else if (endpoint.index == SP_ALL_BANKS)
    sp_json_write_string (json, "memory", "all");
  else
    sp_json_write_uint (json, "memory", endpoint.index);

  if (endpoint.kind == SP_ENDPOINT_MEMORY && endpoint.port != 0)
    sp_json_write_uint (json, "port", endpoint.port);
  if (endpoint.chip != SP_LOCAL_CHIP)
    sp_json_write_uint (json, "chip", endpoint.chip);
  sp_extras_close_object (self->extras, scope, json);
}

static void
write_legs (const Writer *self, const SpFlowDetail *detail)
{
  sp_json_open_array (self->json, "legs", SP_JSON_COMPACT);
  for (guint i = 0; i < detail->n_legs; i++)
    {
      const SpLeg *leg = &g_array_index (self->workload->stated.legs, SpLeg, detail->first_leg + i);
      SpScope scope = sp_scope_of_element ("legs", i);

      sp_json_open_object (self->json, NULL, SP_JSON_COMPACT);
      sp_json_write_uint (self->json, "chip", leg->chip);
      sp_json_write_uint (self->json, "noc", leg->noc);
      if (!leg->is_last)
        sp_json_write_router (self->json, "exit", leg->exit);
      if (leg->is_shared)
        sp_json_write_boolean (self->json, "shared", TRUE);
      sp_extras_close_object (self->extras, scope.text, self->json);
    }
  sp_json_close (self->json);
}

/* A trace's reads go under "recorded", where version 1 knows them. */
static gboolean
is_recorded (const SpFlow *flow, const SpFlowDetail *detail)
{
  return detail->stream != NULL || detail->is_ordered || flow->recorded_on_chip || detail->n_legs > 0;
}

/* Version 1 knew one way, with one leg on each chip. */
static gboolean
has_plain_legs (const SpWorkload *workload, const SpFlowDetail *detail)
{
  for (guint i = 0; i + 1 < detail->n_legs; i++)
    {
      const SpLeg *leg = &g_array_index (workload->stated.legs, SpLeg, detail->first_leg + i);

      if (leg->is_last || leg->is_shared || leg->chip == leg[1].chip)
        return FALSE;
    }

  return TRUE;
}

static gboolean
has_plain_timing (const SpWorkload *self)
{
  for (guint i = 0; i < self->phases->len; i++)
    {
      const SpPhaseNote *note = sp_workload_get_phase_note (self, i);

      if (note->repeats != 1 || note->operations > 0 || note->is_host)
        return FALSE;
    }

  for (SpTaskId task = 0; task < self->stated.tasks->len; task++)
    if (sp_workload_task (self, task)->phase != 0)
      return FALSE;

  return self->stated.schedule == SP_SCHEDULE_CONCURRENT && self->stated.iterations == 1
         && self->stated.steps->len == 0 && self->stated.decode.users == 0;
}

guint
sp_workload_get_version (const SpWorkload *self)
{
  if (!has_plain_timing (self))
    return 2;

  for (guint i = 0; i < self->stated.matmuls->len; i++)
    if (sp_workload_matmul (self, i)->sharing == SP_SHARING_FORWARD)
      return 2;

  for (guint i = 0; i < self->stated.rules->len; i++)
    if (!sp_workload_rule (self, i)->is_implied)
      return 2;

  for (guint i = 0; i < self->stated.collectives->len; i++)
    {
      const SpCollective *collective = sp_workload_collective (self, i);

      if (collective->kind != SP_COLLECTIVE_STAGE || collective->topology != SP_BY_QUICKER
          || collective->links > 1 || collective->phase != 0)
        return 2;
    }

  for (guint i = 0; i < self->n_stated_flows; i++)
    {
      const SpFlow *flow = sp_workload_flow (self, i);
      const SpFlowDetail *detail = sp_workload_detail (self, flow);

      if (flow->is_linked || flow->links > 1 || (flow->is_read && !is_recorded (flow, detail))
          || !has_plain_legs (self, detail))
        return 2;
    }

  return 1;
}

static void
write_recorded (const Writer *self, const SpFlow *flow, const SpFlowDetail *detail)
{
  SpJsonWriter *json = self->json;

  if (!is_recorded (flow, detail) && !sp_extras_have (self->extras, "recorded"))
    return;

  sp_json_open_object (json, "recorded", SP_JSON_COMPACT);
  if (detail->stream != NULL)
    sp_json_write_string (json, "stream", detail->stream);
  if (detail->is_ordered)
    {
      sp_json_write_uint (json, "batch", detail->batch);
      sp_json_write_uint (json, "first_call", detail->first_call);
      sp_json_write_uint (json, "last_call", detail->last_call);
    }
  if (flow->is_read && is_recorded (flow, detail))
    sp_json_write_boolean (json, "read", TRUE);
  if (flow->recorded_on_chip)
    sp_json_write_boolean (json, "on_chip", TRUE);
  if (detail->n_legs > 0)
    write_legs (self, detail);
  sp_extras_close_object (self->extras, "recorded", json);
}

void
sp_workload_write_flow (const SpWorkload *self,
                        const SpFlow *flow,
                        const SpFlowDetail *detail,
                        SpJsonWriter *json)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (detail->extra);
  Writer writer = { self, extras, json };

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  write_endpoint (&writer, "from", "from", flow->from);
  sp_json_open_array (json, "to", SP_JSON_COMPACT);
  for (guint i = 0; i < flow->n_destinations; i++)
    write_endpoint (&writer, NULL, "to", sp_workload_destinations (self, flow)[i]);
  sp_json_close (json);

  sp_json_write_uint (json, "bytes", flow->bytes);
  if (flow->messages != 1)
    sp_json_write_uint (json, "messages", flow->messages);
  if (flow->noc != 0)
    sp_json_write_uint (json, "noc", flow->noc);
  if (flow->phase != 0)
    sp_json_write_uint (json, "phase", flow->phase);
  if (flow->is_read && !is_recorded (flow, detail))
    sp_json_write_boolean (json, "read", TRUE);
  if (flow->is_linked)
    sp_json_write_boolean (json, "linked", TRUE);
  if (flow->links > 1)
    sp_json_write_uint (json, "links", flow->links);
  sp_workload_write_handover (&detail->steps, json);
  if (flow->is_carried)
    sp_json_write_boolean (json, "carried", TRUE);
  if (detail->label != NULL)
    sp_json_write_string (json, "label", detail->label);
  write_recorded (&writer, flow, detail);
  sp_extras_close_object (extras, "", json);
}

static void
write_task_names (const SpWorkload *self,
                  const char *key,
                  const SpTaskId *tasks,
                  guint n_tasks,
                  SpJsonWriter *json)
{
  sp_json_open_array (json, key, SP_JSON_COMPACT);
  for (guint i = 0; i < n_tasks; i++)
    sp_json_write_string (json, NULL, sp_workload_task (self, tasks[i])->name);
  sp_json_close (json);
}

void
sp_workload_write_collective (const SpWorkload *self, const SpCollective *collective, SpJsonWriter *json)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (collective->extra);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  if (collective->name != NULL)
    sp_json_write_string (json, "name", collective->name);
  if (collective->kind != SP_COLLECTIVE_STAGE)
    sp_json_write_string (json, "kind", sp_collective_kind_names[collective->kind]);
  write_task_names (self, "members", sp_workload_members (self, collective->members),
                    collective->members.count, json);
  sp_json_write_uint (json, "bytes", collective->bytes);
  if (collective->topology != SP_BY_QUICKER)
    sp_json_write_string (json, "topology", sp_collective_topology_names[collective->topology]);
  if (collective->links > 1)
    sp_json_write_uint (json, "links", collective->links);
  if (collective->phase != 0)
    sp_json_write_uint (json, "phase", collective->phase);
  sp_workload_write_handover (&collective->steps, json);
  sp_extras_close_object (extras, "", json);
}

static void
write_sharing (const SpMatmul *matmul, JsonNode *extras, SpJsonWriter *json)
{
  static const char *const names[SP_N_SHARINGS] = {
    [SP_SHARING_NONE] = "None", [SP_SHARING_MULTICAST] = "Multicast", [SP_SHARING_FORWARD] = "Forward"
  };

  if (names[matmul->sharing] != NULL)
    {
      sp_json_write_string (json, "sharing", names[matmul->sharing]);
      return;
    }

  sp_json_open_object (json, "sharing", SP_JSON_COMPACT);
  sp_json_open_object (json, "PerCoreBlock", SP_JSON_COMPACT);
  sp_json_write_uint (json, "grid_x", matmul->grid_x);
  sp_json_write_uint (json, "grid_y", matmul->grid_y);
  sp_extras_close_object (extras, "block", json);
  sp_extras_close_object (extras, "sharing", json);
}

void
sp_workload_write_matmul (const SpWorkload *self, const SpMatmul *matmul, SpJsonWriter *json)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (matmul->extra);
  const SpTaskId *row = sp_workload_members (self, matmul->tasks);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  if (matmul->name != NULL)
    sp_json_write_string (json, "name", matmul->name);
  sp_json_write_uint (json, "mt", matmul->mt);
  sp_json_write_uint (json, "nt", matmul->nt);
  sp_json_write_uint (json, "kt", matmul->kt);
  sp_json_write_uint (json, "tile_bytes", matmul->tile_bytes);

  sp_json_open_array (json, "tasks", SP_JSON_COMPACT);
  for (guint y = 0; y < matmul->grid_y; y++, row += matmul->grid_x)
    write_task_names (self, NULL, row, matmul->grid_x, json);
  sp_json_close (json);

  write_sharing (matmul, extras, json);
  sp_extras_close_object (extras, "", json);
}
