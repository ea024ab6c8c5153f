/* The reader's scalars. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/base/sp-spelling.h"
#include "model/io/sp-json-reader-private.h"
#include "model/io/sp-number.h"

static gboolean
peek_whole (SpJsonReader *self, guint64 *magnitude, gboolean *is_negative)
{
  const char *text = sp_json_peek_text (self, SP_JSON_NUMBER);

  return text != NULL && sp_number_parse_whole (text, magnitude, is_negative) == SP_NUMBER_WHOLE;
}

static gboolean
peek_int (SpJsonReader *self, gint64 *value)
{
  guint64 magnitude;
  gboolean is_negative;

  if (!peek_whole (self, &magnitude, &is_negative) || magnitude - is_negative > G_MAXINT64)
    return FALSE;

  *value = (gint64) (is_negative ? 0 - magnitude : magnitude);
  return TRUE;
}

static void
fail_range (SpJsonReader *self, gint64 min, guint64 max)
{
  g_autofree char *expected
      = g_strdup_printf (_ ("a whole number from %lld to %llu"), (long long) min, (unsigned long long) max);

  sp_json_fail_expected (self, expected);
}

guint64
sp_json_read_uint (SpJsonReader *self, guint64 max)
{
  guint64 value;
  gboolean is_negative;

  if (!peek_whole (self, &value, &is_negative) || is_negative || value > max)
    {
      fail_range (self, 0, max);
      return 0;
    }

  sp_json_take (self);
  return value;
}

gint64
sp_json_read_int (SpJsonReader *self, gint64 min, gint64 max)
{
  gint64 value;

  if (!peek_int (self, &value) || value < min || value > max)
    {
      fail_range (self, min, (guint64) max);
      return 0;
    }

  sp_json_take (self);
  return value;
}

double
sp_json_read_double (SpJsonReader *self)
{
  const char *text = sp_json_peek_text (self, SP_JSON_NUMBER);
  double value = text != NULL ? g_ascii_strtod (text, NULL) : NAN;

  if (!isfinite (value))
    {
      sp_json_fail_expected (self, text != NULL ? _ ("a number below 1e308") : _ ("a number"));
      return 0;
    }

  sp_json_take (self);
  return value;
}

gboolean
sp_json_read_boolean (SpJsonReader *self)
{
  if (sp_json_peek (self) == SP_JSON_BOOLEAN)
    return *sp_json_take (self) == 't';

  sp_json_fail_expected (self, _ ("true or false"));
  return FALSE;
}

const char *
sp_json_read_string (SpJsonReader *self)
{
  if (sp_json_peek (self) == SP_JSON_STRING)
    return sp_json_take (self);

  sp_json_fail_expected (self, _ ("text in double quotes"));
  return "";
}

static void
fail_choice (SpJsonReader *self, const char *const *names, guint n_names)
{
  g_autoptr (GString) list = g_string_new (NULL);
  g_autofree char *expected = NULL;
  g_autofree char *found = NULL;
  g_autofree char *suggestion = NULL;
  const char *text;

  for (guint i = 0; i < n_names; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", names[i]);
  expected = g_strdup_printf (_ ("one of %s"), list->str);

  if (sp_json_peek (self) != SP_JSON_STRING)
    {
      sp_json_fail_expected (self, expected);
      return;
    }

  text = sp_json_take (self);
  found = sp_spelling_quote (text);
  suggestion = sp_spelling_suggest (sp_spelling_find_nearest (text, names, n_names));
  sp_json_fail (self, SP_ERROR_INVALID, _ ("expected %s, found %s%s"), expected, found, suggestion);
}

guint
sp_json_read_choice (SpJsonReader *self, const char *const *names, guint n_names)
{
  const char *text = sp_json_peek_text (self, SP_JSON_STRING);

  for (guint i = 0; text != NULL && i < n_names; i++)
    if (strcmp (text, names[i]) == 0)
      {
        sp_json_take (self);
        return i;
      }

  fail_choice (self, names, n_names);
  return 0;
}

gboolean
sp_json_skip_null (SpJsonReader *self)
{
  if (sp_json_peek (self) != SP_JSON_NULL)
    return FALSE;

  sp_json_take (self);
  return TRUE;
}

gboolean
sp_json_next_within (SpJsonReader *self, guint count, guint limit)
{
  if (!sp_json_next_element (self))
    return FALSE;
  if (count < limit)
    return TRUE;

  sp_json_fail (self, SP_ERROR_LIMIT, _ ("there are more of these than the limit of %u"), limit);
  return FALSE;
}
