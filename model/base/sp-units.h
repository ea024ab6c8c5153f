/* Figures as people read them, in the user's locale. */
#pragma once

#include "model/include/sp-cost.h"

char *sp_format_bytes (guint64 bytes);                  /* "1.5 MiB" */
char *sp_format_count (guint64 count);                  /* "12,345", as the locale groups digits */
char *sp_format_time (double cycles, double clock_ghz); /* "7.31 µs" */

/* As bytes or as a count, whichever it is. */
char *sp_format_total (const SpCost *cost, SpTotal total);

/* "▼ −12 %", "▲ +0.4 %", "▲ from 0", or an empty string if nothing changed. */
char *sp_format_change (double before, double after);

/* "27.8" or "1,204": three figures, or all that are whole; "–" for NAN. */
char *sp_format_rate (double rate);
