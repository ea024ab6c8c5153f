/* GraphML. A node that holds a graph is a group, as a cluster is in DOT. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"
#include "model/formats/graph/sp-graph.h"

#define CHUNK_BYTES 65536
#define MAX_DEPTH 256
#define MAX_DEFAULTS 256

typedef struct
{
  char *name;
  gboolean is_for[2]; /* edges, nodes */
  char *fallback;     /* its <default>, or NULL */
} Key;

/* An open <node> or <edge>. */
typedef struct
{
  char *id; /* of a node, or NULL */
  SpTaskId from;
  SpTaskId to;
  gboolean holds_graph;
  GArray *values; /* SpValue, with texts of their own */
} Item;

typedef struct
{
  SpGraph *graph;
  GHashTable *keys;    /* Key, by id */
  GPtrArray *defaults; /* those of them that have one */
  GPtrArray *items;    /* Item, outermost first */
  Key *key;            /* of the open <key> or <data> */
  GString *text;
  guint depth;
  guint text_depth;    /* of the open <data> or <default>, or 0 */
  gboolean has_markup; /* inside that, as yEd's drawings are */
  gboolean is_directed;
  guint n_graphs;
  guint n_declared;
} Reader;

static void
free_key (gpointer data)
{
  Key *key = data;

  g_free (key->name);
  g_free (key->fallback);
  g_free (key);
}

static void
free_item (gpointer data)
{
  Item *item = data;

  for (guint i = 0; i < item->values->len; i++)
    g_free ((char *) g_array_index (item->values, SpValue, i).text);

  g_array_unref (item->values);
  g_free (item->id);
  g_free (item);
}

typedef struct
{
  const char *name;
  const char **attributes;
  const char **values;
} Element;

static const char *
get_attribute (const Element *element, const char *name, const char *fallback)
{
  for (guint i = 0; element->attributes[i] != NULL; i++)
    if (g_str_equal (element->attributes[i], name))
      return element->values[i];

  return fallback;
}

static const char *
require_attribute (const Element *element, const char *name, GError **error)
{
  const char *value = get_attribute (element, name, NULL);

  if (value == NULL)
    sp_invalid (error, _ ("<%s> has no “%s”"), element->name, name);

  return value;
}

static Item *
get_open_item (const Reader *self)
{
  return self->items->len > 0 ? self->items->pdata[self->items->len - 1] : NULL;
}

static void
start_key (Reader *self, const Element *element, GError **error)
{
  const char *id = require_attribute (element, "id", error);
  const char *domain = get_attribute (element, "for", "all");

  self->key = id != NULL ? g_hash_table_lookup (self->keys, id) : NULL;
  if (id == NULL)
    return;

  /* Some writers give the nodes and the edges a key each, with one id. */
  if (self->key == NULL)
    {
      self->key = g_new0 (Key, 1);
      self->key->name
          = g_strdup (get_attribute (element, "attr.name", get_attribute (element, "yfiles.type", id)));
      g_hash_table_insert (self->keys, g_strdup (id), self->key);
    }

  self->key->is_for[FALSE] |= g_str_equal (domain, "edge") || g_str_equal (domain, "all");
  self->key->is_for[TRUE] |= g_str_equal (domain, "node") || g_str_equal (domain, "all");
}

static void
start_text (Reader *self)
{
  self->text_depth = self->depth;
  self->has_markup = FALSE;
  g_string_truncate (self->text, 0);
}

static void
start_data (Reader *self, const Element *element, GError **error)
{
  const char *id = require_attribute (element, "key", error);

  if (id == NULL)
    return;

  /* A key that was never declared is named by its id. */
  self->key = g_hash_table_lookup (self->keys, id);
  if (self->key == NULL)
    start_key (self, &(Element){ "key", (const char *[]){ "id", NULL }, &id }, error);

  start_text (self);
}

static void
start_graph (Reader *self, const Element *element, GError **error)
{
  if (get_open_item (self) != NULL)
    get_open_item (self)->holds_graph = TRUE;
  else if (++self->n_graphs > 1)
    sp_invalid (error, _ ("expected one GraphML graph, found a second"));
  else
    self->is_directed = !g_str_equal (get_attribute (element, "edgedefault", ""), "undirected");
}

