#include <glib/gi18n-lib.h>

#include "model/target/sp-chip-graph.h"
#include "model/target/sp-target-private.h"

G_DEFINE_BOXED_TYPE (SpTarget, sp_target, sp_target_ref, sp_target_unref)

const char *const sp_routing_names[] = { "XY", "DualTorus" };
const char *const sp_interconnect_names[]
    = { "MulticastRect", "NearestNeighbour", "Crossbar", "GlobalMemory", "SharedMemoryBlock" };
const char *const sp_network_names[] = { "Mesh", "Tree" };
const char *const sp_tile_kind_names[] = { "ethernet", "pcie", "management" };

SpTarget *
sp_target_new_draft (void)
{
  SpTarget *self = g_atomic_rc_box_new0 (SpTarget);

  self->n_chips = 1;
  self->interconnect = SP_INTERCONNECT_MULTICAST_RECT;
  self->tasks_per_site = 1;
  self->rates
      = (SpRates){ .link_bytes_per_cycle = 32, .port_bytes_per_cycle = 32, .hop_cycles = 1, .clock_ghz = 1 };

  self->columns = g_array_new (FALSE, FALSE, sizeof (guint16));
  self->rows = g_array_new (FALSE, FALSE, sizeof (guint16));
  self->harvested = g_array_new (FALSE, FALSE, sizeof (SpHarvestedLine));
  self->reserved = g_array_new (FALSE, FALSE, sizeof (SpSite));
  self->banks = g_array_new (FALSE, FALSE, sizeof (SpBank));
  self->bank_ports = g_array_new (FALSE, FALSE, sizeof (SpRouter));
  self->chip_links = g_array_new (FALSE, FALSE, sizeof (SpChipLink));
  self->stubs = g_array_new (FALSE, FALSE, sizeof (SpStub));
  self->chip_positions = g_array_new (FALSE, FALSE, sizeof (SpChipPosition));
  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    self->tiles[kind] = g_array_new (FALSE, FALSE, sizeof (SpRouter));

  return self;
}

static void
append_all (GArray *to, const GArray *from)
{
  g_array_append_vals (to, from->data, from->len);
}

SpTarget *
sp_target_edit (const SpTarget *self)
{
  SpTarget *draft = sp_target_new_draft ();

  draft->name = g_strdup (self->name);
  draft->extra = g_strdup (self->extra);
  draft->n_chips = self->n_chips;
  draft->grid_width = self->grid_width;
  draft->grid_height = self->grid_height;
  draft->routing = self->routing;
  draft->interconnect = self->interconnect;
  draft->network = self->network;
  draft->tasks_per_site = self->tasks_per_site;
  draft->site_memory_bytes = self->site_memory_bytes;
  draft->rates = self->rates;

  append_all (draft->columns, self->columns);
  append_all (draft->rows, self->rows);
  append_all (draft->harvested, self->harvested);
  append_all (draft->reserved, self->reserved);
  append_all (draft->banks, self->banks);
  append_all (draft->bank_ports, self->bank_ports);
  append_all (draft->chip_links, self->chip_links);
  append_all (draft->stubs, self->stubs);
  append_all (draft->chip_positions, self->chip_positions);
  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    append_all (draft->tiles[kind], self->tiles[kind]);

  return draft;
}

static void
clear_target (SpTarget *self)
{
  g_free (self->name);
  g_free (self->shorthand);
  g_free (self->extra);
  g_array_unref (self->columns);
  g_array_unref (self->rows);
  g_array_unref (self->harvested);
  g_array_unref (self->reserved);
  g_array_unref (self->banks);
  g_array_unref (self->bank_ports);
  g_array_unref (self->chip_links);
  g_array_unref (self->stubs);
  g_array_unref (self->chip_positions);
  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    g_array_unref (self->tiles[kind]);

  g_free (self->chips);
  g_free (self->is_reserved);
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

static void
set_all_lines (GArray *lines, guint count)
{
  /* Sealing refuses a larger grid; until then it must not cost memory. */
  g_array_set_size (lines, MIN (count, G_MAXUINT16 + 1U));
  for (guint i = 0; i < lines->len; i++)
    g_array_index (lines, guint16, i) = (guint16) i;
}

void
sp_target_set_mesh (SpTarget *draft, guint width, guint height)
{
  draft->grid_width = width;
  draft->grid_height = height;
  draft->routing = SP_ROUTING_XY;
  set_all_lines (draft->columns, width);
  set_all_lines (draft->rows, height);
}

void
sp_target_add_bank (SpTarget *draft, const SpRouter *ports, guint n_ports, double bytes_per_cycle)
{
  SpBank bank = { draft->bank_ports->len, n_ports, bytes_per_cycle };

  g_array_append_val (draft->banks, bank);
  g_array_append_vals (draft->bank_ports, ports, n_ports);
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
  return self->name != NULL ? self->name : self->shorthand;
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
  return self->n_chips;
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
  g_return_if_fail (chip < self->n_chips);

  *width = self->chips[chip].width;
  *height = self->chips[chip].height;
}

gboolean
sp_target_is_plain_mesh (const SpTarget *self)
{
  return self->routing == SP_ROUTING_XY && self->columns->len == self->grid_width
         && self->rows->len == self->grid_height;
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
  if (chip >= self->n_chips)
    return FALSE;

  const SpChip *mesh = &self->chips[chip];

  site->chip = chip;
  return find_line (mesh->columns, mesh->width, router.x, &site->x)
         && find_line (mesh->rows, mesh->height, router.y, &site->y);
}

gboolean
sp_target_find_bank (const SpTarget *self, SpRouter router, guint *bank, guint *port)
{
  for (guint b = 0; b < self->banks->len; b++)
    {
      const SpBank *candidate = &g_array_index (self->banks, SpBank, b);

      for (guint p = 0; p < candidate->n_ports; p++)
        if (sp_router_equal (g_array_index (self->bank_ports, SpRouter, candidate->first_port + p), router))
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
    for (guint i = 0; i < self->tiles[k]->len; i++)
      if (sp_router_equal (g_array_index (self->tiles[k], SpRouter, i), router))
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
  return target->rates.link_bytes_per_cycle
         / g_array_index (target->chip_links, SpChipLink, link).bytes_per_cycle;
}
