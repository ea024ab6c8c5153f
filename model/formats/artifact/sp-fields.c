#include "model/formats/artifact/sp-fields.h"

#include <glib/gi18n-lib.h>

/* Enough to tell the user that the file is newer than the reader. */
#define MAX_UNKNOWN_NAMES 8

static void read_field (SpFieldReader *reader, const SpField *field, gpointer record);

static const SpField *
find_field (const SpField *fields, const char *key)
{
  for (; fields->key != NULL; fields++)
    if (fields->key[0] == key[0] && g_str_equal (fields->key, key))
      return fields;
  return NULL;
}

static const char *
intern (SpFieldReader *reader, const char *text)
{
  return g_string_chunk_insert_const (reader->program->strings, text);
}

const char *
sp_fields_read_text (SpFieldReader *reader)
{
  return intern (reader, sp_json_read_string (reader->json));
}

static guint32
read_id (SpFieldReader *reader)
{
  return (guint32) sp_json_read_uint (reader->json, SP_NO_ID - 1);
}

static SpIds
read_list (SpFieldReader *reader, guint32 (*read_element) (SpFieldReader *reader))
{
  GArray *ids = reader->program->ids;
  guint first = ids->len;

  sp_json_begin_array (reader->json);
  while (sp_json_next_within (reader->json, ids->len - first, SP_MAX_ARTIFACT_LIST))
    {
      guint32 id = read_element (reader);

      g_array_append_val (ids, id);
    }
  return (SpIds){ first, ids->len - first };
}

SpIds
sp_fields_read_ids (SpFieldReader *reader)
{
  return read_list (reader, read_id);
}

static void
read_pair (SpFieldReader *reader, guint64 *pair)
{
  guint n_numbers = 0;

  sp_json_begin_array (reader->json);
  for (; sp_json_next_element (reader->json); n_numbers++)
    pair[n_numbers % 2] = sp_json_read_uint (reader->json, G_MAXUINT64);
  if (n_numbers != 2)
    sp_json_fail (reader->json, SP_ERROR_INVALID, _ ("expected two numbers, found %u"), n_numbers);
}

static void
check_own_id (SpFieldReader *reader)
{
  guint32 id = read_id (reader);

  if (id != reader->index)
    sp_json_fail (reader->json, SP_ERROR_INVALID, _ ("expected the id %u, its place in the list, found %u"),
                  reader->index, id);
}

static SpCoordinate
read_coordinate (SpFieldReader *reader)
{
  guint32 start = (guint32) sp_json_get_start (reader->json);

  return (SpCoordinate){ start, (guint16) sp_json_read_uint (reader->json, G_MAXUINT16) };
}

SpMentionId
sp_fields_read_site (SpFieldReader *reader)
{
  static const SpField site_fields[] = {
    { SP_FIELD ("x", COORDINATE, SpMention, x), SP_REQUIRED },
    { SP_FIELD ("y", COORDINATE, SpMention, y), SP_REQUIRED },
    { SP_FIELD ("chip", COORDINATE, SpMention, chip) },
    { NULL },
  };
  SpMention mention = { 0 };

  if (reader->program->mentions->len >= SP_MAX_ARTIFACT_SITES)
    sp_json_fail (reader->json, SP_ERROR_LIMIT, _ ("sites are written in more places than the limit of %d"),
                  SP_MAX_ARTIFACT_SITES);
  sp_fields_read_object (reader, site_fields, &mention);
  g_array_append_val (reader->program->mentions, mention);
  return reader->program->mentions->len - 1;
}

static void
note_unknown_name (SpFieldReader *reader, const char *name)
{
  GPtrArray *names = reader->program->unknown_names;

  if (names->len < MAX_UNKNOWN_NAMES && !g_ptr_array_find (names, name, NULL))
    g_ptr_array_add (names, (char *) name);
}

