#include "model/formats/sp-dot-reader.h"

#include <cgraph.h>
#include <glib/gi18n-lib.h>

#include "model/formats/sp-graph.h"
#include "model/formats/sp-number.h"
#include "model/formats/sp-spelling.h"

/* cgraph exports it but does not declare it. Without it, one file's leftovers are read into the next. */
int aaglex_destroy (void);

/* cgraph keeps its state in globals, and its callbacks get no data. */
static GMutex cgraph_lock;
static struct
{
  const char *next;
  const char *end;
  GString *messages;
  guint n_items;
} parsing;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Agraph_t, agclose)

static int
read_cb (void *channel, char *buffer, int size)
{
  int length = parsing.n_items > SP_DOT_MAX_ITEMS ? 0 : (int) MIN (size, parsing.end - parsing.next);

  /* cgraph ends a comment only at a line feed, so a lone carriage return becomes one. */
  for (int i = 0; i < length; i++, parsing.next++)
    {
      buffer[i] = *parsing.next;
      if (buffer[i] == '\r' && (parsing.next + 1 == parsing.end || parsing.next[1] != '\n'))
        buffer[i] = '\n';
    }

  return length;
}

static int
message_cb (char *piece)
{
  if (parsing.messages->len < 1024)
    g_string_append (parsing.messages, piece);

  return 0;
}

/* A short file can join every node to every other, so edges are denied an id past the limit. */
static long
map_id_cb (void *state, int kind, char *name, IDTYPE *id, int create)
{
  if (create && ++parsing.n_items > SP_DOT_MAX_ITEMS && kind == AGEDGE)
    return FALSE;

  return AgIdDisc.map (state, kind, name, id, create);
}

static Agdisc_t *
get_discipline (void)
{
  static Agiddisc_t ids;
  static Agiodisc_t io;
  static Agdisc_t discipline;

  ids = AgIdDisc;
  ids.map = map_id_cb;
  io = AgIoDisc;
  io.afread = read_cb;
  discipline = AgDefaultDisc;
  discipline.id = &ids;
  discipline.io = &io;
  return &discipline;
}

static void
set_syntax_error (GError **error, const char *messages)
{
  /* Past "Error: " or "Warning: ", to the end of the line. */
  const char *start = strstr (messages, ": ") != NULL ? strstr (messages, ": ") + 2 : messages;
  g_autofree char *first = g_utf8_make_valid (start, (gssize) strcspn (start, "\r\n"));

  if (strstr (first, "badly delimited number") != NULL)
    g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                 _ ("the DOT graph cannot be read: %s; put it in double quotes"), first);
  else
    g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("the DOT graph cannot be read: %s"), first);
}

/* Any message is an error: cgraph only warns where it splits "1e3" in two, and can return half a graph. */
static Agraph_t *
parse (const char *text, const char *end, GError **error)
{
  g_autoptr (GString) messages = g_string_new (NULL);
  g_autoptr (Agraph_t) graph = NULL;
  agusererrf previous = agseterrf (message_cb);
  guint n_graphs = 0;

  parsing.next = text;
  parsing.end = end;
  parsing.messages = messages;
  parsing.n_items = 0;
  agreseterrors ();
  agreadline (1);
  for (Agraph_t *next; (next = agread (&parsing, get_discipline ())) != NULL; n_graphs++)
    {
      g_clear_pointer (&graph, agclose);
      graph = next;
    }
  aaglex_destroy ();
  agseterrf (previous);

  if (parsing.n_items > SP_DOT_MAX_ITEMS)
    g_set_error (error, SP_ERROR, SP_ERROR_LIMIT,
                 _ ("the DOT graph has more nodes and edges than the limit of %d"), SP_DOT_MAX_ITEMS);
  else if (messages->len > 0)
    set_syntax_error (error, messages->str);
  else if (n_graphs != 1)
    g_set_error (error, SP_ERROR, SP_ERROR_INVALID, _ ("expected one DOT graph, found %u"), n_graphs);
  else
    return g_steal_pointer (&graph);

  return NULL;
}

static gboolean
add_nodes (Agraph_t *graph, SpWorkload *draft, GError **error)
{
  for (Agnode_t *node = agfstnode (graph); node != NULL; node = agnxtnode (graph, node))
    if (sp_graph_add_node (draft, agnameof (node), error) == SP_NO_TASK)
      return FALSE;

  for (Agraph_t *cluster = agfstsubg (graph); cluster != NULL; cluster = agnxtsubg (cluster))
    {
      const char *group = g_str_has_prefix (agnameof (cluster), "cluster")
                              ? sp_workload_intern (draft, agnameof (cluster))
                              : NULL;

      for (Agnode_t *node = agfstnode (cluster); group != NULL && node != NULL;
           node = agnxtnode (cluster, node))
        {
          SpTask *task = sp_workload_task (draft, sp_workload_find_task (draft, agnameof (node)));

          /* Subgraphs come in the order of their addresses, which must not show. */
          if (task->group == NULL || strcmp (group, task->group) < 0)
            task->group = group;
        }
    }

  return TRUE;
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  return (int) AGSEQ (*(Agedge_t *const *) a) - (int) AGSEQ (*(Agedge_t *const *) b);
}

