#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/native/sp-site-json.h"
#include "model/formats/native/sp-workload-json.h"
#include "model/target/sp-target-private.h"

static guint32
read_bank (SpJsonReader *json)
{
  static const char *const all[] = { "all" };

  if (sp_json_peek (json) == SP_JSON_NUMBER)
    return (guint32) sp_json_read_uint (json, SP_MAX_BANKS - 1);
  if (sp_json_peek (json) != SP_JSON_STRING)
    sp_json_fail_expected (json, _ ("the index of a bank, or “all”"));

  sp_json_read_choice (json, all, 1);
  return SP_ALL_BANKS;
}

static SpEndpoint
read_fixed_endpoint (SpWorkloadReader *self, const char *scope)
{
  enum
  {
    MEMORY,
    PORT,
    TILE,
    INDEX,
    CHIP
  };
  static const char *const keys[] = { "memory", "port", "tile", "index", "chip", NULL };
  SpJsonReader *json = self->json;
  SpEndpoint memory = sp_endpoint_memory (0, 0, SP_LOCAL_CHIP);
  SpEndpoint tile = { .kind = SP_ENDPOINT_TILE, .chip = SP_LOCAL_CHIP };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == MEMORY)
      memory.index = read_bank (json);
    else if (key == PORT)
      memory.port = (guint8) sp_json_read_uint (json, G_MAXUINT8);
    else if (key == TILE)
      tile.port = (guint8) sp_json_read_choice (json, sp_tile_kind_names, SP_N_TILE_KINDS);
    else if (key == INDEX)
      tile.index = (guint32) sp_json_read_uint (json, G_MAXUINT16);
    else if (key == CHIP)
      memory.chip = tile.chip = (SpChipId) sp_json_read_uint (json, SP_MAX_CHIPS - 1);
    else
      sp_extras_keep (self->extras, json, scope, keys);

  if (!sp_json_had (json, TILE))
    sp_json_require (json, MEMORY);
  if (sp_json_had (json, TILE) || sp_json_had (json, INDEX))
    if (sp_json_had (json, MEMORY) || sp_json_had (json, PORT))
      sp_json_fail (json, SP_ERROR_INVALID,
                    _ ("expected either “memory” and “port” or “tile” and “index”, found some of each"));

  return sp_json_had (json, TILE) ? tile : memory;
}

static SpEndpoint
read_endpoint (SpWorkloadReader *self, const char *scope)
{
  if (sp_json_peek (self->json) == SP_JSON_OBJECT)
    return read_fixed_endpoint (self, scope);

  return sp_endpoint_task (sp_workload_read_task_name (self));
}

static void
read_destinations (SpWorkloadReader *self, GArray *to)
{
  gboolean has_fixed = FALSE;

  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, self->draft->destinations->len + to->len, SP_MAX_DESTINATIONS))
    {
      SpEndpoint endpoint = read_endpoint (self, "to");

      has_fixed |= endpoint.kind != SP_ENDPOINT_TASK;
      g_array_append_val (to, endpoint);
    }

  if (to->len == 0)
    sp_json_fail (self->json, SP_ERROR_INVALID, _ ("expected at least one destination, found an empty list"));
  else if (has_fixed && to->len > 1)
    sp_json_fail (self->json, SP_ERROR_INVALID, _ ("a memory or a tile must be a flow's only destination"));
}

static void
read_leg (SpWorkloadReader *self, guint index)
{
  enum
  {
    CHIP,
    NOC,
    EXIT,
    SHARED
  };
  static const char *const keys[] = { "chip", "noc", "exit", "shared", NULL };
  SpScope scope = sp_scope_of_element ("legs", index);
  SpLeg leg = { 0 };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == CHIP)
      leg.chip = (SpChipId) sp_json_read_uint (self->json, SP_MAX_CHIPS - 1);
    else if (key == NOC)
      leg.noc = (guint8) sp_json_read_uint (self->json, 1);
    else if (key == EXIT)
      leg.exit = sp_json_read_router (self->json);
    else if (key != SHARED)
      sp_extras_keep (self->extras, self->json, scope.text, keys);
    else if (!sp_extras_keep_inner_unless (self->extras, self->json, scope.text, SP_JSON_BOOLEAN, keys))
      leg.is_shared = sp_json_read_boolean (self->json) != FALSE;

  sp_json_require (self->json, CHIP);
  leg.is_last = !sp_json_had (self->json, EXIT);
  g_array_append_val (self->draft->legs, leg);
}

static void
read_legs (SpWorkloadReader *self, SpFlowDetail *detail)
{
  detail->first_leg = self->draft->legs->len;
  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, self->draft->legs->len, SP_MAX_DESTINATIONS))
    read_leg (self, detail->n_legs++);

  if (detail->n_legs > 0)
    g_array_index (self->draft->legs, SpLeg, self->draft->legs->len - 1).is_last = TRUE;
}

