/* Splits text into rows of cells with libcsv, a line at a time so that each row knows its line. */
#pragma once

#include <csv.h>
#include <glib.h>

/* As a delimiter: any run of spaces and tabs, outside quotation marks and brackets. */
#define SP_CSV_BLANKS ' '

typedef struct
{
  GPtrArray *cells; /* char *: the row, less any empty cells at its end */
  guint n_written;  /* its cells, with those */
  guint line;       /* on which the row starts */
  guint next_line;
  const char *next;
  const char *end;
  char delimiter;
  gboolean skips_comments; /* those with "# ", and others unless they have the delimiter */
  gboolean is_complete;
  struct csv_parser parser;
} SpCsvRows;

/* @text is UTF-8, and starts on line @line. */
void sp_csv_rows_init (SpCsvRows *self, const char *text, const char *end, guint line, char delimiter);
void sp_csv_rows_clear (SpCsvRows *self);

/* Reads the next row that is not blank. FALSE at the end, or with @error set. */
gboolean sp_csv_rows_next (SpCsvRows *self, GError **error);

/* The same below @header. It skips repeats of that, and fails at a row that is wider. */
gboolean sp_csv_rows_next_below (SpCsvRows *self, const GPtrArray *header, GError **error);

/* "Source node" and "source_node" both give "sourcenode". */
char *sp_csv_fold_heading (const char *heading);

/* Fails if @cell starts like 1,024 or 1.024.000, unless its mark is one of @decimal_marks. */
gboolean sp_csv_check_ungrouped (const char *cell, const char *decimal_marks, GError **error);

/* Where the bracket or quotation mark at @text closes, or @text if it is neither or stays open. */
const char *sp_csv_find_closing (const char *text, const char *end);

/* Whether @text starts with "# ", "% ", "// " or a fence of Markdown. */
gboolean sp_csv_is_comment (const char *text, const char *end);

/* Just past the line break of the line that starts at @text. */
const char *sp_csv_skip_line (const char *text, const char *end);

/* "" past the row's end. */
static inline const char *
sp_csv_cell (const GPtrArray *cells, guint position)
{
  return position < cells->len ? cells->pdata[position] : "";
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SpCsvRows, sp_csv_rows_clear)
