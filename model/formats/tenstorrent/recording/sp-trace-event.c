#include "model/formats/tenstorrent/recording/sp-trace-event.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"

#define MAX_NAMES 1024
#define MAX_LIST_LENGTH 256 /* of a path, and of one packet's payloads */

typedef struct
{
  const char *name;
  SpEventKind kind;
  SpQueue queue;
} EventType;

static const EventType event_types[] = {
  { "READ", SP_EVENT_TRANSFER, SP_QUEUE_READ },
  { "READ_SET_STATE", SP_EVENT_SET_STATE, SP_QUEUE_READ },
  { "READ_DRAM_SHARDED_SET_STATE", SP_EVENT_SET_STATE, SP_QUEUE_READ },
  { "READ_WITH_STATE", SP_EVENT_WITH_STATE, SP_QUEUE_READ },
  { "READ_WITH_STATE_AND_TRID", SP_EVENT_WITH_STATE, SP_QUEUE_READ },
  { "READ_DRAM_SHARDED_WITH_STATE", SP_EVENT_WITH_STATE, SP_QUEUE_READ },
  { "READ_BARRIER_END", SP_EVENT_BARRIER, SP_QUEUE_READ },
  { "READ_BARRIER_WITH_TRID", SP_EVENT_ID_BARRIER, SP_QUEUE_READ },
  { "WRITE", SP_EVENT_TRANSFER, SP_QUEUE_WRITE },
  { "WRITE_", SP_EVENT_TRANSFER, SP_QUEUE_WRITE },
  { "WRITE_INLINE", SP_EVENT_TRANSFER, SP_QUEUE_WRITE },
  { "WRITE_WITH_TRID", SP_EVENT_TRANSFER, SP_QUEUE_WRITE },
  { "WRITE_MULTICAST", SP_EVENT_MULTICAST, SP_QUEUE_WRITE },
  { "WRITE_SET_STATE", SP_EVENT_SET_STATE, SP_QUEUE_WRITE },
  { "WRITE_WITH_STATE", SP_EVENT_WITH_STATE, SP_QUEUE_WRITE },
  { "WRITE_WITH_TRID_SET_STATE", SP_EVENT_SET_STATE, SP_QUEUE_TAGGED_WRITE },
  { "WRITE_WITH_TRID_WITH_STATE", SP_EVENT_WITH_STATE, SP_QUEUE_TAGGED_WRITE },
  { "WRITE_BARRIER_END", SP_EVENT_BARRIER, SP_QUEUE_WRITE },
  { "WRITE_BARRIER_WITH_TRID", SP_EVENT_ID_BARRIER, SP_QUEUE_WRITE },
  { "FULL_BARRIER", SP_EVENT_BARRIER, SP_QUEUE_ALL },
  { "FABRIC_UNICAST_WRITE", SP_EVENT_FABRIC_WRITE, SP_QUEUE_WRITE },
  { "FABRIC_UNICAST_SCATTER_WRITE", SP_EVENT_FABRIC_WRITE, SP_QUEUE_WRITE },
  { "FABRIC_FUSED_UNICAST_ATOMIC_INC", SP_EVENT_FABRIC_WRITE, SP_QUEUE_WRITE },
  { "FABRIC_UNICAST_INLINE_WRITE", SP_EVENT_FABRIC_SIGNAL, SP_QUEUE_WRITE },
  { "FABRIC_UNICAST_ATOMIC_INC", SP_EVENT_FABRIC_SIGNAL, SP_QUEUE_WRITE },
  { "SEMAPHORE_INC", SP_EVENT_SEMAPHORE, SP_QUEUE_WRITE },
  { "SEMAPHORE_SET", SP_EVENT_SEMAPHORE, SP_QUEUE_WRITE },
  { "SEMAPHORE_SET_REMOTE", SP_EVENT_SEMAPHORE, SP_QUEUE_WRITE },
  { "SEMAPHORE_SET_MULTICAST", SP_EVENT_SEMAPHORE, SP_QUEUE_WRITE },
  { "SEMAPHORE_INC_MULTICAST", SP_EVENT_SEMAPHORE, SP_QUEUE_WRITE },
  { "SEMAPHORE_WAIT", SP_EVENT_SEMAPHORE, SP_QUEUE_WRITE },
  { "READ_BARRIER_START", SP_EVENT_NO_DATA, SP_QUEUE_READ },
  { "READ_SET_TRID", SP_EVENT_SET_ID, SP_QUEUE_READ },
  { "WRITE_SET_TRID", SP_EVENT_SET_ID, SP_QUEUE_WRITE },
  { "WRITE_FLUSH_WITH_TRID", SP_EVENT_NO_DATA, SP_QUEUE_WRITE },
  { "WRITE_BARRIER_START", SP_EVENT_NO_DATA, SP_QUEUE_WRITE },
  { "WRITE_FLUSH", SP_EVENT_NO_DATA, SP_QUEUE_WRITE },
  { "ATOMIC_BARRIER", SP_EVENT_NO_DATA, SP_QUEUE_WRITE },
};

