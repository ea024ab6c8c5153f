/* Makes and changes documents by the keys of their files. The reader judges every value, so no key is listed.
 */
#include <glib/gi18n-lib.h>

#include "model/api/sp-path.h"
#include "model/api/sp-value-private.h"
#include "model/base/sp-error-private.h"
#include "model/base/sp-spelling.h"
#include "model/formats/native/sp-document-json.h"
#include "model/formats/native/sp-target-json.h"
#include "model/include/sp-attributes.h"
#include "model/io/sp-json-strict.h"
#include "model/target/sp-target-edit.h"

static SpInput *
open_text (const char *json, const char *strict_path)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (json, strlen (json));

  return sp_input_new_strict (bytes, strict_path);
}

/**
 * sp_target_new_from_value: (constructor)
 * @value: an object with the keys of a target file; a floating reference is taken
 * @error: return location for an error
 *
 * Builds a target in memory. Unlike in a file, an unknown key is an error.
 *
 * Returns: (transfer full): the target, or %NULL on error
 *
 * Since: 1.1
 */
SpTarget *
sp_target_new_from_value (GVariant *value, GError **error)
{
  g_return_val_if_fail (value != NULL, NULL);

  g_autofree char *json = sp_value_to_json (value, error);
  g_autoptr (SpInput) input = json != NULL ? open_text (json, "") : NULL;

  return input != NULL ? sp_target_read_file (input, NULL, error) : NULL;
}

/**
 * sp_document_new_from_value: (constructor)
 * @value: an object with the keys of a document file; a floating reference is taken
 * @error: return location for an error
 *
 * Builds a whole document in memory. Unlike in a file, `siteplan` may be left out, and an unknown key is an
 * error.
 *
 * Returns: (transfer full): the document, or %NULL on error
 *
 * Since: 1.1
 */
SpDocument *
sp_document_new_from_value (GVariant *value, GError **error)
{
  g_return_val_if_fail (value != NULL, NULL);

  g_autofree char *json = sp_value_to_json (value, error);
  g_autoptr (GVariant) version = NULL;
  g_autofree char *whole = NULL;
  g_autoptr (SpInput) input = NULL;
  guint n_found;

  if (json == NULL)
    return NULL;

  version = sp_path_find ((const char *[]){ "siteplan", NULL }, json, &n_found);
  if (version == NULL && n_found == 0)
    whole
        = g_strdup_printf ("{\"siteplan\":%d%s%s", SP_DOCUMENT_VERSION, json[1] != '}' ? "," : "", json + 1);

  input = open_text (whole != NULL ? whole : json, "");
  return sp_document_read_json (input, NULL, error);
}

/**
 * sp_document_copy:
 * @self: a document
 *
 * Copies a document, for another thread or for a comparison.
 *
 * Returns: (transfer full): a document of its own in the same state, with no history and no open proposal
 *
 * Since: 1.1
 */
SpDocument *
sp_document_copy (SpDocument *self)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self), NULL);

  return sp_document_snapshot (self);
}

/* As in the editor, a machine that is changed gets a name of its own, and is no longer the one that was
 * compared with hardware. */
static SpTargetDraft *
draft_target (const SpTarget *target, const char *key)
{
  static const char *const labels[] = { "name", "description", "sources", "held_out_errors", NULL };
  SpTargetDraft *draft;

  if (g_strv_contains (labels, key))
    return sp_target_edit (target);

  draft = sp_target_edit_variant (target);
  if (!g_str_equal (key, "ethernet_dispatch"))
    memset (draft->accuracy, 0, sizeof draft->accuracy);
  return draft;
}

/* The target is written out if there is a @target_key to change. */
static char *
write_document (SpDocument *self, const char *target_key)
{
  g_autoptr (SpJsonWriter) json = sp_json_writer_new (NULL, NULL);
  g_autoptr (SpJsonWriter) target = sp_json_writer_new (NULL, NULL);
  g_autoptr (GString) spelling = g_string_new (NULL);
  g_autoptr (SpTargetDraft) draft = NULL;

  sp_document_write_json (self, json, NULL);
  if (target_key == NULL)
    return g_strdup (sp_json_writer_get_text (json));

  draft = draft_target (sp_document_get_target (self), target_key);
  sp_target_draft_write_json (draft, target, NULL);
  return sp_path_replace ((const char *[]){ "target", NULL }, sp_json_writer_get_text (json),
                          sp_json_writer_get_text (target), spelling);
}

