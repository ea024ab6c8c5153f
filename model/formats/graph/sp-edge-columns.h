/* Finds where an edge list starts, and which column holds what. */
#pragma once

#include "model/formats/graph/sp-graph.h"
#include "model/formats/graph/sp-table-sample.h"

#define SP_NO_COLUMN G_MAXUINT

typedef struct
{
  GPtrArray *header; /* char *, or NULL if there is none */
  guint positions[SP_N_EDGE_ROLES];
  const char *start; /* of the edges */
  guint line;
  char delimiter;
  guint64 n_declared; /* the number of tasks that a line above the edges gives, or 0 */
} SpEdgeColumns;

/* Notes its guesses in @graph. */
gboolean
sp_edge_columns_find (SpEdgeColumns *self, const SpTableSample *sample, SpGraph *graph, GError **error);
void sp_edge_columns_clear (SpEdgeColumns *self);

/* Whether some line names a source and a target. */
gboolean sp_edge_columns_are_named (const SpTableSample *sample);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpEdgeColumns, sp_edge_columns_clear)
