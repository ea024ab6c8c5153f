#pragma once

#include "model/workload/sp-workload-private.h"

/* For sealing: steps keep to the order of phases, and traffic names only steps that its tasks have. */
gboolean sp_workload_check_steps (const SpWorkload *self, GError **error);
