/* Drafts made from a sealed workload. */
#pragma once

#include "model/workload/sp-workload-draft.h"
#include "model/workload/sp-workload-private.h"

/* A draft with all that @self states. Tasks and stated flows keep their indices. */
SpWorkloadDraft *sp_workload_edit (const SpWorkload *self);

/* The same, less the given tasks and what cannot stand without them: their flows, their matmuls, and their
 * part in collectives. Later tasks move up. */
SpWorkloadDraft *sp_workload_edit_without (const SpWorkload *self, const SpTaskId *tasks, gsize n_tasks);
