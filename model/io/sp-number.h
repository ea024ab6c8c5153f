/* Numbers as files hold them, whatever the locale. */
#pragma once

#include <glib.h>

typedef enum
{
  SP_NUMBER_WHOLE,
  SP_NUMBER_FRACTIONAL,
  SP_NUMBER_TOO_LARGE, /* 2^64 or more */
  SP_NUMBER_MALFORMED,
} SpNumberKind;

/* Reads 4096, -4096.0 or 4.096e3 exactly. @magnitude is set only for SP_NUMBER_WHOLE. Zero is never
 * negative. */
SpNumberKind sp_number_parse_whole (const char *text, guint64 *magnitude, gboolean *is_negative);

void sp_number_append_uint (GString *text, guint64 value);

/* The shortest text that reads back as @value. */
void sp_number_append_double (GString *text, double value);