static Item *
open_item (Reader *self, const char *id)
{
  Item *item = g_new0 (Item, 1);

  item->id = g_strdup (id);
  item->values = g_array_new (FALSE, FALSE, sizeof (SpValue));
  g_ptr_array_add (self->items, item);
  return item;
}

static void
add_value (Reader *self, Item *item, const char *name, const char *text)
{
  SpValue value = { sp_graph_get_field (self->graph, name, item->id != NULL), g_strdup (text) };

  g_array_append_val (item->values, value);
}

/* People write weight="5" on the element itself, though the format has no such thing. */
static void
add_own_attributes (Reader *self, Item *item, const Element *element)
{
  static const char *const structure[]
      = { "id", "source", "target", "directed", "sourceport", "targetport", NULL };

  for (guint i = 0; element->attributes[i] != NULL; i++)
    if (!g_strv_contains (structure, element->attributes[i]))
      add_value (self, item, element->attributes[i], element->values[i]);
}

static gboolean
read_end (Reader *self, const Element *element, const char *attribute, SpTaskId *task, GError **error)
{
  const char *name = require_attribute (element, attribute, error);

  *task = name != NULL ? sp_graph_add_node (self->graph, name, error) : SP_NO_TASK;
  return *task != SP_NO_TASK;
}

static void
start_edge (Reader *self, const Element *element, GError **error)
{
  Item *item = open_item (self, NULL);

  self->graph->is_undirected
      |= g_str_equal (get_attribute (element, "directed", self->is_directed ? "true" : "false"), "false");
  if (read_end (self, element, "source", &item->from, error)
      && read_end (self, element, "target", &item->to, error))
    add_own_attributes (self, item, element);
}

static const char *
skip_namespace (const char *name)
{
  return strchr (name, ':') != NULL ? strchr (name, ':') + 1 : name;
}

static void
start_cb (GMarkupParseContext *context,
          const char *name,
          const char **attributes,
          const char **values,
          gpointer data,
          GError **error)
{
  Reader *self = data;
  Element element = { skip_namespace (name), attributes, values };

  if (++self->depth > MAX_DEPTH)
    sp_past_limit (error, _ ("values are nested deeper than the limit of %d"), MAX_DEPTH);
  else if (self->text_depth > 0)
    self->has_markup = TRUE;
  else if (g_str_equal (element.name, "key"))
    start_key (self, &element, error);
  else if (g_str_equal (element.name, "default") && self->key != NULL)
    start_text (self);
  else if (g_str_equal (element.name, "data"))
    start_data (self, &element, error);
  else if (g_str_equal (element.name, "graph"))
    start_graph (self, &element, error);
  else if (g_str_equal (element.name, "node") && require_attribute (&element, "id", error) != NULL)
    add_own_attributes (self, open_item (self, get_attribute (&element, "id", NULL)), &element);
  else if (g_str_equal (element.name, "edge"))
    start_edge (self, &element, error);
  else if (g_str_equal (element.name, "hyperedge"))
    sp_invalid (error, _ ("a hyperedge does not say who sends; write an <edge> for each pair"));
}

static void
end_text (Reader *self, gboolean is_default, GError **error)
{
  const char *text = g_strstrip (self->text->str);
  Item *item = get_open_item (self);

  self->text_depth = 0;
  if (is_default && self->defaults->len == MAX_DEFAULTS)
    sp_past_limit (error, _ ("there are more of these than the limit of %u"), MAX_DEFAULTS);
  else if (is_default && *text != '\0' && self->key->fallback == NULL)
    {
      self->key->fallback = g_strdup (text);
      g_ptr_array_add (self->defaults, self->key);
    }
  else if (!is_default && item != NULL && self->has_markup)
    sp_graph_get_field (self->graph, self->key->name, item->id != NULL)->was_skipped = TRUE;
  else if (!is_default && item != NULL && *text != '\0')
    add_value (self, item, self->key->name, text);
}

