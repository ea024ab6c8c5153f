/* A cluster descriptor: one host's chips, their cables and their harvesting. */
#include "model/formats/tenstorrent/descriptors/sp-descriptor-private.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"

typedef struct
{
  SpYaml *yaml;
  const yaml_node_t *root;
  GPtrArray *notices;
  const SpArchitecture *architecture;
  GArray *ids;            /* guint32, ascending: the descriptor's id of each chip */
  GHashTable *channels;   /* those that hold a cable */
  guint32 *lost_channels; /* by chip, a bit for each of the whole chip's Ethernet tiles */
  SpTargetDraft *draft;
} Cluster;

static int
compare_ids (gconstpointer first, gconstpointer second)
{
  guint32 a = *(const guint32 *) first;
  guint32 b = *(const guint32 *) second;

  return (a > b) - (a < b);
}

static void
read_architecture (Cluster *self, const yaml_node_t *node)
{
  const char *name = sp_yaml_read_text (self->yaml, node);
  const SpArchitecture *architecture = sp_architecture_find (name);
  g_autofree char *quoted = sp_spelling_quote (name);

  if (architecture == NULL)
    sp_yaml_fail (
        self->yaml, node, SP_ERROR_UNSUPPORTED,
        _ ("there is no grid for the architecture %s; clusters of Wormhole and of Blackhole are supported"),
        quoted);
  else if (self->architecture != NULL && architecture != self->architecture)
    sp_yaml_fail (self->yaml, node, SP_ERROR_UNSUPPORTED,
                  _ ("all chips must be alike, but this one is %s and the first is “%s”"), quoted,
                  self->architecture->name);

  self->architecture = architecture;
}

/* "chips" may be empty, so "arch" is the list of chips. */
static void
read_chips (Cluster *self)
{
  const yaml_node_t *map = sp_yaml_find (self->yaml, self->root, "arch");
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const yaml_node_t *key;
  const yaml_node_t *value;

  for (guint i = 0; (value = sp_yaml_get_entry (self->yaml, map, i, &key)) != NULL; i++)
    {
      guint32 id = (guint32) sp_yaml_read_uint (self->yaml, key, G_MAXUINT32);

      if (!g_hash_table_add (seen, GUINT_TO_POINTER (id)))
        sp_yaml_fail (self->yaml, key, SP_ERROR_INVALID, _ ("chip %u appears twice"), id);
      g_array_append_val (self->ids, id);
      read_architecture (self, value);
    }

  g_array_sort (self->ids, compare_ids);
  if (self->ids->len == 0 || self->ids->len > SP_MAX_CHIPS)
    sp_yaml_fail (self->yaml, map, self->ids->len == 0 ? SP_ERROR_INVALID : SP_ERROR_LIMIT,
                  _ ("expected from 1 to %d chips, found %u"), SP_MAX_CHIPS, self->ids->len);
  else if (g_array_index (self->ids, guint32, self->ids->len - 1) != self->ids->len - 1)
    g_ptr_array_add (self->notices, g_strdup (_ ("The descriptor’s chip ids have gaps, so its chips "
                                                 "are numbered from 0 in the order of their ids.")));
}

static SpChipId
read_chip (Cluster *self, const yaml_node_t *node)
{
  guint32 id = (guint32) sp_yaml_read_uint (self->yaml, node, G_MAXUINT32);
  guint chip = 0;

  if (!g_array_binary_search (self->ids, &id, compare_ids, &chip))
    sp_yaml_fail (self->yaml, node, SP_ERROR_INVALID, _ ("chip %u is not listed under “arch”"), id);

  return (SpChipId) chip;
}

/* Channels count only the tiles that harvesting has left. */
static gboolean
find_channel (const Cluster *self, guint channel, SpCableEnd *end)
{
  for (guint tile = 0; sp_target_find_ethernet_tile (self->draft, tile, &end->port); tile++)
    if ((self->lost_channels[end->chip] >> tile & 1) == 0 && channel-- == 0)
      return TRUE;

  return FALSE;
}

