/* What a byte pays to go from one location to another, in hops. A location is a site index or, after those, a
 * fixed tile or a memory. */
#pragma once

#include "model/target/sp-chip-graph.h"

typedef struct
{
  SpRouter router;
  SpChipId chip; /* SP_LOCAL_CHIP: that of the other end */
  guint16 has_router;
} SpLocation;

typedef struct
{
  const SpTarget *target;
  SpLocation *locations;
  guint n_sites;
  guint n_locations;
  gboolean is_routed;
  gboolean is_mesh;     /* routed by XY, so that both ways between two routers are as long */
  float *cable_weights; /* by chip link */
  float *table;         /* of all pairs, on a small target; otherwise NULL */
} SpDistances;

/* @anchors holds the SpLocations after the sites. A chip link weighs its slowness times @cable_factor. */
SpDistances *sp_distances_new (const SpTarget *target, const GArray *anchors, double cable_factor);
void sp_distances_free (SpDistances *self);

/* On NoC 0. On NoC 1 a route is as long as the way back on NoC 0. */
float sp_distances_measure (const SpDistances *self, guint32 from, guint32 to);

/* The cost of sending @out bytes from location @a to location @b and @in bytes back. */
static inline double
sp_distances_weigh (const SpDistances *self, guint32 a, guint32 b, double out, double in)
{
  const SpLocation *here = &self->locations[a];
  const SpLocation *there = &self->locations[b];

  if (self->is_mesh && here->chip == there->chip && there->has_router)
    return (out + in) * (ABS (here->router.x - there->router.x) + ABS (here->router.y - there->router.y));
  if (self->table != NULL)
    return out * self->table[a * self->n_locations + b] + in * self->table[b * self->n_locations + a];

  return (out > 0 ? out * sp_distances_measure (self, a, b) : 0)
         + (in > 0 ? in * sp_distances_measure (self, b, a) : 0);
}
