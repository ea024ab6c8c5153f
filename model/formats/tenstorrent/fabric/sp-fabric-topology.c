/* topology.json, in the layout that lists cables and in the later one that lists routing planes. */
#include "model/formats/tenstorrent/fabric/sp-fabric.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/formats/common/sp-file-format.h"
#include "model/io/sp-json-place.h"

#define MAX_TOPOLOGY_BYTES (4 << 20)

/* A chip's part in one routing plane: a channel each way. */
typedef struct
{
  SpChipId chip;
  guint id;
  SpRouter ports[SP_N_HEADINGS];
} Plane;

typedef struct
{
  SpFabric *fabric;
  GArray *planes;
  int rows;
  int columns;
  int nodes[SP_MAX_CHIPS]; /* each chip's place in the mesh, row by row, plus one */
  guint n_chips;
} Topology;

static void
read_each (Topology *self,
           const SpJsonPlace *object,
           const char *key,
           void (*read_item) (Topology *, const SpJsonPlace *))
{
  SpJsonPlace list = sp_json_place_find (object, key);

  for (SpJsonPlace item = { 0 }; sp_json_place_next_element (&list, &item);)
    read_item (self, &item);
}

static guint
read_member (const SpJsonPlace *object, const char *key, guint max)
{
  SpJsonPlace member = sp_json_place_require (object, key);

  return sp_json_place_read_uint (&member, max);
}

/* Entry @index of a list of two. */
static SpJsonPlace
take_half (const SpJsonPlace *pair, guint index)
{
  if (sp_json_tree_get_length (pair->node) != 2)
    sp_json_place_fail (pair, SP_ERROR_INVALID, _ ("expected a list of two numbers"));

  return sp_json_place_get_element (pair, index);
}

static guint
read_half (const SpJsonPlace *pair, guint index, guint max)
{
  SpJsonPlace half = take_half (pair, index);

  return sp_json_place_read_uint (&half, max);
}

static guint
read_key (const SpJsonPlace *member, guint max)
{
  guint64 number = 0;

  if (!g_ascii_string_to_unsigned (member->key, 10, 0, max, &number, NULL))
    sp_json_place_fail (member, SP_ERROR_INVALID, _ ("expected a number from 0 to %u as the key"), max);

  return (guint) number;
}

static SpRouter
read_channel (Topology *self, SpJsonPlace place)
{
  guint channel = sp_json_place_read_uint (&place, G_MAXUINT8);
  SpRouter tile = SP_NO_ROUTER;

  if (sp_fabric_find_channel (self->fabric, channel, &tile))
    return tile;

  if (self->fabric->channels->len > 0)
    sp_json_place_fail (&place, SP_ERROR_INVALID, _ ("channel %u is not in “eth_chan_to_coord”"), channel);
  else
    sp_json_place_fail (&place, SP_ERROR_INVALID, _ ("the target “%s” has no Ethernet channel %u"),
                        self->fabric->target->stated.name, channel);
  return SP_NO_ROUTER;
}

static void
read_channel_tiles (Topology *self, const SpJsonPlace *root)
{
  SpJsonPlace table = sp_json_place_find (root, "eth_chan_to_coord");
  GArray *tiles = self->fabric->channels;

  for (SpJsonPlace entry = { 0 }; sp_json_place_next_member (&table, &entry);)
    {
      guint channel = read_key (&entry, G_MAXUINT8);

      while (tiles->len <= channel)
        g_array_append_vals (tiles, &SP_NO_ROUTER, 1);
      g_array_index (tiles, SpRouter, channel).x = (guint16) read_half (&entry, 0, SP_NO_COORDINATE - 1);
      g_array_index (tiles, SpRouter, channel).y = (guint16) read_half (&entry, 1, SP_NO_COORDINATE - 1);
    }
}

static gboolean
has_ethernet_tiles (const SpArchitecture *architecture, const GArray *tiles)
{
  g_autoptr (SpTarget) chip = sp_architecture_load_chip (architecture);
  SpTileKind kind;
  guint index;

  for (guint i = 0; i < tiles->len; i++)
    {
      SpRouter tile = g_array_index (tiles, SpRouter, i);

      if (sp_router_is_stated (tile)
          && (tile.x >= chip->stated.grid_width || tile.y >= chip->stated.grid_height
              || !sp_target_find_tile (chip, tile, &kind, &index) || kind != SP_TILE_ETHERNET))
        return FALSE;
    }

  return tiles->len > 0;
}

