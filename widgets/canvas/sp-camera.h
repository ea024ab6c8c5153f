/* Which part of the scene the widget shows. It moves by whole pixels, so that painted tiles can be reused. */
#pragma once

#include "widgets/draw/layout/sp-box.h"

/* Pixels from one router to the next at a zoom of 1. */
#define SP_NATURAL_SCALE 56.0

typedef struct
{
  SpBox room;   /* the widget's pixels that are clear of the legend and the margins */
  SpBox bounds; /* of the scene */
  double scale;
  double exact_scale; /* before rounding, so that small steps add up */
  SpPoint origin;     /* the scene's pixel at the widget's top left */
  SpBox subject;      /* what it was last told to show */
  gboolean is_fitted;
  gboolean keeps_subject; /* until the view is panned or zoomed */
} SpCamera;

void sp_camera_fit (SpCamera *self);
void sp_camera_show (SpCamera *self, SpBox box);

/* Keeps what is at @pivot, in the widget, where it is. */
void sp_camera_zoom (SpCamera *self, double factor, SpPoint pivot);

/* It stops before the scene leaves the view. */
void sp_camera_pan (SpCamera *self, double dx, double dy);
void sp_camera_centre (SpCamera *self, SpPoint point);

/* Pans as little as will bring @box into view, and zooms out if it must. */
void sp_camera_reveal (SpCamera *self, SpBox box);

static inline SpPoint
sp_camera_to_scene (const SpCamera *self, SpPoint point)
{
  return (SpPoint){ (point.x + self->origin.x) / self->scale, (point.y + self->origin.y) / self->scale };
}

static inline SpBox
sp_camera_to_widget (const SpCamera *self, SpBox box)
{
  return sp_box_shift (sp_box_scale (box, self->scale), -self->origin.x, -self->origin.y);
}
