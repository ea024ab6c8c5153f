/* Draws random moves for the search on the true cost: of one task, of a bundle, of a row, or of a chip. */
#pragma once

#include "model/place/pairs/sp-pair-model.h"
#include "model/place/refine/sp-bundles.h"
#include "model/place/search/sp-random.h"

typedef struct
{
  const SpPairModel *model;
  const SpBundles *bundles;
  const SpPlacement *placement;
  SpRandom *random;
  const GArray *culprits; /* SpTaskId: those to move most often */
} SpMover;

/* SpMoves that the mobility allows, with swaps for whatever they displace; or NULL, if this draw failed.
 * They may still overfill a site or break a constraint. */
GArray *sp_mover_draw (const SpMover *self);
