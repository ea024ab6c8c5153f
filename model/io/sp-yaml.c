#include "model/io/sp-yaml.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/io/sp-number.h"

struct _SpYaml
{
  yaml_document_t document;
  GError *error;
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_event_t, yaml_event_delete)

static void
set_error (GError **error, yaml_mark_t mark, SpError code, const char *message)
{
  g_set_error (error, SP_ERROR, (int) code, _ ("line %zu, column %zu: %s"), mark.line + 1, mark.column + 1,
               message);
}

static void
set_parser_error (GError **error, const yaml_parser_t *parser)
{
  g_autofree char *message
      = g_strdup_printf (_ ("this is not valid YAML: %s"), parser->problem != NULL ? parser->problem : "");

  if (parser->error == YAML_READER_ERROR)
    g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("byte %zu: %s"), parser->problem_offset, message);
  else
    set_error (error, parser->problem_mark, SP_ERROR_INVALID, message);
}

static void
start_parser (yaml_parser_t *parser, GBytes *bytes)
{
  gsize size;
  const guchar *data = g_bytes_get_data (bytes, &size);

  yaml_parser_initialize (parser);
  yaml_parser_set_input_string (parser, data != NULL ? data : (const guchar *) "", size);
}

typedef struct
{
  guint depth;
  guint nodes;
  guint aliases;
  guint documents;
} Census;

static void
count_event (Census *census, const yaml_event_t *event)
{
  gboolean opens = event->type == YAML_SEQUENCE_START_EVENT || event->type == YAML_MAPPING_START_EVENT;

  census->depth += opens;
  census->depth -= event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT;
  census->nodes += opens || event->type == YAML_SCALAR_EVENT;
  census->documents += event->type == YAML_DOCUMENT_START_EVENT;
  census->aliases
      += event->type == YAML_ALIAS_EVENT
         || (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor != NULL)
         || (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor != NULL)
         || (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor != NULL);
}

static char *
find_excess (const Census *census)
{
  if (census->depth > SP_YAML_MAX_DEPTH)
    return g_strdup_printf (_ ("lists and maps may nest at most %d deep"), SP_YAML_MAX_DEPTH);
  if (census->nodes > SP_YAML_MAX_NODES)
    return g_strdup_printf (_ ("a descriptor may hold at most %d values"), SP_YAML_MAX_NODES);
  if (census->aliases > SP_YAML_MAX_ALIASES)
    return g_strdup_printf (_ ("a descriptor may hold at most %d anchors and aliases"), SP_YAML_MAX_ALIASES);
  if (census->documents > 1)
    return g_strdup (_ ("expected one YAML document, found a second"));

  return NULL;
}

/* libyaml's loader has no limits of its own. It does not expand aliases, and neither does anything here. */
static gboolean
check_limits (GBytes *bytes, GError **error)
{
  g_auto (yaml_parser_t) parser = { 0 };
  Census census = { 0 };

  start_parser (&parser, bytes);
  for (;;)
    {
      g_auto (yaml_event_t) event = { 0 };
      g_autofree char *excess = NULL;

      if (!yaml_parser_parse (&parser, &event))
        {
          set_parser_error (error, &parser);
          return FALSE;
        }
      if (event.type == YAML_STREAM_END_EVENT)
        return TRUE;

      count_event (&census, &event);
      excess = find_excess (&census);
      if (excess != NULL)
        {
          set_error (error, event.start_mark, SP_ERROR_LIMIT, excess);
          return FALSE;
        }
    }
}

static void
check_keys (SpYaml *self, const yaml_node_t *map)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  const yaml_node_t *key;

  for (guint i = 0; sp_yaml_get_entry (self, map, i, &key) != NULL; i++)
    {
      const char *text = sp_yaml_read_text (self, key);

      if (g_str_equal (text, "<<"))
        sp_yaml_fail (self, key, SP_ERROR_UNSUPPORTED,
                      _ ("merge keys are not supported; write the entries out"));
      else if (!g_hash_table_add (seen, (gpointer) text))
        {
          g_autofree char *quoted = sp_spelling_quote (text);

          sp_yaml_fail (self, key, SP_ERROR_INVALID, _ ("the key %s appears twice"), quoted);
        }
    }
}

SpYaml *
sp_yaml_load (GBytes *bytes, GError **error)
{
  g_auto (yaml_parser_t) parser = { 0 };
  g_autoptr (SpYaml) self = g_new0 (SpYaml, 1);

  start_parser (&parser, bytes);
  if (!check_limits (bytes, error))
    return NULL;

  if (!yaml_parser_load (&parser, &self->document))
    {
      set_parser_error (error, &parser);
      return NULL;
    }

  for (const yaml_node_t *node = self->document.nodes.start; node < self->document.nodes.top; node++)
    if (node->type == YAML_MAPPING_NODE)
      check_keys (self, node);

  return sp_yaml_finish (self, error) ? g_steal_pointer (&self) : NULL;
}

