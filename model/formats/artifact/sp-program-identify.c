/* Tells the three forms apart by their top-level keys, before anything is read as one of them, so that a file
 * of another kind is refused for what it is and not for the first key that does not fit. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-spelling.h"
#include "model/formats/artifact/sp-artifact.h"
#include "model/formats/artifact/sp-program.h"
#include "model/io/sp-json-reader.h"

#define SCHEMA "logos.spatial.neutral"
#define LAST_VERSION 2
#define MAX_KEYS_NAMED 5

static const char *const envelope_keys[] = { "schema", "lane", "program", "ii_report", NULL };
static const char *const program_keys[] = { "tensors", "buffers", "semaphores", "acc_tiles_used", NULL };
static const char *const placement_keys[] = { "engine_of", "items_of_site", NULL };

typedef struct
{
  GPtrArray *keys; /* char *, in the file's order */
  char *schema;
  char *lane;
  gboolean has_version;
  guint64 version;
  gboolean has_envelope_key;
  gboolean has_program_key;
  gboolean has_placement_key;
} Heading;

static void
clear_heading (Heading *heading)
{
  g_ptr_array_unref (heading->keys);
  g_free (heading->schema);
  g_free (heading->lane);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Heading, clear_heading)

static gboolean
has_any (GHashTable *keys, const char *const *wanted)
{
  while (*wanted != NULL && !g_hash_table_contains (keys, *wanted))
    wanted++;

  return *wanted != NULL;
}

gboolean
sp_artifact_has_own_key (GHashTable *keys)
{
  return has_any (keys, envelope_keys) || has_any (keys, program_keys) || has_any (keys, placement_keys);
}

/* Whether the rest of the file, which may be long, has nothing to add. */
static gboolean
is_complete (const Heading *heading)
{
  if (heading->has_envelope_key)
    return heading->schema != NULL && heading->lane != NULL && heading->has_version;
  return heading->has_program_key;
}

static void
read_heading (SpJsonReader *json, Heading *heading)
{
  sp_json_begin_object (json);
  for (const char *key = sp_json_next_key (json); key != NULL; key = sp_json_next_key (json))
    {
      char *kept = g_strdup (key);

      g_ptr_array_add (heading->keys, kept);
      heading->has_envelope_key |= g_strv_contains (envelope_keys, kept);
      heading->has_program_key |= g_strv_contains (program_keys, kept);
      heading->has_placement_key |= g_strv_contains (placement_keys, kept);

      if (g_str_equal (kept, "schema") && heading->schema == NULL && sp_json_peek (json) == SP_JSON_STRING)
        heading->schema = g_strdup (sp_json_read_string (json));
      else if (g_str_equal (kept, "lane") && heading->lane == NULL)
        heading->lane = g_strdup (sp_json_read_string (json));
      else if (g_str_equal (kept, "version") && sp_json_peek (json) == SP_JSON_NUMBER)
        {
          heading->version = sp_json_read_uint (json, G_MAXUINT32);
          heading->has_version = TRUE;
        }
      else if (!is_complete (heading))
        sp_json_skip (json);

      if (is_complete (heading))
        return;
    }
}

static char *
explain_unrelated (const Heading *heading)
{
  g_autoptr (GString) keys = g_string_new (NULL);

  if (heading->keys->len == 0)
    return g_strdup (_ ("expected a Siteplan document or a compiler artifact, found an empty object"));
  if (g_ptr_array_find_with_equal_func (heading->keys, "model_type", g_str_equal, NULL))
    return g_strdup (
        _ ("this is a model’s config.json; make a document of it with New Transformer in the editor, "
           "or with “siteplan-cli new transformer”"));

  for (guint i = 0; i < MIN (heading->keys->len, MAX_KEYS_NAMED); i++)
    {
      g_autofree char *key = sp_spelling_quote (heading->keys->pdata[i]);

      g_string_append_printf (keys, "%s%s", i > 0 ? ", " : "", key);
    }
  return g_strdup_printf (
      _ ("expected a Siteplan document or a compiler artifact (an envelope, a spatial program or a spatial "
         "placement), found an object with the keys %s"),
      keys->str);
}

/* Why the file is not read, or NULL. */
static char *
explain_refusal (const Heading *heading)
{
  g_autofree char *schema = heading->schema != NULL ? sp_spelling_quote (heading->schema) : NULL;
  g_autofree char *lane = heading->lane != NULL ? sp_spelling_quote (heading->lane) : NULL;

  if (!heading->has_envelope_key && (heading->has_program_key || heading->has_placement_key))
    return NULL;
  if (schema == NULL)
    return explain_unrelated (heading);
  if (!g_str_equal (heading->schema, SCHEMA))
    return g_strdup_printf (_ ("expected a compiler artifact of the schema “%s”, found the schema %s"),
                            SCHEMA, schema);
  if (!heading->has_version)
    return g_strdup (_ ("the envelope’s “version” is missing or is not a number"));
  if (heading->version < 1 || heading->version > LAST_VERSION)
    return g_strdup_printf (_ ("expected an envelope of version 1 or 2, found version %u"),
                            (guint) heading->version);
  if (heading->version > 1 && lane == NULL)
    return g_strdup (_ ("expected the envelope’s “lane”, found none"));
  if (lane != NULL && !g_str_equal (heading->lane, "spatial"))
    return g_strdup_printf (
        _ ("expected an artifact of the “spatial” lane, found the lane %s, which has no placement on a mesh"),
        lane);
  return NULL;
}

gboolean
sp_program_identify (SpProgram *self, GCancellable *cancellable, GError **error)
{
  g_auto (Heading) heading = { .keys = g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (SpJsonReader) json = NULL;
  g_autofree char *refusal = NULL;

  if (g_bytes_get_size (self->bytes) > SP_MAX_ARTIFACT_BYTES)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_LIMIT, _ ("an artifact must be smaller than 4 GiB"));
      return FALSE;
    }

  json = sp_json_reader_new_for_bytes (self->bytes, NULL, cancellable);
  read_heading (json, &heading);
  if (sp_json_failed (json))
    return sp_json_reader_finish (json, error);

  refusal = explain_refusal (&heading);
  if (refusal != NULL)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_UNSUPPORTED, refusal);
      return FALSE;
    }

  self->form = heading.has_program_key ? SP_FORM_PROGRAM : SP_FORM_PLACEMENT;
  if (heading.has_envelope_key)
    self->form = SP_FORM_ENVELOPE;
  self->version = heading.version;
  return TRUE;
}
