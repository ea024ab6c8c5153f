/* The plot of a sweep above its table. Either emits "chosen" (guint: a row). */
#pragma once

#include <adwaita.h>

#include "model/sweep/sp-sweep.h"

#define SP_TYPE_SWEEP_RESULTS (sp_sweep_results_get_type ())

G_DECLARE_FINAL_TYPE (SpSweepResults, sp_sweep_results, SP, SWEEP_RESULTS, AdwBin)

GtkWidget *sp_sweep_results_new (SpSweep *sweep);
