/* The blocks form a box, and so do the chips of most machines. Both are numbered row by row in several ways,
 * and each block goes to the chip with its number. */
#include "model/place/start/sp-tiling.h"

#include "model/route/sp-chip-router.h"

#define MAX_SPREAD 2      /* times the chips that the tasks need */
#define JAGGED_COST 1.1   /* of blocks that fit their chips only with steps in their sides */
#define TOTAL_WEIGHT 0.01 /* of the mean cable's time beside the busiest's, to break ties */

static const guint8 orders[][SP_N_AXES]
    = { { 0, 1, 2 }, { 1, 0, 2 }, { 0, 2, 1 }, { 2, 0, 1 }, { 1, 2, 0 }, { 2, 1, 0 } };

typedef enum
{
  WALK_ROWS,
  WALK_SNAKE,  /* every other row backwards */
  WALK_FOLDED, /* a ring from both ends in turn, so that it closes on a line */
  N_WALKS,
} Walk;

/* A way to number the points of a box. */
typedef struct
{
  guint sizes[SP_N_AXES];
  const guint8 *order; /* the axes, fastest first */
  Walk walk;
} Numbering;

typedef struct
{
  const SpPairModel *model;
  const SpAxes *axes;
  const SpBudget *budget;
  guint most_room; /* of one chip */
  guint machine[SP_N_AXES];
  SpChipId *chip_at; /* by point of the machine's box */
  SpChipId *trial;   /* by block */
  double *loads;     /* in cycles, by chip link */
} Tiler;

/* What the faces between blocks ask of the cables. */
typedef struct
{
  double total;
  double busiest;
  double latency;
} Demand;

static guint
multiply (const guint sizes[SP_N_AXES])
{
  return sizes[0] * sizes[1] * sizes[2];
}

static guint
index_point (const guint sizes[SP_N_AXES], const guint at[SP_N_AXES])
{
  return at[0] + sizes[0] * (at[1] + sizes[1] * at[2]);
}

/* Cables that run across weigh more than those that run down, which tells the rings of a small torus apart.
 */
static float
weigh_cable (const SpChipLink *link)
{
  return ABS (link->ports[0].x - link->ports[1].x) > ABS (link->ports[0].y - link->ports[1].y) ? 2 : 1;
}

/* Those that have failed too: they still tell how the machine is built. */
static SpAdjacency *
list_cables (const SpTarget *target)
{
  const GArray *links = target->stated.chip_links;
  SpAdjacency *graph = sp_adjacency_new (target->stated.n_chips, 2 * (gsize) links->len);
  g_autofree guint32 *seen_from = sp_nodes_new_unset (graph->n_nodes);
  guint32 n_edges = 0;

  for (guint32 chip = 0; chip < graph->n_nodes; chip++)
    {
      for (guint i = 0; i < links->len; i++)
        {
          const SpChipId *ends = g_array_index (links, SpChipLink, i).chips;
          guint32 other = ends[ends[0] == chip];

          if ((ends[0] == chip || ends[1] == chip) && other < graph->n_nodes && seen_from[other] != chip)
            {
              seen_from[other] = chip;
              graph->edges[n_edges++]
                  = (SpEdge){ other, weigh_cable (&g_array_index (links, SpChipLink, i)) };
            }
        }
      graph->starts[chip + 1] = n_edges;
    }

  return graph;
}

/* Chips that form no lattice are taken as a line, in the order of their ids. */
static void
survey_machine (Tiler *self)
{
  g_autoptr (SpAdjacency) graph = list_cables (self->model->target);
  g_autoptr (SpAxes) axes = sp_axes_new_for_lattice (graph);
  guint line[SP_N_AXES] = { graph->n_nodes, 1, 1 };

  for (guint i = 0; i < SP_N_AXES; i++)
    self->machine[i] = axes != NULL ? axes->along[i].length : line[i];

  for (guint chip = 0; chip < graph->n_nodes; chip++)
    {
      guint at[SP_N_AXES] = { chip, 0, 0 };

      for (guint i = 0; axes != NULL && i < SP_N_AXES; i++)
        at[i] = axes->along[i].at[chip];
      self->chip_at[index_point (self->machine, at)] = (SpChipId) chip;
      self->most_room = MAX (self->most_room, sp_pair_model_count_chip_seats (self->model, chip));
    }
}

