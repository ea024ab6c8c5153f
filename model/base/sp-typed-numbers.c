#include "model/base/sp-typed-numbers.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"

/* Each is 2^twos × 5^fives bytes. The largest come first. */
typedef struct
{
  const char *name;
  int twos;
  int fives;
} Unit;

static const Unit units[] = {
  { "TiB", 40, 0 }, { "TB", 12, 12 }, { "GiB", 30, 0 }, { "GB", 9, 9 }, { "MiB", 20, 0 },
  { "MB", 6, 6 },   { "KiB", 10, 0 }, { "kB", 3, 3 },   { "B", 0, 0 },
};

static const Unit no_unit = { "" };

typedef enum
{
  WHOLE,
  FRACTIONAL,
  TOO_LARGE,
  MALFORMED,
} Outcome;

/* Digits, their fraction, an exponent and a unit. NULL if @text is not of that form. */
static GStrv
split_number (const char *text)
{
  g_auto (GStrv) parts = g_regex_split_simple (
      "^\\s*([0-9]+)((?:\\.[0-9]+)?)((?:e\\+?[0-9]{1,2})?)\\s*([a-z]*)\\s*$", text, G_REGEX_CASELESS, 0);

  return g_strv_length (parts) > 4 ? g_steal_pointer (&parts) : NULL;
}

static Outcome
scale (guint64 *value, guint prime, int power)
{
  for (; power < 0; power++, *value /= prime)
    if (*value % prime != 0)
      return FRACTIONAL;

  for (; power > 0; power--)
    if (!g_uint64_checked_mul (value, *value, prime))
      return TOO_LARGE;

  return WHOLE;
}

static Outcome
evaluate (GStrv parts, const Unit *unit, guint64 *value)
{
  const char *fraction = parts[2] + (*parts[2] != '\0');
  g_autofree char *digits = g_strconcat (parts[1], fraction, NULL);
  int tens
      = (*parts[3] != '\0' ? (int) g_ascii_strtoll (parts[3] + 1, NULL, 10) : 0) - (int) strlen (fraction);
  Outcome outcome;

  /* To some, 4.000 is four thousand. */
  if (strlen (fraction) == 3 && *parts[3] == '\0' && unit->twos == 0)
    return MALFORMED;
  if (!g_ascii_string_to_unsigned (digits, 10, 0, G_MAXUINT64, value, NULL))
    return TOO_LARGE;

  outcome = scale (value, 5, tens + unit->fives);
  return outcome != WHOLE ? outcome : scale (value, 2, tens + unit->twos);
}

gboolean
sp_parse_count (const char *text, guint64 min, guint64 max, guint64 *count, GError **error)
{
  g_auto (GStrv) parts = split_number (text);
  g_autofree char *quoted = sp_spelling_quote (text);
  Outcome outcome = parts != NULL && *parts[4] == '\0' ? evaluate (parts, &no_unit, count) : MALFORMED;

  if (outcome == MALFORMED || outcome == FRACTIONAL)
    return sp_invalid (error, _ ("Found %s; expected a whole number with no separators, as in 4096"), quoted);

  return (outcome == WHOLE && *count >= min && *count <= max)
         || sp_invalid (error, _ ("Found %s; expected a number from %llu to %llu"), quoted,
                        (unsigned long long) min, (unsigned long long) max);
}

/* "KB" is 1,024 bytes to many, and "Mb" is a megabit, so only a binary unit may be in any case. */
static const Unit *
find_unit (const char *name)
{
  if (*name == '\0' || g_ascii_strcasecmp (name, "bytes") == 0)
    return &no_unit;

  for (const Unit *unit = units; unit < units + G_N_ELEMENTS (units); unit++)
    if ((unit->name[1] == 'i' ? g_ascii_strcasecmp : strcmp) (name, unit->name) == 0)
      return unit;

  return NULL;
}

gboolean
sp_parse_size (const char *text, guint64 *bytes, GError **error)
{
  g_auto (GStrv) parts = split_number (text);
  g_autofree char *quoted = sp_spelling_quote (text);
  const Unit *unit = parts != NULL ? find_unit (parts[4]) : NULL;
  Outcome outcome = unit != NULL ? evaluate (parts, unit, bytes) : MALFORMED;

  if (parts != NULL && unit == NULL && g_regex_match_simple ("^[kmgt]b?$", parts[4], G_REGEX_CASELESS, 0))
    return sp_invalid (error,
                       _ ("%s is ambiguous. Write KiB, MiB or GiB for powers of 1,024, and kB, MB or GB for "
                          "powers of 1,000."),
                       quoted);
  if (outcome == FRACTIONAL)
    return sp_invalid (error, _ ("%s is not a whole number of bytes"), quoted);
  if (outcome == TOO_LARGE)
    return sp_invalid (error, _ ("%s is too large; a size must be below 2^64 bytes"), quoted);

  return outcome == WHOLE
         || sp_invalid (error, _ ("Found %s; expected a size such as 4096, 2 MiB or 1.5 kB"), quoted);
}

char *
sp_format_size_exactly (guint64 bytes)
{
  for (const Unit *unit = units;; unit++)
    {
      guint64 count = bytes;

      if (unit->twos == 0
          || (bytes > 0 && scale (&count, 2, -unit->twos) == WHOLE
              && scale (&count, 5, -unit->fives) == WHOLE))
        return g_strdup_printf ("%" G_GUINT64_FORMAT " %s", count, unit->name);
    }
}
