/* One line of plain text over the canvas, for a few seconds. The next replaces it at once, and the pointer
 * passes through it. AdwToasts queue instead, and libadwaita 1.2 crashes if one ends while it slides in. */
#pragma once

#include <adwaita.h>

#define SP_TYPE_TOAST (sp_toast_get_type ())

G_DECLARE_FINAL_TYPE (SpToast, sp_toast, SP, TOAST, AdwBin)

void sp_toast_show (SpToast *self, const char *text);
