/* Offers the other NoC for the flow that is selected, with its stream, or for what the selected tasks issue.
 * Each button tells what the time would be, and proposes the change while the pointer rests on it. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_NOC_PANEL (sp_noc_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpNocPanel, sp_noc_panel, SP, NOC_PANEL, SpPanel)

GtkWidget *sp_noc_panel_new (SpViewState *state);

/* Whether it may have anything to offer. Show it only then. */
gboolean sp_noc_panel_applies (SpViewState *state);
