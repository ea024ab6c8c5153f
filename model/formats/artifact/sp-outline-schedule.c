/* An engine's ops, read from the file again as they are unfolded. An op's subject is its span or, in a
 * loop, its index in the body. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/formats/artifact/sp-outline-private.h"
#include "model/io/sp-json-tree.h"

#define MAX_ARGUMENT_CHARS 48

static void describe_nested_op (SpOutline *row);

/* {"AtLeast":14} reads as AtLeast 14. Of a long variant only the name is kept. */
static char *
put_in_words (JsonNode *node)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  sp_json_write_tree (json, NULL, node);
  g_string_append (text, sp_json_writer_get_text (json));
  g_string_replace (text, "\"", "", 0);
  g_string_replace (text, "{", "", 0);
  g_string_replace (text, "}", "", 0);
  if (text->len > MAX_ARGUMENT_CHARS)
    g_string_truncate (text, strcspn (text->str, ":,"));
  g_string_replace (text, ":", " ", 0);
  g_string_replace (text, ",", ", ", 0);
  return g_string_free (g_steal_pointer (&text), FALSE);
}

static char *
name_argument (const SpProgram *program, const char *key, JsonNode *value)
{
  static const char *const buffer_keys[] = { "buf", "into", "from", "to", "acc_reload", NULL };
  const char *name = NULL;
  guint64 id;

  if (!sp_json_tree_get_uint (value, G_MAXUINT32, &id))
    return put_in_words (value);

  if (g_str_equal (key, "tensor") && id < program->tensors->len)
    name = sp_program_tensor (program, (guint32) id)->name;
  else if (g_strv_contains (buffer_keys, key) && id < program->buffers->len)
    name = sp_program_buffer (program, (guint32) id)->name;

  return name != NULL ? g_strdup (name) : put_in_words (value);
}

static guint16
get_coordinate (JsonNode *site, const char *key)
{
  guint64 value;

  sp_json_tree_get_uint (sp_json_tree_get_member (site, key), G_MAXUINT16, &value);
  return (guint16) value;
}

/* The task that the file has on @site. */
static SpTaskId
find_task (const SpProgram *program, JsonNode *site)
{
  SpSite wanted = { get_coordinate (site, "x"), get_coordinate (site, "y"), get_coordinate (site, "chip") };

  for (SpTaskId task = 0; task < program->tasks->len; task++)
    if (sp_site_equal (sp_program_task (program, task)->site, wanted))
      return task;

  return SP_NO_TASK;
}

static void
describe_argument (SpOutline *row, const char *key, JsonNode *value)
{
  gboolean is_loop = g_str_equal (row->title, "Loop");
  gboolean is_addressing = g_str_equal (key, "at") || g_str_has_prefix (key, "stride_");
  g_autofree char *text = NULL;

  if (is_loop && g_str_equal (key, "body"))
    {
      row->body = json_node_ref (value);
      for (guint i = 0; i < sp_json_tree_get_length (value); i++)
        sp_outline_add_subject (row, describe_nested_op, i);
    }
  else if (is_loop && g_str_equal (key, "count"))
    {
      g_autofree char *count = put_in_words (value);

      row->value
          = g_strconcat ("× ", g_str_has_prefix (count, "Const ") ? strchr (count, ' ') + 1 : count, NULL);
    }
  else if (g_str_equal (row->title, "SemInc") && g_str_equal (key, "at"))
    text = sp_outline_describe_task (row, find_task (row->program, value));
  else if (!is_addressing && !JSON_NODE_HOLDS_NULL (value)) /* addressing has no bearing on a placement */
    text = name_argument (row->program, key, value);

  if (text != NULL)
    sp_outline_add_detail (row, "%s %s", key, text);
}

static GList *
list_keys (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node) ? json_object_get_members (json_node_get_object (node))
                                                       : NULL;
}

/* A variant is its name, or an object with that as its one key. */
static void
describe_op (SpOutline *row, JsonNode *op)
{
  JsonNode *variant = sp_json_tree_get_member (op, "op");
  g_autoptr (GList) names = list_keys (variant);
  JsonNode *payload = names != NULL ? sp_json_tree_get_member (variant, names->data) : NULL;
  g_autoptr (GList) keys = list_keys (payload);
  guint64 stage;

  row->title = g_strdup (names != NULL ? names->data : sp_json_tree_get_string (variant));
  if (payload != NULL && !JSON_NODE_HOLDS_OBJECT (payload))
    row->detail = put_in_words (payload);
  for (const GList *key = keys; key != NULL; key = key->next)
    describe_argument (row, key->data, sp_json_tree_get_member (payload, key->data));

  sp_json_tree_get_uint (sp_json_tree_get_member (op, "stage"), G_MAXUINT32, &stage);
  if (row->value == NULL)
    row->value = g_strdup_printf (_ ("stage %u"), (guint) stage);
}

static void
describe_nested_op (SpOutline *row)
{
  describe_op (row, sp_json_tree_get_element (row->siblings, (guint) row->subject));
}

static void
describe_top_op (SpOutline *row)
{
  g_autoptr (GBytes) text
      = sp_program_slice (row->program, (SpSpan){ (guint32) (row->subject >> 32), (guint32) row->subject });
  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (text, NULL, NULL);
  g_autoptr (JsonNode) op = sp_json_read_tree (json);

  describe_op (row, op);
}

void
sp_outline_describe_engine_program (SpOutline *row)
{
  const SpEngineProgram *entry
      = &g_array_index (row->program->engine_programs, SpEngineProgram, row->subject);
  g_autoptr (GBytes) text = sp_program_slice (row->program, entry->ops);
  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (text, NULL, NULL);

  row->title = sp_engine_to_string (entry->engine);
  for (sp_json_begin_array (json); sp_json_next_element (json);)
    {
      guint64 start = entry->ops.start + sp_json_get_start (json);

      sp_json_skip (json);
      sp_outline_add_subject (row, describe_top_op,
                              start << 32 | (entry->ops.start + sp_json_get_end (json)));
    }

  row->value = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u op", "%u ops", row->children->len),
                                row->children->len);
}
