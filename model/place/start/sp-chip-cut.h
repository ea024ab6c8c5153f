/* Shares the free tasks out over the chips, by halving the chips and the tasks together. */
#pragma once

#include "model/place/pairs/sp-pair-model.h"
#include "model/place/search/sp-budget.h"
#include "model/place/search/sp-random.h"

typedef enum
{
  SP_CHIP_CUT_TIGHT,  /* whatever cuts least, which leaves chips empty if it can */
  SP_CHIP_CUT_SPREAD, /* every chip about as full, so that all their memories work */
} SpChipCut;

/* Puts each free task at the middle of its chip in @location_of. FALSE if the budget ran out first. */
gboolean sp_chip_cut (const SpPairModel *model,
                      SpChipCut kind,
                      guint32 *location_of,
                      const SpBudget *budget,
                      SpRandom *random);
