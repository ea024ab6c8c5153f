#include "model/target/sp-wiring.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-limits.h"
#include "model/target/sp-target-lists.h"

const char *const sp_topology_names[] = {
  N_ ("Line"),     N_ ("Ring"),  N_ ("Grid"), N_ ("Torus"), N_ ("Fully connected"),
  N_ ("Switched"), N_ ("Other"), NULL,
};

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

guint
sp_wiring_count_columns (SpWiring wiring)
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
  guint columns = sp_wiring_count_columns (wiring);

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

/* A wiring of chips whose ids need not follow their places in it. */
typedef struct
{
  SpWiring wiring;
  GArray *order; /* guint: the chip at each place, row by row; later places have their own numbers */
} Plan;

static GArray *
list_planned_pairs (const Plan *plan)
{
  GArray *pairs = list_pairs (plan->wiring);

  for (guint i = 0; i < 2 * pairs->len; i++)
    {
      Pair *pair = &g_array_index (pairs, Pair, i / 2);
      guint *end = i % 2 == 0 ? &pair->from : &pair->to;

      *end = *end < plan->order->len ? g_array_index (plan->order, guint, *end) : *end;
    }

  return pairs;
}

static gpointer
key_of_link (const SpChipLink *link)
{
  return GUINT_TO_POINTER (sp_chip_pair_key (link->chips[0], link->chips[1]));
}

static gpointer
key_of_pair (const Pair *pair)
{
  return GUINT_TO_POINTER (sp_chip_pair_key (pair->from, pair->to));
}

static SpChipLink *
get_link (const SpTargetDraft *draft, guint index)
{
  return &g_array_index (draft->chip_links, SpChipLink, index);
}

/* Returns the new count. */
static guint
tally (GHashTable *counts, const SpChipLink *link)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key_of_link (link))) + 1;

  g_hash_table_insert (counts, key_of_link (link), GUINT_TO_POINTER (count));
  return count;
}

/* From the key of each linked pair to the number of its cables. */
static GHashTable *
count_cables (const SpTargetDraft *draft)
{
  GHashTable *counts = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < draft->chip_links->len; i++)
    tally (counts, get_link (draft, i));

  return counts;
}

static gboolean
matches (const SpTargetDraft *draft, GHashTable *counts, const Plan *plan)
{
  g_autoptr (GArray) pairs = list_planned_pairs (plan);

  for (guint i = 0; i < pairs->len; i++)
    if (!g_hash_table_contains (counts, key_of_pair (&g_array_index (pairs, Pair, i))))
      return FALSE;

  return pairs->len == g_hash_table_size (counts)
         && draft->n_switches == (plan->wiring.topology == SP_TOPOLOGY_SWITCHED);
}

/* Fills in the plan's order and columns, if the chips' positions fill a rectangle row by row. */
static gboolean
order_by_positions (const SpTargetDraft *draft, Plan *plan)
{
  const SpChipPosition *positions = (const SpChipPosition *) draft->chip_positions->data;
  guint n_chips = draft->chip_positions->len;
  g_autofree guint8 *is_taken = g_new0 (guint8, n_chips + 1);
  gint64 left = G_MAXINT;
  gint64 top = G_MAXINT;
  gint64 right = G_MININT;

  for (guint chip = 0; chip < n_chips; chip++)
    {
      left = MIN (left, positions[chip].x);
      top = MIN (top, positions[chip].y);
      right = MAX (right, positions[chip].x);
    }

  if (n_chips == 0 || right - left >= n_chips)
    return FALSE;

  plan->wiring.columns = (guint) (right - left + 1);
  g_array_set_size (plan->order, n_chips);
  for (guint chip = 0; chip < n_chips; chip++)
    {
      gint64 place = (positions[chip].y - top) * plan->wiring.columns + positions[chip].x - left;

      if (place >= n_chips || is_taken[place])
        return FALSE;

      is_taken[place] = TRUE;
      g_array_index (plan->order, guint, place) = chip;
    }

  return TRUE;
}

/* In a grid it is the chip below chip 0; in a torus, the end of the first row. */
static guint
find_far_neighbour_of_first (const SpTargetDraft *draft, GHashTable *counts)
{
  guint chip = 2;

  while (chip < draft->n_chips
         && !g_hash_table_contains (counts, GUINT_TO_POINTER (sp_chip_pair_key (0, chip))))
    chip++;

  return chip;
}

