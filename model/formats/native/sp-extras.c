/* Kept keys are a tree, { scope: { key: its JSON text } }, so that numbers and escapes stay as they were
 * written. An `extra` string is that tree as JSON: a million flows could not each afford a tree. */
#include "model/formats/native/sp-extras.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/io/sp-json-strict.h"

#define MAX_NOTICES 10

struct _SpExtrasReader
{
  JsonObject *scopes; /* or NULL */
  GPtrArray *notices;
  GHashTable *judged; /* the keys that have been compared with a table, so that each is doubted once */
  guint n_notices;
  gboolean is_old;
};

SpExtrasReader *
sp_extras_reader_new (GPtrArray *notices)
{
  SpExtrasReader *self = g_new0 (SpExtrasReader, 1);

  self->notices = notices;
  self->judged = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
sp_extras_reader_free (SpExtrasReader *self)
{
  g_clear_pointer (&self->scopes, json_object_unref);
  g_hash_table_unref (self->judged);
  g_free (self);
}

static void
doubt_spelling (SpExtrasReader *self, SpJsonReader *json, const char *const *known)
{
  const char *key = sp_json_get_key (json);
  const char *nearest;
  g_autofree char *path = NULL;

  if (self->notices == NULL || self->n_notices == MAX_NOTICES
      || !g_hash_table_add (self->judged, g_strconcat (known[0], " ", key, NULL)))
    return;

  nearest = sp_spelling_find_nearest (key, known, -1);
  if (nearest == NULL || g_str_equal (nearest, key))
    return;

  path = sp_json_get_path (json);
  self->n_notices++;
  g_ptr_array_add (
      self->notices,
      g_strdup_printf (_ ("The key %s is unknown and has no effect; did you mean “%s”?"), path, nearest));
}

static void
refuse_key (SpJsonReader *json, const char *const *known)
{
  /* Siteplan writes these itself, but they change no cost. */
  static const char *const notes[] = { "description", "sources", "generated", NULL };
  const char *key = sp_json_get_key (json);
  g_autofree char *suggestion = sp_spelling_suggest (sp_spelling_find_nearest (key, known, -1));

  if (g_strv_contains (notes, key))
    return;

  if (g_strv_contains (known, key))
    sp_json_fail (json, SP_ERROR_INVALID, _ ("the value is of the wrong kind"));
  else
    sp_json_fail (json, SP_ERROR_INVALID, _ ("there is no such key%s"), suggestion);
}

void
sp_extras_keep (SpExtrasReader *self, SpJsonReader *json, const char *scope, const char *const *known)
{
  if (self == NULL)
    {
      sp_json_skip (json);
      return;
    }

  g_autofree char *key = g_strdup (sp_json_get_key (json));
  g_autoptr (GString) text = g_string_new (NULL);

  if (sp_json_is_strict_here (json))
    refuse_key (json, known);
  doubt_spelling (self, json, known);
  sp_json_read_raw (json, text);
  sp_extras_add (self, scope, key, text->str);
}

void
sp_extras_reader_set_old (SpExtrasReader *self)
{
  self->is_old = TRUE;
}

gboolean
sp_extras_keep_if_old (SpExtrasReader *self, SpJsonReader *json, const char *scope)
{
  if (!self->is_old || sp_json_is_strict_here (json))
    return FALSE;

  g_autofree char *key = g_strconcat (SP_OLD_KEY_PREFIX, sp_json_get_key (json), NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  sp_json_read_raw (json, text);
  sp_extras_add (self, scope, key, text->str);
  return TRUE;
}

static const char *
describe_kind (SpJsonKind kind)
{
  if (kind == SP_JSON_BOOLEAN)
    return _ ("true or false");
  if (kind == SP_JSON_NUMBER)
    return _ ("a number");
  if (kind == SP_JSON_ARRAY)
    return _ ("a list");

  return kind == SP_JSON_STRING ? _ ("text in double quotes") : _ ("an object");
}

gboolean
sp_extras_keep_inner_unless (SpExtrasReader *self,
                             SpJsonReader *json,
                             const char *scope,
                             SpJsonKind kind,
                             const char *const *known)
{
  if (sp_extras_keep_if_old (self, json, scope))
    return TRUE;
  if (sp_json_peek (json) == kind)
    return FALSE;

  if (sp_json_is_strict_here (json))
    sp_json_fail_expected (json, describe_kind (kind));
  if (self->notices != NULL
      && g_hash_table_add (self->judged, g_strconcat (known[0], " ", sp_json_get_key (json), NULL)))
    {
      g_autofree char *path = sp_json_get_path (json);

      g_ptr_array_add (self->notices,
                       g_strdup_printf (_ ("The key %s has no effect, as its value is not %s."), path,
                                        describe_kind (kind)));
    }

  sp_extras_keep (self, json, scope, known);
  return TRUE;
}

gboolean
sp_extras_keep_unless (SpExtrasReader *self, SpJsonReader *json, SpJsonKind kind, const char *const *known)
{
  return sp_extras_keep_inner_unless (self, json, "", kind, known);
}

void
sp_extras_add (SpExtrasReader *self, const char *scope, const char *key, const char *text)
{
  if (self->scopes == NULL)
    self->scopes = json_object_new ();
  if (!json_object_has_member (self->scopes, scope))
    json_object_set_object_member (self->scopes, scope, json_object_new ());

  json_object_set_string_member (json_object_get_object_member (self->scopes, scope), key, text);
}

void
sp_extras_drop (SpExtrasReader *self, const char *scope)
{
  if (self->scopes != NULL)
    json_object_remove_member (self->scopes, scope);
}

char *
sp_extras_take (SpExtrasReader *self)
{
  if (self->scopes == NULL)
    return NULL;

  g_autoptr (JsonNode) tree = json_node_new (JSON_NODE_OBJECT);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  json_node_take_object (tree, g_steal_pointer (&self->scopes));
  sp_json_write_tree (json, NULL, tree);
  return g_strdup (sp_json_writer_get_text (json));
}

JsonNode *
sp_extras_parse (const char *extra)
{
  return extra != NULL ? sp_json_parse_tree (extra) : NULL;
}

char *
sp_extras_replace (const char *extra, const char *key, const char *text)
{
  g_autoptr (SpExtrasReader) self = sp_extras_reader_new (NULL);
  g_autoptr (JsonNode) tree = sp_extras_parse (extra);

  self->scopes = tree != NULL ? json_node_dup_object (tree) : NULL;
  sp_extras_add (self, "", key, text);
  return sp_extras_take (self);
}

gboolean
sp_extras_have (JsonNode *self, const char *scope)
{
  return sp_json_tree_get_member (self, scope) != NULL;
}

const char *
sp_extras_find (JsonNode *self, const char *scope, const char *key)
{
  return sp_json_tree_get_string (sp_json_tree_get_member (sp_json_tree_get_member (self, scope), key));
}

/* An edit may state what a key was kept for, as when "failed": "no" fails, and no key may appear twice. */
static char *
choose_key (JsonObject *kept, const char *key, const SpJsonWriter *json)
{
  GString *chosen = g_string_new (key);

  if (sp_json_writer_has_key (json, key))
    while (json_object_has_member (kept, chosen->str))
      g_string_prepend (chosen, SP_OLD_KEY_PREFIX);

  return g_string_free (chosen, FALSE);
}

static void
write_kept (JsonObject *kept, SpJsonWriter *json)
{
  g_autoptr (GList) keys = json_object_get_members (kept);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new_with_free_func (g_free);
  guint n_written = 0;

  /* Chosen first, while the object has few keys to search. */
  for (const GList *key = keys; key != NULL; key = key->next)
    g_ptr_array_add (chosen, choose_key (kept, key->data, json));
  for (const GList *key = keys; key != NULL; key = key->next)
    sp_json_write_raw (json, chosen->pdata[n_written++], json_object_get_string_member (kept, key->data));
}

void
sp_extras_close_object (JsonNode *self, const char *scope, SpJsonWriter *json)
{
  JsonNode *kept = sp_json_tree_get_member (self, scope);

  if (kept != NULL)
    write_kept (json_node_get_object (kept), json);
  sp_json_close (json);
}

SpScope
sp_scope_of_element (const char *list, guint index)
{
  SpScope scope;

  g_snprintf (scope.text, sizeof scope.text, "%s.%u", list, index);
  return scope;
}
