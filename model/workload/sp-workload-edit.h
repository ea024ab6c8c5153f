/* Drafts made from a sealed workload. */
#pragma once

#include "model/workload/sp-workload-draft.h"
#include "model/workload/sp-workload-private.h"

/* A draft with all that @self states. Tasks and stated flows keep their indices. */
SpWorkloadDraft *sp_workload_edit (const SpWorkload *self);

/* The same, less the given tasks and what cannot stand without them: their flows, their matmuls, and their
 * part in collectives. Later tasks move up. */
SpWorkloadDraft *sp_workload_edit_without (const SpWorkload *self, const SpTaskId *tasks, gsize n_tasks);

/* Puts a flow of such a draft on the other NoC. Of a recorded way between chips only the first leg follows:
 * the rest are the fabric's. */
void sp_workload_draft_flip_noc (SpWorkloadDraft *self, guint32 index);
