/* What colours the tasks. */
#pragma once

#include "model/sp-placement-private.h"
#include "widgets/draw/sp-overlay.h"
#include "widgets/draw/sp-theme.h"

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
