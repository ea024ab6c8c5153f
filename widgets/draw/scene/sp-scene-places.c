#include "widgets/draw/scene/sp-scene-places.h"

#include <math.h>

#define TRAY_PADDING 0.25
#define NARROWEST_TRAY 4
#define SMALLEST_POINTABLE_LINK 20 /* pixels from router to router */

static guint
count_tray_columns (const SpScene *self)
{
  return MAX (NARROWEST_TRAY, (guint) (sp_box_width (self->geometry->bounds) - 2 * TRAY_PADDING));
}

SpBox
sp_scene_get_tray (const SpScene *self)
{
  guint columns = count_tray_columns (self);
  guint rows = (self->tray->len + columns - 1) / columns;
  SpBox bounds = self->geometry->bounds;
  double top = bounds.y1 + self->geometry->gutter * 0.7;

  return (SpBox){ bounds.x0, top, MAX (bounds.x1, bounds.x0 + columns + 2 * TRAY_PADDING),
                  top + rows + 2 * TRAY_PADDING };
}

SpBox
sp_scene_get_bounds (const SpScene *self)
{
  return self->tray->len > 0 ? sp_box_union (self->geometry->bounds, sp_scene_get_tray (self))
                             : self->geometry->bounds;
}

SpPoint
sp_scene_locate_in_tray (const SpScene *self, guint index)
{
  SpBox tray = sp_scene_get_tray (self);
  guint columns = count_tray_columns (self);
  guint row = index / columns;

  return (SpPoint){ tray.x0 + TRAY_PADDING + 0.5 + index % columns, tray.y0 + TRAY_PADDING + 0.5 + row };
}

static int
compare_tasks (gconstpointer a, gconstpointer b)
{
  return (int) *(const SpTaskId *) a - (int) *(const SpTaskId *) b;
}

gboolean
sp_scene_locate_task (const SpScene *self, SpTaskId task, SpPoint *point)
{
  guint index;

  if (sp_target_has_site (self->geometry->target, sp_placement_get_site (self->placement, task)))
    *point = sp_geometry_locate_site (self->geometry, sp_placement_get_site (self->placement, task));
  else if (g_array_binary_search (self->tray, &task, compare_tasks, &index))
    *point = sp_scene_locate_in_tray (self, index);
  else
    return FALSE;

  return TRUE;
}

guint
sp_scene_list_tasks (const SpScene *self, SpSite site, SpTaskId tasks[SP_MAX_SLOTS])
{
  guint n_tasks = 0;

  for (SpTaskId task = sp_placement_first_at (self->placement, site);
       task != SP_NO_TASK && n_tasks < SP_MAX_SLOTS; task = sp_placement_next_at (self->placement, task))
    {
      guint place = n_tasks++;

      for (; place > 0 && tasks[place - 1] > task; place--)
        tasks[place] = tasks[place - 1];
      tasks[place] = task;
    }

  return n_tasks;
}

guint
sp_scene_count_slots (const SpScene *self, guint n_tasks)
{
  guint capacity = sp_target_get_tasks_per_site (self->geometry->target);

  /* Free slots are shown only while they leave the tasks large enough to read. */
  if (capacity > 4)
    return MAX (n_tasks, 1);

  return MAX (n_tasks, capacity < 4 ? capacity : MIN (n_tasks + 1, capacity));
}

SpBox
sp_scene_get_slot (const SpScene *self, SpBox tile, guint index, guint n_tasks)
{
  guint n_slots = sp_scene_count_slots (self, n_tasks);
  guint columns = n_slots <= 3 ? 1 : (guint) sqrt (n_slots);
  guint rows = (n_slots + columns - 1) / columns;
  guint row = index / columns;
  SpBox first
      = { tile.x0, tile.y0, tile.x0 + sp_box_width (tile) / columns, tile.y0 + sp_box_height (tile) / rows };

  return sp_box_shift (first, sp_box_width (first) * (index % columns), sp_box_height (first) * row);
}

static SpTaskId
pick_task (const SpScene *self, SpSite site, SpPoint point)
{
  SpBox tile = sp_box_around (sp_geometry_locate_site (self->geometry, site), SP_TILE_REACH);
  SpTaskId tasks[SP_MAX_SLOTS];
  guint n_tasks = sp_scene_list_tasks (self, site, tasks);

  for (guint i = 1; i < n_tasks; i++)
    if (sp_box_contains (sp_scene_get_slot (self, tile, i, n_tasks), point))
      return tasks[i];

  return n_tasks > 0 ? tasks[0] : SP_NO_TASK;
}

static guint32
pick_loaded (const SpScene *self, guint32 wanted, guint32 other)
{
  if (sp_load_map_get_level (self->loads, wanted) != 0)
    return wanted;

  return sp_load_map_get_level (self->loads, other) != 0 ? other : SP_NO_RESOURCE;
}

