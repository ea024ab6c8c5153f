/* Marks on top of the machine: multicast rectangles, arrows and rings. */
#pragma once

#include <math.h>

#include "widgets/draw/layout/sp-box.h"
#include "widgets/draw/scene/sp-theme.h"

typedef enum
{
  SP_NOTE_RECTANGLE, /* from corner to corner */
  SP_NOTE_ARC,       /* a curved arrow between two tiles */
  SP_NOTE_RING,      /* a loop from corner to corner */
  SP_NOTE_REMARK,    /* a speech bubble at a point */
} SpNoteShape;

typedef struct
{
  SpNoteShape shape;
  SpInk ink;
  gboolean is_dashed;
  gboolean is_faint;
  SpPoint from;
  SpPoint to;
} SpNote;

/* The control point of an arc. It bows to the right, so that the way back lies beside the way out. */
static inline SpPoint
sp_note_get_bend (const SpNote *self)
{
  SpPoint way = { self->to.x - self->from.x, self->to.y - self->from.y };
  double length = fmax (hypot (way.x, way.y), 1e-6);
  double bow = fmin (0.2 + 0.18 * length, 1 + 0.06 * length) / length;

  return (SpPoint){ self->from.x + way.x / 2 - way.y * bow, self->from.y + way.y / 2 + way.x * bow };
}

static inline SpBox
sp_note_get_bounds (const SpNote *self)
{
  SpBox span = sp_box_between (self->from, self->to);

  if (self->shape == SP_NOTE_ARC)
    span = sp_box_union (span, sp_box_around (sp_note_get_bend (self), 0));

  return sp_box_grow (span, self->shape == SP_NOTE_REMARK ? 0.3 : 0.1);
}

/* The point within a ring that is nearest to @point. One round a memory bar can be very long. */
static inline SpPoint
sp_note_find_nearest (const SpNote *self, SpPoint point)
{
  return (SpPoint){ CLAMP (point.x, self->from.x, self->to.x), CLAMP (point.y, self->from.y, self->to.y) };
}

static inline gboolean
sp_note_is_bottleneck (const SpNote *self)
{
  return self->shape == SP_NOTE_RING && self->ink == SP_INK_ERROR;
}

static inline gboolean
sp_note_equal (const SpNote *a, const SpNote *b)
{
  return a->shape == b->shape && a->ink == b->ink && a->is_dashed == b->is_dashed
         && a->is_faint == b->is_faint && a->from.x == b->from.x && a->from.y == b->from.y
         && a->to.x == b->to.x && a->to.y == b->to.y;
}
