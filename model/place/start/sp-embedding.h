/* Coordinates for the nodes of a connected graph, such that those near in the graph are near in space. */
#pragma once

#include "model/place/pairs/sp-adjacency.h"
#include "model/place/search/sp-budget.h"
#include "model/place/search/sp-random.h"

/* More than two, as the best flat view of a torus or a long strip is not that of the first two. */
#define SP_N_DIMENSIONS 6

typedef struct
{
  guint n_nodes;
  float *coordinates[SP_N_DIMENSIONS]; /* uncorrelated, each with mean 0 and variance 1 */
  double spreads[SP_N_DIMENSIONS];     /* their true sizes, relative to each other and largest first */
} SpEmbedding;

/* By Brandes and Pich's pivot MDS on the numbers of edges between nodes. NULL if the budget ran out. */
SpEmbedding *sp_embedding_new (const SpAdjacency *graph, const SpBudget *budget, SpRandom *random);
void sp_embedding_free (SpEmbedding *self);

/* Moves the coordinates towards the smoothest that the weighted graph has. Hubs and light short cuts, which
 * mislead a count of edges, hardly disturb those. */
void sp_embedding_relax (SpEmbedding *self, const SpAdjacency *graph, guint n_rounds, const SpBudget *budget);

/* Turns the first @n_dimensions so that the planes through the middle cut the least weight of @graph. If the
 * nodes fill a box, its sides then lie along them. */
void sp_embedding_square_up (SpEmbedding *self,
                             const SpAdjacency *graph,
                             guint n_dimensions,
                             const SpBudget *budget);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpEmbedding, sp_embedding_free)
