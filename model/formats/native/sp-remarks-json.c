/* Release 1.0 kept any value under "remarks", so whatever the list holds is read, as text if need be. */
#include "model/formats/native/sp-remarks-json.h"

#include <glib/gi18n-lib.h>

#include "model/io/sp-input.h"
#include "model/io/sp-replacement.h"

#define KEY_TEXT SP_TOPIC_WHOLE

static const char *const keys[] = { [SP_TOPIC_TASK] = "task",
                                    [SP_TOPIC_GROUP] = "group",
                                    [SP_TOPIC_LINK] = "link",
                                    [KEY_TEXT] = "text",
                                    NULL };

static void
read_as_text (SpJsonReader *json, GString *text)
{
  if (sp_json_peek (json) == SP_JSON_STRING)
    g_string_append (text, sp_json_read_string (json));
  else
    sp_json_read_raw (json, text);
}

static SpRemark *
read_remark (SpJsonReader *json, SpExtrasReader *extras)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *extra = NULL;
  SpTopic topic = SP_TOPIC_WHOLE;

  if (sp_json_peek (json) != SP_JSON_OBJECT)
    {
      read_as_text (json, text);
      return sp_remark_new (topic, "", text->str, NULL);
    }

  sp_json_begin_object (json);
  for (int key; sp_json_next_member (json, keys, &key);)
    if (key == KEY_TEXT)
      read_as_text (json, text);
    else if (key == SP_JSON_UNKNOWN_KEY || topic != SP_TOPIC_WHOLE || sp_json_peek (json) == SP_JSON_NULL)
      sp_extras_keep (extras, json, "", keys);
    else
      {
        topic = key;
        read_as_text (json, name);
      }

  extra = sp_extras_take (extras);
  return sp_remark_new (topic, name->str, text->str, extra);
}

void
sp_remarks_read_json (GPtrArray *remarks, SpJsonReader *json, GPtrArray *notices)
{
  g_autoptr (SpExtrasReader) extras = sp_extras_reader_new (notices);

  sp_json_begin_array (json);
  while (sp_json_next_within (json, remarks->len, SP_MAX_REMARKS))
    g_ptr_array_add (remarks, read_remark (json, extras));
}

static void
write_remark (const SpRemark *remark, SpJsonWriter *json)
{
  g_autoptr (JsonNode) extras = sp_extras_parse (remark->extra);

  sp_json_open_object (json, NULL, SP_JSON_COMPACT);
  if (remark->topic != SP_TOPIC_WHOLE)
    sp_json_write_string (json, keys[remark->topic], remark->name);
  if (remark->text[0] != '\0')
    sp_json_write_string (json, keys[KEY_TEXT], remark->text);
  sp_extras_close_object (extras, "", json);
}

void
sp_remarks_write_json (const GPtrArray *remarks, JsonNode *extras, SpJsonWriter *json)
{
  const char *kept = sp_extras_find (extras, "", "remarks");

  if (remarks->len == 0)
    return;

  sp_json_open_array (json, "remarks", SP_JSON_LINES);

  /* A value that was no list joins this one, since a key may appear only once. */
  if (kept != NULL)
    {
      sp_json_write_raw (json, NULL, kept);
      json_object_remove_member (json_node_get_object (sp_json_tree_get_member (extras, "")), "remarks");
    }

  for (guint i = 0; i < remarks->len; i++)
    write_remark (sp_remarks_get (remarks, i), json);
  sp_json_close (json);
}

GFile *
sp_remarks_find_file_beside (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *beside = g_strconcat (uri, ".remarks.json", NULL);

  return g_file_new_for_uri (beside);
}

/* A file that is not there has no remarks. @extras, which may be NULL, gets its other keys. */
static gboolean
read_file (GFile *file,
           GPtrArray *remarks,
           SpExtrasReader *extras,
           GPtrArray *notices,
           GCancellable *cancellable,
           GError **error)
{
  static const char *const file_keys[] = { "remarks", NULL };

  if (!g_file_query_exists (file, cancellable))
    return TRUE;

  g_autoptr (SpInput) input = sp_input_open (file, NULL, cancellable, error);
  g_autoptr (SpJsonReader) json = input != NULL ? sp_input_read_json (input, error) : NULL;

  if (json != NULL)
    {
      sp_json_begin_object (json);
      for (int key; sp_json_next_member (json, file_keys, &key);)
        if (key == SP_JSON_UNKNOWN_KEY)
          sp_extras_keep (extras, json, "", file_keys);
        else
          sp_remarks_read_json (remarks, json, notices);

      sp_json_require (json, 0);
      if (sp_json_reader_finish (json, error))
        return TRUE;
    }

  sp_input_name_in_error (file, error);
  return FALSE;
}

void
sp_remarks_read_beside (SpDocument *document, GFile *file, GCancellable *cancellable)
{
  GPtrArray *notices = sp_document_get_info (document)->notices;
  g_autoptr (GFile) beside = sp_remarks_find_file_beside (file);
  g_autoptr (GPtrArray) remarks = sp_remarks_new ();
  g_autoptr (GError) error = NULL;

  if (read_file (beside, remarks, NULL, notices, cancellable, &error))
    sp_document_set_filed_remarks (document, remarks);
  else
    g_ptr_array_add (notices, g_strdup_printf (_ ("The remarks were not read: %s"), error->message));
}

static gboolean
write_file (GFile *file,
            const GPtrArray *remarks,
            const char *extra,
            GCancellable *cancellable,
            GError **error)
{
  g_autoptr (SpReplacement) replacement = sp_replacement_begin (file, NULL, cancellable, error);
  g_autoptr (JsonNode) extras = sp_extras_parse (extra);
  g_autoptr (SpJsonWriter) json = NULL;

  if (replacement == NULL)
    return FALSE;

  json = sp_json_writer_new (sp_replacement_get_stream (replacement), cancellable);
  sp_json_open_object (json, NULL, SP_JSON_LINES);
  if (remarks->len == 0)
    sp_json_write_raw (json, "remarks", "[]");
  sp_remarks_write_json (remarks, extras, json);
  sp_extras_close_object (extras, "", json);
  return sp_json_writer_finish (json, error) && sp_replacement_commit (replacement, NULL, cancellable, error);
}

gboolean
sp_remarks_save_beside (SpDocument *document, GFile *file, GCancellable *cancellable, GError **error)
{
  const SpDocumentInfo *info = sp_document_get_info (document);
  const GPtrArray *ours = sp_document_get_remarks (document);
  g_autoptr (GFile) beside = sp_remarks_find_file_beside (file);
  g_autoptr (GPtrArray) none = sp_remarks_new ();
  g_autoptr (GPtrArray) theirs = sp_remarks_new ();
  g_autoptr (SpExtrasReader) extras = sp_extras_reader_new (NULL);
  gboolean is_in_place
      = info->file != NULL && g_file_equal (info->file, file) && g_file_query_exists (beside, cancellable);
  const GPtrArray *base = is_in_place ? info->filed_remarks : none;

  if (sp_remarks_equal (base, ours)
      || g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable) == G_FILE_TYPE_SPECIAL)
    return TRUE;
  if (!read_file (beside, theirs, extras, NULL, cancellable, error))
    return FALSE;

  g_autoptr (GPtrArray) merged = sp_remarks_merge (base, ours, theirs);
  g_autofree char *extra = sp_extras_take (extras);

  if (merged->len == 0 && extra == NULL)
    return g_file_delete (beside, cancellable, error);

  return write_file (beside, merged, extra, cancellable, error);
}
