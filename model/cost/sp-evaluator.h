/* Keeps the cost of a placement up to date as tasks move. Phases are given by their index in
 * SpWorkload.phases, or as SP_ALL_PHASES. */
#pragma once

#include "model/cost/sp-cost-private.h"
#include "model/route/sp-route.h"
#include "model/time/sp-time.h"

#define SP_ALL_PHASES G_MAXUINT

typedef struct _SpEvaluator SpEvaluator;

/* Counts from scratch. It takes a reference to @placement, and moves its tasks. */
SpEvaluator *sp_evaluator_new (SpPlacement *placement);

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
double sp_evaluator_get_cycles (const SpEvaluator *self, guint phase);

/* The load with its overheads, in bytes at the resource's rate. */
guint64 sp_evaluator_get_wire (const SpEvaluator *self, guint phase, guint32 resource);

/* Which of the target's accuracies applies. */
SpPattern sp_evaluator_get_pattern (const SpEvaluator *self);

/* The share of the phase's time that @resource is busy, from 0 to 1. */
double sp_evaluator_get_utilisation (const SpEvaluator *self, guint phase, guint32 resource);

/* For SP_ALL_PHASES, that of the longest phase. */
SpBottleneck sp_evaluator_get_bottleneck (const SpEvaluator *self, guint phase);

/* The cost from scratch, sharing no state with @self: the checker. */
SpCost sp_evaluator_recount (const SpEvaluator *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpEvaluator, sp_evaluator_free)
