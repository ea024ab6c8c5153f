#include "model/api/sp-path.h"

#include <glib/gi18n-lib.h>

#include "model/api/sp-value-private.h"
#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"

#define MAX_STEPS 16

typedef struct
{
  SpJsonReader *from;
  SpJsonWriter *to;
  const char *value; /* or NULL */
  GString *spelling;
} Splice;

GStrv
sp_path_parse (const char *text, GError **error)
{
  g_autoptr (GPtrArray) steps = g_ptr_array_new_null_terminated (MAX_STEPS, g_free, TRUE);
  g_autofree char *quoted = NULL;
  const char *rest = text;

  while (*rest != '\0' && steps->len < MAX_STEPS)
    {
      gboolean is_position = *rest == '[';
      const char *start = rest + (is_position || (*rest == '.' && rest > text));
      gsize length = is_position ? strspn (start, G_CSET_DIGITS) : strcspn (start, ".[]");

      if (is_position ? start[length] != ']' : length == 0 || (start == rest && rest > text))
        break;

      g_ptr_array_add (steps, g_strndup (start, length));
      rest = start + length + is_position;
    }

  if (*rest == '\0' && g_utf8_validate (text, -1, NULL))
    return (GStrv) g_ptr_array_free (g_steal_pointer (&steps), FALSE);

  quoted = sp_spelling_quote (text);
  sp_invalid (error, _ ("expected a path such as flows[2].bytes, found %s"), quoted);
  return NULL;
}

gboolean
sp_path_get_position (const char *step, guint *position)
{
  guint64 number = 0;
  gboolean is_number = step != NULL && g_ascii_string_to_unsigned (step, 10, 0, G_MAXUINT, &number, NULL);

  *position = (guint) number;
  return is_number;
}

gboolean
sp_path_fail (const char *text, GError **error)
{
  g_autofree char *quoted = sp_spelling_quote (text);

  return sp_invalid (error, _ ("there is nothing at %s"), quoted);
}

static gboolean
enter (SpJsonReader *json, const char *step)
{
  guint position;

  if (sp_json_peek (json) == SP_JSON_OBJECT)
    {
      for (sp_json_begin_object (json); sp_json_next_key (json) != NULL; sp_json_skip (json))
        if (g_str_equal (sp_json_get_key (json), step))
          return TRUE;
    }
  else if (sp_json_peek (json) == SP_JSON_ARRAY && sp_path_get_position (step, &position))
    {
      for (sp_json_begin_array (json); sp_json_next_element (json); sp_json_skip (json))
        if (position-- == 0)
          return TRUE;
    }

  return FALSE;
}

GVariant *
sp_path_find (const char *const *steps, const char *json, guint *n_found)
{
  g_autoptr (SpJsonReader) reader = sp_json_reader_new_for_text (json);

  for (guint i = 0; steps[i] != NULL; i++)
    {
      *n_found = sp_json_peek (reader) == SP_JSON_OBJECT ? i : G_MAXUINT;
      if (!enter (reader, steps[i]))
        return NULL;
    }

  return sp_value_read (reader);
}

static gboolean splice (const Splice *self, const char *key, const char *const *steps, gboolean exists);

static void
copy (const Splice *self, const char *key)
{
  g_autoptr (GString) text = g_string_new (NULL);

  sp_json_read_raw (self->from, text);
  sp_json_write_raw (self->to, key, text->str);
}

static gboolean
splice_object (const Splice *self, const char *const *steps, gboolean exists)
{
  gboolean is_found = FALSE;

  g_string_append_printf (self->spelling, "%s%s", self->spelling->len > 0 ? "." : "", *steps);
  while (exists && sp_json_next_key (self->from) != NULL)
    {
      g_autofree char *key = g_strdup (sp_json_get_key (self->from));

      if (!g_str_equal (key, *steps))
        copy (self, key);
      else if (splice (self, key, steps + 1, TRUE))
        is_found = TRUE;
      else
        return FALSE;
    }

  return is_found || splice (self, *steps, steps + 1, FALSE);
}

static gboolean
splice_array (const Splice *self, const char *const *steps, gboolean exists)
{
  guint position;
  guint count = 0;

  if (sp_path_get_position (*steps, &position))
    g_string_append_printf (self->spelling, "[%u]", position);
  else if (**steps == '\0')
    position = G_MAXUINT;
  else
    return FALSE;

  for (; exists && sp_json_next_element (self->from); count++)
    if (count != position)
      copy (self, NULL);
    else if (!splice (self, NULL, steps + 1, TRUE))
      return FALSE;

  if (**steps != '\0')
    return position < count;

  g_string_append_printf (self->spelling, "[%u]", count);
  return self->value != NULL && splice (self, NULL, steps + 1, FALSE);
}

/* Unless it @exists, the value is not in the text, and is made. */
static gboolean
splice (const Splice *self, const char *key, const char *const *steps, gboolean exists)
{
  if (*steps == NULL)
    {
      if (exists)
        sp_json_skip (self->from);
      if (self->value != NULL)
        sp_json_write_raw (self->to, key, self->value);
      return TRUE;
    }

  gboolean is_array
      = exists ? sp_json_peek (self->from) == SP_JSON_ARRAY : **steps == '\0' || g_ascii_isdigit (**steps);

  if (exists && !(is_array ? sp_json_begin_array : sp_json_begin_object) (self->from))
    return FALSE;

  (is_array ? sp_json_open_array : sp_json_open_object) (self->to, key, SP_JSON_COMPACT);
  if (!(is_array ? splice_array : splice_object) (self, steps, exists))
    return FALSE;

  sp_json_close (self->to);
  return TRUE;
}

char *
sp_path_replace (const char *const *steps, const char *json, const char *value, GString *spelling)
{
  g_autoptr (SpJsonReader) from = sp_json_reader_new_for_text (json);
  g_autoptr (SpJsonWriter) to = sp_json_writer_new (NULL, NULL);

  g_string_truncate (spelling, 0);
  return splice (&(Splice){ from, to, value, spelling }, NULL, steps, TRUE)
             ? g_strdup (sp_json_writer_get_text (to))
             : NULL;
}
