#include "model/place/start/sp-embedding.h"

#define N_PIVOTS 32
#define N_POWER_STEPS 60
#define N_SQUARING_SWEEPS 3
#define N_ANGLES 32 /* in a quarter turn */

static double
dot (const float *a, const float *b, gsize length)
{
  double sum = 0;

  for (gsize i = 0; i < length; i++)
    sum += (double) a[i] * b[i];

  return sum;
}

static void
add_scaled (float *to, const float *from, double factor, gsize length)
{
  for (gsize i = 0; i < length; i++)
    to[i] += (float) factor * from[i];
}

static void
centre (float *values, gsize length, gsize stride)
{
  double sum = 0;

  for (gsize i = 0; i < length; i++)
    sum += values[i * stride];
  for (gsize i = 0; i < length; i++)
    values[i * stride] -= (float) (sum / (double) length);
}

/* Gram and Schmidt's method. @norms gets the root mean square that each vector had before it was scaled. */
static void
orthonormalise (float *const vectors[SP_N_DIMENSIONS], gsize length, double norms[SP_N_DIMENSIONS])
{
  for (guint i = 0; i < SP_N_DIMENSIONS; i++)
    {
      centre (vectors[i], length, 1);
      for (guint j = 0; j < i; j++)
        add_scaled (vectors[i], vectors[j], -dot (vectors[i], vectors[j], length) / (double) length, length);

      norms[i] = sqrt (dot (vectors[i], vectors[i], length) / (double) length);
      for (gsize k = 0; k < length; k++)
        vectors[i][k] = norms[i] > 1e-20 ? (float) (vectors[i][k] / norms[i]) : 0;
    }
}

/* A row for each pivot, of its squared distances, centred both ways. Each pivot is the node furthest from
 * those before it. */
static float *
measure_from_pivots (const SpAdjacency *graph, const SpBudget *budget, SpRandom *random)
{
  gsize n_nodes = graph->n_nodes;
  g_autofree float *rows = g_new (float, N_PIVOTS *n_nodes);
  g_autofree guint32 *nearest = sp_nodes_new_unset (n_nodes);
  g_autofree guint32 *order = g_new (guint32, n_nodes);
  guint32 pivot = sp_random_below (random, graph->n_nodes);

  for (gsize row = 0; row < N_PIVOTS; row++)
    {
      g_autofree guint32 *depths = sp_nodes_new_unset (n_nodes);

      if (!sp_budget_spend (budget, n_nodes))
        return NULL;

      sp_adjacency_spread (graph, pivot, depths, order);
      for (guint32 node = 0; node < n_nodes; node++)
        {
          rows[row * n_nodes + node] = (float) depths[node] * (float) depths[node];
          nearest[node] = MIN (nearest[node], depths[node]);
        }

      for (guint32 node = 0; node < n_nodes; node++)
        pivot = nearest[node] > nearest[pivot] ? node : pivot;
      centre (rows + row * n_nodes, n_nodes, 1);
    }

  for (gsize node = 0; node < n_nodes; node++)
    centre (rows + node, N_PIVOTS, n_nodes);

  return g_steal_pointer (&rows);
}

/* The leading eigenvectors of rows times its transpose, by power iteration. */
static void
find_axes (const float *rows, gsize n_nodes, float axes[SP_N_DIMENSIONS][N_PIVOTS], SpRandom *random)
{
  float products[N_PIVOTS][N_PIVOTS];
  float *vectors[SP_N_DIMENSIONS];
  double norms[SP_N_DIMENSIONS];

  for (gsize i = 0; i < N_PIVOTS; i++)
    for (gsize j = 0; j <= i; j++)
      products[i][j] = products[j][i] = (float) dot (rows + i * n_nodes, rows + j * n_nodes, n_nodes);

  for (guint axis = 0; axis < SP_N_DIMENSIONS; axis++)
    {
      vectors[axis] = axes[axis];
      for (guint i = 0; i < N_PIVOTS; i++)
        axes[axis][i] = (float) sp_random_unit (random) - 0.5F;
    }

  for (guint step = 0; step < N_POWER_STEPS; step++)
    {
      for (guint axis = 0; axis < SP_N_DIMENSIONS; axis++)
        {
          float before[N_PIVOTS];

          memcpy (before, axes[axis], sizeof before);
          for (guint i = 0; i < N_PIVOTS; i++)
            axes[axis][i] = (float) dot (products[i], before, N_PIVOTS);
        }

      orthonormalise (vectors, N_PIVOTS, norms);
    }
}

