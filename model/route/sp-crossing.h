/* Takes a copy from its chip to another. */
#pragma once

#include "model/route/sp-transport.h"

/* Leaves @copy at its arrival port on @chip. It follows @legs if they lead there by cables that the target
 * has, and otherwise the shortest path. With no path it loads nothing, and raises the fault. */
gboolean sp_crossing_route (SpRoute *route, SpCopy *copy, SpChipId chip, const SpLeg *legs, guint n_legs);
