#include "model/place/pairs/sp-anneal.h"

#include "model/place/search/sp-cooling.h"

#define FINAL_HEAT 0.00005
#define QUENCH_FROM 0.97
#define BATCH 256

typedef struct
{
  SpAssignment *assignment;
  const SpPairModel *model;
  SpRandom random;
  guint turn; /* into the free tasks: taking them in order is kind to the cache */
} Annealer;

typedef struct
{
  SpTaskId task;
  guint32 site;
  guint32 seat;
  double change;
} Swap;

/* One of the eight sites round @site, or a site index that is out of range. */
static guint32
step_from (const SpTarget *target, guint32 site, guint direction)
{
  static const int dx[] = { 1, -1, 0, 0, 1, 1, -1, -1 };
  static const int dy[] = { 0, 0, 1, -1, 1, -1, 1, -1 };

  /* Past the end of a row lies the far side of the chip, which on a torus is near. */
  return site + dx[direction] + dy[direction] * (int) target->mesh_width;
}

static guint32
choose_site (Annealer *self, SpTaskId task)
{
  const SpPairModel *model = self->model;
  guint64 bits = sp_random_next (&self->random);
  guint kind = bits & 31;
  guint direction = (bits >> 5) & 7;
  guint n_pairs;
  const SpPair *pairs = sp_pair_graph_get (model->graph, task, &n_pairs);
  guint32 partner;

  if (kind == 0)
    return sp_random_below (&self->random, model->distances->n_sites);
  if (kind < 14 || n_pairs == 0)
    return step_from (model->target, self->assignment->location_of[task], direction);

  partner = self->assignment->location_of[pairs[((bits >> 32) * n_pairs) >> 32].node];
  if (partner >= model->distances->n_sites)
    return sp_random_below (&self->random, model->distances->n_sites);
  if (kind < 22 && model->target->stated.tasks_per_site > 1)
    return partner;

  return step_from (model->target, partner, kind < 28 ? direction & 3 : direction);
}

/* What the pairs of @task gain as it goes from @from to @to, and @other the opposite way. */
static inline double
sum_change (const Annealer *self, SpTaskId task, guint32 from, guint32 to, SpTaskId other)
{
  const SpDistances *distances = self->model->distances;
  const guint32 *location_of = self->assignment->location_of;
  guint n_pairs;
  const SpPair *pairs = sp_pair_graph_get (self->model->graph, task, &n_pairs);
  double change = 0;

  for (const SpPair *pair = pairs; pair < pairs + n_pairs; pair++)
    {
      guint32 there = location_of[pair->node];

      /* The pair of the two that swap is met from both sides. */
      if (G_UNLIKELY (pair->node == other))
        change += 0.5
                  * (sp_distances_weigh (distances, to, from, pair->out, pair->in)
                     - sp_distances_weigh (distances, from, to, pair->out, pair->in));
      else
        change += sp_distances_weigh (distances, to, there, pair->out, pair->in)
                  - sp_distances_weigh (distances, from, there, pair->out, pair->in);
    }

  return change;
}

static gboolean
propose (Annealer *self, Swap *swap)
{
  const SpPairModel *model = self->model;
  guint32 origin;
  SpTaskId other;
  guint n_seats;

  self->turn = self->turn + 1 < model->n_free ? self->turn + 1 : 0;
  swap->task = model->free_tasks[self->turn];
  swap->site = choose_site (self, swap->task);
  origin = self->assignment->location_of[swap->task];
  if (swap->site >= model->distances->n_sites || swap->site == origin)
    return FALSE;

  n_seats = sp_pair_model_count_seats (model, swap->site);
  if (n_seats == 0)
    return FALSE;

  swap->seat = model->first_seat[swap->site] + (n_seats > 1 ? sp_random_below (&self->random, n_seats) : 0);
  other = self->assignment->occupants[swap->seat];
  if (!sp_assignment_can_swap (self->assignment, swap->task, swap->site, other))
    return FALSE;

  swap->change = sum_change (self, swap->task, origin, swap->site, other);
  if (other != SP_NO_TASK)
    swap->change += sum_change (self, other, swap->site, origin, swap->task);

  return TRUE;
}

static SpCooling
find_cooling (Annealer *self, double heat)
{
  SpCoolingSample sample = { .n_rises = 0 };
  Swap swap;

  for (guint i = 0; i < SP_COOLING_SAMPLES; i++)
    {
      self->turn = sp_random_below (&self->random, self->model->n_free);
      if (propose (self, &swap))
        sp_cooling_sample_add (&sample, swap.change);
    }

  return sp_cooling_fit (&sample, heat, FINAL_HEAT);
}

void
sp_anneal (SpAssignment *assignment, double heat, const SpBudget *budget, SpRandom *random)
{
  Annealer self = { assignment, assignment->model, { sp_random_next (random) } };
  SpCooling cooling;

  if (!sp_budget_is_left (budget))
    return;

  cooling = find_cooling (&self, heat);
  do
    {
      double used = sp_budget_get_used (budget);
      double temperature = used < QUENCH_FROM ? sp_cooling_get_temperature (&cooling, used) : 0;
      Swap swap;

      for (guint i = 0; i < BATCH; i++)
        if (propose (&self, &swap) && sp_cooling_accepts (swap.change, temperature, &self.random))
          sp_assignment_swap (assignment, swap.task, swap.site, swap.seat);
    }
  while (sp_budget_spend (budget, BATCH));
}
