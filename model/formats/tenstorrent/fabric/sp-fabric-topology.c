/* topology.json, in the layout that lists cables and in the later one that lists routing planes. */
#include "model/formats/tenstorrent/fabric/sp-fabric.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/common/sp-file-format.h"
#include "model/io/sp-input.h"

#define MAX_TOPOLOGY_BYTES (4 << 20)

/* Opposite directions differ in the lowest bit. */
enum
{
  NORTH,
  SOUTH,
  EAST,
  WEST,
  N_DIRECTIONS
};

/* A chip's part in one routing plane: a channel each way. */
typedef struct
{
  SpChipId chip;
  guint id;
  SpRouter ports[N_DIRECTIONS];
} Plane;

typedef struct
{
  SpFabric *fabric;
  SpJsonReader *json;
  GArray *planes;
  int shape[2];            /* rows, columns */
  int nodes[SP_MAX_CHIPS]; /* each chip's place in the mesh, row by row, plus one */
  guint n_chips;
} Topology;

static void
read_each (Topology *self, void (*read_item) (Topology *))
{
  sp_json_begin_array (self->json);
  while (sp_json_next_element (self->json))
    read_item (self);
}

static SpRouter
read_channel (Topology *self)
{
  guint channel = (guint) sp_json_read_uint (self->json, G_MAXUINT8);
  SpRouter tile = SP_NO_ROUTER;

  if (!sp_target_find_ethernet_tile (&self->fabric->target->stated, channel, &tile))
    sp_json_fail (self->json, SP_ERROR_INVALID, _ ("the target “%s” has no Ethernet channel %u"),
                  self->fabric->target->stated.name, channel);

  return tile;
}

static void
read_cable (Topology *self)
{
  static const char *const keys[]
      = { "local_device_id", "local_eth_channel", "remote_device_id", "remote_eth_channel", NULL };
  SpCableEnd ends[2] = { 0 };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_json_skip (self->json);
    else if (key % 2 == 0)
      ends[key / 2].chip = sp_trace_read_chip (self->json);
    else
      ends[key / 2].port = read_channel (self);

  for (int key = 0; keys[key] != NULL; key++)
    sp_json_require (self->json, key);

  if (!sp_json_failed (self->json) && !sp_fabric_add_cable (self->fabric, ends[0], ends[1]))
    sp_json_fail (self->json, SP_ERROR_INVALID, _ ("a cable must join free channels of two chips"));
}

/* Steps to entry @index of a list of two, or with an @index of 2 to its end. */
static void
step_through_pair (SpJsonReader *json, guint index)
{
  if (index == 0)
    sp_json_begin_array (json);
  if (sp_json_next_element (json) != (index < 2))
    sp_json_fail (json, SP_ERROR_INVALID, _ ("expected a list of two numbers"));
}

static void
read_pair (SpJsonReader *json, int pair[2])
{
  for (guint i = 0; i < 2; i++)
    {
      step_through_pair (json, i);
      pair[i] = (int) sp_json_read_uint (json, SP_MAX_CHIPS);
    }
  step_through_pair (json, 2);
}

static void
read_forwarding (Topology *self)
{
  enum
  {
    KEY_DEVICE,
    KEY_CHANNELS
  };
  static const char *const keys[] = { "device_id", "channels", NULL };
  SpCableEnd ends[2] = { 0 };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == KEY_DEVICE)
      ends[0].chip = ends[1].chip = sp_trace_read_chip (self->json);
    else if (key == KEY_CHANNELS)
      {
        for (guint i = 0; i < 2; i++)
          {
            step_through_pair (self->json, i);
            ends[i].port = read_channel (self);
          }
        step_through_pair (self->json, 2);
      }
    else
      sp_json_skip (self->json);

  if (sp_json_require (self->json, KEY_DEVICE) && sp_json_require (self->json, KEY_CHANNELS))
    sp_fabric_add_forwarding (self->fabric, ends[0], ends[1]);
}

static void
read_mesh_shape (Topology *self)
{
  static const char *const keys[] = { "shape", NULL };

  if (self->shape[0] != 0)
    sp_json_fail (self->json, SP_ERROR_UNSUPPORTED, _ ("a topology of more than one mesh is not supported"));

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_json_skip (self->json);
    else
      read_pair (self->json, self->shape);
}