/* @offset is from the router's middle, and outside its tile. */
static guint32
pick_wire (const SpScene *self, const SpHit *hit, SpPoint offset)
{
  const SpTarget *target = self->geometry->target;
  gboolean vertical = fabs (offset.y) > fabs (offset.x);
  SpDirection level = offset.x > 0 ? SP_EAST : SP_WEST;
  SpDirection upright = offset.y > 0 ? SP_SOUTH : SP_NORTH;
  SpDirection outward = vertical ? upright : level;
  SpPoint step = sp_direction_step (outward);
  double to_the_right = step.x * offset.y - step.y * offset.x;
  SpRouter next = sp_geometry_get_neighbour (self->geometry, hit->router, outward);
  guint32 out = sp_resource_port (target, hit->chip, hit->router, 0);
  guint32 in = out + 1;

  if (fabs (to_the_right) > 0.2 || (!sp_target_is_routed (target) && outward != SP_SOUTH))
    return SP_NO_RESOURCE;

  if (sp_target_is_routed (target))
    {
      out = sp_resource_link (target, hit->chip, hit->router, outward);
      in = sp_resource_link (target, hit->chip, next, sp_direction_reverse (outward));
    }

  return to_the_right > 0 ? pick_loaded (self, out, in) : pick_loaded (self, in, out);
}

static guint32
pick_cable (const SpScene *self, SpPoint point, double reach, gboolean only_loaded)
{
  const SpTarget *target = self->geometry->target;
  guint32 nearest = SP_NO_RESOURCE;

  for (guint link = 0; link < sp_target_get_n_chip_links (target); link++)
    {
      const SpCablePath *path = &self->geometry->cables[link];
      guint32 forth = sp_resource_cable (target, link, 0);

      for (guint i = 0; i + 1 < path->n_points; i++)
        {
          SpPoint a = path->points[i];
          SpPoint b = path->points[i + 1];
          double side = ((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x));
          guint32 cable;

          if (!sp_box_contains (sp_box_grow (sp_box_between (a, b), reach), point))
            continue;

          cable = pick_loaded (self, forth + (side < 0), forth + (side >= 0));
          if (cable != SP_NO_RESOURCE)
            return cable;
          nearest = only_loaded ? nearest : forth + (side < 0);
        }
    }

  return nearest;
}

static guint32
pick_bank (const SpScene *self, SpPoint point, const SpHit *hit)
{
  const SpTarget *target = self->geometry->target;
  SpChipId chip;
  guint bank;
  guint port;

  if (hit->has_router && sp_target_find_bank (target, hit->router, &bank, &port))
    return sp_resource_bank (target, hit->chip, bank);

  if (self->geometry->n_bar_banks > 0 && sp_geometry_find_chip (self->geometry, point, &chip))
    for (bank = 0; bank < sp_target_get_n_banks (target); bank++)
      if (sp_box_contains (sp_geometry_get_bank (self->geometry, chip, bank), point))
        return sp_resource_bank (target, chip, bank);

  return SP_NO_RESOURCE;
}

static gboolean
is_on_memory_tab (const SpScene *self, SpPoint point, const SpHit *hit)
{
  guint bank;
  guint port;

  return hit->has_site && sp_target_find_bank (self->geometry->target, hit->router, &bank, &port)
         && sp_box_contains (sp_geometry_get_memory_tile (self->geometry, hit->chip, hit->router), point);
}

static gboolean
pick_in_tray (const SpScene *self, SpPoint point, SpHit *hit)
{
  for (guint i = 0; i < self->tray->len; i++)
    if (sp_box_contains (sp_box_around (sp_scene_locate_in_tray (self, i), 0.5), point))
      {
        hit->task = g_array_index (self->tray, SpTaskId, i);
        hit->site = sp_placement_get_site (self->placement, hit->task);
        hit->has_site = TRUE;
        return TRUE;
      }

  return FALSE;
}

SpHit
sp_scene_pick (const SpScene *self, SpPoint point, double scale)
{
  SpHit hit = { .task = SP_NO_TASK, .resource = SP_NO_RESOURCE };
  gboolean is_on_tile = FALSE;
  gboolean is_on_tab;
  SpPoint offset = { 0, 0 };

  if (pick_in_tray (self, point, &hit))
    return hit;

  hit.has_router = sp_geometry_find_router (self->geometry, point, &hit.chip, &hit.router);
  if (hit.has_router)
    {
      SpPoint middle = sp_geometry_locate_router (self->geometry, hit.chip, hit.router);

      offset = (SpPoint){ point.x - middle.x, point.y - middle.y };
      is_on_tile
          = scale < SMALLEST_POINTABLE_LINK || fmax (fabs (offset.x), fabs (offset.y)) <= SP_TILE_REACH;
      hit.has_site = sp_target_find_site (self->geometry->target, hit.chip, hit.router, &hit.site);
    }

  is_on_tab = scale >= SMALLEST_POINTABLE_LINK && is_on_memory_tab (self, point, &hit);
  if (hit.has_site && is_on_tile && !is_on_tab)
    hit.task = pick_task (self, hit.site, point);
  else if (is_on_tile || is_on_tab || !hit.has_router)
    hit.resource = pick_bank (self, point, &hit);
  else
    hit.resource = pick_wire (self, &hit, offset);

  if (hit.resource == SP_NO_RESOURCE && !is_on_tile)
    hit.resource = pick_cable (self, point, fmax (0.08, 4 / scale), hit.has_router);

  return hit;
}

GArray *
sp_scene_pick_tasks (const SpScene *self, SpBox box)
{
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (SpTaskId task = 0; task < sp_placement_get_n_tasks (self->placement); task++)
    {
      SpPoint point;

      if (sp_scene_locate_task (self, task, &point) && sp_box_contains (box, point))
        g_array_append_val (tasks, task);
    }

  return tasks;
}
