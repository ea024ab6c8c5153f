#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/target/sp-chip-graph.h"
#include "model/target/sp-target-edit.h"

/* Chips in a row, for the squarest grid that they fill; a prime number of them leaves the last row short. */
static guint
count_grid_columns (guint n_chips)
{
  guint rows = 1;

  while ((rows + 1) * (rows + 1) <= n_chips)
    rows++;
  for (guint exact = rows; exact > 1; exact--)
    if (n_chips % exact == 0)
      return n_chips / exact;

  return (n_chips + rows - 1) / rows;
}

/* A chip link before it has ports: from one chip's east or south side to the other's opposite one. */
typedef struct
{
  guint from;
  guint to;
  gboolean southward;
} Pair;

static void
add_pair (GArray *pairs, guint from, guint to, gboolean southward)
{
  Pair pair = { from, to, southward };

  g_array_append_val (pairs, pair);
}

static void
add_grid_pairs (GArray *pairs, guint n_chips, guint columns, gboolean wraps)
{
  for (guint chip = 0; chip < n_chips; chip++)
    {
      guint x = chip % columns;

      /* Two chips are already neighbours, so only three or more wrap. */
      if (x + 1 < columns && chip + 1 < n_chips)
        add_pair (pairs, chip, chip + 1, FALSE);
      else if (wraps && x >= 2)
        add_pair (pairs, chip, chip - x, FALSE);

      if (chip + columns < n_chips)
        add_pair (pairs, chip, chip + columns, TRUE);
      else if (wraps && chip / columns >= 2)
        add_pair (pairs, chip, x, TRUE);
    }
}

static guint
count_columns (SpWiring wiring)
{
  if (wiring.topology == SP_TOPOLOGY_LINE || wiring.topology == SP_TOPOLOGY_RING)
    return wiring.n_chips;

  return wiring.columns > 0 ? wiring.columns : count_grid_columns (wiring.n_chips);
}

/* Stops just past the limit on links, which sealing then reports. */
static GArray *
list_pairs (SpWiring wiring)
{
  SpTopology topology = wiring.topology;
  guint n_chips = wiring.n_chips;
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  guint columns = count_columns (wiring);

  if (topology == SP_TOPOLOGY_SWITCHED)
    for (guint chip = 0; chip < n_chips; chip++)
      add_pair (pairs, chip, n_chips, TRUE);
  else if (topology != SP_TOPOLOGY_FULLY_CONNECTED)
    add_grid_pairs (pairs, n_chips, columns, topology == SP_TOPOLOGY_RING || topology == SP_TOPOLOGY_TORUS);
  else
    for (guint from = 0; from < n_chips && pairs->len <= SP_MAX_CHIP_LINKS; from++)
      for (guint to = from + 1; to < n_chips; to++)
        add_pair (pairs, from, to, from / columns != to / columns);

  return pairs;
}

/* The unused Ethernet tile nearest to @wanted; a used one if all are; @wanted itself if there are none. */
static SpRouter
take_port (const SpTargetDraft *draft, SpRouter wanted, guint *uses)
{
  const GArray *tiles = draft->tiles[SP_TILE_ETHERNET];
  guint64 best_rank = G_MAXUINT64;
  guint best = 0;

  if (tiles->len == 0)
    return wanted;

  for (guint i = 0; i < tiles->len; i++)
    {
      SpRouter tile = g_array_index (tiles, SpRouter, i);
      guint64 rank = ((guint64) uses[i] << 32) + (guint) (ABS (tile.x - wanted.x) + ABS (tile.y - wanted.y));

      if (rank < best_rank)
        {
          best_rank = rank;
          best = i;
        }
    }

  uses[best]++;
  return g_array_index (tiles, SpRouter, best);
}

