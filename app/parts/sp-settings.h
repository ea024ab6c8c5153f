/* What the editor remembers from one run to the next. */
#pragma once

#include <gio/gio.h>

/* The schema is looked for beside the program, which is where a build folder has it, then under the
 * installation prefix, then wherever the system keeps schemas. */
GSettings *sp_settings_new (GError **error);

void sp_settings_add_recent_file (GSettings *settings, GFile *file);
