/* A memetic search. Two good positions of a dense graph tend to be right in different regions, so a child
 * takes one region from each parent, and a mild annealing heals the seam. */
#include "model/place/pairs/sp-swap-table.h"

#define MAX_MEMBERS 64
#define FOUNDING_SHARE 0.15
#define FOUNDER_HEAT 0.15
#define CHILD_HEAT 0.03
#define FINAL_HEAT 0.003
#define FOUNDER_SWEEPS 2 /* for each task */
#define CHILD_SWEEPS 1
#define MAX_BARREN_POPULATIONS 24

typedef struct
{
  SpSwapTable *table;
  const SpBudget *budget;
  SpRandom *random;
  SpSwapTableFunc on_better;
  gpointer data;
  SpCooling founder_cooling;
  SpCooling child_cooling;
  GArray *symmetries; /* SpPermutation: each seat's image, when the table is mirrored or turned onto itself */
  SpPermutation *members;
  guint n_members;
  SpPermutation *best;
} Breeder;

/* The bits of @kind mirror x, mirror y and transpose. FALSE if some seat has no image. */
static gboolean
map_seats (const SpSwapTable *table, guint kind, SpPermutation *images)
{
  guint8 is_taken[SP_SWAP_TABLE_MAX_SEATS] = { 0 };

  for (guint seat = 0; seat < table->n_seats; seat++)
    {
      guint lines[2];
      guint image = 0;

      for (guint axis = 0; axis < 2; axis++)
        {
          guint line = table->seats[seat].lines[axis];
          guint to_axis = axis ^ (kind >> 2);

          lines[to_axis] = table->first_line[to_axis]
                           + ((kind >> axis) & 1 ? table->first_line[axis + 1] - 1 - line
                                                 : line - table->first_line[axis]);
        }

      while (image < table->n_seats
             && (is_taken[image] || table->seats[image].lines[0] != lines[0]
                 || table->seats[image].lines[1] != lines[1]))
        image++;
      if (image == table->n_seats)
        return FALSE;

      is_taken[image] = TRUE;
      images->pieces[seat] = (guint16) image;
    }

  return TRUE;
}

static GArray *
list_symmetries (const SpSwapTable *table)
{
  GArray *symmetries = g_array_new (FALSE, FALSE, sizeof (SpPermutation));
  SpPermutation images = { .cost = 0 };

  for (guint kind = 0; kind < (table->fixed_costs == NULL ? 8 : 1); kind++)
    if (map_seats (table, kind, &images))
      g_array_append_val (symmetries, images);

  return symmetries;
}

static void
find_seats (const SpSwapTable *table, const SpPermutation *position, guint16 *seat_of)
{
  for (guint16 seat = 0; seat < table->n_seats; seat++)
    seat_of[position->pieces[seat]] = seat;
}

/* Sets @aligned to the image of @position whose tasks are nearest to those of @model. Returns how many steps
 * away they are in all. */
static guint
align (const Breeder *self, const SpPermutation *position, const SpPermutation *model, SpPermutation *aligned)
{
  const SpSwapTable *table = self->table;
  const SpPermutation *best = &g_array_index (self->symmetries, SpPermutation, 0);
  guint16 seat_of[SP_SWAP_TABLE_MAX_TASKS + 1];
  guint fewest = G_MAXUINT;

  find_seats (table, model, seat_of);
  for (guint i = 0; i < self->symmetries->len; i++)
    {
      const SpPermutation *images = &g_array_index (self->symmetries, SpPermutation, i);
      guint steps = 0;

      for (guint seat = 0; seat < table->n_seats; seat++)
        if (position->pieces[seat] < table->n_tasks)
          steps += sp_swap_table_count_steps (table, images->pieces[seat], seat_of[position->pieces[seat]]);

      best = steps < fewest ? images : best;
      fewest = MIN (fewest, steps);
    }

  for (guint seat = 0; seat < table->n_seats; seat++)
    aligned->pieces[best->pieces[seat]] = position->pieces[seat];

  return fewest;
}

/* The empty seat that is nearest to @wanted. */
static guint
find_empty_seat (const SpSwapTable *table, const SpPermutation *position, guint wanted)
{
  guint nearest = 0;
  guint fewest = G_MAXUINT;

  for (guint seat = 0; seat < table->n_seats; seat++)
    if (position->pieces[seat] == table->n_tasks && sp_swap_table_count_steps (table, seat, wanted) < fewest)
      {
        fewest = sp_swap_table_count_steps (table, seat, wanted);
        nearest = seat;
      }

  return nearest;
}

/* The mother gives the seats on one side of a line through a random seat, and the father the rest. */
static void
cross (const Breeder *self, const SpPermutation *mother, const SpPermutation *father, SpPermutation *child)
{
  const SpSwapTable *table = self->table;
  const SpTableSeat *pivot = &table->seats[sp_random_below (self->random, table->n_seats)];
  double angle = 2 * G_PI * sp_random_unit (self->random);
  guint8 is_seated[SP_SWAP_TABLE_MAX_TASKS + 1] = { 0 };
  guint8 is_mothers[SP_SWAP_TABLE_MAX_SEATS];

  for (guint seat = 0; seat < table->n_seats; seat++)
    {
      const guint16 *at = table->seats[seat].at;

      is_mothers[seat] = (at[0] - pivot->at[0]) * cos (angle) + (at[1] - pivot->at[1]) * sin (angle) > 0;
      child->pieces[seat] = is_mothers[seat] ? mother->pieces[seat] : (guint16) table->n_tasks;
      is_seated[child->pieces[seat]] = TRUE;
    }

  for (guint seat = 0; seat < table->n_seats; seat++)
    if (!is_mothers[seat] && !is_seated[father->pieces[seat]])
      {
        child->pieces[seat] = father->pieces[seat];
        is_seated[father->pieces[seat]] = TRUE;
      }

  for (guint seat = 0; seat < table->n_seats; seat++)
    if (mother->pieces[seat] < table->n_tasks && !is_seated[mother->pieces[seat]])
      child->pieces[find_empty_seat (table, child, seat)] = mother->pieces[seat];
}

