#include "model/sweep/sp-target-change.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"
#include "model/base/sp-typed-numbers.h"
#include "model/formats/native/sp-target-json.h"
#include "model/io/sp-json-tree.h"
#include "model/io/sp-number.h"
#include "model/target/sp-target-edit.h"

JsonNode *
sp_target_change_parse_value (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (bytes, NULL, NULL);
  g_autoptr (JsonNode) node = sp_json_read_tree (json);
  char *end;
  double number = g_ascii_strtod (text, &end);
  guint64 size;

  if (sp_json_reader_finish (json, NULL))
    return g_steal_pointer (&node);
  if (*end == '\0' && isfinite (number))
    return json_node_init_double (json_node_alloc (), number);
  if (sp_parse_size (text, &size, NULL))
    return json_node_init_double (json_node_alloc (), (double) size);
  if (g_ascii_strcasecmp (text, "true") == 0 || g_ascii_strcasecmp (text, "false") == 0)
    return json_node_init_boolean (json_node_alloc (), g_ascii_tolower (*text) == 't');

  return json_node_init_string (json_node_alloc (), text);
}

static guint set_in_tree (JsonNode *node, char **path, const char *value);

static guint
set_in_list (JsonNode *list, char **path, const char *value)
{
  guint length = sp_json_tree_get_length (list);
  guint n_set = 0;
  guint64 index;

  if (g_ascii_string_to_unsigned (*path, 10, 0, G_MAXUINT, &index, NULL))
    return index < length ? set_in_tree (sp_json_tree_get_element (list, (guint) index), path + 1, value) : 0;

  for (guint i = 0; i < length; i++)
    n_set += set_in_tree (sp_json_tree_get_element (list, i), path, value);
  return n_set;
}

/* Returns how many places took the value. */
static guint
set_in_tree (JsonNode *node, char **path, const char *value)
{
  JsonObject *object;

  if (*path == NULL)
    return 0;
  if (JSON_NODE_HOLDS_ARRAY (node))
    return set_in_list (node, path, value);
  if (!JSON_NODE_HOLDS_OBJECT (node))
    return 0;

  object = json_node_get_object (node);
  if (path[1] == NULL)
    {
      json_object_set_member (object, *path, sp_target_change_parse_value (value));
      return 1;
    }

  /* The writer leaves out an empty list. If this is no list of a target's, the reader will say so. */
  if (!json_object_has_member (object, *path))
    json_object_set_array_member (object, *path, json_array_new ());
  return set_in_tree (json_object_get_member (object, *path), path + 1, value);
}

static guint
apply (JsonNode *tree, const SpTargetChange *change)
{
  g_auto (GStrv) path = g_strsplit (change->key, ".", -1);

  return set_in_tree (tree, path, change->value);
}

static JsonNode *
write_tree (const SpTargetDraft *draft)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  sp_target_draft_write_json (draft, json, NULL);
  return sp_json_parse_tree (sp_json_writer_get_text (json));
}

/* Nobody has seen the text that they count in. */
static void
drop_line_and_column (GError *error)
{
  g_autoptr (GRegex) place = g_regex_new ("^[^:]*\\b1\\b[^:]*\\d[^:]*: ", G_REGEX_RAW, 0, NULL);
  g_autofree char *message = error->message;

  error->message = g_regex_replace_literal (place, message, -1, 0, "", 0, NULL);
}

static SpTarget *
read_tree (JsonNode *tree, GPtrArray *notices, GError **error)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (SpInput) input = NULL;
  SpTarget *target;

  sp_json_write_tree (json, NULL, tree);
  bytes = g_bytes_new_static (sp_json_writer_get_text (json), strlen (sp_json_writer_get_text (json)));
  input = sp_input_new_for_bytes (bytes);
  target = sp_target_read_file (input, notices, error);
  if (target == NULL && error != NULL)
    drop_line_and_column (*error);

  return target;
}

/* The number alone would leave new chips with no cables, and old cables with no chips. */
static gboolean
fit_cables (SpTargetDraft *draft, const SpTargetChange *change, GError **error)
{
  g_autoptr (JsonNode) value = sp_target_change_parse_value (change->value);
  guint64 n_chips;

  if (!g_str_equal (change->key, "chips") || !sp_json_tree_get_uint (value, G_MAXINT, &n_chips)
      || n_chips == 0 || n_chips == draft->n_chips)
    return TRUE;

  return sp_target_draft_set_n_chips (draft, (guint) n_chips, error);
}

