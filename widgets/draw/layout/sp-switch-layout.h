/* A switch is a bar below the chips, as wide as all that is cabled to it from above, so that its cables drop
 * straight onto it. */
#pragma once

#include "widgets/draw/layout/sp-geometry.h"

/* Sets the switches' frames, given the chips'. Two that are linked are in different rows, and the lower spans
 * the upper. */
void sp_switch_layout_place (SpGeometry *geometry);
