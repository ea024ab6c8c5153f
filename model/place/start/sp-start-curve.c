#include "model/place/start/sp-start.h"

#define MAX_BAND 24
#define N_POSES 16

typedef struct
{
  guint along;
  guint across;
} Step;

/* How a curve lies among the vacancies. */
typedef struct
{
  guint axis; /* that it runs along */
  gboolean mirrors[2];
  double focus[2];
  guint length;  /* of its straight runs */
  double offset; /* of a loop: how far round it the tasks begin */
} Pose;

typedef struct
{
  const SpStart *start;
  guint n_sites; /* that the tasks need */
  GArray *steps;
  guint32 *best_locations; /* by node */
  double least;
} Folder;

/* Follows the heaviest edge while it can, and so walks a ring or a chain from end to end. */
static void
list_depth_first (const SpAdjacency *graph, guint32 root, guint8 *is_listed, GArray *stack, guint32 *order)
{
  g_array_append_val (stack, root);

  while (stack->len > 0)
    {
      guint32 node = g_array_index (stack, guint32, stack->len - 1);
      const SpEdge *heaviest = NULL;

      g_array_set_size (stack, stack->len - 1);
      if (is_listed[node])
        continue;

      is_listed[node] = TRUE;
      *order++ = node;
      for (const SpEdge *edge = sp_adjacency_begin (graph, node); edge < sp_adjacency_end (graph, node);
           edge++)
        if (!is_listed[edge->node])
          {
            g_array_append_val (stack, edge->node);
            heaviest = heaviest == NULL || edge->weight > heaviest->weight ? edge : heaviest;
          }

      if (heaviest != NULL)
        g_array_append_val (stack, heaviest->node);
    }
}

/* Each component in turn, from one of its far ends. */
static void
list_nodes (const SpAdjacency *graph, guint32 *by_breadth, guint32 *by_depth)
{
  g_autofree guint32 *probed = sp_nodes_new_unset (graph->n_nodes);
  g_autofree guint32 *depths = sp_nodes_new_unset (graph->n_nodes);
  g_autofree guint8 *is_listed = g_new0 (guint8, graph->n_nodes);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_listed = 0;

  for (guint32 node = 0; node < graph->n_nodes; node++)
    if (probed[node] == SP_NO_NODE)
      {
        guint count = sp_adjacency_spread (graph, node, probed, by_breadth + n_listed);
        guint32 end = by_breadth[n_listed + count - 1];

        sp_adjacency_spread (graph, end, depths, by_breadth + n_listed);
        list_depth_first (graph, end, is_listed, stack, by_depth + n_listed);
        n_listed += count;
      }
}

static void
add_step (GArray *steps, guint along, guint across)
{
  Step step = { along, across };

  g_array_append_val (steps, step);
}

/* To and fro in bands, each crossed @band sites at a time. */
static void
trace_bands (GArray *steps, guint length, guint depth, guint band)
{
  for (guint top = 0; top < depth; top += band)
    {
      gboolean is_back = top / band % 2 == 1;
      guint thickness = MIN (band, depth - top);

      for (guint i = 0; i < length; i++)
        for (guint j = 0; j < thickness; j++)
          add_step (steps, is_back ? length - 1 - i : i, top + (is_back ? thickness - 1 - j : j));
    }
}

/* A comb, whose spine leads back to where it began. Its teeth are shortened by @n_spare sites in all. */
static void
trace_loop (GArray *steps, guint length, guint depth, guint n_spare)
{
  for (guint top = 0; top < depth; top += 2)
    {
      gboolean is_pair = top + 1 < depth;
      guint trimmed = is_pair ? MIN (n_spare / 2, length - MIN (length, 2)) : 0;

      n_spare -= 2 * trimmed;
      for (guint i = 1; i < length - trimmed; i++)
        add_step (steps, i, top);
      for (guint i = length - trimmed - 1; is_pair && i > 0; i--)
        add_step (steps, i, top + 1);
    }

  for (guint j = depth; j > 0; j--)
    add_step (steps, 0, j - 1);
}

