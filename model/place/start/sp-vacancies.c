#include "model/place/start/sp-vacancies.h"

#include <math.h>

static void
sum_seats (SpVacancies *self)
{
  guint stride = self->size[0] + 1;

  for (guint y = 0; y < self->size[1]; y++)
    {
      guint32 in_row = 0;

      for (guint x = 0; x < self->size[0]; x++)
        {
          in_row += self->seats[y * self->size[0] + x];
          self->sums[(y + 1) * stride + x + 1] = self->sums[y * stride + x + 1] + in_row;
        }
    }
}

SpVacancies *
sp_vacancies_new (const SpPairModel *model, SpChipId chip)
{
  SpVacancies *self = g_new (SpVacancies, 1);
  guint width = model->target->chips[chip].width;
  guint height = model->target->chips[chip].height;

  *self = (SpVacancies){ model->target, chip, { width, height }, 1 };
  self->seats = g_new0 (guint32, (gsize) width * height);
  self->sums = g_new0 (guint32, (gsize) (width + 1) * (height + 1));

  for (guint y = 0; y < height; y++)
    for (guint x = 0; x < width; x++)
      {
        self->seats[y * width + x] = sp_pair_model_count_seats (model, sp_vacancies_get_site (self, x, y));
        self->most_seats = MAX (self->most_seats, self->seats[y * width + x]);
      }

  sum_seats (self);
  return self;
}

void
sp_vacancies_free (SpVacancies *self)
{
  g_free (self->seats);
  g_free (self->sums);
  g_free (self);
}

void
sp_vacancies_take (SpVacancies *self, const guint32 *location_of, const SpTaskId *tasks, guint n_tasks)
{
  for (guint i = 0; i < n_tasks; i++)
    {
      SpSite site = sp_target_site_at (self->target, location_of[tasks[i]]);
      guint32 *seats = &self->seats[site.y * self->size[0] + site.x];

      *seats -= *seats > 0;
    }

  sum_seats (self);
}

guint
sp_vacancies_count (const SpVacancies *self, SpArea area)
{
  gsize stride = self->size[0] + 1;
  const guint32 *top = self->sums + area.corner[1] * stride + area.corner[0];
  const guint32 *bottom = top + area.size[1] * stride;

  return bottom[area.size[0]] - bottom[0] - top[area.size[0]] + top[0];
}

/* Slides @area to the spot nearest to @focus at which it holds @n_tasks. FALSE if there is none. */
static gboolean
slide (const SpVacancies *self, SpArea *area, guint n_tasks, const double focus[2])
{
  int last[2] = { (int) (self->size[0] - area->size[0]), (int) (self->size[1] - area->size[1]) };
  int wanted[2] = { (int) lround (focus[0] * last[0]), (int) lround (focus[1] * last[1]) };
  SpArea trial = { { wanted[0], wanted[1] }, { area->size[0], area->size[1] } };
  int nearest = G_MAXINT;

  *area = trial;
  if (sp_vacancies_count (self, trial) >= n_tasks)
    return TRUE;

  for (int y = 0; y <= last[1]; y++)
    for (int x = 0; x <= last[0]; x++)
      {
        int distance = ABS (x - wanted[0]) + ABS (y - wanted[1]);

        trial.corner[0] = x;
        trial.corner[1] = y;
        if (distance < nearest && sp_vacancies_count (self, trial) >= n_tasks)
          {
            nearest = distance;
            *area = trial;
          }
      }

  return nearest < G_MAXINT;
}

SpArea
sp_vacancies_find_area (const SpVacancies *self, guint n_tasks, guint width, const double focus[2])
{
  guint n_sites = MAX ((n_tasks + self->most_seats - 1) / self->most_seats, 1);
  SpArea area;

  width = MAX (width, (n_sites + self->size[1] - 1) / self->size[1]);
  area.size[0] = CLAMP (width, 1, self->size[0]);
  area.size[1] = MIN ((n_sites + area.size[0] - 1) / area.size[0], self->size[1]);

  for (guint turn = 1; !slide (self, &area, n_tasks, focus); turn++)
    {
      guint axis = area.size[turn % 2] < self->size[turn % 2] ? turn % 2 : 1 - turn % 2;

      if (area.size[axis] == self->size[axis])
        break;
      area.size[axis] = MIN (area.size[axis] + 1 + turn / 4, self->size[axis]);
    }

  return area;
}

guint
sp_area_halve (SpArea self, SpArea halves[2])
{
  guint axis = self.size[1] > self.size[0];

  halves[0] = halves[1] = self;
  halves[0].size[axis] = self.size[axis] / 2;
  halves[1].corner[axis] += halves[0].size[axis];
  halves[1].size[axis] -= halves[0].size[axis];
  return axis;
}
