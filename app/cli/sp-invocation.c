#include "app/cli/sp-invocation.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "app/cli/sp-report.h"
#include "model/formats/sp-target-load.h"
#include "model/formats/tenstorrent/sp-operations.h"

void
sp_invocation_clear (SpInvocation *self)
{
  g_strfreev (self->operands);
  g_free (self->target);
  g_free (self->placement);
  g_free (self->operation);
  g_free (self->schedule);
  g_free (self->output);
  g_ptr_array_unref (self->notes);
}

void
sp_invocation_note (const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_printerr ("siteplan-cli: %s\n", line);
}

void
sp_invocation_show_progress (const char *text)
{
  /* Past g_printerr(), which shows control characters as pictures. */
  fputs ("\r\033[K", stderr);
  g_printerr ("%s", text);
  fflush (stderr);
}

/* Always a path: "run:1.json" is no URI. */
static GFile *
find_input (const char *path)
{
  return g_file_new_for_path (g_str_equal (path, "-") ? "/dev/stdin" : path);
}

static void
note_all (const SpInvocation *self, const char *path, const GPtrArray *sentences)
{
  for (guint i = 0; i < sentences->len; i++)
    g_ptr_array_add (self->notes,
                     g_strdup_printf (_ ("%s: note: %s"), path, (const char *) sentences->pdata[i]));
}

SpTarget *
sp_invocation_load_target (const SpInvocation *self, const char *name, GError **error)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  SpTarget *target = sp_target_load_from (name, NULL, notices, error);

  if (target != NULL)
    note_all (self, name, notices);
  return target;
}

gboolean
sp_invocation_apply_placement (const SpInvocation *self,
                               SpDocument *document,
                               const char *path,
                               GError **error)
{
  g_autoptr (GFile) file = find_input (path);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) moves
      = sp_files_read_placement (file, sp_document_get_placement (document), notices, NULL, error);

  if (moves == NULL)
    return FALSE;

  note_all (self, path, notices);
  if (moves->len == 0)
    return TRUE;

  sp_document_propose (document, &g_array_index (moves, SpMove, 0), moves->len);
  if (sp_document_commit (document, NULL, error))
    return TRUE;

  g_prefix_error (error, "%s: ", path);
  return FALSE;
}

static gboolean
is_folder (const char *path)
{
  return path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR);
}

GPtrArray *
sp_invocation_list_operations (const char *path, GError **error)
{
  g_autoptr (GFile) folder = find_input (path);
  GPtrArray *operations = NULL;

  if (is_folder (path))
    operations = sp_operations_list (folder, NULL, error);
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY,
                         _ ("expected a profiler’s folder, as only that has operations"));

  if (operations == NULL)
    sp_input_name_in_error (folder, error);
  return operations;
}

/* Where a folder is compared with a file, --op is for the folder. */
static GFile *
find_workload (const SpInvocation *self, const char *path, GError **error)
{
  g_autoptr (GPtrArray) operations = NULL;
  const SpOperation *operation;

  if (self->operation == NULL
      || (!is_folder (path) && self->n_operands > 1
          && (is_folder (self->operands[0]) || is_folder (self->operands[1]))))
    return find_input (path);

  operations = sp_invocation_list_operations (path, error);
  if (operations == NULL)
    return NULL;

  operation = sp_operations_find (operations, self->operation, error);
  if (operation != NULL)
    return g_object_ref (operation->file);

  g_prefix_error (error, "%s: ", path);
  return NULL;
}

static SpDocument *
open_workload (GFile *file, SpTarget *target, GError **error)
{
  g_autoptr (GError) fault = NULL;
  SpDocument *document = sp_files_open (file, target, NULL, NULL, &fault);

  if (g_error_matches (fault, SP_OPERATIONS_ERROR, SP_OPERATIONS_ERROR_SEVERAL))
    g_set_error (error, fault->domain, fault->code,
                 _ ("%s; list them with “siteplan-cli ops”, and choose one with --op"), fault->message);
  else if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));

  return document;
}

gboolean
sp_invocation_apply_schedule (const SpInvocation *self, SpDocument *document, GError **error)
{
  for (SpScheduleKind kind = 0; self->schedule != NULL && kind < G_N_ELEMENTS (sp_schedule_names); kind++)
    if (g_str_equal (self->schedule, sp_schedule_names[kind]))
      return sp_document_override_schedule (document, kind, error);

  return TRUE;
}

SpDocument *
sp_invocation_open (const SpInvocation *self, const char *path, GError **error)
{
  g_autoptr (GFile) file = find_workload (self, path, error);
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpDocument) document = NULL;

  if (file == NULL)
    return NULL;

  if (self->target != NULL)
    {
      target = sp_invocation_load_target (self, self->target, error);
      if (target == NULL)
        return NULL;
    }

  document = open_workload (file, target, error);
  if (document == NULL || !sp_invocation_apply_schedule (self, document, error))
    return NULL;

  if (self->placement != NULL && !sp_invocation_apply_placement (self, document, self->placement, error))
    return NULL;

  note_all (self, path, sp_document_get_info (document)->notices);
  note_all (self, path, sp_document_get_info (document)->assumptions);
  return g_steal_pointer (&document);
}

