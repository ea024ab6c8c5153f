#include "model/io/sp-json-writer.h"

#include <math.h>

#include "model/io/sp-json-reader.h"
#include "model/io/sp-number.h"

#define FLUSH_BYTES 65536
#define MAX_DEPTH (SP_JSON_MAX_DEPTH + 1)

typedef struct
{
  char closer;
  SpJsonLayout layout;
  gboolean has_items;
  gsize first_key; /* into SpJsonWriter.keys */
} Level;

struct _SpJsonWriter
{
  GString *text;
  GString *keys; /* of the open objects, each with its NUL */
  GOutputStream *stream;
  GCancellable *cancellable;
  GError *error;
  guint depth;
  Level levels[MAX_DEPTH]; /* the first stands for the top, outside any container */
};

SpJsonWriter *
sp_json_writer_new (GOutputStream *stream, GCancellable *cancellable)
{
  SpJsonWriter *self = g_new0 (SpJsonWriter, 1);

  self->text = g_string_new (NULL);
  self->keys = g_string_new (NULL);
  g_set_object (&self->stream, stream);
  g_set_object (&self->cancellable, cancellable);
  return self;
}

void
sp_json_writer_free (SpJsonWriter *self)
{
  g_string_free (self->text, TRUE);
  g_string_free (self->keys, TRUE);
  g_clear_object (&self->stream);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->error);
  g_free (self);
}

static void
flush (SpJsonWriter *self)
{
  if (self->stream == NULL)
    return;

  if (self->error == NULL && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    g_output_stream_write_all (self->stream, self->text->str, self->text->len, NULL, self->cancellable,
                               &self->error);
  g_string_truncate (self->text, 0);
}

gboolean
sp_json_writer_finish (SpJsonWriter *self, GError **error)
{
  g_string_append_c (self->text, '\n');
  flush (self);
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

const char *
sp_json_writer_get_text (const SpJsonWriter *self)
{
  return self->text->str;
}

void
sp_json_writer_reset (SpJsonWriter *self)
{
  g_string_truncate (self->text, 0);
  self->levels[0].has_items = FALSE;
}

gboolean
sp_json_writer_has_key (const SpJsonWriter *self, const char *key)
{
  const char *keys = self->keys->str;

  for (gsize i = self->levels[self->depth].first_key; i < self->keys->len; i += strlen (keys + i) + 1)
    if (g_str_equal (keys + i, key))
      return TRUE;

  return FALSE;
}

static void
append_string (GString *text, const char *value)
{
  g_string_append_c (text, '"');
  for (; *value != '\0'; value++)
    if (*value == '\n')
      g_string_append (text, "\\n");
    else if ((guchar) *value < ' ')
      g_string_append_printf (text, "\\u%04x", (guint) *value);
    else
      {
        if (*value == '"' || *value == '\\')
          g_string_append_c (text, '\\');
        g_string_append_c (text, *value);
      }
  g_string_append_c (text, '"');
}

static void
begin_line (SpJsonWriter *self)
{
  g_string_append_c (self->text, '\n');
  for (guint i = 0; i < 2 * self->depth; i++)
    g_string_append_c (self->text, ' ');
}

static void
begin_value (SpJsonWriter *self, const char *key)
{
  Level *level = &self->levels[self->depth];

  if (self->text->len >= FLUSH_BYTES)
    flush (self);

  if (level->has_items)
    g_string_append_c (self->text, ',');
  level->has_items = TRUE;
  if (level->layout == SP_JSON_LINES)
    begin_line (self);

  if (key == NULL)
    return;

  g_string_append_len (self->keys, key, (gssize) strlen (key) + 1);
  append_string (self->text, key);
  g_string_append_c (self->text, ':');
  if (level->layout == SP_JSON_LINES)
    g_string_append_c (self->text, ' ');
}

static void
open_level (SpJsonWriter *self, const char *key, const char *brackets, SpJsonLayout layout)
{
  g_return_if_fail (self->depth + 1 < MAX_DEPTH);

  begin_value (self, key);
  g_string_append_c (self->text, brackets[0]);
  self->levels[++self->depth]
      = (Level){ .closer = brackets[1], .layout = layout, .first_key = self->keys->len };
}

void
sp_json_open_object (SpJsonWriter *self, const char *key, SpJsonLayout layout)
{
  open_level (self, key, "{}", layout);
}

void
sp_json_open_array (SpJsonWriter *self, const char *key, SpJsonLayout layout)
{
  open_level (self, key, "[]", layout);
}

void
sp_json_close (SpJsonWriter *self)
{
  const Level *level = &self->levels[self->depth];

  g_return_if_fail (self->depth > 0);

  self->depth--;
  g_string_truncate (self->keys, level->first_key);
  if (level->layout == SP_JSON_LINES && level->has_items)
    begin_line (self);
  g_string_append_c (self->text, level->closer);
}

void
sp_json_write_raw (SpJsonWriter *self, const char *key, const char *text)
{
  begin_value (self, key);
  g_string_append (self->text, text);
}

void
sp_json_write_uint (SpJsonWriter *self, const char *key, guint64 value)
{
  begin_value (self, key);
  sp_number_append_uint (self->text, value);
}

void
sp_json_write_int (SpJsonWriter *self, const char *key, gint64 value)
{
  sp_json_write_raw (self, key, value < 0 ? "-" : "");
  sp_number_append_uint (self->text, value < 0 ? 0 - (guint64) value : (guint64) value);
}

void
sp_json_write_boolean (SpJsonWriter *self, const char *key, gboolean value)
{
  sp_json_write_raw (self, key, value ? "true" : "false");
}

void
sp_json_write_double (SpJsonWriter *self, const char *key, double value)
{
  begin_value (self, key);
  if (isfinite (value))
    sp_number_append_double (self->text, value);
  else
    g_string_append (self->text, "null");
}

void
sp_json_write_string (SpJsonWriter *self, const char *key, const char *value)
{
  begin_value (self, key);
  if (value != NULL)
    append_string (self->text, value);
  else
    g_string_append (self->text, "null");
}
