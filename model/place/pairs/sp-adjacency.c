#include "model/place/pairs/sp-adjacency.h"

#include <math.h>

SpAdjacency *
sp_adjacency_new (guint n_nodes, gsize max_edges)
{
  SpAdjacency *self = g_new (SpAdjacency, 1);

  self->n_nodes = n_nodes;
  self->starts = g_new0 (guint32, n_nodes + 1);
  self->edges = g_new (SpEdge, max_edges + 1);
  return self;
}

SpAdjacency *
sp_adjacency_new_for_tasks (const SpPairGraph *pairs, const SpTaskId *tasks, guint n_tasks, guint32 *scratch)
{
  gsize max_edges = 0;
  guint32 n_edges = 0;
  SpAdjacency *self;

  for (guint i = 0; i < n_tasks; i++)
    {
      scratch[tasks[i]] = i;
      max_edges += pairs->starts[tasks[i] + 1] - pairs->starts[tasks[i]];
    }

  self = sp_adjacency_new (n_tasks, max_edges);
  for (guint i = 0; i < n_tasks; i++)
    {
      guint n_pairs;
      const SpPair *own = sp_pair_graph_get (pairs, tasks[i], &n_pairs);

      for (guint j = 0; j < n_pairs; j++)
        if (scratch[own[j].node] != SP_NO_NODE)
          self->edges[n_edges++] = (SpEdge){ scratch[own[j].node], own[j].out + own[j].in };
      self->starts[i + 1] = n_edges;
    }

  for (guint i = 0; i < n_tasks; i++)
    scratch[tasks[i]] = SP_NO_NODE;

  return self;
}

void
sp_adjacency_free (SpAdjacency *self)
{
  g_free (self->starts);
  g_free (self->edges);
  g_free (self);
}

guint
sp_adjacency_spread (const SpAdjacency *self, guint32 root, guint32 *depths, guint32 *order)
{
  order[0] = root;
  depths[root] = 0;
  return sp_adjacency_spread_from (self, 1, depths, order);
}

guint
sp_adjacency_spread_from (const SpAdjacency *self, guint n_roots, guint32 *depths, guint32 *order)
{
  guint n_reached = n_roots;

  for (guint i = 0; i < n_reached; i++)
    for (const SpEdge *edge = sp_adjacency_begin (self, order[i]); edge < sp_adjacency_end (self, order[i]);
         edge++)
      if (depths[edge->node] == SP_NO_NODE)
        {
          depths[edge->node] = depths[order[i]] + 1;
          order[n_reached++] = edge->node;
        }

  return n_reached;
}

void
sp_adjacency_smooth (const SpAdjacency *self, float *values, guint n_rounds, gboolean is_weighted)
{
  g_autofree float *before = g_new (float, self->n_nodes);

  /* Nodes with fewer edges than most move less far, so that the border of a grid stays straight. */
  float usual = is_weighted ? 0 : ceilf ((float) self->starts[self->n_nodes] / (float) self->n_nodes);

  for (guint round = 0; round < n_rounds; round++)
    {
      memcpy (before, values, self->n_nodes * sizeof (float));
      for (guint32 node = 0; node < self->n_nodes; node++)
        {
          float sum = 0;
          float total = 0;

          for (const SpEdge *edge = sp_adjacency_begin (self, node); edge < sp_adjacency_end (self, node);
               edge++)
            {
              float weight = is_weighted ? edge->weight : 1;

              sum += weight * (before[edge->node] - before[node]);
              total += weight;
            }

          /* Going all the way would make the two halves of a bipartite graph trade values for ever. */
          if (total > 0)
            values[node] += 0.75F * sum / MAX (total, usual);
        }
    }
}

guint32 *
sp_nodes_new_unset (gsize count)
{
  return memset (g_new (guint32, count + 1), 0xff, (count + 1) * sizeof (guint32));
}
