#include <glib/gi18n-lib.h>

#include "model/target/sp-chip-graph.h"
#include "model/target/sp-target-private.h"

G_DEFINE_BOXED_TYPE (SpTarget, sp_target, sp_target_ref, sp_target_unref)

const char *const sp_routing_names[] = { "XY", "DualTorus" };
const char *const sp_interconnect_names[]
    = { "MulticastRect", "NearestNeighbour", "Crossbar", "GlobalMemory", "SharedMemoryBlock" };
const char *const sp_network_names[] = { "Mesh", "Tree" };
const char *const sp_chip_routing_names[] = { "single", "dimension", "balanced" };
const char *const sp_multicast_tree_names[] = { "routes", "trunk" };
const char *const sp_dispatch_line_names[] = { NULL, "last-row", "last-column" };
const char *const sp_tile_kind_names[] = { "ethernet", "pcie", "management" };

static void
clear_target (SpTarget *self)
{
  sp_target_draft_clear (&self->stated);
  g_free (self->shorthand);
  g_free (self->chips);
  g_free (self->is_reserved);
  g_free (self->is_dispatch);
  g_clear_pointer (&self->line_tables, g_ptr_array_unref);
  g_clear_pointer (&self->chip_graph, sp_chip_graph_free);
}

/**
 * sp_target_ref:
 * @self: a target
 *
 * Returns: (transfer full): @self
 */
SpTarget *
sp_target_ref (SpTarget *self)
{
  return g_atomic_rc_box_acquire (self);
}

/**
 * sp_target_unref:
 * @self: (transfer full): a target
 */
void
sp_target_unref (SpTarget *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) clear_target);
}

/**
 * sp_target_get_name:
 * @self: a target
 *
 * Returns: (nullable): its name, if it has one
 */
const char *
sp_target_get_name (const SpTarget *self)
{
  return self->stated.name != NULL ? self->stated.name : self->shorthand;
}

const char *
sp_target_get_label (const SpTarget *self)
{
  return sp_target_get_name (self) != NULL ? sp_target_get_name (self) : _ ("unnamed target");
}

/**
 * sp_target_get_n_chips:
 * @self: a target
 *
 * Returns: how many chips it has; their ids run from 0
 */
guint
sp_target_get_n_chips (const SpTarget *self)
{
  return self->stated.n_chips;
}

/**
 * sp_target_get_mesh:
 * @self: a target
 * @chip: one of its chips
 * @width: (out): the columns of sites that are left after harvesting
 * @height: (out): the rows
 */
void
sp_target_get_mesh (const SpTarget *self, SpChipId chip, guint *width, guint *height)
{
  g_return_if_fail (chip < self->stated.n_chips);

  *width = self->chips[chip].width;
  *height = self->chips[chip].height;
}

gboolean
sp_target_is_routed (const SpTarget *self)
{
  return self->is_routed;
}

SpInterconnect
sp_target_get_transport (const SpTarget *self)
{
  return self->transport;
}

static gboolean
find_line (const guint16 *lines, guint count, guint16 line, guint16 *index)
{
  guint low = 0;
  guint high = count;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (lines[middle] < line)
        low = middle + 1;
      else
        high = middle;
    }

  *index = (guint16) low;
  return low < count && lines[low] == line;
}

gboolean
sp_target_find_site (const SpTarget *self, SpChipId chip, SpRouter router, SpSite *site)
{
  if (chip >= self->stated.n_chips)
    return FALSE;

  const SpChip *mesh = &self->chips[chip];

  site->chip = chip;
  return find_line (mesh->columns, mesh->width, router.x, &site->x)
         && find_line (mesh->rows, mesh->height, router.y, &site->y);
}

gboolean
sp_target_is_dispatch (const SpTarget *self, SpSite site)
{
  return self->is_dispatch != NULL && sp_target_is_available (self, site)
         && self->is_dispatch[sp_target_site_index (self, site)];
}

gboolean
sp_target_has_dispatch (const SpTarget *self)
{
  return self->is_dispatch != NULL;
}

void
sp_target_get_compute_grid (const SpTarget *self, SpChipId chip, guint *width, guint *height)
{
  SpDispatchLine line = self->is_dispatch != NULL ? self->stated.dispatch_line : SP_DISPATCH_NO_LINE;

  *width = self->chips[chip].width - (line == SP_DISPATCH_LAST_COLUMN);
  *height = self->chips[chip].height - (line == SP_DISPATCH_LAST_ROW);
}

gboolean
sp_target_is_plain_mesh (const SpTarget *self)
{
  return sp_target_draft_is_plain_mesh (&self->stated);
}