/* As many as join the first two chips that are linked now, if the Ethernet tiles suffice. */
static guint
count_cables_per_pair (const SpTargetDraft *draft, const GArray *pairs)
{
  const SpChipLink *links = (const SpChipLink *) draft->chip_links->data;
  guint n_tiles = draft->tiles[SP_TILE_ETHERNET]->len;
  g_autofree guint *n_neighbours = g_new0 (guint, draft->n_chips + 1);
  guint n_cables = 0;

  for (guint i = 0; i < draft->chip_links->len; i++)
    n_cables += (links[i].chips[0] == links->chips[0] && links[i].chips[1] == links->chips[1])
                || (links[i].chips[0] == links->chips[1] && links[i].chips[1] == links->chips[0]);

  for (guint i = 0; n_tiles > 0 && i < pairs->len; i++)
    {
      guint from = ++n_neighbours[g_array_index (pairs, Pair, i).from];
      guint to = ++n_neighbours[g_array_index (pairs, Pair, i).to];

      n_cables = MIN (n_cables, n_tiles / MAX (from, to));
    }

  return MAX (n_cables, 1);
}

static void
lay_cables (SpTargetDraft *draft, SpWiring wiring)
{
  g_autoptr (GArray) pairs = list_pairs (wiring);
  guint n_cables = count_cables_per_pair (draft, pairs);
  gsize n_tiles = draft->tiles[SP_TILE_ETHERNET]->len;
  g_autofree guint *uses = g_new0 (guint, (draft->n_chips + 1) * n_tiles + 1);
  guint16 right = (guint16) (draft->grid_width - 1);
  guint16 bottom = (guint16) (draft->grid_height - 1);
  SpRouter west = { 0, (guint16) (draft->grid_height / 2) };
  SpRouter north = { (guint16) (draft->grid_width / 2), 0 };
  SpChipLink link = { .has_ports = TRUE,
                      .bytes_per_cycle = SP_DEFAULT_CHIP_LINK_BYTES_PER_CYCLE,
                      .latency_cycles = SP_DEFAULT_CHIP_LINK_LATENCY_CYCLES };

  if (draft->chip_links->len > 0)
    link = g_array_index (draft->chip_links, SpChipLink, 0);

  g_array_set_size (draft->chip_links, 0);
  for (guint i = 0; i < pairs->len * n_cables && i <= SP_MAX_CHIP_LINKS; i++)
    {
      Pair pair = g_array_index (pairs, Pair, i / n_cables);
      SpRouter exit = pair.southward ? (SpRouter){ north.x, bottom } : (SpRouter){ right, west.y };

      link.chips[0] = (SpChipId) pair.from;
      link.chips[1] = (SpChipId) pair.to;
      link.ports[0] = take_port (draft, exit, uses + pair.from * n_tiles);
      link.ports[1] = take_port (draft, pair.southward ? north : west, uses + pair.to * n_tiles);
      g_array_append_val (draft->chip_links, link);
    }
}

static void
extend_harvesting (SpTargetDraft *draft, guint n_chips)
{
  g_autoptr (GArray) old = g_array_copy (draft->harvested);

  g_array_set_size (draft->harvested, 0);
  for (guint i = 0; i < old->len; i++)
    {
      SpHarvestedLine lost = g_array_index (old, SpHarvestedLine, i);
      guint first_to_copy = lost.chip == 0 ? draft->n_chips : n_chips;

      if (lost.chip < n_chips)
        g_array_append_val (draft->harvested, lost);
      for (guint chip = first_to_copy; chip < n_chips; chip++)
        {
          lost.chip = (SpChipId) chip;
          g_array_append_val (draft->harvested, lost);
        }
    }
}

static void
drop_sites_beyond (GArray *sites, guint width, guint height, guint n_chips)
{
  guint kept = 0;

  for (guint i = 0; i < sites->len; i++)
    {
      SpSite site = g_array_index (sites, SpSite, i);

      if (site.x < width && site.y < height && site.chip < n_chips)
        g_array_index (sites, SpSite, kept++) = site;
    }

  g_array_set_size (sites, kept);
}

static void
drop_reserved_beyond (SpTargetDraft *draft, guint width, guint height, guint n_chips)
{
  drop_sites_beyond (draft->reserved, width, height, n_chips);
  drop_sites_beyond (draft->dispatch, width, height, n_chips);
}

