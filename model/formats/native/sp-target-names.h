/* The built-in targets, and shorthands such as mesh:8x8. */
#pragma once

#include "model/target/sp-target-private.h"

/* The built-in names, sorted. Load one for sp_target_dup_description(). */
GStrv sp_target_list_built_in (void);

/* Whether @name is built in, or starts as a shorthand does. */
gboolean sp_target_is_named (const char *name);

SpTarget *sp_target_load_named (const char *name, GError **error);
