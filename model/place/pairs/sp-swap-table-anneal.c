#include "model/place/pairs/sp-swap-table.h"

#define N_THRESHOLDS 4096 /* a power of two */
#define FAR_SHARE 4       /* a sweep tries every near swap, and this many times fewer far ones */
#define MAX_DESCENTS 64

typedef float Lanes
    __attribute__ ((vector_size (SP_SWAP_TABLE_LANES * sizeof (float)), aligned (4), may_alias));

static inline void
add_scaled (float *to, const float *from, float factor, guint length)
{
  for (guint i = 0; i < length; i += SP_SWAP_TABLE_LANES)
    *(Lanes *) (to + i) += factor * *(const Lanes *) (from + i);
}

/* Hops between a line and the line of a piece: towards the piece in direction 0, and back in direction 1. */
static inline float
get_hops (const SpSwapTable *self, guint line, guint piece_line, guint direction)
{
  guint n_lines = self->first_line[2];

  return direction == 0 ? self->hops[line * n_lines + piece_line] : self->hops[piece_line * n_lines + line];
}

static guint
count_directions (const SpSwapTable *self)
{
  return self->bytes[1] != NULL ? 2 : 1;
}

static void
count_line_costs (SpSwapTable *self, const SpPermutation *position)
{
  memset (self->line_costs, 0, (gsize) self->first_line[2] * self->stride * sizeof (float));

  for (guint direction = 0; direction < count_directions (self); direction++)
    for (guint seat = 0; seat < self->n_seats; seat++)
      for (guint line = 0; line < self->first_line[2]; line++)
        add_scaled (self->line_costs + (gsize) line * self->stride,
                    self->bytes[direction] + (gsize) position->pieces[seat] * self->stride,
                    get_hops (self, line, self->seats[seat].lines[line >= self->first_line[1]], direction),
                    self->stride);
}

/* Only differences between the lines of an axis are ever read, so the same amount may be left out of all.
 * Leaving out that of the end line leaves nothing to add for every line on that side of the swap. */
static inline void
shift_along (SpSwapTable *self, guint axis, guint from, guint to, guint direction)
{
  guint first = self->first_line[axis];
  guint last = self->first_line[axis + 1] - 1;
  guint end = from + to > first + last ? first : last;
  float common = get_hops (self, end, to, direction) - get_hops (self, end, from, direction);

  for (guint line = first; line <= last && from != to; line++)
    {
      float factor = get_hops (self, line, to, direction) - get_hops (self, line, from, direction) - common;

      if (factor != 0)
        add_scaled (self->line_costs + (gsize) line * self->stride, self->differences, factor, self->stride);
    }
}

static inline void
make_swap (SpSwapTable *self, SpPermutation *position, const SpTableSwap *swap)
{
  guint16 a = position->pieces[swap->seats[0]];
  guint16 b = position->pieces[swap->seats[1]];

  for (guint direction = 0; direction < count_directions (self); direction++)
    {
      memcpy (self->differences, self->bytes[direction] + (gsize) a * self->stride,
              self->stride * sizeof (float));
      add_scaled (self->differences, self->bytes[direction] + (gsize) b * self->stride, -1, self->stride);
      for (guint axis = 0; axis < 2; axis++)
        shift_along (self, axis, self->seats[swap->seats[0]].lines[axis],
                     self->seats[swap->seats[1]].lines[axis], direction);
    }

  position->pieces[swap->seats[0]] = b;
  position->pieces[swap->seats[1]] = a;
}

/* What piece @a pays on @seat, less what @b does. */
static inline float
compare_on (const SpSwapTable *self, guint seat, guint a, guint b)
{
  const float *column = self->line_costs + (gsize) self->seats[seat].lines[0] * self->stride;
  const float *row = self->line_costs + (gsize) self->seats[seat].lines[1] * self->stride;
  float difference = (column[a] - column[b]) + (row[a] - row[b]);

  if (self->fixed_costs != NULL)
    difference += self->fixed_costs[seat * self->stride + a] - self->fixed_costs[seat * self->stride + b];

  return difference;
}