/* Whether @order only differs from another by where it has an axis with no extent. */
static gboolean
is_repeat (const guint sizes[SP_N_AXES], const guint8 *order)
{
  for (guint i = 0; i + 1 < SP_N_AXES; i++)
    if (sizes[order[i]] == 1 && (sizes[order[i + 1]] > 1 || order[i] > order[i + 1]))
      return TRUE;

  return FALSE;
}

static void
find_point (const Numbering *numbering, guint number, guint at[SP_N_AXES])
{
  for (guint i = 0; i < SP_N_AXES; i++)
    {
      guint axis = numbering->order[i];
      guint size = numbering->sizes[axis];

      at[axis] = number % size;
      number /= size;
      if (numbering->walk == WALK_SNAKE && number % 2 == 1)
        at[axis] = size - 1 - at[axis];
    }
}

static void
add_face (Tiler *self, SpChipId from, SpChipId to, double bytes, Demand *demand)
{
  const SpTarget *target = self->model->target;
  double latency = 0;

  while (from != to)
    {
      SpChipId next = sp_chip_graph_next (target->chip_graph, from, to);
      const SpCable *cables;
      const SpChipLink *link;
      guint n_cables;

      if (next == SP_NO_CHIP)
        {
          demand->total = INFINITY;
          return;
        }

      cables = sp_chip_graph_get_cables (target->chip_graph, from, next, &n_cables);
      link = sp_cable_get_link (cables, target);
      self->loads[cables->link] += bytes / link->bytes_per_cycle / n_cables;
      demand->busiest = MAX (demand->busiest, self->loads[cables->link]);
      demand->total += bytes / link->bytes_per_cycle;
      latency += link->latency_cycles;
      from = next;
    }

  demand->latency = MAX (demand->latency, latency);
}

/* Of the trial. It stops counting at @limit. */
static double
estimate (Tiler *self, const guint counts[SP_N_AXES], double limit)
{
  guint n_links = self->model->target->stated.chip_links->len;
  guint n_blocks = multiply (counts);
  Demand demand = { 0 };
  double value = 0;

  memset (self->loads, 0, n_links * sizeof (double));
  for (guint block = 0; block < n_blocks && value < limit; block++)
    {
      for (guint i = 0, stride = 1; i < SP_N_AXES; stride *= counts[i++])
        {
          const SpAxis *axis = &self->axes->along[i];
          gboolean is_last = block / stride % counts[i] == counts[i] - 1;
          guint next = is_last ? block - (counts[i] - 1) * stride : block + stride;

          if (!is_last || axis->wraps)
            add_face (self, self->trial[block], self->trial[next], axis->face * counts[i] / n_blocks,
                      &demand);
        }

      value = self->model->mobility->objective != SP_OBJECTIVE_BYTE_HOPS
                  ? demand.busiest + demand.latency + TOTAL_WEIGHT * demand.total / MAX (n_links, 1)
                  : demand.total;
    }

  return value;
}

static void
try_numberings (Tiler *self, const Numbering *blocks, const Numbering *chips, SpTiling *best)
{
  guint n_blocks = multiply (blocks->sizes);
  guint room = 0;
  double value;

  if (multiply (chips->sizes) < n_blocks)
    return;

  for (guint number = 0; number < n_blocks; number++)
    {
      guint at[SP_N_AXES];
      SpChipId chip;

      find_point (chips, number, at);
      chip = self->chip_at[index_point (self->machine, at)];
      room += sp_pair_model_count_chip_seats (self->model, chip);

      find_point (blocks, number, at);
      for (guint i = 0; blocks->walk == WALK_FOLDED && i < SP_N_AXES; i++)
        if (self->axes->along[i].wraps)
          at[i] = at[i] % 2 == 0 ? at[i] / 2 : blocks->sizes[i] - 1 - at[i] / 2;
      self->trial[index_point (blocks->sizes, at)] = chip;
    }

  value = room >= self->model->n_free ? estimate (self, blocks->sizes, best->estimate) : INFINITY;
  if (value < best->estimate)
    {
      best->estimate = value;
      memcpy (best->chips, self->trial, n_blocks * sizeof (SpChipId));
    }
}

