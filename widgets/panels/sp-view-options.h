/* A popover, for a GtkMenuButton, that chooses what colours links and tasks, and which phase, NoC and kinds
 * of traffic are shown. */
#pragma once

#include <adwaita.h>

#include "widgets/sp-view-state.h"

#define SP_TYPE_VIEW_OPTIONS (sp_view_options_get_type ())

G_DECLARE_FINAL_TYPE (SpViewOptions, sp_view_options, SP, VIEW_OPTIONS, GtkPopover)

GtkWidget *sp_view_options_new (SpViewState *state);
