/* Each large component is embedded, turned to the view that fits the mesh best, and then smoothed and
 * legalised in turn until its rows and columns are straight. */
#include "model/place/start/sp-embedding.h"
#include "model/place/start/sp-legalise.h"
#include "model/place/start/sp-springs.h"
#include "model/place/start/sp-start.h"

#define MIN_COMPONENT 16
#define MAX_COMPONENTS 256
#define N_RELAX_ROUNDS 40
#define WIDTH_REACH 6

/* A flat view of the embedding, and where it goes. */
typedef struct
{
  double basis[SP_N_DIMENSIONS][SP_N_DIMENSIONS]; /* orthonormal; the first two rows are x and y */
  guint width;
  double focus[2];
} View;

typedef struct
{
  const SpStart *start;
  const SpAdjacency *graph;
  const SpEmbedding *embedding;
  SpAdjacency *springs; /* once they are needed */
  gboolean is_weighted;
  SpPoint *points;
  float *at[2]; /* by node */
  SpArea area;

  /* The best so far */
  View view;
  SpArea best_area;
  float *best_at[2];
  double least;
} Fitter;

static void
location_tasks (const Fitter *self, float *const at[2])
{
  const SpStart *start = self->start;

  for (guint node = 0; node < start->n_tasks; node++)
    start->location_of[start->tasks[node]]
        = sp_vacancies_get_site (start->vacancies, (guint) at[0][node], (guint) at[1][node]);
}

static void
legalise (Fitter *self)
{
  guint n_nodes = self->graph->n_nodes;

  for (guint32 node = 0; node < n_nodes; node++)
    self->points[node] = (SpPoint){ { self->at[0][node], self->at[1][node] }, node };

  sp_legalise (self->start->vacancies, self->area, self->points, n_nodes);
  for (guint i = 0; i < n_nodes; i++)
    for (guint axis = 0; axis < 2; axis++)
      self->at[axis][self->points[i].node] = self->points[i].at[axis];
}

static void
smooth (Fitter *self, guint n_rounds)
{
  for (guint axis = 0; axis < 2; axis++)
    sp_adjacency_smooth (self->graph, self->at[axis], n_rounds, self->is_weighted);
  legalise (self);
}

static gboolean
keep_if_better (Fitter *self)
{
  double cost;

  location_tasks (self, self->at);
  cost = sp_start_sum (self->start);
  if (cost >= self->least)
    return FALSE;

  self->least = cost;
  self->best_area = self->area;
  for (guint axis = 0; axis < 2; axis++)
    memcpy (self->best_at[axis], self->at[axis], self->graph->n_nodes * sizeof (float));

  return TRUE;
}

/* Spreads the nodes as widely as an even filling of the area would. */
static void
project (Fitter *self, const View *view)
{
  self->area
      = sp_vacancies_find_area (self->start->vacancies, self->graph->n_nodes, view->width, view->focus);

  for (guint axis = 0; axis < 2; axis++)
    for (guint32 node = 0; node < self->graph->n_nodes; node++)
      {
        double sum = 0;

        for (guint i = 0; i < SP_N_DIMENSIONS; i++)
          sum += view->basis[axis][i] * self->embedding->coordinates[i][node];
        self->at[axis][node]
            = (float) (self->area.corner[axis] - 0.5 + self->area.size[axis] * (0.5 + sum / sqrt (12)));
      }
}

static gboolean
try_view (Fitter *self, const View *view, const SpBudget *budget)
{
  if (!sp_budget_is_left (budget))
    return FALSE;

  project (self, view);
  legalise (self);
  smooth (self, 2);
  if (!keep_if_better (self))
    return FALSE;

  self->view = *view;
  return TRUE;
}

static View
turn (View view, guint first, guint second, double angle)
{
  for (guint i = 0; i < SP_N_DIMENSIONS; i++)
    {
      double a = view.basis[first][i];
      double b = view.basis[second][i];

      view.basis[first][i] = a * cos (angle) + b * sin (angle);
      view.basis[second][i] = b * cos (angle) - a * sin (angle);
    }

  return view;
}

/* The turn that brings the edges nearest to the axes. Four times an edge's angle is the same for all four. */
static double
find_grain (const Fitter *self)
{
  float *const *coordinates = self->embedding->coordinates;
  double sum[2] = { 0, 0 };

  for (guint32 node = 0; node < self->graph->n_nodes; node++)
    for (const SpEdge *edge = sp_adjacency_begin (self->graph, node);
         edge < sp_adjacency_end (self->graph, node); edge++)
      {
        double dx = coordinates[0][edge->node] - coordinates[0][node];
        double dy = coordinates[1][edge->node] - coordinates[1][node];
        double squared = dx * dx + dy * dy + 1e-30;
        double cosine = (dx * dx - dy * dy) / squared;
        double sine = 2 * dx * dy / squared;

        sum[0] += cosine * cosine - sine * sine;
        sum[1] += 2 * sine * cosine;
      }

  return atan2 (sum[1], sum[0]) / 4;
}

