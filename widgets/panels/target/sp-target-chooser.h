/* An entry for a target's name, shorthand or path, with a menu of the built-in targets and a file chooser.
 * Targets are loaded on a worker.
 *
 * Signals:
 *   "chosen" (SpTarget *)
 *   "refused" (const char *): why not
 *   "notice" (const char *): what the reader of a chosen target skipped or doubted */
#pragma once

#include <gtk/gtk.h>

#include "model/include/sp-target.h"

#define SP_TYPE_TARGET_CHOOSER (sp_target_chooser_get_type ())

G_DECLARE_FINAL_TYPE (SpTargetChooser, sp_target_chooser, SP, TARGET_CHOOSER, GtkBox)

/* Shows the name of the target in use. */
void sp_target_chooser_show (SpTargetChooser *self, const SpTarget *target);

/* Loads a name that was typed but not entered. FALSE if there is none, and no load is under way. */
gboolean sp_target_chooser_flush (SpTargetChooser *self);

/* The built-in targets, with their sizes. Each item activates @action with its target's name. */
GMenuModel *sp_target_menu_new (const char *action);
