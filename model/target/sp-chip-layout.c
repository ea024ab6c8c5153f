#include "model/target/sp-chip-layout.h"

#include <math.h>
#include <stdlib.h>

#include "model/target/sp-chip-shapes.h"

/* Sets clusters side by side in rows. */
typedef struct
{
  int width;
  int spacing;
  SpChipPosition next;
  int bottom;
} Shelves;

static int
compare_ints (gconstpointer a, gconstpointer b)
{
  return (*(const int *) a > *(const int *) b) - (*(const int *) a < *(const int *) b);
}

static void
sort_and_drop_repeats (GArray *ints)
{
  guint kept = 0;

  g_array_sort (ints, compare_ints);
  for (guint i = 0; i < ints->len; i++)
    if (kept == 0 || g_array_index (ints, int, i) != g_array_index (ints, int, kept - 1))
      g_array_index (ints, int, kept++) = g_array_index (ints, int, i);
  g_array_set_size (ints, kept);
}

static GPtrArray *
list_neighbours (const SpTarget *target)
{
  GPtrArray *lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint chip = 0; chip < sp_target_get_n_chips (target); chip++)
    g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (guint)));

  for (guint i = 0; i < 2 * sp_target_get_n_chip_links (target); i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (target, i / 2);
      guint other = link->chips[1 - i % 2];

      if (MAX (link->chips[0], link->chips[1]) < sp_target_get_n_chips (target))
        g_array_append_val (lists->pdata[link->chips[i % 2]], other);
    }

  for (guint chip = 0; chip < sp_target_get_n_chips (target); chip++)
    sort_and_drop_repeats (lists->pdata[chip]);

  return lists;
}

/* Fills @chips with all that @first reaches, breadth first, and returns how many. */
static guint
collect_cluster (GArray *const *neighbours, guint first, guint8 *is_seen, guint *chips)
{
  guint n = 0;

  chips[n++] = first;
  is_seen[first] = TRUE;

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < neighbours[chips[i]]->len; j++)
      {
        guint other = g_array_index (neighbours[chips[i]], guint, j);

        if (!is_seen[other])
          chips[n++] = other;
        is_seen[other] = TRUE;
      }

  return n;
}

static void
shelve (Shelves *shelves, const SpCluster *cluster)
{
  SpChipPosition low = cluster->positions[cluster->chips[0]];
  SpChipPosition high = low;

  for (guint i = 0; i < cluster->n_chips; i++)
    {
      SpChipPosition position = cluster->positions[cluster->chips[i]];

      low = (SpChipPosition){ MIN (low.x, position.x), MIN (low.y, position.y) };
      high = (SpChipPosition){ MAX (high.x, position.x), MAX (high.y, position.y) };
    }

  if (shelves->next.x > 0 && shelves->next.x + high.x - low.x >= shelves->width)
    shelves->next = (SpChipPosition){ 0, shelves->bottom + shelves->spacing };

  for (guint i = 0; i < cluster->n_chips; i++)
    {
      cluster->positions[cluster->chips[i]].x += shelves->next.x - low.x;
      cluster->positions[cluster->chips[i]].y += shelves->next.y - low.y;
    }

  shelves->next.x += high.x - low.x + 1 + shelves->spacing;
  shelves->bottom = MAX (shelves->bottom, shelves->next.y + high.y - low.y + 1);
}

static gboolean
links_run_east (const SpTarget *target)
{
  for (guint i = 0; i < sp_target_get_n_chip_links (target); i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (target, i);

      if (!link->has_ports || link->ports[0].x + 1U != sp_target_get_grid_width (target)
          || link->ports[1].x != 0)
        return FALSE;
    }

  return TRUE;
}

/* If chips are linked only to switches, the chips of each switch get a block of columns, above its bar. */
static gboolean
lay_out_by_switches (const SpTarget *target, SpChipPosition *positions)
{
  guint n_chips = sp_target_get_n_chips (target);
  guint n_switches = sp_target_get_n_switches (target);
  guint height = MAX (1, (guint) sqrt (n_chips / 2.0));
  g_autofree guint *blocks = g_new0 (guint, n_chips); /* a chip's first switch, plus one; or 0 */
  guint left = 0;

  for (guint i = 0; i < sp_target_get_n_chip_links (target); i++)
    {
      const SpChipId *ends = sp_target_get_chip_link (target, i)->chips;
      guint low = MIN (ends[0], ends[1]);
      guint high = MAX (ends[0], ends[1]);

      if (high < n_chips)
        return FALSE;
      if (low < n_chips && blocks[low] == 0)
        blocks[low] = high - n_chips + 1;
    }

  for (guint block = 0; block <= n_switches && n_switches > 0; block++)
    {
      guint count = 0;
      guint width;

      for (guint chip = 0; chip < n_chips; chip++)
        count += blocks[chip] == block;

      width = (count + height - 1) / height;
      for (guint chip = 0, place = 0; width > 0 && chip < n_chips; chip++)
        if (blocks[chip] == block)
          {
            positions[chip] = (SpChipPosition){ (int) (left + place % width), (int) (place / width) };
            place++;
          }
      left += width;
    }

  return n_switches > 0;
}

