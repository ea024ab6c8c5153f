/* Builds a document for every reader of graphs: a node is a task, and an edge is a flow. It turns sizes into
 * bytes, and gives a notice of whatever was dropped, guessed or defaulted on the way. */
#pragma once

#include "model/formats/common/sp-file-format.h"
#include "model/formats/graph/sp-heading.h"

/* A column, or an attribute of the nodes or of the edges, and what became of it. */
typedef struct
{
  char *name;
  SpHeading heading;
  gboolean of_nodes;
  gboolean gave_sizes;
  gboolean gave_messages;
  gboolean was_multiplied; /* by the messages */
  gboolean was_skipped;
} SpField;

/* A text with no field is read as it stands, and a field with no text is as good as none. */
typedef struct
{
  SpField *field;
  const char *text;
} SpValue;

typedef struct
{
  SpTaskId from;
  SpTaskId to;
  SpValue size;
  SpValue count;
  SpValue unit;
} SpEdge;

typedef struct
{
  SpWorkloadDraft *draft;
  GPtrArray *notices;
  const char *decimal_marks; /* see sp_amount_parse() */
  gboolean is_matrix;        /* so a zero is no flow */
  gboolean is_undirected;

  /* The rest is the builder's own. */
  GPtrArray *fields;            /* SpField, as met */
  GHashTable *field_by_name[2]; /* by SpField.of_nodes */
  GHashTable *float_ids;        /* "1" to the task named "1.0" */
  gboolean merged_ids;
  GArray *fractions;
  guint64 total;
  guint64 scale;
  gboolean has_units; /* so the sizes are not relative */
  gboolean has_units_in_values;
  guint n_unsized;
  guint n_rounded;
  guint n_vanished; /* of those rounded */
  guint n_loops;
} SpGraph;

SpGraph *sp_graph_new (void);
void sp_graph_free (SpGraph *self);

/* The task of that name, added if it is new; SP_NO_TASK on error. */
SpTaskId sp_graph_add_node (SpGraph *self, const char *name, GError **error);

/* The same for a table's cell, where 1.0 is 1. */
SpTaskId sp_graph_add_cell_node (SpGraph *self, const char *name, GError **error);

/* Those named @first, @first + 1 and so on. */
gboolean sp_graph_add_numbered_nodes (SpGraph *self, guint first, guint64 count, GError **error);

/* "1" for "1.0", and NULL for any name that is not a whole number with a point. */
char *sp_graph_dup_whole_id (const char *name);

SpField *sp_graph_get_field (SpGraph *self, const char *name, gboolean of_nodes);

gboolean sp_graph_add_edge (SpGraph *self, const SpEdge *edge, GError **error);

/* These take the attributes that they know from an array of SpValue, and note the others as skipped. */
gboolean sp_graph_add_attributed_edge (SpGraph *self,
                                       SpTaskId from,
                                       SpTaskId to,
                                       const GArray *values,
                                       GError **error);
void sp_graph_set_node_attributes (SpGraph *self, SpTaskId task, const GArray *values);

void sp_graph_note (SpGraph *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* For sp_graph_finish(). */
void sp_graph_note_all (SpGraph *self);

/* With no @target it is the smallest square mesh that holds the tasks. */
SpDocument *sp_graph_finish (SpGraph *self, SpTarget *target, GError **error);

/* A hash that cancels that of the edge back, so a sum of them is 0 for a symmetric graph. */
guint64 sp_graph_sign_edge (SpTaskId from, SpTaskId to, guint64 size);

/* Starts the message with the line, unless the reading was cancelled. Returns FALSE. */
gboolean sp_graph_fail_at (guint line, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpGraph, sp_graph_free)
