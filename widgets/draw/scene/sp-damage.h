/* The parts of the picture that have changed since they were last painted. */
#pragma once

#include "model/route/sp-route.h"
#include "widgets/draw/layout/sp-geometry.h"

/* How far, in pixels, a painter may reach past the box of what it paints. */
#define SP_PAINT_OVERHANG 16

typedef struct
{
  GArray *boxes; /* SpBox */
  gboolean is_total;
} SpDamage;

void sp_damage_add (SpDamage *self, SpBox box);
void sp_damage_add_run (SpDamage *self, const SpGeometry *geometry, const SpRun *run);

/* Nothing, if the site is off the target. */
void sp_damage_add_site (SpDamage *self, const SpGeometry *geometry, SpSite site);
void sp_damage_reset (SpDamage *self);

/* The whole pixels that one of the boxes stands for at @scale. */
SpBox sp_damage_get_pixels (const SpDamage *self, guint index, double scale);