void
sp_trace_event_init (SpTraceEvent *self)
{
  *self = (SpTraceEvent){
    .payloads = g_array_new (FALSE, FALSE, sizeof (SpPayload)),
    .path = g_array_new (FALSE, FALSE, sizeof (SpSegment)),
    .names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };

  for (guint i = 0; i < G_N_ELEMENTS (event_types); i++)
    g_hash_table_insert (self->names, g_strdup (event_types[i].name), GUINT_TO_POINTER (i + 1));
}

void
sp_trace_event_clear (SpTraceEvent *self)
{
  g_clear_pointer (&self->payloads, g_array_unref);
  g_clear_pointer (&self->path, g_array_unref);
  g_clear_pointer (&self->names, g_hash_table_unref);
}

guint16
sp_trace_read_coordinate (SpJsonReader *json)
{
  return (guint16) sp_json_read_int (json, -1, SP_NO_COORDINATE - 1);
}

SpChipId
sp_trace_read_chip (SpJsonReader *json)
{
  return (SpChipId) sp_json_read_uint (json, SP_MAX_CHIPS - 1);
}

guint8
sp_trace_read_noc (SpJsonReader *json)
{
  static const char *const names[] = { "NOC_0", "NOC_1" };

  return (guint8) sp_json_read_choice (json, names, G_N_ELEMENTS (names));
}

/* Sets @name to the one copy of the next string, and returns the event type that it names, if any. */
static const EventType *
read_name (SpTraceEvent *self, SpJsonReader *json, const char **name)
{
  const char *text = sp_json_read_string (json);
  gpointer copy = NULL;
  gpointer type = NULL;

  if (!g_hash_table_lookup_extended (self->names, text, &copy, &type))
    {
      copy = g_strdup (text);
      g_hash_table_insert (self->names, copy, NULL);
      if (g_hash_table_size (self->names) > MAX_NAMES)
        sp_json_fail (json, SP_ERROR_LIMIT, _ ("a trace may name at most %d processors and event types"),
                      MAX_NAMES);
    }

  *name = copy;
  return type != NULL ? &event_types[GPOINTER_TO_UINT (type) - 1] : NULL;
}

static void
read_type (SpTraceEvent *self, SpJsonReader *json)
{
  const EventType *type = read_name (self, json, &self->type);

  self->kind = type != NULL ? type->kind : SP_EVENT_UNKNOWN;
  self->queue = type != NULL ? type->queue : SP_QUEUE_WRITE;
}

static void
append_limited (GArray *list, gconstpointer item, SpJsonReader *json)
{
  if (list->len == MAX_LIST_LENGTH)
    sp_json_fail (json, SP_ERROR_LIMIT, _ ("this list may have at most %d entries"), MAX_LIST_LENGTH);
  else
    g_array_append_vals (list, item, 1);
}

/* The last size of a scatter is the packet's capped size less the others, and so can be negative. */
static guint64
read_payload_bytes (SpJsonReader *json)
{
  gint64 bytes = sp_json_read_int (json, G_MININT32, G_MAXINT64);

  return (guint64) MAX (bytes, 0);
}

