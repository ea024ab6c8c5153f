/* Multilevel bisection: merge nodes until few are left, cut those, and refine the cut on the way back. */
#pragma once

#include "model/place/pairs/sp-adjacency.h"
#include "model/place/search/sp-budget.h"
#include "model/place/search/sp-random.h"

/* Minimises the weight of the edges that are cut plus the pulls of the nodes on side 0. */
typedef struct
{
  const SpAdjacency *graph;
  const float *pulls;   /* what a node costs on side 0, less what it costs on side 1 */
  const guint32 *sizes; /* or NULL: all 1 */
  guint min_size;       /* of side 0 */
  guint max_size;
} SpBisection;

/* Sets each node's entry of @sides to the best of @n_tries. FALSE if the budget ran out first. */
gboolean sp_bisect (const SpBisection *problem,
                    guint n_tries,
                    guint8 *sides,
                    const SpBudget *budget,
                    SpRandom *random);

/* Moves single nodes across while that helps, after Fiduccia and Mattheyses, and brings the size within its
 * bounds or as near as the largest node allows. Returns the cost. */
double sp_bisection_refine (const SpBisection *problem, guint8 *sides, SpRandom *random);

/* Reorders @items so that those on side 0 come first, and returns how many they are. */
guint sp_bisection_sort (const guint8 *sides, guint32 *items, guint n_items);

static inline guint32
sp_bisection_get_size (const SpBisection *self, guint32 node)
{
  return self->sizes != NULL ? self->sizes[node] : 1;
}
