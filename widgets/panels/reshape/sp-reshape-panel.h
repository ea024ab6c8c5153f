/* Ranks the rectangles in which the selected tasks (all of them if none is) can be laid out, or takes a typed
 * width and height. The chosen one is proposed, so the canvas and the cost show it, and Apply commits it. It
 * works only while it is mapped, and withdraws its proposal when it is hidden.
 *
 * It fits a sidebar about 300 px wide and scrolls by itself.
 *
 * Signals:
 *   "done": a shape was applied, or the user gave up */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_RESHAPE_PANEL (sp_reshape_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpReshapePanel, sp_reshape_panel, SP, RESHAPE_PANEL, SpPanel)

GtkWidget *sp_reshape_panel_new (SpViewState *state);