static void
read_payload (GArray *payloads, SpJsonReader *json)
{
  enum
  {
    KEY_DX,
    KEY_DY,
    KEY_BYTES
  };
  static const char *const keys[] = { "dx", "dy", "num_bytes", NULL };
  SpPayload payload = { SP_NO_ROUTER, 0 };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == KEY_DX)
      payload.tile.x = sp_trace_read_coordinate (json);
    else if (key == KEY_DY)
      payload.tile.y = sp_trace_read_coordinate (json);
    else if (key == KEY_BYTES)
      payload.bytes = read_payload_bytes (json);
    else
      sp_json_skip (json);

  append_limited (payloads, &payload, json);
}

/* The older layout ends a segment at "segment_end_*", and the newer at "forward_*". */
static void
read_segment (GArray *path, SpJsonReader *json)
{
  enum
  {
    KEY_DEVICE,
    KEY_NOC,
    KEY_START_X,
    KEY_START_Y,
    KEY_END_X,
    KEY_END_Y,
    KEY_FORWARD_X,
    KEY_FORWARD_Y,
    KEY_PARENT,
    KEY_WRITES
  };
  static const char *const keys[] = { "device",
                                      "noc",
                                      "segment_start_x",
                                      "segment_start_y",
                                      "segment_end_x",
                                      "segment_end_y",
                                      "forward_x",
                                      "forward_y",
                                      "parent_id",
                                      "local_writes",
                                      NULL };
  SpSegment segment = { .start = SP_NO_ROUTER, .end = SP_NO_ROUTER, .parent = (int) path->len - 1 };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == KEY_DEVICE)
      segment.chip = sp_trace_read_chip (json);
    else if (key == KEY_NOC)
      segment.noc = sp_trace_read_noc (json);
    else if (key == KEY_START_X)
      segment.start.x = sp_trace_read_coordinate (json);
    else if (key == KEY_START_Y)
      segment.start.y = sp_trace_read_coordinate (json);
    else if (key == KEY_END_X || key == KEY_FORWARD_X)
      segment.end.x = sp_trace_read_coordinate (json);
    else if (key == KEY_END_Y || key == KEY_FORWARD_Y)
      segment.end.y = sp_trace_read_coordinate (json);
    else if (key == KEY_PARENT)
      segment.parent = (int) sp_json_read_int (json, -1, (gint64) path->len - 1);
    else
      sp_json_skip (json);

  for (int key = KEY_DEVICE; key <= KEY_START_Y; key++)
    sp_json_require (json, key);
  segment.delivers = sp_json_had (json, KEY_WRITES);
  segment.may_misplace_arrival = sp_json_had (json, KEY_FORWARD_X);
  append_limited (path, &segment, json);
}

static void
read_list (GArray *list, SpJsonReader *json, void (*read_item) (GArray *, SpJsonReader *))
{
  sp_json_begin_array (json);
  while (sp_json_next_element (json))
    read_item (list, json);
}

static void
read_multiplexer (SpTraceEvent *self, SpJsonReader *json)
{
  enum
  {
    KEY_X,
    KEY_Y,
    KEY_NOC
  };
  static const char *const keys[] = { "x", "y", "noc", NULL };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == KEY_X)
      self->multiplexer.x = sp_trace_read_coordinate (json);
    else if (key == KEY_Y)
      self->multiplexer.y = sp_trace_read_coordinate (json);
    else if (key == KEY_NOC)
      self->multiplexer_noc = sp_trace_read_noc (json);
    else
      sp_json_skip (json);

  for (int key = 0; keys[key] != NULL; key++)
    sp_json_require (json, key);
}