SpEmbedding *
sp_embedding_new (const SpAdjacency *graph, const SpBudget *budget, SpRandom *random)
{
  gsize n_nodes = graph->n_nodes;
  g_autofree float *rows = measure_from_pivots (graph, budget, random);
  float axes[SP_N_DIMENSIONS][N_PIVOTS];
  SpEmbedding *self;

  if (rows == NULL)
    return NULL;

  find_axes (rows, n_nodes, axes, random);
  self = g_new0 (SpEmbedding, 1);
  self->n_nodes = graph->n_nodes;
  for (guint axis = 0; axis < SP_N_DIMENSIONS; axis++)
    {
      self->coordinates[axis] = g_new0 (float, n_nodes);
      for (gsize row = 0; row < N_PIVOTS; row++)
        add_scaled (self->coordinates[axis], rows + row * n_nodes, axes[axis][row], n_nodes);
    }

  /* So far each is in proportion to the square of the graph's extent along it. */
  orthonormalise (self->coordinates, n_nodes, self->spreads);
  for (guint axis = 0; axis < SP_N_DIMENSIONS; axis++)
    self->spreads[axis] = sqrt (self->spreads[axis]);

  return self;
}

void
sp_embedding_free (SpEmbedding *self)
{
  for (guint axis = 0; axis < SP_N_DIMENSIONS; axis++)
    g_free (self->coordinates[axis]);
  g_free (self);
}

void
sp_embedding_relax (SpEmbedding *self, const SpAdjacency *graph, guint n_rounds, const SpBudget *budget)
{
  double norms[SP_N_DIMENSIONS];

  for (guint round = 0; round < n_rounds && sp_budget_spend (budget, self->n_nodes); round++)
    {
      for (guint axis = 0; axis < SP_N_DIMENSIONS; axis++)
        sp_adjacency_smooth (graph, self->coordinates[axis], 2, TRUE);
      orthonormalise (self->coordinates, self->n_nodes, norms);
    }
}

/* The angle at which a cross through the origin cuts least. An edge is cut at those between its ends'. */
static double
find_least_cross (const SpAdjacency *graph, const float *x, const float *y)
{
  const int turn = 4 * N_ANGLES;
  g_autofree int *sectors = g_new (int, graph->n_nodes);
  double cuts[N_ANGLES] = { 0 };
  guint best = 0;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    sectors[node] = (int) (turn * (1 + atan2f (y[node], x[node]) / (2 * G_PI)));

  for (guint32 node = 0; node < graph->n_nodes; node++)
    for (const SpEdge *edge = sp_adjacency_begin (graph, node); edge < sp_adjacency_end (graph, node); edge++)
      {
        int apart = (sectors[edge->node] - sectors[node] + 2 * turn) % turn;

        for (int i = 1; i <= apart && apart < turn / 2; i++)
          cuts[(sectors[node] + i) % N_ANGLES] += edge->weight;
      }

  for (guint i = 1; i < N_ANGLES; i++)
    best = cuts[i] < cuts[best] ? i : best;

  return 2 * G_PI * best / turn;
}

static void
turn_plane (float *x, float *y, guint n_nodes, double angle)
{
  float cosine = (float) cos (angle);
  float sine = (float) sin (angle);

  for (guint node = 0; node < n_nodes; node++)
    {
      float before = x[node];

      x[node] = before * cosine + y[node] * sine;
      y[node] = y[node] * cosine - before * sine;
    }
}

void
sp_embedding_square_up (SpEmbedding *self,
                        const SpAdjacency *graph,
                        guint n_dimensions,
                        const SpBudget *budget)
{
  guint n_turns = n_dimensions == 2 ? 1 : N_SQUARING_SWEEPS * n_dimensions;

  for (guint i = 0; i < n_turns && sp_budget_spend (budget, self->n_nodes); i++)
    {
      float *x = self->coordinates[i % n_dimensions];
      float *y = self->coordinates[(i + 1) % n_dimensions];

      turn_plane (x, y, self->n_nodes, find_least_cross (graph, x, y));
    }
}
