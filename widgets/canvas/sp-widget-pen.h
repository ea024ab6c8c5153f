#pragma once

#include <gtk/gtk.h>

#include "widgets/draw/paint/sp-pen.h"

/* Replaces @pen, which may be NULL, unless it has the style and the font of @widget. Returns whether it did.
 */
gboolean sp_widget_update_pen (GtkWidget *widget, SpPen **pen);