static void
read_recorded (SpWorkloadReader *self, SpFlow *flow, SpFlowDetail *detail)
{
  enum
  {
    STREAM,
    BATCH,
    FIRST_CALL,
    LAST_CALL,
    READ,
    ON_CHIP,
    LEGS
  };
  static const char *const keys[]
      = { "stream", "batch", "first_call", "last_call", "read", "on_chip", "legs", NULL };
  guint32 *const order[]
      = { [BATCH] = &detail->batch, [FIRST_CALL] = &detail->first_call, [LAST_CALL] = &detail->last_call };
  SpJsonReader *json = self->json;

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    switch (key)
      {
      case STREAM:
        detail->stream = sp_workload_read_text (self);
        break;
      case READ:
        flow->is_read |= (guint8) sp_json_read_boolean (json);
        break;
      case ON_CHIP:
        flow->recorded_on_chip = (guint8) sp_json_read_boolean (json);
        break;
      case LEGS:
        read_legs (self, detail);
        break;
      case SP_JSON_UNKNOWN_KEY:
        sp_extras_keep (self->extras, json, "recorded", keys);
        break;
      default:
        detail->is_ordered = TRUE;
        *order[key] = (guint32) sp_json_read_uint (json, G_MAXUINT32 - 1);
      }

  for (int key = BATCH; detail->is_ordered && key <= LAST_CALL; key++)
    sp_json_require (json, key);
  if (detail->first_call > detail->last_call)
    sp_json_fail (json, SP_ERROR_INVALID, _ ("“first_call” comes after “last_call”"));
}

/* @to is scratch space. */
static void
read_flow (SpWorkloadReader *self, GArray *to)
{
  enum
  {
    FROM,
    TO,
    BYTES,
    MESSAGES,
    NOC,
    PHASE,
    LABEL,
    RECORDED,
    READ,
    LINKED,
    CARRIED,
    LINKS,
    FROM_STEP,
    TO_STEP
  };
  static const char *const keys[]
      = { "from", "to",     "bytes",   "messages", "noc",       "phase",   "label", "recorded",
          "read", "linked", "carried", "links",    "from_step", "to_step", NULL };
  SpJsonReader *json = self->json;
  SpFlow flow = { .messages = 1 };
  SpFlowDetail detail = { 0 };
  guint8 *const flags[]
      = { [READ] = &flow.is_read, [LINKED] = &flow.is_linked, [CARRIED] = &flow.is_carried };
  gboolean has_detail;

  g_array_set_size (to, 0);
  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == FROM)
      flow.from = read_endpoint (self, "from");
    else if (key == TO)
      read_destinations (self, to);
    else if (key == BYTES)
      flow.bytes = sp_json_read_uint (json, G_MAXUINT64);
    else if (key == MESSAGES)
      flow.messages = sp_json_read_uint (json, G_MAXUINT64);
    else if (key == NOC)
      flow.noc = (guint8) sp_json_read_uint (json, 1);
    else if (key == PHASE)
      flow.phase = (guint32) sp_json_read_uint (json, G_MAXUINT32);
    else if (key == LABEL && sp_json_peek (json) == SP_JSON_STRING)
      detail.label = sp_workload_read_text (self);
    else if (key == RECORDED && sp_json_peek (json) == SP_JSON_OBJECT)
      read_recorded (self, &flow, &detail);
    else if (key < READ)
      sp_extras_keep (self->extras, json, "", keys);
    else if (key == FROM_STEP)
      sp_workload_read_step_choice (self, &detail.steps.from, keys);
    else if (key == TO_STEP)
      sp_workload_read_step_choice (self, &detail.steps.to, keys);
    else if (!sp_workload_read_is (self, key == LINKS ? SP_JSON_NUMBER : SP_JSON_BOOLEAN, keys))
      continue;
    else if (key == LINKS)
      flow.links = sp_workload_read_links (self);
    else
      *flags[key] |= (guint8) sp_json_read_boolean (json);

  if (!sp_json_require (json, FROM) || !sp_json_require (json, TO) || !sp_json_require (json, BYTES))
    return;

  detail.extra = sp_workload_take_extra (self);
  has_detail = detail.label != NULL || detail.stream != NULL || detail.extra != NULL || detail.is_ordered
               || detail.n_legs > 0 || sp_handover_is_stated (&detail.steps);
  sp_workload_draft_append_flow (self->draft, &flow, (const SpEndpoint *) to->data, to->len,
                                 has_detail ? &detail : NULL);
}

void
sp_workload_read_flows (SpWorkloadReader *self)
{
  g_autoptr (GArray) to = g_array_new (FALSE, FALSE, sizeof (SpEndpoint));

  sp_json_begin_array (self->json);
  while (sp_json_next_within (self->json, self->draft->flows->len, SP_MAX_FLOWS))
    read_flow (self, to);
}
