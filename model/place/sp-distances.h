/* What a byte pays to go from one place to another, in hops. A place is a site index or, after those, a
 * fixed tile or a memory. */
#pragma once

#include "model/sp-chip-graph-private.h"

typedef struct
{
  SpRouter router;
  SpChipId chip; /* SP_LOCAL_CHIP: that of the other end */
  guint16 has_router;
} SpPlace;

typedef struct
{
  const SpTarget *target;
  SpPlace *places;
  guint n_sites;
  guint n_places;
  gboolean is_routed;
  gboolean is_mesh;     /* routed by XY, so that both ways between two routers are as long */
  float *cable_weights; /* by chip link */
  float *table;         /* of all pairs, on a small target; otherwise NULL */
} SpDistances;

/* How many times slower a chip link is than a link on a chip. */
double sp_chip_link_get_slowness (const SpTarget *target, guint link);

/* @anchors holds the SpPlaces after the sites. A chip link weighs its slowness times @cable_factor. */
SpDistances *sp_distances_new (const SpTarget *target, const GArray *anchors, double cable_factor);
void sp_distances_free (SpDistances *self);

/* On NoC 0. On NoC 1 a route is as long as the way back on NoC 0. */
float sp_distances_measure (const SpDistances *self, guint32 from, guint32 to);

/* The cost of sending @out bytes from place @a to place @b and @in bytes back. */
static inline double
sp_distances_weigh (const SpDistances *self, guint32 a, guint32 b, double out, double in)
{
  const SpPlace *here = &self->places[a];
  const SpPlace *there = &self->places[b];

  if (self->is_mesh && here->chip == there->chip && there->has_router)
    return (out + in) * (ABS (here->router.x - there->router.x) + ABS (here->router.y - there->router.y));
  if (self->table != NULL)
    return out * self->table[a * self->n_places + b] + in * self->table[b * self->n_places + a];

  return (out > 0 ? out * sp_distances_measure (self, a, b) : 0)
         + (in > 0 ? in * sp_distances_measure (self, b, a) : 0);
}
