#include "sp-invocation.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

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
  g_ptr_array_unref (self->inputs);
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
sp_invocation_print (const SpInvocation *self, const SpResult *result)
{
  if (sp_invocation_writes_to_stdout (self))
    return;

  if (self->json)
    puts (sp_result_get_json (result));
  else
    g_print ("%s", sp_result_get_text (result));
}

void
sp_invocation_keep_notes (const SpInvocation *self, const char *path, const SpResult *result)
{
  for (const char *const *note = sp_result_get_notes (result); *note != NULL; note++)
    g_ptr_array_add (self->notes, path != NULL ? g_strconcat (path, ": ", *note, NULL) : g_strdup (*note));
}

void
sp_invocation_name_in_error (const SpInvocation *self, GError **error)
{
  if ((*error)->domain != G_OPTION_ERROR)
    g_prefix_error (error, "%s: ", self->operands[0]);
}

/* Always a path: "run:1.json" is no URI. */
static GFile *
find_input (const char *path)
{
  return g_file_new_for_path (g_str_equal (path, "-") ? "/dev/stdin" : path);
}

static void
note_all (const SpInvocation *self, const char *path, const char *const *sentences)
{
  for (guint i = 0; sentences[i] != NULL; i++)
    g_ptr_array_add (self->notes, g_strdup_printf (_ ("%s: note: %s"), path, sentences[i]));
}

SpTarget *
sp_invocation_load_target (const SpInvocation *self, const char *name, GError **error)
{
  g_auto (GStrv) notes = NULL;
  SpTarget *target = sp_target_load_full (name, &notes, error);

  if (target != NULL)
    note_all (self, name, (const char *const *) notes);
  return target;
}

gboolean
sp_invocation_apply_placement (const SpInvocation *self,
                               SpDocument *document,
                               const char *path,
                               GError **error)
{
  g_autoptr (GFile) file = find_input (path);
  g_autoptr (SpResult) result = sp_document_import_placement (document, file, NULL, error);

  if (result != NULL)
    note_all (self, path, sp_result_get_notes (result));
  return result != NULL;
}

static gboolean
is_folder (const char *path)
{
  return path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR);
}

/* Where a folder is compared with a file, --op is for the folder. */
static SpDocument *
open_workload (const SpInvocation *self, const char *path, SpTarget *target, GError **error)
{
  gboolean is_other = !is_folder (path) && self->n_operands > 1
                      && (is_folder (self->operands[0]) || is_folder (self->operands[1]));
  g_autoptr (GFile) file = find_input (path);
  g_autoptr (GError) fault = NULL;
  SpDocument *document
      = sp_document_open_operation (file, is_other ? NULL : self->operation, target, NULL, &fault);

  if (self->operation == NULL && g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
    g_set_error (error, fault->domain, fault->code,
                 _ ("%s; list them with “siteplan-cli ops”, and choose one with --op"), fault->message);
  else if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));

  return document;
}

gboolean
sp_invocation_apply_schedule (const SpInvocation *self, SpDocument *document, GError **error)
{
  return self->schedule == NULL || sp_document_assume_schedule (document, self->schedule, error);
}

static GStrv
list_strings (const SpResult *result, const char *path)
{
  g_autoptr (GVariant) list = sp_result_get (result, path, NULL);
  GStrv strings = g_new0 (char *, g_variant_n_children (list) + 1);

  for (gsize i = 0; i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) string = sp_cli_get_element (list, i);

      strings[i] = g_variant_dup_string (string, NULL);
    }

  return strings;
}

static void
take_in_source (const SpInvocation *self, const char *path, SpDocument *document)
{
  g_autoptr (SpResult) source = sp_document_query (document, "source", NULL, NULL);
  g_auto (GStrv) notices = list_strings (source, "notices");
  g_auto (GStrv) assumptions = list_strings (source, "assumptions");
  g_auto (GStrv) uris = list_strings (source, "files");

  note_all (self, path, (const char *const *) notices);
  note_all (self, path, (const char *const *) assumptions);
  for (guint i = 0; uris[i] != NULL; i++)
    g_ptr_array_add (self->inputs, g_filename_from_uri (uris[i], NULL, NULL));
}

