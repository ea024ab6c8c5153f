/* Changes a target by the keys of its file. The reader judges the result, so no key is listed here. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/target/sp-target-private.h"

/* Dots lead into objects, and into every element of a list, or into one if a number follows. */
typedef struct
{
  const char *key;
  const char *value; /* as typed */
} SpTargetChange;

/* A number, a size such as "2 MiB", true, false or other JSON; anything else is text. */
JsonNode *sp_target_change_parse_value (const char *text);

/* A change inside a list that @self lacks, such as the cables of one chip, does nothing. */
SpTarget *
sp_target_change (const SpTarget *self, const SpTargetChange *changes, guint n_changes, GError **error);

/* Fails if @change would do nothing: its key is unknown, takes another kind of value, or leads nowhere on
 * this target, which is SP_ERROR_UNSUPPORTED. */
gboolean sp_target_change_check_effect (const SpTarget *self, const SpTargetChange *change, GError **error);

/* The keys of @self that hold a number, a word or a flag, each followed by values to try for it. */
GStrv sp_target_change_list_suggestions (const SpTarget *self);
