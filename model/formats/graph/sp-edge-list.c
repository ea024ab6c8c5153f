/* A row for each edge, with or without a header. */
#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"
#include "model/formats/graph/sp-edge-columns.h"
#include "model/formats/graph/sp-matrix-shape.h"

/* One member of a Python dictionary, in its second or third group the key and in the fourth the value. */
#define MEMBER                                                                                               \
  "\\s*(?:(['\"])(.*?)\\1|(\\w+))\\s*:\\s*('[^']*'|\"[^\"]*\"|(?:[^,(\\[{}]|(\\((?:[^()]|(?5))*+\\))|(\\[(?" \
  ":[^][]|(?6))*+\\])|(\\{(?:[^{}]|(?7))*+\\}))++)\\s*[,}]"

typedef struct
{
  SpGraph *graph;
  const SpTableSample *sample;
  SpEdgeColumns columns;
  SpField *fields[SP_N_EDGE_ROLES];
  SpCsvRows rows;
  guint width; /* of a list with no header: the most cells that a row may have */
  gboolean has_more_columns;
  gboolean has_pairs;
  gboolean has_triples;
  guint total_line;  /* the last that was skipped as a total, or 0 */
  guint marked_line; /* the last edge that starts like a comment, or 0 */
  GRegex *member;
} Reader;

static gboolean
fail_in_column (const Reader *self, SpRole role, GError **error)
{
  guint position = self->columns.positions[role];
  g_autofree char *name = NULL;

  if (error == NULL || (*error)->code == SP_ERROR_LIMIT)
    return sp_graph_fail_at (self->rows.line, error);

  name = self->columns.header != NULL ? sp_spelling_quote (sp_csv_cell (self->columns.header, position))
                                      : g_strdup_printf ("%u", position + 1);
  g_prefix_error (error, _ ("line %u, column %s: "), self->rows.line, name);
  return FALSE;
}

static SpValue
get_value (const Reader *self, SpRole role)
{
  return (SpValue){ self->fields[role], sp_csv_cell (self->rows.cells, self->columns.positions[role]) };
}

static gboolean
read_end (Reader *self, SpRole role, SpTaskId *task, GError **error)
{
  const char *name = get_value (self, role).text;

  if (*name == '\0')
    sp_invalid (error, _ ("the cell is empty"));
  else if ((*task = sp_graph_add_cell_node (self->graph, name, error)) != SP_NO_TASK)
    return TRUE;

  return fail_in_column (self, role, error);
}

/* 'text' and np.float64(0.5) lose their wrapping. */
static char *
unwrap_value (char *text)
{
  char *last = g_strchomp (text) + strlen (text) - (*text != '\0');

  if (last > text
      && (*text == '\'' || *text == '"'
          || (g_str_has_prefix (text, "np.") && *last == ')' && strchr (text, '(') != NULL)))
    {
      *last = '\0';
      return *text == 'n' ? strchr (text, '(') + 1 : text + 1;
    }

  return text;
}

/* networkx's {'weight': 512.0}, which commas may have cut into several cells. */
static gboolean
read_dictionary (Reader *self, const SpEdge *edge, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (SpValue));
  g_autoptr (GMatchInfo) match = NULL;
  int end = 1;

  for (guint i = self->columns.positions[SP_ROLE_SIZE]; i < self->rows.cells->len; i++)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "," : "", sp_csv_cell (self->rows.cells, i));

  for (g_regex_match_full (self->member, text->str, -1, 1, 0, &match, NULL); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *quoted_key = g_match_info_fetch (match, 2);
      g_autofree char *bare_key = g_match_info_fetch (match, 3);
      SpValue value = { sp_graph_get_field (self->graph, *bare_key != '\0' ? bare_key : quoted_key, FALSE) };

      g_ptr_array_add (texts, g_match_info_fetch (match, 4));
      value.text = unwrap_value (texts->pdata[texts->len - 1]);
      if (!g_str_equal (value.text, "None"))
        g_array_append_val (values, value);
      g_match_info_fetch_pos (match, 0, NULL, &end);
    }

  if (!g_str_equal (text->str, "{}") && ((gsize) end != text->len || text->str[end - 1] != '}'))
    return sp_invalid (error, _ ("expected a dictionary such as {'weight': 512}"));

  return sp_graph_add_attributed_edge (self->graph, edge->from, edge->to, values, error);
}

static gboolean
has_dictionary (const Reader *self)
{
  return self->columns.header == NULL && *get_value (self, SP_ROLE_SIZE).text == '{';
}

