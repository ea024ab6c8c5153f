#include "model/route/sp-chip-router.h"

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
