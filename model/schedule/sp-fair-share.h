/* Transfers under way, which share every resource max-min fairly. Times are in cycles, and never go back
 * while a transfer is under way. */
#pragma once

#include "model/route/sp-route.h"

typedef struct _SpFairShare SpFairShare;

/* @target must outlast it. A transfer's id is below @n_ids, and starts once in a run. */
SpFairShare *sp_fair_share_new (const SpTarget *target, guint n_ids);
void sp_fair_share_free (SpFairShare *self);

/* Before a run, so that its result does not depend on those before it. */
void sp_fair_share_reset (SpFairShare *self);

/* Returns the cycles for which @route keeps its busiest resource busy. Unless that is 0, start it next. */
double sp_fair_share_prepare (SpFairShare *self, const SpRoute *route);

/* Fair shares are equal in units of @size a cycle. Even alone it takes @least_cycles. */
void sp_fair_share_start (SpFairShare *self, guint32 id, double size, double least_cycles, double now);

/* Brings the rates up to date, and returns when the next last byte leaves, or G_MAXDOUBLE. @next_event is
 * when something else may next change them. */
double sp_fair_share_settle (SpFairShare *self, double now, double next_event);

/* Takes out a transfer whose last byte has left by @horizon, if there is one. @limit is the resource that
 * held it back for longest, or SP_NO_RESOURCE for its own least cycles. */
gboolean sp_fair_share_finish (SpFairShare *self, double horizon, guint32 *id, guint32 *limit);
