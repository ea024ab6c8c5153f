/* Reads a table by the names of its columns. It may have a title above its header, blank rows, other
 * columns, and commas, semicolons, tabs or bars between its cells. */
#pragma once

#include "model/io/sp-input.h"

#define SP_CSV_MAX_COLUMNS 4

typedef struct
{
  /* What the header may call it, in lower case with no spaces or punctuation. The first is its own name,
   * which wins over the others. Ends with NULL. */
  const char *const *names;
  gboolean is_optional;
} SpCsvColumn;

typedef struct _SpCsvReader SpCsvReader;

/* Finds the header. @columns is static. */
SpCsvReader *sp_csv_reader_new (SpInput *input, const SpCsvColumn *columns, guint n_columns, GError **error);
void sp_csv_reader_free (SpCsvReader *self);

gboolean sp_csv_reader_has_column (const SpCsvReader *self, guint column);

/* The header of the first column that is not read, or NULL. */
const char *sp_csv_reader_get_unread (const SpCsvReader *self);

/* Goes to the next row. FALSE at the end, and once anything has failed. */
gboolean sp_csv_reader_next (SpCsvReader *self);

gboolean sp_csv_reader_is_empty (const SpCsvReader *self, guint column);

/* The cells of the row. An empty one fails. Failures stick, and give "" or 0. */
const char *sp_csv_read_text (SpCsvReader *self, guint column);
guint64 sp_csv_read_uint (SpCsvReader *self, guint column, guint64 max);

/* Fails at the row, and takes @error. */
void sp_csv_reader_fail (SpCsvReader *self, GError *error);

/* Hands over the first error. */
gboolean sp_csv_reader_finish (SpCsvReader *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpCsvReader, sp_csv_reader_free)
