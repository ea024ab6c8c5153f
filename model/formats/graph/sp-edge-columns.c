#include "model/formats/graph/sp-edge-columns.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"

#define MAX_HEADINGS 1000
#define MAX_HEADER_LINES 200
#define COMMENT_MARKS "#%/ \t"

void
sp_edge_columns_clear (SpEdgeColumns *self)
{
  g_clear_pointer (&self->header, g_ptr_array_unref);
}

static guint
count_rows_above (const SpTableSample *sample, guint number)
{
  guint count = 0;

  while (count < sample->rows->len && ((const SpLine *) sample->rows->pdata[count])->number < number)
    count++;

  return count;
}

static const SpLine *
find_row_below (const SpTableSample *sample, guint number)
{
  guint row = count_rows_above (sample, number + 1);

  return row < sample->rows->len ? sample->rows->pdata[row] : NULL;
}

static gboolean
is_named_below (const SpTableSample *sample, guint row)
{
  for (guint i = row + 1; i < sample->rows->len; i++)
    for (guint j = 0; j < 4; j++)
      if (g_str_equal (sp_csv_cell (sp_table_sample_get_cells (sample, row), j / 2),
                       sp_csv_cell (sp_table_sample_get_cells (sample, i), j % 2)))
        return TRUE;

  return FALSE;
}

/* Between blanks, "size (MB)" is still one heading. */
static GPtrArray *
split_header (const SpLine *line, char delimiter)
{
  const char *start = line->start;
  GPtrArray *cells;

  while (delimiter == SP_CSV_BLANKS && start < line->end && strchr (COMMENT_MARKS, *start) != NULL)
    start++;

  cells = sp_table_split_line (start, line->end, delimiter);
  for (guint i = 1; delimiter == SP_CSV_BLANKS && i < MIN (cells->len, MAX_HEADINGS); i++)
    if (*sp_csv_cell (cells, i) == '(' || *sp_csv_cell (cells, i) == '[')
      {
        char *joined = g_strjoin (" ", cells->pdata[i - 1], cells->pdata[i], NULL);

        g_free (cells->pdata[i - 1]);
        cells->pdata[i - 1] = joined;
        g_ptr_array_remove_index (cells, i--);
      }

  return cells;
}

/* A task may be called "source" or "sink", but then a number is likely to stand beside it. */
static gboolean
names_both_ends (const GPtrArray *cells)
{
  gboolean has[SP_ROLE_NONE + 1] = { 0 };

  if (cells->len < 2 || cells->len > MAX_HEADINGS || *sp_csv_cell (cells, 2) == '{'
      || sp_table_count_numbers (cells) + 2 > cells->len)
    return FALSE;

  for (guint i = 0; i < cells->len; i++)
    has[sp_heading_parse (cells->pdata[i]).role] = TRUE;

  return has[SP_ROLE_SOURCE] && has[SP_ROLE_TARGET]
         && (has[SP_ROLE_SIZE] || sp_table_count_numbers (cells) == 0);
}

/* Words with blanks between them may be prose, so they must fit the rows. */
static gboolean
fits_rows (const SpTableSample *sample, const SpLine *line, const GPtrArray *words)
{
  const SpLine *below = find_row_below (sample, line->number);

  if (line->cells != NULL && sample->delimiter != SP_CSV_BLANKS)
    return FALSE;

  return below == NULL || below->cells->len == words->len
         || (sp_heading_parse (words->pdata[0]).role == SP_ROLE_SOURCE
             && sp_heading_parse (words->pdata[1]).role == SP_ROLE_TARGET);
}

/* "source sink" in the midst of a list of pairs. */
static gboolean
is_later_edge (const SpTableSample *sample, const SpLine *line)
{
  return line->cells != NULL && line->cells->len == 2 && line != sample->rows->pdata[0]
         && sp_table_sample_get_cells (sample, 0)->len == 2 && is_named_below (sample, 0)
         && sp_table_sample_get_cells (sample, 1)->len == 2;
}

