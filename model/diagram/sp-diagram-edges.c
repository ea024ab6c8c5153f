/* Sums the traffic between a diagram's nodes, and adds those that stand for memories and collectives. */
#include <glib/gi18n-lib.h>

#include "model/diagram/sp-diagram-private.h"

/* Past this many tensors, memory is one node for reads and one for writes. Past as many nodes of collectives,
 * the rest share one. */
#define MAX_NAMED 32
#define MAX_NODES (SP_DIAGRAM_MAX_FOLDS + 2 * MAX_NAMED + 16)

/* Collectives of one kind among the same nodes are one node. */
typedef struct
{
  guint8 kind;
  guint8 has_node[SP_DIAGRAM_MAX_FOLDS];
} Company;

typedef struct
{
  const SpDiagramDraft *draft;
  SpDiagram *diagram;
  gboolean names_tensors;
  GHashTable *tensors;  /* from a label to its node */
  guint fixtures[4][2]; /* the nodes, or 0, of memory and of each kind of tile: as a sink, and as a source */
  GHashTable *collectives;        /* from a Company to its node */
  guint rest;                     /* the node of the collectives past the limit, or 0 */
  guint n_collectives[MAX_NODES]; /* by node */
  SpDiagramEdge *edges;           /* by their ends */
} Summer;

static SpNode *
get_node (const Summer *self, guint node)
{
  return &g_array_index (self->diagram->nodes, SpNode, node);
}

static guint
locate (const Summer *self, SpUnit unit)
{
  guint low = 0;
  guint high = self->diagram->n_folds;

  while (high - low > 1)
    {
      guint middle = (low + high) / 2;

      *(sp_diagram_get_unit (self->draft, get_node (self, middle)->fold.first) <= unit ? &low : &high)
          = middle;
    }

  return low;
}

static guint
find_fold (const Summer *self, SpTaskId task, guint32 phase)
{
  return locate (self, sp_diagram_make_unit (self->draft, task, phase));
}

static guint
add_node (const Summer *self, SpNodeKind kind, const char *title, const char *detail)
{
  SpNode node = { kind, g_strdup (title), g_strdup (detail), g_array_new (FALSE, FALSE, sizeof (SpTaskId)),
                  .collective = SP_NO_INDEX };

  g_array_append_val (self->diagram->nodes, node);
  return self->diagram->nodes->len - 1;
}

static const char *
get_tensor (const SpWorkload *workload, const SpFlow *flow)
{
  gboolean is_of_memory = flow->from.kind == SP_ENDPOINT_MEMORY
                          || (flow->n_destinations > 0
                              && sp_workload_destinations (workload, flow)->kind == SP_ENDPOINT_MEMORY);

  return is_of_memory ? sp_workload_detail (workload, flow)->label : NULL;
}

static gboolean
has_few_tensors (const SpWorkload *workload)
{
  g_autoptr (GHashTable) labels = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < sp_workload_get_n_flows (workload) && g_hash_table_size (labels) <= MAX_NAMED; i++)
    if (get_tensor (workload, sp_workload_flow (workload, i)) != NULL)
      g_hash_table_add (labels, (gpointer) get_tensor (workload, sp_workload_flow (workload, i)));

  return g_hash_table_size (labels) <= MAX_NAMED;
}

/* What is read and what is written are apart unless they have one name, so that memory closes no loop. */
static guint
find_node (Summer *self, const SpFlow *flow, SpEndpoint end, gboolean is_source)
{
  static const char *const titles[] = { N_ ("Memory"), N_ ("Ethernet"), N_ ("PCIe"), N_ ("Management core") };
  guint kind = end.kind == SP_ENDPOINT_TILE ? 1U + end.port : 0;
  const char *tensor;

  if (end.kind == SP_ENDPOINT_TASK)
    return find_fold (self, end.index, flow->phase);

  tensor = self->names_tensors && kind == 0 ? get_tensor (self->draft->workload, flow) : NULL;
  if (tensor == NULL)
    {
      if (self->fixtures[kind][is_source] == 0)
        self->fixtures[kind][is_source] = 1 + add_node (self, SP_NODE_MEMORY, _ (titles[kind]), "");
      return self->fixtures[kind][is_source] - 1;
    }

  if (!g_hash_table_contains (self->tensors, tensor))
    g_hash_table_insert (self->tensors, (gpointer) tensor,
                         GUINT_TO_POINTER (add_node (self, SP_NODE_MEMORY, tensor, "")));
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->tensors, tensor));
}

