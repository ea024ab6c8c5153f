/* The compute that each site has in each phase, with the busiest always at hand. Phases are indices, or
 * SP_ALL_PHASES for a whole pass. */
#pragma once

#include "model/cost/sp-evaluator.h"

typedef struct _SpSiteCompute SpSiteCompute;

SpSiteCompute *sp_site_compute_new (const SpPlacement *placement);
SpSiteCompute *sp_site_compute_copy (const SpSiteCompute *self);
void sp_site_compute_free (SpSiteCompute *self);

/* Call before @task moves from where @placement has it. */
void sp_site_compute_move (SpSiteCompute *self, const SpPlacement *placement, SpTaskId task, SpSite to);

/* In cycles. */
double sp_site_compute_get_busiest (const SpSiteCompute *self, const SpTarget *target, guint phase);

/* The cycles for which one task keeps its site busy. */
double sp_site_compute_of_task (const SpRates *rates, const SpWorkload *workload, SpTaskId task, guint phase);

/* The task that computes longest on the busiest site, or SP_NO_TASK. */
SpTaskId sp_site_compute_find_task (const SpSiteCompute *self, const SpPlacement *placement, guint phase);
