/* The best placement that any thread has found: the only state that the threads change in common. */
#pragma once

#include "model/place/search/sp-score.h"

typedef struct _SpBest SpBest;

/* @mobility must outlive it. */
SpBest *sp_best_new (const SpMobility *mobility);
void sp_best_free (SpBest *self);

/* Makes the input the best so far. Call it before any offer. */
void sp_best_begin (SpBest *self, const SpScore *input);

/* Keeps a copy of @placement if it is admissible and better. Of equal offers the lowest @thread wins, so
 * that the order in which they arrive does not matter. Returns whether it is admissible. */
gboolean sp_best_offer (SpBest *self, const SpPlacement *placement, const SpScore *score, guint thread);

/* Goes back to the input, unless the best mends an error or saves a whole cycle. */
void sp_best_require_gain (SpBest *self);

/* A copy of the best placement. @score may be NULL. */
SpPlacement *sp_best_dup (SpBest *self, SpScore *score);

/* All but the progress. */
SpPlacerStatus sp_best_get_status (SpBest *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpBest, sp_best_free)
