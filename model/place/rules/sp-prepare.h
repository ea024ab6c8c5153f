/* The problem as a run of the placer sees it. */
#pragma once

#include "model/place/search/sp-mobility.h"

/* Its input has the tasks and flows of @placement, under the rules of this run, on a target whose dispatch
 * sites are reserved as far as they can be spared. Tasks have been moved if that made a rule hold. Fails as
 * sp_mobility_new() does. */
SpMobility *sp_prepare_run (const SpPlacement *placement, const SpPlacerOptions *options, GError **error);
