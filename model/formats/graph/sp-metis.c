/* METIS: a line "n m [fmt [ncon]]", then a line of neighbours for each vertex. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/base/sp-spelling.h"
#include "model/formats/graph/sp-graph.h"
#include "model/io/sp-csv-rows.h"

#define COMMENTS "^(?:\\s++|%[^\\r\\n]*+)*+"
#define HEADER "0*[1-9]\\d*[ \\t]+0*[1-9]\\d*([ \\t]+[01]{1,3}([ \\t]+\\d+)?)?[ \\t]*[\\r\\n]"

typedef struct
{
  SpGraph *graph;
  SpCsvRows rows;
  guint64 n_vertices;
  guint64 n_edges;
  guint64 n_vertex_figures; /* its size and weights, which come before its neighbours */
  gboolean has_edge_weights;
  guint64 n_neighbours;
  guint64 balance;
} Reader;

static gboolean
read_header (Reader *self, GError **error)
{
  const GPtrArray *cells = self->rows.cells;
  guint64 format = 0;
  guint64 n_weights = 1;

  if (cells->len > 4 || !sp_amount_parse_count (sp_csv_cell (cells, 0), G_MAXUINT64, &self->n_vertices)
      || !sp_amount_parse_count (sp_csv_cell (cells, 1), G_MAXUINT64, &self->n_edges)
      || (cells->len > 2 && !sp_amount_parse_count (cells->pdata[2], 111, &format))
      || (cells->len > 3 && !sp_amount_parse_count (cells->pdata[3], G_MAXUINT, &n_weights)))
    return sp_invalid (error, _ ("expected the METIS header “vertices edges [fmt [ncon]]”"));
  if (self->n_vertices > SP_MAX_TASKS)
    return sp_past_limit (error, _ ("the tasks are past the limit of %u"), SP_MAX_TASKS);
  if (self->n_edges > SP_MAX_FLOWS)
    return sp_past_limit (error, _ ("there are more edges than the limit of %d"), SP_MAX_FLOWS);

  self->has_edge_weights = format % 10 != 0;
  self->n_vertex_figures = format / 100 + (format / 10 % 10 != 0 ? MAX (n_weights, 1) : 0);
  return TRUE;
}

/* Each edge is listed from both ends, and is added from the lower. */
static gboolean
read_neighbour (Reader *self, SpTaskId vertex, const char *text, const char *weight, GError **error)
{
  guint64 number;
  SpAmount amount = { 0 };

  if (!sp_amount_parse_count (text, self->n_vertices, &number) || number == 0 || number == vertex + 1)
    {
      g_autofree char *quoted = sp_spelling_quote (text);

      return sp_invalid (error, _ ("expected another vertex, from 1 to %u, found %s"),
                         (guint) self->n_vertices, quoted);
    }
  if (++self->n_neighbours > 2 * self->n_edges)
    return sp_invalid (error, _ ("there are more edges than the %u that the METIS header declares"),
                       (guint) self->n_edges);
  if (weight != NULL && !sp_amount_parse (weight, NULL, &amount, error))
    return FALSE;

  SpEdge edge = { vertex, (SpTaskId) number - 1, { NULL, weight } };

  self->balance += sp_graph_sign_edge (edge.from, edge.to, amount.whole + g_double_hash (&amount.real));
  return edge.to < edge.from || sp_graph_add_edge (self->graph, &edge, error);
}

static gboolean
read_vertex (Reader *self, guint vertex, GError **error)
{
  const GPtrArray *cells = self->rows.cells;
  guint step = self->has_edge_weights ? 2 : 1;

  if (vertex >= self->n_vertices)
    return sp_invalid (
        error,
        _ ("there are more vertices than the %u that the METIS header declares; a blank line is one too"),
        (guint) self->n_vertices);
  if (cells->len < self->n_vertex_figures || (cells->len - self->n_vertex_figures) % step != 0)
    return sp_invalid (error, _ ("a weight that the METIS header declares is missing"));

  for (guint i = (guint) self->n_vertex_figures; i < cells->len; i += step)
    if (!read_neighbour (self, vertex, cells->pdata[i], self->has_edge_weights ? cells->pdata[i + 1] : NULL,
                         error))
      return FALSE;

  return TRUE;
}

