/* Adds a constraint to the selection, or to every group, and lists those of the document for removing. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_CONSTRAINTS_PANEL (sp_constraints_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpConstraintsPanel, sp_constraints_panel, SP, CONSTRAINTS_PANEL, SpPanel)

GtkWidget *sp_constraints_panel_new (SpViewState *state);
