#include "model/placement/sp-core-range.h"

/* How many of @tasks, from the first, lie along the row or column that is @across from @corner. */
static guint
measure_line (const SpSite *sites,
              const SpTaskId *tasks,
              guint n_tasks,
              SpSite corner,
              guint across,
              gboolean by_columns)
{
  guint length = 0;

  while (length < n_tasks && sites[tasks[length]].chip == corner.chip
         && sites[tasks[length]].x == corner.x + (by_columns ? across : length)
         && sites[tasks[length]].y == corner.y + (by_columns ? length : across))
    length++;

  return length;
}

guint
sp_core_range_measure (const SpSite *sites, const SpTaskId *tasks, guint n_tasks, gboolean by_columns)
{
  SpSite corner = sites[tasks[0]];
  guint length = measure_line (sites, tasks, n_tasks, corner, 0, by_columns);
  guint area = length;

  for (guint line = 1; n_tasks - area >= length
                       && measure_line (sites, tasks + area, length, corner, line, by_columns) == length;
       line++)
    area += length;

  return area;
}

guint
sp_core_ranges_count (const SpSite *sites, const SpTaskId *tasks, guint n_tasks, gboolean *by_columns)
{
  guint count = 0;
  gboolean is_one_by_columns;

  for (guint i = 0; i < n_tasks; count++)
    i += sp_core_range_measure (sites, tasks + i, n_tasks - i, FALSE);

  is_one_by_columns = count > 1 && sp_core_range_measure (sites, tasks, n_tasks, TRUE) == n_tasks;
  if (by_columns != NULL)
    *by_columns = is_one_by_columns;
  return is_one_by_columns ? 1 : count;
}
