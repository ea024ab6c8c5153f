/* What is selected: tasks with their flows, a flow, a link with its flows by share, or a collective. With
 * nothing selected it shows the document: its assumptions, matmuls, collectives and groups. Above those facts
 * are the controls that edit it: its fields, its NoC, and a matmul's sharing.
 *
 * It has its own margins and does not scroll: put it in a GtkScrolledWindow. */
#pragma once

#include "widgets/parts/sp-panel.h"

#define SP_TYPE_INSPECTOR (sp_inspector_get_type ())

G_DECLARE_FINAL_TYPE (SpInspector, sp_inspector, SP, INSPECTOR, SpPanel)

GtkWidget *sp_inspector_new (SpViewState *state);
