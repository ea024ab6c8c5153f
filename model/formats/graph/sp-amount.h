/* Sizes as people write them: 4096, 0.5, 4 KiB, 12 Mbit/s. */
#pragma once

#include <glib.h>

typedef struct
{
  guint64 bits; /* in one of it; 0 if no unit is stated */
  gboolean is_rate;
} SpUnit;

typedef struct
{
  gboolean is_whole;
  guint64 whole;
  double real; /* if it is not whole */
  SpUnit unit;
} SpAmount;

/* "MB" and "mb" are bytes; "Mb" and "mbps" are bits. */
gboolean sp_unit_parse (const char *text, SpUnit *unit);

/* With no @decimal_marks only a point is one. Otherwise a comma is too, and these are the marks that are
 * known not to part thousands. */
gboolean sp_amount_parse (const char *text, const char *decimal_marks, SpAmount *amount, GError **error);

/* Whether @text is a number, of any sign and size and with either decimal mark, perhaps with a unit. */
gboolean sp_amount_is_number (const char *text);

/* Multiplies by @times / @per. FALSE if that passes 2^64. */
gboolean sp_amount_scale (SpAmount *self, guint64 times, guint64 per);

/* Whether @text is a whole number from 0 to @max. */
gboolean sp_amount_parse_count (const char *text, guint64 max, guint64 *count);
