/* 64-bit digests of what targets and workloads mean, to tell whether two of them differ. Names of targets,
 * labels, unknown keys, and the order of tasks, flows, collectives and matmuls do not count. */
#pragma once

#include "model/placement/sp-placement.h"

guint64 sp_fingerprint_target (const SpTarget *target);
guint64 sp_fingerprint_workload (const SpWorkload *workload);