/* The eight ways to lay a rectangle down matter when the chip is not square, or something outside pulls. */
static void
try_symmetries (Fitter *self, const SpBudget *budget)
{
  View view = self->view;
  guint n_sites = self->graph->n_nodes / self->start->vacancies->most_seats;
  guint widths[2] = { view.width, (guint) lround ((double) n_sites / MAX (view.width, 1)) };

  for (guint i = 1; i < 8; i++)
    {
      view = turn (view, 0, 1, G_PI / 2);
      view.width = widths[i % 2];
      for (guint j = 0; i == 4 && j < SP_N_DIMENSIONS; j++)
        view.basis[0][j] = -view.basis[0][j];
      try_view (self, &view, budget);
    }
}

static gboolean
try_turns (Fitter *self, double angle, const SpBudget *budget)
{
  gboolean is_better = FALSE;

  for (guint first = 0; first < 2; first++)
    for (guint second = first + 1; second < SP_N_DIMENSIONS; second++)
      {
        View forth = turn (self->view, first, second, angle);
        View back = turn (self->view, first, second, -angle);

        is_better |= try_view (self, &forth, budget) || try_view (self, &back, budget);
      }

  return is_better;
}

static gboolean
has_slack (const Fitter *self)
{
  const SpVacancies *vacancies = self->start->vacancies;

  return self->best_area.size[0] < vacancies->size[0] || self->best_area.size[1] < vacancies->size[1];
}

/* A width that divides the tasks evenly may be exactly right, while those next to it are poor. */
static void
try_widths (Fitter *self, const SpBudget *budget)
{
  View view = self->view;
  guint middle = self->best_area.size[0];

  for (view.width = 1; view.width <= self->start->vacancies->size[0] && has_slack (self); view.width++)
    if (self->graph->n_nodes % view.width == 0 || ABS ((int) view.width - (int) middle) <= WIDTH_REACH)
      try_view (self, &view, budget);
}

static void
try_foci (Fitter *self, const SpBudget *budget)
{
  for (guint axis = 0; axis < 2 && has_slack (self); axis++)
    for (guint quarters = 1; quarters <= 4; quarters++)
      {
        View view = self->view;

        view.focus[axis] = quarters / 4.0;
        try_view (self, &view, budget);
      }
}

static void
find_view (Fitter *self, gboolean is_alone)
{
  SpBudget budget = sp_budget_share (&self->start->budget, 0.3);
  const double *spreads = self->embedding->spreads;
  double aspect = CLAMP (spreads[0] / (spreads[1] + 1e-30), 1, 16);
  View view = { .width = (guint) lround (
                    sqrt (aspect * self->graph->n_nodes / self->start->vacancies->most_seats)) };

  for (guint i = 0; i < SP_N_DIMENSIONS; i++)
    view.basis[i][i] = 1;
  self->view = turn (view, 0, 1, find_grain (self));
  project (self, &self->view);
  legalise (self);
  keep_if_better (self);

  try_symmetries (self, &budget);
  for (guint halvings = 1; halvings <= 6; halvings++)
    {
      for (guint i = 0; i < 3 && try_turns (self, G_PI / (1 << halvings), &budget); i++)
        ;
      if (halvings % 3 == 0)
        try_widths (self, &budget);
    }

  /* Several components are packed into a corner instead, to leave each other whole rectangles. */
  if (is_alone)
    try_foci (self, &budget);
  try_symmetries (self, &budget);
}

static void
restore_best (Fitter *self)
{
  self->area = self->best_area;
  for (guint axis = 0; axis < 2; axis++)
    memcpy (self->at[axis], self->best_at[axis], self->graph->n_nodes * sizeof (float));
}

static gboolean
goes_on (const Fitter *self)
{
  return self->least > self->start->model->floor * (self->start->n_tasks == self->start->model->n_free)
         && sp_budget_is_left (&self->start->budget);
}

/* Relaxes the best layout by so many rounds of each kind and legalises it, again and again while that helps.
 */
