/* Digests of what targets and workloads mean, to tell whether two of them differ. They are taken over what
 * the writer writes, so a new key counts by itself. Names of targets, labels, unknown keys, and the order of
 * tasks, flows, collectives and matmuls do not count.
 *
 * Documents store a workload's digest with a measured time: a release must not change it. */
#pragma once

#include "model/placement/sp-placement.h"

guint64 sp_fingerprint_target (const SpTarget *target);
guint64 sp_fingerprint_workload (const SpWorkload *workload);

/* Whether the two have one fingerprint, and state the same constraints, which that leaves out. */
gboolean sp_workloads_state_the_same (const SpWorkload *a, const SpWorkload *b);
