#include "model/target/sp-chip-ring.h"

/* Two neighbours that are not taken and that lead from @from to @to, the other three sides of a square. */
static gboolean
find_detour (const SpTarget *target, const guint8 *is_taken, SpChipId from, SpChipId to, SpChipId detour[2])
{
  guint n_out;
  guint n_back;
  const SpCable *out = sp_chip_graph_get_all_cables (target->chip_graph, from, &n_out);
  const SpCable *back = sp_chip_graph_get_all_cables (target->chip_graph, to, &n_back);

  for (guint i = 0; i < n_out * n_back; i++)
    {
      detour[0] = out[i / n_back].to;
      detour[1] = back[i % n_back].to;
      if (MAX (detour[0], detour[1]) < target->stated.n_chips && !is_taken[detour[0]] && !is_taken[detour[1]]
          && sp_chip_graph_get_distance (target->chip_graph, detour[0], detour[1]) == 1)
        return TRUE;
    }

  return FALSE;
}

/* From chips 0 and 1, a square at a time. Returns how many it took. */
static guint
grow_ring (const SpTarget *target, guint n_chips, guint8 *is_taken)
{
  g_autoptr (GArray) ring = g_array_new (FALSE, FALSE, sizeof (SpChipId));
  SpChipId detour[2] = { 0, 1 };

  for (guint step = 0; step == 0 || (step <= ring->len && ring->len < n_chips);)
    if (step == 0
        || find_detour (target, is_taken, g_array_index (ring, SpChipId, step - 1),
                        g_array_index (ring, SpChipId, step % ring->len), detour))
      {
        g_array_insert_vals (ring, step, detour, 2);
        is_taken[detour[0]] = is_taken[detour[1]] = TRUE;
        step = MAX (step, 1);
      }
    else
      step++;

  return ring->len;
}

SpChipId *
sp_chip_ring_choose (const SpTarget *target, guint n_chips)
{
  g_autofree guint8 *is_taken = g_new0 (guint8, target->stated.n_chips);
  SpChipId *chips = g_new (SpChipId, n_chips);

  for (guint i = 0; i < n_chips; i++)
    chips[i] = (SpChipId) i;

  gboolean takes_others = n_chips > 2
                          && sp_chip_graph_order_tour (target->chip_graph, chips, n_chips) == SP_TOUR_LINE
                          && sp_chip_graph_get_distance (target->chip_graph, 0, 1) == 1
                          && grow_ring (target, n_chips, is_taken) == n_chips;

  for (guint chip = 0, n_chosen = 0; n_chosen < n_chips; chip++)
    if (!takes_others || is_taken[chip])
      chips[n_chosen++] = (SpChipId) chip;

  return chips;
}

guint
sp_chip_ring_count_parallel_cables (const SpTarget *target)
{
  guint most = 0;

  for (guint i = 0; i < target->stated.chip_links->len; i++)
    {
      const SpChipId *ends = g_array_index (target->stated.chip_links, SpChipLink, i).chips;
      guint n_cables;

      sp_chip_graph_get_cables (target->chip_graph, ends[0], ends[1], &n_cables);
      most = MAX (most, n_cables);
    }

  return most;
}
