/* From the rules on groups to the constraints on tasks. */
#pragma once

#include "model/workload/sp-workload-private.h"

/* For sealing. */
gboolean sp_workload_derive_constraints (SpWorkload *self, GError **error);

/* Has the rules remember, from @sites, the chips and sizes that they do not know yet. Only the first call
 * counts, and that comes before the workload is shared. */
void sp_workload_settle_homes (SpWorkload *self, const SpSite *sites);
