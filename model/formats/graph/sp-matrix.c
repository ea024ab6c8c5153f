/* A communication matrix, in which row i sends cell (i, j) to column j. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/formats/graph/sp-graph.h"
#include "model/formats/graph/sp-matrix-shape.h"

typedef struct
{
  SpGraph *graph;
  SpMatrixShape shape;
  SpCsvRows rows;
  GArray *columns; /* SpTaskId; SP_NO_TASK for one of totals */
  SpField *unit;   /* the corner cell, if it states one */
  guint n_rows;
  guint short_line; /* the first with too few cells, or 0 */
  gboolean has_totals;
  gboolean has_gaps;
} Reader;

/* With labels only down the side, a column is the task that its row will make. */
static gboolean
add_columns (Reader *self, GError **error)
{
  const SpMatrixShape *shape = &self->shape;

  for (SpTaskId column = 0; column < shape->n_columns; column++)
    {
      const char *label
          = shape->header != NULL ? sp_csv_cell (shape->header, shape->first_label + column) : NULL;
      SpTaskId task = column;

      if (label != NULL && shape->has_row_labels && column + 1 == shape->n_columns
          && sp_matrix_is_total (label))
        task = SP_NO_TASK;
      else if (label != NULL && (task = sp_graph_add_cell_node (self->graph, label, error)) != column)
        return task != SP_NO_TASK
               && sp_invalid (error, _ ("columns %u and %u have the same label"), task + 1, column + 1);

      self->has_totals |= task == SP_NO_TASK;
      g_array_append_val (self->columns, task);
    }

  return shape->header != NULL || shape->has_row_labels
         || sp_graph_add_numbered_nodes (self->graph, 0, shape->n_columns, error);
}

static gboolean
fail_not_square (const Reader *self, GError **error)
{
  return sp_invalid (error,
                     _ ("a matrix must be square, but this one has %u columns and another number of rows; if "
                        "it is an edge list, add a header such as “source,target,bytes”"),
                     self->shape.n_columns);
}

static gboolean
is_labelled_both_ways (const SpMatrixShape *shape)
{
  return shape->header != NULL && shape->has_row_labels;
}

static gboolean
read_sender (Reader *self, SpTaskId *sender, GError **error)
{
  const SpMatrixShape *shape = &self->shape;
  guint n_cells = self->rows.cells->len - (guint) shape->has_row_labels;

  if (n_cells > shape->n_columns || (n_cells < shape->n_columns && self->rows.delimiter == SP_CSV_BLANKS))
    return sp_invalid (error, _ ("the row has %u cells but the matrix has %u columns"), n_cells,
                       shape->n_columns);
  if (!is_labelled_both_ways (shape) && self->n_rows == shape->n_columns)
    return fail_not_square (self, error);

  if (self->short_line == 0 && self->rows.n_written < shape->n_columns + (guint) shape->has_row_labels)
    self->short_line = self->rows.line;
  if (self->short_line == self->rows.line && self->rows.next == self->rows.end)
    return sp_invalid (error, _ ("the last row has %u of the matrix’s %u cells; the file may be truncated"),
                       n_cells, shape->n_columns);

  *sender = self->n_rows++;
  if (is_labelled_both_ways (shape) && *sender < self->columns->len
      && g_array_index (self->columns, SpTaskId, *sender) == *sender
      && g_ascii_strcasecmp (self->rows.cells->pdata[0],
                             sp_csv_cell (shape->header, shape->first_label + *sender))
             == 0
      && sp_workload_draft_find_task (self->graph->draft, self->rows.cells->pdata[0]) == SP_NO_TASK)
    return TRUE;
  if (shape->has_row_labels)
    *sender = shape->header != NULL
                  ? sp_graph_add_cell_node (self->graph, self->rows.cells->pdata[0], error)
                  : sp_workload_draft_add_task (self->graph->draft, self->rows.cells->pdata[0], error);

  return *sender != SP_NO_TASK;
}

static gboolean
read_row (Reader *self, GError **error)
{
  const GPtrArray *cells = self->rows.cells;
  guint first = (guint) self->shape.has_row_labels;
  SpEdge edge = { .size.field = self->unit };

  if (sp_csv_is_comment (cells->pdata[0], strchr (cells->pdata[0], '\0'))
      && sp_table_count_numbers (cells) == 0)
    return TRUE;
  if (is_labelled_both_ways (&self->shape) && sp_matrix_is_total (cells->pdata[0])
      && sp_workload_draft_find_task (self->graph->draft, cells->pdata[0]) == SP_NO_TASK)
    {
      self->has_totals = TRUE;
      return TRUE;
    }
  if (!read_sender (self, &edge.from, error))
    return sp_graph_fail_at (self->rows.line, error);

  for (guint i = first; i < cells->len; i++)
    {
      edge.to = g_array_index (self->columns, SpTaskId, i - first);
      edge.size.text = cells->pdata[i];
      if (sp_matrix_is_gap (edge.size.text))
        self->has_gaps |= *edge.size.text != '\0';
      else if (edge.to != SP_NO_TASK && !sp_graph_add_edge (self->graph, &edge, error))
        {
          g_autofree char *column = g_strdup_printf ("%u", i + 1);

          g_prefix_error (error, _ ("line %u, column %s: "), self->rows.line, column);
          return FALSE;
        }
    }

  return TRUE;
}

