/* The line under the canvas: the tables' switch, the count of problems, the site under the pointer, the view
 * options and the zoom. */
#pragma once

#include <adwaita.h>

#include "widgets/canvas/sp-canvas.h"

#define SP_TYPE_STATUS_LINE (sp_status_line_get_type ())

G_DECLARE_FINAL_TYPE (SpStatusLine, sp_status_line, SP, STATUS_LINE, GtkBox)

GtkWidget *sp_status_line_new (SpViewState *state, SpCanvas *canvas);
