/* What the readers of graphs share: a node is a task, and an edge is a flow. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/io/sp-input.h"

/* The task of that name, added if it is new; SP_NO_TASK on error. */
SpTaskId sp_graph_add_node (SpWorkloadDraft *draft, const char *name, GError **error);

/* With no @target it is the smallest square mesh that holds the tasks. */
SpDocument *sp_graph_make_document (SpWorkloadDraft *draft, SpTarget *target, GError **error);

/* An edge list in CSV. @target may be NULL. */
SpDocument *sp_graph_read_csv (SpInput *input, SpTarget *target, GError **error);
