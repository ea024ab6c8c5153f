/* For the model alone; see base/sp-inline.h. */
#pragma once

#include "model/placement/sp-placement.h"

struct _SpPlacement
{
  SpTarget *target;
  SpWorkload *workload;
  guint n_tasks;
  SpSite *sites;  /* change only through sp_placement_move() */
  guint8 *pinned; /* the placer leaves these where they are */

  /* The tasks of each site, as linked lists. One more list holds the tasks that are off the target. */
  SpTaskId *first_at;
  SpTaskId *next;
  SpTaskId *previous;
};
