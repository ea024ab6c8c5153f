#include "model/formats/graph/sp-table-sample.h"

#include "model/formats/graph/sp-amount.h"

#define MAX_ROWS 128
#define MAX_LINES 10000
#define MAX_CELL_BYTES 65536

GPtrArray *
sp_table_split_line (const char *start, const char *end, char delimiter)
{
  g_auto (SpCsvRows) rows = { 0 };

  sp_csv_rows_init (&rows, start, end, 0, delimiter);
  if (!sp_csv_rows_next (&rows, NULL))
    g_ptr_array_set_size (rows.cells, 0);

  return g_steal_pointer (&rows.cells);
}

guint
sp_table_count_numbers (const GPtrArray *cells)
{
  guint count = 0;

  for (guint i = 0; i < cells->len; i++)
    count += (guint) sp_amount_is_number (cells->pdata[i]);

  return count;
}

static const char *
skip_any (const char *text, const char *end, const char *characters)
{
  while (text < end && *text != '\0' && strchr (characters, *text) != NULL)
    text++;

  return text;
}

static char
get_first_character (const SpLine *line)
{
  return *skip_any (line->start, line->end, " \t");
}

static gboolean
is_blank (const SpLine *line)
{
  return skip_any (line->start, line->end, " \t\r\n,;|\"") == line->end;
}

static gboolean
is_comment (const SpTableSample *self, const SpLine *line)
{
  const char *text = skip_any (line->start, line->end, " \t");
  int second = line->end - text > 1 ? text[1] : '\n';

  /* Once the delimiter is known, "% cpu,b,5" is a row. */
  if (*text != '#' && g_ascii_ispunct (self->delimiter) && sp_csv_is_comment (text, line->end))
    {
      g_autoptr (GPtrArray) cells = sp_table_split_line (text, line->end, self->delimiter);

      return sp_table_count_numbers (cells) == 0;
    }

  return *text == '#' || sp_csv_is_comment (text, line->end)
         || (*text == '%' && (self->percent_is_comment || second == '%' || g_ascii_isspace (second)));
}

static void
collect_lines (SpTableSample *self)
{
  SpLine line = { .end = self->text };
  guint n_rows = 0;

  while (line.end < self->end && n_rows < MAX_ROWS && self->lines->len < MAX_LINES
         && line.end - self->text < SP_SAMPLE_BYTES)
    {
      line = (SpLine){ line.end, sp_csv_skip_line (line.end, self->end), line.number + 1 };
      if (is_blank (&line))
        continue;

      g_array_append_val (self->lines, line);
      n_rows += !is_comment (self, &line);
    }

  self->is_cut = line.end < self->end;
}

static void
collect_rows (SpTableSample *self)
{
  g_ptr_array_set_size (self->rows, 0);
  for (guint i = 0; i < self->lines->len; i++)
    if (!is_comment (self, &g_array_index (self->lines, SpLine, i)))
      g_ptr_array_add (self->rows, &g_array_index (self->lines, SpLine, i));

  self->model = self->rows->len > 0 ? self->rows->pdata[self->rows->len * 3 / 4] : NULL;
}

static gboolean
has_delimiter (const SpLine *line, char delimiter)
{
  const char *end = line->start + MIN (line->end - line->start, MAX_CELL_BYTES);

  for (const char *text = line->start; text < end; text = sp_csv_find_closing (text, end) + 1)
    if (*text == delimiter)
      return TRUE;
    else if ((*text == '#' || *text == '{') && text > line->start && g_ascii_isspace (text[-1]))
      break;

  return FALSE;
}

/* Blanks win where they part plain numbers, as in "0 1 0,5" and where spaces and tabs are mixed. */
static char
guess_delimiter (const SpLine *line)
{
  g_autoptr (GPtrArray) words = sp_table_split_line (line->start, line->end, SP_CSV_BLANKS);
  const char *delimiter = "\t;|,";

  while (*delimiter != '\0' && !has_delimiter (line, *delimiter))
    delimiter++;
  if (*delimiter == '\0')
    return SP_CSV_BLANKS;

  g_autoptr (GPtrArray) cells = sp_table_split_line (line->start, line->end, *delimiter);

  if (words->len > cells->len && sp_table_count_numbers (words) == words->len)
    return SP_CSV_BLANKS;

  return *delimiter;
}

