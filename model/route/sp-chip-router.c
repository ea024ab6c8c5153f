#include "model/route/sp-chip-router.h"

static int
compare_listed (gconstpointer a, gconstpointer b)
{
  return (int) ((const SpCable *) a)->link - (int) ((const SpCable *) b)->link;
}

static const SpCable *
find_nearest (const SpTarget *target, const SpCable *cables, guint n_cables, SpRouter router, guint noc)
{
  const SpCable *nearest = cables;
  guint fewest_hops = G_MAXUINT;

  for (guint i = 0; i < n_cables; i++)
    {
      const SpChipLink *link = sp_cable_get_link (&cables[i], target);

      if (!link->has_ports)
        return cables;

      guint hops = sp_target_count_hops (target, router, link->ports[cables[i].side], noc);

      if (hops < fewest_hops)
        {
          fewest_hops = hops;
          nearest = &cables[i];
        }
    }

  return nearest;
}

const SpCable *
sp_chip_router_choose (const SpTarget *target, SpChipId chip, const SpRouter *router, guint noc, SpChipId to)
{
  SpChipId neighbour = sp_chip_graph_next (target->chip_graph, chip, to);
  guint n_cables;

  if (neighbour == SP_NO_CHIP)
    return NULL;

  const SpCable *cables = sp_chip_graph_get_cables (target->chip_graph, chip, neighbour, &n_cables);

  return n_cables == 1 || router == NULL ? cables : find_nearest (target, cables, n_cables, *router, noc);
}

void
sp_chip_router_choose_parallel (const SpTarget *target,
                                SpChipId chip,
                                const SpRouter *router,
                                guint noc,
                                SpChipId neighbour,
                                guint links,
                                GArray *chosen)
{
  guint n_cables;
  const SpCable *cables = sp_chip_graph_get_cables (target->chip_graph, chip, neighbour, &n_cables);

  g_array_append_vals (g_array_set_size (chosen, 0), cables, n_cables);
  if (target->stated.chip_routing == SP_CHIP_ROUTING_BALANCED || links >= n_cables)
    return;

  SpCable *kept = (SpCable *) chosen->data;

  links = MAX (links, 1);
  for (guint i = 0; router != NULL && i < links; i++)
    {
      const SpCable *nearest = find_nearest (target, kept + i, n_cables - i, *router, noc);
      SpCable cable = *nearest;

      memmove (kept + i + 1, kept + i, (gsize) (nearest - kept - i) * sizeof (SpCable));
      kept[i] = cable;
    }

  g_array_sort (g_array_set_size (chosen, links), compare_listed);
}

void
sp_chip_router_choose_all (const SpTarget *target, SpChipId chip, SpChipId to, GArray *chosen)
{
  guint distance = sp_chip_graph_get_distance (target->chip_graph, chip, to);
  guint n_cables;
  const SpCable *cables = sp_chip_graph_get_all_cables (target->chip_graph, chip, &n_cables);

  g_array_set_size (chosen, 0);
  for (guint i = 0; i < n_cables; i++)
    if (sp_chip_graph_get_distance (target->chip_graph, cables[i].to, to) < distance)
      g_array_append_val (chosen, cables[i]);

  g_array_sort (chosen, compare_listed);
}
