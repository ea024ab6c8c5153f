#pragma once

#include "model/target/sp-target-private.h"
#include "model/workload/sp-workload-private.h"

/* Whether every placement of a sealed workload on the target can be costed: the memories, tiles and chips
 * that it names exist, no load can pass 2^64, and the loads fit in memory. */
gboolean sp_compatibility_check (const SpTarget *target, const SpWorkload *workload, GError **error);
