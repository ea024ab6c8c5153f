#include "model/target/sp-chip-shapes.h"

#include <math.h>
#include <stdlib.h>

#define LONGEST_STRAIGHT_LINE 8
#define SHORTEST_LOOP 7
#define LONGEST_LOOP 24
#define GRID_STARTS 32
#define GRID_STEPS 200000

static const SpChipPosition sides[] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };

static guint
degree (const SpCluster *self, guint chip)
{
  return self->neighbours[chip]->len;
}

static guint
neighbour (const SpCluster *self, guint chip, guint index)
{
  return g_array_index (self->neighbours[chip], guint, index);
}

static int
compare_chips (gconstpointer a, gconstpointer b)
{
  return (int) *(const guint *) a - (int) *(const guint *) b;
}

static gboolean
are_linked (const SpCluster *self, guint a, guint b)
{
  return g_array_binary_search (self->neighbours[a], &b, compare_chips, NULL);
}

static int
compare_degrees (gconstpointer a, gconstpointer b, gpointer cluster)
{
  int difference = (int) degree (cluster, *(const guint *) a) - (int) degree (cluster, *(const guint *) b);

  return difference != 0 ? difference : compare_chips (a, b);
}

/* Ends and corners come first. */
static guint *
sort_by_degree (const SpCluster *self)
{
  guint *chips = g_memdup2 (self->chips, self->n_chips * sizeof (guint));

  g_qsort_with_data (chips, (int) self->n_chips, sizeof (guint), compare_degrees, (gpointer) self);
  return chips;
}

/* Clockwise round a rectangle three chips high. */
static SpChipPosition
position_on_loop (int step, int length)
{
  int width = (length - 1) / 2;

  if (step <= width)
    return step < width ? (SpChipPosition){ step, 0 } : (SpChipPosition){ width - 1, 1 };

  return step <= 2 * width ? (SpChipPosition){ 2 * width - step, 2 } : (SpChipPosition){ 0, 1 };
}

/* To and fro, with one chip at each turn to keep the rows apart. */
static SpChipPosition
position_on_snake (int step, int length)
{
  int width = length <= LONGEST_STRAIGHT_LINE ? length : (int) ceil (sqrt (3.0 * length));
  int lap = step / (width + 1);
  int along = step % (width + 1);
  int x = MIN (along, width - 1);

  return (SpChipPosition){ lap % 2 == 0 ? x : width - 1 - x, 2 * lap + (along == width) };
}

gboolean
sp_cluster_lay_out_chain (const SpCluster *self)
{
  g_autofree guint *sorted = sort_by_degree (self);
  int length = (int) self->n_chips;
  guint chip = sorted[0];
  guint previous = chip;
  gboolean is_ring = degree (self, chip) == 2;
  gboolean is_row = self->runs_east && length <= LONGEST_STRAIGHT_LINE;
  gboolean is_loop = is_ring && !is_row && length >= SHORTEST_LOOP && length <= LONGEST_LOOP;

  /* A ring of four is a grid. */
  if (degree (self, sorted[length - 1]) > 2 || (is_ring && !is_row && length == 4))
    return FALSE;

  for (int step = 0; step < length; step++)
    {
      guint next;

      self->positions[chip] = is_loop ? position_on_loop (step, length) : position_on_snake (step, length);
      if (step == length - 1)
        break;

      next = neighbour (self, chip, neighbour (self, chip, 0) == previous ? 1 : 0);
      previous = chip;
      chip = next;
    }

  return TRUE;
}

typedef struct
{
  const SpCluster *cluster;
  int height;
  SpChipPosition *cells; /* in the order of filling */
  guint *chip_at;        /* column by column */
  guint8 *is_used;       /* by chip */
  guint steps_left;
} GridSearch;

/* A growing square and then whole columns, so that a wrong choice shows within a step or two. */
static SpChipPosition *
order_cells (guint n_cells, int height)
{
  SpChipPosition *cells = g_new (SpChipPosition, n_cells + height);
  guint n = 0;

  for (int shell = 0; n < n_cells; shell++)
    {
      for (int y = 0; y < MIN (shell, height); y++)
        cells[n++] = (SpChipPosition){ shell, y };
      for (int x = 0; shell < height && x <= shell; x++)
        cells[n++] = (SpChipPosition){ x, shell };
    }

  return cells;
}

static guint *
chip_at (const GridSearch *search, int x, int y)
{
  return &search->chip_at[x * search->height + y];
}

/* Puts @chip in the cell at @index, and tries to fill the rest. */
static gboolean
fill_grid (GridSearch *search, guint index, guint chip)
{
  const SpCluster *cluster = search->cluster;
  SpChipPosition next;
  guint anchor;

  cluster->positions[chip] = search->cells[index];
  *chip_at (search, search->cells[index].x, search->cells[index].y) = chip;
  if (index + 1 == cluster->n_chips)
    return TRUE;

  next = search->cells[index + 1];
  anchor = next.x > 0 ? *chip_at (search, next.x - 1, next.y) : *chip_at (search, 0, next.y - 1);

  search->is_used[chip] = TRUE;
  for (guint i = 0; i < degree (cluster, anchor) && search->steps_left > 0; i++)
    {
      guint candidate = neighbour (cluster, anchor, i);

      search->steps_left--;
      if (!search->is_used[candidate]
          && (next.y == 0 || are_linked (cluster, candidate, *chip_at (search, next.x, next.y - 1)))
          && fill_grid (search, index + 1, candidate))
        return TRUE;
    }
  search->is_used[chip] = FALSE;

  return FALSE;
}

