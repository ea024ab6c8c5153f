/* The baseline and the document side by side: their figures, what moved, and the problems gained and lost.
 * With no baseline it offers the window's actions "win.compare-opened" and "win.compare-file".
 *
 * It fits a sidebar about 300 px wide, has its own margins and does not scroll. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_COMPARISON_PANEL (sp_comparison_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpComparisonPanel, sp_comparison_panel, SP, COMPARISON_PANEL, SpPanel)

GtkWidget *sp_comparison_panel_new (SpViewState *state);
