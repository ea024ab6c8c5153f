/* A libFuzzer harness for every reader; SITEPLAN_FUZZ_MODE names one. Whatever opens is costed, checked and
 * written in every form, and must read back the same. tests/fuzz/run builds and runs it. */
#include <glib/gstdio.h>

#include "model/cost/sp-cost-private.h"
#include "model/formats/native/sp-target-json.h"
#include "model/formats/sp-files.h"
#include "model/formats/sp-format-table.h"
#include "model/formats/sp-target-load.h"
#include "model/generators/sp-generator.h"
#include "model/why/sp-why.h"
#include "tests/fuzz/fuzz-readers.h"

static GBytes *
write_as (SpDocument *document, SpFormat format)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GError) error = NULL;

  sp_files_write (document, format, stream, NULL, NULL, &error);
  g_assert_no_error (error);
  g_output_stream_close (stream, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
}

static void
assert_saves_faithfully (SpDocument *document)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) saved = write_as (document, SP_FORMAT_DOCUMENT);
  g_autoptr (SpInput) input = sp_input_new_for_bytes (saved);
  g_autoptr (SpDocument) reopened = sp_file_format_find ("document")->read (input, NULL, &error);
  g_autoptr (GBytes) saved_again = NULL;

  g_assert_no_error (error);
  saved_again = write_as (reopened, SP_FORMAT_DOCUMENT);
  g_assert_true (g_bytes_equal (saved, saved_again));
  for (SpTotal total = 0; total < SP_N_TOTALS; total++)
    g_assert_cmpuint (sp_cost_get_total (sp_document_get_cost (document), total), ==,
                      sp_cost_get_total (sp_document_get_cost (reopened), total));
}

static void
assert_export_moves_nothing (SpDocument *document, SpFormat format)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) exported = write_as (document, format);
  g_autoptr (SpInput) input = sp_input_new_for_bytes (exported);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) moves = sp_placement_read (input, sp_document_get_placement (document), notices, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (moves->len + notices->len, ==, 0);
}

/* A move to another chip adds a key to each of the site's mentions, wherever the file has them. */
static void
assert_splices_faithfully (SpDocument *document)
{
  static const SpSite far = { 77, 78, 1 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) moved = NULL;
  g_autoptr (SpInput) input = NULL;
  g_autoptr (SpDocument) reopened = NULL;

  if (sp_document_get_placement (document)->n_tasks == 0)
    return;
  sp_document_propose_move (document, 0, &far);
  if (!sp_document_commit (document, NULL, NULL))
    return;

  g_ptr_array_unref (sp_document_check (document));
  moved = write_as (document, SP_FORMAT_ARTIFACT);
  input = sp_input_new_for_bytes (moved);
  reopened = sp_file_format_find ("artifact")->read (input, sp_document_get_target (document), &error);
  g_assert_no_error (error);
  g_assert_true (sp_site_equal (sp_document_get_placement (reopened)->sites[0], far));
}

static void
exercise (SpDocument *document)
{
  g_autoptr (SpEvaluator) evaluator = sp_evaluator_copy (sp_document_get_evaluator (document));

  sp_why_free (sp_why_new (evaluator));
  g_ptr_array_unref (sp_document_check (document));
  g_free (sp_document_describe_bottleneck (document));
  g_bytes_unref (write_as (document, SP_FORMAT_CORE_RANGES));
  g_bytes_unref (write_as (document, SP_FORMAT_TTNN));
  g_bytes_unref (write_as (document, SP_FORMAT_LINKS));
  g_bytes_unref (write_as (document, SP_FORMAT_CHROME_TRACE));
  assert_saves_faithfully (document);
  assert_export_moves_nothing (document, SP_FORMAT_CSV);

  if (sp_files_get_save_format (document) == SP_FORMAT_ARTIFACT)
    {
      g_bytes_unref (write_as (document, SP_FORMAT_ARTIFACT));
      g_bytes_unref (write_as (document, SP_FORMAT_PLACEMENT));
      assert_splices_faithfully (document);
    }
  else
    assert_export_moves_nothing (document, SP_FORMAT_PLACEMENT);
}