/* R, and pandas between blanks, leave no trace of the heading over their row numbers. R quotes them. */
static gboolean
lacks_index_heading (const SpTableSample *sample, const SpLine *line, const GPtrArray *header)
{
  guint64 first = 0;
  guint64 index;
  guint count = 0;
  gboolean is_quoted = *line->start == '"' && *sample->model->start == '"';

  for (guint i = 0; i < sample->rows->len; i++)
    {
      const SpLine *row = sample->rows->pdata[i];

      if (row->number <= line->number)
        continue;
      if (row->cells->len != header->len + 1
          || !sp_amount_parse_count (row->cells->pdata[0], G_MAXUINT, &index))
        return FALSE;

      first = count == 0 ? index : first;
      if ((first > 1 || index != first + count) && !(is_quoted && g_ascii_isspace (sample->delimiter)))
        return FALSE;

      count++;
    }

  return (is_quoted ? count > 0 : count > 2 && sample->delimiter == SP_CSV_BLANKS)
         && (sp_heading_parse (header->pdata[header->len - 1]).role == SP_ROLE_SIZE
             || (is_quoted && !sp_amount_is_number (sp_csv_cell (sample->model->cells, header->len))));
}

static gboolean
try_header (SpEdgeColumns *self, const SpTableSample *sample, const SpLine *line, char delimiter)
{
  g_autoptr (GPtrArray) cells = split_header (line, delimiter);
  const SpLine *below = find_row_below (sample, line->number);

  if (!names_both_ends (cells) || is_later_edge (sample, line))
    return FALSE;

  if (line->cells != NULL && delimiter == sample->delimiter && lacks_index_heading (sample, line, cells))
    g_ptr_array_insert (cells, 0, g_strdup (""));
  if (delimiter == SP_CSV_BLANKS && !fits_rows (sample, line, cells))
    return FALSE;

  /* A comment need not be laid out as the rows are. */
  if (line->cells == NULL && below != NULL)
    {
      const char *first = cells->pdata[0];
      gboolean differs
          = delimiter == SP_CSV_BLANKS
            || memchr (sample->model->start, delimiter, (gsize) (sample->model->end - sample->model->start))
                   == NULL;

      if (first[strspn (first, COMMENT_MARKS)] == '\0'
          && (differs || (delimiter == '\t' && below->cells->len < cells->len)))
        g_ptr_array_remove_index (cells, 0);
      if (differs)
        delimiter = sample->delimiter;
    }

  sp_edge_columns_clear (self);
  *self = (SpEdgeColumns){ g_steal_pointer (&cells), .start = line->end, .line = line->number + 1,
                           .delimiter = delimiter };
  return TRUE;
}

/* A header in a comment gives way to one just below it, unless that is a pair of tasks. */
static gboolean
find_header_with (SpEdgeColumns *self, const SpTableSample *sample, const char *delimiters)
{
  for (guint i = 0; i < MIN (sample->lines->len, MAX_HEADER_LINES); i++)
    {
      const SpLine *line = &g_array_index (sample->lines, SpLine, i);
      const char *delimiter = delimiters;

      if (self->header != NULL && line->cells != NULL && line->cells->len == 2
          && is_named_below (sample, count_rows_above (sample, line->number)))
        break;

      while (*delimiter != '\0' && !try_header (self, sample, line, *delimiter))
        delimiter++;
      if (self->header != NULL && line->cells != NULL)
        break;
    }

  return self->header != NULL;
}

static gboolean
find_header (SpEdgeColumns *self, const SpTableSample *sample)
{
  return find_header_with (self, sample, ",;\t|") || find_header_with (self, sample, " ");
}

gboolean
sp_edge_columns_are_named (const SpTableSample *sample)
{
  g_auto (SpEdgeColumns) columns = { 0 };

  return find_header (&columns, sample);
}

/* A heading such as "data" means a size only over numbers. */
static gboolean
holds_numbers (const SpEdgeColumns *self, const SpTableSample *sample, guint position)
{
  for (guint i = 0; i < sample->rows->len; i++)
    {
      const SpLine *row = sample->rows->pdata[i];

      if (row->number >= self->line && sp_amount_is_number (sp_csv_cell (row->cells, position)))
        return TRUE;
    }

  return FALSE;
}

