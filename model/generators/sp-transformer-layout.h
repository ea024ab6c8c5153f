/* Turns the stages of a decode step into tasks, flows and collectives on a target. */
#pragma once

#include "model/generators/sp-transformer-step.h"
#include "model/placement/sp-placement.h"

/* @chips are those of @shape, row by row. */
SpPlacement *
sp_decode_lay_out (const SpDecodeShape *shape, SpTarget *target, const SpChipId *chips, GError **error);
