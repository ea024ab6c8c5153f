/* An engine's ops, read from the file again as they are unfolded. An op's subject is its span. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-units.h"
#include "model/formats/artifact/sp-outline-private.h"
#include "model/io/sp-json-reader.h"

#define MAX_ARGUMENT_CHARS 48

static void describe_op (SpOutline *row);

/* @base is the offset in the file at which @json starts. */
static void
list_ops (SpOutline *row, SpJsonReader *json, guint64 base)
{
  for (sp_json_begin_array (json); sp_json_next_element (json);)
    {
      guint64 start = base + sp_json_get_start (json);

      sp_json_skip (json);
      sp_outline_add_subject (row, describe_op, start << 32 | (base + sp_json_get_end (json)));
    }
}

/* The task of the first site that the file mentions from @offset on. */
static SpTaskId
find_mentioned_task (const SpProgram *program, guint64 offset)
{
  guint low = 0;
  guint high = program->mentions->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (program->mentions, SpMention, middle).x.start < offset)
        low = middle + 1;
      else
        high = middle;
    }
  return sp_program_task_of (program, low);
}

/* {"AtLeast":14} reads as AtLeast 14. Of a long variant only the name is kept. */
static char *
read_as_words (SpJsonReader *json)
{
  g_autoptr (GString) text = g_string_new (NULL);

  sp_json_read_raw (json, text);
  g_string_replace (text, "\"", "", 0);
  g_string_replace (text, "{", "", 0);
  g_string_replace (text, "}", "", 0);
  if (text->len > MAX_ARGUMENT_CHARS)
    g_string_truncate (text, strcspn (text->str, ":,"));
  g_string_replace (text, ":", " ", 0);
  g_string_replace (text, ",", ", ", 0);
  return g_string_free (g_steal_pointer (&text), FALSE);
}

static char *
read_argument (const SpProgram *program, SpJsonReader *json, const char *key)
{
  static const char *const buffer_keys[] = { "buf", "into", "from", "to", "acc_reload", NULL };
  gboolean is_number = sp_json_peek (json) == SP_JSON_NUMBER;
  char *words = read_as_words (json);
  guint64 id = is_number ? g_ascii_strtoull (words, NULL, 10) : G_MAXUINT64;
  const char *name = NULL;

  if (g_str_equal (key, "tensor") && id < program->tensors->len)
    name = sp_program_tensor (program, (guint32) id)->name;
  else if (g_strv_contains (buffer_keys, key) && id < program->buffers->len)
    name = sp_program_buffer (program, (guint32) id)->name;
  if (name == NULL)
    return words;
  g_free (words);
  return g_strdup (name);
}

static void
describe_argument (SpOutline *row, SpJsonReader *json, const char *key)
{
  guint64 base = row->subject >> 32;
  g_autofree char *text = NULL;

  if (g_str_equal (row->title, "Loop") && g_str_equal (key, "body"))
    list_ops (row, json, base);
  else if (g_str_equal (row->title, "Loop") && g_str_equal (key, "count"))
    {
      text = read_as_words (json);
      row->value
          = g_strconcat ("× ", g_str_has_prefix (text, "Const ") ? strchr (text, ' ') + 1 : text, NULL);
    }
  else if (g_str_equal (row->title, "SemInc") && g_str_equal (key, "at"))
    {
      text = sp_outline_describe_task (row,
                                       find_mentioned_task (row->program, base + sp_json_get_start (json)));
      sp_outline_add_detail (row, "%s %s", key, text);
      sp_json_skip (json);
    }
  else if (g_str_equal (key, "at") || g_str_has_prefix (key, "stride_")
           || sp_json_peek (json) == SP_JSON_NULL)
    sp_json_skip (json); /* addressing has no bearing on a placement */
  else
    {
      text = read_argument (row->program, json, key);
      sp_outline_add_detail (row, "%s %s", key, text);
    }
}

static void
describe_variant (SpOutline *row, SpJsonReader *json)
{
  if (sp_json_peek (json) == SP_JSON_STRING)
    {
      row->title = g_strdup (sp_json_read_string (json));
      return;
    }

  sp_json_begin_object (json);
  row->title = g_strdup (sp_json_next_key (json));
  if (sp_json_peek (json) != SP_JSON_OBJECT)
    row->detail = read_as_words (json);
  else
    for (sp_json_begin_object (json); sp_json_next_key (json) != NULL;)
      {
        g_autofree char *key = g_strdup (sp_json_get_key (json));

        describe_argument (row, json, key);
      }
  sp_json_next_key (json);
}

static void
describe_op (SpOutline *row)
{
  g_autoptr (GBytes) text
      = sp_program_slice (row->program, (SpSpan){ (guint32) (row->subject >> 32), (guint32) row->subject });
  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (text, NULL, NULL);
  guint stage = 0;

  for (sp_json_begin_object (json); sp_json_next_key (json) != NULL;)
    if (g_str_equal (sp_json_get_key (json), "op"))
      describe_variant (row, json);
    else if (g_str_equal (sp_json_get_key (json), "stage"))
      stage = (guint) sp_json_read_uint (json, G_MAXUINT32);
    else
      sp_json_skip (json);

  if (row->value == NULL)
    row->value = g_strdup_printf (_ ("stage %u"), stage);
}

void
sp_outline_describe_engine_program (SpOutline *row)
{
  const SpEngineProgram *entry
      = &g_array_index (row->program->engine_programs, SpEngineProgram, row->subject);
  g_autoptr (GBytes) text = sp_program_slice (row->program, entry->ops);
  g_autoptr (SpJsonReader) json = sp_json_reader_new_for_bytes (text, NULL, NULL);

  row->title = sp_engine_to_string (entry->engine);
  list_ops (row, json, entry->ops.start);
  row->value = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u op", "%u ops", row->children->len),
                                row->children->len);
}
