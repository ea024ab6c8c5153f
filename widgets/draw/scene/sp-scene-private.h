/* Shared by the files that keep a scene up to date. */
#pragma once

#include "widgets/draw/scene/sp-scene.h"

/* sp_workload_get_flows_of() or sp_workload_get_collectives_of(). */
typedef const guint32 *(*SpItemsOfTask) (const SpWorkload *workload, SpTaskId task, guint *n_items);

/* The flows or collectives of @tasks, each once, as guint32; NULL if they might be more than @limit. */
GArray *sp_scene_collect (const SpWorkload *workload,
                          SpItemsOfTask items_of,
                          const SpTaskId *tasks,
                          gsize n_tasks,
                          guint limit);

/* Whether routing these collectives would take too much of a frame. */
gboolean sp_scene_are_slow_to_route (const SpScene *self, const GArray *collectives);

void sp_scene_damage_task (SpScene *self, SpTaskId task);
void sp_scene_damage_route (SpScene *self);

/* Marks tasks and lights routes afresh, for the attention. It adds to the notes. */
void sp_scene_light (SpScene *self);
void sp_scene_mark_for_attention (SpScene *self, SpTaskId task, SpTaskMark mark);

/* These add to the notes. The first takes a flow that SpScene.route holds. */
void sp_scene_note_lit_flow (SpScene *self, const SpFlow *flow, SpInk ink);
void sp_scene_note_collective (SpScene *self, const SpCollective *collective);
void sp_scene_note_multicasts (SpScene *self);
void sp_scene_note_constraints (SpScene *self);
void sp_scene_note_moves (SpScene *self);
void sp_scene_note_focus (SpScene *self, guint32 resource);
void sp_scene_note_bottleneck (SpScene *self);
void sp_scene_note_remarks (SpScene *self);
