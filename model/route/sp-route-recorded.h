/* The way between chips that a trace recorded for a flow. */
#pragma once

#include "model/route/sp-transport.h"

/* Whether a way of @legs leads from the chip of @copy to @chip, by cables that the target has and that work.
 */
gboolean sp_legs_lead_to (const SpLeg *legs, guint n_legs, const SpCopy *copy, SpChipId chip);

/* Leaves @copy where it arrives on @chip. FALSE, with nothing loaded, unless @legs lead there. */
gboolean sp_route_follow_legs (SpRoute *route, SpCopy *copy, SpChipId chip, const SpLeg *legs, guint n_legs);
