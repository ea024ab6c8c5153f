/* The way between chips that a trace recorded for a flow. */
#pragma once

#include "model/route/sp-transport.h"

/* Leaves @copy where it arrives on @chip. FALSE, with nothing loaded, unless a way of @legs leads there
 * from the copy's chip by cables that the target has. */
gboolean sp_route_follow_legs (SpRoute *route, SpCopy *copy, SpChipId chip, const SpLeg *legs, guint n_legs);
