/* Springs between nodes that are a few edges apart, each as long as that distance. Smoothing makes a layout
 * shrink away from its holes and its border; springs push as well as pull, and so keep its shape. */
#pragma once

#include "model/place/pairs/sp-adjacency.h"

#define SP_MAX_SQUARED_AXES 3

/* A graph whose edges are the springs, with their lengths as weights. An edge of @graph is @unit long. */
SpAdjacency *sp_springs_list (const SpAdjacency *graph, float unit);

/* One round of stress majorisation: moves each node to where its springs would have it. */
void sp_springs_relax (const SpAdjacency *springs, float *const at[2]);

/* One round of pulling each edge of @graph towards a step of @unit along the axis that it is nearest to. It
 * draws out the slips between rows that a lattice is otherwise left with. @n_axes is 2 or 3. */
void sp_springs_square (const SpAdjacency *graph, float unit, guint n_axes, float *const *at);