static GPtrArray *
list_edges_as_written (Agraph_t *graph)
{
  GPtrArray *edges = g_ptr_array_new ();

  for (Agnode_t *node = agfstnode (graph); node != NULL; node = agnxtnode (graph, node))
    for (Agedge_t *edge = agfstout (graph, node); edge != NULL; edge = agnxtout (graph, edge))
      g_ptr_array_add (edges, edge);

  g_ptr_array_sort (edges, compare_edges);
  return edges;
}

/* Its "bytes" or else its "weight", in any case; NULL if it has neither. */
static const char *
find_weight (Agraph_t *graph, Agedge_t *edge)
{
  const char *weight = NULL;

  for (Agsym_t *key = agnxtattr (graph, AGEDGE, NULL); key != NULL; key = agnxtattr (graph, AGEDGE, key))
    {
      const char *value = agxget (edge, key);

      if (*value != '\0' && g_ascii_strcasecmp (key->name, "bytes") == 0)
        return value;
      if (*value != '\0' && g_ascii_strcasecmp (key->name, "weight") == 0)
        weight = value;
    }

  return weight;
}

static gboolean
add_edge (Agedge_t *edge, const char *weight, SpWorkload *draft, GError **error)
{
  SpTaskId from = sp_workload_find_task (draft, agnameof (agtail (edge)));
  SpTaskId to = sp_workload_find_task (draft, agnameof (aghead (edge)));
  guint64 bytes;
  gboolean is_negative;

  if (sp_number_parse_whole (weight, &bytes, &is_negative) != SP_NUMBER_WHOLE || is_negative)
    {
      g_autofree char *tail = sp_spelling_quote (sp_workload_task (draft, from)->name);
      g_autofree char *head = sp_spelling_quote (sp_workload_task (draft, to)->name);
      g_autofree char *found = sp_spelling_quote (weight);

      g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("the edge from %s to %s: expected a whole number of bytes below 2^64, with no "
                      "separators, found %s"),
                   tail, head, found);
      return FALSE;
    }

  sp_workload_add_flow (draft, from, &to, 1, bytes);
  return TRUE;
}

static gboolean
add_edges (Agraph_t *graph, SpWorkload *draft, GPtrArray *notices, GError **error)
{
  g_autoptr (GPtrArray) edges = list_edges_as_written (graph);
  guint n_unweighted = 0;

  for (guint i = 0; i < edges->len; i++)
    {
      const char *weight = find_weight (graph, edges->pdata[i]);

      n_unweighted += weight == NULL;
      if (!add_edge (edges->pdata[i], weight != NULL ? weight : "1", draft, error))
        return FALSE;
    }

  if (n_unweighted > 0 && (n_unweighted < edges->len || agnxtattr (graph, AGEDGE, NULL) != NULL))
    g_ptr_array_add (
        notices,
        g_strdup_printf (
            g_dngettext (GETTEXT_PACKAGE, "%u edge has no “bytes” or “weight”, and counts as 1 byte.",
                         "%u edges have no “bytes” or “weight”, and count as 1 byte each.", n_unweighted),
            n_unweighted));
  return TRUE;
}

/* A strict graph merges repeated edges without a word; read as an ordinary one, it shows how many. */
static void
note_merged_edges (const char *text, const char *end, guint n_edges, GPtrArray *notices)
{
  g_autoptr (GRegex) strict = g_regex_new (SP_DOT_PREAMBLE "strict", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (Agraph_t) ordinary = NULL;
  int offset;
  guint n_merged;

  if (!g_regex_match_full (strict, text, end - text, 0, 0, &match, NULL)
      || !g_match_info_fetch_pos (match, 0, NULL, &offset))
    return;

  ordinary = parse (text + offset, end, NULL);
  n_merged = ordinary != NULL ? (guint) agnedges (ordinary) - n_edges : 0;
  if (n_merged > 0)
    g_ptr_array_add (
        notices,
        g_strdup_printf (
            g_dngettext (
                GETTEXT_PACKAGE,
                "The graph is strict, so %u repeated edge replaces an earlier one instead of adding to it.",
                "The graph is strict, so %u repeated edges replace earlier ones instead of adding to them.",
                n_merged),
            n_merged));
}

static gboolean
read_graph (GBytes *bytes, SpWorkload *draft, GPtrArray *notices, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cgraph_lock);
  const char *text = g_bytes_get_data (bytes, NULL);
  const char *end = text + g_bytes_get_size (bytes);
  g_autoptr (Agraph_t) graph = parse (text, end, error);

  if (graph == NULL || !add_nodes (graph, draft, error) || !add_edges (graph, draft, notices, error))
    return FALSE;

  g_clear_pointer (&graph, agclose);
  note_merged_edges (text, end, draft->flows->len, notices);
  return TRUE;
}

SpDocument *
sp_dot_read (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_text (input, SP_DOT_MAX_BYTES, error);
  g_autoptr (SpWorkload) draft = sp_workload_new ();
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  SpDocument *document;

  if (bytes == NULL || !read_graph (bytes, draft, notices, error))
    return NULL;

  document = sp_graph_make_document (draft, target, error);
  if (document != NULL)
    g_ptr_array_extend_and_steal (sp_document_get_info (document)->notices, g_steal_pointer (&notices));

  return document;
}
