#include "model/io/sp-csv-rows.h"

#include <glib/gi18n-lib.h>

#include "model/include/sp-error.h"

#define MAX_ROW_BYTES (1 << 20)

void
sp_csv_rows_init (SpCsvRows *self, const char *text, const char *end, guint line, char delimiter)
{
  *self = (SpCsvRows){
    .cells = g_ptr_array_new_with_free_func (g_free), .next_line = line, .next = text, .end = end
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

  while (count > 0 && *(const char *) self->cells->pdata[count - 1] == '\0')
    count--;

  g_ptr_array_set_size (self->cells, (int) count);
  self->is_complete = TRUE;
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

      if (self->skips_comments && self->end - first >= 2 && first[0] == '#' && first[1] == ' ')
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
