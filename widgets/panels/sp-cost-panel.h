/* The estimated time, what limits it, and every total with its change: against the last step while a move is
 * proposed, otherwise against the document as opened. "Why Is It Slow?" focuses the bottleneck and asks for
 * SP_PANE_WHY.
 *
 * It is for the top of a sidebar about 300 px wide, and is about 280 px high. It has its own margins, does
 * not scroll, and keeps its size while figures change. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_COST_PANEL (sp_cost_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpCostPanel, sp_cost_panel, SP, COST_PANEL, SpPanel)

GtkWidget *sp_cost_panel_new (SpViewState *state);