/* With whole rows of chips, and with rows as short as those of the blocks. */
static void
try_rows (Tiler *self, const Numbering *blocks, const guint8 *chip_order, SpTiling *best)
{
  Numbering chips = { { self->machine[0], self->machine[1], self->machine[2] }, chip_order, blocks->walk };

  try_numberings (self, blocks, &chips, best);
  if (blocks->sizes[blocks->order[0]] < chips.sizes[chip_order[0]])
    {
      chips.sizes[chip_order[0]] = blocks->sizes[blocks->order[0]];
      try_numberings (self, blocks, &chips, best);
    }
}

static gboolean
is_jagged (const Tiler *self, const guint counts[SP_N_AXES])
{
  guint largest[SP_N_AXES];

  for (guint i = 0; i < SP_N_AXES; i++)
    largest[i] = (self->axes->along[i].length + counts[i] - 1) / counts[i];

  return self->axes->is_exact && multiply (largest) > self->most_room;
}

static void
add_tiling (Tiler *self, const guint counts[SP_N_AXES], const guint8 *chip_order, GArray *tilings)
{
  SpTiling best = { { counts[0], counts[1], counts[2] }, NULL, INFINITY };

  for (guint i = 0; i < SP_N_AXES; i++)
    if (counts[i] > self->axes->along[i].length)
      return;
  if (!sp_budget_spend (self->budget, 8 * (guint64) multiply (counts)))
    return;

  best.chips = g_new0 (SpChipId, multiply (counts));
  for (guint i = 0; i < G_N_ELEMENTS (orders); i++)
    for (Walk walk = 0; walk < N_WALKS && !is_repeat (counts, orders[i]); walk++)
      try_rows (self, &(Numbering){ { counts[0], counts[1], counts[2] }, orders[i], walk }, chip_order,
                &best);

  if (is_jagged (self, counts))
    best.estimate *= JAGGED_COST;
  if (isfinite (best.estimate))
    g_array_append_val (tilings, best);
  else
    g_free (best.chips);
}

/* Each order of the chips gets a tiling of its own, as the cables cannot tell which suits a chip's shape. */
static void
add_tilings (Tiler *self, guint n_blocks, GArray *tilings)
{
  for (guint a = 1; a <= n_blocks; a++)
    for (guint b = 1; n_blocks % a == 0 && b <= n_blocks / a; b++)
      for (guint i = 0; n_blocks / a % b == 0 && i < G_N_ELEMENTS (orders); i++)
        if (!is_repeat (self->machine, orders[i]))
          add_tiling (self, (guint[]){ a, b, n_blocks / a / b }, orders[i], tilings);
}

static void
clear_tiling (gpointer tiling)
{
  g_free (((SpTiling *) tiling)->chips);
}

static int
compare_estimates (gconstpointer a, gconstpointer b)
{
  const SpTiling *left = a;
  const SpTiling *right = b;

  return (left->estimate > right->estimate) - (left->estimate < right->estimate);
}

GArray *
sp_tilings_list (const SpPairModel *model, const SpAxes *axes, const SpBudget *budget)
{
  guint n_chips = model->target->stated.n_chips;
  g_autofree SpChipId *chip_at = g_new0 (SpChipId, n_chips);
  g_autofree SpChipId *trial = g_new0 (SpChipId, n_chips);
  g_autofree double *loads = g_new0 (double, model->target->stated.chip_links->len + 1);
  Tiler self = { model, axes, budget, 1, .chip_at = chip_at, .trial = trial, .loads = loads };
  GArray *tilings = g_array_new (FALSE, FALSE, sizeof (SpTiling));
  guint n_needed;

  g_array_set_clear_func (tilings, clear_tiling);
  survey_machine (&self);
  n_needed = (model->n_free + self.most_room - 1) / self.most_room;

  /* The whole machine comes first, in case the budget runs out. */
  if (n_chips <= MAX_SPREAD * n_needed)
    add_tilings (&self, n_chips, tilings);
  for (guint n_blocks = n_needed; n_blocks < n_chips && n_blocks <= MAX_SPREAD * n_needed; n_blocks++)
    add_tilings (&self, n_blocks, tilings);

  g_array_sort (tilings, compare_estimates);
  return tilings;
}
