#include "model/io/sp-number.h"

/* Further than any exponent can be made up for by digits, and small enough to add to without overflow. */
#define EXPONENT_BOUND (G_MAXINT64 / 100)

/* digits × 10^exponent, where the digits do not end in a zero. */
typedef struct
{
  guint64 digits;
  gboolean overflowed;
  gint64 exponent;
} Decimal;

static void
scale (Decimal *self)
{
  for (; self->exponent > 0 && self->digits != 0 && !self->overflowed; self->exponent--)
    self->overflowed = !g_uint64_checked_mul (&self->digits, self->digits, 10);

  self->exponent = 0;
}

/* Zeros are held back in the exponent until another digit follows. */
static const char *
read_digits (Decimal *self, const char *text)
{
  for (; g_ascii_isdigit (*text); text++)
    {
      self->exponent++;
      if (*text != '0')
        {
          scale (self);
          self->overflowed |= !g_uint64_checked_add (&self->digits, self->digits, (guint) (*text - '0'));
        }
    }

  return text;
}

/* FALSE unless @text is empty or is an exponent and nothing more. */
static gboolean
read_exponent (Decimal *self, const char *text)
{
  char *end;
  gint64 exponent;

  if (*text == '\0')
    return TRUE;
  if (g_ascii_tolower (*text) != 'e' || g_ascii_isspace (text[1]))
    return FALSE;

  exponent = g_ascii_strtoll (text + 1, &end, 10);
  self->exponent += CLAMP (exponent, -EXPONENT_BOUND, EXPONENT_BOUND);
  return end > text + 1 && *end == '\0';
}

static SpNumberKind
parse_decimal (const char *text, guint64 *magnitude)
{
  Decimal decimal = { 0 };
  const char *point = read_digits (&decimal, text);
  const char *fraction = *point == '.' ? point + 1 : point;
  const char *end = read_digits (&decimal, fraction);

  decimal.exponent -= end - fraction;
  if ((point == text && end == fraction) || !read_exponent (&decimal, end))
    return SP_NUMBER_MALFORMED;
  if (decimal.exponent < 0 && (decimal.digits != 0 || decimal.overflowed))
    return SP_NUMBER_FRACTIONAL;

  scale (&decimal);
  *magnitude = decimal.digits;
  return decimal.overflowed ? SP_NUMBER_TOO_LARGE : SP_NUMBER_WHOLE;
}

SpNumberKind
sp_number_parse_whole (const char *text, guint64 *magnitude, gboolean *is_negative)
{
  const char *digits = text + (*text == '-' || *text == '+');
  SpNumberKind kind = SP_NUMBER_WHOLE;
  guint64 value = 0;
  guint length = 0;

  /* Nearly every number is a few plain digits, and 19 of them cannot overflow. */
  for (; length < 19 && digits[length] >= '0' && digits[length] <= '9'; length++)
    value = value * 10 + (guint) (digits[length] - '0');

  if (length == 0 || digits[length] != '\0')
    kind = parse_decimal (digits, &value);

  *magnitude = value;
  *is_negative = *text == '-' && (value != 0 || kind != SP_NUMBER_WHOLE);
  return kind;
}

void
sp_number_append_uint (GString *text, guint64 value)
{
  char digits[20];
  gsize start = sizeof digits;

  do
    digits[--start] = (char) ('0' + value % 10);
  while ((value /= 10) != 0);

  g_string_append_len (text, digits + start, (gssize) (sizeof digits - start));
}

void
sp_number_append_double (GString *text, double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (buffer, sizeof buffer, formats[i], value), NULL) == value)
      break;

  g_string_append (text, buffer);
}
