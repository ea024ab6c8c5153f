/* What dropping the carried tasks on each site would do, as far as it is known yet. */
#pragma once

#include "model/place/sp-survey.h"

typedef enum
{
  SP_DROP_UNKNOWN,
  SP_DROP_LEGAL,
  SP_DROP_ILLEGAL,
} SpDropState;

typedef struct
{
  guint8 *states; /* SpDropState, by site index */
  float *changes; /* SpDrop.change, by site index */
  gboolean has_best;
  SpDrop best;
  double gain_scale; /* the changes that get the strongest colours */
  double loss_scale;
} SpTint;

SpTint *sp_tint_new (const SpTarget *target);
void sp_tint_free (SpTint *self);

/* TRUE if a scale changed, and so every colour. */
gboolean sp_tint_add (SpTint *self, const SpTarget *target, const SpDrop *drop);

/* On SP_RAMP_TINT. */
double sp_tint_get_level (const SpTint *self, guint site_index);
