/* The markers of remarks: on a task, on a group's first task, on a link, or at the first chip's corner. */
#include "model/document/sp-remark-topic.h"
#include "widgets/draw/scene/sp-scene-places.h"
#include "widgets/draw/scene/sp-scene-private.h"

typedef struct
{
  SpTaskId task;    /* or SP_NO_TASK */
  guint32 resource; /* or SP_NO_RESOURCE; with neither, it is on the whole */
} Anchor;

/* Only when the remarks change, since finding a group takes a look at every task. */
static void
find_anchors (SpScene *self, GPtrArray *remarks)
{
  g_clear_pointer (&self->remarks, g_ptr_array_unref);
  g_clear_pointer (&self->remarked, g_array_unref);
  self->remarks = g_ptr_array_ref (remarks);
  self->remarked = g_array_new (FALSE, FALSE, sizeof (Anchor));

  for (guint i = 0; i < remarks->len; i++)
    {
      const SpRemark *remark = sp_remarks_get (remarks, i);
      g_autoptr (GArray) tasks
          = sp_remark_list_tasks (remark, sp_placement_get_workload (self->placement), 1);
      Anchor anchor = { tasks->len > 0 ? g_array_index (tasks, SpTaskId, 0) : SP_NO_TASK,
                        sp_remark_find_resource (remark, self->geometry->target) };

      if (anchor.task != SP_NO_TASK || anchor.resource != SP_NO_RESOURCE || remark->topic == SP_TOPIC_WHOLE)
        g_array_append_val (self->remarked, anchor);
    }
}

static gboolean
locate (const SpScene *self, Anchor anchor, SpPoint *point)
{
  if (anchor.resource != SP_NO_RESOURCE)
    *point = sp_geometry_locate_resource (self->geometry, anchor.resource);
  else if (anchor.task == SP_NO_TASK)
    *point = (SpPoint){ self->geometry->frames[0].x1, self->geometry->frames[0].y0 };
  else if (sp_scene_locate_task (self, anchor.task, point))
    *point = (SpPoint){ point->x - SP_TILE_REACH, point->y + SP_TILE_REACH }; /* the corner that is free */
  else
    return FALSE;

  return TRUE;
}

void
sp_scene_note_remarks (SpScene *self)
{
  if (self->remarks != sp_document_get_remarks (self->document))
    find_anchors (self, sp_document_get_remarks (self->document));

  for (guint i = 0; i < self->remarked->len; i++)
    {
      SpNote note = { .shape = SP_NOTE_REMARK, .ink = SP_INK_ACCENT };

      if (!locate (self, g_array_index (self->remarked, Anchor, i), &note.from))
        continue;

      note.to = note.from;
      g_array_append_val (self->notes, note);
      self->shows |= SP_SHOWS_REMARKS;
    }
}
