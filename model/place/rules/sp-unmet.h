/* Why a rule is still broken after a run. */
#pragma once

#include "model/place/search/sp-mobility.h"

/* For each group that breaks a rule in @placement, of a kind with a bit in @kinds, a line that says what is
 * broken and why it could not be mended. NULL if there is none. */
char *sp_explain_unmet (const SpMobility *mobility, const SpPlacement *placement, guint kinds);
