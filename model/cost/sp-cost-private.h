#pragma once

#include "model/include/sp-cost.h"
#include "model/route/sp-fault.h"

#define SP_N_TOTALS 8

/* The JSON keys, by SpTotal. */
extern const char *const sp_total_keys[SP_N_TOTALS];

struct _SpCost
{
  guint64 totals[SP_N_TOTALS];
  double cycles;
  double pass_cycles;     /* of the first iteration */
  double profiler_cycles; /* the part of `cycles` that is the profiler's overhead */
  double congestion; /* the busiest resource of each class, in cycles, summed: it breaks ties in `cycles` */
  guint n_outside;   /* tasks off the target */
  guint faults[SP_N_FAULTS]; /* flows and collectives with each fault */
  gboolean is_lower_bound;   /* as the workload is */
  gboolean has_cycle;        /* among its steps, so that some wait is left out */
  gboolean is_pending;       /* the cycles are a guess until the schedule is worked out */
};

/* "Byte-hops" and so on, translated. */
const char *sp_total_get_label (SpTotal total);

/* Whether all of the workload is delivered, so that a lower figure is a saving. A lower bound lacks the same
 * traffic wherever the tasks are, and so is comparable though not complete. */
gboolean sp_cost_is_comparable (const SpCost *self);

gboolean sp_cost_equal (const SpCost *a, const SpCost *b);

/* Negative if @a is better: by what is left undelivered, then cycles, congestion and byte-hops. */
int sp_cost_compare (const SpCost *a, const SpCost *b);
