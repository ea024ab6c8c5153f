/* Works out schedules by simulating events. Reuse one: it keeps its buffers. */
#pragma once

#include <gio/gio.h>

#include "model/schedule/sp-schedule.h"

typedef struct _SpSimulator SpSimulator;

/* @target must outlast it. */
SpSimulator *sp_simulator_new (const SpTarget *target, SpDependencies *dependencies);
void sp_simulator_free (SpSimulator *self);

/* @placement is of that target and of the dependencies' workload. NULL if cancelled. */
SpSchedule *sp_simulator_run (SpSimulator *self, const SpPlacement *placement, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSimulator, sp_simulator_free)
