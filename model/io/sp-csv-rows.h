/* Splits text into rows of cells with libcsv, a line at a time so that each row knows its line. */
#pragma once

#include <csv.h>
#include <glib.h>

typedef struct
{
  GPtrArray *cells; /* char *: the row, less any empty cells at its end */
  guint line;       /* on which the row starts */
  guint next_line;
  const char *next;
  const char *end;
  gboolean skips_comments; /* lines that start with "# ", whatever they hold */
  gboolean is_complete;
  struct csv_parser parser;
} SpCsvRows;

/* @text is UTF-8, and starts on line @line. */
void sp_csv_rows_init (SpCsvRows *self, const char *text, const char *end, guint line, char delimiter);
void sp_csv_rows_clear (SpCsvRows *self);

/* Reads the next row that is not blank. FALSE at the end, or with @error set. */
gboolean sp_csv_rows_next (SpCsvRows *self, GError **error);

/* Just past the line break of the line that starts at @text. */
const char *sp_csv_skip_line (const char *text, const char *end);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpCsvRows, sp_csv_rows_clear)
