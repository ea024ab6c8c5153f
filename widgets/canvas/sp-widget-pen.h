#pragma once

#include <gtk/gtk.h>

#include "widgets/draw/paint/sp-pen.h"

/* Replaces @pen, which may be NULL, unless it has the style and the font of @widget. Returns whether it did.
 */
gboolean sp_widget_update_pen (GtkWidget *widget, SpPen **pen);

/* Between these, @pen paints the whole widget over its background. That goes into an image, since GTK would
 * replay all the shapes in each frame of a drag on the canvas. */
void sp_widget_begin_image (GtkWidget *widget, SpPen **pen);
void sp_widget_end_image (GtkWidget *widget, SpPen *pen, GtkSnapshot *snapshot);
