/* Where a collective's members are, and the order in which it visits their chips. */
#pragma once

#include "model/placement/sp-placement.h"

typedef struct
{
  SpSite site;
  guint32 index; /* among the collective's members */
} SpMember;

/* One chip of a tour. */
typedef struct
{
  const SpMember *members; /* row by row, every other row backwards */
  guint n_members;
  const SpMember *leader; /* the first listed, through which the chip's data passes */
  guint n_before;         /* members at earlier stops */
} SpStop;

typedef struct
{
  SpMember *members; /* those that are on the target */
  guint n_members;
  SpStop *stops;
  guint n_stops;
  guint root;         /* the stop of the first listed */
  gboolean is_ring;   /* the last stop leads back to the first */
  gboolean is_direct; /* an all-to-all among neighbours, which relays nothing */
} SpTour;

/* An all-to-all among more chips, or more sites of a chip, is relayed. */
#define SP_MAX_DIRECT 256

void sp_tour_init (SpTour *self, const SpPlacement *placement, const SpCollective *collective);
void sp_tour_clear (SpTour *self);

/* For drawing: the SpTaskId of each stop's leader, in order. */
GArray *
sp_tour_list_leaders (const SpPlacement *placement, const SpCollective *collective, gboolean *is_ring);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpTour, sp_tour_clear)
