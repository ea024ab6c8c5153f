/* Runs cgraph's parser within limits, and keeps its global state from one file out of the next. */
#pragma once

#include <cgraph.h>

#include "model/formats/graph/sp-dot-outline.h"
#include "model/io/sp-input.h"
#include "model/workload/sp-workload-private.h"

/* cgraph is not thread-safe, so it is locked while one of these lives. */
typedef struct
{
  Agraph_t *root;
  SpWorkloadDraft *names; /* a task for each node, as cgraph forgets some names */
  GPtrArray *edges;       /* Agedge_t, as written */
} SpDotGraph;

/* Parses a part of @input. */
SpDotGraph *sp_dot_parse (SpInput *input, const SpDotOutline *outline, GError **error);
void sp_dot_graph_free (SpDotGraph *self);

/* In SpDotGraph.names. */
SpTaskId sp_dot_task_of (Agnode_t *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpDotGraph, sp_dot_graph_free)
