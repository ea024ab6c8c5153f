#include "model/io/sp-json-tree.h"

#include "model/io/sp-json-reader-private.h"
#include "model/io/sp-number.h"

static void
init_number (JsonNode *node, const char *text)
{
  guint64 magnitude;
  gboolean is_negative;

  if (sp_number_parse_whole (text, &magnitude, &is_negative) == SP_NUMBER_WHOLE && magnitude <= G_MAXINT64)
    json_node_init_int (node, is_negative ? -(gint64) magnitude : (gint64) magnitude);
  else
    json_node_init_double (node, g_ascii_strtod (text, NULL));
}

static void
init_array (JsonNode *node, SpJsonReader *json)
{
  g_autoptr (JsonArray) array = json_array_new ();

  for (sp_json_begin_array (json); sp_json_next_element (json);)
    json_array_add_element (array, sp_json_read_tree (json));
  json_node_init_array (node, array);
}

static void
init_object (JsonNode *node, SpJsonReader *json)
{
  g_autoptr (JsonObject) object = json_object_new ();

  for (sp_json_begin_object (json); sp_json_next_key (json) != NULL;)
    {
      g_autofree char *key = g_strdup (sp_json_get_key (json));

      json_object_set_member (object, key, sp_json_read_tree (json));
    }
  json_node_init_object (node, object);
}

JsonNode *
sp_json_read_tree (SpJsonReader *json)
{
  JsonNode *node = json_node_new (JSON_NODE_NULL);

  switch (sp_json_peek (json))
    {
    case SP_JSON_BOOLEAN:
      json_node_init_boolean (node, sp_json_read_boolean (json));
      break;
    case SP_JSON_NUMBER:
      init_number (node, sp_json_take (json));
      break;
    case SP_JSON_STRING:
      json_node_init_string (node, sp_json_take (json));
      break;
    case SP_JSON_ARRAY:
      init_array (node, json);
      break;
    case SP_JSON_OBJECT:
      init_object (node, json);
      break;
    default:
      sp_json_skip (json);
    }

  return node;
}

JsonNode *
sp_json_parse_tree (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (bytes, NULL, NULL);

  return sp_json_read_tree (json);
}

static void
write_object (SpJsonWriter *json, const char *key, JsonObject *object)
{
  JsonObjectIter members;
  const char *name;
  JsonNode *member;

  sp_json_open_object (json, key, SP_JSON_COMPACT);
  for (json_object_iter_init_ordered (&members, object);
       json_object_iter_next_ordered (&members, &name, &member);)
    sp_json_write_tree (json, name, member);
  sp_json_close (json);
}

void
sp_json_write_tree (SpJsonWriter *json, const char *key, JsonNode *node)
{
  GType type = json_node_get_value_type (node);

  if (JSON_NODE_HOLDS_OBJECT (node))
    write_object (json, key, json_node_get_object (node));
  else if (JSON_NODE_HOLDS_ARRAY (node))
    {
      sp_json_open_array (json, key, SP_JSON_COMPACT);
      for (guint i = 0; i < sp_json_tree_get_length (node); i++)
        sp_json_write_tree (json, NULL, sp_json_tree_get_element (node, i));
      sp_json_close (json);
    }
  else if (type == G_TYPE_INT64)
    sp_json_write_int (json, key, json_node_get_int (node));
  else if (type == G_TYPE_DOUBLE)
    sp_json_write_double (json, key, json_node_get_double (node));
  else if (type == G_TYPE_BOOLEAN)
    sp_json_write_boolean (json, key, json_node_get_boolean (node));
  else
    sp_json_write_string (json, key, sp_json_tree_get_string (node));
}

JsonNode *
sp_json_tree_get_member (JsonNode *node, const char *key)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node)
             ? json_object_get_member (json_node_get_object (node), key)
             : NULL;
}

guint
sp_json_tree_get_length (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_array_get_length (json_node_get_array (node))
                                                      : 0;
}

JsonNode *
sp_json_tree_get_element (JsonNode *node, guint index)
{
  return index < sp_json_tree_get_length (node) ? json_array_get_element (json_node_get_array (node), index)
                                                : NULL;
}

const char *
sp_json_tree_get_string (JsonNode *node)
{
  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING ? json_node_get_string (node)
                                                                          : NULL;
}

gboolean
sp_json_tree_get_uint (JsonNode *node, guint64 max, guint64 *value)
{
  gint64 number
      = node != NULL && json_node_get_value_type (node) == G_TYPE_INT64 ? json_node_get_int (node) : -1;
  gboolean fits = number >= 0 && (guint64) number <= max;

  *value = fits ? (guint64) number : 0;
  return fits;
}
