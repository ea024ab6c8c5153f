/* An axis is the distance from one flat layer of nodes. In a lattice, the distances from a corner and from
 * its neighbours tell such layers exactly. In other graphs, a drawing and a least cut find them. */
#include "model/place/start/sp-axes.h"

#include "model/place/start/sp-bisect.h"
#include "model/place/start/sp-embedding.h"
#include "model/place/start/sp-springs.h"

#define MAX_DEGREE 6 /* two steps along each axis */

/* The volume of a box that fits a graph, for each node. Missing edges make detours, which lengthen it. */
#define MIN_VOLUME 0.8
#define MAX_VOLUME 3

#define ALIKE 1.01          /* a ratio of weights */
#define SHARPENING_ROUNDS 4 /* for each layer */

static void
clear_axis (gpointer axis)
{
  g_free (((SpAxis *) axis)->at);
}

static GArray *
new_axis_list (void)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (SpAxis));

  g_array_set_clear_func (list, clear_axis);
  return list;
}

/* Gives the nodes that have SP_NO_NODE in @depths their distance from those that have 0. Returns the most. */
static guint
spread_from_layer (const SpAdjacency *graph, guint32 *depths)
{
  g_autofree guint32 *order = g_new0 (guint32, graph->n_nodes);
  guint n_roots = 0;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    if (depths[node] == 0)
      order[n_roots++] = node;

  return n_roots > 0 ? depths[order[sp_adjacency_spread_from (graph, n_roots, depths, order) - 1]] : 0;
}

static guint32 *
measure_from (const SpAdjacency *graph, guint32 landmark)
{
  guint32 *depths = sp_nodes_new_unset (graph->n_nodes);

  depths[landmark] = 0;
  spread_from_layer (graph, depths);
  return depths;
}

/* SP_NO_NODE if the graph is in pieces. */
static guint32
measure_reach (const SpAdjacency *graph)
{
  g_autofree guint32 *depths = measure_from (graph, 0);
  guint32 reach = 0;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    reach = MAX (reach, depths[node]);

  return reach;
}

static guint
count_steps (const SpAxis *axis, guint32 a, guint32 b)
{
  guint steps = MAX (axis->at[a], axis->at[b]) - MIN (axis->at[a], axis->at[b]);

  return axis->wraps ? MIN (steps, axis->length - steps) : steps;
}

static void
append_axis (GArray *list, const SpAdjacency *graph, SpAxis axis)
{
  double sum = 0;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    for (const SpEdge *edge = sp_adjacency_begin (graph, node); edge < sp_adjacency_end (graph, node); edge++)
      sum += (double) edge->weight * count_steps (&axis, node, edge->node);

  axis.face = sum / 2 / MAX (axis.length - !axis.wraps, 1);
  g_array_append_val (list, axis);
}

static double
measure_volume (const GArray *list)
{
  double volume = 1;

  for (guint i = 0; i < list->len; i++)
    volume *= g_array_index (list, SpAxis, i).length;

  return volume;
}

static gboolean
fills_box (const SpAxes *self, guint n_nodes)
{
  g_autofree guint8 *is_taken = g_new0 (guint8, n_nodes);

  for (guint32 node = 0; node < n_nodes; node++)
    {
      gsize point = 0;

      for (guint i = 0; i < SP_N_AXES; i++)
        point = point * self->along[i].length + self->along[i].at[node];
      if (point >= n_nodes || is_taken[point]++ > 0)
        return FALSE;
    }

  return TRUE;
}

/* Takes the coordinates out of @list. */
static SpAxes *
new_from_list (GArray *list, guint n_nodes)
{
  SpAxes *self = g_new0 (SpAxes, 1);

  for (guint i = 0; i < SP_N_AXES; i++)
    if (i < list->len)
      {
        self->along[i] = g_array_index (list, SpAxis, i);
        g_array_index (list, SpAxis, i).at = NULL;
      }
    else
      self->along[i] = (SpAxis){ g_new0 (guint32, n_nodes), 1 };

  self->is_exact = measure_volume (list) == n_nodes && fills_box (self, n_nodes);
  return self;
}

