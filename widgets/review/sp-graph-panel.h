/* The program as a graph, which a worker lays out whenever the workload or the folding changes. */
#pragma once

#include "model/diagram/sp-diagram.h"
#include "widgets/parts/sp-panel.h"

#define SP_TYPE_GRAPH_PANEL (sp_graph_panel_get_type ())

G_DECLARE_FINAL_TYPE (SpGraphPanel, sp_graph_panel, SP, GRAPH_PANEL, SpPanel)

GtkWidget *sp_graph_panel_new (SpViewState *state);

/* For sp_diagram_new() to give the same graph; it may be NULL. */
GArray *sp_graph_panel_dup_folding (SpGraphPanel *self, SpFoldBy *by);
