#include "model/place/pairs/sp-swap-table.h"

#include "model/place/pairs/sp-adjacency.h"

#define NEAR_STEPS 3

typedef struct
{
  guint32 site;
  SpTaskId task;
  guint distance;
} Candidate;

gboolean
sp_swap_table_suits (const SpPairModel *model)
{
  return model->distances->is_routed && model->task_memory == NULL;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return (int) ((const Candidate *) a)->distance - (int) ((const Candidate *) b)->distance;
}

/* The seats of @chip: first the taken ones, then the empty ones from the middle of those outwards. */
static GArray *
list_candidates (const SpAssignment *assignment, SpChipId chip, guint *n_tasks)
{
  const SpPairModel *model = assignment->model;
  guint n_sites = model->target->mesh_width * model->target->mesh_height;
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  guint64 sum[2] = { 0, 0 };
  SpSite middle;

  *n_tasks = 0;
  for (guint32 site = chip * n_sites; site < (chip + 1) * n_sites; site++)
    for (guint32 seat = model->first_seat[site]; seat < model->first_seat[site + 1]; seat++)
      {
        Candidate candidate = { site, assignment->occupants[seat], 0 };

        g_array_append_val (candidates, candidate);
        if (candidate.task == SP_NO_TASK)
          continue;
        sum[0] += sp_target_site_at (model->target, site).x;
        sum[1] += sp_target_site_at (model->target, site).y;
        ++*n_tasks;
      }

  middle = (SpSite){ (guint16) (sum[0] / MAX (*n_tasks, 1)), (guint16) (sum[1] / MAX (*n_tasks, 1)), chip };
  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);

      if (candidate->task == SP_NO_TASK)
        candidate->distance
            = 1 + sp_site_distance (middle, sp_target_site_at (model->target, candidate->site));
    }

  g_array_sort (candidates, compare_candidates);
  return candidates;
}

/* Numbers the columns that hold seats, in order, and then the rows. Returns a router on each. */
static GArray *
number_lines (SpSwapTable *self, const SpTarget *target, SpChipId chip)
{
  const SpChip *mesh = &target->chips[chip];
  GArray *routers = g_array_new (FALSE, FALSE, sizeof (SpRouter));

  for (guint axis = 0; axis < 2; axis++)
    {
      for (guint at = 0; at < (axis == 0 ? mesh->width : mesh->height); at++)
        {
          SpRouter router = axis == 0 ? (SpRouter){ mesh->columns[at], 0 } : (SpRouter){ 0, mesh->rows[at] };
          guint n_seats = 0;

          for (guint seat = 0; seat < self->n_seats; seat++)
            if (self->seats[seat].at[axis] == at)
              {
                self->seats[seat].lines[axis] = (guint16) routers->len;
                n_seats++;
              }

          g_array_append_vals (routers, &router, MIN (n_seats, 1));
        }

      self->first_line[axis + 1] = routers->len;
    }

  return routers;
}

static void
measure_lines (SpSwapTable *self, const SpTarget *target, SpChipId chip)
{
  g_autoptr (GArray) routers = number_lines (self, target, chip);

  self->hops = g_new (float, (gsize) routers->len * routers->len);
  for (guint from = 0; from < routers->len; from++)
    for (guint to = 0; to < routers->len; to++)
      self->hops[from * routers->len + to] = (float) sp_target_count_hops (
          target, g_array_index (routers, SpRouter, from), g_array_index (routers, SpRouter, to), 0);
}

static void
add_fixed_pair (SpSwapTable *self, const SpAssignment *assignment, guint piece, const SpPair *pair)
{
  if (self->fixed_costs == NULL)
    self->fixed_costs = g_new0 (float, (gsize) self->n_seats * self->stride);

  for (guint seat = 0; seat < self->n_seats; seat++)
    self->fixed_costs[seat * self->stride + piece]
        += (float) sp_distances_weigh (assignment->model->distances, self->seats[seat].site,
                                       assignment->location_of[pair->node], pair->out, pair->in);
}

