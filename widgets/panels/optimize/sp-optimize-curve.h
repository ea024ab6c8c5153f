/* The best cost so far against the progress of a run: a staircase that only falls. */
#pragma once

#include <gtk/gtk.h>

#define SP_TYPE_OPTIMIZE_CURVE (sp_optimize_curve_get_type ())

G_DECLARE_FINAL_TYPE (SpOptimizeCurve, sp_optimize_curve, SP, OPTIMIZE_CURVE, GtkWidget)

void sp_optimize_curve_clear (SpOptimizeCurve *self);
gboolean sp_optimize_curve_is_empty (SpOptimizeCurve *self);

/* Extends the curve to @progress, from 0 to 1, where it comes to @value. */
void sp_optimize_curve_add (SpOptimizeCurve *self, double progress, double value);
