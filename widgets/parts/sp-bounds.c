#include "widgets/parts/sp-bounds.h"

SpBounds
sp_bounds_of_tasks (const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks)
{
  SpSite low = sp_placement_get_site (placement, tasks[0]);
  SpSite high = low;
  gboolean is_on_one_chip = TRUE;

  for (gsize i = 1; i < n_tasks; i++)
    {
      SpSite site = sp_placement_get_site (placement, tasks[i]);

      low.x = MIN (low.x, site.x);
      low.y = MIN (low.y, site.y);
      high.x = MAX (high.x, site.x);
      high.y = MAX (high.y, site.y);
      is_on_one_chip &= site.chip == low.chip;
    }

  return (SpBounds){ low, high.x - low.x + 1U, high.y - low.y + 1U, is_on_one_chip };
}
