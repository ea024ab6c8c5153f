/* A target's description and sources, which it carries among its kept keys. */
#include "model/formats/native/sp-extras.h"
#include "model/formats/native/sp-target-json.h"

static SpJsonReader *
open_note (const SpTarget *self, const char *key)
{
  g_autoptr (SpExtras) extras = sp_extras_parse (self->stated.extra);
  const char *text = sp_extras_find (extras, "", key);
  g_autoptr (GBytes) bytes = g_bytes_new (text, text != NULL ? strlen (text) : 0);

  return sp_json_reader_new_for_bytes (bytes, NULL, NULL);
}

char *
sp_target_dup_description (const SpTarget *self)
{
  g_autoptr (SpJsonReader) json = open_note (self, "description");

  return sp_json_peek (json) == SP_JSON_STRING ? g_strdup (sp_json_read_string (json)) : NULL;
}

static void
add_sources (GStrvBuilder *sources, const char *subject, SpJsonReader *json)
{
  switch (sp_json_peek (json))
    {
    case SP_JSON_STRING:
      g_strv_builder_add_many (sources, subject, sp_json_read_string (json), NULL);
      break;
    case SP_JSON_ARRAY:
      sp_json_begin_array (json);
      while (sp_json_next_element (json))
        add_sources (sources, subject, json);
      break;
    default:
      sp_json_skip (json);
    }
}

GStrv
sp_target_dup_sources (const SpTarget *self)
{
  g_autoptr (SpJsonReader) json = open_note (self, "sources");
  g_autoptr (GStrvBuilder) sources = g_strv_builder_new ();

  sp_json_begin_object (json);
  while (sp_json_next_key (json) != NULL)
    {
      g_autofree char *subject = g_strdup (sp_json_get_key (json));

      add_sources (sources, subject, json);
    }

  return g_strv_builder_end (sources);
}
