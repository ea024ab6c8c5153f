#include "model/place/pairs/sp-pair-model.h"

#include <math.h>

#include "model/constraints/sp-rules.h"

/* A roomy target is given fewer seats than it has, but never fewer than the tasks need. */
#define MAX_SEATS (1U << 22)

static guint32
find_nearest_index (const SpTarget *target, SpSite site)
{
  SpChipId chip = (SpChipId) MIN (site.chip, target->stated.n_chips - 1);
  guint16 x = (guint16) MIN (site.x, MAX (target->chips[chip].width, 1) - 1);
  guint16 y = (guint16) MIN (site.y, MAX (target->chips[chip].height, 1) - 1);

  return sp_target_site_index (target, (SpSite){ x, y, chip });
}

static void
hold (SpPairModel *self, SpTaskId task, guint *n_held)
{
  guint32 site = self->input_locations[task];

  if (!sp_target_has_site (self->target, self->mobility->input->sites[task]))
    return;

  n_held[site]++;
  if (self->task_memory != NULL)
    self->site_memory[site] -= MIN (self->site_memory[site], self->task_memory[task]);
}

static gboolean
may_move (const SpPairModel *self, SpTaskId task)
{
  const SpMobility *mobility = self->mobility;

  return mobility->is_movable[task]
         && (self->region == NULL
             || (mobility->ties[task] & SP_TIE_REGION
                 && sp_rule_binds (self->region, sp_workload_task (mobility->input->workload, task))));
}

/* Returns how many tasks stay on each site. A task of a shape stays only where it is legal. */
static guint *
choose_free_tasks (SpPairModel *self)
{
  const SpPlacement *input = self->mobility->input;
  guint *n_held = g_new0 (guint, self->distances->n_sites);
  guint8 holding = SP_TIE_SITE | (self->region == NULL ? SP_TIE_REGION : 0);

  for (SpTaskId task = 0; task < input->n_tasks; task++)
    if (!may_move (self, task))
      hold (self, task, n_held);

  for (SpTaskId task = 0; task < input->n_tasks; task++)
    {
      if (!may_move (self, task))
        continue;

      if ((self->mobility->ties[task] & holding) && sp_target_is_available (self->target, input->sites[task])
          && n_held[self->input_locations[task]] < self->target->stated.tasks_per_site)
        hold (self, task, n_held);
      else
        {
          self->is_free[task] = TRUE;
          self->free_tasks[self->n_free++] = task;
        }
    }

  return n_held;
}

static gboolean
has_seats (const SpPairModel *self, SpSite site)
{
  return sp_target_is_available (self->target, site)
         && (self->region == NULL || sp_rule_covers (self->region, self->mobility->input->workload, site));
}

static void
lay_out_seats (SpPairModel *self, const guint *n_held)
{
  guint n_sites = self->distances->n_sites;
  guint enough = MAX (MAX_SEATS, 4 * self->n_free) / n_sites + 1;
  guint most = MIN (enough, self->n_free);

  self->first_seat = g_new0 (guint32, n_sites + 1);
  for (guint site = 0; site < n_sites; site++)
    {
      guint room
          = self->target->stated.tasks_per_site - MIN (n_held[site], self->target->stated.tasks_per_site);

      if (!has_seats (self, sp_target_site_at (self->target, site)))
        room = 0;
      self->first_seat[site + 1] = self->first_seat[site] + MIN (room, most);
    }
}

/* A task that is too large for any site is in error wherever it goes, and just needs a site to itself. */
static void
list_memory (SpPairModel *self)
{
  const SpPlacement *input = self->mobility->input;
  guint64 limit = self->target->stated.site_memory_bytes;

  if (limit == 0 || self->target->stated.tasks_per_site == 1)
    return;

  self->task_memory = g_new (guint64, input->n_tasks + 1);
  for (SpTaskId task = 0; task < input->n_tasks; task++)
    self->task_memory[task] = MIN (sp_workload_task (input->workload, task)->memory_bytes, limit);

  self->site_memory = g_new (guint64, self->distances->n_sites);
  for (guint site = 0; site < self->distances->n_sites; site++)
    self->site_memory[site] = limit;
}

static void
list_input (SpPairModel *self)
{
  const SpPlacement *input = self->mobility->input;

  for (SpTaskId task = 0; task < input->n_tasks; task++)
    {
      gboolean is_bound = (self->mobility->ties[task] & SP_TIE_CHIP)
                          && self->mobility->home[task] == SP_NO_CHIP
                          && input->sites[task].chip < self->target->stated.n_chips;

      self->input_locations[task] = find_nearest_index (self->target, input->sites[task]);
      self->home[task] = is_bound ? input->sites[task].chip : self->mobility->home[task];
    }

  for (guint node = input->n_tasks; node < self->n_nodes; node++)
    self->input_locations[node] = self->distances->n_sites + node - input->n_tasks;
}

