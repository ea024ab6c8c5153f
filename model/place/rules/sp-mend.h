/* The searches keep a rule that holds, but seldom chance on a way to make one hold. This finds them a start.
 */
#pragma once

#include "model/place/search/sp-mobility.h"

/* A placement in which more groups keep their rules on available sites than in the input, and none has ceased
 * to. NULL if all do already, or none is found. */
SpPlacement *sp_mend (const SpMobility *mobility);
