/* Drafts made from a sealed workload. */
#pragma once

#include "model/workload/sp-workload-private.h"

/* A draft with all that @self states. Tasks and stated flows keep their indices. */
SpWorkload *sp_workload_edit (const SpWorkload *self);

/* The same, less the given tasks and what cannot stand without them: their flows, their matmuls, and their
 * part in collectives. Later tasks move up. */
SpWorkload *sp_workload_edit_without (const SpWorkload *self, const SpTaskId *tasks, gsize n_tasks);

gboolean sp_workload_rename_task (SpWorkload *draft, SpTaskId task, const char *name, GError **error);