static gboolean
read_edge (Reader *self, GError **error)
{
  SpEdge edge = { .size = get_value (self, SP_ROLE_SIZE),
                  .count = get_value (self, SP_ROLE_COUNT),
                  .unit = get_value (self, SP_ROLE_UNIT) };

  if (!read_end (self, SP_ROLE_SOURCE, &edge.from, error)
      || !read_end (self, SP_ROLE_TARGET, &edge.to, error))
    return FALSE;
  if (has_dictionary (self) ? read_dictionary (self, &edge, error)
                            : sp_graph_add_edge (self->graph, &edge, error))
    return TRUE;

  return fail_in_column (
      self, *edge.size.text != '\0' || *edge.count.text == '\0' ? SP_ROLE_SIZE : SP_ROLE_COUNT, error);
}

/* Drops what people type between the cells: tabs that only align them, and an arrow. */
static void
tidy_bare_row (Reader *self)
{
  static const char *const arrows[] = { "->", "-->", "--", "=>", "→", NULL };
  GPtrArray *cells = self->rows.cells;

  for (guint i = 0; self->rows.delimiter == '\t' && i < MIN (cells->len, 3) && cells->len < 100;)
    if (*sp_csv_cell (cells, i) == '\0')
      g_ptr_array_remove_index (cells, i);
    else
      i++;

  if (cells->len > 2 && g_strv_contains (arrows, cells->pdata[1]))
    g_ptr_array_remove_index (cells, 1);
}

static gboolean
check_bare_row (Reader *self, GError **error)
{
  guint n_cells = self->rows.cells->len;
  SpUnit unit;

  /* "4 KiB" is two cells between blanks. */
  gboolean has_unit = n_cells > 3 && sp_unit_parse (sp_csv_cell (self->rows.cells, 3), &unit);

  self->columns.positions[SP_ROLE_UNIT] = has_unit ? 3 : SP_NO_COLUMN;
  if (has_dictionary (self))
    return TRUE;

  self->width = self->width > 0 ? self->width : MAX (n_cells, 3);
  self->has_more_columns |= n_cells > 3 + (guint) has_unit;
  self->has_pairs |= n_cells == 2;
  if (self->has_pairs && self->has_more_columns && self->rows.delimiter == SP_CSV_BLANKS)
    return sp_invalid (error, _ ("the rows differ in length, as in an adjacency list or a hypergraph; write "
                                 "one edge on each, under a header such as “source target bytes”"));

  return n_cells <= self->width || self->rows.delimiter == SP_CSV_BLANKS
         || sp_invalid (error,
                        _ ("the row has %u cells, which is more than the first; write numbers without "
                           "thousands separators"),
                        n_cells);
}

static gboolean
starts_like_comment (const Reader *self)
{
  const char *first = sp_csv_cell (self->rows.cells, 0);

  return *first != '#' && sp_csv_is_comment (first, first + strlen (first));
}

/* A spreadsheet's "Total,,300". Between blanks the empty cell leaves no trace. */
static gboolean
is_total (const Reader *self)
{
  const GPtrArray *cells = self->rows.cells;
  const char *source = get_value (self, SP_ROLE_SOURCE).text;
  const char *target = get_value (self, SP_ROLE_TARGET).text;
  const char *end = *source != '\0' ? source : target;
  const char *label = *end != '\0' && self->rows.delimiter != SP_CSV_BLANKS ? end : sp_csv_cell (cells, 0);
  gboolean lacks_end = self->rows.delimiter == SP_CSV_BLANKS
                           ? cells->len == 2 && self->has_triples && sp_amount_is_number (cells->pdata[1])
                           : *source == '\0' || *target == '\0';

  return lacks_end && sp_matrix_is_total (label)
         && sp_workload_draft_find_task (self->graph->draft, label) == SP_NO_TASK;
}

/* A comment that only this table's other lines show to be one, or the rule under a header in Markdown. */
static gboolean
is_aside (const Reader *self)
{
  const char *first = sp_csv_cell (self->rows.cells, 0);

  return (*first == '%' && self->sample->percent_is_comment)
         || (self->columns.header == NULL
             && (*first == '#'
                 || (starts_like_comment (self) && sp_table_count_numbers (self->rows.cells) == 0)))
         || (self->rows.delimiter == '|' && strstr (get_value (self, SP_ROLE_SOURCE).text, "---") != NULL
             && strstr (get_value (self, SP_ROLE_TARGET).text, "---") != NULL);
}

