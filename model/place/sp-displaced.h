/* Displaced tasks: those whose sites the target does not have, or has reserved. */
#pragma once

#include "model/place/sp-placer.h"

/* SpTaskIds, ascending. */
GArray *sp_displaced_list (const SpPlacement *placement);

/* A placer that may move only the displaced tasks, pinned or not, and is free of implied constraints. */
SpPlacer *sp_displaced_new_placer (const SpPlacement *placement, SpPlacerOptions options, GError **error);
