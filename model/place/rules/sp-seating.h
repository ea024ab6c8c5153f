/* Seats tasks, a group at a time, where their rules hold. It looks at no cost. */
#pragma once

#include "model/place/rules/sp-demands.h"
#include "model/place/search/sp-mobility.h"
#include "model/place/search/sp-random.h"

typedef struct
{
  const SpMobility *mobility;
  const SpTarget *target;
  SpSite *sites; /* by task: as in the input until it is seated */
  SpSite *homes; /* working space, by task */
  guint8 *is_seated;
  guint *n_seated; /* by site index */
  SpRandom
      *random;    /* if not NULL, rectangles are packed from the top left, and not kept near where they are */
  gint64 *effort; /* the sites that may still be looked at */
} SpSeating;

/* The tasks that cannot move are seated from the start. */
SpSeating *sp_seating_new (const SpMobility *mobility, SpRandom *random, gint64 *effort);
void sp_seating_free (SpSeating *self);

/* Seats @task where it is, if it may be there and there is room. */
gboolean sp_seating_keep (SpSeating *self, SpTaskId task);

/* Seats all of the group, or none. */
gboolean sp_seating_seat_group (SpSeating *self, const SpDemands *demands);

/* Seats the tasks that are left, where they are if there is room. NULL if one finds none anywhere. */
SpPlacement *sp_seating_finish (SpSeating *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSeating, sp_seating_free)