static SpDocument *
read_changed (SpDocument *self, const char *path, const char *const *steps, const char *value, GError **error)
{
  gboolean is_target = g_str_equal (steps[0], "target");
  g_autofree char *before = write_document (self, is_target ? steps[1] : NULL);
  g_autoptr (GString) spelling = g_string_new (NULL);
  g_autofree char *after = sp_path_replace (steps, before, value, spelling);
  g_autoptr (SpInput) input = after != NULL ? open_text (after, spelling->str) : NULL;

  if (input == NULL)
    {
      sp_path_fail (path, error);
      return NULL;
    }

  /* A time with no digest counts only on the target that the text names. */
  return sp_document_read_json (
      input, is_target || g_str_equal (steps[0], "measured") ? NULL : sp_document_get_target (self), error);
}

static gboolean
adopt (SpDocument *self, SpDocument *changed, const char *path, GError **error)
{
  SpDocumentInfo *info = sp_document_get_info (self);
  SpDocumentInfo *new_info = sp_document_get_info (changed);
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (changed);

  /* A time that no longer applies is kept, as after any edit: it counts again if the edit is taken back. */
  gboolean takes_time
      = sp_document_get_measurement (changed)->cycles > 0 || g_str_has_prefix (path, "measured");

  if (takes_time)
    {
      g_free (info->extra);
      info->extra = g_steal_pointer (&new_info->extra);
    }
  g_ptr_array_set_size (info->assumptions, 0);
  g_ptr_array_extend_and_steal (info->assumptions, g_steal_pointer (&new_info->assumptions));
  new_info->assumptions = g_ptr_array_new ();

  sp_document_propose_edit (
      self, (SpEdit){ .state = sp_state_new (placement, NULL,
                                             *sp_document_get_measurement (takes_time ? changed : self)),
                      .remarks = g_ptr_array_ref (sp_document_get_remarks (changed)) });
  return sp_document_commit (self, path, error);
}

/* The traffic follows the task, which it would not in the text. */
static gboolean
rename_task (SpDocument *self, SpTaskId task, const char *name, const char *label, GError **error)
{
  g_autoptr (SpPlacement) renamed
      = sp_placement_with_name (sp_document_get_placement (self), task, name, error);

  if (renamed != NULL)
    sp_document_replace (self, renamed, NULL, label);
  return renamed != NULL;
}

/* The task whose @key the path leads to or into, or SP_NO_TASK. */
static SpTaskId
find_task_with_key (SpDocument *self, const char *const *steps, const char *key)
{
  guint task;

  return g_str_equal (steps[0], "tasks") && sp_path_get_position (steps[1], &task)
                 && task < sp_workload_get_n_tasks (sp_document_get_workload (self))
                 && g_strcmp0 (steps[2], key) == 0
             ? task
             : SP_NO_TASK;
}

/* A site and the remarks are edits of their own, which keep the workload and which an artifact can take. */
static gboolean
adopt_site_or_remarks (SpDocument *self, SpDocument *changed, SpTaskId task, const char *path, GError **error)
{
  SpMove move = { task };

  if (task == SP_NO_TASK)
    {
      sp_document_set_remarks (self, sp_document_get_remarks (changed), path);
      return TRUE;
    }

  sp_document_get_site (changed, task, &move.site);
  sp_document_propose (self, &move, 1);
  return sp_document_commit (self, path, error);
}

