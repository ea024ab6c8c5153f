/* The load of every resource in every phase, with the busiest always at hand.
 *
 * A proposal removes routes, then adds routes, then settles; it is journalled, so that a revert routes
 * nothing. Phases are indices, or SP_ALL_PHASES for their sum. */
#pragma once

#include "model/cost/sp-evaluator.h"
#include "model/cost/sp-plan.h"

typedef struct _SpLedger SpLedger;

/* @target must outlast the ledger. */
SpLedger *sp_ledger_new (const SpTarget *target, guint n_phases, gboolean keeps_slices);
SpLedger *sp_ledger_copy (const SpLedger *self);
void sp_ledger_free (SpLedger *self);

/* Between these two, routes are added to an empty ledger with no journal. */
void sp_ledger_begin_count (SpLedger *self);
void sp_ledger_end_count (SpLedger *self);

/* @shares may be NULL for an even spread. */
void sp_ledger_remove (SpLedger *self, guint phase, const SpRoute *route, const SpSliceShares *shares);
void sp_ledger_add (SpLedger *self, guint phase, const SpRoute *route, const SpSliceShares *shares);
void sp_ledger_settle (SpLedger *self);
void sp_ledger_commit (SpLedger *self);
void sp_ledger_revert (SpLedger *self);

const guint64 *sp_ledger_get_loads (const SpLedger *self, guint phase);
guint64 sp_ledger_get_wire (const SpLedger *self, guint phase, guint32 resource);
guint64 sp_ledger_get_busiest_link (const SpLedger *self, guint phase);
guint64 sp_ledger_get_busiest_cable (const SpLedger *self, guint phase);

/* Sets the busiest times of @load, which start at 0, and returns the phase's congestion. */
double sp_ledger_measure (const SpLedger *self, guint phase, SpPhaseLoad *load);

/* The resource that is busy longest, the first of any that tie; SP_NO_RESOURCE if none is loaded. */
guint32 sp_ledger_find_busiest (const SpLedger *self, guint phase);
