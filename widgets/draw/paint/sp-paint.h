/* Paints a scene. The screen, the minimap and exported pictures all go through here. */
#pragma once

#include "widgets/draw/paint/sp-pen.h"
#include "widgets/draw/scene/sp-scene.h"

typedef enum
{
  SP_DETAIL_HEAT,  /* a coloured cell for each router, or for the busiest of several */
  SP_DETAIL_PLAIN, /* square tiles and links */
  SP_DETAIL_FULL,  /* arrowheads, labels and glyphs too */
} SpDetail;

/* A scale is pixels from one router to the next. */
SpDetail sp_detail_for_scale (double scale);

/* The nearest scale, not above @scale, at which every tile has the same size in pixels. */
double sp_scale_round_down (double scale);

/* The room that the chips' names need above the scene's bounds, in pixels. */
double sp_paint_get_headroom (const SpPen *pen);

/* Paints all of @clip, which is in pixels from the scene's origin, as the pen's context is. */
void sp_paint_scene (SpPen *pen, const SpScene *scene, double scale, SpDetail detail, SpBox clip);

/* The pixels of the tile whose middle is at @point. */
SpBox sp_paint_get_tile (SpPoint point, double scale);