static gboolean
set_wiring (SpTargetDraft *draft, SpWiring wiring, GError **error)
{
  guint n_chips = wiring.n_chips;

  g_return_val_if_fail (wiring.topology != SP_TOPOLOGY_OTHER, FALSE);

  if (n_chips == 0 || n_chips > SP_MAX_CHIPS)
    return sp_past_limit (error, _ ("chips: found %u, expected from 1 to the limit of %u"), n_chips,
                          SP_MAX_CHIPS);

  extend_harvesting (draft, n_chips);
  drop_reserved_beyond (draft, G_MAXUINT, G_MAXUINT, n_chips);
  draft->n_chips = n_chips;
  draft->n_switches = wiring.topology == SP_TOPOLOGY_SWITCHED;
  lay_cables (draft, wiring);

  g_array_set_size (draft->stubs, 0);
  g_array_set_size (draft->chip_positions, 0);
  for (guint chip = 0; wiring.columns > 0 && chip < n_chips; chip++)
    {
      SpChipPosition position = { (int) (chip % wiring.columns), (int) (chip / wiring.columns) };

      g_array_append_val (draft->chip_positions, position);
    }

  return TRUE;
}

gboolean
sp_target_draft_set_chips (SpTargetDraft *draft, guint n_chips, SpTopology topology, GError **error)
{
  return set_wiring (draft, (SpWiring){ topology, n_chips, 0 }, error);
}

static guint
count_linked_pairs (const SpTarget *self)
{
  guint n_pairs = 0;

  for (guint i = 0; i < self->stated.chip_links->len; i++)
    {
      const SpChipId *ends = g_array_index (self->stated.chip_links, SpChipLink, i).chips;
      guint n_cables;

      if (sp_chip_graph_get_cables (self->chip_graph, ends[0], ends[1], &n_cables)->link == i)
        n_pairs++;
    }

  return n_pairs;
}

SpTopology
sp_target_guess_topology (const SpTarget *self)
{
  guint n_pairs = count_linked_pairs (self);

  for (SpTopology topology = 0; topology < SP_TOPOLOGY_OTHER; topology++)
    {
      g_autoptr (GArray) pairs = list_pairs ((SpWiring){ topology, self->stated.n_chips, 0 });
      gboolean matches
          = pairs->len == n_pairs && self->stated.n_switches == (topology == SP_TOPOLOGY_SWITCHED);

      for (guint i = 0; matches && i < pairs->len; i++)
        {
          Pair pair = g_array_index (pairs, Pair, i);

          matches
              = sp_chip_graph_next (self->chip_graph, (SpChipId) pair.from, (SpChipId) pair.to) == pair.to;
        }

      if (matches)
        return topology;
    }

  return SP_TOPOLOGY_OTHER;
}

/* A plain mesh is stretched: what was on an edge stays on that edge, and the middle in the middle. */
static guint16
stretch (guint16 position, guint old_size, guint new_size)
{
  if (position > 0 && position == old_size - 1)
    return (guint16) (new_size - 1);

  return (guint16) (position == old_size / 2 && position > 0 ? new_size / 2 : position * new_size / old_size);
}

static void
stretch_routers (const SpTargetDraft *draft, SpRouter *routers, guint count, guint width, guint height)
{
  for (guint i = 0; i < count; i++)
    routers[i] = (SpRouter){ stretch (routers[i].x, draft->grid_width, width),
                             stretch (routers[i].y, draft->grid_height, height) };
}

static void
resize_plain_mesh (SpTargetDraft *draft, guint width, guint height)
{
  stretch_routers (draft, (SpRouter *) draft->bank_ports->data, draft->bank_ports->len, width, height);
  for (guint kind = 0; kind < SP_N_TILE_KINDS; kind++)
    stretch_routers (draft, (SpRouter *) draft->tiles[kind]->data, draft->tiles[kind]->len, width, height);
  for (guint i = 0; i < draft->chip_links->len; i++)
    stretch_routers (draft, g_array_index (draft->chip_links, SpChipLink, i).ports, 2, width, height);
  for (guint i = 0; i < draft->stubs->len; i++)
    stretch_routers (draft, &g_array_index (draft->stubs, SpStub, i).port, 1, width, height);

  sp_target_draft_set_mesh (draft, width, height);
}

