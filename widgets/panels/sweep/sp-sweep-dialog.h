/* Runs sweeps of a document as it then is. Closing it stops a run, and only hides it. It emits "chosen"
 * (guint: a row to open) and "save" (gboolean: the plot, and not the table). */
#pragma once

#include <adwaita.h>

#include "model/sweep/sp-sweep.h"

#define SP_TYPE_SWEEP_DIALOG (sp_sweep_dialog_get_type ())

G_DECLARE_FINAL_TYPE (SpSweepDialog, sp_sweep_dialog, SP, SWEEP_DIALOG, AdwWindow)

SpSweepDialog *sp_sweep_dialog_new (GtkWindow *parent, SpDocument *document, const char *name);
SpDocument *sp_sweep_dialog_get_document (SpSweepDialog *self);

/* The one on show, or NULL. */
SpSweep *sp_sweep_dialog_get_sweep (SpSweepDialog *self);