static void
read_fabric_send (SpTraceEvent *self, SpJsonReader *json)
{
  enum
  {
    KEY_CHANNEL,
    KEY_HOPS,
    KEY_START_DISTANCE,
    KEY_RANGE,
    KEY_PATH,
    KEY_NORTH_SOUTH,
    KEY_EAST,
    KEY_WEST,
    KEY_IS_MULTICAST,
    KEY_MULTIPLEXER
  };
  static const char *const keys[] = { "eth_chan", "hops",   "start_distance", "range",      "path", "ns_hops",
                                      "e_hops",   "w_hops", "is_mcast",       "fabric_mux", NULL };
  guint *const counts[] = { &self->mesh.north_south, &self->mesh.east, &self->mesh.west };

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (sp_json_skip_null (json))
      continue;
    else if (key == KEY_CHANNEL)
      self->channel = (int) sp_json_read_int (json, -1, G_MAXUINT8);
    else if (key == KEY_HOPS || key == KEY_START_DISTANCE)
      self->first_hop = (guint) sp_json_read_uint (json, MAX_LIST_LENGTH);
    else if (key == KEY_RANGE)
      self->n_receivers = (guint) sp_json_read_uint (json, MAX_LIST_LENGTH);
    else if (key == KEY_PATH)
      read_list (self->path, json, read_segment);
    else if (key >= KEY_NORTH_SOUTH && key <= KEY_WEST)
      *counts[key - KEY_NORTH_SOUTH] = (guint) sp_json_read_uint (json, MAX_LIST_LENGTH);
    else if (key == KEY_IS_MULTICAST)
      self->mesh.is_multicast = sp_json_read_boolean (json);
    else if (key == KEY_MULTIPLEXER)
      read_multiplexer (self, json);
    else
      sp_json_skip (json);

  self->is_on_mesh = self->mesh.north_south + self->mesh.east + self->mesh.west > 0;

  /* The fabric had moved to NoC 1 by the time that the profiler wrote distances. */
  self->forwarding_noc = sp_json_had (json, KEY_START_DISTANCE) || self->is_on_mesh ? 1 : 0;
}

/* In the profiler's order. Keys that are skipped are listed too, as that is quicker than an unknown key. */
enum
{
  EVENT_PROC,
  EVENT_NOC,
  EVENT_VC,
  EVENT_SX,
  EVENT_SY,
  EVENT_DX,
  EVENT_DY,
  EVENT_BYTES,
  EVENT_TYPE,
  EVENT_TIMESTAMP,
  EVENT_DELTA,
  EVENT_SOURCE_DEVICE,
  EVENT_DESTINATION_DEVICE,
  EVENT_START_X,
  EVENT_START_Y,
  EVENT_END_X,
  EVENT_END_Y,
  EVENT_FABRIC_SEND,
  EVENT_PAYLOADS,
  EVENT_ZONE,
  EVENT_ZONE_PHASE,
};

static const char *const event_keys[] = { "proc",
                                          "noc",
                                          "vc",
                                          "sx",
                                          "sy",
                                          "dx",
                                          "dy",
                                          "num_bytes",
                                          "type",
                                          "timestamp",
                                          "kernel_start_delta",
                                          "src_device_id",
                                          "dst_device_id",
                                          "mcast_start_x",
                                          "mcast_start_y",
                                          "mcast_end_x",
                                          "mcast_end_y",
                                          "fabric_send",
                                          "dst",
                                          "zone",
                                          "zone_phase",
                                          "op_name",
                                          "run_id",
                                          "run_host_id",
                                          NULL };

/* The profiler came to write ZONE_START for "begin" after it had stopped mirroring. */
static SpProfilerAge
read_age (SpJsonReader *json)
{
  const char *phase;

  if (sp_json_peek (json) != SP_JSON_STRING)
    {
      sp_json_skip (json);
      return SP_PROFILER_UNKNOWN;
    }

  phase = sp_json_read_string (json);
  if (g_str_equal (phase, "begin") || g_str_equal (phase, "end"))
    return SP_PROFILER_OLD;

  return g_str_has_prefix (phase, "ZONE_") ? SP_PROFILER_NEW : SP_PROFILER_UNKNOWN;
}

