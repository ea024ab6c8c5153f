/* Where a scene's tasks are, and what is at a point. */
#pragma once

#include "widgets/draw/scene/sp-scene.h"

/* The machine and, if it holds anything, the tray. */
SpBox sp_scene_get_bounds (const SpScene *self);

/* Below the chips: the frame round the tasks that are off the target, and the middle of one of them. */
SpBox sp_scene_get_tray (const SpScene *self);
SpPoint sp_scene_locate_in_tray (const SpScene *self, guint index);

/* FALSE for a task that is off the target and past the end of the tray. */
gboolean sp_scene_locate_task (const SpScene *self, SpTaskId task, SpPoint *point);

/* The tasks on a site, in ascending order. Returns how many it shows. */
guint sp_scene_list_tasks (const SpScene *self, SpSite site, SpTaskId tasks[SP_MAX_SLOTS]);

/* The part of @tile that one of its @n_tasks takes; an index past them gives a free slot. */
SpBox sp_scene_get_slot (const SpScene *self, SpBox tile, guint index, guint n_tasks);
guint sp_scene_count_slots (const SpScene *self, guint n_tasks);

typedef struct
{
  gboolean has_router;
  SpChipId chip;
  SpRouter router;
  gboolean has_site;
  SpSite site;      /* off the target for a task in the tray */
  SpTaskId task;    /* or SP_NO_TASK */
  guint32 resource; /* a loaded link or port, a cable or a bank; or SP_NO_RESOURCE. Never with a task. */
} SpHit;

/* @scale, in pixels for each router, says what is large enough to point at. */
SpHit sp_scene_pick (const SpScene *self, SpPoint point, double scale);

/* The SpTaskIds whose middles are in @box. */
GArray *sp_scene_pick_tasks (const SpScene *self, SpBox box);
