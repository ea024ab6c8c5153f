/* A site for each task of a workload, on a target. Sites may be overfull or off the target. Any placement
 * can be costed: making one checks that the workload fits the target's memories and the limits. A copy
 * shares only immutable parts, so it is what a worker thread takes. */
#pragma once

#include "model/target/sp-target-private.h"
#include "model/workload/sp-workload-private.h"

typedef struct
{
  SpTarget *target;
  SpWorkload *workload;
  guint n_tasks;
  SpSite *sites;  /* change only through sp_placement_move() */
  guint8 *pinned; /* the placer leaves these where they are */

  /* The tasks of each site, as linked lists. One more list holds the tasks that are off the target. */
  SpTaskId *first_at;
  SpTaskId *next;
  SpTaskId *previous;
} SpPlacement;

/* A run time from hardware, and the placement that it was measured on. */
typedef struct
{
  SpPlacement *placement;
  guint64 cycles; /* or 0 */
} SpMeasurement;

/* Seals @workload. @sites has one entry for each task. Tasks whose @is_stated is 0, or all if @sites is
 * NULL, get the first free sites; a NULL @is_stated means that all of @sites are stated. */
SpPlacement *sp_placement_new (SpTarget *target,
                               SpWorkload *workload,
                               const SpSite *sites,
                               const guint8 *is_stated,
                               GError **error);

/* Tasks keep their sites and pins, matched by name; others get the first free sites. NULL keeps the
 * target or the workload. */
SpPlacement *
sp_placement_new_like (const SpPlacement *other, SpTarget *target, SpWorkload *workload, GError **error);

SpPlacement *sp_placement_copy (const SpPlacement *self);
SpPlacement *sp_placement_ref (SpPlacement *self);
void sp_placement_unref (SpPlacement *self);

/* Never on a placement that an evaluator or a document holds: propose the move there. */
void sp_placement_move (SpPlacement *self, SpTaskId task, SpSite site);

/* Makes @moves, of distinct tasks, and turns them into the moves back. */
void sp_placement_exchange (SpPlacement *self, SpMove *moves, gsize n_moves);

/* The tasks on a site, on the target or off it, in no particular order; SP_NO_TASK ends them. */
SpTaskId sp_placement_first_at (const SpPlacement *self, SpSite site);
SpTaskId sp_placement_next_at (const SpPlacement *self, SpTaskId task);
guint sp_placement_count_at (const SpPlacement *self, SpSite site);

/* The tasks that are off the target; continue with SpPlacement.next. */
SpTaskId sp_placement_first_outside (const SpPlacement *self);

/* The SpMoves that turn @self into @other, which has the same tasks. */
GArray *sp_placement_diff (const SpPlacement *self, const SpPlacement *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpPlacement, sp_placement_unref)
