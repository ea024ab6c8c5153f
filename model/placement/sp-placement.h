/* A site for each task of a workload, on a target. Sites may be overfull or off the target. Any placement
 * can be costed: making one checks that the workload fits the target's memories and the limits. A copy
 * shares only immutable parts, so it is what a worker thread takes. */
#pragma once

#include "model/target/sp-target-private.h"
#include "model/workload/sp-workload-draft.h"
#include "model/workload/sp-workload-private.h"

typedef struct _SpPlacement SpPlacement;

/* A run time from hardware, and the placement that it was measured on. */
typedef struct
{
  SpPlacement *placement;
  guint64 cycles; /* or 0 */
} SpMeasurement;

/* @sites has one entry for each task. Tasks whose @is_stated is 0, or all if @sites is
 * NULL, get the first free sites; a NULL @is_stated means that all of @sites are stated. */
SpPlacement *sp_placement_new (SpTarget *target,
                               SpWorkload *workload,
                               const SpSite *sites,
                               const guint8 *is_stated,
                               GError **error);

/* The same for a workload that is sealed from @draft. */
SpPlacement *sp_placement_new_for_draft (SpTarget *target,
                                         SpWorkloadDraft *draft,
                                         const SpSite *sites,
                                         const guint8 *is_stated,
                                         GError **error);

/* Tasks keep their sites and pins, matched by name; others get the first free sites. NULL keeps the
 * target or the workload. */
SpPlacement *
sp_placement_new_like (const SpPlacement *other, SpTarget *target, SpWorkload *workload, GError **error);

/* The same for a workload that is sealed from @draft. */
SpPlacement *sp_placement_with_draft (const SpPlacement *self, SpWorkloadDraft *draft, GError **error);

/* The same sites and pins, with another name for @task. */
SpPlacement *
sp_placement_with_name (const SpPlacement *self, SpTaskId task, const char *name, GError **error);

SpPlacement *sp_placement_copy (const SpPlacement *self);
SpPlacement *sp_placement_ref (SpPlacement *self);
void sp_placement_unref (SpPlacement *self);

SpTarget *sp_placement_get_target (const SpPlacement *self);
SpWorkload *sp_placement_get_workload (const SpPlacement *self);
guint sp_placement_get_n_tasks (const SpPlacement *self);
SpSite sp_placement_get_site (const SpPlacement *self, SpTaskId task);
const SpSite *sp_placement_get_sites (const SpPlacement *self); /* by task */
gboolean sp_placement_is_pinned (const SpPlacement *self, SpTaskId task);

/* Never on a placement that an evaluator or a document holds: propose the move there. */
void sp_placement_move (SpPlacement *self, SpTaskId task, SpSite site);

/* Takes the pins of @other, which has the same tasks. Returns whether any differed. */
gboolean sp_placement_copy_pins (SpPlacement *self, const SpPlacement *other);

/* Makes @moves, of distinct tasks, and turns them into the moves back. */
void sp_placement_exchange (SpPlacement *self, SpMove *moves, gsize n_moves);

/* The tasks on a site, on the target or off it, in no particular order; SP_NO_TASK ends them. */
SpTaskId sp_placement_first_at (const SpPlacement *self, SpSite site);
SpTaskId sp_placement_next_at (const SpPlacement *self, SpTaskId task);
guint sp_placement_count_at (const SpPlacement *self, SpSite site);

/* The tasks that are off the target. */
SpTaskId sp_placement_first_outside (const SpPlacement *self);
SpTaskId sp_placement_next_outside (const SpPlacement *self, SpTaskId task);

/* The SpMoves that turn @self into @other, which has the same tasks. */
GArray *sp_placement_diff (const SpPlacement *self, const SpPlacement *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpPlacement, sp_placement_unref)

#ifdef SP_INSIDE_MODEL
#include "model/placement/sp-placement-fields.h"
#endif