/* The arguments are the distances from a corner, from its neighbour along the axis and, if that is a ring,
 * from its neighbour the other way. The corner's layer is the nodes that neither step brings nearer. */
static SpAxis
trace_axis (const SpAdjacency *graph, const guint32 *corner, const guint32 *ahead, const guint32 *behind)
{
  SpAxis axis = { sp_nodes_new_unset (graph->n_nodes), .wraps = behind != NULL };
  gboolean has_antipode = FALSE;
  guint reach;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    {
      guint n_nearer = (ahead[node] < corner[node]) + (axis.wraps && behind[node] < corner[node]);

      has_antipode |= n_nearer == 2;
      if (n_nearer == 0)
        axis.at[node] = 0;
    }

  reach = spread_from_layer (graph, axis.at);
  axis.length = axis.wraps ? 2 * reach + !has_antipode : reach + 1;
  for (guint32 node = 0; axis.wraps && node < graph->n_nodes; node++)
    if (axis.at[node] > 0 && ahead[node] >= corner[node])
      axis.at[node] = axis.length - axis.at[node];

  return axis;
}

/* Two steps from a corner along different axes span a square, and so have a second neighbour in common. */
static gboolean
are_opposite (const SpAdjacency *graph, guint32 step, const guint32 *from_other)
{
  guint n_common = 0;

  for (const SpEdge *edge = sp_adjacency_begin (graph, step); edge < sp_adjacency_end (graph, step); edge++)
    n_common += from_other[edge->node] == 1;

  return n_common == 1;
}

static void
trace_axes (const SpAdjacency *graph, guint32 corner, GArray *list)
{
  const SpEdge *steps = sp_adjacency_begin (graph, corner);
  guint n_steps = sp_adjacency_count_edges (graph, corner);
  g_autofree guint32 *from_corner = measure_from (graph, corner);
  gboolean is_used[MAX_DEGREE] = { FALSE };

  for (guint i = 0; i < n_steps; i++)
    if (!is_used[i])
      {
        g_autofree guint32 *ahead = measure_from (graph, steps[i].node);
        g_autofree guint32 *behind = NULL;

        for (guint j = i + 1; j < n_steps && behind == NULL; j++)
          if (!is_used[j] && are_opposite (graph, steps[j].node, ahead))
            {
              is_used[j] = TRUE;
              behind = measure_from (graph, steps[j].node);
            }

        append_axis (list, graph, trace_axis (graph, from_corner, ahead, behind));
      }
}

static int
compare_shortest_first (gconstpointer a, gconstpointer b)
{
  const SpAxis *left = a;
  const SpAxis *right = b;

  if (left->length != right->length)
    return left->length < right->length ? -1 : 1;

  return (left->face > right->face) - (left->face < right->face);
}

/* A ring of four is a square, and so is traced as two axes of two that weigh alike. */
static void
join_squares (GArray *list, guint n_nodes)
{
  g_array_sort (list, compare_shortest_first);
  for (guint i = 0; i + 1 < list->len && g_array_index (list, SpAxis, i + 1).length == 2; i++)
    {
      SpAxis *axis = &g_array_index (list, SpAxis, i);
      const SpAxis *other = axis + 1;

      if (list->len <= SP_N_AXES && other->face > ALIKE * axis->face)
        continue;

      for (guint32 node = 0; node < n_nodes; node++)
        axis->at[node] = 2 * other->at[node] + (axis->at[node] ^ other->at[node]);
      *axis = (SpAxis){ axis->at, 4, TRUE, (axis->face + other->face) / 4 };
      g_array_remove_index (list, i + 1);
    }
}

static SpAxes *
trace_lattice (const SpAdjacency *graph)
{
  g_autoptr (GArray) list = new_axis_list ();
  g_autoptr (SpAxes) self = NULL;
  guint32 corner = 0;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    if (sp_adjacency_count_edges (graph, node) < sp_adjacency_count_edges (graph, corner))
      corner = node;
  if (sp_adjacency_count_edges (graph, corner) > MAX_DEGREE)
    return NULL;

  trace_axes (graph, corner, list);
  join_squares (list, graph->n_nodes);
  if (list->len > SP_N_AXES)
    return NULL;

  self = new_from_list (list, graph->n_nodes);
  return self->is_exact ? g_steal_pointer (&self) : NULL;
}

