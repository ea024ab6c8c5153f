#pragma once

#include <gio/gio.h>

#include "model/cost/sp-evaluator.h"

/* Costs @n_placements on all processors. @sites has an SpSite for each task of each, and need not be aligned.
 * Returns their SpCosts, or NULL if cancelled. */
GPtrArray *sp_batch_cost (const SpEvaluator *evaluator,
                          const guint8 *sites,
                          guint n_placements,
                          GCancellable *cancellable);
