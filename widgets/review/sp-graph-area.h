/* Shows a laid-out diagram, and shares the selection. Its cursor is the node that was last clicked or
 * stepped to. Its keys and double clicks activate "graph.unfold", "graph.fold" and "graph.fit".
 *
 * Signals:
 *   "cursor-changed" */
#pragma once

#include <gtk/gtk.h>

#include "widgets/draw/diagram/sp-diagram-layout.h"
#include "widgets/sp-view-state.h"

#define SP_TYPE_GRAPH_AREA (sp_graph_area_get_type ())

G_DECLARE_FINAL_TYPE (SpGraphArea, sp_graph_area, SP, GRAPH_AREA, GtkWidget)

SpGraphArea *sp_graph_area_new (SpViewState *state);

/* Takes @layout, which is of the document's workload, or NULL. The cursor stays with its first task. */
void sp_graph_area_set_layout (SpGraphArea *self, SpDiagramLayout *layout);
const SpDiagramLayout *sp_graph_area_get_layout (SpGraphArea *self);

/* A node, or SP_NO_INDEX. */
guint sp_graph_area_get_cursor (SpGraphArea *self);

const SpPen *sp_graph_area_get_pen (SpGraphArea *self);
void sp_graph_area_fit (SpGraphArea *self);

/* In the widget's pixels. */
SpBox sp_graph_area_get_box (SpGraphArea *self, guint node);
