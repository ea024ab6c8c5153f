/* The time by cause, its limit, and edits that would save some, each with a button that makes it. It is
 * worked out on a worker, and again after each step. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_WHY_PANEL (sp_why_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpWhyPanel, sp_why_panel, SP, WHY_PANEL, SpPanel)

GtkWidget *sp_why_panel_new (SpViewState *state);