static gboolean
has_percent_comments (const SpTableSample *self)
{
  gboolean has_numbered_row = FALSE;

  for (guint i = 0; i < self->rows->len; i++)
    has_numbered_row |= g_ascii_isdigit (get_first_character (self->rows->pdata[i]));

  return has_numbered_row && g_ascii_isspace (self->delimiter)
         && get_first_character (&g_array_index (self->lines, SpLine, 0)) == '%';
}

gboolean
sp_table_sample_has_path (const SpTableSample *self, guint top, guint source)
{
  for (guint i = top; i < self->rows->len; i++)
    for (guint j = top; j < self->rows->len; j++)
      if (g_str_equal (sp_csv_cell (sp_table_sample_get_cells (self, i), source + 1),
                       sp_csv_cell (sp_table_sample_get_cells (self, j), source)))
        return TRUE;

  return FALSE;
}

guint
sp_table_sample_count_rows (const SpTableSample *self)
{
  guint count = self->rows->len;
  SpLine line = { .end = count > 0 ? ((const SpLine *) self->rows->pdata[count - 1])->end : self->end };

  while (line.end < self->end)
    {
      line = (SpLine){ line.end, sp_csv_skip_line (line.end, self->end) };
      count += !is_blank (&line) && !is_comment (self, &line);
    }

  return count;
}

guint
sp_table_sample_count_numbered_columns (const SpTableSample *self, guint *top)
{
  for (*top = 1; *top < self->rows->len; ++*top)
    {
      const SpLine *line = self->rows->pdata[*top - 1];
      guint first = *sp_csv_cell (line->cells, 0) == '\0';
      guint count = 0;
      guint64 number;

      if (sp_table_count_numbers (line->cells) < 2)
        continue;

      while (count < 3 && sp_amount_parse_count (sp_csv_cell (line->cells, first + count), count, &number)
             && number == count)
        count++;

      /* Between blanks the corner is only an indent. */
      gboolean has_index = first > 0
                           || (self->delimiter == SP_CSV_BLANKS && *line->start == ' ' && count == 3
                               && self->model->cells->len == 4);

      return has_index && first + count == line->cells->len ? count : 0;
    }

  return 0;
}

SpTableSample *
sp_table_sample_new (GBytes *text)
{
  SpTableSample *self = g_new0 (SpTableSample, 1);

  self->text = g_bytes_get_size (text) > 0 ? g_bytes_get_data (text, NULL) : "";
  self->end = self->text + g_bytes_get_size (text);
  self->lines = g_array_new (FALSE, FALSE, sizeof (SpLine));
  self->rows = g_ptr_array_new ();
  collect_lines (self);
  collect_rows (self);

  self->delimiter = ',';
  if (self->model != NULL)
    self->delimiter = guess_delimiter (self->model);

  self->percent_is_comment = has_percent_comments (self);
  collect_rows (self);
  for (guint i = 0; i < self->rows->len; i++)
    {
      SpLine *row = self->rows->pdata[i];

      row->cells = sp_table_split_line (row->start, row->end, self->delimiter);
    }

  return self;
}

void
sp_table_sample_free (SpTableSample *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    g_ptr_array_unref (((SpLine *) self->rows->pdata[i])->cells);

  g_ptr_array_unref (self->rows);
  g_array_unref (self->lines);
  g_free (self);
}

const GPtrArray *
sp_table_sample_get_cells (const SpTableSample *self, guint row)
{
  static const GPtrArray none = { 0 };

  return row < self->rows->len ? ((const SpLine *) self->rows->pdata[row])->cells : &none;
}

const char *
sp_table_sample_find_decimal_marks (const SpTableSample *self, char delimiter, guint first, guint last)
{
  gboolean has_point = delimiter == ',' || delimiter == SP_CSV_BLANKS;
  gboolean has_comma = FALSE;

  for (guint row = 0; row < self->rows->len; row++)
    {
      const GPtrArray *cells = sp_table_sample_get_cells (self, row);

      for (guint i = first; i <= last && i < cells->len; i++)
        if (sp_amount_is_number (cells->pdata[i]) && sp_csv_check_ungrouped (cells->pdata[i], "", NULL))
          {
            has_point |= strchr (cells->pdata[i], '.') != NULL;
            has_comma |= strchr (cells->pdata[i], ',') != NULL;
          }
    }

  if (has_point)
    return has_comma && delimiter != ',' ? "" : ".";

  return has_comma ? "," : "";
}

void
sp_table_sample_start_rows (const SpTableSample *self,
                            const char *start,
                            guint number,
                            char delimiter,
                            SpCsvRows *rows)
{
  sp_csv_rows_init (rows, start, self->end, number, delimiter);
  rows->skips_comments = TRUE;
}
