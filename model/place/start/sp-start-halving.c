#include "model/place/start/sp-bisect.h"
#include "model/place/start/sp-start.h"

/* An area and the tasks that are to share it. */
typedef struct
{
  SpArea area;
  guint first_task;
  guint n_tasks;
} Cell;

/* Of an even length there are two middles, and this gives the first or the second. */
static guint32
find_middle (const SpVacancies *vacancies, SpArea area, guint which)
{
  return sp_vacancies_get_site (vacancies, area.corner[0] + (area.size[0] - 1 + which) / 2,
                                area.corner[1] + (area.size[1] - 1 + which) / 2);
}

static void
add_cell (const SpStart *start, GArray *cells, Cell cell)
{
  for (guint i = 0; i < cell.n_tasks; i++)
    start->location_of[start->tasks[cell.first_task + i]] = find_middle (start->vacancies, cell.area, i % 2);

  if (cell.n_tasks > 0 && cell.area.size[0] * cell.area.size[1] > 1)
    g_array_append_val (cells, cell);
}

/* The pull of everything outside the cell, in units of what a byte pays between its halves. */
static float *
find_pulls (const SpStart *start, const Cell *cell, const SpArea halves[2])
{
  const SpDistances *distances = start->model->distances;
  const SpTaskId *tasks = start->tasks + cell->first_task;
  guint32 first = find_middle (start->vacancies, halves[0], 0);
  guint32 second = find_middle (start->vacancies, halves[1], 0);
  double apart = sp_distances_weigh (distances, first, second, 0.5, 0.5);
  float *pulls = g_new0 (float, cell->n_tasks);

  for (guint i = 0; i < cell->n_tasks; i++)
    start->scratch[tasks[i]] = i;

  for (guint i = 0; i < cell->n_tasks; i++)
    {
      guint n_pairs;
      const SpPair *pairs = sp_pair_graph_get (start->model->graph, tasks[i], &n_pairs);

      for (const SpPair *pair = pairs; pair < pairs + n_pairs; pair++)
        if (start->scratch[pair->node] == SP_NO_NODE)
          {
            guint32 there = start->location_of[pair->node];

            pulls[i] += (float) ((sp_distances_weigh (distances, first, there, pair->out, pair->in)
                                  - sp_distances_weigh (distances, second, there, pair->out, pair->in))
                                 / apart);
          }
    }

  for (guint i = 0; i < cell->n_tasks; i++)
    start->scratch[tasks[i]] = SP_NO_NODE;

  return pulls;
}

static gboolean
halve (const SpStart *start, GArray *cells, Cell cell)
{
  SpTaskId *tasks = start->tasks + cell.first_task;
  g_autoptr (SpAdjacency) graph
      = sp_adjacency_new_for_tasks (start->model->graph, tasks, cell.n_tasks, start->scratch);
  g_autofree guint8 *sides = g_new (guint8, cell.n_tasks);
  g_autofree float *pulls = NULL;
  SpBisection problem = { graph };
  SpArea halves[2];
  guint n_first;

  sp_area_halve (cell.area, halves);
  pulls = find_pulls (start, &cell, halves);
  problem.pulls = pulls;
  problem.min_size = cell.n_tasks - MIN (cell.n_tasks, sp_vacancies_count (start->vacancies, halves[1]));
  problem.max_size = CLAMP (sp_vacancies_count (start->vacancies, halves[0]), problem.min_size, cell.n_tasks);
  if (!sp_bisect (&problem, cell.n_tasks > 64 ? MIN (start->round + 1, 4) : 1, sides, &start->budget,
                  start->random))
    return FALSE;

  n_first = sp_bisection_sort (sides, tasks, cell.n_tasks);
  add_cell (start, cells, (Cell){ halves[0], cell.first_task, n_first });
  add_cell (start, cells, (Cell){ halves[1], cell.first_task + n_first, cell.n_tasks - n_first });
  return TRUE;
}

void
sp_start_by_halving (const SpStart *start)
{
  static const double middle[2] = { 0.5, 0.5 };
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (Cell));
  guint width = (guint) ceil (sqrt ((double) start->n_tasks / start->vacancies->most_seats));
  SpArea whole = { .size = { start->vacancies->size[0], start->vacancies->size[1] } };
  SpArea area = start->round % 2 == 1
                    ? whole
                    : sp_vacancies_find_area (start->vacancies, start->n_tasks, width, middle);

  /* Level by level, so that each cut knows roughly where the tasks outside it have gone. */
  add_cell (start, cells, (Cell){ area, 0, start->n_tasks });
  for (guint i = 0; i < cells->len; i++)
    if (!halve (start, cells, g_array_index (cells, Cell, i)))
      return;
}
