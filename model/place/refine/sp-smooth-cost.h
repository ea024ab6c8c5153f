/* A smooth stand-in for the time estimate. The estimate follows only the busiest resource and the longest
 * route, so nearly every move leaves it as it was. The smooth cost is a high-order norm of all loads plus one
 * of all latencies, for each stage: close to those maxima, but lower for every step towards relieving them.
 */
#pragma once

#include "model/place/refine/sp-stages.h"
#include "model/place/search/sp-random.h"

typedef struct _SpSmoothCost SpSmoothCost;

/* Reads @placement whenever it routes, and never changes it. Takes @stages. */
SpSmoothCost *sp_smooth_cost_new (const SpPlacement *placement, SpStages stages);
void sp_smooth_cost_free (SpSmoothCost *self);

/* In cycles. */
double sp_smooth_cost_get (const SpSmoothCost *self);

/* Call the first before the tasks of @moves are moved, the second after, and then commit or revert. */
void sp_smooth_cost_unload (SpSmoothCost *self, const SpMove *moves, gsize n_moves);
void sp_smooth_cost_load (SpSmoothCost *self);
void sp_smooth_cost_commit (SpSmoothCost *self);
void sp_smooth_cost_revert (SpSmoothCost *self);

/* Fills @tasks with a sample in which each comes up as often as its flows add to the smooth cost. It routes
 * every flow. */
void sp_smooth_cost_sample_culprits (SpSmoothCost *self, GArray *tasks, SpRandom *random);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSmoothCost, sp_smooth_cost_free)
