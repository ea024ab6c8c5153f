#include "model/target/sp-target-draft.h"

#include "model/target/sp-target-private.h"

#define ARRAY(member, type)                                                                                  \
  {                                                                                                          \
    offsetof (SpTargetDraft, member), sizeof (type)                                                          \
  }

static const struct
{
  gsize offset;
  guint element_size;
} arrays[] = {
  ARRAY (columns, guint16),
  ARRAY (rows, guint16),
  ARRAY (harvested, SpHarvestedLine),
  ARRAY (reserved, SpSite),
  ARRAY (dispatch, SpSite),
  ARRAY (banks, SpBank),
  ARRAY (bank_ports, SpRouter),
  ARRAY (tiles[SP_TILE_ETHERNET], SpRouter),
  ARRAY (tiles[SP_TILE_PCIE], SpRouter),
  ARRAY (tiles[SP_TILE_MANAGEMENT], SpRouter),
  ARRAY (chip_links, SpChipLink),
  ARRAY (stubs, SpStub),
  ARRAY (chip_positions, SpChipPosition),
};

static GArray **
get_array (SpTargetDraft *self, gsize index)
{
  return &G_STRUCT_MEMBER (GArray *, self, arrays[index].offset);
}

SpTargetDraft *
sp_target_draft_new (void)
{
  SpTargetDraft *self = g_new0 (SpTargetDraft, 1);

  self->n_chips = 1;
  self->interconnect = SP_INTERCONNECT_MULTICAST_RECT;
  self->tasks_per_site = 1;
  self->rates
      = (SpRates){ .link_bytes_per_cycle = 32, .port_bytes_per_cycle = 32, .hop_cycles = 1, .clock_ghz = 1 };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    *get_array (self, i) = g_array_new (FALSE, FALSE, arrays[i].element_size);

  return self;
}

void
sp_target_draft_init_from (SpTargetDraft *self, const SpTargetDraft *other)
{
  *self = *other;
  self->name = g_strdup (other->name);
  self->extra = g_strdup (other->extra);
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    *get_array (self, i) = g_array_copy (*get_array (self, i));
}

SpTargetDraft *
sp_target_edit (const SpTarget *self)
{
  SpTargetDraft *draft = g_new (SpTargetDraft, 1);

  sp_target_draft_init_from (draft, &self->stated);
  return draft;
}

void
sp_target_draft_clear (SpTargetDraft *self)
{
  g_free (self->name);
  g_free (self->extra);
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (*get_array (self, i));
}

void
sp_target_draft_free (SpTargetDraft *self)
{
  sp_target_draft_clear (self);
  g_free (self);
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
sp_target_draft_set_mesh (SpTargetDraft *self, guint width, guint height)
{
  self->grid_width = width;
  self->grid_height = height;
  self->routing = SP_ROUTING_XY;
  set_all_lines (self->columns, width);
  set_all_lines (self->rows, height);
}

void
sp_target_draft_add_bank (SpTargetDraft *self, const SpRouter *ports, guint n_ports, double bytes_per_cycle)
{
  SpBank bank = { self->bank_ports->len, n_ports, bytes_per_cycle };

  g_array_append_val (self->banks, bank);
  g_array_append_vals (self->bank_ports, ports, n_ports);
}

gboolean
sp_target_draft_is_plain_mesh (const SpTargetDraft *self)
{
  return self->routing == SP_ROUTING_XY && self->columns->len == self->grid_width
         && self->rows->len == self->grid_height;
}