/* The rows leave out blank lines, so a vertex is known by its line, less the comments above it. */
static gboolean
read_lines (Reader *self, GCancellable *cancellable, GError **error)
{
  guint first_line = 0;

  while (sp_csv_rows_next (&self->rows, error))
    if (*sp_csv_cell (self->rows.cells, 0) == '%')
      first_line += first_line > 0;
    else if (g_cancellable_set_error_if_cancelled (cancellable, error)
             || !(first_line == 0 ? read_header (self, error)
                                  : read_vertex (self, self->rows.line - first_line, error)))
      return FALSE;
    else if (first_line == 0)
      first_line = self->rows.line + 1;

  if (*error != NULL)
    return FALSE;
  if (self->n_neighbours != 2 * self->n_edges)
    return sp_invalid (
        error, _ ("the METIS header declares %u edges, and so twice as many neighbours, but there are %u"),
        (guint) self->n_edges, (guint) self->n_neighbours);

  return self->balance == 0
         || sp_invalid (error,
                        _ ("METIS lists each edge from both ends with one weight, and this file does not"));
}

static SpGraph *
parse (SpInput *input, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_text (input, SP_MAX_LOADED_BYTES, error);
  g_autoptr (SpGraph) graph = sp_graph_new ();
  const char *text = bytes != NULL ? g_bytes_get_data (bytes, NULL) : NULL;
  Reader reader = { graph };
  GError *fault = NULL;

  if (text == NULL)
    return NULL;

  sp_csv_rows_init (&reader.rows, text, text + g_bytes_get_size (bytes), 1, SP_CSV_BLANKS);
  if (read_lines (&reader, sp_input_get_cancellable (input), &fault))
    sp_graph_add_numbered_nodes (graph, 1, reader.n_vertices, &fault);
  sp_csv_rows_clear (&reader.rows);
  if (fault != NULL)
    {
      g_propagate_error (error, fault);
      sp_graph_fail_at (reader.rows.line, error);
      return NULL;
    }

  graph->is_undirected = TRUE;
  if (reader.n_vertex_figures > 0)
    sp_graph_note (
        graph, _ ("The vertex weights and sizes were skipped, as they are relative work and not cycles."));

  return g_steal_pointer (&graph);
}

static gboolean
is_named_so (SpInput *input)
{
  return sp_input_has_extension (input, ".graph") || sp_input_has_extension (input, ".mgraph")
         || sp_input_has_extension (input, ".metis");
}

static SpDocument *
read_metis (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (SpGraph) graph = parse (input, error);

  if (graph != NULL && !is_named_so (input))
    sp_graph_note (graph, _ ("The file was read as a METIS graph, as its lines add up to one."));

  return graph != NULL ? sp_graph_finish (graph, target, error) : NULL;
}

/* It has no signature. One that does not add up is an edge list, unless it is named as METIS and its lines
 * are not all pairs or all triples. */
static SpMatch
probe_metis (const SpProbe *probe)
{
  g_autoptr (SpGraph) graph = NULL;

  if (!sp_probe_matches (probe, COMMENTS HEADER, 0))
    return SP_MATCH_NONE;
  if (is_named_so (probe->input)
      && !sp_probe_matches (probe,
                            COMMENTS "(?:(?:\\d+[ \\t]+\\d+[ \\t]*[\\r\\n]+)++|(?:\\d+[ \\t]+\\d+[ "
                                     "\\t]+\\S+[ \\t]*[\\r\\n]+)++)[^\\r\\n]*+\\z",
                            0))
    return SP_MATCH_WEAK;

  graph = parse (probe->input, NULL);
  return graph != NULL ? SP_MATCH_WEAK : SP_MATCH_NONE;
}

const SpFileFormat sp_format_metis = {
  .name = "metis",
  .description = N_ ("a METIS graph"),
  .probe = probe_metis,
  .read = read_metis,
};
