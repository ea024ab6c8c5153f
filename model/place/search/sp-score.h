/* How good a placement truly is: its legality, then the evaluator's cost. */
#pragma once

#include "model/cost/sp-evaluator.h"
#include "model/place/search/sp-mobility.h"

typedef struct
{
  guint n_misplaced;          /* tasks off the target, on a reserved site or past a site's capacity */
  guint n_over_memory;        /* sites */
  guint n_broken_constraints; /* of the workload's own */
  SpCost cost;
  double value; /* of the objective */
} SpScore;

/* It works out no schedule that @objective has no use for. */
SpEvaluator *sp_score_new_evaluator (SpPlacement *placement, SpObjective objective);

SpScore sp_score_measure (const SpEvaluator *evaluator, SpObjective objective);

/* The same with an evaluator of its own. */
SpScore sp_score_measure_placement (const SpPlacement *placement, SpObjective objective);

/* Takes the cost and the value from @evaluator, and leaves the counts as they are. */
void sp_score_update_cost (SpScore *self, const SpEvaluator *evaluator, SpObjective objective);

/* Counts the misplaced tasks and the sites that are over their memory afresh. */
void sp_score_count_site_faults (SpScore *self, const SpPlacement *placement);

/* The errors and broken constraints, of all kinds together. */
guint sp_score_count_errors (const SpScore *self);

/* Negative if @a is better. */
int sp_score_compare (const SpScore *a, const SpScore *b, SpObjective objective);

/* Whether @self has no more of any fault than the placer may return, given the score of its input. */
gboolean sp_score_is_admissible (const SpScore *self, const SpScore *input, const SpMobility *mobility);

/* The memory that the tasks on @site need, saturating. */
guint64 sp_score_sum_site_memory (const SpPlacement *placement, SpSite site);