static void
read_member (SpTraceEvent *self, SpJsonReader *json, int key)
{
  switch (key)
    {
    case EVENT_PROC:
      read_name (self, json, &self->processor);
      break;
    case EVENT_NOC:
      self->noc = sp_trace_read_noc (json);
      break;
    case EVENT_SX:
      self->core.x = sp_trace_read_coordinate (json);
      break;
    case EVENT_SY:
      self->core.y = sp_trace_read_coordinate (json);
      break;
    case EVENT_DX:
      self->remote.tile.x = sp_trace_read_coordinate (json);
      break;
    case EVENT_DY:
      self->remote.tile.y = sp_trace_read_coordinate (json);
      break;
    case EVENT_BYTES:
      self->remote.bytes = sp_json_read_uint (json, G_MAXUINT64);
      self->has_size = TRUE;
      break;
    case EVENT_TYPE:
      read_type (self, json);
      break;
    case EVENT_TIMESTAMP:
      self->timestamp = (gint64) sp_json_read_uint (json, G_MAXINT64);
      break;
    case EVENT_SOURCE_DEVICE:
      self->chip = sp_trace_read_chip (json);
      break;
    case EVENT_DESTINATION_DEVICE:
      self->remote_chip = (SpChipId) sp_json_read_int (json, -1, SP_MAX_CHIPS - 1);
      break;
    case EVENT_START_X:
    case EVENT_END_X:
      self->corners[key == EVENT_END_X].x = sp_trace_read_coordinate (json);
      break;
    case EVENT_START_Y:
    case EVENT_END_Y:
      self->corners[key == EVENT_END_Y].y = sp_trace_read_coordinate (json);
      break;
    case EVENT_FABRIC_SEND:
      read_fabric_send (self, json);
      break;
    case EVENT_ZONE_PHASE:
      self->age = read_age (json);
      break;
    case EVENT_PAYLOADS:
      read_list (self->payloads, json, read_payload);
      break;
    default:
      sp_json_skip (json);
    }
}

static void
reset (SpTraceEvent *self)
{
  *self = (SpTraceEvent){
    .kind = SP_EVENT_MARKER,
    .remote_chip = G_MAXUINT16,
    .core = SP_NO_ROUTER,
    .remote = { SP_NO_ROUTER, 0 },
    .corners = { SP_NO_ROUTER, SP_NO_ROUTER },
    .noc = SP_NO_NOC,
    .timestamp = -1,
    .payloads = self->payloads->len > 0 ? g_array_set_size (self->payloads, 0) : self->payloads,
    .path = self->path->len > 0 ? g_array_set_size (self->path, 0) : self->path,
    .channel = -1,
    .n_receivers = 1,
    .multiplexer = SP_NO_ROUTER,
    .names = self->names,
  };
}

gboolean
sp_trace_event_read (SpTraceEvent *self, SpJsonReader *json)
{
  reset (self);

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, event_keys, &key);)
    if (!sp_json_skip_null (json))
      read_member (self, json, key);

  if (self->kind != SP_EVENT_MARKER)
    {
      sp_json_require (json, EVENT_SX);
      sp_json_require (json, EVENT_SY);
    }
  else if (!sp_json_had (json, EVENT_ZONE)
           && (!sp_json_had (json, EVENT_PROC) || sp_json_had (json, EVENT_BYTES)))
    sp_json_fail (json, SP_ERROR_INVALID, _ ("expected a trace event, with a “type” or a “zone”"));

  if (self->remote_chip == G_MAXUINT16)
    self->remote_chip = self->chip;
  self->packet_bytes = self->remote.bytes;
  for (guint i = 0; !self->has_size && i < self->payloads->len; i++)
    self->packet_bytes += g_array_index (self->payloads, SpPayload, i).bytes;
  self->has_size |= self->payloads->len > 0;
  if (self->payloads->len > 0 && !sp_router_is_stated (self->remote.tile))
    self->remote = g_array_index (self->payloads, SpPayload, 0);
  if (self->payloads->len == 0
      && (self->kind == SP_EVENT_FABRIC_WRITE || self->kind == SP_EVENT_FABRIC_SIGNAL))
    g_array_append_val (self->payloads, self->remote);

  return !sp_json_failed (json);
}
