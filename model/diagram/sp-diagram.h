/* A workload as a graph that is small enough to draw. Tasks are folded into groups, groups into sections,
 * and more of either than fit into runs. A diagram never changes, and any thread may make one. */
#pragma once

#include "model/workload/sp-workload-private.h"

/* docs/review.md states these. */
#define SP_DIAGRAM_MAX_FOLDS 160 /* nodes that stand for tasks */
#define SP_DIAGRAM_MAX_EDGES 320

typedef enum
{
  SP_FOLD_AS_SUITS,
  SP_FOLD_BY_GROUP,
  SP_FOLD_BY_SECTION, /* a section is a phase, and a task appears in each that it works in */
} SpFoldBy;

/* Some tasks, as a range of the order that the folding puts them in. */
typedef struct
{
  guint32 first;
  guint32 end;
} SpFold;

typedef enum
{
  SP_NODE_TASKS,
  SP_NODE_MEMORY, /* or a fixed tile */
  SP_NODE_COLLECTIVE,
} SpNodeKind;

#define SP_NO_INDEX G_MAXUINT32

typedef struct
{
  SpNodeKind kind;
  char *title;
  char *detail;  /* may be empty */
  GArray *tasks; /* SpTaskId, ascending: those in it, or else those that use it */
  guint64 inner_bytes;
  guint32 collective; /* the only one that it stands for, or SP_NO_INDEX */
  gboolean is_of_one_group;

  SpFold fold;
  SpFold parent; /* empty at the top */
  guint n_parts; /* what it unfolds into, or 0 */
} SpNode;

typedef enum
{
  SP_EDGE_FLOWS,
  SP_EDGE_MEMBERS, /* of a collective, who both give and take */
  SP_EDGE_ORDER,   /* from a section to where its tasks go on in the next */
} SpEdgeKind;

typedef struct
{
  SpEdgeKind kind;
  guint from;
  guint to;
  guint64 bytes; /* a multicast counts once for each node that it reaches */
  guint n_flows;
  guint32 last_flow;
} SpDiagramEdge;

typedef struct
{
  SpFoldBy by;
  GArray *open;  /* SpFold: those that are unfolded */
  GArray *nodes; /* SpNode; those of tasks come first */
  GArray *edges; /* SpDiagramEdge */
  guint n_folds;
  guint n_hidden_edges; /* the lightest, past the limit */
} SpDiagram;

/* @open is NULL at first, which unfolds a small program whole, and later comes from the functions below. */
SpDiagram *sp_diagram_new (const SpWorkload *workload, SpFoldBy by, const GArray *open);
void sp_diagram_free (SpDiagram *self);

/* What is open once @node, which has parts, is unfolded. Fails with SP_ERROR_LIMIT if they do not fit. */
GArray *sp_diagram_unfold (const SpDiagram *self, guint node, GError **error);

/* What is open once @node, which has a parent, is folded into that. */
GArray *sp_diagram_fold (const SpDiagram *self, guint node);

/* A sentence on the edges that are left out, or NULL. */
char *sp_diagram_describe_omissions (const SpDiagram *self);

static inline const SpNode *
sp_diagram_node (const SpDiagram *self, guint node)
{
  return &g_array_index (self->nodes, SpNode, node);
}

static inline const SpDiagramEdge *
sp_diagram_edge (const SpDiagram *self, guint edge)
{
  return &g_array_index (self->edges, SpDiagramEdge, edge);
}

static inline gboolean
sp_node_has_parent (const SpNode *self)
{
  return self->parent.end > 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpDiagram, sp_diagram_free)
