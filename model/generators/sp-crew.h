/* Seats tasks that stream from memory: a rectangle of them near the banks, each with a way of its own. */
#pragma once

#include "model/placement/sp-placement.h"

/* The sites that are still free on every one of some chips. */
typedef struct _SpSeats SpSeats;

typedef struct
{
  guint x;
  guint y;
  guint width;
  guint height;
} SpCrew;

/* Where one task of a crew reads. */
typedef struct
{
  SpEndpoint memory;
  guint8 noc;
} SpFeed;

/* Dispatch sites are not free. */
SpSeats *sp_seats_new (const SpTarget *target, const SpChipId *chips, guint n_chips);
void sp_seats_free (SpSeats *self);
guint sp_seats_count_free (const SpSeats *self);

/* Takes the rectangle that reads fastest, when a task computes for @cycles_per_byte. It has at most @most
 * sites, and no more than keep the banks busy. FALSE if no site is free. */
gboolean sp_seats_take_crew (SpSeats *self, guint most, double cycles_per_byte, SpCrew *crew);

/* Takes the one site that is nearest to @crew. */
gboolean sp_seats_take_beside (SpSeats *self, SpCrew crew, SpCrew *single);

/* One for each task, row by row. Free with g_free(). */
SpFeed *sp_seats_choose_feeds (SpSeats *self, SpCrew crew, SpChipId chip);

static inline guint
sp_crew_get_size (SpCrew self)
{
  return self.width * self.height;
}

static inline SpSite
sp_crew_get_site (SpCrew self, guint index, SpChipId chip)
{
  return (SpSite){ (guint16) (self.x + index % self.width), (guint16) (self.y + index / self.width), chip };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpSeats, sp_seats_free)
