/* One least-squares fit. */
#pragma once

#include "model/fit/sp-fit.h"

/* @start with the constants that suit @cases, of const SpFitCase, best. Those that the cases say nothing of
 * keep their values. */
SpTarget *sp_fit_solve (const SpTarget *start, const GPtrArray *cases);

/* The cycles of a case on @target, which differs from its own only in constants. */
double sp_fit_estimate (const SpFitCase *self, SpTarget *target);
