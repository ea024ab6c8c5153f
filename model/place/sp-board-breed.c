/* A memetic search. Two good positions of a dense graph tend to be right in different regions, so a child
 * takes one region from each parent, and a mild annealing heals the seam. */
#include "sp-board.h"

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
  SpBoard *board;
  const SpBudget *budget;
  SpRandom *random;
  SpBoardFunc on_better;
  gpointer data;
  SpCooling founder_cooling;
  SpCooling child_cooling;
  GArray *symmetries; /* SpPosition: each seat's image, when the board is mirrored or turned onto itself */
  SpPosition *members;
  guint n_members;
  SpPosition *best;
} Breeder;

/* The bits of @kind mirror x, mirror y and transpose. FALSE if some seat has no image. */
static gboolean
map_seats (const SpBoard *board, guint kind, SpPosition *images)
{
  guint8 is_taken[SP_BOARD_MAX_SEATS] = { 0 };

  for (guint seat = 0; seat < board->n_seats; seat++)
    {
      guint lines[2];
      guint image = 0;

      for (guint axis = 0; axis < 2; axis++)
        {
          guint line = board->seats[seat].lines[axis];
          guint to_axis = axis ^ (kind >> 2);

          lines[to_axis] = board->first_line[to_axis]
                           + ((kind >> axis) & 1 ? board->first_line[axis + 1] - 1 - line
                                                 : line - board->first_line[axis]);
        }

      while (image < board->n_seats
             && (is_taken[image] || board->seats[image].lines[0] != lines[0]
                 || board->seats[image].lines[1] != lines[1]))
        image++;
      if (image == board->n_seats)
        return FALSE;

      is_taken[image] = TRUE;
      images->pieces[seat] = (guint16) image;
    }

  return TRUE;
}

static GArray *
list_symmetries (const SpBoard *board)
{
  GArray *symmetries = g_array_new (FALSE, FALSE, sizeof (SpPosition));
  SpPosition images = { .cost = 0 };

  for (guint kind = 0; kind < (board->fixed_costs == NULL ? 8 : 1); kind++)
    if (map_seats (board, kind, &images))
      g_array_append_val (symmetries, images);

  return symmetries;
}

static void
find_seats (const SpBoard *board, const SpPosition *position, guint16 *seat_of)
{
  for (guint16 seat = 0; seat < board->n_seats; seat++)
    seat_of[position->pieces[seat]] = seat;
}

/* Sets @aligned to the image of @position whose tasks are nearest to those of @model. Returns how many steps
 * away they are in all. */
static guint
align (const Breeder *self, const SpPosition *position, const SpPosition *model, SpPosition *aligned)
{
  const SpBoard *board = self->board;
  const SpPosition *best = &g_array_index (self->symmetries, SpPosition, 0);
  guint16 seat_of[SP_BOARD_MAX_TASKS + 1];
  guint fewest = G_MAXUINT;

  find_seats (board, model, seat_of);
  for (guint i = 0; i < self->symmetries->len; i++)
    {
      const SpPosition *images = &g_array_index (self->symmetries, SpPosition, i);
      guint steps = 0;

      for (guint seat = 0; seat < board->n_seats; seat++)
        if (position->pieces[seat] < board->n_tasks)
          steps += sp_board_count_steps (board, images->pieces[seat], seat_of[position->pieces[seat]]);

      best = steps < fewest ? images : best;
      fewest = MIN (fewest, steps);
    }

  for (guint seat = 0; seat < board->n_seats; seat++)
    aligned->pieces[best->pieces[seat]] = position->pieces[seat];

  return fewest;
}

/* The empty seat that is nearest to @wanted. */
static guint
find_empty_seat (const SpBoard *board, const SpPosition *position, guint wanted)
{
  guint nearest = 0;
  guint fewest = G_MAXUINT;

  for (guint seat = 0; seat < board->n_seats; seat++)
    if (position->pieces[seat] == board->n_tasks && sp_board_count_steps (board, seat, wanted) < fewest)
      {
        fewest = sp_board_count_steps (board, seat, wanted);
        nearest = seat;
      }

  return nearest;
}