static gboolean
set_json (SpDocument *self, const char *path, const char *const *steps, const char *value, GError **error)
{
  gboolean is_of_item = g_strv_length ((char **) steps) == 3;
  SpTaskId pinned = is_of_item ? find_task_with_key (self, steps, "pinned") : SP_NO_TASK;
  SpTaskId named = is_of_item ? find_task_with_key (self, steps, "name") : SP_NO_TASK;
  SpTaskId moved = find_task_with_key (self, steps, "site");
  g_autoptr (SpJsonReader) reader = sp_json_reader_new_for_text (value != NULL ? value : "false");
  g_autoptr (SpDocument) changed = NULL;

  if (pinned != SP_NO_TASK && sp_json_peek (reader) == SP_JSON_BOOLEAN)
    {
      sp_document_set_pinned (self, &pinned, 1, sp_json_read_boolean (reader));
      return TRUE;
    }

  if (moved != SP_NO_TASK || g_str_equal (steps[0], "remarks"))
    {
      changed = read_changed (self, path, steps, value, error);
      return changed != NULL && adopt_site_or_remarks (self, changed, moved, path, error);
    }

  if (sp_document_get_origin (self) != NULL)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED,
                           _ ("an artifact is written back with only its sites changed; export it as a "
                              "document, and change that"));
      return FALSE;
    }

  if (named != SP_NO_TASK && sp_json_peek (reader) == SP_JSON_STRING)
    return rename_task (self, named, sp_json_read_string (reader), path, error);

  if (g_str_equal (path, "name") && (value == NULL || sp_json_peek (reader) == SP_JSON_STRING))
    {
      sp_document_rename (self, value != NULL ? sp_json_read_string (reader) : "");
      return TRUE;
    }

  changed = read_changed (self, path, steps, value, error);
  return changed != NULL && adopt (self, changed, path, error);
}

/**
 * sp_document_set:
 * @self: a document
 * @path: as for sp_document_get(); `[]` adds to a list, as in `constraints[]`
 * @value: (nullable): the new value, or %NULL to remove the key or the element; a floating reference is taken
 * @error: return location for an error, which says where the value is wrong
 *
 * Reverts any open proposal, and changes an attribute as one undo step. The document's `assumptions` are not
 * undone. In an artifact only `remarks`, and a task's `site` and `pinned`, can be set. A target whose
 * figures are changed is renamed, and loses its `held_out_errors`.
 *
 * But for `pinned`, this takes as long as saving and opening the document. To change many items of a large
 * one, set their whole list. The workload and the target may then be new objects; the old ones stay as they
 * were.
 *
 * Returns: %FALSE, with nothing changed, if the key is unknown or the document would be invalid
 *
 * Since: 1.1
 */
gboolean
sp_document_set (SpDocument *self, const char *path, GVariant *value, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self) && path != NULL, FALSE);

  g_autoptr (GVariant) held = sp_value_hold (value);
  g_auto (GStrv) steps = sp_path_parse (path, error);
  g_autofree char *json = steps != NULL && held != NULL ? sp_value_to_json (held, error) : NULL;
  g_autoptr (GVariant) removed = NULL;

  if (steps == NULL || (held != NULL && json == NULL))
    return FALSE;
  if (steps[0] == NULL)
    return sp_invalid (error, _ ("say which key to set"));
  if (g_str_equal (steps[0], "siteplan") || g_str_equal (steps[0], "generated"))
    return sp_invalid (error, _ ("“%s” is Siteplan’s own record, and cannot be set"), steps[0]);

  sp_document_revert (self);
  if (held == NULL || g_str_equal (json, "null"))
    {
      g_clear_pointer (&json, g_free);
      removed = sp_document_get (self, path, error);
      if (removed == NULL)
        return FALSE;
    }

  return sp_workload_check_use (sp_document_get_workload (self), error)
         && set_json (self, path, (const char *const *) steps, json, error);
}

/**
 * sp_document_assume_schedule:
 * @self: a document that has not been edited
 * @schedule: "concurrent" or "dataflow"
 * @error: return location for an error
 *
 * Makes the document as if its file had stated @schedule. Unlike setting `schedule`, this is no edit: it
 * works on an artifact, and a measured time still applies.
 *
 * Returns: %FALSE if there is no such schedule, or the document has been edited
 *
 * Since: 1.1
 */
gboolean
sp_document_assume_schedule (SpDocument *self, const char *schedule, GError **error)
{
  g_return_val_if_fail (SP_IS_DOCUMENT (self), FALSE);

  const char *names[] = { sp_schedule_names[0], sp_schedule_names[1], NULL };
  guint kind;

  if (sp_document_get_n_steps (self) > 1)
    {
      g_set_error_literal (error, SP_ERROR, SP_ERROR_REFUSED,
                           _ ("the document has been edited; set its “schedule” instead"));
      return FALSE;
    }

  sp_document_revert (self);
  return sp_spelling_choose ("--schedule", schedule, names, &kind, error)
         && sp_document_override_schedule (self, kind, error);
}
