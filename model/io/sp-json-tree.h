/* json-glib trees for the small parts of a file. They are read and written here, as json-glib's own parser
 * misreads large integers and its generator can write invalid JSON. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/io/sp-json-reader.h"
#include "model/io/sp-json-writer.h"

/* The next value; never NULL, but meaningless if @json has failed. A number is an integer if it is whole and
 * fits a gint64, and otherwise a double. A string ends at its first NUL. */
JsonNode *sp_json_read_tree (SpJsonReader *json);

/* The same for text that is known to be JSON. */
JsonNode *sp_json_parse_tree (const char *text);

void sp_json_write_tree (SpJsonWriter *json, const char *key, JsonNode *node);

/* Each takes any node, or NULL, and gives NULL, 0 or FALSE if it is not of the right kind. */
JsonNode *sp_json_tree_get_member (JsonNode *node, const char *key);
guint sp_json_tree_get_length (JsonNode *node);
JsonNode *sp_json_tree_get_element (JsonNode *node, guint index);
const char *sp_json_tree_get_string (JsonNode *node);
gboolean sp_json_tree_get_uint (JsonNode *node, guint64 max, guint64 *value);
