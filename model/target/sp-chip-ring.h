/* The chips and cables that a generator gives to its collectives. */
#pragma once

#include "model/target/sp-chip-graph.h"

/* @n_chips of the target's chips, ascending: the first so many, unless they form no ring and others are found
 * that do. Free with g_free(). */
SpChipId *sp_chip_ring_choose (const SpTarget *target, guint n_chips);

/* The most cables that join two neighbours. */
guint sp_chip_ring_count_parallel_cables (const SpTarget *target);
