#pragma once

#include "model/placement/sp-placement.h"

/* The smallest rectangle round some tasks, whatever their chips. */
typedef struct
{
  SpSite corner; /* the top left, on the chip of the first task */
  guint width;
  guint height;
  gboolean is_on_one_chip;
} SpBounds;

/* There must be at least one task. */
SpBounds sp_bounds_of_tasks (const SpPlacement *placement, const SpTaskId *tasks, gsize n_tasks);
