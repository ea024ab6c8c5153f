/* An SoC descriptor: the grid of one unharvested chip. It states no rates. */
#include "model/formats/tenstorrent/descriptors/sp-descriptor-private.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"

#define MAX_GRID_SIDE 1024

typedef struct
{
  SpYaml *yaml;
  const yaml_node_t *root;
  SpTargetDraft *draft;
  guint8 *is_taken; /* by router, row by row */
} Soc;

static SpRouter
read_router (Soc *self, const yaml_node_t *node)
{
  const char *text = sp_yaml_read_text (self->yaml, node);
  g_auto (GStrv) parts = g_strsplit (text, "-", 2);
  g_autofree char *quoted = sp_spelling_quote (text);
  guint width = self->draft->grid_width;
  guint height = self->draft->grid_height;
  guint64 x = 0;
  guint64 y = 0;

  if (g_strv_length (parts) != 2 || !g_ascii_string_to_unsigned (parts[0], 10, 0, width - 1, &x, NULL)
      || !g_ascii_string_to_unsigned (parts[1], 10, 0, height - 1, &y, NULL))
    sp_yaml_fail (self->yaml, node, SP_ERROR_INVALID,
                  _ ("expected a tile x-y inside the %u × %u grid, found %s"), width, height, quoted);
  else if (self->is_taken[y * width + x])
    sp_yaml_fail (self->yaml, node, SP_ERROR_INVALID, _ ("the tile %s is listed twice"), quoted);

  self->is_taken[y * width + x] = TRUE;
  return (SpRouter){ (guint16) x, (guint16) y };
}

static void
read_routers (Soc *self, const yaml_node_t *list, GArray *routers)
{
  const yaml_node_t *node;

  g_array_set_size (routers, 0);
  for (guint i = 0; (node = sp_yaml_get_item (self->yaml, list, i)) != NULL; i++)
    {
      SpRouter router = read_router (self, node);

      g_array_append_val (routers, router);
    }
}

static void
list_lines (GArray *lines, const gboolean is_used[MAX_GRID_SIDE])
{
  g_array_set_size (lines, 0);
  for (guint16 line = 0; line < MAX_GRID_SIDE; line++)
    if (is_used[line])
      g_array_append_val (lines, line);
}

/* Sites are wherever a row and a column with workers cross. Those that hold no worker are reserved. */
static void
read_workers (Soc *self)
{
  const yaml_node_t *list = sp_yaml_require (self->yaml, self->root, "functional_workers");
  g_autoptr (GArray) workers = g_array_new (FALSE, FALSE, sizeof (SpRouter));
  gboolean columns[MAX_GRID_SIDE] = { 0 };
  gboolean rows[MAX_GRID_SIDE] = { 0 };
  SpTargetDraft *draft = self->draft;

  read_routers (self, list, workers);
  if (workers->len == 0)
    sp_yaml_fail (self->yaml, list, SP_ERROR_INVALID, _ ("a chip needs at least one worker"));

  for (guint i = 0; i < workers->len; i++)
    columns[g_array_index (workers, SpRouter, i).x] = rows[g_array_index (workers, SpRouter, i).y] = TRUE;
  list_lines (draft->columns, columns);
  list_lines (draft->rows, rows);

  for (guint i = 0; i < draft->columns->len * draft->rows->len; i++)
    {
      SpSite site = { (guint16) (i % draft->columns->len), (guint16) (i / draft->columns->len), 0 };

      if (!self->is_taken[g_array_index (draft->rows, guint16, site.y) * draft->grid_width
                          + g_array_index (draft->columns, guint16, site.x)])
        g_array_append_val (draft->reserved, site);
    }
}

static void
read_banks (Soc *self)
{
  const yaml_node_t *list = sp_yaml_find (self->yaml, self->root, "dram");
  g_autoptr (GArray) ports = g_array_new (FALSE, FALSE, sizeof (SpRouter));
  GArray *banks = self->draft->banks;
  double rate
      = banks->len > 0 ? g_array_index (banks, SpBank, 0).bytes_per_cycle : SP_DEFAULT_BANK_BYTES_PER_CYCLE;
  const yaml_node_t *bank;

  g_array_set_size (banks, 0);
  g_array_set_size (self->draft->bank_ports, 0);
  for (guint i = 0; (bank = sp_yaml_get_item (self->yaml, list, i)) != NULL; i++)
    {
      read_routers (self, bank, ports);
      sp_target_draft_add_bank (self->draft, (SpRouter *) ports->data, ports->len, rate);
    }
}

/* The rates are those of the built-in chip of the same architecture. */
static SpTargetDraft *
start_draft (SpYaml *yaml, const char *name, GPtrArray *notices)
{
  const char *spelling = sp_yaml_read_text (yaml, sp_yaml_find (yaml, sp_yaml_get_root (yaml), "arch_name"));
  const SpArchitecture *architecture = sp_architecture_find (spelling);
  g_autofree char *quoted = sp_spelling_quote (spelling);
  g_autoptr (SpTarget) chip
      = sp_architecture_load_chip (architecture != NULL ? architecture : sp_architecture_find ("wormhole"));

  if (architecture == NULL)
    g_ptr_array_add (notices,
                     g_strdup_printf (_ ("Nothing is known of the architecture %s, so Wormhole’s routing "
                                         "and rates are assumed."),
                                      quoted));

  SpTargetDraft *draft = sp_architecture_new_cluster (chip, 1, name);

  if (architecture == NULL)
    draft->dispatch_line = SP_DISPATCH_NO_LINE;
  return draft;
}

static guint
read_side (SpYaml *yaml, const yaml_node_t *grid, const char *key)
{
  const yaml_node_t *node = sp_yaml_require (yaml, grid, key);
  guint side = (guint) sp_yaml_read_uint (yaml, node, MAX_GRID_SIDE);

  if (side == 0)
    sp_yaml_fail (yaml, node, SP_ERROR_INVALID, _ ("the grid must be at least 1 × 1"));

  return side;
}

SpTargetDraft *
sp_soc_descriptor_read (SpYaml *yaml, const char *name, GPtrArray *notices)
{
  static const char *const tile_keys[SP_N_TILE_KINDS]
      = { [SP_TILE_ETHERNET] = "eth", [SP_TILE_PCIE] = "pcie", [SP_TILE_MANAGEMENT] = "arc" };
  const yaml_node_t *root = sp_yaml_get_root (yaml);
  const yaml_node_t *grid = sp_yaml_require (yaml, root, "grid");
  guint width = read_side (yaml, grid, "x_size");
  guint height = read_side (yaml, grid, "y_size");
  g_autofree guint8 *is_taken = g_new0 (guint8, (gsize) width * height);
  Soc soc = { .yaml = yaml, .root = root, .is_taken = is_taken };

  if (sp_yaml_failed (yaml))
    return NULL;

  soc.draft = start_draft (yaml, name, notices);
  soc.draft->grid_width = width;
  soc.draft->grid_height = height;
  soc.draft->site_memory_bytes
      = sp_yaml_read_uint (yaml, sp_yaml_find (yaml, root, "worker_l1_size"), G_MAXUINT64);
  read_workers (&soc);
  read_banks (&soc);
  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    read_routers (&soc, sp_yaml_find (yaml, root, tile_keys[kind]), soc.draft->tiles[kind]);

  return soc.draft;
}
