/* Flat cuts may lie in several places: anywhere round a ring, and wherever the smaller blocks go if an axis
 * does not divide evenly. With unequal flows, some of those are lighter. */
#include "model/place/start/sp-tiling.h"

/* Where the layers that are left over go, on an axis that does not wrap. */
typedef enum
{
  SPLIT_EVEN,
  SPLIT_EVEN_BACKWARDS,
  SPLIT_PACKED,
  SPLIT_PACKED_BACKWARDS,
  N_SPLITS,
} Split;

#define N_FACES (2 * (gsize) SP_N_AXES)

typedef struct
{
  const SpTiling *tiling;
  const SpPairModel *model;
  const SpAxes *axes;
  guint n_blocks;
  guint32 *block_of; /* by task */
} Aligner;

static guint
get_thickness (const SpAxis *axis, guint count)
{
  return (axis->length + count - 1) / count;
}

static guint
count_ways (const SpAxis *axis, guint count)
{
  if (axis->wraps && count > 1)
    return get_thickness (axis, count);

  return axis->length % count != 0 ? N_SPLITS : 1;
}

static guint
find_slab (const SpAxis *axis, guint count, guint way, guint layer)
{
  if (axis->wraps)
    return (guint) ((guint64) ((layer + way) % axis->length) * count / axis->length);
  if (way == SPLIT_EVEN_BACKWARDS || way == SPLIT_PACKED_BACKWARDS)
    return count - 1 - find_slab (axis, count, way - 1, axis->length - 1 - layer);

  return way == SPLIT_PACKED ? layer / get_thickness (axis, count)
                             : (guint) ((guint64) layer * count / axis->length);
}

/* @ways has a digit for each axis. FALSE if a block outgrows its chip. */
static gboolean
deal_tasks (const Aligner *self, guint64 ways)
{
  const SpPairModel *model = self->model;
  const guint *counts = self->tiling->counts;
  g_autofree guint *sizes = g_new0 (guint, self->n_blocks);

  memset (self->block_of, 0, model->graph->n_tasks * sizeof (guint32));
  for (guint i = 0, stride = 1; i < SP_N_AXES; stride *= counts[i++])
    {
      const SpAxis *axis = &self->axes->along[i];
      guint way = (guint) (ways % count_ways (axis, counts[i]));

      ways /= count_ways (axis, counts[i]);
      for (SpTaskId task = 0; task < model->graph->n_tasks && counts[i] > 1; task++)
        self->block_of[task] += stride * find_slab (axis, counts[i], way, axis->at[task]);
    }

  for (guint i = 0; i < model->n_free; i++)
    {
      guint32 block = self->block_of[model->free_tasks[i]];

      if (++sizes[block] > sp_pair_model_count_chip_seats (model, self->tiling->chips[block]))
        return FALSE;
    }

  return TRUE;
}

/* The face of its block by which @from sends to @to, which is in another. */
static gsize
find_face (const Aligner *self, SpTaskId from, SpTaskId to)
{
  const SpAxis *axis = self->axes->along;

  while (axis->at[from] == axis->at[to])
    axis++;

  return self->block_of[from] * N_FACES + 2 * (axis - self->axes->along)
         + ((axis->at[from] + 1) % axis->length == axis->at[to]);
}

/* The bytes through the busiest face, or through all. */
static double
weigh_faces (const Aligner *self)
{
  const SpPairGraph *graph = self->model->graph;
  g_autofree double *loads = g_new0 (double, self->n_blocks *N_FACES);
  double busiest = 0;
  double total = 0;

  for (SpTaskId task = 0; task < graph->n_tasks; task++)
    {
      guint n_pairs;
      const SpPair *pairs = sp_pair_graph_get (graph, task, &n_pairs);

      for (const SpPair *pair = pairs; pair < pairs + n_pairs; pair++)
        if (pair->node < graph->n_tasks && self->block_of[pair->node] != self->block_of[task])
          {
            gsize face = find_face (self, task, pair->node);

            loads[face] += pair->out;
            busiest = MAX (busiest, loads[face]);
            total += pair->out;
          }
    }

  return self->model->mobility->objective == SP_OBJECTIVE_BYTE_HOPS ? total : busiest;
}

gboolean
sp_tiling_cut_flat (const SpTiling *self,
                    const SpPairModel *model,
                    const SpAxes *axes,
                    guint32 *location_of,
                    const SpBudget *budget)
{
  g_autofree guint32 *block_of = g_new0 (guint32, model->graph->n_tasks);
  Aligner aligner = { self, model, axes, self->counts[0] * self->counts[1] * self->counts[2], block_of };
  double least = G_MAXDOUBLE;
  guint64 n_ways = 1;

  if (!axes->is_exact)
    return FALSE;

  for (guint i = 0; i < SP_N_AXES; i++)
    n_ways *= count_ways (&axes->along[i], self->counts[i]);

  for (guint64 ways = 0; ways < n_ways && (ways == 0 || sp_budget_spend (budget, model->n_free / 8)); ways++)
    {
      double cost = deal_tasks (&aligner, ways) ? weigh_faces (&aligner) : G_MAXDOUBLE;

      for (guint i = 0; cost < least && i < model->n_free; i++)
        location_of[model->free_tasks[i]]
            = sp_pair_model_find_middle (model, self->chips[block_of[model->free_tasks[i]]]);
      least = MIN (least, cost);
    }

  return least < G_MAXDOUBLE;
}
