#include "model/place/search/sp-cooling.h"

void
sp_cooling_sample_add (SpCoolingSample *self, double change)
{
  if (change > 0 && self->n_rises < SP_COOLING_SAMPLES)
    self->rises[self->n_rises++] = change;
}

static double
find_temperature (const SpCoolingSample *sample, double acceptance)
{
  double low = G_MAXDOUBLE;
  double high = 0;

  for (guint i = 0; i < sample->n_rises; i++)
    {
      low = MIN (low, sample->rises[i] / 32);
      high = MAX (high, sample->rises[i] * 32);
    }

  while (high > low * 1.02)
    {
      double middle = sqrt (low * high);
      double accepted = 0;

      for (guint i = 0; i < sample->n_rises; i++)
        accepted += exp (-MIN (sample->rises[i] / middle, 50));

      if (accepted > acceptance * sample->n_rises)
        high = middle;
      else
        low = middle;
    }

  return high;
}

SpCooling
sp_cooling_fit (const SpCoolingSample *sample, double first, double last)
{
  return (SpCooling){ find_temperature (sample, first), find_temperature (sample, last) };
}

double
sp_cooling_get_temperature (const SpCooling *self, double used)
{
  return self->first > 0 ? self->first * pow (self->last / self->first, used) : 0;
}
