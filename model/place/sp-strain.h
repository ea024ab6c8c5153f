/* A smooth stand-in for the time estimate. The estimate follows only the busiest resource and the longest
 * route, so nearly every move leaves it as it was. The strain is a high-order norm of all loads plus one of
 * all latencies: close to those maxima, but lower for every step towards relieving them. */
#pragma once

#include "model/cost/sp-route.h"
#include "sp-random.h"

typedef struct _SpStrain SpStrain;

/* Reads @placement whenever it routes, and never changes it. */
SpStrain *sp_strain_new (const SpPlacement *placement);
void sp_strain_free (SpStrain *self);

/* In cycles. */
double sp_strain_get (const SpStrain *self);

/* Call the first before the tasks of @moves are moved, the second after, and then commit or revert. */
void sp_strain_lift (SpStrain *self, const SpMove *moves, gsize n_moves);
void sp_strain_lower (SpStrain *self);
void sp_strain_commit (SpStrain *self);
void sp_strain_revert (SpStrain *self);

/* Fills @tasks with a sample in which each comes up as often as its flows add to the strain. It routes every
 * flow. */
void sp_strain_sample_culprits (SpStrain *self, GArray *tasks, SpRandom *random);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpStrain, sp_strain_free)
