/* Tells a matrix from an edge list, and finds its labels. */
#pragma once

#include "model/formats/graph/sp-table-sample.h"

typedef struct
{
  guint top;               /* the sample's first row of cells */
  const GPtrArray *header; /* or NULL */
  guint first_label;       /* in the header: 1 past a corner cell */
  gboolean has_row_labels;
  guint n_columns;
} SpMatrixShape;

gboolean sp_matrix_find_shape (const SpTableSample *sample, SpMatrixShape *shape);

/* A cell that is empty, or has a dash, NaN or the like. */
gboolean sp_matrix_is_gap (const char *cell);

/* The label of a pivot table's margin. */
gboolean sp_matrix_is_total (const char *label);