SpTarget *
sp_target_change (const SpTarget *self, const SpTargetChange *changes, guint n_changes, GError **error)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit_variant (self);
  g_autoptr (JsonNode) tree = NULL;

  for (guint i = 0; i < n_changes; i++)
    if (!fit_cables (draft, &changes[i], error))
      return NULL;

  /* The errors were measured on the machine as it was. */
  memset (draft->accuracy, 0, sizeof draft->accuracy);
  tree = write_tree (draft);
  for (guint i = 0; i < n_changes; i++)
    apply (tree, &changes[i]);

  return read_tree (tree, NULL, error);
}

gboolean
sp_target_change_check_effect (const SpTarget *self, const SpTargetChange *change, GError **error)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit (self);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *quoted = sp_spelling_quote (change->key);
  g_autoptr (JsonNode) tree = NULL;
  g_autoptr (SpTarget) changed = NULL;
  guint n_set;

  /* So that whatever the reader keeps as unknown comes from the change. */
  g_clear_pointer (&draft->extra, g_free);
  tree = write_tree (draft);
  n_set = apply (tree, change);
  changed = read_tree (tree, notices, NULL);

  if (notices->len > 0)
    return sp_invalid (error, "%s", (const char *) notices->pdata[0]);
  if (changed != NULL && changed->stated.extra != NULL)
    return sp_invalid (error, _ ("a target has no key %s to vary"), quoted);
  if (n_set == 0)
    g_set_error (error, SP_ERROR, SP_ERROR_UNSUPPORTED, _ ("the target %s has nothing at %s"),
                 sp_target_get_label (self), quoted);

  return n_set > 0;
}

/* A number's half, itself and its double. */
static char *
suggest_values (JsonNode *node)
{
  GType type = json_node_get_value_type (node);
  GString *text;
  double value;

  if (type == G_TYPE_BOOLEAN)
    return g_strdup ("false, true");
  if (type == G_TYPE_STRING)
    return json_node_dup_string (node);

  text = g_string_new (NULL);
  value = json_node_get_double (node);
  if (value > 0 && (type == G_TYPE_DOUBLE || fmod (value, 2) == 0))
    {
      sp_number_append_double (text, value / 2);
      g_string_append (text, ", ");
    }

  sp_number_append_double (text, value);
  g_string_append (text, ", ");
  sp_number_append_double (text, value > 0 ? 2 * value : 1);
  return g_string_free (text, FALSE);
}

/* The first element stands for a list. */
static void
suggest_members (GStrvBuilder *list, JsonNode *node, const char *outer)
{
  JsonNode *object = JSON_NODE_HOLDS_ARRAY (node) ? sp_json_tree_get_element (node, 0) : node;
  JsonObjectIter members;
  const char *name;
  JsonNode *member;

  if (object == NULL || !JSON_NODE_HOLDS_OBJECT (object))
    return;

  for (json_object_iter_init_ordered (&members, json_node_get_object (object));
       json_object_iter_next_ordered (&members, &name, &member);)
    {
      g_autofree char *key = outer != NULL ? g_strconcat (outer, ".", name, NULL) : g_strdup (name);
      g_autofree char *values = JSON_NODE_HOLDS_VALUE (member) ? suggest_values (member) : NULL;

      if (values != NULL)
        g_strv_builder_add_many (list, key, values, NULL);
      else
        suggest_members (list, member, key);
    }
}

GStrv
sp_target_change_list_suggestions (const SpTarget *self)
{
  g_autoptr (SpTargetDraft) draft = sp_target_edit (self);
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();
  g_autoptr (JsonNode) tree = NULL;

  /* None of these changes a cost. */
  g_clear_pointer (&draft->name, g_free);
  g_clear_pointer (&draft->extra, g_free);
  memset (draft->accuracy, 0, sizeof draft->accuracy);
  g_array_set_size (draft->stubs, 0);

  tree = write_tree (draft);
  suggest_members (list, tree, NULL);
  return g_strv_builder_end (list);
}