static void
tabulate_pairs (SpSwapTable *self, const SpAssignment *assignment)
{
  const SpPairModel *model = assignment->model;
  g_autofree guint32 *piece_of = sp_nodes_new_unset (model->n_nodes);
  gsize size = (gsize) (self->n_tasks + 1) * self->stride;

  self->both_ways = g_new0 (float, size);
  self->bytes[0] = g_new0 (float, size);
  self->bytes[1] = model->distances->is_mesh ? NULL : g_new0 (float, size);
  for (guint piece = 0; piece < self->n_tasks; piece++)
    piece_of[self->tasks[piece]] = piece;

  for (guint piece = 0; piece < self->n_tasks; piece++)
    {
      guint n_pairs;
      const SpPair *pairs = sp_pair_graph_get (model->graph, self->tasks[piece], &n_pairs);

      for (const SpPair *pair = pairs; pair < pairs + n_pairs; pair++)
        {
          gsize cell = (gsize) piece * self->stride + piece_of[pair->node];

          if (piece_of[pair->node] == SP_NO_NODE)
            {
              add_fixed_pair (self, assignment, piece, pair);
              continue;
            }

          self->both_ways[cell] = pair->out + pair->in;
          self->bytes[0][cell] = self->bytes[1] != NULL ? pair->in : self->both_ways[cell];
          if (self->bytes[1] != NULL)
            self->bytes[1][cell] = pair->out;
        }
    }
}

static void
list_swaps (SpSwapTable *self, const SpDistances *distances, guint min_steps, guint max_steps)
{
  for (guint16 a = 0; a < (guint16) self->n_seats; a++)
    for (guint16 b = 0; b < a; b++)
      {
        guint steps = sp_swap_table_count_steps (self, a, b);

        if (steps >= min_steps && steps <= max_steps)
          self->swaps[self->n_swaps++] = (SpTableSwap){
            { a, b }, (float) sp_distances_weigh (distances, self->seats[a].site, self->seats[b].site, 1, 1)
          };
      }
}

SpSwapTable *
sp_swap_table_new (const SpAssignment *assignment, SpChipId chip, SpPermutation *position)
{
  const SpTarget *target = assignment->model->target;
  guint n_tasks;
  g_autoptr (GArray) candidates = list_candidates (assignment, chip, &n_tasks);
  SpSwapTable *self;

  if (n_tasks < 2 || n_tasks > SP_SWAP_TABLE_MAX_TASKS)
    return NULL;

  self = g_new0 (SpSwapTable, 1);
  self->n_tasks = n_tasks;
  self->n_seats = MIN (candidates->len, MAX (2 * n_tasks + 16, 100));
  self->stride = (n_tasks + SP_SWAP_TABLE_LANES) / SP_SWAP_TABLE_LANES * SP_SWAP_TABLE_LANES;
  self->tasks = g_new0 (SpTaskId, n_tasks);
  self->seats = g_new0 (SpTableSeat, self->n_seats);

  for (guint seat = 0; seat < self->n_seats; seat++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, seat);
      SpSite site = sp_target_site_at (target, candidate->site);

      self->seats[seat] = (SpTableSeat){ candidate->site, { site.x, site.y } };
      position->pieces[seat] = (guint16) MIN (seat, n_tasks);
      if (seat < n_tasks)
        self->tasks[seat] = candidate->task;
    }

  measure_lines (self, target, chip);
  tabulate_pairs (self, assignment);

  self->swaps = g_new (SpTableSwap, (gsize) self->n_seats * self->n_seats / 2);
  list_swaps (self, assignment->model->distances, 1, NEAR_STEPS);
  self->n_near_swaps = self->n_swaps;
  list_swaps (self, assignment->model->distances, NEAR_STEPS + 1, G_MAXUINT);

  self->line_costs = g_new (float, (gsize) self->first_line[2] * self->stride);
  self->differences = g_new (float, self->stride);
  return self;
}

void
sp_swap_table_free (SpSwapTable *self)
{
  g_free (self->tasks);
  g_free (self->seats);
  g_free (self->hops);
  g_free (self->bytes[0]);
  g_free (self->bytes[1]);
  g_free (self->both_ways);
  g_free (self->fixed_costs);
  g_free (self->swaps);
  g_free (self->line_costs);
  g_free (self->differences);
  g_free (self->thresholds);
  g_free (self);
}

void
sp_swap_table_write (const SpSwapTable *self, const SpPermutation *position, guint32 *location_of)
{
  for (guint seat = 0; seat < self->n_seats; seat++)
    if (position->pieces[seat] < self->n_tasks)
      location_of[self->tasks[position->pieces[seat]]] = self->seats[seat].site;
}