static void
straighten (Fitter *self, guint n_smoothings, guint n_stretchings, guint n_squarings)
{
  const SpBudget *budget = &self->start->budget;
  float unit = 1 / sqrtf ((float) self->start->vacancies->most_seats);

  if (self->springs == NULL && n_stretchings > 0 && goes_on (self))
    self->springs = sp_springs_list (self->graph, unit);

  restore_best (self);
  for (guint n_failures = 0; n_failures < 2 && goes_on (self);)
    {
      for (guint i = 0; i < n_stretchings && sp_budget_spend (budget, self->graph->n_nodes); i++)
        sp_springs_relax (self->springs, self->at);
      for (guint i = 0; i < n_squarings && sp_budget_spend (budget, self->graph->n_nodes / 4); i++)
        sp_springs_square (self->graph, unit, 2, self->at);

      smooth (self, n_smoothings);
      n_failures = keep_if_better (self) ? 0 : n_failures + 1;
    }
}

/* Smoothing suits folded graphs, springs those with holes, and squaring lattices. */
static void
straighten_every_way (Fitter *self)
{
  guint side = (guint) sqrt (self->graph->n_nodes);

  straighten (self, 0, 4, 2 * side);
  straighten (self, 16, 0, 0);
  straighten (self, 0, 32, 2 * side);
  straighten (self, 0, 16, 0);
  straighten (self, 4, 0, 0);
  straighten (self, 0, 0, side);
  g_clear_pointer (&self->springs, sp_adjacency_free);
}

static void
lay_out_component (const SpStart *start, gboolean is_alone)
{
  gsize n_nodes = start->n_tasks;
  g_autoptr (SpAdjacency) graph = sp_start_build_graph (start);
  g_autoptr (SpEmbedding) embedding = sp_embedding_new (graph, &start->budget, start->random);
  g_autofree SpPoint *points = g_new (SpPoint, n_nodes);
  g_autofree float *at = g_new0 (float, 4 * n_nodes);
  SpBudget relaxing = sp_budget_share (&start->budget, 0.3);
  Fitter self = {
    .start = start,
    .graph = graph,
    .embedding = embedding,
    .is_weighted = start->round % 2 == 1,
    .points = points,
    .at = { at, at + n_nodes },
    .best_at = { at + 2 * n_nodes, at + 3 * n_nodes },
    .least = G_MAXDOUBLE,
  };

  if (embedding == NULL)
    return;
  if (self.is_weighted)
    sp_embedding_relax (embedding, graph, N_RELAX_ROUNDS, &relaxing);

  find_view (&self, is_alone);
  straighten_every_way (&self);
  location_tasks (&self, self.best_at);
  sp_vacancies_take (start->vacancies, start->location_of, start->tasks, start->n_tasks);
}

static int
compare_largest_first (gconstpointer a, gconstpointer b)
{
  return (int) ((const SpMembers *) b)->count - (int) ((const SpMembers *) a)->count;
}

/* Reorders the tasks by component, the largest first, and returns the span of each as SpMembers. */
static GArray *
sort_by_component (const SpStart *start)
{
  g_autoptr (SpAdjacency) graph = sp_start_build_graph (start);
  g_autofree guint32 *depths = sp_nodes_new_unset (start->n_tasks);
  g_autofree guint32 *order = g_new (guint32, start->n_tasks);
  g_autofree SpTaskId *tasks = g_memdup2 (start->tasks, start->n_tasks * sizeof (SpTaskId));
  GArray *components = g_array_new (FALSE, FALSE, sizeof (SpMembers));
  guint32 n_listed = 0;

  for (guint32 node = 0; node < start->n_tasks; node++)
    if (depths[node] == SP_NO_NODE)
      {
        SpMembers component = { n_listed, sp_adjacency_spread (graph, node, depths, order + n_listed) };

        g_array_append_val (components, component);
        n_listed += component.count;
      }

  g_array_sort (components, compare_largest_first);
  n_listed = 0;
  for (guint i = 0; i < components->len; i++)
    {
      SpMembers *component = &g_array_index (components, SpMembers, i);

      for (guint j = 0; j < component->count; j++)
        start->tasks[n_listed + j] = tasks[order[component->first + j]];
      component->first = n_listed;
      n_listed += component->count;
    }

  return components;
}

void
sp_start_from_layout (const SpStart *start)
{
  g_autoptr (GArray) components = sort_by_component (start);
  SpStart rest = *start;

  for (guint i = 0; i < MIN (components->len, MAX_COMPONENTS); i++)
    {
      SpStart part = rest;

      part.n_tasks = g_array_index (components, SpMembers, i).count;
      if (part.n_tasks < MIN_COMPONENT)
        break;

      part.budget = sp_budget_share (&start->budget, 0.95 * part.n_tasks / rest.n_tasks);
      lay_out_component (&part, part.n_tasks > 0.9 * start->n_tasks);
      rest.tasks += part.n_tasks;
      rest.n_tasks -= part.n_tasks;
    }

  if (rest.n_tasks > 0)
    sp_start_along_curve (&rest);
}
