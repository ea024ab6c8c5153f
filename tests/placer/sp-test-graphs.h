/* Graphs whose best placement is known, and a short way to run the placer. */
#pragma once

#include "model/place/sp-placer.h"

typedef struct
{
  guint width;
  guint height;
  gboolean wraps;  /* a torus or, with a height of 1, a ring */
  double missing;  /* the share of the edges that is left out */
  guint max_bytes; /* each edge has from 1 to this many; 0 means 1 */
  guint n_copies;  /* that share no edge; 0 means 1 */
} SpTestGrid;

/* The grid's tasks in a shuffled order, on the first sites of the target called @target_name. */
SpPlacement *sp_test_grid (SpTestGrid grid, const char *target_name, guint32 seed);

/* A grid of up to three dimensions, and the obvious way to put one block of it on each chip. */
typedef struct
{
  const char *target;
  guint size[3];
  guint block[3];
  gboolean wraps;
  gboolean is_one_way;
  gboolean has_diagonals;
  gboolean multicasts;   /* each task has one flow, to all its neighbours */
  guint piece[3];        /* no edge joins pieces of this size; 0 for the whole */
  double missing;        /* the share of the edges that is left out */
  guint bytes[3];        /* of an edge along each axis; 0 means 4,096 */
  gboolean varies;       /* each edge has from 1 to that many */
  const SpChipId *chips; /* of the blocks, row by row; NULL for the order of their ids */
} SpTestBlocks;

/* The obvious layout: each block fills its chip row by row. The tasks and the flows are in a shuffled order.
 */
SpPlacement *sp_test_blocks (const SpTestBlocks *blocks, guint32 seed);

/* The same tasks on the first sites of the target, in their order. */
SpPlacement *sp_test_forget_sites (const SpPlacement *placement);

/* What the placer minimises. */
double sp_test_value (const SpPlacement *placement, SpObjective objective);

/* A file of the public data, or NULL if there is none and the test is skipped. @target_name may be NULL. */
SpPlacement *sp_test_open_placement (const char *relative_path, const char *target_name);

/* What the placer makes of @input. */
SpPlacement *sp_test_place (const SpPlacement *input, SpPlacerOptions options);

/* A copy of @input with @moves made. */
SpPlacement *sp_test_apply (const SpPlacement *input, const GArray *moves);

SpCost sp_test_cost (const SpPlacement *placement);
