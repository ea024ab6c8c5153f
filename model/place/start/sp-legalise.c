#include "model/place/start/sp-legalise.h"

static void
swap_points (SpPoint *a, SpPoint *b)
{
  SpPoint point = *a;

  *a = *b;
  *b = point;
}

/* Quickselect: afterwards none of the first @n_first points lies beyond any of the rest. */
static void
select_first (SpPoint *points, guint n_points, guint n_first, guint axis)
{
  int low = 0;
  int high = (int) n_points - 1;

  while (low < high && n_first > 0 && n_first < n_points)
    {
      float pivot = points[low + (high - low) / 2].at[axis];
      int i = low;
      int j = high;

      while (i <= j)
        {
          while (points[i].at[axis] < pivot)
            i++;
          while (points[j].at[axis] > pivot)
            j--;
          if (i <= j)
            swap_points (&points[i++], &points[j--]);
        }

      low = j < (int) n_first ? i : low;
      high = (int) n_first < i ? j : high;
    }
}

void
sp_legalise (const SpVacancies *vacancies, SpArea area, SpPoint *points, guint n_points)
{
  SpArea halves[2];
  guint n_first = 0;
  guint axis;

  if (n_points == 0 || area.size[0] * area.size[1] == 1)
    {
      for (guint i = 0; i < n_points; i++)
        points[i] = (SpPoint){ { (float) area.corner[0], (float) area.corner[1] }, points[i].node };
      return;
    }

  /* Points stay on their side of the line unless it is full, so that a gap in the graph stays a gap. */
  axis = sp_area_halve (area, halves);
  for (guint i = 0; i < n_points; i++)
    n_first += points[i].at[axis] < (float) halves[1].corner[axis] - 0.5F;
  n_first = MIN (n_first, sp_vacancies_count (vacancies, halves[0]));
  n_first = n_points - MIN (n_points - n_first, sp_vacancies_count (vacancies, halves[1]));

  select_first (points, n_points, n_first, axis);
  sp_legalise (vacancies, halves[0], points, n_first);
  sp_legalise (vacancies, halves[1], points + n_first, n_points - n_first);
}
