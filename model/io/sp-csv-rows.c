#include "model/io/sp-csv-rows.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"

#define MAX_ROW_BYTES (1 << 20)
#define MAX_BRACKETED_BYTES 256

void
sp_csv_rows_init (SpCsvRows *self, const char *text, const char *end, guint line, char delimiter)
{
  *self = (SpCsvRows){
    .cells = g_ptr_array_new_with_free_func (g_free),
    .next_line = line,
    .next = text,
    .end = end,
    .delimiter = delimiter,
  };

  /* Without the strict options an unclosed quote swallows the rest of the file. */
  csv_init (&self->parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim (&self->parser, (guchar) delimiter);
}

void
sp_csv_rows_clear (SpCsvRows *self)
{
  g_clear_pointer (&self->cells, g_ptr_array_unref);
  csv_free (&self->parser);
}

const char *
sp_csv_skip_line (const char *text, const char *end)
{
  while (text < end && *text != '\n' && *text != '\r')
    text++;

  if (end - text >= 2 && text[0] == '\r' && text[1] == '\n')
    return text + 2;

  return text < end ? text + 1 : end;
}

static void
cell_cb (void *text, size_t length, void *data)
{
  SpCsvRows *self = data;

  g_ptr_array_add (self->cells, g_strndup (length > 0 ? text : "", length));
}

static void
row_cb (int terminator, void *data)
{
  SpCsvRows *self = data;
  guint count = self->cells->len;

  self->n_written = count;
  while (count > 0 && *(const char *) self->cells->pdata[count - 1] == '\0')
    count--;

  g_ptr_array_set_size (self->cells, (int) count);
  self->is_complete = TRUE;
}

const char *
sp_csv_find_closing (const char *text, const char *end)
{
  int closing = *text == '(' ? ')' : *text == '[' ? ']' : *text == '{' ? '}' : *text == '"' ? '"' : '\0';
  guint depth = 1;

  for (const char *next = text + 1; closing != '\0' && next < end && next - text < MAX_BRACKETED_BYTES;
       next++)
    if (*next == closing && --depth == 0)
      return next;
    else if (*next == *text)
      depth++;

  return text;
}

static gboolean
split_at_blanks (SpCsvRows *self, const char *text, const char *end)
{
  for (const char *start, *last; text < end && *text != '#'; text += text < end)
    {
      start = text;

      /* A dictionary ends a row, and its strings may hold braces. */
      if (*text == '{' && self->cells->len == 2 && (last = g_strrstr_len (text, end - text, "}")) != NULL)
        text = last;
      for (; text < end && !g_ascii_isspace (*text); text++)
        text = sp_csv_find_closing (text, end);

      if (text - start >= 2 && *start == '"' && text[-1] == '"')
        cell_cb ((char *) start + 1, (gsize) (text - start - 2), self);
      else if (text > start)
        cell_cb ((char *) start, (gsize) (text - start), self);
    }

  row_cb (0, self);
  return TRUE;
}

gboolean
sp_csv_is_comment (const char *text, const char *end)
{
  if (end - text >= 2 && text[0] == '#')
    return text[1] == ' ';
  if (end - text >= 2 && text[0] == '%')
    return g_ascii_isspace (text[1]);

  return end - text >= 3 && (memcmp (text, "// ", 3) == 0 || memcmp (text, "```", 3) == 0);
}

/* A name may start with "% " or "// ". */
static gboolean
is_at_comment (const SpCsvRows *self, const char *text)
{
  if (!sp_csv_is_comment (text, self->end))
    return FALSE;
  if (*text == '#' || self->delimiter == SP_CSV_BLANKS)
    return TRUE;

  for (const char *end = sp_csv_skip_line (text, self->end); text < end; text++)
    if (*text == self->delimiter)
      return FALSE;

  return TRUE;
}

static gboolean
parse_line (SpCsvRows *self, const char *row_start, GError **error)
{
  const char *line = self->next;
  gsize length;

  self->next = sp_csv_skip_line (line, self->end);
  self->next_line++;
  length = (gsize) (self->next - line);

  if (self->next - row_start > MAX_ROW_BYTES)
    g_set_error_literal (error, SP_ERROR, SP_ERROR_LIMIT,
                         _ ("the row is longer than the limit of 1 MiB; is a quotation mark not closed?"));
  else if (self->delimiter == SP_CSV_BLANKS)
    return split_at_blanks (self, line, self->next);
  else if (csv_parse (&self->parser, line, length, cell_cb, row_cb, self) != length)
    g_set_error_literal (
        error, SP_ERROR, SP_ERROR_INVALID,
        _ ("a quotation mark is out of place; quote the whole cell, and double the marks inside it"));
  else if (self->next == self->end && csv_fini (&self->parser, cell_cb, row_cb, self) != 0)
    g_set_error_literal (error, SP_ERROR, SP_ERROR_INVALID, _ ("a quotation mark is not closed"));
  else
    return TRUE;

  return FALSE;
}

gboolean
sp_csv_rows_next (SpCsvRows *self, GError **error)
{
  g_ptr_array_set_size (self->cells, 0);

  while (self->cells->len == 0 && self->next < self->end)
    {
      const char *start = self->next;
      const char *first = start;

      while (first < self->end && (*first == ' ' || *first == '\t'))
        first++;

      if (self->skips_comments && is_at_comment (self, first))
        {
          self->next = sp_csv_skip_line (first, self->end);
          self->next_line++;
          continue;
        }

      /* libcsv reports no row for a line of white space. */
      self->is_complete = first == self->end || *first == '\r' || *first == '\n';
      self->line = self->next_line;
      do
        if (!parse_line (self, start, error))
          return FALSE;
      while (!self->is_complete && self->next < self->end);
    }

  return self->cells->len > 0;
}

/* A comment, or the header again, as where two files were joined. */
static gboolean
is_aside (const GPtrArray *cells, const GPtrArray *header)
{
  gboolean is_header = cells->len == header->len;

  for (guint i = 0; is_header && i < cells->len; i++)
    is_header = g_str_equal (cells->pdata[i], header->pdata[i]);

  return is_header || (cells->len == 1 && *sp_csv_cell (cells, 0) == '#');
}

gboolean
sp_csv_rows_next_below (SpCsvRows *self, const GPtrArray *header, GError **error)
{
  do
    if (!sp_csv_rows_next (self, error))
      return FALSE;
  while (is_aside (self->cells, header));

  return self->cells->len <= header->len
         || sp_invalid (error,
                        _ ("the row has %u cells but the header has %u; write numbers without thousands "
                           "separators, and quote names that have “%c”"),
                        self->cells->len, header->len, self->delimiter);
}

char *
sp_csv_fold_heading (const char *heading)
{
  GString *folded = g_string_new (NULL);

  for (; *heading != '\0'; heading++)
    if (g_ascii_isalnum (*heading))
      g_string_append_c (folded, g_ascii_tolower (*heading));

  return g_string_free (folded, FALSE);
}

gboolean
sp_csv_check_ungrouped (const char *cell, const char *decimal_marks, GError **error)
{
  const char *text = cell + strspn (cell, " +");
  const char *mark = text + strspn (text, G_CSET_DIGITS);
  g_autofree char *quoted = NULL;

  if ((*mark != ',' && *mark != '.') || mark == text || mark - text > 3 || *text == '0'
      || strchr (decimal_marks, *mark) != NULL || strspn (mark + 1, G_CSET_DIGITS) != 3
      || g_ascii_tolower (mark[4]) == 'e')
    return TRUE;

  quoted = sp_spelling_quote (cell);
  return sp_invalid (
      error, _ ("%s is ambiguous, as it may have a thousands separator or a decimal mark; write digits only"),
      quoted);
}
