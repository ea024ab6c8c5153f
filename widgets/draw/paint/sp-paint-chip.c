/* What surrounds the routers: a chip's frame, name and axes, its crossbar and memory bar; the switches; and
 * the tray. */
#include <glib/gi18n.h>

#include "widgets/draw/paint/sp-paint-private.h"
#include "widgets/draw/scene/sp-scene-places.h"

#define NAME_SIZE 13
#define SMALLEST_TEXT 8
#define BAR_PER_NAME 14 /* routers: a longer bar says again what it is */

double
sp_paint_get_headroom (const SpPen *pen)
{
  return ceil (1.6 * NAME_SIZE * pen->theme.text_scale);
}

static double
get_frame_radius (const SpPaint *paint)
{
  return paint->detail == SP_DETAIL_HEAT ? 0 : fmin (round (0.25 * paint->scale), 14);
}

void
sp_paint_frame (const SpPaint *paint, SpChipId chip)
{
  SpBox frame = sp_paint_box (paint, paint->scene->geometry->frames[chip]);
  SpBox view = sp_paint_box (paint, paint->view);
  double radius = get_frame_radius (paint);

  if (!sp_box_meets (frame, view))
    return;

  if (sp_box_encloses (sp_box_grow (frame, -radius - 1), view))
    {
      sp_pen_fill_box (paint->pen, view, 0, sp_paint_ink (paint, SP_INK_CHIP));
      return;
    }

  /* Cut down to the view: cairo's time grows with a shape's size, seen or not. */
  sp_pen_frame_box (paint->pen, sp_box_intersect (frame, sp_box_grow (view, radius + 2)), radius,
                    sp_paint_ink (paint, SP_INK_CHIP), sp_paint_ink (paint, SP_INK_OUTLINE), 1);
}

/* Above the top left corner of @frame, in at most @room pixels of height. */
static void
write_heading (const SpPaint *paint, SpBox frame, double room, const char *text, SpInk ink)
{
  SpTextStyle style
      = { fmin (NAME_SIZE * paint->pen->theme.text_scale, room / 1.5), TRUE, .anchor = { 0, 1 } };
  SpPoint at = { frame.x0 + get_frame_radius (paint) / 3, frame.y0 - round (style.size / 5) };
  SpPoint size;

  if (style.size < SMALLEST_TEXT)
    return;

  size = sp_pen_measure (paint->pen, text, &style);
  if (size.x > sp_box_width (frame))
    return;

  sp_pen_fill_box (paint->pen, (SpBox){ at.x - 2, at.y - size.y, at.x + size.x + 2, at.y }, 0,
                   sp_paint_ink (paint, SP_INK_BACKGROUND));
  sp_pen_write (paint->pen, text, &style, at, sp_paint_ink (paint, ink));
}

void
sp_paint_chip_name (const SpPaint *paint, SpChipId chip)
{
  const SpGeometry *geometry = paint->scene->geometry;
  SpBox frame = geometry->frames[chip];
  g_autofree char *name = NULL;
  double room;

  if (!sp_box_meets ((SpBox){ frame.x0 - 1, frame.y0 - geometry->gutter, frame.x1, frame.y0 }, paint->view))
    return;

  name = g_strdup_printf (_ ("Chip %u"), chip);
  /* Small enough, where that can still be read, to end before a cable at the middle of the side. */
  room = fmin (geometry->gutter * paint->scale,
               fmax (0.16 * sp_box_width (frame) * paint->scale, 1.5 * (SMALLEST_TEXT + 1)));
  write_heading (paint, sp_paint_box (paint, frame), room, name, SP_INK_FAINT_TEXT);
}

