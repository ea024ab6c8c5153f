#pragma once

#include "model/cost/sp-evaluator.h"

/* The cycles that the placement would take if @cause cost nothing, so that the next limit shows. */
double sp_lift_cause (const SpEvaluator *evaluator, SpCause cause);