static SpCableEnd
read_cable_end (Cluster *self, const yaml_node_t *cable, guint side)
{
  const yaml_node_t *node = sp_yaml_get_item (self->yaml, cable, side);
  guint n_channels = self->draft->tiles[SP_TILE_ETHERNET]->len;
  SpCableEnd end = { 0 };
  guint channel;

  if (node == NULL)
    sp_yaml_fail (self->yaml, cable, SP_ERROR_INVALID, _ ("a cable needs two ends"));

  end.chip = read_chip (self, sp_yaml_require (self->yaml, node, "chip"));
  channel
      = (guint) sp_yaml_read_uint (self->yaml, sp_yaml_require (self->yaml, node, "chan"), n_channels - 1);
  if (!find_channel (self, channel, &end))
    sp_yaml_fail (self->yaml, node, SP_ERROR_INVALID,
                  _ ("chip %u has no channel %u, after its “eth_harvesting_mask”"),
                  g_array_index (self->ids, guint32, end.chip), channel);

  if (!g_hash_table_add (self->channels, GUINT_TO_POINTER (end.chip * n_channels + channel)))
    sp_yaml_fail (self->yaml, node, SP_ERROR_INVALID, _ ("channel %u of chip %u already has a cable"),
                  channel, g_array_index (self->ids, guint32, end.chip));

  return end;
}

static void
read_cables (Cluster *self)
{
  const yaml_node_t *list = sp_yaml_require (self->yaml, self->root, "ethernet_connections");
  const yaml_node_t *cable;

  for (guint i = 0; (cable = sp_yaml_get_item (self->yaml, list, i)) != NULL; i++)
    {
      SpCableEnd near = read_cable_end (self, cable, 0);
      SpCableEnd far = read_cable_end (self, cable, 1);
      SpChipLink link = sp_architecture_make_cable (self->architecture, near, far);

      if (near.chip == far.chip)
        sp_yaml_fail (self->yaml, cable, SP_ERROR_INVALID,
                      _ ("a cable must join free channels of two chips"));
      g_array_append_val (self->draft->chip_links, link);
    }
}

static void
read_stubs (Cluster *self)
{
  const yaml_node_t *list = sp_yaml_find (self->yaml, self->root, "ethernet_connections_to_remote_devices");
  const yaml_node_t *cable;

  for (guint i = 0; (cable = sp_yaml_get_item (self->yaml, list, i)) != NULL; i++)
    {
      SpCableEnd end = read_cable_end (self, cable, 0);
      SpStub stub = { end.chip, end.port };

      g_array_append_val (self->draft->stubs, stub);
    }
}

static guint64
read_mask (Cluster *self, const yaml_node_t *node, guint n_bits)
{
  return sp_yaml_read_uint (self->yaml, node, (G_GUINT64_CONSTANT (1) << n_bits) - 1);
}

/* Bit i is the i-th row or column of workers, in ascending order. */
static void
harvest_lines (Cluster *self, SpChipId chip, const yaml_node_t *node)
{
  gboolean is_row = self->architecture->harvests_rows;
  const GArray *lines = is_row ? self->draft->rows : self->draft->columns;
  guint64 mask = read_mask (self, node, lines->len);

  for (guint i = 0; i < lines->len; i++)
    if (mask >> i & 1)
      {
        SpHarvestedLine line = { chip, is_row, g_array_index (lines, guint16, i) };

        g_array_append_val (self->draft->harvested, line);
      }
}

static void
remove_banks (SpTargetDraft *draft, guint64 mask)
{
  g_autoptr (GArray) banks = g_array_copy (draft->banks);
  g_autoptr (GArray) ports = g_array_copy (draft->bank_ports);

  g_array_set_size (draft->banks, 0);
  g_array_set_size (draft->bank_ports, 0);
  for (guint i = 0; i < banks->len; i++)
    {
      const SpBank *bank = &g_array_index (banks, SpBank, i);

      if ((mask >> i & 1) == 0)
        sp_target_draft_add_bank (draft, &g_array_index (ports, SpRouter, bank->first_port), bank->n_ports,
                                  bank->bytes_per_cycle);
    }
}