/* A custom machine is told by where its Ethernet tiles are. */
static void
read_architecture (Topology *self, const SpJsonPlace *root)
{
  const char *type = sp_json_tree_get_string (sp_json_tree_get_member (root->node, "cluster_type"));
  const SpArchitecture *architecture = type != NULL ? sp_architecture_of_machine (type) : NULL;

  for (guint i = 0; architecture == NULL && sp_architecture_get (i) != NULL; i++)
    if (has_ethernet_tiles (sp_architecture_get (i), self->fabric->channels))
      architecture = sp_architecture_get (i);

  if (architecture != NULL)
    sp_fabric_set_architecture (self->fabric, architecture);
}

static SpCableEnd
read_cable_end (Topology *self, const SpJsonPlace *object, const char *chip_key, const char *channel_key)
{
  SpChipId chip = (SpChipId) read_member (object, chip_key, SP_MAX_CHIPS - 1);

  return (SpCableEnd){ chip, read_channel (self, sp_json_place_require (object, channel_key)) };
}

static void
read_cable (Topology *self, const SpJsonPlace *cable)
{
  SpCableEnd near = read_cable_end (self, cable, "local_device_id", "local_eth_channel");
  SpCableEnd far = read_cable_end (self, cable, "remote_device_id", "remote_eth_channel");

  if (!sp_json_place_failed (cable) && !sp_cables_add (self->fabric->cables, near, far))
    sp_json_place_fail (cable, SP_ERROR_INVALID, _ ("a cable must join free channels of two chips"));
}

/* What arrives at one of these ports, and must go on, leaves by the other. */
static void
add_forwarding (SpFabric *fabric, SpChipId chip, SpRouter first, SpRouter second)
{
  sp_fabric_get_port (fabric, (SpCableEnd){ chip, first })->onward = second;
  sp_fabric_get_port (fabric, (SpCableEnd){ chip, second })->onward = first;
}

static void
read_forwarding (Topology *self, const SpJsonPlace *entry)
{
  SpChipId chip = (SpChipId) read_member (entry, "device_id", SP_MAX_CHIPS - 1);
  SpJsonPlace pair = sp_json_place_require (entry, "channels");
  SpRouter first = read_channel (self, take_half (&pair, 0));

  add_forwarding (self->fabric, chip, first, read_channel (self, take_half (&pair, 1)));
}

static void
read_mesh_shape (Topology *self, const SpJsonPlace *mesh)
{
  SpJsonPlace shape = sp_json_place_require (mesh, "shape");

  if (mesh->index > 0)
    sp_json_place_fail (mesh, SP_ERROR_UNSUPPORTED, _ ("a topology of more than one mesh is not supported"));

  self->rows = (int) read_half (&shape, 0, SP_MAX_CHIPS);
  self->columns = (int) read_half (&shape, 1, SP_MAX_CHIPS);
}

static void
read_nodes (Topology *self, const SpJsonPlace *root)
{
  SpJsonPlace table = sp_json_place_find (root, "device_id_to_fabric_node_id");

  for (SpJsonPlace entry = { 0 }; sp_json_place_next_member (&table, &entry);)
    {
      guint chip = read_key (&entry, SP_MAX_CHIPS - 1);

      self->nodes[chip] = (int) read_half (&entry, 1, SP_MAX_CHIPS) + 1;
      self->n_chips = MAX (self->n_chips, chip + 1);
    }
}

static void
read_plane (Topology *self, const SpJsonPlace *entry)
{
  static const char *const keys[SP_N_HEADINGS] = { "N", "S", "E", "W" };
  const SpJsonPlace *device = entry->parent->parent;
  SpJsonPlace id = sp_json_place_find (entry, "routing_plane_id");
  SpJsonPlace channels = sp_json_place_find (entry, "ethernet_channels");
  Plane plane = { .chip = (SpChipId) read_member (device, "device_id", SP_MAX_CHIPS - 1) };

  plane.id = sp_json_place_read_uint (&id, G_MAXUINT8);
  for (guint way = 0; way < SP_N_HEADINGS; way++)
    {
      SpJsonPlace channel = sp_json_place_find (&channels, keys[way]);

      plane.ports[way] = channel.node != NULL ? read_channel (self, channel) : SP_NO_ROUTER;
    }

  g_array_append_val (self->planes, plane);
}

