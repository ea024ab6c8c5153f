/* Asks for the shape, grid, sharing and chips of a matmul, and makes a document of it. Show it with
 * gtk_window_present(); it destroys itself.
 *
 * Signals:
 *   "created" (SpDocument *): take a reference to keep it */
#pragma once

#include <adwaita.h>

#include "model/include/sp-document.h"

#define SP_TYPE_MATMUL_DIALOG (sp_matmul_dialog_get_type ())

G_DECLARE_FINAL_TYPE (SpMatmulDialog, sp_matmul_dialog, SP, MATMUL_DIALOG, AdwWindow)

GtkWidget *sp_matmul_dialog_new (GtkWindow *parent);
