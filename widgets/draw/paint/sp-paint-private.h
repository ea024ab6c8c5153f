/* Shared by the painters, a file for each layer of the picture. */
#pragma once

#include <math.h>

#include "widgets/draw/paint/sp-paint.h"

typedef struct
{
  SpPen *pen;
  const SpScene *scene;
  const SpTarget *target;
  SpDetail detail;
  double scale;
  SpBox clip;        /* in pixels */
  SpBox view;        /* what can reach into the clip, in the scene's units */
  double lane;       /* the widest that a link gets, in pixels */
  double radius;     /* of a tile's corners */
  gboolean only_lit; /* a second pass, which lifts lit routes and their ends above the faded tiles */
} SpPaint;

/* The routers of one chip that are in view; the ends are exclusive. */
typedef struct
{
  SpChipId chip;
  guint x0;
  guint y0;
  guint x1;
  guint y1;
} SpPatch;

/* How to draw one direction of a link, port or cable. */
typedef struct
{
  double width; /* 0 if it carries nothing */
  SpColour colour;
  gboolean is_traced; /* whether a route runs beside it */
  SpColour trace;
  gboolean has_arrowhead;
} SpLane;

void sp_paint_frame (const SpPaint *paint, SpChipId chip);
void sp_paint_chip_name (const SpPaint *paint, SpChipId chip);
void sp_paint_axes (const SpPaint *paint, const SpPatch *patch);
void sp_paint_bars (const SpPaint *paint, SpChipId chip);
void sp_paint_heat (const SpPaint *paint, const SpPatch *patch);
void sp_paint_ground (const SpPaint *paint, const SpPatch *patch);
void sp_paint_wires (const SpPaint *paint, const SpPatch *patch);
void sp_paint_tiles (const SpPaint *paint, const SpPatch *patch);
void sp_paint_tray (const SpPaint *paint);
void sp_paint_switches (const SpPaint *paint);
void sp_paint_cables (const SpPaint *paint);
void sp_paint_notes (const SpPaint *paint, SpNoteShape shape);
void sp_paint_best_drop (const SpPaint *paint);

/* "E8" */
char *sp_paint_label_tile (SpTileKind kind, guint index);

/* One task in @box, which is in pixels, with its label and marks. */
void sp_paint_task (const SpPaint *paint, SpTaskId task, SpBox box, SpColour fill);

/* The tint of a site, if it has one. */
gboolean sp_paint_get_tint (const SpPaint *paint, SpSite site, SpColour *colour);
SpColour sp_paint_get_task_fill (const SpPaint *paint, SpTaskId task);

/* A bar along the foot of @box, as long and as dark as @level. */
void sp_paint_meter (const SpPaint *paint, SpBox box, double level);

SpLane sp_paint_get_lane (const SpPaint *paint, guint32 resource, double level);

/* The middle of the pixel that holds @point. */
static inline SpPoint
sp_paint_point (const SpPaint *paint, SpPoint point)
{
  return (SpPoint){ floor (point.x * paint->scale + 1e-4) + 0.5,
                    floor (point.y * paint->scale + 1e-4) + 0.5 };
}

/* Whole pixels. */
static inline SpBox
sp_paint_box (const SpPaint *paint, SpBox box)
{
  box = sp_box_scale (box, paint->scale);
  return (SpBox){ round (box.x0), round (box.y0), round (box.x1), round (box.y1) };
}

static inline SpPoint
sp_paint_router (const SpPaint *paint, SpChipId chip, guint x, guint y)
{
  return sp_paint_point (paint, sp_geometry_locate_router (paint->scene->geometry, chip,
                                                           (SpRouter){ (guint16) x, (guint16) y }));
}

static inline SpColour
sp_paint_ink (const SpPaint *paint, SpInk ink)
{
  return sp_pen_ink (paint->pen, ink);
}

/* What @colour becomes when it is not what the user is looking at. */
static inline SpColour
sp_paint_fade (const SpPaint *paint, SpColour colour)
{
  return paint->scene->is_dim ? sp_colour_mix (colour, sp_paint_ink (paint, SP_INK_CHIP), 0.68) : colour;
}

static inline SpColour
sp_paint_get_light (const SpPaint *paint, SpLight light)
{
  return sp_paint_ink (paint, (light & SP_LIT_OUTBOUND) != 0 ? SP_INK_OUTBOUND : SP_INK_INBOUND);
}
