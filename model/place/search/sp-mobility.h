/* What the placer may do with each task. Immutable, and shared by all threads. */
#pragma once

#include "model/place/search/sp-placer-options.h"
#include "model/target/sp-chip-graph.h"

/* What ties a task to others, or to where it is. */
typedef enum
{
  SP_TIE_CHIP = 1 << 0,      /* a constraint may break if it alone changes chips */
  SP_TIE_SITE = 1 << 1,      /* a constraint or a multicast may break if it alone moves at all */
  SP_TIE_RECTANGLE = 1 << 2, /* and surely will */
  SP_TIE_REGION = 1 << 3,    /* it lies in a region, and may move only within that */
} SpTie;

typedef struct
{
  SpPlacement *input;
  SpObjective objective;
  gboolean allow_fabric;
  GArray *movable; /* SpTaskId, ascending */
  guint8 *is_movable;
  SpChipId *home;  /* the chip that a task must stay on, or SP_NO_CHIP */
  guint8 *ties;    /* SpTie, by task */
  SpTaskId *twins; /* as from sp_constraints_find_twins() */

  guint8 *is_whole; /* by flow: a multicast that is a rectangle in the input, and must stay one; or NULL */
  gboolean are_all_whole;
  gboolean is_stencil; /* its multicasts go to neighbours, and are not meant to be rectangles */
} SpMobility;

/* Copies @placement. Fails if the movable tasks outnumber the places that are open to them. */
SpMobility *sp_mobility_new (const SpPlacement *placement, const SpPlacerOptions *options, GError **error);
void sp_mobility_free (SpMobility *self);

/* The same tasks may move, from where they are in @placement. */
SpMobility *sp_mobility_new_from (const SpMobility *other, const SpPlacement *placement);

/* Whether the whole multicasts of the tasks of @moves, or all if that is NULL, are whole in @placement. */
gboolean
sp_mobility_keeps_multicasts (const SpMobility *self, const SpPlacement *placement, const GArray *moves);

/* Whether @task may go to @site, if there is room. */
static inline gboolean
sp_mobility_allow (const SpMobility *self, SpTaskId task, SpSite site)
{
  return self->is_movable[task] && sp_target_is_available (self->input->target, site)
         && (self->home[task] == SP_NO_CHIP || self->home[task] == site.chip);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpMobility, sp_mobility_free)
