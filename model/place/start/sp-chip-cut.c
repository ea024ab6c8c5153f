#include "model/place/start/sp-chip-cut.h"

#include "model/place/start/sp-bisect.h"

#define MAX_SAMPLED_CHIPS 4

/* Some chips and the tasks that are to share them, as spans of the cutter's lists. */
typedef struct
{
  guint first_chip;
  guint n_chips;
  guint first_task;
  guint n_tasks;
} Part;

typedef struct
{
  const SpPairModel *model;
  SpChipCut kind;
  const SpBudget *budget;
  SpRandom *random;
  guint32 *location_of;
  guint32 *chips;
  guint32 *vacancies; /* by chip */
  SpTaskId *tasks;
  guint32 *part_of; /* by node; SP_NO_NODE for those that have their chip already */
  guint32 *scratch;
  GArray *parts;
} Cutter;

static guint32
sample_location (const Cutter *self, const Part *part, guint sample)
{
  guint n_samples = CLAMP (part->n_chips, 1, MAX_SAMPLED_CHIPS);

  return sp_pair_model_find_middle (self->model,
                                    self->chips[part->first_chip + sample * part->n_chips / n_samples]);
}

static double
measure_to_location (const Cutter *self, const Part *part, guint32 location)
{
  guint n_samples = MIN (part->n_chips, MAX_SAMPLED_CHIPS);
  double sum = 0;

  for (guint i = 0; i < n_samples; i++)
    sum += sp_distances_measure (self->model->distances, sample_location (self, part, i), location);

  return sum / n_samples;
}

static double
measure_between (const Cutter *self, const Part *a, const Part *b)
{
  guint n_samples = MIN (b->n_chips, MAX_SAMPLED_CHIPS);
  double sum = 0;

  for (guint i = 0; i < n_samples; i++)
    sum += measure_to_location (self, a, sample_location (self, b, i));

  return sum / n_samples;
}

/* The links among the chips of @part. */
static SpAdjacency *
build_chip_graph (const Cutter *self, const Part *part)
{
  const SpTarget *target = self->model->target;
  const guint32 *chips = self->chips + part->first_chip;
  SpAdjacency *graph = sp_adjacency_new (part->n_chips, 2 * (gsize) target->stated.chip_links->len);
  guint32 n_edges = 0;

  for (guint i = 0; i < part->n_chips; i++)
    {
      for (guint j = 0; j < part->n_chips; j++)
        if (i != j
            && sp_chip_graph_next (target->chip_graph, (SpChipId) chips[i], (SpChipId) chips[j]) == chips[j])
          graph->edges[n_edges++] = (SpEdge){ j, 1 };
      graph->starts[i + 1] = n_edges;
    }

  return graph;
}

static gboolean
halve_chips (Cutter *self, const Part *part, Part halves[2])
{
  g_autoptr (SpAdjacency) graph = build_chip_graph (self, part);
  g_autofree float *pulls = g_new0 (float, part->n_chips);
  g_autofree guint8 *sides = g_new (guint8, part->n_chips);
  guint n_first = part->n_chips / 2;
  SpBisection problem = { graph, pulls, NULL, n_first, n_first };

  if (!sp_bisect (&problem, 2, sides, self->budget, self->random))
    return FALSE;

  sp_bisection_sort (sides, self->chips + part->first_chip, part->n_chips);
  halves[0] = (Part){ part->first_chip, n_first, part->first_task, 0 };
  halves[1] = (Part){ part->first_chip + n_first, part->n_chips - n_first, part->first_task, 0 };
  return TRUE;
}

/* How much further the first half is than the second from @node. @by_part remembers answers. */
static double
measure_lean (const Cutter *self, const Part halves[2], guint32 node, double *by_part)
{
  guint32 index = self->part_of[node];
  const Part *other;

  if (index == SP_NO_NODE)
    return measure_to_location (self, &halves[0], self->location_of[node])
           - measure_to_location (self, &halves[1], self->location_of[node]);

  other = &g_array_index (self->parts, Part, index);
  if (isnan (by_part[index]))
    by_part[index] = measure_between (self, &halves[0], other) - measure_between (self, &halves[1], other);

  return by_part[index];
}

/* In units of what a byte pays between the halves, as the edges are. */
static float *
find_pulls (const Cutter *self, guint index, const Part halves[2])
{
  const Part *part = &g_array_index (self->parts, Part, index);
  g_autofree double *by_part = g_new (double, self->parts->len);
  double apart = MAX (measure_between (self, &halves[0], &halves[1]), 1e-6);
  float *pulls = g_new0 (float, part->n_tasks);

  for (guint i = 0; i < self->parts->len; i++)
    by_part[i] = i == index ? 0 : NAN;

  for (guint i = 0; i < part->n_tasks; i++)
    {
      guint n_pairs;
      const SpPair *pairs
          = sp_pair_graph_get (self->model->graph, self->tasks[part->first_task + i], &n_pairs);

      for (guint j = 0; j < n_pairs; j++)
        pulls[i] += (float) ((pairs[j].out + pairs[j].in)
                             * measure_lean (self, halves, pairs[j].node, by_part) / apart);
    }

  return pulls;
}