static void
write_axis (const SpPaint *paint, const SpPatch *patch, gboolean vertical)
{
  const SpChip *mesh = sp_target_get_chip (paint->target, patch->chip);
  SpBox frame = paint->scene->geometry->frames[patch->chip];
  SpPoint edge = sp_paint_point (paint, (SpPoint){ frame.x0 + 0.27, frame.y0 + 0.27 });
  SpTextStyle style
      = { fmin (0.27 * paint->scale, 11 * paint->pen->theme.text_scale), .anchor = { 0.5, 0.5 } };

  if (vertical ? paint->view.x0 > frame.x0 + SP_CHIP_PADDING : paint->view.y0 > frame.y0 + SP_CHIP_PADDING)
    return;

  for (guint i = 0; i < (vertical ? mesh->height : mesh->width); i++)
    {
      guint line = vertical ? mesh->rows[i] : mesh->columns[i];
      SpPoint router = sp_paint_router (paint, patch->chip, line, line);
      char number[8];
      SpPoint at;

      if (vertical ? line < patch->y0 || line >= patch->y1 : line < patch->x0 || line >= patch->x1)
        continue;

      g_snprintf (number, sizeof number, "%u", i);
      at = vertical ? (SpPoint){ edge.x, router.y } : (SpPoint){ router.x, edge.y };

      /* A cable may pass here on its way to a tile. */
      sp_pen_fill_box (paint->pen, sp_box_around (at, ceil (0.55 * style.size) + 0.5), 0,
                       sp_paint_ink (paint, SP_INK_CHIP));
      sp_pen_write (paint->pen, number, &style, at, sp_paint_ink (paint, SP_INK_FAINT_TEXT));
    }
}

void
sp_paint_axes (const SpPaint *paint, const SpPatch *patch)
{
  if (paint->detail != SP_DETAIL_FULL)
    return;

  write_axis (paint, patch, FALSE);
  write_axis (paint, patch, TRUE);
}

void
sp_paint_meter (const SpPaint *paint, SpBox box, double level)
{
  double inset = fmax (1, round (0.05 * paint->scale));
  double height = fmin (fmax (2, round (0.07 * paint->scale)), sp_box_height (box) / 3);
  SpBox track = { box.x0 + inset, box.y1 - inset - height, box.x1 - inset, box.y1 - inset };
  SpRamp ramp = sp_load_map_get_ramp (paint->scene->loads);

  if (level == 0 || sp_box_width (track) < 3)
    return;

  sp_pen_fill_box (paint->pen, track, 0, sp_paint_ink (paint, SP_INK_CHIP));
  track.x1 = track.x0 + ceil (sp_box_width (track) * fabs (level));
  sp_pen_fill_box (paint->pen, track, 0,
                   sp_paint_fade (paint, sp_theme_get_shade (&paint->pen->theme, ramp, level)));
}

/* A bar with @text in it, if that fits, above the room for a meter. */
static void
paint_bar (const SpPaint *paint, SpBox box, SpColour fill, const char *text, double level)
{
  SpTextStyle style
      = { fmin (12 * paint->pen->theme.text_scale, 0.5 * sp_box_height (box)), .anchor = { 0.5, 0.5 } };
  SpPoint middle = sp_box_centre (box);
  guint n_names = (guint) fmax (1, sp_box_width (box) / paint->scale / BAR_PER_NAME);
  double stretch = sp_box_width (box) / n_names;

  sp_pen_fill_box (paint->pen, box, paint->radius, fill);
  sp_paint_meter (paint, box, level);

  middle.y -= level != 0 ? 0.05 * paint->scale : 0;
  if (style.size < SMALLEST_TEXT || sp_pen_measure (paint->pen, text, &style).x >= stretch - 4)
    return;

  for (guint i = 0; i < n_names; i++)
    {
      middle.x = box.x0 + (i + 0.5) * stretch;
      if (sp_box_meets (sp_box_around (middle, stretch / 2), paint->clip))
        sp_pen_write (paint->pen, text, &style, middle, sp_colour_for_text_on (fill));
    }
}

