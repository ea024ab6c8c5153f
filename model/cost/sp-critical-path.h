#pragma once

#include "model/cost/sp-evaluator.h"

/* The SpTaskIds that the time of a pass runs through, in order. Under the concurrent schedule they are those
 * that limit each phase, and finding them may route the whole workload. */
GArray *sp_critical_path_list_tasks (const SpEvaluator *evaluator);
