#pragma once

#include <glib.h>

G_BEGIN_DECLS

GVariant *sp_value_from_json (const char *json, GError **error);
double sp_value_get_number (GVariant *value);
char *sp_find_nearest_name (const char *word, const char *const *names);

G_END_DECLS