static void
pour (const Folder *self, const guint32 *order, const Pose *pose, SpArea area, guint first_step)
{
  const SpStart *start = self->start;
  guint n_poured = 0;

  for (guint i = 0; i < self->steps->len && n_poured < start->n_tasks; i++)
    {
      Step step = g_array_index (self->steps, Step, (first_step + i) % self->steps->len);
      guint at[2];

      at[pose->axis] = step.along;
      at[1 - pose->axis] = step.across;
      for (guint axis = 0; axis < 2; axis++)
        at[axis] = area.corner[axis] + (pose->mirrors[axis] ? area.size[axis] - 1 - at[axis] : at[axis]);

      for (guint seat = start->vacancies->seats[at[1] * start->vacancies->size[0] + at[0]];
           seat > 0 && n_poured < start->n_tasks; seat--)
        start->location_of[start->tasks[order[n_poured++]]]
            = sp_vacancies_get_site (start->vacancies, at[0], at[1]);
    }
}

/* A @band of 0 asks for a loop. Returns the cost. */
static double
try_curve (Folder *self, const guint32 *order, guint band, const Pose *pose)
{
  const SpStart *start = self->start;
  guint depth = (self->n_sites + pose->length - 1) / pose->length;
  SpArea area = sp_vacancies_find_area (start->vacancies, start->n_tasks,
                                        pose->axis == 0 ? pose->length : depth, pose->focus);
  guint n_spare = MAX (sp_vacancies_count (start->vacancies, area), start->n_tasks) - start->n_tasks;
  double cost;

  g_array_set_size (self->steps, 0);
  if (band == 0)
    trace_loop (self->steps, area.size[pose->axis], area.size[1 - pose->axis],
                n_spare / start->vacancies->most_seats);
  else
    trace_bands (self->steps, area.size[pose->axis], area.size[1 - pose->axis], band);

  pour (self, order, pose, area, band == 0 ? (guint) (pose->offset * self->steps->len) : 0);
  cost = sp_start_sum (start);
  if (cost < self->least)
    {
      self->least = cost;
      for (guint i = 0; i < start->n_tasks; i++)
        self->best_locations[i] = start->location_of[start->tasks[i]];
    }

  return cost;
}

/* The band that suits the thickness of the graph. */
static guint
find_band (Folder *self, const guint32 *order, const Pose *pose)
{
  double least = G_MAXDOUBLE;
  guint best = 1;

  for (guint band = 1; band <= MAX_BAND && sp_budget_is_left (&self->start->budget); band++)
    {
      double cost = try_curve (self, order, band, pose);

      if (cost < least)
        {
          least = cost;
          best = band;
        }
    }

  return best;
}

static Pose
draw_pose (const Folder *self)
{
  SpRandom *random = self->start->random;
  Pose pose = { .axis = sp_random_below (random, 2) };

  for (guint axis = 0; axis < 2; axis++)
    {
      pose.mirrors[axis] = sp_random_chance (random, 0.5);
      pose.focus[axis] = sp_random_below (random, 3) / 2.0;
    }

  pose.length = (guint) ceil (sqrt (self->n_sites) * (0.8 + sp_random_unit (random)));
  pose.offset = sp_random_unit (random);
  return pose;
}

void
sp_start_along_curve (const SpStart *start)
{
  g_autoptr (SpAdjacency) graph = sp_start_build_graph (start);
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_autofree guint32 *by_breadth = g_new0 (guint32, start->n_tasks);
  g_autofree guint32 *by_depth = g_new0 (guint32, start->n_tasks);
  g_autofree guint32 *best_locations = g_new0 (guint32, start->n_tasks);
  guint n_sites = (start->n_tasks + start->vacancies->most_seats - 1) / start->vacancies->most_seats;
  Folder self = { start, n_sites, steps, best_locations, G_MAXDOUBLE };
  Pose widest = { .length = start->vacancies->size[0] };
  guint band;

  list_nodes (graph, by_breadth, by_depth);
  try_curve (&self, by_depth, 0, &widest);
  band = find_band (&self, by_breadth, &widest);

  for (guint i = 0; i < N_POSES && sp_budget_is_left (&start->budget); i++)
    {
      Pose pose = draw_pose (&self);

      try_curve (&self, by_depth, 0, &pose);
      try_curve (&self, by_depth, i % 2 == 0 ? 1 : 1 + sp_random_below (start->random, 6), &pose);
      try_curve (&self, by_breadth, band, &pose);
    }

  for (guint i = 0; i < start->n_tasks; i++)
    start->location_of[start->tasks[i]] = best_locations[i];
}
