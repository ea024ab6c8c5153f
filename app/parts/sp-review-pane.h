/* Beside the canvas: the graph above the remarks. Each is made when it is first shown, and the pane hides
 * itself while it has neither.
 *
 * Properties: "show-graph", "show-remarks" */
#pragma once

#include <adwaita.h>

#include "model/diagram/sp-diagram.h"
#include "widgets/sp-view-state.h"

#define SP_TYPE_REVIEW_PANE (sp_review_pane_get_type ())

G_DECLARE_FINAL_TYPE (SpReviewPane, sp_review_pane, SP, REVIEW_PANE, AdwBin)

/* @state may be NULL. */
void sp_review_pane_set_state (SpReviewPane *self, SpViewState *state);

/* As sp_graph_panel_dup_folding(), or the defaults if the graph was never shown. */
GArray *sp_review_pane_dup_folding (SpReviewPane *self, SpFoldBy *by);
