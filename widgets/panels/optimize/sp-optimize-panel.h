/* Runs the placer on all tasks or on the selection, and shows its best placement as the document's open
 * proposal until the user keeps or discards it. Any other edit ends the run and drops its result.
 *
 * Signals:
 *   "finished": the user kept or discarded a result, so the panel can be put away */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_OPTIMIZE_PANEL (sp_optimize_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpOptimizePanel, sp_optimize_panel, SP, OPTIMIZE_PANEL, SpPanel)

GtkWidget *sp_optimize_panel_new (SpViewState *state);

/* Stops any run and withdraws its proposal. Call it when the user closes the panel. */
void sp_optimize_panel_discard (SpOptimizePanel *self);