/* A physical grid keeps its routers and tiles: it loses its last lines of sites, or gains some at its end. */
static void
resize_lines (GArray *lines, guint *grid_size, guint count)
{
  if (lines->len > count)
    g_array_set_size (lines, count);

  while (lines->len < count)
    {
      guint16 line = (guint16) (g_array_index (lines, guint16, lines->len - 1) + 1);

      g_array_append_val (lines, line);
      *grid_size = MAX (*grid_size, line + 1U);
    }
}

static void
drop_harvesting (SpTargetDraft *draft, gboolean of_rows)
{
  guint kept = 0;

  for (guint i = 0; i < draft->harvested->len; i++)
    {
      SpHarvestedLine lost = g_array_index (draft->harvested, SpHarvestedLine, i);

      if (!lost.is_row != !of_rows)
        g_array_index (draft->harvested, SpHarvestedLine, kept++) = lost;
    }

  g_array_set_size (draft->harvested, kept);
}

static gboolean
resize (SpTargetDraft *draft, gboolean is_height, guint size, GError **error)
{
  guint width = is_height ? draft->columns->len : size;
  guint height = is_height ? size : draft->rows->len;

  if (size == 0 || size > G_MAXUINT16)
    return sp_invalid (error, _ ("mesh: found %u × %u, expected from 1 to 65535 a side"), width, height);

  drop_harvesting (draft, is_height);
  drop_reserved_beyond (draft, width, height, draft->n_chips);

  if (sp_target_draft_is_plain_mesh (draft))
    resize_plain_mesh (draft, width, height);
  else
    {
      resize_lines (draft->columns, &draft->grid_width, width);
      resize_lines (draft->rows, &draft->grid_height, height);
    }

  return TRUE;
}

gboolean
sp_target_draft_set_width (SpTargetDraft *draft, guint width, GError **error)
{
  return resize (draft, FALSE, width, error);
}

gboolean
sp_target_draft_set_height (SpTargetDraft *draft, guint height, GError **error)
{
  return resize (draft, TRUE, height, error);
}

static char *
spell_shorthand (guint width, guint height, SpWiring wiring)
{
  if (wiring.topology == SP_TOPOLOGY_LINE)
    return wiring.n_chips == 1 ? g_strdup_printf ("mesh:%ux%u", width, height)
                               : g_strdup_printf ("mesh:%ux%u:%u", width, height, wiring.n_chips);
  if (wiring.columns == 0)
    return g_strdup_printf ("mesh:%ux%u:%s:%u", width, height,
                            wiring.topology == SP_TOPOLOGY_RING ? "ring" : "switch", wiring.n_chips);

  return g_strdup_printf ("mesh:%ux%u:%s:%ux%u", width, height,
                          wiring.topology == SP_TOPOLOGY_GRID ? "grid" : "torus", wiring.columns,
                          wiring.n_chips / wiring.columns);
}

SpTarget *
sp_target_new_wired (guint width, guint height, SpWiring wiring, GError **error)
{
  g_autoptr (SpTargetDraft) draft = sp_target_draft_new ();
  SpTarget *self;

  sp_target_draft_set_mesh (draft, width, height);
  if (wiring.topology != SP_TOPOLOGY_LINE)
    draft->chip_routing = SP_CHIP_ROUTING_BALANCED;

  self = set_wiring (draft, wiring, error) ? sp_target_seal (draft, error) : NULL;
  if (self == NULL)
    return NULL;

  self->shorthand = spell_shorthand (width, height, wiring);
  self->stated.name = g_strdup (self->shorthand);
  return self;
}

SpTarget *
sp_target_new_mesh (guint width, guint height, guint n_chips, GError **error)
{
  return sp_target_new_wired (width, height, (SpWiring){ SP_TOPOLOGY_LINE, n_chips, 0 }, error);
}
