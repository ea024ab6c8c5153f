/* The seats of one chip that a start has not yet given out, with quick sums over rectangles. */
#pragma once

#include "model/place/pairs/sp-pair-model.h"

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
} SpVacancies;

SpVacancies *sp_vacancies_new (const SpPairModel *model, SpChipId chip);
void sp_vacancies_free (SpVacancies *self);

/* Removes the seats that @tasks have in @location_of. */
void sp_vacancies_take (SpVacancies *self, const guint32 *location_of, const SpTaskId *tasks, guint n_tasks);

guint sp_vacancies_count (const SpVacancies *self, SpArea area);

/* An area that just holds @n_tasks, if the chip does. It is about @width wide, and as near as can be to
 * @focus, which is given in shares of the chip's width and height. */
SpArea sp_vacancies_find_area (const SpVacancies *self, guint n_tasks, guint width, const double focus[2]);

/* Cuts @self across its longer side, and returns that axis. */
guint sp_area_halve (SpArea self, SpArea halves[2]);

static inline guint32
sp_vacancies_get_site (const SpVacancies *self, guint x, guint y)
{
  return sp_target_site_index (self->target, (SpSite){ (guint16) x, (guint16) y, self->chip });
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpVacancies, sp_vacancies_free)
