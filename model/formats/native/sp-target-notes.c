/* A target's description and sources, which it carries among its kept keys. */
#include "model/formats/native/sp-extras.h"
#include "model/formats/native/sp-target-json.h"

static JsonNode *
parse_note (const SpTarget *self, const char *key)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (self->stated.extra);
  const char *text = sp_extras_find (extras, "", key);

  return sp_json_parse_tree (text != NULL ? text : "null");
}

char *
sp_target_dup_description (const SpTarget *self)
{
  g_autoptr (JsonNode) description = parse_note (self, "description");

  return g_strdup (sp_json_tree_get_string (description));
}

static void
add_sources (GStrvBuilder *sources, const char *subject, JsonNode *node)
{
  if (sp_json_tree_get_string (node) != NULL)
    g_strv_builder_add_many (sources, subject, sp_json_tree_get_string (node), NULL);
  for (guint i = 0; i < sp_json_tree_get_length (node); i++)
    add_sources (sources, subject, sp_json_tree_get_element (node, i));
}

GStrv
sp_target_dup_sources (const SpTarget *self)
{
  g_autoptr (JsonNode) note = parse_note (self, "sources");
  g_autoptr (GList) subjects
      = JSON_NODE_HOLDS_OBJECT (note) ? json_object_get_members (json_node_get_object (note)) : NULL;
  g_autoptr (GStrvBuilder) sources = g_strv_builder_new ();

  for (const GList *subject = subjects; subject != NULL; subject = subject->next)
    add_sources (sources, subject->data, sp_json_tree_get_member (note, subject->data));

  return g_strv_builder_end (sources);
}
