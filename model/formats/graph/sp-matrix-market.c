/* Matrix Market, sparse or dense. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/formats/graph/sp-graph.h"
#include "model/io/sp-csv-rows.h"

typedef struct
{
  SpGraph *graph;
  SpCsvRows rows;
  gboolean is_dense;
  gboolean is_pattern;
  guint64 side;
  guint64 n_entries;
  SpEdge next; /* of a dense matrix, which runs down its columns */
} Reader;

static gboolean
has_word (const Reader *self, guint position, const char *word)
{
  return g_ascii_strcasecmp (sp_csv_cell (self->rows.cells, position), word) == 0;
}

static gboolean
read_banner (Reader *self, GError **error)
{
  if (!sp_csv_rows_next (&self->rows, error) && *error != NULL)
    return FALSE;

  self->is_dense = has_word (self, 2, "array");
  self->is_pattern = has_word (self, 3, "pattern");
  self->graph->is_undirected = has_word (self, 4, "symmetric");

  if (has_word (self, 3, "complex") || has_word (self, 4, "hermitian"))
    return sp_invalid (error, _ ("a complex matrix holds coefficients, not traffic"));
  if (has_word (self, 4, "skew-symmetric"))
    return sp_invalid (error, _ ("a skew-symmetric matrix has negative values, which are not traffic"));

  return (has_word (self, 1, "matrix")
          && (self->is_dense ? !self->is_pattern : has_word (self, 2, "coordinate"))
          && (self->graph->is_undirected || has_word (self, 4, "general")))
         || sp_invalid (error, _ ("expected a banner such as “%s”"),
                        "%%MatrixMarket matrix coordinate real general");
}

static gboolean
next_row (Reader *self, GError **error)
{
  while (sp_csv_rows_next (&self->rows, error))
    if (*sp_csv_cell (self->rows.cells, 0) != '%')
      return TRUE;

  return FALSE;
}

static gboolean
read_count (const Reader *self, guint position, guint64 max, guint64 *count)
{
  return sp_amount_parse_count (sp_csv_cell (self->rows.cells, position), max, count);
}

static gboolean
read_size (Reader *self, GError **error)
{
  guint64 n_columns;

  if (!next_row (self, error) && *error != NULL)
    return FALSE;
  if (self->rows.cells->len != (self->is_dense ? 2 : 3) || !read_count (self, 0, G_MAXUINT64, &self->side)
      || !read_count (self, 1, G_MAXUINT64, &n_columns)
      || (!self->is_dense && !read_count (self, 2, G_MAXUINT64, &self->n_entries)))
    return sp_invalid (error,
                       _ ("expected the numbers of rows, of columns and, for a sparse matrix, of entries"));
  if (n_columns != self->side)
    return sp_invalid (error, _ ("a matrix must be square, but this one is %llu × %llu"),
                       (unsigned long long) self->side, (unsigned long long) n_columns);
  if (self->side > SP_MAX_TASKS)
    return sp_past_limit (error, _ ("the tasks are past the limit of %u"), SP_MAX_TASKS);
  if (self->n_entries > SP_MAX_FLOWS)
    return sp_past_limit (error, _ ("there are more edges than the limit of %d"), SP_MAX_FLOWS);

  if (self->is_dense)
    self->n_entries
        = self->graph->is_undirected ? self->side * (self->side + 1) / 2 : self->side * self->side;
  return TRUE;
}

static gboolean
read_dense_entry (Reader *self, GError **error)
{
  SpEdge edge = self->next;

  if (self->rows.cells->len != 1)
    return sp_invalid (error, _ ("expected one value on each line"));

  if (++self->next.from == self->side)
    {
      self->next.to++;
      self->next.from = self->graph->is_undirected ? self->next.to : 0;
    }

  edge.size.text = self->rows.cells->pdata[0];
  return sp_graph_add_edge (self->graph, &edge, error);
}

static gboolean
read_sparse_entry (Reader *self, GError **error)
{
  guint64 row;
  guint64 column;

  if (self->rows.cells->len != (self->is_pattern ? 2 : 3) || !read_count (self, 0, self->side, &row)
      || !read_count (self, 1, self->side, &column) || row == 0 || column == 0)
    return sp_invalid (
        error, _ ("expected a row and a column from 1 to %u and, unless the matrix is a pattern, a value"),
        (guint) self->side);

  return sp_graph_add_edge (
      self->graph,
      &(SpEdge){ (SpTaskId) row - 1, (SpTaskId) column - 1, { NULL, sp_csv_cell (self->rows.cells, 2) } },
      error);
}

static gboolean
read_lines (Reader *self, GCancellable *cancellable, GError **error)
{
  guint64 count = 0;

  if (!read_banner (self, error) || !read_size (self, error))
    return FALSE;

  while (next_row (self, error) && ++count <= self->n_entries)
    if (g_cancellable_set_error_if_cancelled (cancellable, error)
        || !(self->is_dense ? read_dense_entry (self, error) : read_sparse_entry (self, error)))
      return FALSE;

  if (*error != NULL)
    return FALSE;
  if (count != self->n_entries)
    return sp_invalid (error,
                       count < self->n_entries
                           ? _ ("the matrix has fewer entries than the %llu declared; it may be truncated")
                           : _ ("the matrix has more entries than the %llu declared"),
                       (unsigned long long) self->n_entries);

  return sp_graph_add_numbered_nodes (self->graph, 1, self->side, error);
}

static SpDocument *
read_matrix_market (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_text (input, SP_MAX_LOADED_BYTES, error);
  g_autoptr (SpGraph) graph = sp_graph_new ();
  const char *text = bytes != NULL ? g_bytes_get_data (bytes, NULL) : NULL;
  Reader reader = { graph };
  GError *fault = NULL;

  if (text == NULL)
    return NULL;

  graph->is_matrix = TRUE;
  sp_csv_rows_init (&reader.rows, text, text + g_bytes_get_size (bytes), 1, SP_CSV_BLANKS);
  read_lines (&reader, sp_input_get_cancellable (input), &fault);
  sp_csv_rows_clear (&reader.rows);
  if (fault != NULL)
    {
      g_propagate_error (error, fault);
      sp_graph_fail_at (reader.rows.line, error);
      return NULL;
    }

  if (graph->is_undirected)
    sp_graph_note (graph, _ ("The matrix is stored as symmetric, so only that half counts. Save it as "
                             "“general” to count both."));

  return sp_graph_finish (graph, target, error);
}

static SpMatch
probe_matrix_market (const SpProbe *probe)
{
  if (sp_probe_matches (probe, "^.{0,16}%MatrixMarket", G_REGEX_CASELESS))
    return SP_MATCH_STRONG;

  /* Without its banner, the line of sizes would pass for an edge. */
  return sp_input_has_extension (probe->input, ".mtx") && sp_probe_matches (probe, "^[%\\d]", 0)
             ? SP_MATCH_WEAK
             : SP_MATCH_NONE;
}

const SpFileFormat sp_format_matrix_market = {
  .name = "matrix-market",
  .description = N_ ("a Matrix Market file"),
  .probe = probe_matrix_market,
  .read = read_matrix_market,
};
