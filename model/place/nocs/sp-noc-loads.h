/* A quick, smooth stand-in for the time as choices of NoC are flipped. No task moves, so what a choice takes
 * off some resources and puts on others is worked out once. The cost is, for each phase, a high-order norm of
 * its loads plus one of its latencies: near their maxima, but lower for every step towards relieving them. */
#pragma once

#include "model/cost/sp-evaluator.h"
#include "model/place/search/sp-budget.h"
#include "model/placement/sp-nocs.h"

typedef struct _SpNocLoads SpNocLoads;

/* @other is the placement of @evaluator with every choice flipped. NULL if @budget ends first. */
SpNocLoads *sp_noc_loads_new (const SpEvaluator *evaluator,
                              const SpPlacement *other,
                              const SpNocChoices *choices,
                              const SpBudget *budget);
void sp_noc_loads_free (SpNocLoads *self);

/* Sums afresh, which clears rounding errors, for a norm of order 2^@squarings. Returns the cost in cycles. */
double sp_noc_loads_recount (SpNocLoads *self, guint squarings);

/* What flipping @choice would add to the cost. */
double sp_noc_loads_price (const SpNocLoads *self, guint choice);
void sp_noc_loads_flip (SpNocLoads *self, guint choice);

/* By choice. */
const guint8 *sp_noc_loads_get_flips (const SpNocLoads *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpNocLoads, sp_noc_loads_free)
