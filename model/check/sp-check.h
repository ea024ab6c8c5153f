#pragma once

#include "model/placement/sp-problem-private.h"

/* Every problem that does not depend on the file's format, errors first. */
GPtrArray *sp_check_placement (const SpPlacement *placement);

/* Those that concern the tasks of @moves, where they are now. The sites in @moves are ignored. */
GPtrArray *sp_check_moved (const SpPlacement *placement, const SpMove *moves, gsize n_moves);

/* The same, less the problems of routes, which SpCost.faults counts without routing again. */
GPtrArray *sp_check_sites_of_moved (const SpPlacement *placement, const SpMove *moves, gsize n_moves);

/* Why the weights and the cache do not fit, or NULL if they do. */
char *sp_check_dram (const SpTarget *target, const SpDecode *decode);
