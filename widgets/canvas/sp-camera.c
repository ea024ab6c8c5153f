#include "widgets/canvas/sp-camera.h"

#include <math.h>

#include "widgets/draw/paint/sp-paint.h"

#define LARGEST_FITTED_SCALE (2 * SP_NATURAL_SCALE)
#define LARGEST_SCALE (4 * SP_NATURAL_SCALE)
#define ALWAYS_IN_VIEW 80 /* pixels of the scene */

static double
scale_to_fit (const SpCamera *self, SpBox box)
{
  return fmin (fmax (sp_box_width (self->room), 1) / sp_box_width (box),
               fmax (sp_box_height (self->room), 1) / sp_box_height (box));
}

static void
move_to (SpCamera *self, double x, double y)
{
  SpBox scene = sp_box_scale (self->bounds, self->scale);

  x = fmax (fmin (x, scene.x1 - self->room.x0 - ALWAYS_IN_VIEW), scene.x0 - self->room.x1 + ALWAYS_IN_VIEW);
  y = fmax (fmin (y, scene.y1 - self->room.y0 - ALWAYS_IN_VIEW), scene.y0 - self->room.y1 + ALWAYS_IN_VIEW);

  if (round (x) != self->origin.x || round (y) != self->origin.y)
    self->is_fitted = self->keeps_subject = FALSE;
  self->origin = (SpPoint){ round (x), round (y) };
}

void
sp_camera_centre (SpCamera *self, SpPoint point)
{
  SpPoint middle = sp_box_centre (self->room);

  move_to (self, point.x * self->scale - middle.x, point.y * self->scale - middle.y);
}

/* The nearest to @middle from which a view of @length takes in nothing beyond the scene, if there is one. */
static double
keep_inside (double middle, double length, double start, double end)
{
  return length < end - start ? CLAMP (middle, start + length / 2, end - length / 2) : middle;
}

void
sp_camera_show (SpCamera *self, SpBox box)
{
  SpPoint middle = sp_box_centre (box);

  self->scale = sp_scale_round_down (fmin (scale_to_fit (self, box), LARGEST_FITTED_SCALE));
  self->exact_scale = self->scale;
  self->is_fitted = FALSE;
  middle.x
      = keep_inside (middle.x, sp_box_width (self->room) / self->scale, self->bounds.x0, self->bounds.x1);
  middle.y
      = keep_inside (middle.y, sp_box_height (self->room) / self->scale, self->bounds.y0, self->bounds.y1);
  sp_camera_centre (self, middle);
  self->subject = box;
  self->keeps_subject = TRUE;
}

void
sp_camera_fit (SpCamera *self)
{
  sp_camera_show (self, self->bounds);
  self->is_fitted = TRUE;
}

void
sp_camera_zoom (SpCamera *self, double factor, SpPoint pivot)
{
  SpPoint point = sp_camera_to_scene (self, pivot);
  double smallest = fmin (scale_to_fit (self, self->bounds), SP_NATURAL_SCALE) / 2;

  self->exact_scale = CLAMP (self->exact_scale * factor, smallest, LARGEST_SCALE);
  self->scale = sp_scale_round_down (self->exact_scale + 1e-9);
  self->is_fitted = self->keeps_subject = FALSE;
  move_to (self, point.x * self->scale - pivot.x, point.y * self->scale - pivot.y);
}

void
sp_camera_pan (SpCamera *self, double dx, double dy)
{
  move_to (self, self->origin.x + dx, self->origin.y + dy);
}

void
sp_camera_reveal (SpCamera *self, SpBox box)
{
  SpBox shown;

  box = sp_box_intersect (box, self->bounds);
  if (self->is_fitted)
    return;

  if (scale_to_fit (self, box) < self->scale)
    {
      self->exact_scale = self->scale = sp_scale_round_down (scale_to_fit (self, box));
      self->keeps_subject = FALSE;
    }

  shown = sp_camera_to_widget (self, box);
  sp_camera_pan (self, fmax (shown.x1 - self->room.x1, 0) + fmin (shown.x0 - self->room.x0, 0),
                 fmax (shown.y1 - self->room.y1, 0) + fmin (shown.y0 - self->room.y0, 0));
}