static inline float
price_swap (const SpSwapTable *self, const SpPermutation *position, const SpTableSwap *swap)
{
  guint a = position->pieces[swap->seats[0]];
  guint b = position->pieces[swap->seats[1]];

  /* The line costs take each piece to land on top of the other, which the last term puts right. */
  return compare_on (self, swap->seats[1], a, b) - compare_on (self, swap->seats[0], a, b)
         + self->both_ways[a * self->stride + b] * swap->round_trip;
}

/* Makes each of the swaps whose price is below its threshold, and returns how many that was. */
static guint
sweep (SpSwapTable *self,
       SpPermutation *position,
       guint first,
       guint count,
       const float *thresholds,
       guint offset,
       float temperature)
{
  guint n_made = 0;

  for (const SpTableSwap *swap = self->swaps + first; swap < self->swaps + first + count; swap++)
    if (G_UNLIKELY (price_swap (self, position, swap) < temperature * thresholds[offset++ % N_THRESHOLDS])
        && position->pieces[swap->seats[0]] != position->pieces[swap->seats[1]])
      {
        make_swap (self, position, swap);
        n_made++;
      }

  return n_made;
}

/* In doubles and from scratch: the line costs drift when bytes differ by many orders of magnitude. */
static double
sum_cost (const SpSwapTable *self, const SpPermutation *position)
{
  double sum = 0;

  for (guint to = 0; to < self->n_seats; to++)
    {
      const float *bytes = self->bytes[0] + (gsize) position->pieces[to] * self->stride;

      for (guint from = self->bytes[1] != NULL ? 0 : to; from < self->n_seats; from++)
        sum += (double) bytes[position->pieces[from]]
               * (get_hops (self, self->seats[from].lines[0], self->seats[to].lines[0], 0)
                  + get_hops (self, self->seats[from].lines[1], self->seats[to].lines[1], 0));

      if (self->fixed_costs != NULL)
        sum += self->fixed_costs[to * self->stride + position->pieces[to]];
    }

  return sum;
}

void
sp_swap_table_sample (SpSwapTable *self,
                      const SpPermutation *position,
                      SpCoolingSample *sample,
                      SpRandom *random)
{
  guint n_swaps = self->n_near_swaps > 0 ? self->n_near_swaps : self->n_swaps;

  count_line_costs (self, position);
  for (guint i = 0; i < 2 * SP_COOLING_SAMPLES && n_swaps > 0; i++)
    sp_cooling_sample_add (sample,
                           price_swap (self, position, &self->swaps[sp_random_below (random, n_swaps)]));
}

/* Metropolis's constraint accepts a rise below the temperature times an exponential variate. Reading those
 * from a table, at a random offset, takes the generator out of the inner loop. */
static const float *
get_thresholds (SpSwapTable *self, SpRandom *random)
{
  if (self->thresholds == NULL)
    {
      self->thresholds = g_new (float, N_THRESHOLDS);
      for (guint i = 0; i < N_THRESHOLDS; i++)
        self->thresholds[i] = (float) -log (sp_random_unit (random));
    }

  return self->thresholds;
}

void
sp_swap_table_anneal (SpSwapTable *self,
                      SpPermutation *position,
                      SpCooling cooling,
                      const SpBudget *budget,
                      SpRandom *random)
{
  const float *thresholds = get_thresholds (self, random);
  guint n_far = self->n_swaps - self->n_near_swaps;
  guint n_far_tried = MIN (n_far, self->n_near_swaps / FAR_SHARE + 1);

  count_line_costs (self, position);
  while (sp_budget_spend (budget, self->n_near_swaps + n_far_tried + 1))
    {
      float temperature = (float) sp_cooling_get_temperature (&cooling, sp_budget_get_used (budget));
      guint first_far = self->n_near_swaps + sp_random_below (random, n_far - n_far_tried + 1);

      sweep (self, position, 0, self->n_near_swaps, thresholds, sp_random_below (random, N_THRESHOLDS),
             temperature);
      sweep (self, position, first_far, n_far_tried, thresholds, sp_random_below (random, N_THRESHOLDS),
             temperature);
    }

  count_line_costs (self, position);
  for (guint i = 0; i < MAX_DESCENTS && sweep (self, position, 0, self->n_swaps, thresholds, 0, 0) > 0; i++)
    sp_budget_spend (budget, self->n_swaps);

  position->cost = sum_cost (self, position);
}
