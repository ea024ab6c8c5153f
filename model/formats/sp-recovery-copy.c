#include "model/formats/sp-recovery-copy.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "model/formats/native/sp-fingerprint.h"
#include "model/formats/sp-merge.h"

/* The document is always written. An artifact is written as well, since only it can be handed back to the
 * compiler, while only the document holds the target and the pins. The label is written last.
 * Copies of version 1.0 have no base. */
#define DOCUMENT_NAME "edits.siteplan.json"
#define ARTIFACT_NAME "artifact.json"
#define BASE_NAME "base.siteplan.json"
#define LABEL_NAME "label.ini"
#define GROUP "Recovery"

void
sp_work_set (SpWork *self, const SpWork *other)
{
  SpWork old = *self;

  self->document = g_object_ref (other->document);
  self->base = other->base != NULL ? sp_placement_ref (other->base) : NULL;
  self->given_target = other->given_target != NULL ? sp_target_ref (other->given_target) : NULL;
  self->may_undo_others = other->may_undo_others;
  sp_work_clear (&old);
}

void
sp_work_clear (SpWork *self)
{
  g_clear_object (&self->document);
  g_clear_pointer (&self->base, sp_placement_unref);
  g_clear_pointer (&self->given_target, sp_target_unref);
}

static gboolean
save_as (SpDocument *document, SpFormat format, const char *folder, const char *name, GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);

  return sp_files_save (document, format, file, NULL, NULL, NULL, NULL, error);
}

static gboolean
save_base (SpPlacement *base, GPtrArray *remarks, const char *folder, GError **error)
{
  g_autoptr (SpDocument) document = sp_document_new_for_placement (base, NULL);

  sp_document_set_filed_remarks (document, remarks);
  return save_as (document, SP_FORMAT_DOCUMENT, folder, BASE_NAME, error);
}

gboolean
sp_recovery_copy_write (const char *folder, const SpWork *work, const char *title, GError **error)
{
  SpDocument *document = work->document;
  const SpDocumentInfo *info = sp_document_get_info (document);
  gboolean is_artifact = sp_files_get_save_format (document) == SP_FORMAT_ARTIFACT;
  g_autofree char *uri = info->file != NULL ? g_file_get_uri (info->file) : NULL;
  g_autofree char *label_path = g_build_filename (folder, LABEL_NAME, NULL);
  g_autoptr (GKeyFile) label = g_key_file_new ();

  g_key_file_set_string (label, GROUP, "Title", title);
  g_key_file_set_boolean (label, GROUP, "Artifact", is_artifact);
  g_key_file_set_boolean (label, GROUP, "OwnTarget", info->kind == SP_SOURCE_DOCUMENT);
  g_key_file_set_boolean (label, GROUP, "GivenTarget", work->given_target != NULL);
  g_key_file_set_boolean (label, GROUP, "MayUndoOthers", work->may_undo_others);
  if (uri != NULL)
    g_key_file_set_string (label, GROUP, "Uri", uri);
  if (info->etag != NULL)
    g_key_file_set_string (label, GROUP, "Etag", info->etag);

  return save_as (document, SP_FORMAT_DOCUMENT, folder, DOCUMENT_NAME, error)
         && (!is_artifact || save_as (document, SP_FORMAT_ARTIFACT, folder, ARTIFACT_NAME, error))
         && (uri == NULL || work->base == NULL || save_base (work->base, info->filed_remarks, folder, error))
         && g_key_file_save_to_file (label, label_path, error);
}

static GKeyFile *
read_label (const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, LABEL_NAME, NULL);
  g_autoptr (GKeyFile) label = g_key_file_new ();

  return g_key_file_load_from_file (label, path, G_KEY_FILE_NONE, error) ? g_steal_pointer (&label) : NULL;
}

char *
sp_recovery_copy_read_title (const char *folder)
{
  g_autoptr (GKeyFile) label = read_label (folder, NULL);

  return label != NULL ? g_key_file_get_string (label, GROUP, "Title", NULL) : NULL;
}

typedef struct
{
  const char *folder;
  GKeyFile *label;
  SpProgress *progress;
  GCancellable *cancellable;
  GPtrArray *base_remarks; /* or NULL */
} Reading;

static gboolean
says (const Reading *reading, const char *key)
{
  return g_key_file_get_boolean (reading->label, GROUP, key, NULL);
}

static SpDocument *
open_part (const Reading *reading, const char *name, SpTarget *target, GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (reading->folder, name, NULL);

  return sp_files_open (file, target, reading->progress, reading->cancellable, error);
}

/* One step, which takes the remarks of @edits too. */
static void
recover (SpDocument *document, SpPlacement *placement, SpOrigin *origin, SpDocument *edits)
{
  if (origin == NULL && placement->workload == sp_document_get_workload (document))
    origin = sp_document_get_origin (document);

  sp_document_propose_edit (
      document, (SpEdit){ .state = sp_state_new (placement, origin, *sp_document_get_measurement (document)),
                          .remarks = g_ptr_array_ref (sp_document_get_remarks (edits)) });
  sp_document_commit (document, _ ("Recover edits"), NULL);
}

