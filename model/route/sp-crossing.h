/* Takes a copy from its chip to another. */
#pragma once

#include "model/route/sp-chip-router.h"
#include "model/route/sp-transport.h"

/* Leaves @copy at its arrival port on @chip. With no path it loads nothing, and raises the fault. */
gboolean sp_crossing_route (SpRoute *route, SpCopy *copy, SpChipId chip);

/* Takes @copy to the near end of @cable, and over it. */
void sp_crossing_take_cable (SpRoute *route, SpCopy *copy, const SpCable *cable);
