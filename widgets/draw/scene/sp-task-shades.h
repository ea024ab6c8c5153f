/* What colours the tasks. */
#pragma once

#include "model/placement/sp-placement.h"
#include "widgets/draw/scene/sp-overlay.h"
#include "widgets/draw/scene/sp-theme.h"

typedef struct
{
  SpTaskColours mode;
  guint8 *values;    /* by task: its group's number, or its share of the top from 0 to 255 */
  GPtrArray *groups; /* const char *, by number, as they first appear; NULL stands for no group */
  guint64 top;       /* bytes */
} SpTaskShades;

SpTaskShades *sp_task_shades_new (const SpPlacement *placement, SpTaskColours mode);
void sp_task_shades_free (SpTaskShades *self);
SpColour sp_task_shades_get (const SpTaskShades *self, const SpTheme *theme, SpTaskId task);
