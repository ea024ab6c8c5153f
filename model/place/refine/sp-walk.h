/* A walk by random moves, which remembers the best placement that it has passed. It is led either by the
 * smooth cost or by the objective itself; in both, the evaluator has the last word on every move that is
 * kept. */
#pragma once

#include "model/place/refine/sp-mover.h"
#include "model/place/refine/sp-smooth-cost.h"
#include "model/place/refine/sp-trial.h"

/* What the walks of one thread have in common. */
typedef struct
{
  const SpPairModel *model;
  const SpBundles *bundles;
  const SpScore *input; /* of the run, which says what is admissible */
  const SpScore *start; /* where the first walk began, against which a best must be worth its byte-hops */
  SpRandom *random;
} SpGround;

typedef struct
{
  const SpGround *ground;
  const SpMobility *mobility;
  SpTrial *trial;
  SpPlacement *costed; /* the evaluator's */
  SpEvaluator *evaluator;
  SpSmoothCost *smooth_cost; /* or NULL */
  gboolean is_quick;         /* the evaluator */
  GArray *culprits;          /* SpTaskId */
  SpMover mover;
  SpScore first;
  SpScore score;
  double energy;
  gboolean
      is_short; /* set by the caller: there are too few moves to restore the order that heat would undo */

  /* The best, and the tasks that have moved since: copying all of it each time would be too slow. */
  SpPlacement *best;
  SpScore best_score;
  gboolean is_best_offered; /* set by the caller, and cleared by a new best */
  GArray *strays;
  guint8 *is_stray;
} SpWalk;

SpWalk *sp_walk_new (const SpGround *ground, const SpPlacement *start, gboolean follows_smooth_cost);
void sp_walk_free (SpWalk *self);

/* Draws a move, and keeps it if it raises the energy by no more than @tolerance. Returns by how much it
 * would, or infinity. Adds what its work counts as to @n_moves. */
double sp_walk_step (SpWalk *self, double tolerance, guint *n_moves);

/* Works out the time if that is only a guess, so that the placement can become the best. Returns the moves
 * that this counts as. */
guint sp_walk_settle (SpWalk *self);

/* What working out a schedule counts as. */
guint sp_walk_count_schedule_moves (const SpWalk *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpWalk, sp_walk_free)
