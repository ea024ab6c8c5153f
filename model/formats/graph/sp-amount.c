#include "model/formats/graph/sp-amount.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"
#include "model/io/sp-csv-rows.h"
#include "model/io/sp-number.h"

static gboolean
skip_word (const char **text, const char *word)
{
  gboolean is_there = g_ascii_strncasecmp (*text, word, strlen (word)) == 0;

  *text += is_there ? strlen (word) : 0;
  return is_there;
}

static guint64
skip_prefix (const char **text)
{
  static const char *const prefixes[][4] = {
    { "kibi", "kilo", "ki", "k" },
    { "mebi", "mega", "mi", "m" },
    { "gibi", "giga", "gi", "g" },
    { "tebi", "tera", "ti", "t" },
  };
  guint64 decimal = 1000;

  for (guint power = 0; power < G_N_ELEMENTS (prefixes); power++, decimal *= 1000)
    for (guint i = 0; i < 4; i++)
      if (skip_word (text, prefixes[power][i]))
        return i % 2 == 0 ? G_GUINT64_CONSTANT (1024) << (10 * power) : decimal;

  return 1;
}

gboolean
sp_unit_parse (const char *text, SpUnit *unit)
{
  const char *start = text;
  guint64 factor = skip_prefix (&text);
  gboolean is_bits = skip_word (&text, "bits") || skip_word (&text, "bit");
  gboolean is_rate;

  if (!is_bits && !skip_word (&text, "bytes") && !skip_word (&text, "byte"))
    {
      is_bits = text[0] == 'b' && (g_ascii_isupper (*start) || text[1] == 'p');
      if (!skip_word (&text, "b"))
        return FALSE;
    }

  is_rate = skip_word (&text, "ps") || skip_word (&text, "/sec") || skip_word (&text, "/s");
  if (*text == '\0')
    *unit = (SpUnit){ is_bits ? factor : 8 * factor, is_rate };

  return *text == '\0';
}

/* The number alone, or NULL if something other than a unit follows it. */
static char *
split_unit (const char *text, gboolean allows_comma, SpUnit *unit)
{
  g_autofree char *number = g_strstrip (g_strdup (text));
  char *end = number + strspn (number, G_CSET_DIGITS "+-.,eE");

  if (*end != '\0' && !sp_unit_parse (end + strspn (end, " "), unit))
    return NULL;

  *end = '\0';
  if (allows_comma)
    g_strdelimit (number, ",", '.');

  return g_steal_pointer (&number);
}

gboolean
sp_amount_is_number (const char *text)
{
  SpUnit unit;
  g_autofree char *number = split_unit (text, TRUE, &unit);
  guint64 magnitude;
  gboolean is_negative;

  return number != NULL && sp_number_parse_whole (number, &magnitude, &is_negative) != SP_NUMBER_MALFORMED;
}

gboolean
sp_amount_parse_count (const char *text, guint64 max, guint64 *count)
{
  gboolean is_negative;

  return sp_number_parse_whole (text, count, &is_negative) == SP_NUMBER_WHOLE && !is_negative
         && *count <= max;
}

gboolean
sp_amount_parse (const char *text, const char *decimal_marks, SpAmount *amount, GError **error)
{
  g_autofree char *number = NULL;
  g_autofree char *quoted = NULL;
  SpNumberKind kind = SP_NUMBER_MALFORMED;
  gboolean is_negative = FALSE;

  *amount = (SpAmount){ .is_whole = TRUE };
  if (decimal_marks != NULL && !sp_csv_check_ungrouped (text, decimal_marks, error))
    return FALSE;
  if (sp_amount_parse_count (text, G_MAXUINT64, &amount->whole))
    return TRUE;

  number = split_unit (text, decimal_marks != NULL, &amount->unit);
  if (number != NULL)
    kind = sp_number_parse_whole (number, &amount->whole, &is_negative);
  if (kind == SP_NUMBER_FRACTIONAL)
    *amount = (SpAmount){ .real = g_ascii_strtod (number, NULL), .unit = amount->unit };
  if (!is_negative && kind <= SP_NUMBER_FRACTIONAL && amount->real < 0x1p64)
    return TRUE;

  quoted = sp_spelling_quote (text);
  if (is_negative && kind != SP_NUMBER_MALFORMED)
    return sp_invalid (error, _ ("traffic cannot be negative, found %s"), quoted);

  g_autofree char *completed = g_strconcat (text, "B", NULL);

  if (number == NULL && sp_amount_is_number (completed))
    return sp_invalid (
        error,
        _ ("%s is ambiguous, as a K may be 1,000 or 1,024; write the whole unit, such as kB, KiB, MB or MiB"),
        quoted);

  return sp_invalid (
      error, _ ("expected a size below 2^64 with no separators, such as 4096, 0.5 or 4 KiB, found %s"),
      quoted);
}

gboolean
sp_amount_scale (SpAmount *self, guint64 times, guint64 per)
{
  if (times % per == 0)
    {
      times /= per;
      per = 1;
    }

  if (self->is_whole && self->whole % per == 0)
    return g_uint64_checked_mul (&self->whole, self->whole / per, times);

  self->real = (self->is_whole ? (double) self->whole : self->real) * (double) times / (double) per;
  self->is_whole = FALSE;
  return self->real < 0x1p64;
}
