#pragma once

#include "model/time/sp-cause.h"
#include "widgets/draw/scene/sp-theme.h"

/* Compute is blue, transfers are warm, and waits are muted. */
SpColour sp_cause_get_colour (SpCause cause, gboolean dark);
