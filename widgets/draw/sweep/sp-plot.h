/* The plot of a sweep that has run, for the screen and for files. Lengths are pixels. */
#pragma once

#include "model/sweep/sp-sweep.h"
#include "widgets/draw/paint/sp-pen.h"
#include "widgets/draw/sp-picture.h"

#define SP_NO_ROW G_MAXUINT

typedef struct _SpPlot SpPlot;

SpPlot *sp_plot_new (SpSweep *sweep);
void sp_plot_free (SpPlot *self);

/* Whether it shows tokens per second, and not time. */
gboolean sp_plot_has_tokens (const SpPlot *self);

/* Fills @box, and rings the point of @marked, which may be SP_NO_ROW. */
void sp_plot_paint (SpPlot *self, SpPen *pen, SpBox box, guint marked);

/* These two are of the last painting. The first gives SP_NO_ROW unless a point is near. */
guint sp_plot_pick (const SpPlot *self, SpPoint at);
SpPoint sp_plot_locate (const SpPlot *self, guint row);

/* The bytes of a file, with a title. */
GBytes *sp_plot_render (SpSweep *sweep, SpPictureFormat format, gboolean dark, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpPlot, sp_plot_free)