/* Tasks "a", "b" and "c", with some of each kind of traffic; NULL if @target is too small. */
static SpDocument *
make_sample (SpTarget *target)
{
  static const SpTaskId tasks[] = { 0, 1, 2 };
  g_autoptr (SpWorkload) workload = sp_workload_new ();

  sp_workload_add_task (workload, "a", NULL);
  sp_workload_add_task (workload, "b", NULL);
  sp_workload_add_task (workload, "c", NULL);
  sp_workload_add_read (workload, 0, 100);
  sp_workload_add_flow (workload, 0, tasks + 1, 2, 10);
  sp_workload_add_collective (workload, "sum", tasks, 3, 8);
  return sp_document_new (target, workload, NULL);
}

static SpDocument *
read_target (const SpFileFormat *format, SpInput *input, GError **error)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SpTarget) target = format->read_target (input, notices, error);
  SpDocument *document = target != NULL ? make_sample (target) : NULL;

  if (document == NULL)
    return NULL;

  g_free (sp_target_dup_description (target));
  g_strfreev (sp_target_dup_sources (target));
  sp_document_propose_move (document, 1, &(SpSite){ 0, 0, (SpChipId) (target->stated.n_chips - 1) });
  sp_document_commit (document, NULL, NULL);
  return document;
}

static SpDocument *
read_placement (SpInput *input, GError **error)
{
  g_autoptr (SpTarget) target = sp_target_new_mesh (3, 3, 2, NULL);
  g_autoptr (SpDocument) document = make_sample (target);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) moves = sp_placement_read (input, sp_document_get_placement (document), notices, error);

  if (moves == NULL)
    return NULL;

  sp_document_propose (document, (const SpMove *) moves->data, moves->len);
  sp_document_commit (document, NULL, NULL);
  return g_steal_pointer (&document);
}

/* A topology, a form feed and a trace, which must be files side by side. */
static SpDocument *
read_fabric_trace (SpInput *input, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_text (input, SP_MAX_LOADED_BYTES, error);
  g_autofree char *text
      = bytes != NULL ? g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)) : g_strdup ("");
  g_auto (GStrv) parts = g_strsplit (text, "\f", 2);
  g_autofree char *folder = g_dir_make_tmp ("siteplan-fuzz-XXXXXX", NULL);
  g_autoptr (GFile) topology = g_file_new_build_filename (folder, "topology.json", NULL);
  g_autoptr (GFile) trace = g_file_new_build_filename (folder, "trace.json", NULL);
  SpDocument *document = NULL;

  if (g_strv_length (parts) == 2 && g_file_set_contents (g_file_peek_path (topology), parts[0], -1, NULL)
      && g_file_set_contents (g_file_peek_path (trace), parts[1], -1, NULL))
    document = sp_document_open (trace, NULL, NULL, error);

  g_file_delete (topology, NULL, NULL);
  g_file_delete (trace, NULL, NULL);
  g_rmdir (folder);
  return document;
}

static SpDocument *
read_model (SpInput *input, GError **error)
{
  g_autoptr (GBytes) bytes = sp_input_read_text (input, SP_MAX_LOADED_BYTES, error);

  if (bytes == NULL)
    return NULL;

  g_autoptr (SpTarget) target = sp_target_new_mesh (4, 4, 2, NULL);
  g_autoptr (JsonObject) options = json_object_new ();
  g_autofree char *path = NULL;
  SpDocument *document;

  g_close (g_file_open_tmp ("siteplan-fuzz-XXXXXX", &path, NULL), NULL);
  g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
                            G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  json_object_set_string_member (options, "config", path);
  document = sp_generate ("transformer", options, target, error);
  g_remove (path);
  return document;
}

/* A mode is the name of a format, whose reader gets the input whatever it is taken for. */
static SpDocument *
read_in_mode (const char *mode, SpInput *input, GError **error)
{
  const SpFileFormat *format = sp_file_format_find (mode);

  if (g_str_equal (mode, "fabric"))
    return read_fabric_trace (input, error);
  if (g_str_equal (mode, "model"))
    return read_model (input, error);
  if (format == NULL)
    g_error ("SITEPLAN_FUZZ_MODE names no format");

  sp_file_format_detect (input, SP_WANT_WORKLOAD, NULL);
  if (format->read != NULL)
    return format->read (input, NULL, error);

  return format->read_target != NULL ? read_target (format, input, error) : read_placement (input, error);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  const char *mode = g_getenv ("SITEPLAN_FUZZ_MODE");
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (SpInput) input = sp_input_new_for_bytes (bytes);
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) document = read_in_mode (mode != NULL ? mode : "", input, &error);

  if (document != NULL)
    exercise (document);
  else if (error != NULL)
    g_assert_true (g_utf8_validate (error->message, -1, NULL));

  return 0;
}
