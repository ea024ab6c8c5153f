/* The painted picture, as square render nodes that are handed to GTK again while they hold, so that it
 * redraws only those that changed. A frame paints for a limited time; until a tile's turn comes, it shows its
 * old picture, stretched if the zoom has changed. */
#pragma once

#include <gtk/gtk.h>

#include "widgets/draw/paint/sp-paint.h"

typedef struct _SpTileCache SpTileCache;

/* What one frame wants. Its lengths are pixels from the scene's origin. */
typedef struct
{
  SpPen *pen;
  SpScene *scene;
  double scale;
  int density; /* the widget's scale factor */
  SpBox view;
  SpPoint attention; /* tiles near here are painted first */
  gint64 spent;      /* microseconds of this frame that have gone on other work */
} SpFrame;

SpTileCache *sp_tile_cache_new (void);
void sp_tile_cache_free (SpTileCache *self);

/* Forgets every picture, for when none is fit to be seen again. */
void sp_tile_cache_clear (SpTileCache *self);

/* Takes the scene's damage, paints, and appends the view at 0, 0. FALSE if another frame is needed to
 * finish. */
gboolean sp_tile_cache_snapshot (SpTileCache *self, GtkSnapshot *snapshot, const SpFrame *frame);
