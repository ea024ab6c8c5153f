#include <glib/gi18n-lib.h>
#include <math.h>

#include "model/api/sp-value-private.h"
#include "model/base/sp-error-private.h"
#include "model/io/sp-number.h"

#define MAX_DEPTH 64

SpJsonReader *
sp_json_reader_new_for_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return sp_json_reader_new_for_bytes (bytes, NULL, NULL);
}

GVariant *
sp_value_hold (GVariant *value)
{
  return value != NULL ? g_variant_ref_sink (value) : NULL;
}

static GVariant *
read_number (SpJsonReader *json)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint64 magnitude;
  gboolean is_negative;

  sp_json_read_raw (json, text);
  if (sp_number_parse_whole (text->str, &magnitude, &is_negative) != SP_NUMBER_WHOLE
      || (is_negative && magnitude > G_MAXINT64))
    return g_variant_new_double (g_ascii_strtod (text->str, NULL));

  if (magnitude > G_MAXINT64)
    return g_variant_new_uint64 (magnitude);

  return g_variant_new_int64 (is_negative ? -(gint64) magnitude : (gint64) magnitude);
}

static GVariant *
read_floating (SpJsonReader *json)
{
  GVariantBuilder items;

  switch (sp_json_peek (json))
    {
    case SP_JSON_BOOLEAN:
      return g_variant_new_boolean (sp_json_read_boolean (json));
    case SP_JSON_NUMBER:
      return read_number (json);
    case SP_JSON_STRING:
      return g_variant_new_string (sp_json_read_string (json));
    case SP_JSON_ARRAY:
      g_variant_builder_init (&items, G_VARIANT_TYPE ("av"));
      for (sp_json_begin_array (json); sp_json_next_element (json);)
        g_variant_builder_add (&items, "v", read_floating (json));
      return g_variant_builder_end (&items);
    case SP_JSON_OBJECT:
      g_variant_builder_init (&items, G_VARIANT_TYPE_VARDICT);
      for (sp_json_begin_object (json); sp_json_next_key (json) != NULL;)
        {
          GVariant *key = g_variant_new_string (sp_json_get_key (json));

          g_variant_builder_add (&items, "{@sv}", key, read_floating (json));
        }
      return g_variant_builder_end (&items);
    default:
      sp_json_skip (json);
      return g_variant_new_maybe (G_VARIANT_TYPE_VARIANT, NULL);
    }
}

GVariant *
sp_value_read (SpJsonReader *json)
{
  return g_variant_ref_sink (read_floating (json));
}

/**
 * sp_value_from_json:
 * @json: any JSON value
 * @error: return location for an error
 *
 * Makes a value for the calls that take one. An object becomes `a{sv}`, a list `av`, null an empty `mv`, a
 * whole number `x` (or `t`, from 2⁶³ on) and any other number `d`. Values that Siteplan returns have these
 * types too; those that it takes may have any type that JSON can express.
 *
 * Returns: (transfer full): the value, or %NULL on error
 *
 * Since: 1.1
 */
GVariant *
sp_value_from_json (const char *json, GError **error)
{
  g_return_val_if_fail (json != NULL, NULL);

  g_autoptr (SpJsonReader) reader = sp_json_reader_new_for_text (json);
  g_autoptr (GVariant) value = sp_value_read (reader);

  return sp_json_reader_finish (reader, error) ? g_steal_pointer (&value) : NULL;
}

/**
 * sp_value_get_number:
 * @value: (nullable): a value
 *
 * Reads a number of any type. A time is `x` when it happens to be whole, and `d` otherwise.
 *
 * Returns: the number, or NaN if @value is none
 *
 * Since: 1.1
 */