SpAxes *
sp_axes_new_for_lattice (const SpAdjacency *graph)
{
  return measure_reach (graph) != SP_NO_NODE ? trace_lattice (graph) : NULL;
}

/* The signed distance from the least cut near the middle of @coordinates. */
static SpAxis
measure_from_cut (const SpAdjacency *graph,
                  const SpAdjacency *plain,
                  const float *coordinates,
                  SpRandom *random)
{
  guint n_nodes = graph->n_nodes;
  g_autofree float *pulls = g_new0 (float, n_nodes);
  g_autofree guint8 *sides = g_new (guint8, n_nodes);
  SpBisection problem = { plain, pulls, NULL, n_nodes / 3, n_nodes - n_nodes / 3 };
  SpAxis axis = { sp_nodes_new_unset (n_nodes) };
  guint reaches[2] = { 0, 0 };

  for (guint32 node = 0; node < n_nodes; node++)
    sides[node] = coordinates[node] > 0;
  sp_bisection_refine (&problem, sides, random);

  for (guint32 node = 0; node < n_nodes; node++)
    for (const SpEdge *edge = sp_adjacency_begin (graph, node); edge < sp_adjacency_end (graph, node); edge++)
      if (sides[edge->node] != sides[node])
        axis.at[node] = 0;
  spread_from_layer (graph, axis.at);

  for (guint32 node = 0; node < n_nodes; node++)
    reaches[sides[node]] = MAX (reaches[sides[node]], axis.at[node]);
  for (guint32 node = 0; node < n_nodes; node++)
    axis.at[node] = sides[node] == 0 ? reaches[0] - axis.at[node] : reaches[0] + 1 + axis.at[node];

  axis.length = reaches[0] + reaches[1] + 2;
  return axis;
}

/* Weights would bend the cuts. */
static SpAdjacency *
copy_without_weights (const SpAdjacency *graph)
{
  SpAdjacency *plain = sp_adjacency_new (graph->n_nodes, graph->starts[graph->n_nodes]);

  memcpy (plain->starts, graph->starts, (graph->n_nodes + 1) * sizeof (guint32));
  for (guint32 i = 0; i < graph->starts[graph->n_nodes]; i++)
    plain->edges[i] = (SpEdge){ graph->edges[i].node, 1 };

  return plain;
}

/* Rounds @values, which are a whole number apart but for a little. */
static SpAxis
round_to_axis (const float *values, guint n_nodes)
{
  SpAxis axis = { g_new0 (guint32, n_nodes) };
  double phase[2] = { 0, 0 };
  float least = values[0];

  for (guint32 node = 0; node < n_nodes; node++)
    least = MIN (least, values[node]);
  for (guint32 node = 0; node < n_nodes; node++)
    {
      phase[0] += cos (2 * G_PI * (values[node] - least));
      phase[1] += sin (2 * G_PI * (values[node] - least));
    }

  least += (float) (atan2 (phase[1], phase[0]) / (2 * G_PI)) - 1;
  for (guint32 node = 0; node < n_nodes; node++)
    {
      axis.at[node] = (guint32) lroundf (values[node] - least);
      axis.length = MAX (axis.length, axis.at[node] + 1);
    }

  return axis;
}

/* A node with few edges may stick out of the box. Such thin layers at the ends join the next. */
static SpAxis
trim (SpAxis axis, guint n_nodes)
{
  g_autofree guint *counts = g_new0 (guint, axis.length);
  guint thin = n_nodes / axis.length / 2;
  guint first = 0;
  guint last = axis.length - 1;

  for (guint32 node = 0; node < n_nodes; node++)
    counts[axis.at[node]]++;
  while (first < last && counts[first] < thin)
    first++;
  while (last > first && counts[last] < thin)
    last--;

  for (guint32 node = 0; node < n_nodes; node++)
    axis.at[node] = CLAMP (axis.at[node], first, last) - first;
  axis.length = last - first + 1;
  return axis;
}

