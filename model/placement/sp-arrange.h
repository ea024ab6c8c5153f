/* Turns what a user asks for into moves. Every function returns a GArray of SpMove, ready to propose: the
 * given tasks first, in order, then the tasks that they displace from full sites, which take the sites
 * that were left. */
#pragma once

#include "model/placement/sp-placement.h"

typedef enum
{
  SP_TRANSFORM_MIRROR_X, /* left for right */
  SP_TRANSFORM_MIRROR_Y,
  SP_TRANSFORM_ROTATE, /* a quarter turn clockwise */
  SP_TRANSFORM_TRANSPOSE,
} SpTransform;

GArray *sp_arrange_with_swaps (const SpPlacement *placement, const SpMove *wanted, gsize n_wanted);

/* Shifts @tasks as one, so that what is at @from comes to @to. NULL if a coordinate would leave 0 to
 * 65,535; sites that are merely off the target are allowed. */
GArray *sp_arrange_translate (const SpPlacement *placement,
                              const SpTaskId *tasks,
                              gsize n_tasks,
                              SpSite from,
                              SpSite to);

/* On each chip, about the top left corner of the tasks' bounding box, shifted back if it would overhang. */
GArray *sp_arrange_transform (const SpPlacement *placement,
                              const SpTaskId *tasks,
                              gsize n_tasks,
                              SpTransform transform);

GArray *sp_arrange_swap_chips (const SpPlacement *placement, SpChipId a, SpChipId b);

/* Lays @tasks out in their order, row by row, @width to a row, from @corner. NULL as for a shift. */
GArray *sp_arrange_rectangle (const SpPlacement *placement,
                              const SpTaskId *tasks,
                              gsize n_tasks,
                              SpSite corner,
                              guint width);

/* The same, column by column, @height to a column. */
GArray *sp_arrange_columns (const SpPlacement *placement,
                            const SpTaskId *tasks,
                            gsize n_tasks,
                            SpSite corner,
                            guint height);

/* @moves, and for each that stays on its chip the same for the task's twins that they leave out. @twins gives
 * the next of each task's twins, round a ring. */
GArray *sp_arrange_repeat (const SpPlacement *placement, const SpTaskId *twins, const GArray *moves);
