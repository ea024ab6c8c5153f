/* Takes a copy from its chip to another. It may be split among cables, and so arrive in parts. */
#pragma once

#include "model/route/sp-chip-router.h"
#include "model/route/sp-transport.h"

/* Copies at the ports of one chip. They last until the route's next crossing. */
typedef struct
{
  const SpCopy *copies;
  guint count;
} SpArrivals;

/* Over up to @links parallel cables. With no path it loads nothing, raises the fault and nothing arrives. */
SpArrivals sp_crossing_route (SpRoute *route, const SpCopy *copy, SpChipId chip, guint links);

/* The same for a copy that is passed on: each branch starts from the last chip that it has reached. */
void sp_crossing_begin_tree (SpRoute *route, const SpCopy *copy);
SpArrivals sp_crossing_add_branch (SpRoute *route, SpChipId chip, guint links);

/* Takes @copy to the near end of @cable, and over it. */
void sp_crossing_take_cable (SpRoute *route, SpCopy *copy, const SpCable *cable);

void sp_crossings_free (SpCrossings *self);
