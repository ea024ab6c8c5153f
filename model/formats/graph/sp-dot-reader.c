#include "model/formats/graph/sp-dot-reader.h"

#include <glib/gi18n-lib.h>

#include "model/formats/graph/sp-dot-parser.h"
#include "model/formats/graph/sp-graph.h"

/* An attribute that some node or edge may have. */
typedef struct
{
  Agsym_t *symbol;
  SpField *field;
} Attribute;

typedef struct
{
  const SpDotGraph *dot;
  SpGraph *graph;
  SpTaskId *tasks; /* by sp_dot_task_of(); SP_NO_TASK for a node that only serves the layout */
  GArray *values;  /* SpValue: those of one node or edge */
} Reader;

/* cgraph names an anonymous subgraph with a % and a number, which is no name for a group. */
static gboolean
is_cluster (Agraph_t *subgraph)
{
  const char *flag = agget (subgraph, (char *) "cluster");

  return g_str_has_prefix (agnameof (subgraph), "cluster")
         || (flag != NULL && g_ascii_strcasecmp (flag, "true") == 0 && *agnameof (subgraph) != '%');
}

static void
add_group (const Reader *self, Agraph_t *cluster)
{
  SpWorkloadDraft *draft = self->graph->draft;
  const char *group = sp_workload_draft_intern (draft, agnameof (cluster));

  for (Agnode_t *node = agfstnode (cluster); node != NULL; node = agnxtnode (cluster, node))
    {
      SpTaskId id = self->tasks[sp_dot_task_of (node)];
      SpTask *task = id != SP_NO_TASK ? sp_workload_draft_task (draft, id) : NULL;

      /* Subgraphs come in the order of their addresses, which must not show. */
      if (task != NULL && (task->group == NULL || strcmp (group, task->group) < 0))
        task->group = group;
    }
}

static void
add_groups (const Reader *self)
{
  g_autoptr (GQueue) parents = g_queue_new ();

  for (Agraph_t *parent = self->dot->root; parent != NULL; parent = g_queue_pop_head (parents))
    for (Agraph_t *subgraph = agfstsubg (parent); subgraph != NULL; subgraph = agnxtsubg (subgraph))
      if (is_cluster (subgraph))
        add_group (self, subgraph);
      else
        g_queue_push_tail (parents, subgraph);
}

/* Graphviz's own, which say nothing of the workload. */
static gboolean
is_for_drawing (const char *name)
{
  static const char *const names[]
      = { "color",    "fillcolor", "style",  "shape",    "pos",         "lp",         "width",
          "height",   "fixedsize", "margin", "penwidth", "peripheries", "constraint", "minlen",
          "headport", "tailport",  "lhead",  "ltail",    "rects",       NULL };

  return g_strv_contains (names, name) || g_str_has_prefix (name, "font") || g_str_has_prefix (name, "arrow");
}

static GArray *
list_attributes (const Reader *self, int kind)
{
  GArray *attributes = g_array_new (FALSE, FALSE, sizeof (Attribute));

  for (Agsym_t *symbol = NULL; (symbol = agnxtattr (self->dot->root, kind, symbol)) != NULL;)
    if (!is_for_drawing (symbol->name))
      g_array_append_vals (
          attributes, &(Attribute){ symbol, sp_graph_get_field (self->graph, symbol->name, kind == AGNODE) },
          1);

  return attributes;
}

/* "\N" is Graphviz's default label, the node's name. */
static void
collect_values (const Reader *self, const GArray *attributes, Agobj_t *object)
{
  g_array_set_size (self->values, 0);
  for (guint i = 0; i < attributes->len; i++)
    {
      const Attribute *attribute = &g_array_index (attributes, Attribute, i);
      SpValue value = { attribute->field, agxget (object, attribute->symbol) };

      if (*value.text != '\0' && !g_str_equal (value.text, "\\N"))
        g_array_append_val (self->values, value);
    }
}

static Agsym_t *
find_symbol (const Reader *self, int kind, const char *name)
{
  return agattr (self->dot->root, kind, (char *) name, NULL);
}

static gboolean
is_invisible (Agobj_t *object, Agsym_t *style)
{
  return style != NULL && strstr (agxget (object, style), "invis") != NULL;
}

/* An invisible node is a task only if a visible edge meets it. */
static void
mark_layout_nodes (const Reader *self)
{
  Agraph_t *root = self->dot->root;
  Agsym_t *node_style = find_symbol (self, AGNODE, "style");
  Agsym_t *edge_style = find_symbol (self, AGEDGE, "style");

  for (Agnode_t *node = agfstnode (root); node_style != NULL && node != NULL; node = agnxtnode (root, node))
    if (is_invisible (&node->base, node_style))
      self->tasks[sp_dot_task_of (node)] = SP_NO_TASK;

  for (guint i = 0; node_style != NULL && i < self->dot->edges->len; i++)
    {
      Agedge_t *edge = self->dot->edges->pdata[i];

      if (!is_invisible (&edge->base, edge_style))
        self->tasks[sp_dot_task_of (agtail (edge))] = self->tasks[sp_dot_task_of (aghead (edge))] = 0;
    }
}

