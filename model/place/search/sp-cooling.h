/* Temperatures for annealing. They are found from the moves themselves, since bytes come in any scale. */
#pragma once

#include "model/place/search/sp-random.h"

#define SP_COOLING_SAMPLES 1024

/* The rises in cost of some trial moves. */
typedef struct
{
  double rises[SP_COOLING_SAMPLES];
  guint n_rises;
} SpCoolingSample;

typedef struct
{
  double first;
  double last;
} SpCooling;

/* Keeps @change if it is a rise and there is room. */
void sp_cooling_sample_add (SpCoolingSample *self, double change);

/* From the temperature that accepts the share @first of the sampled rises to that which accepts @last. */
SpCooling sp_cooling_fit (const SpCoolingSample *sample, double first, double last);

/* The temperature when the share @used of the annealing is done. */
double sp_cooling_get_temperature (const SpCooling *self, double used);

/* Metropolis's constraint. */
static inline gboolean
sp_cooling_accepts (double change, double temperature, SpRandom *random)
{
  /* Most rises are hopeless, and are spared the exponential. */
  return change <= 0 || (change < 14 * temperature && sp_random_chance (random, exp (-change / temperature)));
}