static guint
sum_room (const Cutter *self, const Part *part)
{
  guint vacancies = 0;

  for (guint i = 0; i < part->n_chips; i++)
    vacancies += self->vacancies[self->chips[part->first_chip + i]];

  return vacancies;
}

static void
bound_sizes (const Cutter *self, const Part halves[2], SpBisection *problem)
{
  guint n_tasks = problem->graph->n_nodes;
  guint first_room = sum_room (self, &halves[0]);
  guint second_room = sum_room (self, &halves[1]);

  problem->min_size = n_tasks - MIN (n_tasks, second_room);
  problem->max_size = MAX (MIN (n_tasks, first_room), problem->min_size);

  if (self->kind == SP_CHIP_CUT_SPREAD)
    {
      double fair = (double) n_tasks * first_room / MAX (first_room + second_room, 1);
      guint least = CLAMP ((guint) (fair * 0.95), problem->min_size, problem->max_size);

      problem->max_size = CLAMP ((guint) ceil (fair * 1.05), least, problem->max_size);
      problem->min_size = least;
    }
}

static gboolean
halve_tasks (Cutter *self, guint index, Part halves[2])
{
  const Part *part = &g_array_index (self->parts, Part, index);
  SpTaskId *tasks = self->tasks + part->first_task;
  g_autoptr (SpAdjacency) graph
      = sp_adjacency_new_for_tasks (self->model->graph, tasks, part->n_tasks, self->scratch);
  g_autofree float *pulls = find_pulls (self, index, halves);
  g_autofree guint8 *sides = g_new (guint8, part->n_tasks);
  SpBisection problem = { graph, pulls };
  /* Everything after depends on the cut, so it is tried as often as its size allows. */
  guint n_tries = CLAMP (300000 / (self->model->graph->starts[self->model->graph->n_tasks] + 1), 1, 12);

  bound_sizes (self, halves, &problem);
  if (!sp_bisect (&problem, n_tries, sides, self->budget, self->random))
    return FALSE;

  halves[0].n_tasks = sp_bisection_sort (sides, tasks, part->n_tasks);
  halves[1].first_task += halves[0].n_tasks;
  halves[1].n_tasks = part->n_tasks - halves[0].n_tasks;
  return TRUE;
}

static void
add_part (Cutter *self, Part part)
{
  for (guint i = 0; i < part.n_tasks; i++)
    {
      self->part_of[self->tasks[part.first_task + i]] = self->parts->len;
      self->location_of[self->tasks[part.first_task + i]] = sample_location (self, &part, 0);
    }

  if (part.n_tasks > 0)
    g_array_append_val (self->parts, part);
}

/* Tasks with a home take their room first. Returns the others and every chip. */
static Part
list_whole (Cutter *self)
{
  const SpPairModel *model = self->model;
  Part whole = { .n_chips = model->target->stated.n_chips };

  for (guint chip = 0; chip < whole.n_chips; chip++)
    {
      self->chips[chip] = chip;
      self->vacancies[chip] = sp_pair_model_count_chip_seats (model, chip);
    }

  for (guint i = 0; i < model->n_free; i++)
    {
      SpTaskId task = model->free_tasks[i];
      SpChipId home = model->home[task];

      if (home == SP_NO_CHIP)
        self->tasks[whole.n_tasks++] = task;
      else
        {
          self->location_of[task] = sp_pair_model_find_middle (model, home);
          self->vacancies[home] -= self->vacancies[home] > 0;
        }
    }

  return whole;
}

gboolean
sp_chip_cut (const SpPairModel *model,
             SpChipCut kind,
             guint32 *location_of,
             const SpBudget *budget,
             SpRandom *random)
{
  g_autofree guint32 *chips = g_new0 (guint32, model->target->stated.n_chips);
  g_autofree guint32 *vacancies = g_new0 (guint32, model->target->stated.n_chips);
  g_autofree SpTaskId *tasks = g_new0 (SpTaskId, model->n_free);
  g_autofree guint32 *part_of = sp_nodes_new_unset (model->n_nodes);
  g_autofree guint32 *scratch = sp_nodes_new_unset (model->n_nodes);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (Part));
  Cutter self = { model, kind, budget, random, NULL, chips, vacancies, tasks, part_of, scratch, parts };

  self.location_of = location_of;
  add_part (&self, list_whole (&self));

  /* Level by level, so that each cut knows roughly where the tasks outside it have gone. */
  for (guint index = 0; index < parts->len; index++)
    {
      Part halves[2];

      if (g_array_index (parts, Part, index).n_chips == 1)
        continue;
      if (!halve_chips (&self, &g_array_index (parts, Part, index), halves)
          || !halve_tasks (&self, index, halves))
        return FALSE;

      add_part (&self, halves[0]);
      add_part (&self, halves[1]);
    }

  return TRUE;
}
