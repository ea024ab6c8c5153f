/* A place in JSON text, spelt as errors spell it: "flows[2].bytes". Its steps are keys and positions. */
#pragma once

#include <glib.h>

/* NULL if @text is no path. The position of "[]" is the empty step. */
GStrv sp_path_parse (const char *text, GError **error);

/* FALSE if @step is no position. */
gboolean sp_path_get_position (const char *step, guint *position);

/* NULL if there is nothing there; @n_found then has how many steps led to an object, or else G_MAXUINT. */
GVariant *sp_path_find (const char *const *steps, const char *json, guint *n_found);

/* Returns FALSE. */
gboolean sp_path_fail (const char *text, GError **error);

/* @json with the JSON @value at @steps, or without what is there if that is NULL. @spelling gets the path,
 * with the position that "[]" came to. NULL if the steps lead nowhere. */
char *sp_path_replace (const char *const *steps, const char *json, const char *value, GString *spelling);
