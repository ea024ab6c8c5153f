#include "model/formats/tenstorrent/sp-architecture.h"

/* Published: 100 Gb/s at 1 GHz, and 400 Gb/s at 1.35 GHz. */
static const SpArchitecture architectures[] = {
  { "wormhole", 10, TRUE, 12.5 },
  { "blackhole", 17, FALSE, 37.0 },
};

/* tt-npe's figure for both. */
#define CABLE_LATENCY_CYCLES 600.0

const SpArchitecture *
sp_architecture_find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (g_ascii_strncasecmp (name, architectures[i].name, strlen (architectures[i].name)) == 0)
      return &architectures[i];

  return NULL;
}

const SpArchitecture *
sp_architecture_of_target (const SpTarget *target)
{
  for (guint i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (architectures[i].grid_width == target->grid_width)
      return &architectures[i];

  return &architectures[0];
}

SpTarget *
sp_architecture_load_chip (const SpArchitecture *self)
{
  SpTarget *chip = sp_target_load (self->name, NULL);

  g_assert (chip != NULL);
  return chip;
}

SpTarget *
sp_architecture_target_or_default (SpTarget *target)
{
  return target != NULL ? sp_target_ref (target) : sp_architecture_load_chip (&architectures[0]);
}

SpTarget *
sp_architecture_new_cluster (const SpTarget *target, guint n_chips, const char *name)
{
  SpTarget *draft = sp_target_edit (target);

  g_free (draft->name);
  draft->name = g_strdup (name);
  g_clear_pointer (&draft->extra, g_free);
  draft->n_chips = n_chips;
  g_array_set_size (draft->harvested, 0);
  g_array_set_size (draft->reserved, 0);
  g_array_set_size (draft->chip_links, 0);
  g_array_set_size (draft->stubs, 0);
  g_array_set_size (draft->chip_positions, 0);

  return draft;
}

SpChipLink
sp_architecture_make_cable (const SpArchitecture *self, SpCableEnd near, SpCableEnd far)
{
  return (SpChipLink){
    .chips = { near.chip, far.chip },
    .has_ports = TRUE,
    .ports = { near.port, far.port },
    .bytes_per_cycle = self->cable_bytes_per_cycle,
    .latency_cycles = CABLE_LATENCY_CYCLES,
  };
}

gboolean
sp_target_find_ethernet_tile (const SpTarget *target, guint channel, SpRouter *tile)
{
  const GArray *tiles = target->tiles[SP_TILE_ETHERNET];

  if (channel >= tiles->len)
    return FALSE;

  *tile = g_array_index (tiles, SpRouter, channel);
  return TRUE;
}