/* The artifact, with the target, the pins and the remarks of @edits. */
static SpDocument *
read_artifact (const Reading *reading, SpDocument *edits, GError **error)
{
  g_autoptr (SpDocument) artifact = open_part (reading, ARTIFACT_NAME, sp_document_get_target (edits), error);
  g_autoptr (SpPlacement) placement = NULL;

  if (artifact == NULL)
    return NULL;

  placement = sp_placement_new_like (sp_document_get_placement (edits), NULL,
                                     sp_document_get_workload (artifact), error);
  if (placement == NULL)
    return NULL;

  recover (artifact, placement, sp_document_get_origin (artifact), edits);
  return g_steal_pointer (&artifact);
}

/* It shares the workload of @edits if the user left that alone. @written is @edits as a document. */
static SpPlacement *
read_base (Reading *reading, SpDocument *written, SpDocument *edits)
{
  g_autoptr (SpDocument) base = open_part (reading, BASE_NAME, NULL, NULL);

  if (base == NULL)
    return NULL;

  reading->base_remarks = g_ptr_array_ref (sp_document_get_remarks (base));
  if (!sp_workloads_state_the_same (sp_document_get_workload (base), sp_document_get_workload (written)))
    return sp_document_copy_placement (base);

  return sp_placement_new_like (sp_document_get_placement (base), NULL, sp_document_get_workload (edits),
                                NULL);
}

static SpTarget *
find_given_target (const Reading *reading, const SpPlacement *base, SpDocument *edits)
{
  if (base != NULL)
    return says (reading, "GivenTarget") ? sp_target_ref (base->target) : NULL;

  return says (reading, "OwnTarget") ? NULL : sp_target_ref (sp_document_get_target (edits));
}

/* So that undoing the edits leads to where they began, and not to another program's changes. */
static void
go_back_to_base (SpWork *work, SpDocument *edits)
{
  g_autoptr (SpDocument) file = g_steal_pointer (&work->document);
  g_autoptr (SpPlacement) placement = sp_placement_copy (work->base);
  gboolean has_its_workload = placement->workload == sp_document_get_workload (edits);

  work->document
      = sp_document_new_for_placement (placement, has_its_workload ? sp_document_get_origin (edits) : NULL);
  sp_merge_exchange_info (work->document, file);
}

/* @work has the file as it is now. */
static void
add_edits (const Reading *reading, SpWork *work, SpDocument *edits)
{
  g_autofree char *etag = g_key_file_get_string (reading->label, GROUP, "Etag", NULL);
  gboolean is_rewritten = g_strcmp0 (etag, sp_document_get_info (work->document)->etag) != 0;
  g_autoptr (SpPlacement) placement = sp_document_copy_placement (edits);
  SpDocumentInfo *info = NULL;

  if (is_rewritten && work->base != NULL)
    go_back_to_base (work, edits);
  else if (!is_rewritten && work->base == NULL)
    work->base = sp_document_copy_placement (work->document);
  if (reading->base_remarks != NULL)
    sp_document_set_filed_remarks (work->document, reading->base_remarks);
  recover (work->document, placement, sp_document_get_origin (edits), edits);

  /* With the old tag, saving asks first if the file has changed since the crash. */
  info = sp_document_get_info (work->document);
  g_free (info->etag);
  info->etag = g_steal_pointer (&etag);
}

static void
rebuild (const Reading *reading, SpWork *work, SpDocument *edits)
{
  g_autofree char *uri = g_key_file_get_string (reading->label, GROUP, "Uri", NULL);
  g_autoptr (GFile) file = uri != NULL ? g_file_new_for_uri (uri) : NULL;

  work->given_target = find_given_target (reading, work->base, edits);
  if (file != NULL)
    work->document = sp_files_open (file, work->given_target, reading->progress, reading->cancellable, NULL);

  if (work->document != NULL)
    {
      add_edits (reading, work, edits);
      return;
    }

  work->document = g_object_ref (edits);
  g_clear_object (&sp_document_get_info (edits)->file);
  sp_document_mark_saved (edits, SP_NO_REVISION);
}

gboolean
sp_recovery_copy_read (const char *folder,
                       SpWork *work,
                       SpProgress *progress,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GKeyFile) label = read_label (folder, error);
  Reading reading = { folder, label, progress, cancellable };
  g_autoptr (SpDocument) written = label != NULL ? open_part (&reading, DOCUMENT_NAME, NULL, error) : NULL;
  g_autoptr (SpDocument) edits = NULL;

  if (written == NULL)
    return FALSE;

  edits = says (&reading, "Artifact") ? read_artifact (&reading, written, error) : g_object_ref (written);
  if (edits == NULL)
    return FALSE;

  work->base = read_base (&reading, written, edits);
  work->may_undo_others = says (&reading, "MayUndoOthers");
  rebuild (&reading, work, edits);
  g_clear_pointer (&reading.base_remarks, g_ptr_array_unref);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

void
sp_recovery_copy_remove (const char *folder)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  const char *name = NULL;

  while (files != NULL && (name = g_dir_read_name (files)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_unlink (path);
    }

  g_rmdir (folder);
}