/* A variant is "Name" or {"Name": payload}. */
static const char *
read_variant (SpFieldReader *reader, const SpField *payloads, gpointer record)
{
  gboolean has_payload = sp_json_peek (reader->json) == SP_JSON_OBJECT;
  const char *name = NULL;
  const SpField *payload = NULL;

  if (has_payload)
    sp_json_begin_object (reader->json);
  name = has_payload ? sp_json_next_key (reader->json) : sp_json_read_string (reader->json);
  if (name == NULL)
    {
      sp_json_fail (reader->json, SP_ERROR_INVALID,
                    _ ("expected the name of a variant, found an empty object"));
      return "";
    }

  payload = payloads != NULL ? find_field (payloads, name) : NULL;
  name = payload != NULL ? payload->key : intern (reader, name);
  if (payloads != NULL && payload == NULL)
    note_unknown_name (reader, name);

  if (has_payload)
    {
      read_field (reader, payload, record);
      if (sp_json_next_key (reader->json) != NULL)
        sp_json_fail (reader->json, SP_ERROR_INVALID, _ ("expected one variant, found a second"));
    }
  else if (payload != NULL && payload->kind != SP_FIELD_IGNORED)
    sp_json_fail (reader->json, SP_ERROR_INVALID, _ ("expected “%s” as the key of an object, found a string"),
                  name);
  return name;
}

static void
read_names (SpFieldReader *reader, GPtrArray *names)
{
  sp_json_begin_array (reader->json);
  while (sp_json_next_within (reader->json, names->len, SP_MAX_ARTIFACT_LIST))
    g_ptr_array_add (names, (char *) read_variant (reader, NULL, NULL));
}

static void
read_records (SpFieldReader *reader, const SpField *field, GArray *records)
{
  sp_json_begin_array (reader->json);
  while (sp_json_next_within (reader->json, records->len, SP_MAX_ARTIFACT_LIST))
    {
      reader->index = records->len;
      g_array_append_vals (records, field->blank, 1);
      sp_fields_read_object (reader, field->fields,
                             records->data + (gsize) reader->index * g_array_get_element_size (records));
    }
}

static void
read_field (SpFieldReader *reader, const SpField *field, gpointer record)
{
  gpointer value = field != NULL ? G_STRUCT_MEMBER_P (record, field->offset) : NULL;

  switch (field != NULL ? field->kind : SP_FIELD_IGNORED)
    {
    case SP_FIELD_IGNORED:
      sp_json_skip (reader->json);
      break;
    case SP_FIELD_COUNT:
      *(guint64 *) value = sp_json_read_uint (reader->json, G_MAXUINT64);
      break;
    case SP_FIELD_PAIR:
      read_pair (reader, value);
      break;
    case SP_FIELD_ID:
      *(guint32 *) value = read_id (reader);
      break;
    case SP_FIELD_IDS:
      *(SpIds *) value = sp_fields_read_ids (reader);
      break;
    case SP_FIELD_OWN_ID:
      check_own_id (reader);
      break;
    case SP_FIELD_COORDINATE:
      *(SpCoordinate *) value = read_coordinate (reader);
      break;
    case SP_FIELD_SITE:
      *(SpMentionId *) value = sp_fields_read_site (reader);
      break;
    case SP_FIELD_SITES:
      *(SpIds *) value = read_list (reader, sp_fields_read_site);
      break;
    case SP_FIELD_TEXT:
      *(const char **) value = sp_fields_read_text (reader);
      break;
    case SP_FIELD_NAMES:
      read_names (reader, *(GPtrArray **) value);
      break;
    case SP_FIELD_VARIANT:
      *(const char **) value = read_variant (reader, field->fields, record);
      break;
    case SP_FIELD_OBJECT:
      sp_fields_read_object (reader, field->fields, value);
      break;
    case SP_FIELD_RECORDS:
      read_records (reader, field, *(GArray **) value);
      break;
    case SP_FIELD_CUSTOM:
      field->read (reader, value);
      break;
    }
}

void
sp_fields_read_object (SpFieldReader *reader, const SpField *fields, gpointer record)
{
  guint64 seen = 0;

  sp_json_begin_object (reader->json);
  for (const char *key = sp_json_next_key (reader->json); key != NULL; key = sp_json_next_key (reader->json))
    {
      const SpField *field = find_field (fields, key);

      if (field != NULL)
        seen |= G_GUINT64_CONSTANT (1) << (field - fields);
      if (field == NULL || field->is_required || !sp_json_skip_null (reader->json))
        read_field (reader, field, record);
    }

  for (guint i = 0; fields[i].key != NULL; i++)
    if (fields[i].is_required && (seen >> i & 1) == 0)
      sp_json_fail (reader->json, SP_ERROR_INVALID, _ ("expected the key “%s”, found none"), fields[i].key);
}
