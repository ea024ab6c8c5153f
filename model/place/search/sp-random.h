/* SplitMix64. GRand takes longer than a whole move of the annealers. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  guint64 state;
} SpRandom;

static inline guint64
sp_random_next (SpRandom *self)
{
  guint64 bits = self->state += 0x9e3779b97f4a7c15;

  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/* From 0 to @limit - 1. */
static inline guint
sp_random_below (SpRandom *self, guint limit)
{
  return (guint) (((sp_random_next (self) >> 32) * limit) >> 32);
}

/* From -@reach to @reach. */
static inline int
sp_random_offset (SpRandom *self, guint reach)
{
  return (int) sp_random_below (self, 2 * reach + 1) - (int) reach;
}

/* Above 0 and at most 1. */
static inline double
sp_random_unit (SpRandom *self)
{
  return (double) ((sp_random_next (self) >> 11) + 1) * 0x1p-53;
}

static inline gboolean
sp_random_chance (SpRandom *self, double probability)
{
  return sp_random_unit (self) <= probability;
}

static inline void
sp_random_shuffle (SpRandom *self, guint32 *items, guint n_items)
{
  for (guint i = n_items; i > 1; i--)
    {
      guint other = sp_random_below (self, i);
      guint32 item = items[other];

      items[other] = items[i - 1];
      items[i - 1] = item;
    }
}
