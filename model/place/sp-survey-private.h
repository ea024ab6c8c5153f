/* What both surveys ask of @moves, whose first @n_chosen are the user's. */
#pragma once

#include "model/place/sp-survey.h"

gboolean sp_survey_takes_dispatch (const SpPlacement *placement, const GArray *moves, gsize n_chosen);

/* Costs them, and returns whether they are legal. */
gboolean sp_survey_try_moves (SpEvaluator *evaluator, const GArray *moves, gsize n_chosen, SpCost *cost);
