/* Asks for the options of a generator and for a target, and makes a document of them. Show it with
 * gtk_window_present(); it destroys itself.
 *
 * Signals:
 *   "created" (SpDocument *): take a reference to keep it */
#pragma once

#include <adwaita.h>

#include "model/generators/sp-generator.h"

#define SP_TYPE_GENERATOR_DIALOG (sp_generator_dialog_get_type ())

G_DECLARE_FINAL_TYPE (SpGeneratorDialog, sp_generator_dialog, SP, GENERATOR_DIALOG, AdwWindow)

GtkWidget *sp_generator_dialog_new (GtkWindow *parent, const SpGenerator *generator);
