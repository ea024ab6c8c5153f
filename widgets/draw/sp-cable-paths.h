/* Leads chip links from their ports along the streets between tiles, and on through the gutters between
 * chips, so that none crosses a chip that it does not join. */
#pragma once

#include "widgets/draw/sp-geometry.h"

/* Fills SpGeometry.cables, given the frames. Returns the most that run side by side in one gutter. */
guint sp_cable_paths_lay (SpGeometry *geometry);
