#include "model/place/start/sp-bisect.h"
#include "model/place/start/sp-tiling.h"

/* Some blocks that form a box, and their tasks. */
typedef struct
{
  guint first[SP_N_AXES];
  guint counts[SP_N_AXES];
  SpTaskId *tasks;
  guint n_tasks;
} Slab;

typedef struct
{
  const SpTiling *tiling;
  const SpPairModel *model;
  const SpAxes *axes;
  guint32 *location_of;
  guint32 *scratch;
  SpRandom *random;
  guint axis; /* that is being cut */
} Cutter;

static SpChipId
get_chip (const Cutter *self, const Slab *slab, guint block)
{
  const guint *counts = self->tiling->counts;
  guint x = slab->first[0] + block % slab->counts[0];
  guint y = slab->first[1] + block / slab->counts[0] % slab->counts[1];
  guint z = slab->first[2] + block / slab->counts[0] / slab->counts[1];

  return self->tiling->chips[x + counts[0] * (y + counts[1] * z)];
}

static guint
sum_room (const Cutter *self, const Slab *slab)
{
  guint room = 0;

  for (guint block = 0; block < slab->counts[0] * slab->counts[1] * slab->counts[2]; block++)
    room += sp_pair_model_count_chip_seats (self->model, get_chip (self, slab, block));

  return room;
}

/* The other axes break ties, so that a cut within a layer has just one step. */
static int
compare_along_axis (gconstpointer a, gconstpointer b, gpointer data)
{
  const Cutter *self = data;

  for (guint i = 0; i < SP_N_AXES; i++)
    {
      const guint32 *at = self->axes->along[(self->axis + i) % SP_N_AXES].at;
      int order = (int) at[*(const SpTaskId *) a] - (int) at[*(const SpTaskId *) b];

      if (order != 0)
        return order;
    }

  return 0;
}

/* How many of the sorted tasks go to the first half: its fair share, to a whole layer if there is room. */
static guint
find_share (const Cutter *self, const Slab *slab, const Slab halves[2])
{
  const guint32 *at = self->axes->along[self->axis].at;
  guint rooms[2] = { sum_room (self, &halves[0]), sum_room (self, &halves[1]) };
  guint fair = (guint) ((guint64) slab->n_tasks * rooms[0] / MAX (rooms[0] + rooms[1], 1));
  guint below = fair;
  guint above = fair;

  if (fair == slab->n_tasks || !self->axes->is_exact)
    return fair;

  while (below > 0 && at[slab->tasks[below - 1]] == at[slab->tasks[fair]])
    below--;
  while (above < slab->n_tasks && at[slab->tasks[above]] == at[slab->tasks[fair]])
    above++;

  if (slab->n_tasks - below <= rooms[1] && (fair - below <= above - fair || above > rooms[0]))
    return below;

  return above <= rooms[0] ? above : fair;
}

/* Coordinates that are only roughly right leave a ragged cut. */
static guint
smooth_cut (const Cutter *self, const Slab *slab, guint n_first)
{
  g_autoptr (SpAdjacency) graph
      = sp_adjacency_new_for_tasks (self->model->graph, slab->tasks, slab->n_tasks, self->scratch);
  g_autofree float *pulls = g_new0 (float, slab->n_tasks);
  g_autofree guint8 *sides = g_new0 (guint8, slab->n_tasks);

  memset (sides + n_first, 1, slab->n_tasks - n_first);
  sp_bisection_refine (&(SpBisection){ graph, pulls, NULL, n_first, n_first }, sides, self->random);
  return sp_bisection_sort (sides, slab->tasks, slab->n_tasks);
}

static void
cut (Cutter *self, const Slab *slab)
{
  Slab halves[2] = { *slab, *slab };
  guint axis = 0;

  if (slab->n_tasks == 0)
    return;

  while (axis < SP_N_AXES && slab->counts[axis] == 1)
    axis++;
  if (axis == SP_N_AXES)
    {
      for (guint i = 0; i < slab->n_tasks; i++)
        self->location_of[slab->tasks[i]] = sp_pair_model_find_middle (self->model, get_chip (self, slab, 0));
      return;
    }

  halves[0].counts[axis] /= 2;
  halves[1].first[axis] += halves[0].counts[axis];
  halves[1].counts[axis] -= halves[0].counts[axis];

  self->axis = axis;
  g_qsort_with_data (slab->tasks, (int) slab->n_tasks, sizeof (SpTaskId), compare_along_axis, self);
  halves[0].n_tasks = find_share (self, slab, halves);
  if (!self->axes->is_exact)
    halves[0].n_tasks = smooth_cut (self, slab, halves[0].n_tasks);
  halves[1].tasks += halves[0].n_tasks;
  halves[1].n_tasks -= halves[0].n_tasks;

  cut (self, &halves[0]);
  cut (self, &halves[1]);
}

void
sp_tiling_cut (const SpTiling *self,
               const SpPairModel *model,
               const SpAxes *axes,
               guint32 *location_of,
               SpRandom *random)
{
  g_autofree SpTaskId *tasks = g_memdup2 (model->free_tasks, model->n_free * sizeof (SpTaskId));
  g_autofree guint32 *scratch = sp_nodes_new_unset (model->n_nodes);
  Cutter cutter = { self, model, axes, NULL, scratch, random };
  Slab whole = { { 0 }, { self->counts[0], self->counts[1], self->counts[2] }, tasks, model->n_free };

  cutter.location_of = location_of;
  cut (&cutter, &whole);
}