static void
read_chip_planes (Topology *self, const SpJsonPlace *device)
{
  read_each (self, device, "device_routing_planes", read_plane);
}

/* Along a line a packet goes straight on. At a corner of the mesh it takes the only other way. */
static void
add_plane_ports (SpFabric *fabric, const Plane *plane)
{
  SpRouter stated[SP_N_HEADINGS];
  guint n_stated = 0;

  for (guint way = 0; way < SP_N_HEADINGS; way++)
    if (sp_router_is_stated (plane->ports[way]))
      {
        SpFabricPort *port = sp_fabric_get_port (fabric, (SpCableEnd){ plane->chip, plane->ports[way] });

        port->direction = way;
        port->onward = plane->ports[way ^ 1];
        memcpy (port->plane, plane->ports, sizeof port->plane);
        stated[n_stated++] = plane->ports[way];
      }

  if (n_stated == 2)
    add_forwarding (fabric, plane->chip, stated[0], stated[1]);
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
  int columns = self->columns;

  for (guint i = 0; i < self->planes->len; i++)
    {
      g_hash_table_insert (by_node, key_plane (self->nodes[planes[i].chip] - 1, planes[i].id), &planes[i]);
      add_plane_ports (self->fabric, &planes[i]);
    }

  for (guint i = 0; i < 2 * self->planes->len; i++)
    {
      const Plane *plane = &planes[i / 2];
      guint way = i % 2 == 0 ? SP_HEADING_SOUTH : SP_HEADING_EAST;
      int node = self->nodes[plane->chip] - 1;
      int next = way == SP_HEADING_SOUTH ? (node + columns) % (self->rows * columns)
                                         : node - node % columns + (node + 1) % columns;
      const Plane *far = node >= 0 ? g_hash_table_lookup (by_node, key_plane (next, plane->id)) : NULL;

      if (far != NULL && sp_router_is_stated (plane->ports[way]) && sp_router_is_stated (far->ports[way ^ 1]))
        sp_cables_add (self->fabric->cables, (SpCableEnd){ plane->chip, plane->ports[way] },
                       (SpCableEnd){ far->chip, far->ports[way ^ 1] });
    }
}

static void
place_chips (Topology *self)
{
  for (guint chip = 0; chip < self->n_chips; chip++)
    {
      int node = self->nodes[chip] - 1;
      SpChipPosition position = { node % self->columns, node / self->columns };

      if (node >= 0)
        g_array_append_val (self->fabric->positions, position);
    }
}

static gboolean
read_topology (SpFabric *fabric, JsonNode *tree, GError **error)
{
  g_autoptr (GArray) planes = g_array_new (FALSE, FALSE, sizeof (Plane));
  Topology self = { .fabric = fabric, .planes = planes };
  GError *fault = NULL;
  SpJsonPlace root = { .node = tree, .error = &fault };

  read_channel_tiles (&self, &root);
  read_architecture (&self, &root);
  read_each (&self, &root, "inter_device_channel_pairs", read_cable);
  read_each (&self, &root, "forwarding_channel_pairs", read_forwarding);
  read_each (&self, &root, "mesh_shapes", read_mesh_shape);
  read_nodes (&self, &root);
  read_each (&self, &root, "routing_planes", read_chip_planes);
  if (fault != NULL)
    {
      g_propagate_error (error, fault);
      return FALSE;
    }

  if (self.rows > 0 && self.columns > 0 && planes->len > 0)
    {
      connect_planes (&self);
      place_chips (&self);
    }

  return TRUE;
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
  g_autoptr (JsonNode) tree = json != NULL ? sp_json_read_tree (json) : NULL;

  return json != NULL && sp_json_reader_finish (json, error) && read_topology (fabric, tree, error);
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
