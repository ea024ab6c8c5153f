/* An undirected, weighted graph with nodes numbered from 0: what cuts and layouts work on. */
#pragma once

#include "model/place/pairs/sp-pair-graph.h"

#define SP_NO_NODE G_MAXUINT32

typedef struct
{
  guint32 node;
  float weight;
} SpEdge;

typedef struct
{
  guint n_nodes;
  guint32 *starts; /* into edges, for each node and one more */
  SpEdge *edges;   /* each from both ends */
} SpAdjacency;

/* With room for @max_edges, for the caller to fill in. */
SpAdjacency *sp_adjacency_new (guint n_nodes, gsize max_edges);

/* The pairs among @tasks; node i is @tasks[i]. @scratch has SP_NO_NODE for every node of @pairs, before and
 * after, which keeps a small part of a large graph cheap. */
SpAdjacency *
sp_adjacency_new_for_tasks (const SpPairGraph *pairs, const SpTaskId *tasks, guint n_tasks, guint32 *scratch);
void sp_adjacency_free (SpAdjacency *self);

/* Breadth first from @root, through the nodes whose entry in @depths is SP_NO_NODE. Sets their depths, lists
 * them in @order, and returns how many there are. */
guint sp_adjacency_spread (const SpAdjacency *self, guint32 root, guint32 *depths, guint32 *order);

/* The same from the first @n_roots of @order, which have their depths already. */
guint sp_adjacency_spread_from (const SpAdjacency *self, guint n_roots, guint32 *depths, guint32 *order);

/* @n_rounds times, moves each node's value most of the way to the mean of its neighbours'. */
void sp_adjacency_smooth (const SpAdjacency *self, float *values, guint n_rounds, gboolean is_weighted);

static inline const SpEdge *
sp_adjacency_begin (const SpAdjacency *self, guint32 node)
{
  return self->edges + self->starts[node];
}

static inline const SpEdge *
sp_adjacency_end (const SpAdjacency *self, guint32 node)
{
  return self->edges + self->starts[node + 1];
}

static inline guint
sp_adjacency_count_edges (const SpAdjacency *self, guint32 node)
{
  return self->starts[node + 1] - self->starts[node];
}

/* @count times SP_NO_NODE. */
guint32 *sp_nodes_new_unset (gsize count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpAdjacency, sp_adjacency_free)
