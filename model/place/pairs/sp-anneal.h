/* Annealing of a pair model by moves between near sites. A move takes time in proportion to the number of
 * pairs of the two tasks, whatever the size of the problem. */
#pragma once

#include "model/place/pairs/sp-assignment.h"
#include "model/place/search/sp-budget.h"
#include "model/place/search/sp-random.h"

/* @heat is the share of the rises that it accepts at first: the more, the less of the start survives. */
void sp_anneal (SpAssignment *assignment, double heat, const SpBudget *budget, SpRandom *random);
