/* Chooses NoCs for a placement whose tasks stay where they are. */
#pragma once

#include "model/place/search/sp-budget.h"
#include "model/place/search/sp-random.h"
#include "model/place/search/sp-score.h"
#include "model/placement/sp-nocs.h"

/* @start under a workload with better NoCs, or NULL if none was found. @score is that of @start, and becomes
 * that of the result. */
SpPlacement *sp_search_nocs (const SpPlacement *start,
                             SpScore *score,
                             const SpNocChoices *choices,
                             SpObjective objective,
                             SpRandom *random,
                             const SpBudget *budget);
