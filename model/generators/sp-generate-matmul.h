#pragma once

#include "model/placement/sp-placement.h"
#include "model/workload/sp-matmul.h"

/* Translated. */
const char *sp_sharing_get_label (SpSharing sharing);

/* The same placement with another sharing for the matmul at @index, or for all of them if it is -1. */
SpPlacement *
sp_matmul_with_sharing (const SpPlacement *placement, int index, SpSharing sharing, GError **error);

/* One matmul of the shape of @shape, whose name and tasks are ignored, in the corner of each of the first
 * @n_chips chips. K is split over the chips, and collectives join the partial sums. */
SpPlacement *sp_matmul_generate (SpTarget *target, const SpMatmul *shape, guint n_chips, GError **error);
