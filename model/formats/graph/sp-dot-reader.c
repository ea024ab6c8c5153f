#include "model/formats/graph/sp-dot-reader.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/formats/graph/sp-dot-parser.h"
#include "model/formats/graph/sp-graph.h"
#include "model/io/sp-number.h"

/* cgraph names an anonymous subgraph with a % and a number, which is no name for a group. */
static gboolean
is_cluster (Agraph_t *subgraph)
{
  const char *flag = agget (subgraph, (char *) "cluster");

  return g_str_has_prefix (agnameof (subgraph), "cluster")
         || (flag != NULL && g_ascii_strcasecmp (flag, "true") == 0 && *agnameof (subgraph) != '%');
}

static void
add_group (Agraph_t *cluster, SpWorkloadDraft *draft)
{
  const char *group = sp_workload_draft_intern (draft, agnameof (cluster));

  for (Agnode_t *node = agfstnode (cluster); node != NULL; node = agnxtnode (cluster, node))
    {
      SpTask *task = sp_workload_draft_task (draft, sp_dot_task_of (node));

      /* Subgraphs come in the order of their addresses, which must not show. */
      if (task->group == NULL || strcmp (group, task->group) < 0)
        task->group = group;
    }
}

static void
add_groups (Agraph_t *root, SpWorkloadDraft *draft)
{
  g_autoptr (GQueue) parents = g_queue_new ();

  for (Agraph_t *parent = root; parent != NULL; parent = g_queue_pop_head (parents))
    for (Agraph_t *subgraph = agfstsubg (parent); subgraph != NULL; subgraph = agnxtsubg (subgraph))
      if (is_cluster (subgraph))
        add_group (subgraph, draft);
      else
        g_queue_push_tail (parents, subgraph);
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
add_edge (Agedge_t *edge, const char *weight, SpWorkloadDraft *draft, GError **error)
{
  SpTaskId from = sp_dot_task_of (agtail (edge));
  SpTaskId to = sp_dot_task_of (aghead (edge));
  guint64 bytes;
  gboolean is_negative;

  if (sp_number_parse_whole (weight, &bytes, &is_negative) != SP_NUMBER_WHOLE || is_negative)
    {
      g_autofree char *tail = sp_spelling_quote (sp_workload_draft_task (draft, from)->name);
      g_autofree char *head = sp_spelling_quote (sp_workload_draft_task (draft, to)->name);
      g_autofree char *found = sp_spelling_quote (weight);

      g_set_error (error, SP_ERROR, SP_ERROR_INVALID,
                   _ ("the edge from %s to %s: expected a whole number of bytes below 2^64, with no "
                      "separators, found %s"),
                   tail, head, found);
      return FALSE;
    }

  sp_workload_draft_add_flow (draft, from, &to, 1, bytes);
  return TRUE;
}

static gboolean
add_edges (const SpDotGraph *graph, SpWorkloadDraft *draft, GPtrArray *notices, GError **error)
{
  const GPtrArray *edges = graph->edges;
  guint n_unweighted = 0;

  for (guint i = 0; i < edges->len; i++)
    {
      const char *weight = find_weight (graph->root, edges->pdata[i]);

      n_unweighted += weight == NULL;
      if (!add_edge (edges->pdata[i], weight != NULL ? weight : "1", draft, error))
        return FALSE;
    }

  if (n_unweighted > 0 && (n_unweighted < edges->len || agnxtattr (graph->root, AGEDGE, NULL) != NULL))
    g_ptr_array_add (
        notices,
        g_strdup_printf (
            g_dngettext (GETTEXT_PACKAGE, "%u edge has no “bytes” or “weight”, and counts as 1 byte.",
                         "%u edges have no “bytes” or “weight”, and count as 1 byte each.", n_unweighted),
            n_unweighted));
  return TRUE;
}

/* A strict graph merges repeated edges without a word, and so past any limit. Read as an ordinary one, it
 * shows how many were written. A syntax error is left to the reading of the whole text, for its line. */
static gboolean
count_strict_edges (SpInput *input, const char *text, const char *end, guint *n_edges, GError **error)
{
  g_autoptr (GRegex) strict = g_regex_new (SP_DOT_PREAMBLE "strict", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (SpWorkloadDraft) scratch = sp_workload_draft_new ();
  g_autoptr (SpDotGraph) ordinary = NULL;
  g_autoptr (GError) fault = NULL;
  int offset;

  if (!g_regex_match_full (strict, text, end - text, 0, 0, &match, NULL)
      || !g_match_info_fetch_pos (match, 0, NULL, &offset))
    return TRUE;

  ordinary = sp_dot_parse (input, text + offset, end, scratch, &fault);
  if (ordinary != NULL)
    *n_edges = ordinary->edges->len;
  else if (!g_error_matches (fault, SP_ERROR, SP_ERROR_INVALID))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }

  return TRUE;
}

static void
note_merged_edges (guint n_merged, GPtrArray *notices)
{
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
read_graph (SpInput *input, GBytes *bytes, SpWorkloadDraft *draft, GPtrArray *notices, GError **error)
{
  const char *text = g_bytes_get_data (bytes, NULL);
  const char *end = text + g_bytes_get_size (bytes);
  g_autoptr (SpDotGraph) graph = NULL;
  guint n_strict_edges = 0;

  if (!count_strict_edges (input, text, end, &n_strict_edges, error))
    return FALSE;

  graph = sp_dot_parse (input, text, end, draft, error);
  if (graph == NULL || !add_edges (graph, draft, notices, error))
    return FALSE;

  add_groups (graph->root, draft);
  if (n_strict_edges > graph->edges->len)
    note_merged_edges (n_strict_edges - graph->edges->len, notices);
  return TRUE;
}

SpDocument *
sp_dot_read (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_text (input, SP_DOT_MAX_BYTES, error);
  g_autoptr (SpWorkloadDraft) draft = sp_workload_draft_new ();
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  SpDocument *document;

  if (bytes == NULL || !read_graph (input, bytes, draft, notices, error))
    return NULL;

  document = sp_graph_make_document (draft, target, error);
  if (document != NULL)
    g_ptr_array_extend_and_steal (sp_document_get_info (document)->notices, g_steal_pointer (&notices));

  return document;
}
