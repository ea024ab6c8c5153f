#include <glib/gi18n.h>

#include "../sp-command.h"

typedef struct
{
  SpTarget *target;
  GPtrArray *documents;
  GStrvBuilder *names;
} Cases;

/* A trace is read for the target. A document's measured time holds only on the target that it names. */
static SpDocument *
open_measured (GFile *file, const char *operation, SpTarget *target, GError **error)
{
  g_autoptr (SpDocument) document = sp_document_open_operation (file, operation, target, NULL, error);
  g_autoptr (SpResult) source
      = document != NULL && operation == NULL ? sp_document_query (document, "source", NULL, NULL) : NULL;
  g_autofree char *kind = source != NULL ? sp_cli_dup_string (source, "kind") : NULL;
  g_autoptr (GVariant) cycles = source != NULL ? sp_result_get (source, "measured_cycles", NULL) : NULL;

  if (g_strcmp0 (kind, "document") != 0 || sp_value_get_number (cycles) > 0)
    return g_steal_pointer (&document);

  return sp_document_open (file, NULL, NULL, error);
}

static gboolean
add_case (const Cases *self, GFile *file, const char *path, const char *operation, GError **error)
{
  SpDocument *document = open_measured (file, operation, self->target, error);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *name
      = operation != NULL ? g_strdup_printf ("%s/op=%s", shown, operation) : g_strdup (shown);

  if (document == NULL)
    return FALSE;

  g_ptr_array_add (self->documents, document);
  g_strv_builder_add (self->names, name);
  return TRUE;
}

/* A profiler's folder stands for all its operations. */
static gboolean
add_operand (const Cases *self, const SpInvocation *invocation, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) output = g_file_new_for_path (invocation->output);
  g_autoptr (SpResult) listing = sp_list_operations (file, NULL, FALSE, NULL, NULL);
  g_autoptr (GVariant) operations = listing != NULL ? sp_result_get (listing, "operations", NULL) : NULL;

  if (g_file_equal (file, output) && !invocation->force)
    {
      g_set_error (error, SP_ERROR, SP_ERROR_REFUSED, "%s: %s", path,
                   _ ("-o would replace this measurement with a target"));
      return FALSE;
    }

  for (gsize i = 0; operations != NULL && i < g_variant_n_children (operations); i++)
    {
      g_autoptr (GVariant) operation = sp_cli_get_element (operations, i);
      const char *id = NULL;

      g_variant_lookup (operation, "id", "&s", &id);
      if (!add_case (self, file, path, id, error))
        return FALSE;
    }

  return operations != NULL || add_case (self, file, path, NULL, error);
}

static gboolean
save_target (const SpInvocation *invocation, const SpTarget *target, GError **error)
{
  g_autoptr (SpResult) description = sp_target_describe (target);
  g_autofree char *text = g_strconcat (sp_result_get_json (description), "\n", NULL);

  return sp_invocation_save_text (invocation, text, error);
}

static SpExitStatus
run (const SpInvocation *invocation, GError **error)
{
  g_autoptr (SpTarget) target = sp_invocation_load_target (invocation, invocation->operands[0], error);
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;
  g_autoptr (SpTarget) fitted = NULL;
  g_autoptr (SpResult) result = NULL;

  if (target == NULL)
    return SP_EXIT_FAILED;

  for (guint i = 1; i < invocation->n_operands; i++)
    if (!add_operand (&(Cases){ target, documents, builder }, invocation, invocation->operands[i], error))
      return SP_EXIT_FAILED;

  names = g_strv_builder_end (builder);
  fitted = sp_target_fit (target, (SpDocument **) documents->pdata, documents->len,
                          (const char *const *) names, &result, NULL, error);
  if (fitted == NULL || !save_target (invocation, fitted, error))
    return SP_EXIT_FAILED;

  sp_invocation_keep_notes (invocation, NULL, result);
  sp_invocation_print (invocation, result);
  return SP_EXIT_DONE;
}

const SpCommand sp_command_fit = {
  .name = "fit",
  .usage = N_ ("TARGET FILE… -o OUT"),
  .summary = N_ ("Fit a target’s constants to measured times"),
  .description = N_ ("Each FILE is a trace of one chip, a profiler’s folder of them, or a document\n"
                     "with \"measured\": {\"cycles\": N}. OUT is a target file, for --target."),
  .min_operands = 2,
  .max_operands = G_MAXUINT,
  .shared = SP_NEEDS_OUTPUT | SP_TAKES_JSON,
  .run = run,
};
