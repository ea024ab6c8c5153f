/* The list of remarks. Its buttons use "win.add-remark", and "win.edit-remark" and "win.delete-remark" with
 * an index. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_REMARKS_PANEL (sp_remarks_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpRemarksPanel, sp_remarks_panel, SP, REMARKS_PANEL, SpPanel)

GtkWidget *sp_remarks_panel_new (SpViewState *state);
