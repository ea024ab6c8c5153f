/* Lists the operations of a profiler's folder, and fills in their times one by one.
 *
 * Signals:
 *   "chosen" (GFile *file): the dialog then closes */
#pragma once

#include <adwaita.h>

#include "model/include/sp-target.h"

#define SP_TYPE_OPERATIONS_DIALOG (sp_operations_dialog_get_type ())

G_DECLARE_FINAL_TYPE (SpOperationsDialog, sp_operations_dialog, SP, OPERATIONS_DIALOG, AdwWindow)

/* @operations are SpOperations. They are estimated on @target, unless that is NULL. */
GtkWindow *sp_operations_dialog_new (GtkWindow *parent,
                                     const char *folder_name,
                                     GPtrArray *operations,
                                     SpTarget *target);
