/* Every step of the history with its cost. Activating one undoes or redoes up to it.
 *
 * It fits a sidebar about 300 px wide and scrolls by itself. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_HISTORY_PANEL (sp_history_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpHistoryPanel, sp_history_panel, SP, HISTORY_PANEL, SpPanel)

GtkWidget *sp_history_panel_new (SpViewState *state);