static gboolean
find_grid (const SpCluster *self, const guint *starts, guint height)
{
  g_autofree SpChipPosition *cells = order_cells (self->n_chips, (int) height);
  g_autofree guint *chips = g_new (guint, self->n_chips + height);
  g_autofree guint8 *is_used = g_new0 (guint8, G_MAXUINT16);
  GridSearch search = { self, (int) height, cells, chips, is_used, GRID_STEPS };

  for (guint i = 0; i < MIN (self->n_chips, GRID_STARTS); i++)
    if (fill_grid (&search, 0, starts[i]))
      return TRUE;

  return FALSE;
}

gboolean
sp_cluster_lay_out_grid (const SpCluster *self)
{
  g_autofree guint *starts = sort_by_degree (self);
  guint tallest = (guint) sqrt (self->n_chips);

  for (guint height = tallest; height >= 2; height--)
    if (self->n_chips % height == 0 && find_grid (self, starts, height))
      return TRUE;

  /* The last column may be short. */
  for (guint height = tallest; height >= 2; height--)
    if (self->n_chips % height != 0 && find_grid (self, starts, height))
      return TRUE;

  return FALSE;
}

typedef struct
{
  const SpCluster *cluster;
  GHashTable *occupants; /* a cell's key to its chip, plus one */
  GHashTable *radii;     /* each placed chip to how far out its last neighbour had to go */
} FreeLayout;

static gpointer
cell_key (int x, int y)
{
  return GUINT_TO_POINTER ((guint) (guint16) x << 16 | (guint16) y);
}

/* Lower is better; G_MAXINT if the cell is taken or touches a stranger. */
static int
rate_cell (const FreeLayout *layout, guint chip, SpChipPosition cell)
{
  const SpCluster *cluster = layout->cluster;
  int length = 0;

  if (g_hash_table_contains (layout->occupants, cell_key (cell.x, cell.y)))
    return G_MAXINT;

  for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      guint other = GPOINTER_TO_UINT (
          g_hash_table_lookup (layout->occupants, cell_key (cell.x + sides[i].x, cell.y + sides[i].y)));

      if (other != 0 && !are_linked (cluster, chip, other - 1))
        return G_MAXINT;
    }

  for (guint i = 0; i < degree (cluster, chip); i++)
    {
      guint other = neighbour (cluster, chip, i);

      if (g_hash_table_contains (layout->radii, GUINT_TO_POINTER (other)))
        length += abs (cluster->positions[other].x - cell.x) + abs (cluster->positions[other].y - cell.y);
    }

  return 4 * length + abs (cell.y);
}

/* Finds the best cell in the nearest square round @anchor that has any. Returns that square's radius. */
static int
find_cell (const FreeLayout *layout, guint chip, guint anchor, SpChipPosition *best)
{
  SpChipPosition centre = layout->cluster->positions[anchor];
  int radius = GPOINTER_TO_INT (g_hash_table_lookup (layout->radii, GUINT_TO_POINTER (anchor)));

  for (int best_rating = G_MAXINT;; radius++)
    {
      for (int dy = -radius; dy <= radius; dy++)
        for (int dx = radius; dx >= -radius; dx -= abs (dy) == radius ? 1 : 2 * radius)
          {
            SpChipPosition cell = { centre.x + dx, centre.y + dy };
            int rating = rate_cell (layout, chip, cell);

            if (rating < best_rating)
              {
                best_rating = rating;
                *best = cell;
              }
          }

      if (best_rating < G_MAXINT)
        return radius;
    }
}

static void
occupy (FreeLayout *layout, guint chip, SpChipPosition cell)
{
  layout->cluster->positions[chip] = cell;
  g_hash_table_insert (layout->occupants, cell_key (cell.x, cell.y), GUINT_TO_POINTER (chip + 1));
  g_hash_table_insert (layout->radii, GUINT_TO_POINTER (chip), GINT_TO_POINTER (1));
}

void
sp_cluster_lay_out_freely (const SpCluster *self)
{
  g_autoptr (GHashTable) occupants = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) radii = g_hash_table_new (NULL, NULL);
  FreeLayout layout = { self, occupants, radii };

  occupy (&layout, self->chips[0], (SpChipPosition){ 0, 0 });

  for (guint i = 0; i < self->n_chips; i++)
    for (guint j = 0; j < degree (self, self->chips[i]); j++)
      {
        guint chip = neighbour (self, self->chips[i], j);
        SpChipPosition cell = { 0, 0 };
        int radius;

        if (g_hash_table_contains (radii, GUINT_TO_POINTER (chip)))
          continue;

        radius = find_cell (&layout, chip, self->chips[i], &cell);
        g_hash_table_insert (radii, GUINT_TO_POINTER (self->chips[i]), GINT_TO_POINTER (radius));
        occupy (&layout, chip, cell);
      }
}
