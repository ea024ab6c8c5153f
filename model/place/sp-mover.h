/* Draws random moves for the search on the true cost: of one task, of a team, of a row, or of a chip. */
#pragma once

#include "sp-pair-model.h"
#include "sp-random.h"
#include "sp-teams.h"

typedef struct
{
  const SpPairModel *model;
  const SpTeams *teams;
  const SpPlacement *placement;
  SpRandom *random;
  const GArray *culprits; /* SpTaskId: those to move most often */
} SpMover;

/* SpMoves that the constraints allow, with swaps for whatever they displace; or NULL, if this draw failed.
 * They may still overfill a site or break a rule. */
GArray *sp_mover_draw (const SpMover *self);
