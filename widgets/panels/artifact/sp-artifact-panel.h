/* Reviews a compiler artifact: the selected site, or the whole program. It scrolls by itself, so give it the
 * sidebar's full height. Show it while sp_document_is_artifact(). */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_ARTIFACT_PANEL (sp_artifact_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpArtifactPanel, sp_artifact_panel, SP, ARTIFACT_PANEL, SpPanel)

GtkWidget *sp_artifact_panel_new (SpViewState *state);
