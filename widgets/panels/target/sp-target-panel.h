/* Chooses another target, by name, shorthand or file, or changes the present one. Each change is one undo
 * step; a refused one is explained and changes nothing.
 *
 * It fits a sidebar about 300 px wide, has its own margins and does not scroll. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_TARGET_PANEL (sp_target_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpTargetPanel, sp_target_panel, SP, TARGET_PANEL, SpPanel)

GtkWidget *sp_target_panel_new (SpViewState *state);
