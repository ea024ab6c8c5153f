#include "model/formats/sp-recovery-copy.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* The document is always written. An artifact is written as well, since only it can be handed back to the
 * compiler, while only the document holds the target and the pins. The label is written last. */
#define DOCUMENT_NAME "edits.siteplan.json"
#define ARTIFACT_NAME "artifact.json"
#define LABEL_NAME "label.ini"
#define GROUP "Recovery"

static gboolean
save_as (SpDocument *document, SpFormat format, const char *folder, const char *name, GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);

  return sp_files_save (document, format, file, NULL, NULL, NULL, NULL, error);
}

gboolean
sp_recovery_copy_write (const char *folder, SpDocument *document, const char *title, GError **error)
{
  const SpDocumentInfo *info = sp_document_get_info (document);
  gboolean is_artifact = sp_files_get_save_format (document) == SP_FORMAT_ARTIFACT;
  g_autofree char *uri = info->file != NULL ? g_file_get_uri (info->file) : NULL;
  g_autofree char *label_path = g_build_filename (folder, LABEL_NAME, NULL);
  g_autoptr (GKeyFile) label = g_key_file_new ();

  g_key_file_set_string (label, GROUP, "Title", title);
  g_key_file_set_boolean (label, GROUP, "Artifact", is_artifact);
  g_key_file_set_boolean (label, GROUP, "OwnTarget", info->kind == SP_SOURCE_DOCUMENT);
  if (uri != NULL)
    g_key_file_set_string (label, GROUP, "Uri", uri);
  if (info->etag != NULL)
    g_key_file_set_string (label, GROUP, "Etag", info->etag);

  return save_as (document, SP_FORMAT_DOCUMENT, folder, DOCUMENT_NAME, error)
         && (!is_artifact || save_as (document, SP_FORMAT_ARTIFACT, folder, ARTIFACT_NAME, error))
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

static SpDocument *
read_edits (const char *folder,
            gboolean is_artifact,
            SpProgress *progress,
            GCancellable *cancellable,
            GError **error)
{
  g_autoptr (GFile) document_file = g_file_new_build_filename (folder, DOCUMENT_NAME, NULL);
  g_autoptr (GFile) artifact_file = g_file_new_build_filename (folder, ARTIFACT_NAME, NULL);
  g_autoptr (SpDocument) document = sp_files_open (document_file, NULL, progress, cancellable, error);
  g_autoptr (SpDocument) artifact = NULL;
  g_autoptr (SpPlacement) placement = NULL;

  if (document == NULL || !is_artifact)
    return g_steal_pointer (&document);

  artifact = sp_files_open (artifact_file, sp_document_get_target (document), progress, cancellable, error);
  if (artifact == NULL)
    return NULL;

  placement = sp_placement_new_like (sp_document_get_placement (document), NULL,
                                     sp_document_get_workload (artifact), error);
  if (placement == NULL)
    return NULL;

  sp_document_replace (artifact, placement, sp_document_get_origin (artifact), _ ("Recover edits"));
  return g_steal_pointer (&artifact);
}

SpDocument *
sp_recovery_copy_read (const char *folder, SpProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (GKeyFile) label = read_label (folder, error);
  g_autoptr (SpDocument) edits = NULL;
  g_autoptr (SpDocument) document = NULL;
  g_autoptr (GFile) file = NULL;
  g_autofree char *uri = NULL;
  SpDocumentInfo *info = NULL;

  if (label == NULL)
    return NULL;

  edits = read_edits (folder, g_key_file_get_boolean (label, GROUP, "Artifact", NULL), progress, cancellable,
                      error);
  if (edits == NULL)
    return NULL;

  uri = g_key_file_get_string (label, GROUP, "Uri", NULL);
  if (uri != NULL)
    {
      gboolean has_own_target = g_key_file_get_boolean (label, GROUP, "OwnTarget", NULL);

      file = g_file_new_for_uri (uri);
      document = sp_files_open (file, has_own_target ? NULL : sp_document_get_target (edits), progress,
                                cancellable, NULL);
    }

  if (document != NULL)
    {
      g_autoptr (SpPlacement) placement = sp_document_copy_placement (edits);

      sp_document_replace (document, placement, sp_document_get_origin (edits), _ ("Recover edits"));
    }
  else
    {
      document = g_steal_pointer (&edits);
      g_clear_object (&sp_document_get_info (document)->file);
      sp_document_mark_saved (document, SP_NO_REVISION);
    }

  /* With the old tag, saving asks first if the file has changed since the crash. */
  info = sp_document_get_info (document);
  g_free (info->etag);
  info->etag = g_key_file_get_string (label, GROUP, "Etag", NULL);
  return g_steal_pointer (&document);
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
