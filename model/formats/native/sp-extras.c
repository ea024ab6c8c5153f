/* An `extra` string has a line for each member: scope, escaped key and compact JSON, parted by tabs. */
#include "model/formats/native/sp-extras.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"

#define MAX_NOTICES 10

struct _SpExtrasReader
{
  GString *lines;
  GPtrArray *notices;
  GHashTable *judged; /* the keys that have been compared with a table, so that each is doubted once */
  guint n_notices;
};

struct _SpExtras
{
  GHashTable *scopes; /* scope to a GPtrArray of key, text, key, text and so on */
};

SpExtrasReader *
sp_extras_reader_new (GPtrArray *notices)
{
  SpExtrasReader *self = g_new0 (SpExtrasReader, 1);

  self->lines = g_string_new (NULL);
  self->notices = notices;
  self->judged = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
sp_extras_reader_free (SpExtrasReader *self)
{
  g_string_free (self->lines, TRUE);
  g_hash_table_unref (self->judged);
  g_free (self);
}

static void
doubt_spelling (SpExtrasReader *self, SpJsonReader *json, const char *const *known)
{
  const char *key = sp_json_get_key (json);
  const char *nearest;
  g_autofree char *path = NULL;

  if (self->notices == NULL || self->n_notices == MAX_NOTICES
      || !g_hash_table_add (self->judged, g_strconcat (known[0], " ", key, NULL)))
    return;

  nearest = sp_spelling_find_nearest (key, known, -1);
  if (nearest == NULL || g_str_equal (nearest, key))
    return;

  path = sp_json_get_path (json);
  self->n_notices++;
  g_ptr_array_add (
      self->notices,
      g_strdup_printf (_ ("The key %s is unknown and has no effect; did you mean “%s”?"), path, nearest));
}

static void
begin_line (SpExtrasReader *self, const char *scope, const char *key)
{
  g_autofree char *escaped = g_strescape (key, NULL);

  g_string_append_printf (self->lines, "%s\t%s\t", scope, escaped);
}

void
sp_extras_keep (SpExtrasReader *self, SpJsonReader *json, const char *scope, const char *const *known)
{
  if (self == NULL)
    {
      sp_json_skip (json);
      return;
    }

  doubt_spelling (self, json, known);
  begin_line (self, scope, sp_json_get_key (json));
  sp_json_read_raw (json, self->lines);
  g_string_append_c (self->lines, '\n');
}

void
sp_extras_add (SpExtrasReader *self, const char *scope, const char *key, const char *text)
{
  begin_line (self, scope, key);
  g_string_append_printf (self->lines, "%s\n", text);
}

gsize
sp_extras_get_mark (const SpExtrasReader *self)
{
  return self->lines->len;
}

void
sp_extras_drop_since (SpExtrasReader *self, gsize mark)
{
  g_string_truncate (self->lines, mark);
}

char *
sp_extras_take (SpExtrasReader *self)
{
  char *extra;

  if (self->lines->len == 0)
    return NULL;

  extra = g_strdup (self->lines->str);
  g_string_truncate (self->lines, 0);
  return extra;
}

static void
add_member (SpExtras *self, const char *line, const char *key, const char *text, const char *end)
{
  g_autofree char *scope = g_strndup (line, (gsize) (key - 1 - line));
  g_autofree char *escaped = g_strndup (key, (gsize) (text - 1 - key));
  GPtrArray *members = g_hash_table_lookup (self->scopes, scope);

  if (members == NULL)
    {
      members = g_ptr_array_new_with_free_func (g_free);
      g_hash_table_insert (self->scopes, g_steal_pointer (&scope), members);
    }

  g_ptr_array_add (members, g_strcompress (escaped));
  g_ptr_array_add (members, g_strndup (text, (gsize) (end - text)));
}

SpExtras *
sp_extras_parse (const char *extra)
{
  SpExtras *self;

  if (extra == NULL)
    return NULL;

  self = g_new (SpExtras, 1);
  self->scopes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (const char *line = extra; *line != '\0';)
    {
      const char *key = strchr (line, '\t') + 1;
      const char *text = strchr (key, '\t') + 1;
      const char *end = strchr (text, '\n');

      add_member (self, line, key, text, end);
      line = end + 1;
    }

  return self;
}

void
sp_extras_free (SpExtras *self)
{
  g_hash_table_unref (self->scopes);
  g_free (self);
}

static const GPtrArray *
find_members (const SpExtras *self, const char *scope)
{
  return self != NULL ? g_hash_table_lookup (self->scopes, scope) : NULL;
}

gboolean
sp_extras_have (const SpExtras *self, const char *scope)
{
  return find_members (self, scope) != NULL;
}

const char *
sp_extras_find (const SpExtras *self, const char *scope, const char *key)
{
  const GPtrArray *members = find_members (self, scope);

  for (guint i = 0; members != NULL && i < members->len; i += 2)
    if (g_str_equal (members->pdata[i], key))
      return members->pdata[i + 1];

  return NULL;
}

void
sp_extras_close_object (const SpExtras *self, const char *scope, SpJsonWriter *json)
{
  const GPtrArray *members = find_members (self, scope);

  for (guint i = 0; members != NULL && i < members->len; i += 2)
    sp_json_write_raw (json, members->pdata[i], members->pdata[i + 1]);

  sp_json_close (json);
}

SpScope
sp_scope_of_element (const char *list, guint index)
{
  SpScope scope;

  g_snprintf (scope.text, sizeof scope.text, "%s.%u", list, index);
  return scope;
}
