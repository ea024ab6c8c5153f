/* Ways to cut a box of tasks into blocks, one to a chip, so that blocks which touch are a cable apart. */
#pragma once

#include "model/place/pairs/sp-pair-model.h"
#include "model/place/start/sp-axes.h"

typedef struct
{
  guint counts[SP_N_AXES]; /* of blocks along each axis */
  SpChipId *chips;         /* by block, with axis 0 running fastest */
  double estimate;         /* of the objective, from the cables alone */
} SpTiling;

/* The SpTilings that have room for the free tasks, the most promising first. */
GArray *sp_tilings_list (const SpPairModel *model, const SpAxes *axes, const SpBudget *budget);

/* Puts each free task at the middle of its block's chip in @location_of, by the lightest cuts between whole
 * layers. FALSE if none of those fits. */
gboolean sp_tiling_cut_flat (const SpTiling *self,
                             const SpPairModel *model,
                             const SpAxes *axes,
                             guint32 *location_of,
                             const SpBudget *budget);

/* The same by each chip's share of the room, which always fits. */
void sp_tiling_cut (const SpTiling *self,
                    const SpPairModel *model,
                    const SpAxes *axes,
                    guint32 *location_of,
                    SpRandom *random);
