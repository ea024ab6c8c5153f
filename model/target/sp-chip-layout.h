/* Where the chips stand among each other: as the target states or else as their links suggest, never by
 * their ids. Laid out from links, chips that touch are linked, unless no two chips are linked at all. */
#pragma once

#include "model/target/sp-target-private.h"

/* A position for each chip, no two the same. They start at 0, and at most one empty row or column lies
 * between two that are in use. Free with g_free(). */
SpChipPosition *sp_chip_layout_compute (const SpTarget *target);