gboolean
sp_target_is_harvested (const SpTarget *self, SpChipId chip, SpRouter router)
{
  const GArray *columns = self->stated.columns;
  const GArray *rows = self->stated.rows;
  SpSite site;

  return find_line ((const guint16 *) columns->data, columns->len, router.x, &site.x)
         && find_line ((const guint16 *) rows->data, rows->len, router.y, &site.y)
         && !sp_target_find_site (self, chip, router, &site);
}

gboolean
sp_target_find_bank (const SpTarget *self, SpRouter router, guint *bank, guint *port)
{
  for (guint b = 0; b < self->stated.banks->len; b++)
    {
      const SpBank *candidate = &g_array_index (self->stated.banks, SpBank, b);

      for (guint p = 0; p < candidate->n_ports; p++)
        if (sp_router_equal (g_array_index (self->stated.bank_ports, SpRouter, candidate->first_port + p),
                             router))
          {
            *bank = b;
            *port = p;
            return TRUE;
          }
    }

  return FALSE;
}

gboolean
sp_target_find_tile (const SpTarget *self, SpRouter router, SpTileKind *kind, guint *index)
{
  for (SpTileKind k = 0; k < SP_N_TILE_KINDS; k++)
    for (guint i = 0; i < self->stated.tiles[k]->len; i++)
      if (sp_router_equal (g_array_index (self->stated.tiles[k], SpRouter, i), router))
        {
          *kind = k;
          *index = i;
          return TRUE;
        }

  return FALSE;
}

double
sp_chip_link_get_slowness (const SpTarget *target, guint link)
{
  return target->stated.rates.link_bytes_per_cycle
         / g_array_index (target->stated.chip_links, SpChipLink, link).bytes_per_cycle;
}

guint
sp_target_get_grid_width (const SpTarget *self)
{
  return self->stated.grid_width;
}

guint
sp_target_get_grid_height (const SpTarget *self)
{
  return self->stated.grid_height;
}

guint
sp_target_get_mesh_width (const SpTarget *self)
{
  return self->mesh_width;
}

guint
sp_target_get_mesh_height (const SpTarget *self)
{
  return self->mesh_height;
}

const SpChip *
sp_target_get_chip (const SpTarget *self, guint chip)
{
  return &self->chips[chip];
}

SpRouting
sp_target_get_routing (const SpTarget *self)
{
  return self->stated.routing;
}

SpInterconnect
sp_target_get_interconnect (const SpTarget *self)
{
  return self->stated.interconnect;
}

SpNetwork
sp_target_get_network (const SpTarget *self)
{
  return self->stated.network;
}

guint
sp_target_get_tasks_per_site (const SpTarget *self)
{
  return self->stated.tasks_per_site;
}

guint64
sp_target_get_site_memory_bytes (const SpTarget *self)
{
  return self->stated.site_memory_bytes;
}

const SpRates *
sp_target_get_rates (const SpTarget *self)
{
  return &self->stated.rates;
}

const SpResourceLayout *
sp_target_get_resources (const SpTarget *self)
{
  return &self->resources;
}

guint
sp_target_get_n_banks (const SpTarget *self)
{
  return self->stated.banks->len;
}

const SpBank *
sp_target_get_bank (const SpTarget *self, guint bank)
{
  return &g_array_index (self->stated.banks, SpBank, bank);
}

guint
sp_target_get_n_bank_ports (const SpTarget *self)
{
  return self->stated.bank_ports->len;
}

SpRouter
sp_target_get_bank_port (const SpTarget *self, guint port)
{
  return g_array_index (self->stated.bank_ports, SpRouter, port);
}

guint
sp_target_get_n_switches (const SpTarget *self)
{
  return self->stated.n_switches;
}

guint
sp_target_get_n_chip_links (const SpTarget *self)
{
  return self->stated.chip_links->len;
}

const SpChipLink *
sp_target_get_chip_link (const SpTarget *self, guint link)
{
  return &g_array_index (self->stated.chip_links, SpChipLink, link);
}

guint
sp_target_get_n_stubs (const SpTarget *self)
{
  return self->stated.stubs->len;
}

const SpStub *
sp_target_get_stub (const SpTarget *self, guint stub)
{
  return &g_array_index (self->stated.stubs, SpStub, stub);
}

const SpChipPosition *
sp_target_get_chip_positions (const SpTarget *self)
{
  return self->stated.chip_positions->len > 0 ? (const SpChipPosition *) self->stated.chip_positions->data
                                              : NULL;
}

const SpAccuracy *
sp_target_get_accuracy (const SpTarget *self, SpPattern pattern)
{
  return &self->stated.accuracy[pattern];
}

gboolean
sp_target_is_fitted (const SpTarget *self)
{
  for (SpPattern pattern = 0; pattern < SP_N_PATTERNS; pattern++)
    if (self->stated.accuracy[pattern].n_cases > 0)
      return TRUE;

  return FALSE;
}
