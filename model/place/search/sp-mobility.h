/* What the placer may do with each task. Immutable, and shared by all threads. */
#pragma once

#include "model/place/search/sp-placer-options.h"
#include "model/target/sp-chip-graph.h"

typedef struct
{
  SpPlacement *input;
  SpObjective objective;
  gboolean allow_fabric;
  GArray *movable; /* SpTaskId, ascending */
  guint8 *is_movable;
  SpChipId *home; /* the chip that a task must stay on, or SP_NO_CHIP */
} SpMobility;

/* Copies @placement. Fails if the movable tasks outnumber the places that are open to them. */
SpMobility *sp_mobility_new (const SpPlacement *placement, const SpPlacerOptions *options, GError **error);
void sp_mobility_free (SpMobility *self);

/* Whether @task may go to @site, if there is room. */
static inline gboolean
sp_mobility_allow (const SpMobility *self, SpTaskId task, SpSite site)
{
  return self->is_movable[task] && sp_target_is_available (self->input->target, site)
         && (self->home[task] == SP_NO_CHIP || self->home[task] == site.chip);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpMobility, sp_mobility_free)