static void
paint_bank (const SpPaint *paint, SpChipId chip, guint bank)
{
  const SpScene *scene = paint->scene;
  guint32 resource = sp_resource_bank (paint->target, chip, bank);
  SpBox box = sp_paint_box (paint, sp_geometry_get_bank (scene->geometry, chip, bank));
  SpColour fill = sp_paint_ink (paint, SP_INK_MEMORY);
  g_autofree char *name = sp_target_get_n_banks (paint->target) == 1
                              ? g_strdup (_ ("Memory"))
                              : g_strdup_printf (_ ("Memory %u"), bank);

  box.x1 -= scene->geometry->n_bar_banks > 1 && sp_box_width (box) > 6 ? 2 : 0;
  paint_bar (paint, box, scene->lights[resource] != 0 ? fill : sp_paint_fade (paint, fill), name,
             sp_load_map_get_level (scene->loads, resource));
}

void
sp_paint_bars (const SpPaint *paint, SpChipId chip)
{
  const SpGeometry *geometry = paint->scene->geometry;
  SpBox crossbar = sp_geometry_get_crossbar (geometry, chip);

  if (geometry->has_crossbar && sp_box_meets (crossbar, paint->view))
    paint_bar (paint, sp_paint_box (paint, crossbar), sp_paint_ink (paint, SP_INK_CABLE), _ ("Crossbar"), 0);

  if (geometry->n_bar_banks == 0 || !sp_box_meets (sp_geometry_get_memory_bar (geometry, chip), paint->view))
    return;

  for (guint bank = 0; bank < sp_target_get_n_banks (paint->target); bank++)
    if (sp_target_get_bank (paint->target, bank)->n_ports == 0)
      paint_bank (paint, chip, bank);
}

void
sp_paint_switches (const SpPaint *paint)
{
  const SpBox *frames = paint->scene->geometry->frames + sp_target_get_n_chips (paint->target);
  guint n_switches = sp_target_get_n_switches (paint->target);

  for (guint i = 0; i < n_switches; i++)
    if (sp_box_meets (frames[i], paint->view))
      {
        SpBox bar = sp_paint_box (paint, frames[i]);
        g_autofree char *name = g_strdup_printf (_ ("Switch %u"), i);
        SpTextStyle style = { fmin (NAME_SIZE * paint->pen->theme.text_scale, 0.75 * sp_box_height (bar)),
                              TRUE, .anchor = { 0.5, 0.5 } };

        sp_pen_frame_box (paint->pen, bar, fmin (get_frame_radius (paint), sp_box_height (bar) / 2),
                          sp_paint_ink (paint, SP_INK_BLOCK), sp_paint_ink (paint, SP_INK_CABLE), 1);
        if (style.size >= SMALLEST_TEXT
            && sp_pen_measure (paint->pen, name, &style).x < sp_box_width (bar) - 4)
          sp_pen_write (paint->pen, name, &style, sp_box_centre (bar), sp_paint_ink (paint, SP_INK_TEXT));
      }
}

void
sp_paint_tray (const SpPaint *paint)
{
  const SpScene *scene = paint->scene;
  SpBox tray = sp_scene_get_tray (scene);
  g_autofree char *heading = NULL;

  if (scene->tray->len == 0 || !sp_box_meets (sp_box_grow (tray, scene->geometry->gutter), paint->view))
    return;

  heading = g_strdup_printf (
      ngettext ("%u task is off the target", "%u tasks are off the target", scene->n_outside),
      scene->n_outside);
  write_heading (paint, sp_paint_box (paint, tray), 0.7 * scene->geometry->gutter * paint->scale, heading,
                 SP_INK_ERROR);

  cairo_set_dash (paint->pen->cr, (const double[]){ 5, 4 }, 2, 0);
  sp_pen_outline_box (paint->pen, sp_paint_box (paint, tray), get_frame_radius (paint),
                      sp_paint_ink (paint, SP_INK_ERROR), 1);
  cairo_set_dash (paint->pen->cr, NULL, 0, 0);

  for (guint i = 0; i < scene->tray->len; i++)
    {
      SpTaskId task = g_array_index (scene->tray, SpTaskId, i);
      SpPoint point = sp_scene_locate_in_tray (scene, i);

      if (sp_box_meets (sp_box_around (point, 0.5), paint->view))
        sp_paint_task (paint, task, sp_paint_get_tile (point, paint->scale),
                       sp_paint_get_task_fill (paint, task));
    }
}