void
sp_invocation_note_added_problems (const SpInvocation *self, SpDocument *document)
{
  g_autoptr (GPtrArray) added
      = sp_document_get_step (document) > 0 ? sp_report_find_added_problems (document) : sp_problems_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  sp_report_append_problems (text, added);
  if (added->len > 0)
    g_ptr_array_add (self->notes,
                     g_strdup_printf (ngettext ("%s: the new placement adds a problem:%s",
                                                "%s: the new placement adds problems:%s", added->len),
                                      self->operands[0], text->str));
}

gboolean
sp_invocation_writes_to_stdout (const SpInvocation *self)
{
  return g_strcmp0 (self->output, "-") == 0;
}

/* By inode, so that a link or another spelling of the path is seen through. */
static gboolean
writes_to_file (const SpInvocation *self, const char *path)
{
  GStatBuf output;
  GStatBuf input;

  return !sp_invocation_writes_to_stdout (self) && g_stat (self->output, &output) == 0
         && g_stat (path, &input) == 0 && output.st_dev == input.st_dev && output.st_ino == input.st_ino;
}

static gboolean
check_input_survives (const SpInvocation *self, const char *path, GError **error)
{
  if (self->force || path == NULL || !writes_to_file (self, path))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("%s: this is the input, and the output is another kind of file. Choose another name, "
                  "or replace it with --force."),
               self->output);
  return FALSE;
}

static gboolean
check_traces_survive (const SpInvocation *self, GFile *source, GError **error)
{
  g_autoptr (GFile) folder = sp_operation_get_folder (source);
  g_autoptr (GPtrArray) operations = sp_operations_list (folder != NULL ? folder : source, NULL, NULL);

  for (guint i = 0; operations != NULL && i < operations->len; i++)
    {
      const GPtrArray *traces = ((SpOperation *) operations->pdata[i])->traces;

      for (guint j = 0; j < traces->len; j++)
        if (!check_input_survives (self, g_file_peek_path (traces->pdata[j]), error))
          return FALSE;
    }

  return TRUE;
}

gboolean
sp_invocation_check_output (const SpInvocation *self, SpDocument *document, SpFormat format, GError **error)
{
  const SpDocumentInfo *info = sp_document_get_info (document);
  gboolean keeps_kind = (info->kind == SP_SOURCE_DOCUMENT && format == SP_FORMAT_DOCUMENT)
                        || (info->kind == SP_SOURCE_ARTIFACT && format == SP_FORMAT_ARTIFACT);
  gboolean is_placement = format == SP_FORMAT_PLACEMENT || format == SP_FORMAT_CSV;

  if (!check_input_survives (self, self->target, error)
      || (!is_placement && !check_input_survives (self, self->placement, error)))
    return FALSE;

  return keeps_kind || info->file == NULL
         || (check_input_survives (self, g_file_peek_path (info->file), error)
             && check_traces_survive (self, info->file, error));
}

static void
print_bytes (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (size > 0)
    fwrite (data, 1, size, stdout);
}

/* Made whole in memory first, so that a writer that fails has printed nothing. */
static gboolean
print_document (SpDocument *document, SpFormat format, GError **error)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GBytes) bytes = NULL;

  if (!sp_files_write (document, format, stream, NULL, NULL, error)
      || !g_output_stream_close (stream, NULL, error))
    return FALSE;

  bytes = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
  print_bytes (bytes);
  return TRUE;
}

gboolean
sp_invocation_save (const SpInvocation *self, SpDocument *document, SpFormat format, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->output);

  if (sp_invocation_writes_to_stdout (self))
    return print_document (document, format, error);

  return sp_invocation_check_output (self, document, format, error)
         && sp_files_save (document, format, file, NULL, NULL, NULL, NULL, error);
}

gboolean
sp_invocation_save_bytes (const SpInvocation *self, GBytes *bytes, const char *other, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->output);
  const char *inputs[] = { self->target, self->placement, other };

  if (sp_invocation_writes_to_stdout (self))
    {
      print_bytes (bytes);
      return TRUE;
    }

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    if (!check_input_survives (self, inputs[i], error))
      return FALSE;
  for (guint i = 0; i < self->n_operands; i++)
    {
      g_autoptr (GFile) operand = find_input (self->operands[i]);

      if (!check_input_survives (self, self->operands[i], error)
          || (is_folder (self->operands[i]) && !check_traces_survive (self, operand, error)))
        return FALSE;
    }

  return sp_files_save_bytes (bytes, file, NULL, error);
}

gboolean
sp_invocation_save_picture (const SpInvocation *self,
                            SpDocument *document,
                            SpPictureOptions options,
                            GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  if (!sp_invocation_writes_to_stdout (self)
      && !sp_picture_format_from_name (self->output, &options.format, error))
    return FALSE;

  bytes = sp_picture_render (document, &options, error);
  return bytes != NULL && sp_invocation_save_bytes (self, bytes, NULL, error);
}
