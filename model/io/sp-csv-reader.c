#include "model/io/sp-csv-reader.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/io/sp-csv-rows.h"
#include "model/io/sp-number.h"

#define MAX_TITLE_LINES 100
#define DELIMITERS ",;\t|"
#define ABSENT G_MAXUINT

struct _SpCsvReader
{
  GBytes *bytes;
  GCancellable *cancellable;
  const SpCsvColumn *columns;
  guint n_columns;
  GPtrArray *header;
  guint positions[SP_CSV_MAX_COLUMNS]; /* of the columns in a row, or ABSENT */
  SpCsvRows rows;
  GError *error;
};

void
sp_csv_reader_fail (SpCsvReader *self, GError *error)
{
  if (self->error == NULL)
    g_propagate_prefixed_error (&self->error, error, _ ("line %u: "), self->rows.line);
  else
    g_error_free (error);
}

/* @rival is set to a second heading that fits as well, or ABSENT. */
static guint
find_column (const SpCsvColumn *column, const GPtrArray *header, guint *rival)
{
  guint position = ABSENT;
  guint best_fit = 0;

  *rival = ABSENT;
  for (guint i = 0; i < header->len; i++)
    {
      g_autofree char *heading = sp_csv_fold_heading (header->pdata[i]);
      guint fit = (guint) g_strv_contains (column->names, heading) + g_str_equal (heading, column->names[0]);

      if (fit > best_fit)
        {
          position = i;
          best_fit = fit;
          *rival = ABSENT;
        }
      else if (fit > 0 && fit == best_fit)
        *rival = i;
    }

  return position;
}

static void
fail_ambiguous (SpCsvReader *self, guint column, guint rival)
{
  g_autofree char *first = sp_spelling_quote (self->header->pdata[self->positions[column]]);
  g_autofree char *second = sp_spelling_quote (self->header->pdata[rival]);

  sp_csv_reader_fail (
      self, g_error_new (SP_ERROR, SP_ERROR_INVALID,
                         _ ("either %s or %s could be the column “%s”; give that name to one alone"), first,
                         second, self->columns[column].names[0]));
}

static gboolean
try_header (SpCsvReader *self, const char *line, const char *end, char delimiter)
{
  g_auto (SpCsvRows) rows = { 0 };
  guint rivals[SP_CSV_MAX_COLUMNS];
  guint n_columns = self->n_columns;

  sp_csv_rows_init (&rows, line, end, 0, delimiter);
  if (!sp_csv_rows_next (&rows, NULL))
    return FALSE;

  for (guint i = 0; i < n_columns; i++)
    {
      self->positions[i] = find_column (&self->columns[i], rows.cells, &rivals[i]);
      if (self->positions[i] == ABSENT && !self->columns[i].is_optional)
        return FALSE;
    }

  self->header = g_steal_pointer (&rows.cells);
  for (guint i = 0; i < n_columns; i++)
    if (rivals[i] != ABSENT)
      fail_ambiguous (self, i, rivals[i]);

  return TRUE;
}

static void
fail_without_header (SpCsvReader *self, const char *text, const char *end)
{
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autofree char *line = g_strndup (text, (gsize) (sp_csv_skip_line (text, end) - text));
  g_autofree char *found = sp_spelling_quote (g_strchomp (line));

  for (guint i = 0; i < self->n_columns; i++)
    g_string_append_printf (expected, "%s%s", i > 0 ? "," : "", self->columns[i].names[0]);

  self->rows.line = 1;
  sp_csv_reader_fail (self, g_error_new (SP_ERROR, SP_ERROR_INVALID,
                                         _ ("expected a table with a header such as “%s”, found %s"),
                                         expected->str, found));
}

static void
find_header (SpCsvReader *self, const char *text, const char *end)
{
  const char *line = text;

  for (self->rows.line = 1; line < end && self->rows.line <= MAX_TITLE_LINES; self->rows.line++)
    {
      const char *next = sp_csv_skip_line (line, end);

      for (const char *delimiter = DELIMITERS; *delimiter != '\0'; delimiter++)
        if (try_header (self, line, next, *delimiter))
          {
            sp_csv_rows_init (&self->rows, next, end, self->rows.line + 1, *delimiter);
            self->rows.skips_comments = TRUE;
            return;
          }

      line = next;
    }

  fail_without_header (self, text, end);
}