/* They come last, and so lose to a value of the same name. */
static void
add_defaults (Reader *self, Item *item)
{
  for (guint i = 0; i < self->defaults->len; i++)
    {
      const Key *key = self->defaults->pdata[i];

      if (key->is_for[item->id != NULL])
        add_value (self, item, key->name, key->fallback);
    }
}

static void
end_node (Reader *self, const Item *item, GError **error)
{
  const Item *outermost = self->items->pdata[0];
  SpTaskId task = sp_graph_add_node (self->graph, item->id, error);

  if (task == SP_NO_TASK)
    return;

  self->n_declared++;
  sp_graph_set_node_attributes (self->graph, task, item->values);
  if (outermost != item)
    sp_workload_draft_task (self->graph->draft, task)->group
        = sp_workload_draft_intern (self->graph->draft, outermost->id);
}

static void
end_item (Reader *self, GError **error)
{
  Item *item = get_open_item (self);

  add_defaults (self, item);
  if (item->id == NULL)
    sp_graph_add_attributed_edge (self->graph, item->from, item->to, item->values, error);
  else if (!item->holds_graph)
    end_node (self, item, error);

  g_ptr_array_remove_index (self->items, self->items->len - 1);
}

static void
end_cb (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Reader *self = data;

  name = skip_namespace (name);
  if (self->depth-- == self->text_depth)
    end_text (self, g_str_equal (name, "default"), error);
  else if (self->text_depth == 0 && (g_str_equal (name, "node") || g_str_equal (name, "edge")))
    end_item (self, error);
}

static void
text_cb (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Reader *self = data;

  if (self->text_depth == self->depth)
    g_string_append_len (self->text, text, (gssize) length);
}

/* GMarkup's own messages give the line. */
static gboolean
parse (Reader *self, SpInput *input, GBytes *bytes, GError **error)
{
  static const GMarkupParser parser = { start_cb, end_cb, text_cb };
  g_autoptr (GMarkupParseContext) context
      = g_markup_parse_context_new (&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, self, NULL);
  g_autoptr (GError) fault = NULL;
  gsize length;
  const char *text = g_bytes_get_data (bytes, &length);
  int line;

  for (gsize done = 0; done < length && fault == NULL; done += CHUNK_BYTES)
    {
      sp_progress_set (sp_input_get_progress (input), (double) done / (double) length);
      if (!g_cancellable_set_error_if_cancelled (sp_input_get_cancellable (input), &fault))
        g_markup_parse_context_parse (context, text + done, (gssize) MIN (CHUNK_BYTES, length - done),
                                      &fault);
    }

  if (fault == NULL && g_markup_parse_context_end_parse (context, &fault))
    return TRUE;
  if (fault->domain == G_MARKUP_ERROR)
    return sp_invalid (error, _ ("the GraphML file cannot be read: %s"), fault->message);

  g_markup_parse_context_get_position (context, &line, NULL);
  g_propagate_error (error, g_steal_pointer (&fault));
  return sp_graph_fail_at ((guint) line, error);
}

static SpDocument *
read_graphml (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_text (input, SP_MAX_LOADED_BYTES, error);
  g_autoptr (SpGraph) graph = sp_graph_new ();
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_key);
  g_autoptr (GPtrArray) defaults = g_ptr_array_new ();
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (free_item);
  g_autoptr (GString) text = g_string_new (NULL);
  Reader reader = { graph, keys, defaults, items, .text = text };

  if (bytes == NULL || !parse (&reader, input, bytes, error))
    return NULL;

  if (graph->draft->tasks->len > reader.n_declared)
    sp_graph_note (graph,
                   _ ("Some edges end at a group or at a node that is not declared, which became a task."));

  return sp_graph_finish (graph, target, error);
}

static SpMatch
probe_graphml (const SpProbe *probe)
{
  return *probe->head == '<' && sp_probe_matches (probe, "<(\\w+:)?graphml[\\s>]", 0) ? SP_MATCH_STRONG
                                                                                      : SP_MATCH_NONE;
}

const SpFileFormat sp_format_graphml = {
  .name = "graphml",
  .description = N_ ("a GraphML graph"),
  .probe = probe_graphml,
  .read = read_graphml,
};