static void
anneal (Breeder *self, SpPermutation *position, SpCooling cooling, double sweeps_per_task)
{
  const SpSwapTable *table = self->table;
  SpBudget budget = sp_budget_cap (self->budget,
                                   (guint64) (sweeps_per_task * table->n_tasks * (table->n_near_swaps + 1)));

  sp_swap_table_anneal (self->table, position, cooling, &budget, self->random);
  if (position->cost < self->best->cost)
    {
      *self->best = *position;
      self->on_better (table, position, self->data);
    }
}

static void
shuffle (const Breeder *self, SpPermutation *position)
{
  guint32 order[SP_SWAP_TABLE_MAX_SEATS];

  for (guint seat = 0; seat < self->table->n_seats; seat++)
    order[seat] = MIN (seat, self->table->n_tasks);

  sp_random_shuffle (self->random, order, self->table->n_seats);
  for (guint seat = 0; seat < self->table->n_seats; seat++)
    position->pieces[seat] = (guint16) order[seat];
}

/* As many as a share of the budget pays for, so that a longer run breeds a larger population. */
static void
found (Breeder *self)
{
  SpBudget budget = sp_budget_share (self->budget, FOUNDING_SHARE);

  for (self->n_members = 0;
       self->n_members < 4 || (self->n_members < MAX_MEMBERS && sp_budget_is_left (&budget));
       self->n_members++)
    {
      shuffle (self, &self->members[self->n_members]);
      anneal (self, &self->members[self->n_members], self->founder_cooling, FOUNDER_SWEEPS);
    }
}

/* A child takes the place of a member that it is close to, or else of the worst, if it is better. The first
 * keeps one family from taking over. The distance that counts as close shrinks as the budget is spent. */
static gboolean
admit (Breeder *self, const SpPermutation *child)
{
  double close = 0.5 * self->table->n_tasks * (1 - sp_budget_get_used (self->budget));
  SpPermutation *rival = &self->members[0];
  SpPermutation aligned;
  guint fewest = G_MAXUINT;

  for (guint i = 1; i < self->n_members; i++)
    rival = self->members[i].cost > rival->cost ? &self->members[i] : rival;
  if (child->cost >= rival->cost)
    return FALSE;

  for (guint i = 0; i < self->n_members; i++)
    {
      guint steps = align (self, child, &self->members[i], &aligned);

      if (steps > close)
        continue;
      if (self->members[i].cost <= child->cost)
        return FALSE;

      rival = steps < fewest ? &self->members[i] : rival;
      fewest = MIN (fewest, steps);
    }

  *rival = *child;
  return TRUE;
}

static void
evolve (Breeder *self)
{
  guint n_rejected = 0;

  while (n_rejected < 6 * self->n_members && sp_budget_is_left (self->budget))
    {
      guint mother = sp_random_below (self->random, self->n_members);
      guint father = (mother + 1 + sp_random_below (self->random, self->n_members - 1)) % self->n_members;
      SpPermutation aligned;
      SpPermutation child;

      align (self, &self->members[father], &self->members[mother], &aligned);
      cross (self, &self->members[mother], &aligned, &child);
      anneal (self, &child, self->child_cooling, CHILD_SWEEPS);
      n_rejected = admit (self, &child) ? 0 : n_rejected + 1;
    }
}

void
sp_swap_table_breed (SpSwapTable *self,
                     SpPermutation *position,
                     const SpBudget *budget,
                     SpRandom *random,
                     SpSwapTableFunc on_better,
                     gpointer data)
{
  g_autoptr (GArray) symmetries = list_symmetries (self);
  g_autofree SpPermutation *members = g_new0 (SpPermutation, MAX_MEMBERS);
  Breeder breeder = {
    self, budget, random, on_better, data, .symmetries = symmetries, .members = members, .best = position
  };
  SpBudget descent = sp_budget_cap (budget, 1);
  SpCoolingSample sample = { .n_rises = 0 };

  sp_swap_table_anneal (self, position, (SpCooling){ 0, 0 }, &descent, random);
  on_better (self, position, data);

  sp_swap_table_sample (self, position, &sample, random);
  breeder.founder_cooling = sp_cooling_fit (&sample, FOUNDER_HEAT, FINAL_HEAT);
  breeder.child_cooling = sp_cooling_fit (&sample, CHILD_HEAT, FINAL_HEAT);

  /* When population after population finds nothing new, the problem is small enough to have been solved. */
  for (guint n_barren = 0; n_barren < MAX_BARREN_POPULATIONS && sp_budget_is_left (budget);)
    {
      double before = position->cost;

      found (&breeder);
      evolve (&breeder);
      n_barren = position->cost < before ? 0 : n_barren + 1;
    }
}
