/* Lattices of one size that share no edge make a box too, if they are stacked along the last axis. */
#include "model/place/start/sp-axes.h"

/* More pieces are small, and halving separates them well enough. */
#define MAX_PIECES 16

/* The axes of the piece that consists of @nodes, by their positions in it. @ranks is working space. */
static SpAxes *
trace_piece (const SpAdjacency *graph, const guint32 *nodes, guint n_nodes, guint32 *ranks)
{
  g_autoptr (SpAdjacency) piece = sp_adjacency_new (n_nodes, graph->starts[graph->n_nodes]);
  guint32 n_edges = 0;

  for (guint32 i = 0; i < n_nodes; i++)
    ranks[nodes[i]] = i;

  for (guint32 i = 0; i < n_nodes; i++)
    {
      for (const SpEdge *edge = sp_adjacency_begin (graph, nodes[i]);
           edge < sp_adjacency_end (graph, nodes[i]); edge++)
        piece->edges[n_edges++] = (SpEdge){ ranks[edge->node], edge->weight };
      piece->starts[i + 1] = n_edges;
    }

  return sp_axes_new_for_lattice (piece);
}

static SpAxes *
new_stack (const SpAxes *piece, guint n_pieces, guint n_nodes)
{
  SpAxes *self = g_new0 (SpAxes, 1);

  for (guint i = 0; i < SP_N_AXES; i++)
    {
      const SpAxis *axis = &piece->along[i];

      self->along[i] = i + 1 < SP_N_AXES ? (SpAxis){ NULL, axis->length, axis->wraps, axis->face * n_pieces }
                                         : (SpAxis){ NULL, axis->length * n_pieces, FALSE, axis->face };
      self->along[i].at = g_new0 (guint32, n_nodes);
    }

  self->is_exact = TRUE;
  self->is_stack = TRUE;
  return self;
}

/* FALSE if @piece is not of the size of the others. */
static gboolean
add_piece (SpAxes *self,
           const SpAxes *piece,
           guint number,
           guint n_pieces,
           const guint32 *nodes,
           guint n_nodes)
{
  for (guint i = 0; i < SP_N_AXES; i++)
    {
      const SpAxis *axis = &piece->along[i];
      gboolean is_last = i + 1 == SP_N_AXES;

      if (axis->length * (is_last ? n_pieces : 1) != self->along[i].length)
        return FALSE;
      for (guint rank = 0; rank < n_nodes; rank++)
        self->along[i].at[nodes[rank]] = axis->at[rank] + (is_last ? number * axis->length : 0);
    }

  return TRUE;
}

SpAxes *
sp_axes_new_for_stack (const SpAdjacency *graph)
{
  g_autofree guint32 *depths = sp_nodes_new_unset (graph->n_nodes);
  g_autofree guint32 *nodes = g_new0 (guint32, graph->n_nodes);
  g_autofree guint32 *ranks = g_new0 (guint32, graph->n_nodes);
  g_autoptr (SpAxes) self = NULL;
  guint n_pieces = 0;

  for (guint32 root = 0, number = 0; root < graph->n_nodes; root++)
    if (depths[root] == SP_NO_NODE)
      {
        guint n_nodes = sp_adjacency_spread (graph, root, depths, nodes);
        g_autoptr (SpAxes) piece = NULL;

        if (number == 0)
          n_pieces = graph->n_nodes / n_nodes;
        if (n_pieces <= MAX_PIECES && n_pieces * n_nodes == graph->n_nodes)
          piece = trace_piece (graph, nodes, n_nodes, ranks);
        if (piece != NULL && self == NULL)
          self = new_stack (piece, n_pieces, graph->n_nodes);
        if (piece == NULL || !add_piece (self, piece, number++, n_pieces, nodes, n_nodes))
          return NULL;
      }

  return g_steal_pointer (&self);
}