SpDocument *
sp_invocation_open (const SpInvocation *self, const char *path, GError **error)
{
  g_autoptr (SpTarget) target = NULL;
  g_autoptr (SpDocument) document = NULL;

  if (self->target != NULL)
    {
      target = sp_invocation_load_target (self, self->target, error);
      if (target == NULL)
        return NULL;
    }

  document = open_workload (self, path, target, error);
  if (document == NULL || !sp_invocation_apply_schedule (self, document, error))
    return NULL;

  if (self->placement != NULL && !sp_invocation_apply_placement (self, document, self->placement, error))
    return NULL;

  take_in_source (self, path, document);
  return g_steal_pointer (&document);
}

void
sp_invocation_note_added_problems (const SpInvocation *self, SpDocument *document)
{
  g_autoptr (SpResult) result = sp_document_query (document, "new-problems", NULL, NULL);
  g_autoptr (GVariant) added = sp_result_get (result, "problems", NULL);
  g_autofree char *text = g_strchomp (g_strconcat ("\n", sp_result_get_text (result), NULL));

  if (g_variant_n_children (added) > 0)
    g_ptr_array_add (self->notes, g_strdup_printf (ngettext ("%s: the new placement adds a problem:%s",
                                                             "%s: the new placement adds problems:%s",
                                                             g_variant_n_children (added)),
                                                   self->operands[0], text));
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
check_all_survive (const SpInvocation *self, char *const *paths, guint n_paths, GError **error)
{
  for (guint i = 0; i < n_paths; i++)
    if (!check_input_survives (self, paths[i], error))
      return FALSE;

  return TRUE;
}

gboolean
sp_invocation_check_output (const SpInvocation *self, SpDocument *document, SpFormat format, GError **error)
{
  g_autoptr (SpResult) source = sp_document_query (document, "source", NULL, NULL);
  g_autofree char *kind = sp_cli_dup_string (source, "kind");
  gboolean keeps_kind = (g_str_equal (kind, "document") && format == SP_FORMAT_DOCUMENT)
                        || (g_str_equal (kind, "artifact") && format == SP_FORMAT_ARTIFACT);
  gboolean is_placement = format == SP_FORMAT_PLACEMENT || format == SP_FORMAT_CSV;

  return check_input_survives (self, self->target, error)
         && (is_placement || check_input_survives (self, self->placement, error))
         && (keeps_kind || check_all_survive (self, (char **) self->inputs->pdata, self->inputs->len, error));
}

gboolean
sp_invocation_check_inputs_survive (const SpInvocation *self, const char *other, GError **error)
{
  return check_input_survives (self, self->target, error)
         && check_input_survives (self, self->placement, error) && check_input_survives (self, other, error)
         && check_all_survive (self, self->operands, self->n_operands, error)
         && check_all_survive (self, (char **) self->inputs->pdata, self->inputs->len, error);
}

gboolean
sp_invocation_save (const SpInvocation *self, SpDocument *document, SpFormat format, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->output);
  g_autoptr (GBytes) bytes = NULL;

  if (!sp_invocation_writes_to_stdout (self))
    return sp_invocation_check_output (self, document, format, error)
           && sp_document_export (document, format, file, NULL, error);

  /* Made whole in memory first, so that a writer that fails has printed nothing. */
  bytes = sp_document_export_to_bytes (document, format, error);
  if (bytes != NULL)
    sp_cli_print_bytes (bytes);
  return bytes != NULL;
}

gboolean
sp_invocation_save_text (const SpInvocation *self, const char *text, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->output);

  if (!sp_invocation_writes_to_stdout (self))
    return sp_save_text (text, file, NULL, error);

  fputs (text, stdout);
  return TRUE;
}
