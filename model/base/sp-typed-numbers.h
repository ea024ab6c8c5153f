/* Whole numbers and sizes as people type them into a field. They are read exactly, or refused. */
#pragma once

#include <glib.h>

/* "4096" or "1.5e6". */
gboolean sp_parse_count (const char *text, guint64 min, guint64 max, guint64 *count, GError **error);

/* The same, or "2 MiB" or "1.5 kB". */
gboolean sp_parse_size (const char *text, guint64 *bytes, GError **error);

/* In the largest unit that needs no fraction, so that it reads back as it was. */
char *sp_format_size_exactly (guint64 bytes);
