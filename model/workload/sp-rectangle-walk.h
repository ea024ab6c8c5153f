/* Whether tasks, taken in their order, fill a rectangle on each chip. It allocates nothing. */
#pragma once

#include "model/base/sp-limits.h"
#include "model/base/sp-site-private.h"

typedef struct
{
  SpSite first;
  SpSite last;
  guint32 count;
  guint32 line; /* the length of a row, or of a column; 0 until the first has ended */
  guint8 by_columns;
  guint8 has_strayed;
} SpRectangleWalk;

typedef struct
{
  guint n_chips;                             /* those in use are below this */
  SpRectangleWalk by_chip[SP_MAX_CHIPS + 1]; /* the last is for chips that no target has */
} SpRectangleWalks;

void
sp_rectangle_walks_run (SpRectangleWalks *self, const SpSite *sites, const SpTaskId *tasks, guint n_tasks);

/* @chip must hold one of the tasks. */
static inline const SpRectangleWalk *
sp_rectangle_walks_get (const SpRectangleWalks *self, SpChipId chip)
{
  return &self->by_chip[MIN (chip, SP_MAX_CHIPS)];
}

/* FALSE, with nothing set, unless they fill a rectangle by rows or by columns, one to a site. */
gboolean sp_rectangle_walk_get_size (const SpRectangleWalk *self, guint16 *width, guint16 *height);
