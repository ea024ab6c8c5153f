/* The first lines of a table, from which its shape is guessed. */
#pragma once

#include "model/io/sp-csv-rows.h"

/* A sample ends with the line that passes this. */
#define SP_SAMPLE_BYTES (2 << 20)

typedef struct
{
  const char *start;
  const char *end;
  guint number;
  GPtrArray *cells; /* char *; none if it cannot be split, and NULL for a comment */
} SpLine;

typedef struct
{
  const char *text;
  const char *end;
  GArray *lines;       /* SpLine: those that are not blank */
  GPtrArray *rows;     /* SpLine: those that are no comments either */
  gboolean is_cut;     /* more lines follow */
  const SpLine *model; /* a row that is unlikely to be a title or a footer; NULL if there are no rows */
  char delimiter;
  gboolean percent_is_comment; /* as the ids are numbers; otherwise it may start a name */
} SpTableSample;

/* @text must outlive it. */
SpTableSample *sp_table_sample_new (GBytes *text);
void sp_table_sample_free (SpTableSample *self);

/* The cells of a row; none past the last. */
const GPtrArray *sp_table_sample_get_cells (const SpTableSample *self, guint row);

/* Whether, from row @top on, some cell right of column @source is also in that column, as in most edge lists.
 */
gboolean sp_table_sample_has_path (const SpTableSample *self, guint top, guint source);

/* In the whole table. */
guint sp_table_sample_count_rows (const SpTableSample *self);

/* 2 or 3 if the table is headed ",0,1" or ",0,1,2", as pandas does where nothing has a name; otherwise 0.
 * @top is the row below that. */
guint sp_table_sample_count_numbered_columns (const SpTableSample *self, guint *top);

/* The marks that the cells from @first to @last of each row show to be decimal, for sp_amount_parse(). */
const char *
sp_table_sample_find_decimal_marks (const SpTableSample *self, char delimiter, guint first, guint last);

/* Reads the rest of the table from @start, which is on line @number. */
void sp_table_sample_start_rows (const SpTableSample *self,
                                 const char *start,
                                 guint number,
                                 char delimiter,
                                 SpCsvRows *rows);

GPtrArray *sp_table_split_line (const char *start, const char *end, char delimiter);

/* How many of the cells are numbers. */
guint sp_table_count_numbers (const GPtrArray *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTableSample, sp_table_sample_free)