SpCsvReader *
sp_csv_reader_new (SpInput *input, const SpCsvColumn *columns, guint n_columns, GError **error)
{
  g_autoptr (SpCsvReader) self = g_new0 (SpCsvReader, 1);
  gsize length;
  const char *text;

  self->bytes = sp_input_read_text (input, SP_MAX_LOADED_BYTES, error);
  if (self->bytes == NULL)
    return NULL;

  self->cancellable = sp_input_get_cancellable (input);
  self->columns = columns;
  self->n_columns = n_columns;
  text = g_bytes_get_data (self->bytes, &length);
  find_header (self, text, text + length);

  return sp_csv_reader_finish (self, error) ? g_steal_pointer (&self) : NULL;
}

void
sp_csv_reader_free (SpCsvReader *self)
{
  sp_csv_rows_clear (&self->rows);
  g_clear_pointer (&self->header, g_ptr_array_unref);
  g_clear_pointer (&self->bytes, g_bytes_unref);
  g_clear_error (&self->error);
  g_free (self);
}

gboolean
sp_csv_reader_has_column (const SpCsvReader *self, guint column)
{
  return self->positions[column] != ABSENT;
}

const char *
sp_csv_reader_get_unread (const SpCsvReader *self)
{
  for (guint position = 0; position < self->header->len; position++)
    {
      gboolean is_read = FALSE;

      for (guint i = 0; i < self->n_columns; i++)
        is_read |= self->positions[i] == position;
      if (!is_read && *(const char *) self->header->pdata[position] != '\0')
        return self->header->pdata[position];
    }

  return NULL;
}

gboolean
sp_csv_reader_next (SpCsvReader *self)
{
  GError *error = NULL;
  gboolean has_row;

  if (self->error != NULL || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    return FALSE;

  has_row = sp_csv_rows_next_below (&self->rows, self->header, &error);
  if (error != NULL)
    sp_csv_reader_fail (self, error);

  return has_row && self->error == NULL;
}

static const char *
get_cell (const SpCsvReader *self, guint column)
{
  return sp_csv_cell (self->rows.cells, self->positions[column]);
}

gboolean
sp_csv_reader_is_empty (const SpCsvReader *self, guint column)
{
  return *get_cell (self, column) == '\0';
}

static void
fail_in_cell (SpCsvReader *self, guint column, const char *message)
{
  g_autofree char *heading = sp_spelling_quote (self->header->pdata[self->positions[column]]);

  if (self->error == NULL)
    g_set_error (&self->error, SP_ERROR, SP_ERROR_INVALID, _ ("line %u, column %s: %s"), self->rows.line,
                 heading, message);
}

const char *
sp_csv_read_text (SpCsvReader *self, guint column)
{
  if (sp_csv_reader_is_empty (self, column))
    fail_in_cell (self, column, _ ("the cell is empty"));

  return get_cell (self, column);
}

guint64
sp_csv_read_uint (SpCsvReader *self, guint column, guint64 max)
{
  const char *cell = sp_csv_read_text (self, column);
  g_autofree char *number = g_strdelimit (g_strstrip (g_strdup (cell)), ",", '.');
  g_autofree char *quoted = NULL;
  g_autofree char *message = NULL;
  g_autoptr (GError) error = NULL;
  gboolean is_negative;
  guint64 value;

  /* Where commas part the cells, a point is a decimal point. */
  if (!sp_csv_check_ungrouped (cell, self->rows.delimiter == ',' ? "." : "", &error))
    {
      fail_in_cell (self, column, error->message);
      return 0;
    }
  if (sp_number_parse_whole (number, &value, &is_negative) == SP_NUMBER_WHOLE && !is_negative && value <= max)
    return value;

  quoted = sp_spelling_quote (cell);
  message = g_strdup_printf (_ ("expected a whole number from 0 to %llu, found %s"), (unsigned long long) max,
                             quoted);

  fail_in_cell (self, column, message);
  return 0;
}

gboolean
sp_csv_reader_finish (SpCsvReader *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));

  return self->error == NULL;
}
