/* Where groups are the same on every chip, one chip is placed by itself and repeated on the others. */
#pragma once

#include "model/place/search/sp-mobility.h"

/* The SpChipIds to place so: every task that has twins has one on them. */
GArray *sp_one_chip_list (const SpMobility *mobility);

/* The tasks of @chip and the traffic that stays on it, on a target of that chip alone. Those that cannot move
 * with all their twins are pinned. NULL if the traffic does not suit such a target. */
SpPlacement *sp_one_chip_cut_out (const SpMobility *mobility, const SpPlacement *whole, SpChipId chip);

/* @whole with the sites of @part on @chip and for the twins. NULL if that would move what may not move. */
SpPlacement *sp_one_chip_repeat (const SpMobility *mobility,
                                 const SpPlacement *whole,
                                 SpChipId chip,
                                 const SpPlacement *part);