static void
read_nodes (Topology *self)
{
  sp_json_begin_object (self->json);
  for (const char *key; (key = sp_json_next_key (self->json)) != NULL;)
    {
      guint64 chip = 0;
      int mesh_and_node[2];

      if (!g_ascii_string_to_unsigned (key, 10, 0, SP_MAX_CHIPS - 1, &chip, NULL))
        sp_json_fail (self->json, SP_ERROR_INVALID, _ ("expected a device id below %d as the key"),
                      SP_MAX_CHIPS);

      read_pair (self->json, mesh_and_node);
      self->nodes[chip] = mesh_and_node[1] + 1;
      self->n_chips = MAX (self->n_chips, (guint) chip + 1);
    }
}

static void
read_plane_channels (Topology *self, Plane *plane)
{
  static const char *const keys[] = { "N", "S", "E", "W", NULL };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == SP_JSON_UNKNOWN_KEY)
      sp_json_skip (self->json);
    else if (!sp_json_skip_null (self->json))
      plane->ports[key] = read_channel (self);
}

static void
read_plane (Topology *self)
{
  enum
  {
    KEY_ID,
    KEY_CHANNELS
  };
  static const char *const keys[] = { "routing_plane_id", "ethernet_channels", NULL };
  Plane plane = { .ports = { SP_NO_ROUTER, SP_NO_ROUTER, SP_NO_ROUTER, SP_NO_ROUTER } };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == KEY_ID)
      plane.id = (guint) sp_json_read_uint (self->json, G_MAXUINT8);
    else if (key == KEY_CHANNELS)
      read_plane_channels (self, &plane);
    else
      sp_json_skip (self->json);

  g_array_append_val (self->planes, plane);
}

static void
read_chip_planes (Topology *self)
{
  enum
  {
    KEY_DEVICE,
    KEY_PLANES
  };
  static const char *const keys[] = { "device_id", "device_routing_planes", NULL };
  guint first = self->planes->len;
  SpChipId chip = 0;

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == KEY_DEVICE)
      chip = sp_trace_read_chip (self->json);
    else if (key == KEY_PLANES)
      read_each (self, read_plane);
    else
      sp_json_skip (self->json);

  sp_json_require (self->json, KEY_DEVICE);
  for (guint i = first; i < self->planes->len; i++)
    g_array_index (self->planes, Plane, i).chip = chip;
}

/* A packet goes straight on. At a corner of the mesh it takes the only other way. */
static void
add_plane_forwarding (SpFabric *fabric, const Plane *plane)
{
  SpCableEnd ends[N_DIRECTIONS];
  guint n_ends = 0;

  for (guint way = 0; way < N_DIRECTIONS; way++)
    if (sp_router_is_stated (plane->ports[way]))
      {
        ends[n_ends++] = (SpCableEnd){ plane->chip, plane->ports[way] };
        if (sp_router_is_stated (plane->ports[way ^ 1]))
          sp_fabric_add_forwarding (fabric, ends[n_ends - 1],
                                    (SpCableEnd){ plane->chip, plane->ports[way ^ 1] });
      }

  if (n_ends == 2)
    sp_fabric_add_forwarding (fabric, ends[0], ends[1]);
}

static gpointer
key_plane (int node, guint id)
{
  return GUINT_TO_POINTER ((guint) node << 8 | id);
}

/* Each plane's south and east channels meet the same plane of the next chip, round the edge if need be. */
static void
connect_planes (Topology *self)
{
  g_autoptr (GHashTable) by_node = g_hash_table_new (NULL, NULL);
  Plane *planes = &g_array_index (self->planes, Plane, 0);
  int columns = self->shape[1];

  for (guint i = 0; i < self->planes->len; i++)
    {
      g_hash_table_insert (by_node, key_plane (self->nodes[planes[i].chip] - 1, planes[i].id), &planes[i]);
      add_plane_forwarding (self->fabric, &planes[i]);
    }

  for (guint i = 0; i < 2 * self->planes->len; i++)
    {
      const Plane *plane = &planes[i / 2];
      guint way = i % 2 == 0 ? SOUTH : EAST;
      int node = self->nodes[plane->chip] - 1;
      int next = way == SOUTH ? (node + columns) % (self->shape[0] * columns)
                              : node - node % columns + (node + 1) % columns;
      const Plane *far = node >= 0 ? g_hash_table_lookup (by_node, key_plane (next, plane->id)) : NULL;

      if (far != NULL && sp_router_is_stated (plane->ports[way]) && sp_router_is_stated (far->ports[way ^ 1]))
        sp_fabric_add_cable (self->fabric, (SpCableEnd){ plane->chip, plane->ports[way] },
                             (SpCableEnd){ far->chip, far->ports[way ^ 1] });
    }
}