/* The mother gives the seats on one side of a line through a random seat, and the father the rest. */
static void
cross (const Breeder *self, const SpPosition *mother, const SpPosition *father, SpPosition *child)
{
  const SpBoard *board = self->board;
  const SpBoardSeat *pivot = &board->seats[sp_random_below (self->random, board->n_seats)];
  double angle = 2 * G_PI * sp_random_unit (self->random);
  guint8 is_seated[SP_BOARD_MAX_TASKS + 1] = { 0 };
  guint8 is_mothers[SP_BOARD_MAX_SEATS];

  for (guint seat = 0; seat < board->n_seats; seat++)
    {
      const guint16 *at = board->seats[seat].at;

      is_mothers[seat] = (at[0] - pivot->at[0]) * cos (angle) + (at[1] - pivot->at[1]) * sin (angle) > 0;
      child->pieces[seat] = is_mothers[seat] ? mother->pieces[seat] : (guint16) board->n_tasks;
      is_seated[child->pieces[seat]] = TRUE;
    }

  for (guint seat = 0; seat < board->n_seats; seat++)
    if (!is_mothers[seat] && !is_seated[father->pieces[seat]])
      {
        child->pieces[seat] = father->pieces[seat];
        is_seated[father->pieces[seat]] = TRUE;
      }

  for (guint seat = 0; seat < board->n_seats; seat++)
    if (mother->pieces[seat] < board->n_tasks && !is_seated[mother->pieces[seat]])
      child->pieces[find_empty_seat (board, child, seat)] = mother->pieces[seat];
}

static void
anneal (Breeder *self, SpPosition *position, SpCooling cooling, double sweeps_per_task)
{
  const SpBoard *board = self->board;
  SpBudget budget = sp_budget_cap (self->budget,
                                   (guint64) (sweeps_per_task * board->n_tasks * (board->n_near_swaps + 1)));

  sp_board_anneal (self->board, position, cooling, &budget, self->random);
  if (position->cost < self->best->cost)
    {
      *self->best = *position;
      self->on_better (board, position, self->data);
    }
}

static void
shuffle (const Breeder *self, SpPosition *position)
{
  guint32 order[SP_BOARD_MAX_SEATS];

  for (guint seat = 0; seat < self->board->n_seats; seat++)
    order[seat] = MIN (seat, self->board->n_tasks);

  sp_random_shuffle (self->random, order, self->board->n_seats);
  for (guint seat = 0; seat < self->board->n_seats; seat++)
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
admit (Breeder *self, const SpPosition *child)
{
  double close = 0.5 * self->board->n_tasks * (1 - sp_budget_get_used (self->budget));
  SpPosition *rival = &self->members[0];
  SpPosition aligned;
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
      SpPosition aligned;
      SpPosition child;

      align (self, &self->members[father], &self->members[mother], &aligned);
      cross (self, &self->members[mother], &aligned, &child);
      anneal (self, &child, self->child_cooling, CHILD_SWEEPS);
      n_rejected = admit (self, &child) ? 0 : n_rejected + 1;
    }
}

void
sp_board_breed (SpBoard *self,
                SpPosition *position,
                const SpBudget *budget,
                SpRandom *random,
                SpBoardFunc on_better,
                gpointer data)
{
  g_autoptr (GArray) symmetries = list_symmetries (self);
  g_autofree SpPosition *members = g_new0 (SpPosition, MAX_MEMBERS);
  Breeder breeder = {
    self, budget, random, on_better, data, .symmetries = symmetries, .members = members, .best = position
  };
  SpBudget descent = sp_budget_cap (budget, 1);
  SpCoolingSample sample = { .n_rises = 0 };

  sp_board_anneal (self, position, (SpCooling){ 0, 0 }, &descent, random);
  on_better (self, position, data);

  sp_board_sample (self, position, &sample, random);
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
