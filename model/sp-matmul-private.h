#pragma once

#include "sp-placement-private.h"

/* Appends the reads, multicasts and writes of @matmul to a draft that is being sealed. */
gboolean sp_matmul_derive_flows (const SpMatmul *matmul, SpWorkload *draft, GError **error);

/* The tiles that @matmul would read from memory under @sharing. FALSE if they pass 2^64. */
gboolean sp_matmul_count_operand_tiles (const SpMatmul *matmul, SpSharing sharing, guint64 *tiles);

/* The same placement with another sharing for the matmul at @index, or for all of them if it is -1. */
SpPlacement *
sp_matmul_with_sharing (const SpPlacement *placement, int index, SpSharing sharing, GError **error);

/* One matmul of the shape of @shape, whose name and tasks are ignored, in the corner of each of the first
 * @n_chips chips. K is split over the chips, and collectives join the partial sums. */
SpPlacement *sp_matmul_generate (SpTarget *target, const SpMatmul *shape, guint n_chips, GError **error);
