#include "model/place/start/sp-bisect.h"

#define MAX_PASSES 8

/* The nodes of one side that may still move, as a binary heap with the greatest gain on top. */
typedef struct
{
  guint32 *nodes;
  guint count;
} Heap;

typedef struct
{
  const SpBisection *problem;
  guint8 *sides;
  double *gains;      /* by how much moving a node would lower the cost */
  guint32 *stamps;    /* of equal gains the latest changed goes first, so that a move is followed up */
  guint32 *positions; /* in its heap, or SP_NO_NODE */
  guint32 *moved;
  Heap heaps[2];
  guint32 clock;
  guint size; /* of side 0 */
  guint tolerance;
  double cost;
} Refiner;

static gboolean
precedes (const Refiner *self, guint32 a, guint32 b)
{
  return self->gains[a] > self->gains[b]
         || (self->gains[a] == self->gains[b] && self->stamps[a] > self->stamps[b]);
}

static void
put (Refiner *self, Heap *heap, guint position, guint32 node)
{
  heap->nodes[position] = node;
  self->positions[node] = position;
}

/* Puts @node in the hole at @position, or wherever above or below it that it belongs. */
static void
sift (Refiner *self, Heap *heap, guint position, guint32 node)
{
  for (; position > 0 && precedes (self, node, heap->nodes[(position - 1) / 2]);
       position = (position - 1) / 2)
    put (self, heap, position, heap->nodes[(position - 1) / 2]);

  for (guint child = 2 * position + 1; child < heap->count; child = 2 * position + 1)
    {
      child += child + 1 < heap->count && precedes (self, heap->nodes[child + 1], heap->nodes[child]);
      if (!precedes (self, heap->nodes[child], node))
        break;
      put (self, heap, position, heap->nodes[child]);
      position = child;
    }

  put (self, heap, position, node);
}

static guint32
pop (Refiner *self, Heap *heap)
{
  guint32 top = heap->nodes[0];

  heap->count--;
  sift (self, heap, 0, heap->nodes[heap->count]);
  self->positions[top] = SP_NO_NODE;
  return top;
}

static void
flip (Refiner *self, guint32 node)
{
  const SpAdjacency *graph = self->problem->graph;
  guint32 size = sp_bisection_get_size (self->problem, node);

  self->size = self->sides[node] == 0 ? self->size - size : self->size + size;
  self->cost -= self->gains[node];
  self->gains[node] = -self->gains[node];
  self->sides[node] ^= 1;

  for (const SpEdge *edge = sp_adjacency_begin (graph, node); edge < sp_adjacency_end (graph, node); edge++)
    {
      guint32 other = edge->node;

      self->gains[other] += (self->sides[other] == self->sides[node] ? -2.0 : 2.0) * edge->weight;
      self->stamps[other] = ++self->clock;
      if (self->positions[other] != SP_NO_NODE)
        sift (self, &self->heaps[self->sides[other]], self->positions[other], other);
    }
}

/* How far the size is out of bounds, past what is tolerated. */
static guint
measure_excess (const Refiner *self)
{
  gint64 excess
      = MAX ((gint64) self->size - self->problem->max_size, (gint64) self->problem->min_size - self->size);

  return (guint) MAX (excess - self->tolerance, 0);
}

static Heap *
choose_heap (Refiner *self)
{
  Heap *first = &self->heaps[0];
  Heap *second = &self->heaps[1];
  Heap *chosen;

  if (measure_excess (self) > 0)
    chosen = self->size > self->problem->max_size ? first : second;
  else if (first->count == 0 || second->count == 0)
    chosen = first->count > 0 ? first : second;
  else
    chosen = precedes (self, first->nodes[0], second->nodes[0]) ? first : second;

  return chosen->count > 0 ? chosen : NULL;
}

/* Moves each node at most once, uphill too, and then goes back to the best point. TRUE if it gained. */
static gboolean
run_pass (Refiner *self)
{
  guint n_nodes = self->problem->graph->n_nodes;
  guint patience = 8 + 4 * (guint) sqrt (n_nodes);
  guint least_excess = measure_excess (self);
  double least_cost = self->cost;
  guint n_moved = 0;
  guint n_kept = 0;
  Heap *heap;

  for (guint32 node = 0; node < n_nodes; node++)
    if (self->positions[node] == SP_NO_NODE)
      {
        heap = &self->heaps[self->sides[node]];
        sift (self, heap, heap->count++, node);
      }

  while (n_moved - n_kept < patience && (heap = choose_heap (self)) != NULL)
    {
      guint excess;

      self->moved[n_moved] = pop (self, heap);
      flip (self, self->moved[n_moved++]);

      excess = measure_excess (self);
      if (excess < least_excess
          || (excess == least_excess && self->cost < least_cost - 1e-9 * fabs (least_cost)))
        {
          least_excess = excess;
          least_cost = self->cost;
          n_kept = n_moved;
        }
    }

  while (n_moved > n_kept)
    flip (self, self->moved[--n_moved]);

  return n_kept > 0;
}

static void
count_node (Refiner *self, guint32 node)
{
  const SpBisection *problem = self->problem;
  gboolean is_first = self->sides[node] == 0;

  self->gains[node] = is_first ? problem->pulls[node] : -problem->pulls[node];
  self->tolerance = MAX (self->tolerance, sp_bisection_get_size (problem, node) - 1);
  if (is_first)
    {
      self->size += sp_bisection_get_size (problem, node);
      self->cost += problem->pulls[node];
    }

  for (const SpEdge *edge = sp_adjacency_begin (problem->graph, node);
       edge < sp_adjacency_end (problem->graph, node); edge++)
    {
      gboolean is_cut = self->sides[edge->node] != self->sides[node];

      self->gains[node] += is_cut ? edge->weight : -edge->weight;
      if (is_cut && is_first)
        self->cost += edge->weight;
    }
}

double
sp_bisection_refine (const SpBisection *problem, guint8 *sides, SpRandom *random)
{
  guint n_nodes = problem->graph->n_nodes;
  g_autofree double *gains = g_new0 (double, n_nodes);
  g_autofree guint32 *stamps = g_new0 (guint32, n_nodes);
  g_autofree guint32 *positions = sp_nodes_new_unset (n_nodes);
  g_autofree guint32 *moved = g_new0 (guint32, n_nodes);
  g_autofree guint32 *first = g_new0 (guint32, n_nodes);
  g_autofree guint32 *second = g_new0 (guint32, n_nodes);
  Refiner self = { problem, NULL, gains, stamps, positions, moved, { { first }, { second } }, n_nodes };
  guint n_passes = 0;

  self.sides = sides;
  for (guint32 node = 0; node < n_nodes; node++)
    {
      stamps[node] = sp_random_below (random, n_nodes);
      count_node (&self, node);
    }

  while (n_passes < MAX_PASSES && run_pass (&self))
    n_passes++;

  return self.cost;
}