static void
add_nodes (const Reader *self)
{
  g_autoptr (GArray) attributes = list_attributes (self, AGNODE);
  guint n_skipped = 0;

  mark_layout_nodes (self);
  for (Agnode_t *node = agfstnode (self->dot->root); node != NULL; node = agnxtnode (self->dot->root, node))
    {
      SpTaskId *task = &self->tasks[sp_dot_task_of (node)];

      n_skipped += *task == SP_NO_TASK;
      if (*task == SP_NO_TASK)
        continue;

      /* The parser has checked the names and their number. */
      *task = sp_graph_add_node (
          self->graph, sp_workload_draft_task (self->dot->names, sp_dot_task_of (node))->name, NULL);
      collect_values (self, attributes, &node->base);
      sp_graph_set_node_attributes (self->graph, *task, self->values);
    }

  if (n_skipped > 0)
    sp_graph_note (self->graph,
                   g_dngettext (GETTEXT_PACKAGE, "%u invisible layout node was skipped.",
                                "%u invisible layout nodes were skipped.", n_skipped),
                   n_skipped);
}

/* Where nothing else gives a size, and every edge is labelled with one, the labels do. */
static void
adopt_labels_as_sizes (const Reader *self, const GArray *attributes, Agsym_t *style)
{
  Agsym_t *label = find_symbol (self, AGEDGE, "label");
  SpAmount amount;

  for (guint i = 0; i < attributes->len; i++)
    if (g_array_index (attributes, Attribute, i).field->heading.role == SP_ROLE_SIZE)
      return;

  for (guint i = 0; label != NULL && i < self->dot->edges->len; i++)
    if (!is_invisible (self->dot->edges->pdata[i], style)
        && !sp_amount_parse (agxget (self->dot->edges->pdata[i], label), NULL, &amount, NULL))
      return;

  if (label != NULL)
    sp_graph_get_field (self->graph, "label", FALSE)->heading = (SpHeading){ SP_ROLE_SIZE, SP_FIT_PARTIAL };
}

static gboolean
add_edges (const Reader *self, GError **error)
{
  g_autoptr (GArray) attributes = list_attributes (self, AGEDGE);
  Agsym_t *style = find_symbol (self, AGEDGE, "style");
  guint n_skipped = 0;

  adopt_labels_as_sizes (self, attributes, style);
  for (guint i = 0; i < self->dot->edges->len; i++)
    {
      Agedge_t *edge = self->dot->edges->pdata[i];

      collect_values (self, attributes, &edge->base);
      if (is_invisible (&edge->base, style))
        n_skipped++;
      else if (!sp_graph_add_attributed_edge (self->graph, self->tasks[sp_dot_task_of (agtail (edge))],
                                              self->tasks[sp_dot_task_of (aghead (edge))], self->values,
                                              error))
        return FALSE;
    }

  if (n_skipped > 0)
    sp_graph_note (self->graph,
                   g_dngettext (GETTEXT_PACKAGE, "%u invisible layout edge was skipped.",
                                "%u invisible layout edges were skipped.", n_skipped),
                   n_skipped);
  return TRUE;
}

/* A strict graph merges repeated edges without a word. Read as an ordinary one, it shows how many were
 * written. */
static gboolean
count_strict_edges (SpInput *input, SpDotOutline outline, guint *n_edges, GError **error)
{
  g_autoptr (SpDotGraph) ordinary = NULL;

  outline.start += strlen ("strict");
  ordinary = sp_dot_parse (input, &outline, error);
  *n_edges = ordinary != NULL ? ordinary->edges->len : 0;
  return ordinary != NULL;
}

static void
note_merged_edges (SpGraph *graph, guint n_merged)
{
  sp_graph_note (
      graph,
      g_dngettext (
          GETTEXT_PACKAGE,
          "The graph is strict, so %u repeated edge replaces an earlier one instead of adding to it.",
          "The graph is strict, so %u repeated edges replace earlier ones instead of adding to them.",
          n_merged),
      n_merged);
}

static gboolean
convert (const SpDotGraph *dot, SpGraph *graph, GError **error)
{
  g_autofree SpTaskId *tasks = g_new0 (SpTaskId, dot->names->tasks->len);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (SpValue));
  Reader reader = { dot, graph, tasks, values };

  graph->is_undirected = agisundirected (dot->root) && dot->edges->len > 0;
  add_nodes (&reader);
  add_groups (&reader);
  return add_edges (&reader, error);
}

static gboolean
read_graph (SpInput *input, GBytes *bytes, SpGraph *graph, GError **error)
{
  const char *text = g_bytes_get_data (bytes, NULL);
  g_autoptr (SpDotGraph) dot = NULL;
  SpDotOutline outline;
  guint n_strict_edges = 0;

  if (!sp_dot_outline (text, text + g_bytes_get_size (bytes), &outline, error)
      || (outline.is_strict && !count_strict_edges (input, outline, &n_strict_edges, error)))
    return FALSE;

  dot = sp_dot_parse (input, &outline, error);
  if (dot != NULL && n_strict_edges > dot->edges->len)
    note_merged_edges (graph, n_strict_edges - dot->edges->len);

  return dot != NULL && convert (dot, graph, error);
}

SpDocument *
sp_dot_read (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_text (input, SP_DOT_MAX_BYTES, error);
  g_autoptr (SpGraph) graph = sp_graph_new ();

  return bytes != NULL && read_graph (input, bytes, graph, error) ? sp_graph_finish (graph, target, error)
                                                                  : NULL;
}