double
sp_value_get_number (GVariant *value)
{
  switch (value != NULL ? g_variant_classify (value) : G_VARIANT_CLASS_MAYBE)
    {
    case G_VARIANT_CLASS_BYTE:
      return g_variant_get_byte (value);
    case G_VARIANT_CLASS_INT16:
      return g_variant_get_int16 (value);
    case G_VARIANT_CLASS_UINT16:
      return g_variant_get_uint16 (value);
    case G_VARIANT_CLASS_INT32:
      return g_variant_get_int32 (value);
    case G_VARIANT_CLASS_UINT32:
      return g_variant_get_uint32 (value);
    case G_VARIANT_CLASS_INT64:
      return (double) g_variant_get_int64 (value);
    case G_VARIANT_CLASS_UINT64:
      return (double) g_variant_get_uint64 (value);
    case G_VARIANT_CLASS_DOUBLE:
      return g_variant_get_double (value);
    default:
      return NAN;
    }
}

static gboolean
write_value (SpJsonWriter *json, const char *key, GVariant *value, guint depth, GError **error);

static gboolean
write_items (SpJsonWriter *json, const char *key, GVariant *value, guint depth, GError **error)
{
  gboolean is_object = g_variant_is_of_type (value, G_VARIANT_TYPE ("a{s*}"));

  (is_object ? sp_json_open_object : sp_json_open_array) (json, key, SP_JSON_COMPACT);
  for (gsize i = 0; i < g_variant_n_children (value); i++)
    {
      g_autofree char *name = NULL;
      g_autoptr (GVariant) item = NULL;

      if (is_object)
        g_variant_get_child (value, i, "{s@*}", &name, &item);
      else
        item = g_variant_get_child_value (value, i);

      if (!write_value (json, name, item, depth + 1, error))
        return FALSE;
    }

  sp_json_close (json);
  return TRUE;
}

static gboolean
write_value (SpJsonWriter *json, const char *key, GVariant *value, guint depth, GError **error)
{
  GVariantClass class = g_variant_classify (value);
  gboolean is_box = class == G_VARIANT_CLASS_VARIANT || class == G_VARIANT_CLASS_MAYBE;
  g_autoptr (GVariant) inner
      = is_box && g_variant_n_children (value) > 0 ? g_variant_get_child_value (value, 0) : NULL;

  if (depth > MAX_DEPTH)
    return sp_past_limit (error, _ ("the value is nested too deeply"));
  if (inner != NULL)
    return write_value (json, key, inner, depth + 1, error);
  if (class == G_VARIANT_CLASS_ARRAY || class == G_VARIANT_CLASS_TUPLE)
    return write_items (json, key, value, depth, error);

  if (is_box || class == G_VARIANT_CLASS_STRING)
    sp_json_write_string (json, key, is_box ? NULL : g_variant_get_string (value, NULL));
  else if (class == G_VARIANT_CLASS_BOOLEAN)
    sp_json_write_boolean (json, key, g_variant_get_boolean (value));
  else if (class == G_VARIANT_CLASS_INT64)
    sp_json_write_int (json, key, g_variant_get_int64 (value));
  else if (class == G_VARIANT_CLASS_UINT64)
    sp_json_write_uint (json, key, g_variant_get_uint64 (value));
  else if (isfinite (sp_value_get_number (value)))
    sp_json_write_double (json, key, sp_value_get_number (value));
  else
    return sp_invalid (error, _ ("JSON cannot express this value of type “%s”"),
                       g_variant_get_type_string (value));

  return TRUE;
}

/**
 * sp_value_to_json:
 * @value: a value; a floating reference is taken
 * @error: return location for an error
 *
 * The reverse of sp_value_from_json().
 *
 * Returns: (transfer full): JSON on one line, or %NULL if it cannot express @value
 *
 * Since: 1.1
 */
char *
sp_value_to_json (GVariant *value, GError **error)
{
  g_return_val_if_fail (value != NULL, NULL);

  g_autoptr (GVariant) held = sp_value_hold (value);
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);

  return write_value (json, NULL, held, 0, error) ? g_strdup (sp_json_writer_get_text (json)) : NULL;
}
