/* Which cable data takes next. The evaluator's routes and the placer's distances both ask here. */
#pragma once

#include "model/target/sp-chip-graph.h"

/* The cable that leaves @chip for another chip @to, or NULL if none leads there. The data is at @router on
 * @noc, or has no place if that is NULL. */
const SpCable *
sp_chip_router_choose (const SpTarget *target, SpChipId chip, const SpRouter *router, guint noc, SpChipId to);

static inline const SpChipLink *
sp_cable_get_link (const SpCable *self, const SpTarget *target)
{
  return &g_array_index (target->stated.chip_links, SpChipLink, self->link);
}
