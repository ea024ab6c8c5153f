/* Keeps the cost of a placement up to date as tasks move. Phases are given by their index in
 * SpWorkload.phases, or as SP_ALL_PHASES. */
#pragma once

#include "model/cost/sp-cost-private.h"
#include "model/route/sp-route.h"
#include "model/schedule/sp-schedule.h"

#define SP_ALL_PHASES G_MAXUINT

typedef struct _SpEvaluator SpEvaluator;

/* Counts from scratch. It takes a reference to @placement, and moves its tasks. */
SpEvaluator *sp_evaluator_new (SpPlacement *placement);

/* Under the dataflow schedule every proposal is simulated, unless the evaluator is quick. Its time is then
 * pending: that of the latest schedule, changed by as much as the concurrent estimate has changed since. */
SpEvaluator *sp_evaluator_new_quick (SpPlacement *placement);
void sp_evaluator_set_quick (SpEvaluator *self, gboolean is_quick);

/* These end a pending time: by simulating, or by taking a schedule that a worker made of the same sites. */
void sp_evaluator_settle (SpEvaluator *self);
void sp_evaluator_take_schedule (SpEvaluator *self, SpSchedule *schedule);

/* The committed state of @self with a placement of its own, without routing anything: for a worker. */
SpEvaluator *sp_evaluator_copy (const SpEvaluator *self);
void sp_evaluator_free (SpEvaluator *self);

/* Costs the placement as if @moves were made; a task may appear once. Follow with commit or revert. */
void sp_evaluator_propose (SpEvaluator *self, const SpMove *moves, gsize n_moves);
void sp_evaluator_commit (SpEvaluator *self);
void sp_evaluator_revert (SpEvaluator *self);

/* All of these show an open proposal. */
const SpPlacement *sp_evaluator_get_placement (const SpEvaluator *self);
const SpCost *sp_evaluator_get_cost (const SpEvaluator *self);
const guint64 *sp_evaluator_get_loads (const SpEvaluator *self, guint phase); /* bytes, by resource */
guint64 sp_evaluator_get_busiest_link_bytes (const SpEvaluator *self, guint phase);
double sp_evaluator_get_cycles (const SpEvaluator *self, guint phase); /* of one run of it, or one pass */

/* NULL under the concurrent schedule. While the time is pending, the schedule is an earlier one or NULL. */
SpDependencies *sp_evaluator_get_dependencies (const SpEvaluator *self);
SpSchedule *sp_evaluator_get_schedule (const SpEvaluator *self);

/* The most that one resource or site is busy in a pass, and so the time from one iteration to the next. */
typedef struct
{
  double cycles;
  SpBottleneck limit;
} SpInterval;

double sp_evaluator_get_interval_cycles (const SpEvaluator *self);
SpInterval sp_evaluator_find_interval (const SpEvaluator *self);

/* For SP_ALL_PHASES, it adds up to the cycles of all iterations. */
SpBreakdown sp_evaluator_break_down (const SpEvaluator *self, guint phase);

/* The load with its overheads, in bytes at the resource's rate. */
guint64 sp_evaluator_get_wire (const SpEvaluator *self, guint phase, guint32 resource);

/* Which of the target's accuracies applies. */
SpPattern sp_evaluator_get_pattern (const SpEvaluator *self);

/* The share of the phase's time that @resource is busy, from 0 to 1. */
double sp_evaluator_get_utilisation (const SpEvaluator *self, guint phase, guint32 resource);

/* That of the phase that has most of a pass. */
SpBottleneck sp_evaluator_find_pass_limit (const SpEvaluator *self);

/* For SP_ALL_PHASES, that of the pass or, if later iterations take longer, of the interval. */
SpBottleneck sp_evaluator_get_bottleneck (const SpEvaluator *self, guint phase);

/* The cost from scratch, sharing no state with @self: the checker. */
SpCost sp_evaluator_recount (const SpEvaluator *self);

/* Bytes by resource, with each phase counted as often as it repeats; NULL if none does. Free with g_free().
 */
guint64 *sp_evaluator_count_repeated_loads (const SpEvaluator *self);

/* Tokens a second. Both are NAN unless the workload is a decode step, all of which is costed. */
typedef struct
{
  double per_user;
  double in_all;
} SpTokenRates;

SpTokenRates sp_evaluator_get_token_rates (const SpEvaluator *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpEvaluator, sp_evaluator_free)
