#include "tests/formats/sp-test-files.h"

GFile *
sp_test_file (const char *name)
{
  return g_file_new_build_filename (sp_test_get_folder (), name, NULL);
}

GFile *
sp_test_write_file (const char *name, const char *text, gssize length)
{
  GFile *file = sp_test_file (name);

  g_file_delete (file, NULL, NULL);
  g_assert_true (g_file_set_contents (g_file_peek_path (file), text, length, NULL));
  return file;
}

char *
sp_test_read_file (GFile *file)
{
  char *text;

  g_assert_true (g_file_load_contents (file, NULL, &text, NULL, NULL, NULL));
  return text;
}

SpDocument *
sp_test_open (GFile *file)
{
  g_autoptr (GError) error = NULL;
  SpDocument *document = sp_document_open (file, NULL, NULL, &error);

  g_assert_no_error (error);
  return document;
}

SpDocument *
sp_test_open_text (const char *name, const char *text)
{
  g_autoptr (GFile) file = sp_test_write_file (name, text, -1);

  return sp_test_open (file);
}

SpDocument *
sp_test_open_json (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return sp_test_open_text ("a file.json", json);
}

void
sp_test_assert_contains (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("“%s” lacks “%s”", text, part);
}

void
sp_test_assert_refused (const char *name, const char *text, const char *message)
{
  g_autoptr (GFile) file = sp_test_write_file (name, text, -1);
  g_autoptr (GError) error = NULL;

  if (sp_document_open (file, NULL, NULL, &error) != NULL)
    g_error ("“%s” was accepted", text);

  sp_test_assert_contains (error->message, name);
  sp_test_assert_contains (error->message, message);
}

void
sp_test_assert_json_refused (const char *text, const char *message)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  sp_test_assert_refused ("a file.json", json, message);
}

char *
sp_test_export (SpDocument *document, SpFormat format)
{
  g_autoptr (GFile) file = sp_test_file ("exported");
  g_autoptr (GError) error = NULL;

  sp_document_export (document, format, file, NULL, &error);
  g_assert_no_error (error);
  return sp_test_read_file (file);
}

char *
sp_test_join_notices (const GPtrArray *notices)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < notices->len; i++)
    g_string_append_printf (text, "%s\n", (const char *) notices->pdata[i]);

  return g_string_free (text, FALSE);
}
