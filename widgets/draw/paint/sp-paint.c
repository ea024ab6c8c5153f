#include "widgets/draw/paint/sp-paint-private.h"

#define SMALLEST_PLAIN 10
#define SMALLEST_FULL 28
#define SMALLEST_WHOLE_SCALE 6
#define FAINTEST_ARROW 0.15

/* Past its cell, a router's links reach the next routers, and a wrap link the frame. */
#define ROUTER_REACH 0.75

SpDetail
sp_detail_for_scale (double scale)
{
  if (scale < SMALLEST_PLAIN)
    return SP_DETAIL_HEAT;

  return scale < SMALLEST_FULL ? SP_DETAIL_PLAIN : SP_DETAIL_FULL;
}

double
sp_scale_round_down (double scale)
{
  return scale < SMALLEST_WHOLE_SCALE ? scale : floor (scale);
}

SpBox
sp_paint_get_tile (SpPoint point, double scale)
{
  SpPoint middle = { floor (point.x * scale + 1e-4) + 0.5, floor (point.y * scale + 1e-4) + 0.5 };

  return sp_box_around (middle, floor (SP_TILE_REACH * scale) + 0.5);
}

SpLane
sp_paint_get_lane (const SpPaint *paint, guint32 resource, double level)
{
  SpLight light = paint->scene->lights[resource];
  double thinnest = paint->lane >= 5 ? 2 : 1;
  SpLane lane = { 0 };

  if (level != 0)
    {
      lane.width = round (thinnest + (paint->lane - thinnest) * fmin (fabs (level), 1));
      lane.colour = sp_paint_fade (
          paint, sp_theme_get_shade (&paint->pen->theme, sp_load_map_get_ramp (paint->scene->loads), level));
    }

  /* Arrowheads on every link would look like thorns. */
  lane.has_arrowhead = paint->detail == SP_DETAIL_FULL
                       && (light != 0 || (!paint->scene->is_dim && fabs (level) >= FAINTEST_ARROW));
  if (light == 0)
    return lane;

  /* While loads are being watched, a route must not cover their colours. */
  if (!paint->scene->is_dim && paint->detail == SP_DETAIL_FULL)
    return (SpLane){ lane.width, lane.colour, TRUE, sp_paint_get_light (paint, light), TRUE };

  return (SpLane){ fmax (lane.width, thinnest), sp_paint_get_light (paint, light),
                   .has_arrowhead = lane.has_arrowhead };
}

static guint
clamp_line (double line, guint n_lines)
{
  return (guint) CLAMP (line, 0, n_lines);
}

static GArray *
find_patches (const SpPaint *paint)
{
  const SpGeometry *geometry = paint->scene->geometry;
  GArray *patches = g_array_new (FALSE, FALSE, sizeof (SpPatch));
  SpBox view = paint->view;

  for (guint chip = 0; chip < sp_target_get_n_chips (paint->target); chip++)
    if (sp_box_meets (sp_box_grow (geometry->frames[chip], geometry->gutter), view))
      {
        SpPoint origin = sp_geometry_locate_router (geometry, (SpChipId) chip, (SpRouter){ 0, 0 });
        SpBox near = sp_box_grow (sp_box_shift (view, -origin.x, -origin.y), ROUTER_REACH + 0.25);
        SpPatch patch
            = { (SpChipId) chip, clamp_line (ceil (near.x0), sp_target_get_grid_width (paint->target)),
                clamp_line (ceil (near.y0), sp_target_get_grid_height (paint->target)),
                clamp_line (floor (near.x1) + 1, sp_target_get_grid_width (paint->target)),
                clamp_line (floor (near.y1) + 1, sp_target_get_grid_height (paint->target)) };

        g_array_append_val (patches, patch);
      }

  return patches;
}

static void
paint_patches (const SpPaint *paint, const GArray *patches, void (*layer) (const SpPaint *, const SpPatch *))
{
  for (guint i = 0; i < patches->len; i++)
    layer (paint, &g_array_index (patches, SpPatch, i));
}

static void
paint_chips (const SpPaint *paint, const GArray *patches, void (*layer) (const SpPaint *, SpChipId))
{
  for (guint i = 0; i < patches->len; i++)
    layer (paint, g_array_index (patches, SpPatch, i).chip);
}

static void
lift_lit_routes (SpPaint paint, const GArray *patches)
{
  paint.only_lit = TRUE;
  paint_patches (&paint, patches, sp_paint_wires);
  paint_patches (&paint, patches, sp_paint_tiles);
}

static void
paint_layers (const SpPaint *paint, const GArray *patches)
{
  gboolean is_heat = paint->detail == SP_DETAIL_HEAT;

  paint_chips (paint, patches, sp_paint_frame);

  paint_patches (paint, patches, is_heat ? sp_paint_heat : sp_paint_ground);
  sp_paint_notes (paint, SP_NOTE_RECTANGLE);
  if (!is_heat)
    paint_patches (paint, patches, sp_paint_wires);
  sp_paint_cables (paint);
  if (!is_heat)
    paint_patches (paint, patches, sp_paint_tiles);
  if (!is_heat && paint->scene->is_dim && sp_target_is_routed (paint->target))
    lift_lit_routes (*paint, patches);
  paint_patches (paint, patches, sp_paint_axes);
  paint_chips (paint, patches, sp_paint_bars);
  paint_chips (paint, patches, sp_paint_chip_name);
  sp_paint_tray (paint);
  sp_paint_notes (paint, SP_NOTE_ARC);
  sp_paint_notes (paint, SP_NOTE_RING);
  sp_paint_notes (paint, SP_NOTE_REMARK);
  sp_paint_best_drop (paint);
}

void
sp_paint_scene (SpPen *pen, const SpScene *scene, double scale, SpDetail detail, SpBox clip)
{
  SpPaint paint = {
    .pen = pen,
    .scene = scene,
    .target = scene->geometry->target,
    .detail = detail,
    .scale = scale,
    .clip = clip,
    .view = sp_box_scale (sp_box_grow (clip, 2), 1 / scale),
    .lane = fmax (2, round (0.11 * scale)),
    .radius = detail == SP_DETAIL_FULL ? round (0.075 * scale) : 0,
  };
  g_autoptr (GArray) patches = find_patches (&paint);

  cairo_save (pen->cr);
  sp_pen_trace_box (pen, clip, 0);
  cairo_clip (pen->cr);
  sp_pen_fill_box (pen, clip, 0, sp_pen_ink (pen, SP_INK_BACKGROUND));
  paint_layers (&paint, patches);
  cairo_restore (pen->cr);
}
