/* The keys of a sweep and their values, a line for each. */
#pragma once

#include <gtk/gtk.h>

#include "model/sweep/sp-sweep.h"

#define SP_TYPE_SWEEP_FORM (sp_sweep_form_get_type ())

G_DECLARE_FINAL_TYPE (SpSweepForm, sp_sweep_form, SP, SWEEP_FORM, GtkBox)

/* Adds a line that offers the keys of @document's target and generator, and starts with a likely one. */
void sp_sweep_form_add_line (SpSweepForm *self, SpDocument *document);

/* On failure, the keyboard goes to the line at fault. */
gboolean sp_sweep_form_read (SpSweepForm *self, SpSweep *sweep, GPtrArray *notices, GError **error);