static void
place_chips (Topology *self)
{
  for (guint chip = 0; chip < self->n_chips; chip++)
    {
      int node = self->nodes[chip] - 1;
      SpChipPosition position = { node % self->shape[1], node / self->shape[1] };

      if (node >= 0)
        g_array_append_val (self->fabric->positions, position);
    }
}

static void
read_topology (Topology *self)
{
  enum
  {
    KEY_CABLES,
    KEY_FORWARDING,
    KEY_SHAPES,
    KEY_NODES,
    KEY_PLANES
  };
  static const char *const keys[]
      = { "inter_device_channel_pairs",  "forwarding_channel_pairs", "mesh_shapes",
          "device_id_to_fabric_node_id", "routing_planes",           NULL };

  sp_json_begin_object (self->json);
  for (int key; sp_json_next_member (self->json, keys, &key);)
    if (key == KEY_CABLES)
      read_each (self, read_cable);
    else if (key == KEY_FORWARDING)
      read_each (self, read_forwarding);
    else if (key == KEY_SHAPES)
      read_each (self, read_mesh_shape);
    else if (key == KEY_NODES)
      read_nodes (self);
    else if (key == KEY_PLANES)
      read_each (self, read_chip_planes);
    else
      sp_json_skip (self->json);

  if (!sp_json_failed (self->json) && self->shape[0] > 0 && self->shape[1] > 0 && self->planes->len > 0)
    {
      connect_planes (self);
      place_chips (self);
    }
}

/* The profiler's own tools allow comments here. Strings are matched too, and kept. */
static GBytes *
load_without_comments (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GRegex) regex = g_regex_new ("(\"(?:[^\"\\\\]++|\\\\.)*+\"?)|//[^\\n]*|/\\*.*?(?:\\*/|\\z)",
                                          G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
  g_autoptr (SpInput) input = sp_input_open (file, NULL, cancellable, error);
  g_autoptr (GBytes) bytes = input != NULL ? sp_input_read_all (input, MAX_TOPOLOGY_BYTES, error) : NULL;
  char *text;

  if (bytes == NULL || g_bytes_get_size (bytes) == 0)
    return g_steal_pointer (&bytes);

  text = g_regex_replace (regex, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), 0, "\\1",
                          0, error);
  return text != NULL ? g_bytes_new_take (text, strlen (text)) : NULL;
}

static gboolean
read_file (SpFabric *fabric, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = load_without_comments (file, cancellable, error);
  g_autoptr (SpJsonReader) json
      = bytes != NULL ? sp_json_reader_new_for_bytes (bytes, NULL, cancellable) : NULL;
  g_autoptr (GArray) planes = g_array_new (FALSE, FALSE, sizeof (Plane));
  Topology topology = { .fabric = fabric, .json = json, .planes = planes };

  if (json == NULL)
    return FALSE;

  read_topology (&topology);
  return sp_json_reader_finish (json, error);
}

gboolean
sp_fabric_read_topology (SpFabric *self, GFile *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = g_file_get_child (folder, "topology.json");

  if (!g_file_query_exists (file, cancellable) || read_file (self, file, cancellable, error))
    return TRUE;

  g_prefix_error (error, "topology.json: ");
  return FALSE;
}

static SpMatch
probe_topology (const SpProbe *probe)
{
  return sp_probe_has_key (probe, "cluster_type") || sp_probe_has_key (probe, "forwarding_channel_pairs")
             ? SP_MATCH_WEAK
             : SP_MATCH_NONE;
}

const SpFileFormat sp_format_topology = {
  .name = "topology",
  .description = N_ ("the topology of a trace"),
  .advice = N_ ("open the trace beside it, or their folder"),
  .probe = probe_topology,
};