void
sp_yaml_free (SpYaml *self)
{
  yaml_document_delete (&self->document);
  g_clear_error (&self->error);
  g_free (self);
}

const yaml_node_t *
sp_yaml_get_root (SpYaml *self)
{
  return yaml_document_get_root_node (&self->document);
}

void
sp_yaml_fail (SpYaml *self, const yaml_node_t *node, SpError code, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (self->error != NULL)
    return;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  set_error (&self->error, node != NULL ? node->start_mark : (yaml_mark_t){ 0 }, code, message);
}

gboolean
sp_yaml_failed (const SpYaml *self)
{
  return self->error != NULL;
}

gboolean
sp_yaml_finish (SpYaml *self, GError **error)
{
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

static void
fail_expected (SpYaml *self, const yaml_node_t *node, const char *expected)
{
  g_autofree char *found = node->type == YAML_SCALAR_NODE
                               ? sp_spelling_quote ((const char *) node->data.scalar.value)
                               : g_strdup (node->type == YAML_SEQUENCE_NODE ? _ ("a list") : _ ("a map"));

  sp_yaml_fail (self, node, SP_ERROR_INVALID, _ ("expected %s, found %s"), expected, found);
}

static gboolean
is_null (const yaml_node_t *node)
{
  static const char *const spellings[] = { "", "~", "null", NULL };

  return node->type == YAML_SCALAR_NODE
         && g_strv_contains (spellings, (const char *) node->data.scalar.value);
}

static gboolean
is_empty (const yaml_node_t *node)
{
  return is_null (node)
         || (node->type == YAML_SEQUENCE_NODE
             && node->data.sequence.items.start == node->data.sequence.items.top)
         || (node->type == YAML_MAPPING_NODE
             && node->data.mapping.pairs.start == node->data.mapping.pairs.top);
}

static gboolean
has_content (SpYaml *self, const yaml_node_t *node, yaml_node_type_t type)
{
  if (node == NULL || self->error != NULL || is_empty (node))
    return FALSE;

  if (node->type != type)
    fail_expected (self, node, type == YAML_SEQUENCE_NODE ? _ ("a list") : _ ("a map"));

  return node->type == type;
}

const yaml_node_t *
sp_yaml_get_item (SpYaml *self, const yaml_node_t *list, guint index)
{
  if (!has_content (self, list, YAML_SEQUENCE_NODE)
      || index >= list->data.sequence.items.top - list->data.sequence.items.start)
    return NULL;

  return yaml_document_get_node (&self->document, list->data.sequence.items.start[index]);
}

const yaml_node_t *
sp_yaml_get_entry (SpYaml *self, const yaml_node_t *map, guint index, const yaml_node_t **key)
{
  if (!has_content (self, map, YAML_MAPPING_NODE)
      || index >= map->data.mapping.pairs.top - map->data.mapping.pairs.start)
    return NULL;

  *key = yaml_document_get_node (&self->document, map->data.mapping.pairs.start[index].key);
  return yaml_document_get_node (&self->document, map->data.mapping.pairs.start[index].value);
}

const yaml_node_t *
sp_yaml_find (SpYaml *self, const yaml_node_t *map, const char *key)
{
  const yaml_node_t *name;
  const yaml_node_t *value;

  for (guint i = 0; (value = sp_yaml_get_entry (self, map, i, &name)) != NULL; i++)
    if (g_str_equal (sp_yaml_read_text (self, name), key))
      return value;

  return NULL;
}

const yaml_node_t *
sp_yaml_require (SpYaml *self, const yaml_node_t *map, const char *key)
{
  const yaml_node_t *value = sp_yaml_find (self, map, key);

  if (value == NULL)
    sp_yaml_fail (self, map, SP_ERROR_INVALID, _ ("the key “%s” is missing"), key);

  return value;
}

const char *
sp_yaml_read_text (SpYaml *self, const yaml_node_t *node)
{
  if (node == NULL || self->error != NULL)
    return "";
  if (node->type == YAML_SCALAR_NODE)
    return (const char *) node->data.scalar.value;

  fail_expected (self, node, _ ("a single value"));
  return "";
}

guint64
sp_yaml_read_uint (SpYaml *self, const yaml_node_t *node, guint64 max)
{
  const char *text = sp_yaml_read_text (self, node);
  g_autofree char *expected = NULL;
  gboolean is_negative = FALSE;
  guint64 value = 0;
  gboolean is_whole;

  if (node == NULL || self->error != NULL)
    return 0;

  is_whole = g_str_has_prefix (text, "0x")
                 ? g_ascii_string_to_unsigned (text + 2, 16, 0, max, &value, NULL)
                 : sp_number_parse_whole (text, &value, &is_negative) == SP_NUMBER_WHOLE;
  if (is_whole && !is_negative && value <= max)
    return value;

  expected = g_strdup_printf (_ ("a whole number from 0 to %llu"), (unsigned long long) max);
  fail_expected (self, node, expected);
  return 0;
}