static void
note_reading (const Reader *self, const SpTableSample *sample)
{
  guint n_titles = self->shape.top - (self->shape.header != NULL);

  sp_graph_note (
      self->graph,
      _ ("The table was read as a matrix and not as an edge list: each row sends bytes to the columns."));
  if (self->shape.header != NULL && sp_amount_is_number (sp_csv_cell (self->shape.header, 1)))
    sp_graph_note (self->graph, _ ("The numbers in its first row were taken as labels."));
  if (self->graph->draft->tasks->len > self->shape.n_columns)
    sp_graph_note (self->graph,
                   _ ("Some rows have a label that no column has, and are tasks that only send."));
  if (self->n_rows + (guint) self->has_totals < self->shape.n_columns)
    sp_graph_note (self->graph, _ ("There are fewer rows than columns, so some tasks only receive. If they "
                                   "should send, the file is truncated."));
  if (self->short_line > 0)
    sp_graph_note (self->graph,
                   _ ("Rows that end early, as on line %u, send nothing to the remaining columns."),
                   self->short_line);
  if (n_titles > 0)
    sp_graph_note (self->graph, _ ("The matrix was taken to start on line %u."),
                   ((const SpLine *) sample->rows->pdata[n_titles])->number);
  if (self->has_totals)
    sp_graph_note (self->graph, _ ("The row or column of totals was skipped."));
  if (self->has_gaps)
    sp_graph_note (self->graph, _ ("A cell with a dash, “NaN” or “inf” is no flow."));
}

static gboolean
read_rows (Reader *self, const SpTableSample *sample, GCancellable *cancellable, GError **error)
{
  const SpLine *top = sample->rows->pdata[self->shape.top];
  GError *fault = NULL;

  if (!add_columns (self, error))
    return sp_graph_fail_at (
        ((const SpLine *) sample->rows->pdata[self->shape.top - (self->shape.header != NULL)])->number,
        error);

  if (self->shape.first_label > 0 && sp_heading_parse (self->shape.header->pdata[0]).unit.bits != 0)
    self->unit = sp_graph_get_field (self->graph, self->shape.header->pdata[0], FALSE);

  sp_table_sample_start_rows (sample, top->start, top->number, sample->delimiter, &self->rows);
  while (sp_csv_rows_next (&self->rows, &fault))
    if (g_cancellable_set_error_if_cancelled (cancellable, error) || !read_row (self, error))
      return FALSE;

  if (fault == NULL
      && (is_labelled_both_ways (&self->shape) || self->n_rows == self->shape.n_columns
          || fail_not_square (self, &fault)))
    return TRUE;

  g_propagate_error (error, fault);
  return sp_graph_fail_at (self->rows.line, error);
}

static void
note_symmetry (SpDocument *document)
{
  const SpWorkload *workload = sp_document_get_workload (document);
  gboolean leaves_diagonal = FALSE;
  guint64 balance = 0;

  for (guint i = 0; i < sp_workload_get_n_flows (workload); i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);
      SpTaskId to = sp_workload_destinations (workload, flow)->index;

      leaves_diagonal |= to != flow->from.index;
      balance += sp_graph_sign_edge (flow->from.index, to, flow->bytes);
    }

  if (leaves_diagonal && balance == 0)
    g_ptr_array_add (
        sp_document_get_info (document)->notices,
        g_strdup (_ (
            "The matrix is symmetric, and both halves count. If it is an undirected graph, keep only one.")));
}

static SpDocument *
read_sampled (const SpTableSample *sample, SpTarget *target, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpGraph) graph = sp_graph_new ();
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  Reader reader = { graph, .columns = columns };
  gboolean is_read;

  graph->is_matrix = TRUE;
  graph->decimal_marks = sp_table_sample_find_decimal_marks (sample, sample->delimiter, 1, G_MAXUINT);
  is_read = sp_matrix_find_shape (sample, &reader.shape)
                ? read_rows (&reader, sample, cancellable, error)
                : sp_invalid (error, _ ("expected a square table of numbers"));
  sp_csv_rows_clear (&reader.rows);
  if (!is_read)
    return NULL;

  note_reading (&reader, sample);
  return sp_graph_finish (graph, target, error);
}

static SpDocument *
read_matrix (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GBytes) text = sp_input_read_text (input, SP_MAX_LOADED_BYTES, error);
  g_autoptr (SpTableSample) sample = text != NULL ? sp_table_sample_new (text) : NULL;
  SpDocument *document
      = sample != NULL ? read_sampled (sample, target, sp_input_get_cancellable (input), error) : NULL;

  if (document != NULL)
    note_symmetry (document);

  return document;
}

/* Never more than a last resort, as a placement can be a square of numbers too. */
static SpMatch
probe_matrix (const SpProbe *probe)
{
  g_autoptr (GBytes) marked = probe->keys == NULL && *probe->head != '['
                                  ? sp_input_read_head (probe->input, (gsize) 2 * SP_SAMPLE_BYTES, NULL)
                                  : NULL;
  g_autoptr (GBytes) head = marked != NULL ? sp_input_skip_mark (marked) : NULL;
  g_autoptr (SpTableSample) sample = head != NULL ? sp_table_sample_new (head) : NULL;
  SpMatrixShape shape;

  return sample != NULL && sp_matrix_find_shape (sample, &shape) ? SP_MATCH_LAST_RESORT : SP_MATCH_NONE;
}

const SpFileFormat sp_format_matrix = {
  .name = "matrix",
  .description = N_ ("a communication matrix"),
  .probe = probe_matrix,
  .read = read_matrix,
};