/* With one task to a site, no two are closer than a hop, unless a chip link is quicker than one. */
static double
find_floor (const SpPairModel *self)
{
  double nearest = self->target->stated.tasks_per_site == 1 ? 1 : 0;
  double sum = 0;

  for (guint link = 0; link < self->target->stated.chip_links->len; link++)
    nearest = MIN (nearest, self->distances->cable_weights[link]);

  for (guint i = 0; i < self->n_free; i++)
    {
      guint n_pairs;
      const SpPair *pairs = sp_pair_graph_get (self->graph, self->free_tasks[i], &n_pairs);

      for (guint j = 0; j < n_pairs; j++)
        if (pairs[j].node < self->graph->n_tasks)
          sum += ((double) pairs[j].out + pairs[j].in) * (self->is_free[pairs[j].node] ? 0.5 : 1);
    }

  return sum * nearest;
}

SpPairModel *
sp_pair_model_new (const SpMobility *mobility, const SpRule *region)
{
  SpPairModel *self = g_new0 (SpPairModel, 1);
  const SpTarget *target = mobility->input->target;
  g_autofree guint *n_held = NULL;
  /* Time is set by the busiest resource, and one cable does the work of a whole row of links. */
  double cable_factor = mobility->objective != SP_OBJECTIVE_BYTE_HOPS
                            ? sqrt ((double) target->mesh_width * target->mesh_height)
                            : 1;

  self->mobility = mobility;
  self->region = region;
  self->target = target;
  self->graph = sp_pair_graph_new (mobility->input, mobility->is_stencil);
  self->distances = sp_distances_new (target, self->graph->anchors, cable_factor);
  self->n_nodes = self->graph->n_tasks + self->graph->anchors->len;
  self->input_locations = g_new0 (guint32, self->n_nodes + 1);
  self->free_tasks = g_new0 (SpTaskId, self->n_nodes + 1);
  self->is_free = g_new0 (guint8, self->n_nodes + 1);
  self->home = g_new0 (SpChipId, self->n_nodes + 1);

  list_input (self);
  list_memory (self);
  n_held = choose_free_tasks (self);
  lay_out_seats (self, n_held);
  self->floor = find_floor (self);

  return self;
}

void
sp_pair_model_free (SpPairModel *self)
{
  sp_pair_graph_free (self->graph);
  sp_distances_free (self->distances);
  g_free (self->input_locations);
  g_free (self->free_tasks);
  g_free (self->is_free);
  g_free (self->home);
  g_free (self->first_seat);
  g_free (self->task_memory);
  g_free (self->site_memory);
  g_free (self);
}

guint32 *
sp_pair_model_dup_locations (const SpPairModel *self, const guint32 *location_of)
{
  return g_memdup2 (location_of, self->n_nodes * sizeof (guint32));
}

static inline double
sum_pairs (const SpPairModel *self,
           const guint32 *location_of,
           const SpTaskId *tasks,
           guint n_tasks,
           gboolean squares)
{
  gboolean is_all = n_tasks == self->n_free;
  double sum = 0;

  for (guint i = 0; i < n_tasks; i++)
    {
      guint32 here = location_of[tasks[i]];
      guint n_pairs;
      const SpPair *pairs = sp_pair_graph_get (self->graph, tasks[i], &n_pairs);

      for (guint j = 0; j < n_pairs; j++)
        {
          guint32 node = pairs[j].node;
          gboolean is_on_chip
              = sp_pair_model_get_chip (self, here) == sp_pair_model_get_chip (self, location_of[node]);
          gboolean is_met_twice = self->is_free[node] && (is_all || is_on_chip);
          double cost
              = sp_distances_weigh (self->distances, here, location_of[node], pairs[j].out, pairs[j].in);

          if (squares && is_on_chip)
            cost *= cost / ((double) pairs[j].out + pairs[j].in);
          sum += is_met_twice ? cost / 2 : cost;
        }
    }

  return sum;
}

double
sp_pair_model_sum (const SpPairModel *self, const guint32 *location_of, const SpTaskId *tasks, guint n_tasks)
{
  return sum_pairs (self, location_of, tasks, n_tasks, FALSE);
}

double
sp_pair_model_sum_squares (const SpPairModel *self,
                           const guint32 *location_of,
                           const SpTaskId *tasks,
                           guint n_tasks)
{
  return sum_pairs (self, location_of, tasks, n_tasks, TRUE);
}