static gboolean
choose_column (SpEdgeColumns *self, const SpTableSample *sample, SpRole role, GError **error)
{
  static const char *const own_names[] = { "source", "target", "bytes" };
  guint *position = &self->positions[role];
  guint rival = SP_NO_COLUMN;
  SpFit best = SP_FIT_PARTIAL;

  *position = SP_NO_COLUMN;
  for (guint i = 0; i < self->header->len; i++)
    {
      SpHeading heading = sp_heading_parse (self->header->pdata[i]);
      gboolean is_doubtful = role == SP_ROLE_COUNT || (role == SP_ROLE_SIZE && heading.fit < SP_FIT_USUAL);

      if (heading.role != role || heading.fit < best || (is_doubtful && !holds_numbers (self, sample, i)))
        continue;

      rival = *position != SP_NO_COLUMN && heading.fit == best ? i : SP_NO_COLUMN;
      *position = rival == SP_NO_COLUMN ? i : *position;
      best = heading.fit;
    }

  if (rival == SP_NO_COLUMN || role > SP_ROLE_SIZE)
    return TRUE;

  g_autofree char *first = sp_spelling_quote (self->header->pdata[*position]);
  g_autofree char *second = sp_spelling_quote (self->header->pdata[rival]);

  sp_invalid (error, _ ("either %s or %s could be the column “%s”; give that name to one alone"), first,
              second, own_names[role]);
  return sp_graph_fail_at (self->line - 1, error);
}

static gboolean
choose_columns (SpEdgeColumns *self, const SpTableSample *sample, GError **error)
{
  for (SpRole role = 0; role < SP_N_EDGE_ROLES; role++)
    if (!choose_column (self, sample, role, error))
      return FALSE;

  return TRUE;
}

static gboolean
fail_without_header (const SpTableSample *sample, GError **error)
{
  const SpLine *row = find_row_below (sample, 0);
  g_autofree char *line
      = row != NULL ? g_strndup (row->start, (gsize) (row->end - row->start)) : g_strdup ("");
  g_autofree char *found = sp_spelling_quote (g_strchomp (line));

  sp_invalid (error, _ ("expected a table with a header such as “%s”, found %s"), "source,target,bytes",
              found);
  return sp_graph_fail_at (row != NULL ? row->number : 1, error);
}

/* Under a header that does not name them, the ends are the only two columns that are nothing else. */
static gboolean
guess_ends (SpEdgeColumns *self, const SpTableSample *sample, guint row, SpGraph *graph)
{
  if (self->header->len == 3 && self->positions[SP_ROLE_SIZE] == SP_NO_COLUMN
      && sp_heading_parse (self->header->pdata[2]).role == SP_ROLE_NONE && holds_numbers (self, sample, 2)
      && sp_table_sample_has_path (sample, row, 0))
    self->positions[SP_ROLE_SIZE] = 2;

  for (guint i = 0; i < self->header->len; i++)
    {
      guint *end = &self->positions[self->positions[SP_ROLE_SOURCE] == SP_NO_COLUMN ? SP_ROLE_SOURCE
                                                                                    : SP_ROLE_TARGET];

      if ((i == 0 && *sp_csv_cell (self->header, i) == '\0') || i == self->positions[SP_ROLE_SIZE]
          || sp_heading_parse (self->header->pdata[i]).role != SP_ROLE_NONE)
        continue;
      if (*end != SP_NO_COLUMN)
        return FALSE;

      *end = i;
    }

  if (self->positions[SP_ROLE_SOURCE] == SP_NO_COLUMN || self->positions[SP_ROLE_TARGET] == SP_NO_COLUMN)
    return FALSE;

  g_autofree char *source = sp_spelling_quote (self->header->pdata[self->positions[SP_ROLE_SOURCE]]);
  g_autofree char *target = sp_spelling_quote (self->header->pdata[self->positions[SP_ROLE_TARGET]]);

  sp_graph_note (graph, _ ("The column %s was taken as the source, and %s as the target."), source, target);
  return TRUE;
}

static gboolean
has_figures (const GPtrArray *cells)
{
  return sp_table_count_numbers (cells) > 0 || *sp_csv_cell (cells, 2) == '{';
}

static gboolean
starts_like_pandas_header (const GPtrArray *cells)
{
  return g_str_equal (sp_csv_cell (cells, 0), "0") && g_str_equal (sp_csv_cell (cells, 1), "1")
         && (cells->len == 2 || g_str_equal (sp_csv_cell (cells, 2), "2"));
}

/* Whether @n_edges pairs follow, with no id above the number that starts @row. */
static gboolean
counts_pairs (const SpTableSample *sample, guint row, guint64 n_edges)
{
  guint64 n_tasks;
  guint64 id;

  if (!sp_amount_parse_count (sp_table_sample_get_cells (sample, row)->pdata[0], G_MAXUINT, &n_tasks))
    return FALSE;

  for (guint i = row + 1; i < sample->rows->len; i++)
    for (guint j = 0; j < 2; j++)
      if (!sp_amount_parse_count (sp_csv_cell (sp_table_sample_get_cells (sample, i), j), n_tasks, &id))
        return FALSE;

  return row == 0 && n_edges > 1 && n_edges == sp_table_sample_count_rows (sample) - 1;
}