static gboolean
next_row (Reader *self, GError **error)
{
  const GPtrArray *header = self->columns.header;
  do
    {
      if (header != NULL ? !sp_csv_rows_next_below (&self->rows, header, error)
                         : !sp_csv_rows_next (&self->rows, error))
        return FALSE;
      if (is_total (self))
        self->total_line = self->rows.line;
    }
  while (self->total_line == self->rows.line || is_aside (self));

  self->has_triples |= self->rows.cells->len > 2;
  if (starts_like_comment (self))
    self->marked_line = self->rows.line;
  if (header == NULL)
    tidy_bare_row (self);

  return header != NULL || check_bare_row (self, error);
}

static gboolean
read_edges (Reader *self, GCancellable *cancellable, GError **error)
{
  GError *fault = NULL;

  while (next_row (self, &fault))
    if (g_cancellable_set_error_if_cancelled (cancellable, error) || !read_edge (self, error))
      return FALSE;

  if (fault == NULL)
    return TRUE;

  g_propagate_error (error, fault);
  return sp_graph_fail_at (self->rows.line, error);
}

static void
take_fields (Reader *self)
{
  const GPtrArray *header = self->columns.header;

  for (guint i = 0; header != NULL && i < header->len; i++)
    {
      const char *name = header->pdata[i];
      SpRole role = 0;

      while (role < SP_N_EDGE_ROLES && self->columns.positions[role] != i)
        role++;

      /* A first column with no name numbers the rows, or indents them. */
      if (role < SP_N_EDGE_ROLES)
        self->fields[role] = sp_graph_get_field (self->graph, name, FALSE);
      else if (i > 0 || name[strspn (name, "#% ")] != '\0')
        sp_graph_get_field (self->graph, name, FALSE)->was_skipped = TRUE;
    }
}

/* Those with no edges, if the ids are the numbers from 0 or from 1. */
static gboolean
add_declared_tasks (SpGraph *graph, guint64 count, GError **error)
{
  guint64 lowest = 1;

  for (SpTaskId task = 0; task < graph->draft->tasks->len; task++)
    {
      guint64 id;

      if (!sp_amount_parse_count (sp_workload_draft_task (graph->draft, task)->name, count, &id))
        return TRUE;

      lowest = MIN (lowest, id);
    }

  return count <= graph->draft->tasks->len
         || sp_graph_add_numbered_nodes (graph, (guint) lowest, count, error);
}

static gboolean
read_list (Reader *self, GCancellable *cancellable, GError **error)
{
  const SpEdgeColumns *columns = &self->columns;
  guint sizes;

  if (!sp_edge_columns_find (&self->columns, self->sample, self->graph, error))
    return FALSE;

  sizes = columns->positions[columns->positions[SP_ROLE_SIZE] != SP_NO_COLUMN ? SP_ROLE_SIZE : SP_ROLE_COUNT];
  self->graph->decimal_marks
      = sp_table_sample_find_decimal_marks (self->sample, columns->delimiter, sizes, sizes);
  take_fields (self);
  sp_table_sample_start_rows (self->sample, columns->start, columns->line, columns->delimiter, &self->rows);
  if (!read_edges (self, cancellable, error))
    return FALSE;

  if (self->total_line > 0)
    sp_graph_note (self->graph, _ ("The total on line %u was skipped."), self->total_line);
  if (self->marked_line > 0)
    sp_graph_note (self->graph,
                   _ ("Rows such as line %u start like comments but were read as edges. To skip one, start "
                      "it with “# ”."),
                   self->marked_line);
  if (self->has_more_columns)
    sp_graph_note (
        self->graph,
        _ ("The columns after the third were skipped. Add a header to say which holds the sizes."));

  return columns->n_declared == 0 || add_declared_tasks (self->graph, columns->n_declared, error);
}

static SpDocument *
read_edge_list (SpInput *input, SpTarget *target, GError **error)
{
  g_autoptr (GBytes) text = sp_input_read_text (input, SP_MAX_LOADED_BYTES, error);
  g_autoptr (SpTableSample) sample = text != NULL ? sp_table_sample_new (text) : NULL;
  g_autoptr (SpGraph) graph = sp_graph_new ();
  g_autoptr (GRegex) member = g_regex_new (MEMBER, G_REGEX_ANCHORED, 0, NULL);
  Reader reader = { graph, sample, .member = member };
  gboolean is_read = sample != NULL && read_list (&reader, sp_input_get_cancellable (input), error);

  sp_csv_rows_clear (&reader.rows);
  sp_edge_columns_clear (&reader.columns);
  return is_read ? sp_graph_finish (graph, target, error) : NULL;
}

const SpFileFormat sp_format_edge_list = {
  .name = "edges",
  .description = N_ ("an edge list"),
  .probe = sp_probe_any_text,
  .read = read_edge_list,
};