static void
read_harvesting (Cluster *self)
{
  const yaml_node_t *map = sp_yaml_find (self->yaml, self->root, "harvesting");
  guint64 lost_by_all = G_MAXUINT64;
  guint64 lost_by_any = 0;
  const yaml_node_t *key;
  const yaml_node_t *value;
  guint n_stated = 0;

  for (; (value = sp_yaml_get_entry (self->yaml, map, n_stated, &key)) != NULL; n_stated++)
    {
      guint64 banks = read_mask (self, sp_yaml_find (self->yaml, value, "dram_harvesting_mask"),
                                 self->draft->banks->len);
      SpChipId chip = read_chip (self, key);

      harvest_lines (self, chip, sp_yaml_require (self->yaml, value, "harvest_mask"));
      self->lost_channels[chip]
          = (guint32) read_mask (self, sp_yaml_find (self->yaml, value, "eth_harvesting_mask"),
                                 self->draft->tiles[SP_TILE_ETHERNET]->len);
      lost_by_all &= banks;
      lost_by_any |= banks;
    }

  if (n_stated < self->ids->len)
    {
      lost_by_all = 0;
      g_ptr_array_add (self->notices,
                       g_strdup (_ ("The descriptor does not give the harvesting of every chip, so "
                                    "those that it leaves out are taken to be whole.")));
    }

  /* A target's chips all have the same banks. */
  remove_banks (self->draft, lost_by_all);
  if (lost_by_any != lost_by_all)
    g_ptr_array_add (
        self->notices,
        g_strdup (
            _ ("The chips have lost different DRAM banks. A bank is kept unless every chip has lost it.")));
}

/* A target's chips all have the same tiles, whose places in the list are their channels. */
static void
remove_ethernet_tiles (Cluster *self)
{
  GArray *tiles = self->draft->tiles[SP_TILE_ETHERNET];

  for (guint chip = 1; chip < self->ids->len; chip++)
    if (self->lost_channels[chip] != self->lost_channels[0])
      return;

  for (guint tile = tiles->len; tile-- > 0;)
    if (self->lost_channels[0] >> tile & 1)
      g_array_remove_index (tiles, tile);
}

static void
read_addresses (Cluster *self)
{
  const yaml_node_t *map = sp_yaml_find (self->yaml, self->root, "chips");
  g_autofree SpChipAddress *addresses = g_new0 (SpChipAddress, self->ids->len);
  const yaml_node_t *key;
  const yaml_node_t *value;
  guint n_stated = 0;

  for (guint i = 0; (value = sp_yaml_get_entry (self->yaml, map, i, &key)) != NULL; i++)
    {
      int parts[4];

      for (guint j = 0; j < G_N_ELEMENTS (parts); j++)
        parts[j] = (int) sp_yaml_read_uint (self->yaml, sp_yaml_get_item (self->yaml, value, j), G_MAXUINT8);

      addresses[read_chip (self, key)] = (SpChipAddress){ parts[0], parts[1], parts[2], parts[3] };
      n_stated += sp_yaml_get_item (self->yaml, value, 3) != NULL;
    }

  if (n_stated == self->ids->len && !sp_yaml_failed (self->yaml))
    sp_cluster_position_chips (self->draft, addresses);
}

/* The chips of an n300, and so of a T3K, are those that have lost two rows. */
static void
choose_dispatch (Cluster *self)
{
  if (self->architecture->harvests_rows && self->draft->harvested->len == 2 * self->ids->len)
    self->draft->ethernet_dispatch = SP_ETHERNET_DISPATCH_ON;
}

SpTargetDraft *
sp_cluster_descriptor_read (SpYaml *yaml, const char *name, GPtrArray *notices)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) channels = g_hash_table_new (NULL, NULL);
  g_autoptr (SpTarget) chip = NULL;
  Cluster cluster = {
    .yaml = yaml, .root = sp_yaml_get_root (yaml), .notices = notices, .ids = ids, .channels = channels
  };

  read_chips (&cluster);
  if (sp_yaml_failed (yaml) || cluster.architecture == NULL)
    return NULL;

  chip = sp_architecture_load_chip (cluster.architecture);
  cluster.draft = sp_architecture_new_cluster (chip, ids->len, name);
  cluster.lost_channels = g_new0 (guint32, ids->len);
  read_harvesting (&cluster);
  choose_dispatch (&cluster);
  read_cables (&cluster);
  read_stubs (&cluster);
  remove_ethernet_tiles (&cluster);
  read_addresses (&cluster);
  g_free (cluster.lost_channels);

  return cluster.draft;
}
