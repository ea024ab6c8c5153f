#include "model/api/sp-call-options.h"

#include <glib/gi18n-lib.h>

#include "model/api/sp-value-private.h"
#include "model/base/sp-spelling.h"
#include "model/place/sp-placer.h"

static gboolean
append_text (GString *text, GVariant *value, GError **error)
{
  g_autofree char *json = NULL;
  g_autoptr (SpJsonReader) reader = NULL;
  gboolean is_list;

  if (g_variant_is_of_type (value, G_VARIANT_TYPE_BYTESTRING))
    {
      g_string_append (text, g_variant_get_bytestring (value));
      return TRUE;
    }

  json = sp_value_to_json (value, error);
  if (json == NULL)
    return FALSE;

  reader = sp_json_reader_new_for_text (json);
  is_list = sp_json_peek (reader) == SP_JSON_ARRAY && sp_json_begin_array (reader);
  for (guint i = 0; is_list ? sp_json_next_element (reader) : i == 0; i++)
    {
      g_string_append (text, i > 0 ? "," : "");
      if (sp_json_peek (reader) == SP_JSON_STRING)
        g_string_append (text, sp_json_read_string (reader));
      else
        sp_json_read_raw (reader, text);
    }

  return TRUE;
}

static gboolean
look_up (const char *name, const char *const *names, gboolean *is_flag, GError **error)
{
  SpSpelling spelling = { .word = name };
  g_autofree char *quoted = sp_spelling_quote (name);
  g_autofree char *suggestion = NULL;

  for (guint i = 0; names[i] != NULL; i++)
    {
      *is_flag = *names[i] == '?';
      if (g_str_equal (name, names[i] + *is_flag))
        return TRUE;
      sp_spelling_consider (&spelling, names[i] + *is_flag);
    }

  suggestion = sp_spelling_suggest (spelling.nearest);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION, _ ("there is no option %s%s"), quoted,
               suggestion);
  return FALSE;
}

static gboolean
add_option (GHashTable *texts, const char *key, GVariant *value, const char *const *names, GError **error)
{
  g_autofree char *name = g_strdelimit (g_strdup (key), "_", '-');
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_flag = FALSE;

  if ((names != NULL && !look_up (name, names, &is_flag, error)) || !append_text (text, value, error))
    return FALSE;

  if ((g_variant_is_of_type (value, G_VARIANT_TYPE_MAYBE) && g_variant_n_children (value) == 0)
      || (is_flag && g_str_equal (text->str, "false")))
    return TRUE;

  if (is_flag && !g_str_equal (text->str, "true"))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("--%s is true or false"), name);
      return FALSE;
    }

  g_hash_table_insert (texts, g_steal_pointer (&name), g_strdup (text->str));
  return TRUE;
}

GHashTable *
sp_call_options_read (GVariant *options, const char *const *names, GError **error)
{
  g_autoptr (GVariant) held = sp_value_hold (options);
  g_autoptr (GHashTable) texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  if (held != NULL && !g_variant_is_of_type (held, G_VARIANT_TYPE_VARDICT))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("expected options of type a{sv}, found %s"), g_variant_get_type_string (held));
      return NULL;
    }

  for (gsize i = 0; held != NULL && i < g_variant_n_children (held); i++)
    {
      g_autofree char *key = NULL;
      g_autoptr (GVariant) value = NULL;

      g_variant_get_child (held, i, "{sv}", &key, &value);
      if (!add_option (texts, key, value, names, error))
        return NULL;
    }

  return g_steal_pointer (&texts);
}

gboolean
sp_call_parse_seconds (const char *option, const char *text, double *value, GError **error)
{
  char *end;

  if (text == NULL)
    return TRUE;

  *value = g_ascii_strtod (text, &end);
  if (*end == '\0' && *value > 0 && *value <= SP_PLACER_MAX_SECONDS)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s takes a number above 0 and up to %.0f, such as 2.5, not “%s”"), option,
               SP_PLACER_MAX_SECONDS, text);
  return FALSE;
}

gboolean
sp_call_parse_count (const char *option,
                     const char *text,
                     guint64 min,
                     guint64 max,
                     guint64 *value,
                     GError **error)
{
  if (text == NULL || g_ascii_string_to_unsigned (text, 10, min, max, value, NULL))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s takes a whole number from %llu to %llu, not “%s”"), option, (unsigned long long) min,
               (unsigned long long) max, text);
  return FALSE;
}
