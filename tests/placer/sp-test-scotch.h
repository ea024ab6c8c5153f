#pragma once

#include "model/placement/sp-placement.h"

/* What scotch_gmap, set for quality and strict balance, makes of a graph on one plain mesh. NULL if
 * it is not installed, fails, or puts two tasks on one site. */
SpPlacement *sp_test_place_with_scotch (const SpPlacement *input);
