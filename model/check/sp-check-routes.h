#pragma once

#include "model/placement/sp-problem-private.h"

/* Adds the problems of the flows and collectives of these tasks; of all if @moves is NULL. */
void sp_check_routes (const SpPlacement *placement, const SpMove *moves, gsize n_moves, GPtrArray *problems);
