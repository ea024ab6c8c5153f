#include "tests/machines/sp-test-machines.h"

#include "tests/support/sp-test-data.h"

char *
sp_test_write (const char *name, const char *text)
{
  g_autofree char *content = g_strdelimit (g_strdup (text), "'", '"');
  char *path = g_build_filename (sp_test_get_folder (), name, NULL);

  g_assert_true (g_file_set_contents (path, content, -1, NULL));
  return path;
}

const char *
sp_test_get_sample (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "formats/tenstorrent", name, NULL);
}

SpDocument *
sp_test_try_open (const char *path, const char *target, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (SpTarget) machine = target != NULL ? sp_target_load (target, NULL) : NULL;

  g_assert_true ((machine != NULL) == (target != NULL));
  return sp_document_open (file, machine, NULL, error);
}

SpDocument *
sp_test_open (const char *path, const char *target)
{
  g_autoptr (GError) error = NULL;
  SpDocument *document = sp_test_try_open (path, target, &error);

  g_assert_no_error (error);
  return document;
}

SpDocument *
sp_test_open_text (const char *text, const char *target)
{
  g_autofree char *path = sp_test_write ("input.json", text);

  return sp_test_open (path, target);
}

SpDocument *
sp_test_reopen (SpDocument *document)
{
  g_autofree char *path = g_build_filename (sp_test_get_folder (), "saved.siteplan.json", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  sp_document_export (document, SP_FORMAT_DOCUMENT, file, NULL, &error);
  g_assert_no_error (error);
  return sp_test_open (path, NULL);
}

void
sp_test_assert_mentions (const char *text, const char *words)
{
  if (strstr (text, words) == NULL)
    g_error ("expected \"%s\" in \"%s\"", words, text);
}

void
sp_test_assert_refused (const char *text, const char *target, const char *words)
{
  g_autofree char *path = sp_test_write ("input.json", text);
  g_autoptr (GError) error = NULL;

  g_assert_null (sp_test_try_open (path, target, &error));
  sp_test_assert_mentions (error->message, words);
}

gboolean
sp_test_has_notice (SpDocument *document, const char *words)
{
  const GPtrArray *notices = sp_document_get_info (document)->notices;

  for (guint i = 0; i < notices->len; i++)
    if (strstr (notices->pdata[i], words) != NULL)
      return TRUE;

  return FALSE;
}

guint64
sp_test_total (SpDocument *document, SpTotal total)
{
  return sp_cost_get_total (sp_document_get_cost (document), total);
}

guint64
sp_test_cable_load (SpDocument *document, SpChipId from, SpChipId to)
{
  const SpTarget *target = sp_document_get_target (document);
  const guint64 *loads = sp_evaluator_get_loads (sp_document_get_evaluator (document), SP_ALL_PHASES);
  guint64 bytes = 0;

  for (guint i = 0; i < 2 * target->stated.chip_links->len; i++)
    {
      const SpChipLink *link = &g_array_index (target->stated.chip_links, SpChipLink, i / 2);

      if (link->chips[i % 2] == from && link->chips[1 - i % 2] == to)
        bytes += loads[sp_resource_cable (target, i / 2, i % 2)];
    }

  return bytes;
}

static void
clear_trace (gpointer data)
{
  SpTestTrace *trace = data;

  g_free (trace->name);
  g_object_unref (trace->document);
}

static SpTestTrace
open_row (const char *folder, const char *row)
{
  g_auto (GStrv) cells = g_strsplit (row, ",", -1);
  g_autofree char *path = g_build_filename (folder, cells[0], NULL);
  guint64 figures[7];

  g_assert_cmpuint (g_strv_length (cells), ==, G_N_ELEMENTS (figures) + 1);
  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    figures[i] = g_ascii_strtoull (cells[i + 1], NULL, 10);

  return (SpTestTrace){ g_strdup (cells[0]), sp_test_open (path, NULL),
                        figures[0],          figures[1],
                        figures[2],          figures[3],
                        figures[4],          figures[5],
                        figures[6] };
}

GArray *
sp_test_open_wormhole_traces (void)
{
  g_autofree char *table = sp_test_data_path ("traces/wormhole/expected.csv");
  g_autofree char *folder = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) rows = NULL;
  GArray *traces;

  if (table == NULL)
    return NULL;

  g_assert_true (g_file_get_contents (table, &text, NULL, NULL));
  folder = g_path_get_dirname (table);
  rows = g_strsplit (g_strstrip (text), "\n", -1);
  traces = g_array_new (FALSE, FALSE, sizeof (SpTestTrace));
  g_array_set_clear_func (traces, clear_trace);
  for (guint i = 1; rows[i] != NULL; i++)
    {
      SpTestTrace trace = open_row (folder, rows[i]);

      g_array_append_val (traces, trace);
    }

  g_assert_cmpuint (traces->len, >, 0);
  return traces;
}