/* Once for each flow or collective, however many of its tasks a node holds. */
static void
count (const Summer *self, SpEdgeKind kind, guint from, guint to, guint32 flow, guint64 bytes)
{
  SpDiagramEdge *edge = &self->edges[from * MAX_NODES + to];

  if (edge->n_flows == 0 || edge->last_flow != flow)
    *edge = (SpDiagramEdge){ kind, from, to, edge->bytes + bytes, edge->n_flows + 1, flow };
}

static void
note_user (const Summer *self, guint node, SpEndpoint user)
{
  if (node >= self->diagram->n_folds && user.kind == SP_ENDPOINT_TASK)
    g_array_append_val (get_node (self, node)->tasks, user.index);
}

static void
count_flow (Summer *self, guint32 index)
{
  const SpFlow *flow = sp_workload_flow (self->draft->workload, index);
  const SpEndpoint *ends = sp_workload_destinations (self->draft->workload, flow);
  guint from;

  if (!sp_diagram_shows_flow (self->draft, flow))
    return;

  from = find_node (self, flow, flow->from, TRUE);
  for (guint i = 0; i < flow->n_destinations; i++)
    {
      guint to = find_node (self, flow, ends[i], FALSE);

      count (self, SP_EDGE_FLOWS, from, to, index, flow->bytes);
      note_user (self, from, ends[i]);
      note_user (self, to, flow->from);
    }
}

static const char *
name_kind (const SpCollective *collective)
{
  return sp_collective_kind_names[MAX (collective->kind, SP_COLLECTIVE_ALL_REDUCE)];
}

static guint
add_collective (const Summer *self, guint32 index)
{
  const SpCollective *collective = sp_workload_collective (self->draft->workload, index);
  const char *kind = name_kind (collective);
  gboolean is_named = collective->name != NULL && !g_str_equal (collective->name, kind);
  guint node = add_node (self, SP_NODE_COLLECTIVE, is_named ? collective->name : kind, is_named ? kind : "");

  get_node (self, node)->collective = index;
  return node;
}

static void
name_several (SpNode *node, const char *title, guint count)
{
  g_free (node->title);
  g_free (node->detail);
  node->title = g_strdup (title);
  node->detail
      = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u collective", "%u collectives", count), count);
  node->collective = SP_NO_INDEX;
}

static guint
find_collective (Summer *self, guint32 index)
{
  const SpCollective *collective = sp_workload_collective (self->draft->workload, index);
  const SpTaskId *members = sp_workload_members (self->draft->workload, collective->members);
  Company company = { (guint8) collective->kind };
  g_autoptr (GBytes) key = NULL;
  gboolean is_known;
  guint node;

  for (guint i = 0; i < collective->members.count; i++)
    company.has_node[find_fold (self, members[i], collective->phase)] = TRUE;

  key = g_bytes_new (&company, sizeof company);
  is_known = g_hash_table_contains (self->collectives, key);
  if (!is_known && g_hash_table_size (self->collectives) < MAX_NAMED)
    g_hash_table_insert (self->collectives, g_bytes_ref (key),
                         GUINT_TO_POINTER (add_collective (self, index)));
  else if (!is_known && self->rest == 0)
    self->rest = add_collective (self, index);

  is_known = g_hash_table_contains (self->collectives, key);
  node = is_known ? GPOINTER_TO_UINT (g_hash_table_lookup (self->collectives, key)) : self->rest;
  if (++self->n_collectives[node] > 1)
    name_several (get_node (self, node), is_known ? name_kind (collective) : _ ("Others"),
                  self->n_collectives[node]);

  return node;
}

