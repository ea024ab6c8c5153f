/* One thread's part in a run, and the two searches that it makes. */
#pragma once

#include "model/place/pairs/sp-pair-model.h"
#include "model/place/search/sp-best.h"
#include "model/place/search/sp-budget.h"
#include "model/place/search/sp-random.h"

typedef struct
{
  guint number; /* from 1 */
  const SpPairModel *model;
  const SpScore *input;
  SpBest *best;
  SpMeter meter;
  SpRandom random;
  SpPlacement *draft; /* the best admissible result of the pair search by its own measure, or NULL */
  double draft_value;
  gboolean is_optimal; /* the draft is known to be as good as can be */
} SpWorker;

/* Searches on the pair model, which is quick but knows nothing of congestion. Sets the draft. */
void sp_worker_search_pairs (SpWorker *self, const SpBudget *budget);

/* Searches on the true cost, from the draft and from @start, whose score is @score. */
void
sp_worker_refine (SpWorker *self, const SpPlacement *start, const SpScore *score, const SpBudget *budget);
