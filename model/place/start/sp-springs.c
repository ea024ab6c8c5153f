#include "model/place/start/sp-springs.h"

#include <math.h>

#define MAX_DEPTH 4
#define MAX_SPRINGS 48          /* of one node */
#define OVERSHOOT ((float) 1.7) /* carries a correction across a large graph in far fewer rounds */
#define MAX_ALL_SPRINGS 8000000

/* Searches outwards from @root, and appends the nodes that it finds to the springs, which are its queue. */
static void
add_springs (SpAdjacency *springs, const SpAdjacency *graph, guint32 root, guint limit, guint32 *found_from)
{
  SpEdge *found = springs->edges + springs->starts[root];
  SpEdge from = { root, 0 };
  guint n_found = 0;

  found_from[root] = root;
  for (guint next = 0; from.weight < MAX_DEPTH; from = found[next++])
    {
      for (const SpEdge *edge = sp_adjacency_begin (graph, from.node);
           edge < sp_adjacency_end (graph, from.node) && n_found < limit; edge++)
        if (found_from[edge->node] != root)
          {
            found_from[edge->node] = root;
            found[n_found++] = (SpEdge){ edge->node, from.weight + 1 };
          }

      if (next == n_found)
        break;
    }

  springs->starts[root + 1] = springs->starts[root] + n_found;
}

SpAdjacency *
sp_springs_list (const SpAdjacency *graph, float unit)
{
  guint limit = MIN (MAX_SPRINGS, MAX_ALL_SPRINGS / graph->n_nodes);
  SpAdjacency *springs = sp_adjacency_new (graph->n_nodes, (gsize) limit * graph->n_nodes);
  g_autofree guint32 *found_from = sp_nodes_new_unset (graph->n_nodes);

  for (guint32 node = 0; node < graph->n_nodes; node++)
    add_springs (springs, graph, node, limit, found_from);

  /* Most ways of several edges turn a corner, so their ends are nearer than their length. */
  for (guint32 i = 0; i < springs->starts[graph->n_nodes]; i++)
    springs->edges[i].weight = unit * powf (springs->edges[i].weight, (float) 0.8);

  return springs;
}

void
sp_springs_relax (const SpAdjacency *springs, float *const at[2])
{
  for (guint32 node = 0; node < springs->n_nodes; node++)
    {
      float sum[2] = { 0, 0 };
      float total = 0;

      for (const SpEdge *spring = sp_adjacency_begin (springs, node);
           spring < sp_adjacency_end (springs, node); spring++)
        {
          float dx = at[0][node] - at[0][spring->node];
          float dy = at[1][node] - at[1][spring->node];
          float stretch = spring->weight / sqrtf (dx * dx + dy * dy + 1e-6F);
          float stiffness = 1 / spring->weight;

          sum[0] += stiffness * (at[0][spring->node] + stretch * dx);
          sum[1] += stiffness * (at[1][spring->node] + stretch * dy);
          total += stiffness;
        }

      for (guint axis = 0; axis < 2 && total > 0; axis++)
        at[axis][node] = sum[axis] / total;
    }
}

static inline void
square_node (const SpAdjacency *graph, guint32 node, float unit, guint n_axes, float *const *at)
{
  guint n_edges = sp_adjacency_count_edges (graph, node);
  float sum[SP_MAX_SQUARED_AXES] = { 0 };

  for (const SpEdge *edge = sp_adjacency_begin (graph, node); edge < sp_adjacency_end (graph, node); edge++)
    {
      float apart[SP_MAX_SQUARED_AXES] = { 0 };
      guint nearest = 0;

      for (guint axis = 0; axis < n_axes; axis++)
        {
          apart[axis] = at[axis][edge->node] - at[axis][node];
          nearest = fabsf (apart[axis]) >= fabsf (apart[nearest]) ? axis : nearest;
        }

      for (guint axis = 0; axis < n_axes; axis++)
        sum[axis] += axis == nearest ? apart[axis] - copysignf (unit, apart[axis]) : apart[axis];
    }

  for (guint axis = 0; axis < n_axes && n_edges > 0; axis++)
    at[axis][node] += OVERSHOOT * sum[axis] / (float) n_edges;
}

void
sp_springs_square (const SpAdjacency *graph, float unit, guint n_axes, float *const *at)
{
  /* With a constant for each case, the compiler unrolls the loops over the axes. */
  for (guint32 node = 0; node < graph->n_nodes; node++)
    if (n_axes == 2)
      square_node (graph, node, unit, 2, at);
    else
      square_node (graph, node, unit, SP_MAX_SQUARED_AXES, at);
}
