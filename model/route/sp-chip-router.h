/* Which cable data takes next. The evaluator's routes and the placer's distances both ask here. */
#pragma once

#include "model/target/sp-chip-graph.h"

/* The cable that leaves @chip for another chip @to, or NULL if none leads there. The data is at @router on
 * @noc, or has no place if that is NULL. */
const SpCable *
sp_chip_router_choose (const SpTarget *target, SpChipId chip, const SpRouter *router, guint noc, SpChipId to);

/* Sets @chosen to the SpCables, in the order listed, that data takes from @chip to its @neighbour: the
 * nearest @links of them, or all under balanced routing. */
void sp_chip_router_choose_parallel (const SpTarget *target,
                                     SpChipId chip,
                                     const SpRouter *router,
                                     guint noc,
                                     SpChipId neighbour,
                                     guint links,
                                     GArray *chosen);

/* Sets @chosen to the SpCables, in the order listed, that leave @chip on a shortest path to @to. */
void sp_chip_router_choose_all (const SpTarget *target, SpChipId chip, SpChipId to, GArray *chosen);

/* Whether the end of @self on @side has a place on a chip. */
static inline gboolean
sp_chip_link_is_placed (const SpChipLink *self, const SpTarget *target, guint side)
{
  return self->has_ports && self->chips[side] < target->stated.n_chips;
}

static inline const SpChipLink *
sp_cable_get_link (const SpCable *self, const SpTarget *target)
{
  return &g_array_index (target->stated.chip_links, SpChipLink, self->link);
}
