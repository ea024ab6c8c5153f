/* The memory traffic and the time under each operand sharing, as buttons that switch between them. They
 * stand for the matmul of the first selected task or, with nothing selected, for all matmuls. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_SHARING_PANEL (sp_sharing_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpSharingPanel, sp_sharing_panel, SP, SHARING_PANEL, SpPanel)

GtkWidget *sp_sharing_panel_new (SpViewState *state);

/* Whether there is a matmul to show. */
gboolean sp_sharing_panel_applies (SpViewState *state);
