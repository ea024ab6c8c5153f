/* The latency that collectives add to each phase. Stages run one after another, and those with a kind run at
 * the same time. Changes last until a commit or a revert. */
#pragma once

#include "model/placement/sp-placement.h"

typedef struct _SpCollectiveWaits SpCollectiveWaits;

/* @workload must outlast it. */
SpCollectiveWaits *sp_collective_waits_new (const SpWorkload *workload);
SpCollectiveWaits *sp_collective_waits_copy (const SpCollectiveWaits *self);
void sp_collective_waits_free (SpCollectiveWaits *self);

/* The index of its phase. */
guint sp_collective_waits_get_phase (const SpCollectiveWaits *self, guint32 collective);

void sp_collective_waits_set (SpCollectiveWaits *self, guint32 collective, double cycles);
double sp_collective_waits_sum (SpCollectiveWaits *self, guint phase);
void sp_collective_waits_commit (SpCollectiveWaits *self);
void sp_collective_waits_revert (SpCollectiveWaits *self);
