#include "widgets/draw/scene/sp-scene-view.h"

#include "widgets/draw/scene/sp-scene-places.h"

/* Below each scale, in pixels from router to router, the gain in scale that is worth leaving something out
 * for. */
#define SMALLEST_CLEAR_SCALE 20
#define LEAST_GAIN 1.5
#define SMALLEST_ROOMY_SCALE 48
#define GREAT_GAIN 2.5

#define HAIRLINE_ASPECT 10

/* In routers */
#define TASK_MARGIN 2.5
#define SMALLEST_VIEW ((SpPoint){ 14, 8 })

static double
get_scale (SpBox box, SpPoint room)
{
  return fmin (room.x / sp_box_width (box), room.y / sp_box_height (box));
}

static SpBox
prefer (SpBox whole, SpBox part, SpPoint room)
{
  double scale = get_scale (whole, room);
  double gain = scale < SMALLEST_CLEAR_SCALE ? LEAST_GAIN : GREAT_GAIN;

  return scale < SMALLEST_ROOMY_SCALE && get_scale (part, room) >= gain * scale ? part : whole;
}

/* Grows @box to the smallest view, as far as @limits let it. */
static SpBox
widen (SpBox box, SpBox limits)
{
  SpPoint middle = sp_box_centre (box);
  double width = fmin (fmax (sp_box_width (box), SMALLEST_VIEW.x), sp_box_width (limits));
  double height = fmin (fmax (sp_box_height (box), SMALLEST_VIEW.y), sp_box_height (limits));

  return sp_box_shift ((SpBox){ 0, 0, width, height },
                       CLAMP (middle.x - width / 2, limits.x0, limits.x1 - width),
                       CLAMP (middle.y - height / 2, limits.y0, limits.y1 - height));
}

SpBox
sp_scene_find_used (const SpScene *self, SpPoint room)
{
  const SpGeometry *geometry = self->geometry;
  const SpSite *sites = sp_placement_get_sites (self->placement);
  guint n_tasks = sp_placement_get_n_tasks (self->placement);
  SpBox whole = sp_scene_get_bounds (self);
  SpBox chips;
  SpBox tasks;

  if (self->n_outside > 0)
    return whole;
  if (n_tasks == 0)
    return prefer (whole, geometry->frames[0], room);

  chips = geometry->frames[sites[0].chip];
  tasks = sp_box_around (sp_geometry_locate_site (geometry, sites[0]), TASK_MARGIN);
  for (SpTaskId task = 1; task < n_tasks; task++)
    {
      chips = sp_box_union (chips, geometry->frames[sites[task].chip]);
      tasks = sp_box_union (tasks,
                            sp_box_around (sp_geometry_locate_site (geometry, sites[task]), TASK_MARGIN));
    }

  return prefer (whole, prefer (chips, widen (sp_box_intersect (tasks, chips), chips), room), room);
}

gboolean
sp_view_is_hairline (SpBox box, SpPoint room)
{
  double aspect = sp_box_width (box) / sp_box_height (box);

  return fmax (aspect, 1 / aspect) > HAIRLINE_ASPECT
         && get_scale (box, room) * fmin (sp_box_width (box), sp_box_height (box)) < 4 * SMALLEST_CLEAR_SCALE;
}
