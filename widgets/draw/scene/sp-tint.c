#include "widgets/draw/scene/sp-tint.h"

#include <math.h>

/* A gain is never so faint as to pass for no change. */
#define FAINTEST_GAIN 0.15

SpTint *
sp_tint_new (const SpTarget *target)
{
  SpTint *self = g_new0 (SpTint, 1);

  self->states = g_new0 (guint8, sp_target_n_site_indices (target));
  self->changes = g_new0 (float, sp_target_n_site_indices (target));

  return self;
}

void
sp_tint_free (SpTint *self)
{
  g_free (self->states);
  g_free (self->changes);
  g_free (self);
}

gboolean
sp_tint_add (SpTint *self, const SpTarget *target, const SpDrop *drop)
{
  guint index = sp_target_site_index (target, drop->site);
  double *scale = drop->change < 0 ? &self->gain_scale : &self->loss_scale;
  double size = fabsf (drop->change);

  self->states[index] = drop->is_legal ? SP_DROP_LEGAL : SP_DROP_ILLEGAL;
  self->changes[index] = drop->change;
  if (!drop->is_legal)
    return FALSE;

  if (drop->change < (self->has_best ? self->best.change : 0))
    {
      self->best = *drop;
      self->has_best = TRUE;
    }

  /* With slack, so that the colours seldom shift. */
  if (size <= 1.5 * *scale)
    return FALSE;

  *scale = size;
  return TRUE;
}

double
sp_tint_get_level (const SpTint *self, guint site_index)
{
  double change = self->changes[site_index];

  if (self->states[site_index] != SP_DROP_LEGAL || change == 0)
    return 0;

  if (change < 0)
    return -fmin (FAINTEST_GAIN - (1 - FAINTEST_GAIN) * change / self->gain_scale, 1);

  /* Another chip can be so much worse that the losses on this one would otherwise not show. */
  return fmin (sqrt (change / self->loss_scale), 1);
}