/* Missing edges make detours, which blur the layers of @rough. Pulling every edge to one step along one axis
 * sharpens them again. */
static GArray *
sharpen (const SpAdjacency *graph, const GArray *rough, const SpEmbedding *embedding, const SpBudget *budget)
{
  guint n_nodes = graph->n_nodes;
  double shrink = pow (n_nodes / measure_volume (rough), 1.0 / rough->len);
  g_autofree float *values = g_new0 (float, (gsize) SP_N_AXES *n_nodes);
  float *at[SP_N_AXES] = { values, values + n_nodes, values + 2 * (gsize) n_nodes };
  GArray *list = new_axis_list ();
  guint longest = 0;

  for (guint i = 0; i < rough->len; i++)
    {
      guint length = g_array_index (rough, SpAxis, i).length;

      longest = MAX (longest, length);
      for (guint32 node = 0; node < n_nodes; node++)
        at[i][node] = (float) (embedding->coordinates[i][node] * shrink * length / sqrt (12));
    }

  for (guint round = 0; round < SHARPENING_ROUNDS * longest && sp_budget_spend (budget, n_nodes / 4); round++)
    sp_springs_square (graph, 1, rough->len, at);
  for (guint i = 0; i < rough->len; i++)
    append_axis (list, graph, trim (round_to_axis (at[i], n_nodes), n_nodes));

  return list;
}

static SpAxes *
choose_tighter (const SpAdjacency *graph, GArray *rough, const SpEmbedding *embedding, const SpBudget *budget)
{
  g_autoptr (GArray) sharp = NULL;

  if (measure_volume (rough) > graph->n_nodes
      && graph->starts[graph->n_nodes] <= 2 * rough->len * graph->n_nodes)
    sharp = sharpen (graph, rough, embedding, budget);

  return new_from_list (sharp != NULL && measure_volume (sharp) >= graph->n_nodes
                                && measure_volume (sharp) < measure_volume (rough)
                            ? sharp
                            : rough,
                        graph->n_nodes);
}

static SpAxes *
fit_box (const SpAdjacency *graph, const SpBudget *budget, SpRandom *random)
{
  g_autoptr (SpEmbedding) embedding = sp_embedding_new (graph, budget, random);
  g_autoptr (SpAdjacency) plain = copy_without_weights (graph);

  for (guint n_axes = 2; n_axes <= SP_N_AXES && embedding != NULL; n_axes++)
    {
      g_autoptr (GArray) list = new_axis_list ();
      double volume;

      sp_embedding_square_up (embedding, plain, n_axes, budget);
      for (guint i = 0; i < n_axes; i++)
        {
          if (!sp_budget_spend (budget, 4 * (guint64) graph->n_nodes))
            return NULL;
          append_axis (list, graph, measure_from_cut (graph, plain, embedding->coordinates[i], random));
        }

      volume = measure_volume (list) / graph->n_nodes;
      if (volume >= MIN_VOLUME)
        return volume <= MAX_VOLUME ? choose_tighter (graph, list, embedding, budget) : NULL;
    }

  return NULL;
}

SpAxes *
sp_axes_new (const SpAdjacency *graph, const SpBudget *budget, SpRandom *random)
{
  guint32 reach = measure_reach (graph);
  SpAxes *self;

  if (reach == SP_NO_NODE)
    return sp_axes_new_for_stack (graph);

  /* Even from the middle of a cube with all its diagonals, the sides are this far. */
  if (2 * reach + 1 < cbrt (graph->n_nodes))
    return NULL;

  self = trace_lattice (graph);
  return self != NULL ? self : fit_box (graph, budget, random);
}

void
sp_axes_free (SpAxes *self)
{
  for (guint i = 0; i < SP_N_AXES; i++)
    clear_axis (&self->along[i]);
  g_free (self);
}