/* The caller frees the order. */
static Plan
guess_plan (const SpTargetDraft *draft)
{
  g_autoptr (GHashTable) counts = count_cables (draft);
  Plan plan = { { .n_chips = draft->n_chips }, g_array_new (FALSE, FALSE, sizeof (guint)) };
  gboolean has_order = order_by_positions (draft, &plan);
  SpTopology open = plan.wiring.columns == draft->n_chips ? SP_TOPOLOGY_LINE : SP_TOPOLOGY_GRID;
  guint far = find_far_neighbour_of_first (draft, counts);

  for (plan.wiring.topology = open; has_order && plan.wiring.topology <= open + 1; plan.wiring.topology++)
    if (matches (draft, counts, &plan))
      return plan;

  g_array_set_size (plan.order, 0);
  for (plan.wiring.topology = 0; plan.wiring.topology < SP_TOPOLOGY_OTHER; plan.wiring.topology++)
    for (plan.wiring.columns = far; plan.wiring.columns <= far + 1; plan.wiring.columns++)
      if (matches (draft, counts, &plan))
        return plan;

  return plan;
}

SpWiring
sp_wiring_guess (const SpTargetDraft *draft)
{
  Plan plan = guess_plan (draft);

  g_array_unref (plan.order);
  if (plan.wiring.topology != SP_TOPOLOGY_GRID && plan.wiring.topology != SP_TOPOLOGY_TORUS)
    plan.wiring.columns = 0;

  return plan.wiring;
}

guint
sp_wiring_count_parallel (const SpTargetDraft *draft)
{
  guint n_cables = 0;

  for (guint i = 0; i < draft->chip_links->len; i++)
    n_cables += key_of_link (get_link (draft, i)) == key_of_link (get_link (draft, 0));

  return n_cables;
}

