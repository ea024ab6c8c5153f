/* A placement on which moves are tried out and checked against the constraints before anything is costed. */
#pragma once

#include "model/place/search/sp-score.h"

typedef struct
{
  SpPlacement *placement;
  guint8 *constraint_holds;
  GArray *chip_constraints; /* guint32: those that a move between chips can break without naming its task */
  guint64 *checked_in;      /* by constraint: the move in which it was last judged */
  guint64 n_moves;

  /* Since the last sp_trial_move() */
  gboolean crosses_chips;
  guint n_rescued;            /* tasks that left a site which is not available */
  GArray *moves_back;         /* SpMove */
  GArray *mended_constraints; /* guint32 */
} SpTrial;

/* Copies @placement. */
SpTrial *sp_trial_new (const SpPlacement *placement);
void sp_trial_free (SpTrial *self);

/* Makes @moves. FALSE if they overfill a site, exceed its memory or break a constraint that held. Either way
 * they stand unless sp_trial_undo() follows. */
gboolean sp_trial_move (SpTrial *self, const GArray *moves);
void sp_trial_undo (SpTrial *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTrial, sp_trial_free)
