/* Whole-numbered coordinates for a graph that is shaped like a box: a line, ring, grid or torus, or a stencil
 * on one. They come from distances in the graph, so names and order play no part. */
#pragma once

#include "model/place/pairs/sp-adjacency.h"
#include "model/place/search/sp-budget.h"
#include "model/place/search/sp-random.h"

#define SP_N_AXES 3

typedef struct
{
  guint32 *at;  /* by node: its layer */
  guint length; /* 1 if the graph has no extent this way */
  gboolean wraps;
  double face; /* the mean weight of the edges from one layer to the next */
} SpAxis;

typedef struct
{
  SpAxis along[SP_N_AXES];
  gboolean is_exact; /* every point of the box has one node */
  gboolean is_stack; /* of pieces that share no edge, and so need not lie side by side */
} SpAxes;

/* NULL unless @graph is a product of paths and rings. */
SpAxes *sp_axes_new_for_lattice (const SpAdjacency *graph);

/* NULL unless @graph is a few such products, all of one size. */
SpAxes *sp_axes_new_for_stack (const SpAdjacency *graph);

/* For either, and for a graph with diagonals or missing edges. NULL if it is no box, or if the budget ran
 * out. */
SpAxes *sp_axes_new (const SpAdjacency *graph, const SpBudget *budget, SpRandom *random);
void sp_axes_free (SpAxes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpAxes, sp_axes_free)