/* Whether cables join the bottom of one chip to the top of another, and all of them within a row. */
static gboolean
lies_on_its_side (const SpTarget *target, const SpChipPosition *positions)
{
  gboolean has_upright_cable = FALSE;

  for (guint i = 0; i < sp_target_get_n_chip_links (target); i++)
    {
      const SpChipLink *link = sp_target_get_chip_link (target, i);

      if (!link->has_ports || MAX (link->chips[0], link->chips[1]) >= sp_target_get_n_chips (target)
          || link->ports[0].x != link->ports[1].x
          || ABS (link->ports[0].y - link->ports[1].y)
                 != MAX ((int) sp_target_get_grid_height (target) - 1, 1))
        continue;
      if (positions[link->chips[0]].y != positions[link->chips[1]].y)
        return FALSE;

      has_upright_cable = TRUE;
    }

  return has_upright_cable;
}

/* No order shortens the cables of such a machine, so its chips can be drawn in the order of their numbers. */
static gboolean
is_order_free (const SpTarget *target, const GPtrArray *neighbours)
{
  guint n_chips = sp_target_get_n_chips (target);

  for (guint chip = 0; chip < n_chips; chip++)
    if (((const GArray *) neighbours->pdata[chip])->len != n_chips - 1)
      return FALSE;

  return n_chips > 4 && target->stated.chip_routing != SP_CHIP_ROUTING_DIMENSION;
}

static int
compare_in_rows (gconstpointer a, gconstpointer b)
{
  const SpChipPosition *first = a;
  const SpChipPosition *second = b;

  return first->y != second->y ? first->y - second->y : first->x - second->x;
}

static void
lay_out_from_links (const SpTarget *target, SpChipPosition *positions)
{
  g_autoptr (GPtrArray) neighbours = list_neighbours (target);
  g_autofree guint8 *is_seen = g_new0 (guint8, sp_target_get_n_chips (target));
  g_autofree guint *chips = g_new (guint, sp_target_get_n_chips (target));
  SpCluster cluster = { (GArray **) neighbours->pdata, positions, chips, 0, links_run_east (target) };
  int spacing = sp_target_get_n_chip_links (target) > 0;
  Shelves shelves
      = { .width = (int) ceil (sqrt (sp_target_get_n_chips (target) * (1.0 + 2 * spacing))), spacing };

  for (guint chip = 0; chip < sp_target_get_n_chips (target); chip++)
    {
      if (is_seen[chip])
        continue;

      cluster.n_chips = collect_cluster (cluster.neighbours, chip, is_seen, chips);
      if (!sp_cluster_lay_out_chain (&cluster) && !sp_cluster_lay_out_grid (&cluster))
        sp_cluster_lay_out_freely (&cluster);
      shelve (&shelves, &cluster);
    }

  if (lies_on_its_side (target, positions))
    for (guint chip = 0; chip < sp_target_get_n_chips (target); chip++)
      positions[chip] = (SpChipPosition){ positions[chip].y, positions[chip].x };

  if (is_order_free (target, neighbours))
    qsort (positions, sp_target_get_n_chips (target), sizeof *positions, compare_in_rows);
}

static int *
coordinate (SpChipPosition *position, gboolean vertical)
{
  return vertical ? &position->y : &position->x;
}

static void
close_gaps (SpChipPosition *positions, guint n_chips, gboolean vertical)
{
  g_autoptr (GArray) used = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree int *renumbered = g_new0 (int, n_chips);

  for (guint chip = 0; chip < n_chips; chip++)
    g_array_append_vals (used, coordinate (&positions[chip], vertical), 1);
  sort_and_drop_repeats (used);

  for (guint i = 1; i < used->len; i++)
    renumbered[i]
        = renumbered[i - 1] + (g_array_index (used, int, i - 1) + 1 == g_array_index (used, int, i) ? 1 : 2);

  for (guint chip = 0; chip < n_chips; chip++)
    {
      guint index = 0;

      g_array_binary_search (used, coordinate (&positions[chip], vertical), compare_ints, &index);
      *coordinate (&positions[chip], vertical) = renumbered[index];
    }
}

static gboolean
copy_stated_positions (const SpTarget *target, SpChipPosition *positions)
{
  const SpChipPosition *stated = sp_target_get_chip_positions (target);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (guint chip = 0; stated != NULL && chip < sp_target_get_n_chips (target); chip++)
    {
      positions[chip] = stated[chip];
      g_hash_table_add (taken, g_memdup2 (&positions[chip], sizeof (gint64)));
    }

  return g_hash_table_size (taken) == sp_target_get_n_chips (target);
}

SpChipPosition *
sp_chip_layout_compute (const SpTarget *target)
{
  SpChipPosition *positions = g_new0 (SpChipPosition, sp_target_get_n_chips (target));

  if (!copy_stated_positions (target, positions) && !lay_out_by_switches (target, positions))
    lay_out_from_links (target, positions);

  close_gaps (positions, sp_target_get_n_chips (target), FALSE);
  close_gaps (positions, sp_target_get_n_chips (target), TRUE);

  return positions;
}
