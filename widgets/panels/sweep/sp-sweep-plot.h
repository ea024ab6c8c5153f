/* The plot of a sweep. A click on a point emits "chosen" (guint: its row). */
#pragma once

#include <gtk/gtk.h>

#include "widgets/draw/sweep/sp-plot.h"

#define SP_TYPE_SWEEP_PLOT (sp_sweep_plot_get_type ())

G_DECLARE_FINAL_TYPE (SpSweepPlot, sp_sweep_plot, SP, SWEEP_PLOT, GtkWidget)

SpSweepPlot *sp_sweep_plot_new (SpSweep *sweep);
const SpPlot *sp_sweep_plot_get_plot (SpSweepPlot *self);

/* Rings the point of @row, while the pointer is on no other. */
void sp_sweep_plot_mark (SpSweepPlot *self, guint row);
