#include "model/place/start/sp-bisect.h"

#define COARSEST_NODES 32
#define N_SEEDS 4

/* Pairs each node with the free neighbour that it is most tied to, for their sizes. Returns the number of
 * pairs and lone nodes, and sets each node's partner, which is itself if it has none. */
static guint
match (const SpBisection *fine, guint32 *partners, SpRandom *random)
{
  const SpAdjacency *graph = fine->graph;
  g_autofree guint32 *order = g_new (guint32, graph->n_nodes);
  guint n_groups = 0;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    order[node] = node;
  sp_random_shuffle (random, order, graph->n_nodes);

  for (guint i = 0; i < graph->n_nodes; i++)
    {
      guint32 node = order[i];
      guint32 partner = node;
      float strongest = 0;

      if (partners[node] != SP_NO_NODE)
        continue;

      for (const SpEdge *edge = sp_adjacency_begin (graph, node); edge < sp_adjacency_end (graph, node);
           edge++)
        {
          float tie = edge->weight / (float) sp_bisection_get_size (fine, edge->node);

          if (partners[edge->node] == SP_NO_NODE && tie > strongest)
            {
              strongest = tie;
              partner = edge->node;
            }
        }

      partners[node] = partner;
      partners[partner] = node;
      n_groups++;
    }

  return n_groups;
}

/* Appends the edges of @node to those of its group, which is the last one begun in @coarse. */
static void
merge_edges (const SpAdjacency *fine,
             guint32 node,
             const guint32 *groups,
             SpAdjacency *coarse,
             guint32 *latest)
{
  guint32 group = groups[node];

  for (const SpEdge *edge = sp_adjacency_begin (fine, node); edge < sp_adjacency_end (fine, node); edge++)
    {
      guint32 other = groups[edge->node];

      if (other == group)
        continue;

      if (latest[other] != SP_NO_NODE && latest[other] >= coarse->starts[group])
        coarse->edges[latest[other]].weight += edge->weight;
      else
        {
          latest[other] = coarse->starts[group + 1]++;
          coarse->edges[latest[other]] = (SpEdge){ other, edge->weight };
        }
    }
}

static SpAdjacency *
contract (const SpAdjacency *fine, const guint32 *partners, guint n_groups, guint32 *groups)
{
  SpAdjacency *coarse = sp_adjacency_new (n_groups, fine->starts[fine->n_nodes]);
  g_autofree guint32 *latest = sp_nodes_new_unset (n_groups);
  guint32 n_numbered = 0;

  for (guint32 node = 0; node < fine->n_nodes; node++)
    groups[node] = partners[node] >= node ? n_numbered++ : groups[partners[node]];

  for (guint32 node = 0; node < fine->n_nodes; node++)
    if (partners[node] >= node)
      {
        coarse->starts[groups[node] + 1] = coarse->starts[groups[node]];
        merge_edges (fine, node, groups, coarse, latest);
        if (partners[node] != node)
          merge_edges (fine, partners[node], groups, coarse, latest);
      }

  return coarse;
}

/* Refinement grows a lone node into a side, so each try starts from one, on each side in turn. */
static double
cut_from_seeds (const SpBisection *problem, guint8 *sides, SpRandom *random)
{
  guint n_nodes = problem->graph->n_nodes;
  g_autofree guint8 *trial = g_new (guint8, n_nodes);
  double least = G_MAXDOUBLE;

  for (guint i = 0; i < N_SEEDS; i++)
    {
      double cost;

      memset (trial, (int) (i % 2), n_nodes);
      trial[sp_random_below (random, n_nodes)] ^= 1;
      cost = sp_bisection_refine (problem, trial, random);
      if (cost < least)
        {
          least = cost;
          memcpy (sides, trial, n_nodes);
        }
    }

  return least;
}

/* The cost, or G_MAXDOUBLE if the budget ran out. */
static double
cut_by_levels (const SpBisection *fine, guint8 *sides, const SpBudget *budget, SpRandom *random)
{
  guint n_nodes = fine->graph->n_nodes;
  g_autofree guint32 *partners = sp_nodes_new_unset (n_nodes);
  guint n_groups = n_nodes > COARSEST_NODES ? match (fine, partners, random) : n_nodes;
  g_autofree guint32 *groups = g_new0 (guint32, n_nodes);
  g_autofree guint32 *sizes = g_new0 (guint32, n_groups);
  g_autofree float *pulls = g_new0 (float, n_groups);
  g_autofree guint8 *coarse_sides = g_new0 (guint8, n_groups);
  g_autoptr (SpAdjacency) graph = NULL;
  SpBisection coarse;

  if (!sp_budget_spend (budget, n_nodes))
    return G_MAXDOUBLE;
  if (n_groups > 0.9 * n_nodes)
    return cut_from_seeds (fine, sides, random);

  graph = contract (fine->graph, partners, n_groups, groups);
  for (guint32 node = 0; node < n_nodes; node++)
    {
      sizes[groups[node]] += sp_bisection_get_size (fine, node);
      pulls[groups[node]] += fine->pulls[node];
    }

  coarse = (SpBisection){ graph, pulls, sizes, fine->min_size, fine->max_size };
  if (cut_by_levels (&coarse, coarse_sides, budget, random) == G_MAXDOUBLE
      || !sp_budget_spend (budget, n_nodes))
    return G_MAXDOUBLE;

  for (guint32 node = 0; node < n_nodes; node++)
    sides[node] = coarse_sides[groups[node]];

  return sp_bisection_refine (fine, sides, random);
}

gboolean
sp_bisect (const SpBisection *problem, guint n_tries, guint8 *sides, const SpBudget *budget, SpRandom *random)
{
  guint n_nodes = problem->graph->n_nodes;
  g_autofree guint8 *trial = g_new (guint8, n_nodes);
  double least = G_MAXDOUBLE;

  for (guint i = 0; i < n_tries; i++)
    {
      double cost = cut_by_levels (problem, trial, budget, random);

      if (cost < least)
        {
          least = cost;
          memcpy (sides, trial, n_nodes);
        }
    }

  return least < G_MAXDOUBLE;
}

guint
sp_bisection_sort (const guint8 *sides, guint32 *items, guint n_items)
{
  g_autofree guint32 *others = g_new (guint32, n_items + 1);
  guint n_first = 0;

  for (guint i = 0; i < n_items; i++)
    if (sides[i] == 0)
      items[n_first++] = items[i];
    else
      others[i - n_first] = items[i];

  memcpy (items + n_first, others, (n_items - n_first) * sizeof (guint32));
  return n_first;
}
