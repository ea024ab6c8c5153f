#include "model/io/sp-json-place.h"

#include <glib/gi18n-lib.h>

static void
append_path (GString *text, const SpJsonPlace *self)
{
  if (self->parent == NULL)
    return;

  append_path (text, self->parent);
  if (self->key == NULL)
    g_string_append_printf (text, "[%u]", self->index);
  else
    g_string_append_printf (text, text->len > 0 ? ".%s" : "%s", self->key);
}

gboolean
sp_json_place_failed (const SpJsonPlace *self)
{
  return *self->error != NULL;
}

void
sp_json_place_fail (const SpJsonPlace *self, SpError code, const char *format, ...)
{
  g_autoptr (GString) path = g_string_new (NULL);
  va_list arguments;

  if (sp_json_place_failed (self))
    return;

  va_start (arguments, format);
  *self->error = g_error_new_valist (SP_ERROR, (int) code, format, arguments);
  va_end (arguments);

  append_path (path, self);
  if (path->len > 0)
    g_prefix_error (self->error, _ ("at %s: "), path->str);
}

static gboolean
holds (const SpJsonPlace *self, JsonNodeType type)
{
  if (self->node != NULL && JSON_NODE_TYPE (self->node) != type)
    sp_json_place_fail (self, SP_ERROR_INVALID, "%s",
                        type == JSON_NODE_ARRAY ? _ ("expected a list") : _ ("expected an object"));

  return self->node != NULL && !sp_json_place_failed (self);
}

static JsonNode *
unless_null (JsonNode *node)
{
  return node != NULL && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

SpJsonPlace
sp_json_place_find (const SpJsonPlace *object, const char *key)
{
  JsonNode *node = holds (object, JSON_NODE_OBJECT) ? sp_json_tree_get_member (object->node, key) : NULL;

  return (SpJsonPlace){ .node = unless_null (node), .error = object->error, .parent = object, .key = key };
}

SpJsonPlace
sp_json_place_require (const SpJsonPlace *object, const char *key)
{
  SpJsonPlace member = sp_json_place_find (object, key);

  if (member.node == NULL)
    sp_json_place_fail (object, SP_ERROR_INVALID, _ ("the key “%s” is missing"), key);

  return member;
}

SpJsonPlace
sp_json_place_get_element (const SpJsonPlace *list, guint index)
{
  JsonNode *node = holds (list, JSON_NODE_ARRAY) ? sp_json_tree_get_element (list->node, index) : NULL;

  return (SpJsonPlace){ .node = node, .error = list->error, .parent = list, .index = index };
}

gboolean
sp_json_place_next_element (const SpJsonPlace *list, SpJsonPlace *child)
{
  *child = sp_json_place_get_element (list, child->parent != NULL ? child->index + 1 : 0);
  return child->node != NULL;
}

gboolean
sp_json_place_next_member (const SpJsonPlace *object, SpJsonPlace *child)
{
  if (!holds (object, JSON_NODE_OBJECT))
    return FALSE;

  if (child->parent == NULL)
    json_object_iter_init_ordered (&child->members, json_node_get_object (object->node));
  child->parent = object;
  child->error = object->error;
  return json_object_iter_next_ordered (&child->members, &child->key, &child->node);
}

guint
sp_json_place_read_uint (const SpJsonPlace *self, guint max)
{
  guint64 value = 0;

  if (self->node != NULL && !sp_json_tree_get_uint (self->node, max, &value))
    sp_json_place_fail (self, SP_ERROR_INVALID, _ ("expected a whole number from 0 to %u"), max);

  return (guint) value;
}