static void
count_collective (Summer *self, guint32 index)
{
  const SpCollective *collective = sp_workload_collective (self->draft->workload, index);
  const SpTaskId *members = sp_workload_members (self->draft->workload, collective->members);
  guint node = find_collective (self, index);

  for (guint i = 0; i < collective->members.count; i++)
    {
      count (self, SP_EDGE_MEMBERS, find_fold (self, members[i], collective->phase), node, index,
             collective->bytes);
      note_user (self, node, sp_endpoint_task (members[i]));
    }
}

static void
add_order_edge (const Summer *self, SpUnit from, SpUnit to)
{
  if (locate (self, from) != locate (self, to))
    count (self, SP_EDGE_ORDER, locate (self, from), locate (self, to), 0, 0);
}

/* From the units @first to @next, which are a section, to where their tasks go on in the one after. If none
 * does, one arrow still shows the order. */
static void
add_order_after (const Summer *self, guint first, guint next)
{
  const SpDiagramDraft *draft = self->draft;
  SpUnit step = (sp_diagram_get_unit (draft, next) >> SP_UNIT_SECTION_SHIFT << SP_UNIT_SECTION_SHIFT)
                - (sp_diagram_get_unit (draft, first) >> SP_UNIT_SECTION_SHIFT << SP_UNIT_SECTION_SHIFT);
  gboolean is_continued = FALSE;

  for (guint i = first, later = next; i < next; i++)
    {
      SpUnit unit = sp_diagram_get_unit (draft, i);

      while (later + 1 < draft->units->len && sp_diagram_get_unit (draft, later) < unit + step)
        later++;
      if (sp_diagram_get_unit (draft, later) == unit + step)
        {
          add_order_edge (self, unit, unit + step);
          is_continued = TRUE;
        }
    }

  if (!is_continued)
    add_order_edge (self, sp_diagram_get_unit (draft, next - 1), sp_diagram_get_unit (draft, next));
}

static void
add_order (const Summer *self)
{
  for (guint i = 1, first = 0; i < self->draft->units->len; i++)
    if (sp_diagram_is_boundary (self->draft, i, SP_UNIT_SECTION_SHIFT))
      {
        add_order_after (self, first, i);
        first = i;
      }
}

static int
compare_weights (gconstpointer first, gconstpointer second)
{
  const SpDiagramEdge *a = first;
  const SpDiagramEdge *b = second;

  if ((a->kind == SP_EDGE_ORDER) != (b->kind == SP_EDGE_ORDER))
    return a->kind == SP_EDGE_ORDER ? -1 : 1;

  return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}

static void
keep_edges (const Summer *self)
{
  SpDiagram *diagram = self->diagram;

  for (guint i = 0; i < MAX_NODES * diagram->nodes->len; i++)
    if (self->edges[i].n_flows > 0 && self->edges[i].from == self->edges[i].to)
      get_node (self, self->edges[i].from)->inner_bytes = self->edges[i].bytes;
    else if (self->edges[i].n_flows > 0)
      g_array_append_val (diagram->edges, self->edges[i]);

  if (diagram->edges->len <= SP_DIAGRAM_MAX_EDGES)
    return;

  diagram->n_hidden_edges = diagram->edges->len - SP_DIAGRAM_MAX_EDGES;
  g_array_sort (diagram->edges, compare_weights);
  g_array_set_size (diagram->edges, SP_DIAGRAM_MAX_EDGES);
}

void
sp_diagram_add_edges (const SpDiagramDraft *draft)
{
  g_autoptr (GHashTable) tensors = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) collectives
      = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autofree SpDiagramEdge *edges = g_new0 (SpDiagramEdge, (gsize) MAX_NODES * MAX_NODES);
  Summer self = {
    draft,         draft->diagram, has_few_tensors (draft->workload), tensors, .collectives = collectives,
    .edges = edges
  };

  for (guint32 flow = 0; flow < sp_workload_get_n_flows (draft->workload); flow++)
    count_flow (&self, flow);
  for (guint32 collective = 0; collective < sp_workload_get_n_collectives (draft->workload); collective++)
    count_collective (&self, collective);
  add_order (&self);
  keep_edges (&self);

  for (guint node = self.diagram->n_folds; node < self.diagram->nodes->len; node++)
    sp_diagram_sort_tasks (get_node (&self, node)->tasks);
}
