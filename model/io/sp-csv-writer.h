/* Builds CSV in a string, a cell at a time, whatever the locale. */
#pragma once

#include <glib.h>

/* Text that a spreadsheet would run as a formula gets an apostrophe before it. */
void sp_csv_add_text (GString *csv, const char *text);
void sp_csv_add_uint (GString *csv, guint64 value);
void sp_csv_add_double (GString *csv, double value);
void sp_csv_end_row (GString *csv);

/* The text of a cell that sp_csv_add_text() wrote: @cell, less the apostrophe that was added. */
const char *sp_csv_restore_text (const char *cell);
