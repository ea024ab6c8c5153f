#pragma once

#include <glib.h>

G_BEGIN_DECLS

GVariant *sp_value_from_json (const char *json, GError **error);
char *sp_value_to_json (GVariant *value, GError **error);
double sp_value_get_number (GVariant *value);

G_END_DECLS
