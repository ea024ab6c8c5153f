/* Annealing of a pair model by moves between near sites. A move takes time in proportion to the number of
 * pairs of the two tasks, whatever the size of the problem. */
#pragma once

#include "sp-budget.h"
#include "sp-random.h"
#include "sp-seating.h"

/* @heat is the share of the rises that it accepts at first: the more, the less of the start survives. */
void sp_anneal (SpSeating *seating, double heat, const SpBudget *budget, SpRandom *random);