/* The Ethernet tile nearest to @wanted, of those of @chip that have the fewest cables. */
static SpRouter
take_tile (const SpTargetDraft *draft, guint *uses, guint chip, SpRouter wanted)
{
  const GArray *tiles = draft->tiles[SP_TILE_ETHERNET];
  guint64 best_rank = G_MAXUINT64;
  guint best = 0;

  uses += (gsize) chip * tiles->len;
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

static void
use_port (const SpTargetDraft *draft, guint *uses, guint chip, SpRouter port)
{
  const GArray *tiles = draft->tiles[SP_TILE_ETHERNET];

  for (guint i = 0; chip < draft->n_chips && i < tiles->len; i++)
    uses[chip * tiles->len + i] += sp_router_equal (g_array_index (tiles, SpRouter, i), port);
}

/* How many cables each Ethernet tile of each chip has. */
static guint *
count_uses (const SpTargetDraft *draft)
{
  guint *uses = g_new0 (guint, (gsize) draft->n_chips * draft->tiles[SP_TILE_ETHERNET]->len + 1);

  for (guint i = 0; i < 2 * draft->chip_links->len; i++)
    if (get_link (draft, i / 2)->has_ports)
      use_port (draft, uses, get_link (draft, i / 2)->chips[i % 2], get_link (draft, i / 2)->ports[i % 2]);
  for (guint i = 0; i < draft->stubs->len; i++)
    use_port (draft, uses, g_array_index (draft->stubs, SpStub, i).chip,
              g_array_index (draft->stubs, SpStub, i).port);

  return uses;
}

/* The @nth of a pair's cables, which is like @link and plugged in near its ports: at Ethernet tiles, or else
 * further along the edge. It stops just past the limit on links, and at a chip of no size: sealing reports
 * both. */
static void
add_cable (SpTargetDraft *draft, guint *uses, SpChipLink link, guint nth)
{
  if (draft->chip_links->len > SP_MAX_CHIP_LINKS || draft->grid_width == 0 || draft->grid_height == 0)
    return;

  for (guint end = 0; end < 2 && link.has_ports; end++)
    {
      SpRouter *port = &link.ports[end];

      if (link.chips[end] >= draft->n_chips)
        *port = (SpRouter){ 0, 0 };
      else if (draft->tiles[SP_TILE_ETHERNET]->len > 0)
        *port = take_tile (draft, uses, link.chips[end], *port);
      else if (port->x == 0 || port->x + 1U == draft->grid_width)
        port->y = (guint16) ((port->y + nth) % draft->grid_height);
      else
        port->x = (guint16) ((port->x + nth) % draft->grid_width);
    }

  link.is_failed = FALSE;
  g_array_append_val (draft->chip_links, link);
}

/* What new pairs are joined by. */
typedef struct
{
  SpChipLink link;
  guint n_cables;
} Bundle;

static Bundle
find_first_bundle (const SpTargetDraft *draft)
{
  if (draft->chip_links->len > 0)
    return (Bundle){ *get_link (draft, 0), sp_wiring_count_parallel (draft) };

  return (Bundle){ { .has_ports = TRUE,
                     .bytes_per_cycle = SP_DEFAULT_CHIP_LINK_BYTES_PER_CYCLE,
                     .latency_cycles = SP_DEFAULT_CHIP_LINK_LATENCY_CYCLES },
                   1 };
}

/* The most cables a pair that the Ethernet tiles suffice for. */
static guint
count_room (const SpTargetDraft *draft, const GArray *pairs)
{
  guint n_tiles = draft->tiles[SP_TILE_ETHERNET]->len;
  g_autofree guint *n_neighbours = g_new0 (guint, draft->n_chips + 1);
  guint most = 1;

  for (guint i = 0; i < pairs->len; i++)
    {
      Pair pair = g_array_index (pairs, Pair, i);

      n_neighbours[pair.from]++;
      if (pair.to < draft->n_chips)
        n_neighbours[pair.to]++;
    }

  for (guint chip = 0; chip < draft->n_chips; chip++)
    if (n_neighbours[chip] > most)
      most = n_neighbours[chip];

  return n_tiles > 0 ? MAX (n_tiles / most, 1) : G_MAXUINT;
}

/* Those of @pairs that have no cable yet. */
static void
link_pairs (SpTargetDraft *draft, const GArray *pairs, Bundle bundle)
{
  g_autoptr (GHashTable) counts = count_cables (draft);
  g_autofree guint *uses = count_uses (draft);
  guint room = count_room (draft, pairs);
  SpRouter west = { 0, (guint16) (draft->grid_height / 2) };
  SpRouter north = { (guint16) (draft->grid_width / 2), 0 };
  SpRouter east = { (guint16) (draft->grid_width - 1), west.y };
  SpRouter south = { north.x, (guint16) (draft->grid_height - 1) };

  for (guint i = 0; i < pairs->len && draft->chip_links->len <= SP_MAX_CHIP_LINKS; i++)
    {
      Pair pair = g_array_index (pairs, Pair, i);

      if (g_hash_table_contains (counts, key_of_pair (&pair)))
        continue;

      bundle.link.chips[0] = (SpChipId) pair.from;
      bundle.link.chips[1] = (SpChipId) pair.to;
      bundle.link.ports[0] = pair.southward ? south : east;
      bundle.link.ports[1] = pair.southward ? north : west;
      for (guint nth = 0; nth < MIN (bundle.n_cables, room); nth++)
        add_cable (draft, uses, bundle.link, nth);
    }
}

static void
unlink_all_but (SpTargetDraft *draft, const GArray *pairs)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);
  g_autofree guint8 *goes = g_new0 (guint8, draft->chip_links->len + 1);

  for (guint i = 0; i < pairs->len; i++)
    g_hash_table_add (wanted, key_of_pair (&g_array_index (pairs, Pair, i)));
  for (guint i = 0; i < draft->chip_links->len; i++)
    goes[i] = !g_hash_table_contains (wanted, key_of_link (get_link (draft, i)));

  sp_target_draft_remove (draft, draft->chip_links, goes);
}

/* Chips that go take their cables and stubs with them, and the switches' ids follow the last chip's. */
static void
set_count (SpTargetDraft *draft, guint n_chips)
{
  g_autofree guint8 *goes = g_new0 (guint8, MAX (draft->chip_links->len, draft->stubs->len) + 1);

  for (guint i = 0; i < 2 * draft->chip_links->len; i++)
    {
      SpChipId *end = &get_link (draft, i / 2)->chips[i % 2];

      if (*end >= draft->n_chips)
        *end = (SpChipId) (*end - draft->n_chips + n_chips);
      else if (*end >= n_chips)
        goes[i / 2] = TRUE;
    }
  sp_target_draft_remove (draft, draft->chip_links, goes);

  for (guint i = 0; i < draft->stubs->len; i++)
    goes[i] = g_array_index (draft->stubs, SpStub, i).chip >= n_chips;
  sp_target_draft_remove (draft, draft->stubs, goes);

  g_array_set_size (draft->chip_positions, MIN (draft->chip_positions->len, n_chips));
  draft->n_chips = n_chips;
}

