/* The seats of one chip that a start has not yet given out, with quick sums over rectangles. */
#pragma once

#include "sp-pair-model.h"

/* Index 0 is x and 1 is y, so that one piece of code serves both axes. */
typedef struct
{
  guint corner[2];
  guint size[2];
} SpArea;

typedef struct
{
  const SpTarget *target;
  SpChipId chip;
  guint size[2];
  guint most_seats; /* of one site */
  guint32 *seats;
  guint32 *sums; /* of the seats above and to the left of each corner */
} SpRoom;

SpRoom *sp_room_new (const SpPairModel *model, SpChipId chip);
void sp_room_free (SpRoom *self);

/* Removes the seats that @tasks have in @place_of. */
void sp_room_take (SpRoom *self, const guint32 *place_of, const SpTaskId *tasks, guint n_tasks);

guint sp_room_count (const SpRoom *self, SpArea area);

/* An area that just holds @n_tasks, if the chip does. It is about @width wide, and as near as can be to
 * @focus, which is given in shares of the chip's width and height. */
SpArea sp_room_find_area (const SpRoom *self, guint n_tasks, guint width, const double focus[2]);

/* Cuts @self across its longer side, and returns that axis. */
guint sp_area_halve (SpArea self, SpArea halves[2]);

static inline guint32
sp_room_get_site (const SpRoom *self, guint x, guint y)
{
  return sp_target_site_index (self->target, (SpSite){ (guint16) x, (guint16) y, self->chip });
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpRoom, sp_room_free)
