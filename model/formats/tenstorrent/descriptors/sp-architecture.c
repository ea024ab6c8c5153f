#include "model/formats/tenstorrent/descriptors/sp-architecture.h"

#include <glib/gi18n-lib.h>

#include "model/target/sp-target-lists.h"

/* Published: 100 Gb/s at 1 GHz, and 400 Gb/s at 1.35 GHz. Wormhole's latency is tt-npe's, and tt-metal
 * times a write to the next chip 115 cycles longer on Blackhole. */
static const SpArchitecture architectures[] = {
  { "wormhole", 10, TRUE, 12.5, 600, "wormhole|^(n\\d{3}|t3k|t3000|tg|galaxy)" },
  { "blackhole", 17, FALSE, 37.0, 715, "blackhole|^p\\d{3}" },
};

const SpArchitecture *
sp_architecture_find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (g_ascii_strncasecmp (name, architectures[i].name, strlen (architectures[i].name)) == 0)
      return &architectures[i];

  return NULL;
}

const SpArchitecture *
sp_architecture_of_machine (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (g_regex_match_simple (architectures[i].machines, name, G_REGEX_CASELESS, 0))
      return &architectures[i];

  return NULL;
}

const SpArchitecture *
sp_architecture_get (guint index)
{
  return index < G_N_ELEMENTS (architectures) ? &architectures[index] : NULL;
}

const SpArchitecture *
sp_architecture_of_target (const SpTarget *target)
{
  for (guint i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (architectures[i].grid_width == target->stated.grid_width)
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

SpTargetDraft *
sp_architecture_new_cluster (const SpTarget *target, guint n_chips, const char *name)
{
  SpTargetDraft *draft = sp_target_edit (target);

  g_free (draft->name);
  draft->name = g_strdup (name);
  g_clear_pointer (&draft->extra, g_free);
  draft->n_chips = n_chips;
  draft->chips_turned = FALSE;
  draft->accuracy[SP_PATTERN_CHIP_COLLECTIVE] = (SpAccuracy){ 0 };
  draft->accuracy[SP_PATTERN_DECODE] = (SpAccuracy){ 0 };
  sp_target_draft_forget_chips (draft);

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
    .latency_cycles = self->cable_latency_cycles,
  };
}

gboolean
sp_target_find_ethernet_tile (const SpTargetDraft *target, guint channel, SpRouter *tile)
{
  const GArray *tiles = target->tiles[SP_TILE_ETHERNET];

  if (channel >= tiles->len)
    return FALSE;

  *tile = g_array_index (tiles, SpRouter, channel);
  return TRUE;
}

/* For each chip, "row 10, row 11" and so on. */
static GStrv
list_harvested_lines (const SpTarget *target)
{
  GStrv lists = g_new0 (char *, target->stated.n_chips + 1);

  for (guint i = 0; i < target->stated.harvested->len; i++)
    {
      const SpHarvestedLine *line = &g_array_index (target->stated.harvested, SpHarvestedLine, i);
      g_autofree char *name = g_strdup_printf (line->is_row ? _ ("row %u") : _ ("column %u"), line->line);
      g_autofree char *before = lists[line->chip];

      lists[line->chip] = before != NULL ? g_strjoin (", ", before, name, NULL) : g_strdup (name);
    }

  for (guint chip = 0; chip < target->stated.n_chips; chip++)
    if (lists[chip] == NULL)
      lists[chip] = g_strdup (C_ ("harvested rows or columns", "none"));

  return lists;
}

/* It goes into exported placements, which scripts search for "chip", and so it avoids that word. */
char *
sp_architecture_state_harvesting (const SpTarget *target)
{
  g_auto (GStrv) lists = list_harvested_lines (target);
  g_autoptr (GString) by_chip = g_string_new (NULL);
  gboolean are_alike = TRUE;

  for (guint chip = 0; chip < target->stated.n_chips; chip++)
    {
      are_alike &= g_str_equal (lists[chip], lists[0]);
      g_string_append (by_chip, chip > 0 ? "; " : "");
      /* Translators: %s is a list, such as "row 10, row 11". */
      g_string_append_printf (by_chip, _ ("%s on device %u"), lists[chip], chip);
    }

  /* Translators: the second %s is a list, such as "row 10, row 11", or "none". */
  return g_strdup_printf (_ ("The recording does not say which rows or columns were harvested. Logical sites "
                             "assume those of the target “%s”: %s."),
                          target->stated.name, are_alike ? lists[0] : by_chip->str);
}