/* "5 4" above four edges, or pandas' "0,1,2" above names. */
static gboolean
is_numeric_preface (const SpTableSample *sample, guint row)
{
  const GPtrArray *cells = sp_table_sample_get_cells (sample, row);
  guint n_below = sample->rows->len - row - 1;
  guint64 count;

  if (starts_like_pandas_header (cells) && !sp_amount_is_number (sp_csv_cell (sample->model->cells, 0))
      && !is_named_below (sample, row))
    return TRUE;
  if (cells->len != 2 || sp_table_count_numbers (cells) != 2
      || !sp_amount_parse_count (cells->pdata[1], G_MAXUINT, &count))
    return FALSE;
  if (sample->model->cells->len == 2)
    return counts_pairs (sample, row, count);

  return n_below > 1 && sp_table_sample_get_cells (sample, row + 1)->len == 3
         && sample->model->cells->len == 3 && (sample->is_cut ? count >= n_below : count == n_below);
}

static gboolean
is_preface (const SpTableSample *sample, guint row)
{
  const GPtrArray *cells = sp_table_sample_get_cells (sample, row);
  const GPtrArray *model = sample->model->cells;

  if (cells->len < 2 || is_numeric_preface (sample, row))
    return TRUE;
  if (cells->len == 2 && is_named_below (sample, row))
    return FALSE;

  return (has_figures (model) && !has_figures (cells))
         || (cells->len != model->len && !sp_amount_is_number (cells->pdata[0])
             && !is_named_below (sample, row));
}

static void
note_skipped_line (SpGraph *graph, const SpLine *line)
{
  g_autofree char *text = g_strndup (line->start, (gsize) (line->end - line->start));
  g_autofree char *quoted = sp_spelling_quote (g_strstrip (text));

  sp_graph_note (graph, _ ("The table was taken to start below line %u, %s."), line->number, quoted);
}

static gboolean
looks_like_edge (const GPtrArray *cells)
{
  const char *first = sp_csv_cell (cells, 0);

  return cells->len >= 2 && *first != '<' && !g_str_has_suffix (first, ":") && !g_str_equal (first, "-")
         && (cells->len == 2 || has_figures (cells) || strchr ("-\xe2", *sp_csv_cell (cells, 1)) != NULL);
}

static gboolean
take_task_count (SpEdgeColumns *self, const SpLine *line, SpGraph *graph)
{
  if (line->cells->len > 2
      || !sp_amount_parse_count (sp_csv_cell (line->cells, 0), G_MAXUINT, &self->n_declared))
    {
      self->n_declared = 0;
      return FALSE;
    }

  sp_graph_note (graph, _ ("The %llu on line %u was taken as the number of tasks."),
                 (unsigned long long) self->n_declared, line->number);
  return TRUE;
}

/* Words with blanks between them are a title, unless they end like "left right weight". */
static gboolean
could_be_header (const SpTableSample *sample, const GPtrArray *cells, const GPtrArray *below)
{
  if (cells->len < MIN (below->len, 3) || cells->len > MAX_HEADINGS || has_figures (cells))
    return FALSE;

  return sample->delimiter != SP_CSV_BLANKS
         || (cells->len == below->len
             && sp_heading_parse (cells->pdata[cells->len - 1]).role == SP_ROLE_SIZE);
}

/* Below pandas' ",0,1,2". Few rows of numbers may be a matrix, the more so with a zero for a size. */
static gboolean
take_numbered_columns (SpEdgeColumns *self,
                       const SpTableSample *sample,
                       guint top,
                       guint count,
                       SpGraph *graph,
                       GError **error)
{
  const SpLine *header = sample->rows->pdata[top - 1];
  guint n_rows = sample->rows->len - top;
  gboolean is_doubtful = n_rows <= count;
  guint64 zero;

  for (guint i = top; n_rows <= 2 * count && i < sample->rows->len; i++)
    is_doubtful |= sp_amount_parse_count (sp_csv_cell (sp_table_sample_get_cells (sample, i), 3), 0, &zero);

  if (is_doubtful && sp_amount_is_number (sp_csv_cell (sample->model->cells, 1)))
    {
      sp_invalid (error, _ ("the table could be a matrix or an edge list; name its columns “source”, "
                            "“target” and “bytes”, or label a matrix with names"));
      return sp_graph_fail_at (header->number, error);
    }

  *self = (SpEdgeColumns){ g_ptr_array_new_with_free_func (g_free),
                           { 1, 2, count > 2 ? 3 : SP_NO_COLUMN, SP_NO_COLUMN, SP_NO_COLUMN },
                           header->end,
                           header->number + 1,
                           sample->delimiter };
  g_ptr_array_add (self->header, g_strdup (""));
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (self->header, g_strdup_printf ("%u", i));

  if (top > 1)
    note_skipped_line (graph, sample->rows->pdata[top - 2]);
  sp_graph_note (graph, _ ("The rows and columns are only numbered, so the table was read as an edge list "
                           "and not as a matrix: source, target, then any size in bytes."));
  return TRUE;
}