/* Gives the chips that have no position one in rows of @columns from @corner. */
static void
add_positions (SpTargetDraft *draft, SpChipPosition corner, guint columns)
{
  for (guint chip = draft->chip_positions->len; chip < draft->n_chips; chip++)
    {
      SpChipPosition position
          = { (int) ((gint64) corner.x + chip % columns), (int) ((gint64) corner.y + chip / columns) };

      g_array_append_val (draft->chip_positions, position);
    }
}

/* In the last chip's row, beyond all others. */
static void
add_positions_beside (SpTargetDraft *draft)
{
  GArray *positions = draft->chip_positions;
  SpChipPosition last = g_array_index (positions, SpChipPosition, positions->len - 1);

  for (guint chip = 0; chip < positions->len; chip++)
    last.x = MAX (last.x, g_array_index (positions, SpChipPosition, chip).x);

  add_positions (draft, (SpChipPosition){ (int) ((gint64) last.x + 1 - positions->len), last.y },
                 draft->n_chips);
}

void
sp_wiring_replace (SpTargetDraft *draft, SpWiring wiring)
{
  g_autoptr (GArray) pairs = list_pairs (wiring);
  Bundle bundle = find_first_bundle (draft);

  sp_target_draft_remove (draft, draft->chip_links, NULL);
  sp_target_draft_remove (draft, draft->stubs, NULL);
  g_array_set_size (draft->chip_positions, 0);
  draft->n_chips = wiring.n_chips;
  draft->n_switches = wiring.topology == SP_TOPOLOGY_SWITCHED;

  link_pairs (draft, pairs, bundle);
  if (wiring.columns > 0)
    add_positions (draft, (SpChipPosition){ 0, 0 }, wiring.columns);
}

/* Whether the chips that stay leave no gap in the order. */
static gboolean
shorten_order (GArray *order, guint n_chips)
{
  g_array_set_size (order, MIN (order->len, n_chips));
  for (guint place = 0; place < order->len; place++)
    if (g_array_index (order, guint, place) >= n_chips)
      return FALSE;

  return TRUE;
}

void
sp_wiring_adjust (SpTargetDraft *draft, guint n_chips, SpTopology topology)
{
  Plan plan = guess_plan (draft);
  g_autoptr (GArray) order = plan.order;
  g_autoptr (GArray) pairs = NULL;
  Bundle bundle = find_first_bundle (draft);
  guint n_old = draft->n_chips;
  gboolean is_regular = plan.wiring.topology != SP_TOPOLOGY_OTHER && shorten_order (order, n_chips);

  set_count (draft, n_chips);
  plan.wiring = (SpWiring){ topology, n_chips, plan.wiring.columns };

  if (is_regular)
    {
      pairs = list_planned_pairs (&plan);
      unlink_all_but (draft, pairs);
    }
  else
    {
      pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
      for (guint chip = n_old; chip < n_chips; chip++)
        add_pair (pairs, chip - 1, chip, FALSE);
    }
  link_pairs (draft, pairs, bundle);

  if (is_regular && order->len > 0)
    add_positions (draft,
                   g_array_index (draft->chip_positions, SpChipPosition, g_array_index (order, guint, 0)),
                   sp_wiring_count_columns (plan.wiring));
  else if (draft->chip_positions->len > 0)
    add_positions_beside (draft);
}

void
sp_wiring_set_parallel (SpTargetDraft *draft, guint n_cables)
{
  g_autoptr (GHashTable) counts = count_cables (draft);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) firsts = g_array_new (FALSE, FALSE, sizeof (SpChipLink));
  g_autofree guint *uses = count_uses (draft);
  g_autofree guint8 *goes = g_new0 (guint8, draft->chip_links->len + 1);
  guint n_old = sp_wiring_count_parallel (draft);

  for (guint i = 0; i < draft->chip_links->len; i++)
    {
      SpChipLink link = *get_link (draft, i);
      gboolean changes = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key_of_link (&link))) == n_old;
      guint count = tally (seen, &link);

      if (changes && count == 1)
        g_array_append_val (firsts, link);
      goes[i] = changes && count > n_cables;
    }
  sp_target_draft_remove (draft, draft->chip_links, goes);

  for (guint i = 0; i < firsts->len; i++)
    for (guint nth = n_old; nth < n_cables; nth++)
      add_cable (draft, uses, g_array_index (firsts, SpChipLink, i), nth);
}
