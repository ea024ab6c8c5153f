/* Sorts a workload into the kinds of traffic that a target's accuracy is known for. */
#pragma once

#include "model/placement/sp-placement.h"
#include "model/target/sp-accuracy.h"
#include "model/workload/sp-workload-private.h"

/* While it crosses no cable. */
SpPattern sp_pattern_of_workload (const SpWorkload *workload);

/* Of a placement whose traffic crosses cables. */
SpPattern sp_pattern_between_chips (const SpPlacement *placement);

/* For a workload that is a decode step. */
SpPattern sp_pattern_of_decode (const SpPlacement *placement);