/* "0,1,2", or two words that no other edge meets. It is refused where a header is the likelier. */
static gboolean
check_first_edge (const SpTableSample *sample, guint row, SpGraph *graph, GError **error)
{
  const SpLine *line = sample->rows->pdata[row];
  gboolean is_numbered = starts_like_pandas_header (line->cells);
  gboolean is_apart
      = !has_figures (line->cells) && row + 1 < sample->rows->len && !is_named_below (sample, row);
  gboolean is_likely = is_numbered ? line->cells->len > 2
                                   : is_apart && sp_table_sample_has_path (sample, row + 1, 0)
                                         && strpbrk (line->cells->pdata[1], G_CSET_DIGITS) == NULL;

  if (is_likely && sample->delimiter != SP_CSV_BLANKS)
    {
      sp_invalid (error,
                  _ ("this could be a header or an edge; start the table with a header such as “%s”, in its "
                     "place or above it"),
                  line->cells->len > 2 ? "source,target,bytes" : "source,target");
      return sp_graph_fail_at (line->number, error);
    }

  if (is_apart || (is_numbered && sample->delimiter != SP_CSV_BLANKS))
    sp_graph_note (graph, _ ("Line %u was read as an edge. If it is a header, delete it."), line->number);

  return TRUE;
}

static gboolean
guess_columns (SpEdgeColumns *self, const SpTableSample *sample, SpGraph *graph, GError **error)
{
  const SpLine *above = NULL;
  guint row = 0;
  guint top;
  guint n_numbered = sp_table_sample_count_numbered_columns (sample, &top);

  if (n_numbered > 0)
    return take_numbered_columns (self, sample, top, n_numbered, graph, error);

  for (; row < sample->rows->len && sample->rows->pdata[row] != sample->model && is_preface (sample, row);
       row++)
    above = sample->rows->pdata[row];

  if (!looks_like_edge (sp_table_sample_get_cells (sample, row)))
    return fail_without_header (sample, error);

  const SpLine *first = sample->rows->pdata[row];

  *self = (SpEdgeColumns){
    NULL, { 0, 1, 2, SP_NO_COLUMN, SP_NO_COLUMN }, first->start, first->number, sample->delimiter
  };
  if (above != NULL && could_be_header (sample, above->cells, first->cells))
    {
      self->header = split_header (above, self->delimiter);
      return (self->header->len >= first->cells->len && choose_columns (self, sample, NULL)
              && guess_ends (self, sample, row, graph))
             || fail_without_header (sample, error);
    }

  if (above == NULL && !check_first_edge (sample, row, graph, error))
    return FALSE;
  if (above != NULL && (starts_like_pandas_header (above->cells) || !take_task_count (self, above, graph)))
    note_skipped_line (graph, above);

  sp_graph_note (graph, _ ("The table has no header, so it was read as an edge list and not as a matrix: "
                           "source, target, then any size in bytes."));
  return TRUE;
}

gboolean
sp_edge_columns_find (SpEdgeColumns *self, const SpTableSample *sample, SpGraph *graph, GError **error)
{
  const SpLine *first = find_row_below (sample, 0);

  if (!find_header (self, sample))
    return guess_columns (self, sample, graph, error);

  /* ProNoC's header is a comment, below the number of tasks. */
  if (first != NULL && first->number < self->line && first->cells->len == 1
      && self->delimiter == SP_CSV_BLANKS)
    take_task_count (self, first, graph);

  /* What is above the header is a title, unless it has the shape of an edge. */
  if (first != NULL && first->number + 1 < self->line && first->cells->len == self->header->len)
    sp_graph_note (graph, _ ("Line %u was taken as the header, and the lines above it were skipped."),
                   self->line - 1);

  return choose_columns (self, sample, error);
}
