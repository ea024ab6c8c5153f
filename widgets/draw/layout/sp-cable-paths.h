/* Leads chip links from plugs on the chips' frames through the gutters, so that none crosses a chip. */
#pragma once

#include "widgets/draw/layout/sp-geometry.h"

/* Fills SpGeometry.cables, given the frames. Returns the most that run side by side in one gutter. */
guint sp_cable_paths_lay (SpGeometry *geometry);
