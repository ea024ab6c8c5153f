#include "model/io/sp-replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_LINKS 40

struct _SpReplacement
{
  GFile *file;
  char *etag;
  GFileOutputStream *stream;

  /* Unset where the stream writes to the file itself: a device, a pipe or a remote file. */
  char *path; /* past any symbolic links */
  char *draft_path;
  int draft_fd;
};

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

/* Unlike realpath(), it follows a link to a file that is yet to be made. */
static char *
follow_links (const char *start)
{
  char *path = g_strdup (start);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (path, NULL);
      g_autofree char *folder = g_path_get_dirname (path);

      if (link == NULL)
        break;

      g_free (path);
      path = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }

  return path;
}

/* NULL if the file is gone. */
static char *
query_etag (GFile *file)
{
  g_autoptr (GFileInfo) info
      = g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE))
                      : NULL;
}

static gboolean
check_unchanged (SpReplacement *self, GError **error)
{
  g_autofree char *etag = self->etag != NULL ? query_etag (self->file) : NULL;

  if (etag == NULL || g_str_equal (etag, self->etag))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                       _ ("The file has changed since it was opened"));
  return FALSE;
}

/* @old is the status of the file to replace, or NULL if there is none. */
static gboolean
open_draft (SpReplacement *self, const GStatBuf *old, GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *draft_path = g_build_filename (folder, ".siteplan-XXXXXX", NULL);
  g_autoptr (GFile) draft = NULL;

  /* A rename would get round the file's own protection. */
  if (old != NULL && g_access (self->path, W_OK) != 0)
    return fail_with_errno (error);

  self->draft_fd = g_mkstemp_full (draft_path, O_WRONLY | O_CLOEXEC, old != NULL ? 0600 : 0666);
  if (self->draft_fd < 0)
    return fail_with_errno (error);

  self->draft_path = g_steal_pointer (&draft_path);
  draft = g_file_new_for_path (self->draft_path);
  self->stream = g_file_append_to (draft, G_FILE_CREATE_NONE, cancellable, error);
  if (self->stream == NULL || old == NULL)
    return self->stream != NULL;

  /* Only root may keep the owner, and not every file system has groups or modes: none is worth a failure. */
  if (fchown (self->draft_fd, old->st_uid, old->st_gid) != 0)
    g_file_set_attribute_uint32 (draft, G_FILE_ATTRIBUTE_UNIX_GID, old->st_gid, G_FILE_QUERY_INFO_NONE, NULL,
                                 NULL);
  fchmod (self->draft_fd, old->st_mode & 07777);
  return TRUE;
}

/* Such a name stands for a file that is already open, perhaps for appending. */
static gboolean
names_descriptor (const char *path)
{
  return g_str_has_prefix (path, "/dev/std") || g_str_has_prefix (path, "/dev/fd/")
         || g_str_has_prefix (path, "/proc/");
}

static gboolean
open_local (SpReplacement *self, GCancellable *cancellable, GError **error)
{
  GStatBuf old;
  gboolean exists = g_stat (g_file_peek_path (self->file), &old) == 0;

  if (!exists && errno != ENOENT)
    return fail_with_errno (error);

  if (exists && (!S_ISREG (old.st_mode) || names_descriptor (g_file_peek_path (self->file))))
    {
      self->stream = g_file_append_to (self->file, G_FILE_CREATE_NONE, cancellable, error);
      return self->stream != NULL;
    }

  self->path = follow_links (g_file_peek_path (self->file));
  return check_unchanged (self, error) && open_draft (self, exists ? &old : NULL, cancellable, error);
}

SpReplacement *
sp_replacement_begin (GFile *file, const char *etag, GCancellable *cancellable, GError **error)
{
  g_autoptr (SpReplacement) self = g_new0 (SpReplacement, 1);

  self->file = g_object_ref (file);
  self->etag = g_strdup (etag);
  self->draft_fd = -1;

  if (g_file_peek_path (file) != NULL && g_file_is_native (file))
    return open_local (self, cancellable, error) ? g_steal_pointer (&self) : NULL;

  self->stream = g_file_replace (file, etag, FALSE, G_FILE_CREATE_NONE, cancellable, error);
  return self->stream != NULL ? g_steal_pointer (&self) : NULL;
}

GOutputStream *
sp_replacement_get_stream (SpReplacement *self)
{
  return G_OUTPUT_STREAM (self->stream);
}

static gboolean
rename_draft (SpReplacement *self, GError **error)
{
  if (g_fsync (self->draft_fd) != 0)
    return fail_with_errno (error);
  if (!check_unchanged (self, error))
    return FALSE;
  if (g_rename (self->draft_path, self->path) != 0)
    return fail_with_errno (error);

  g_clear_pointer (&self->draft_path, g_free);
  return TRUE;
}

gboolean
sp_replacement_commit (SpReplacement *self, char **new_etag, GCancellable *cancellable, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || !g_output_stream_close (G_OUTPUT_STREAM (self->stream), cancellable, error)
      || (self->draft_path != NULL && !rename_draft (self, error)))
    return FALSE;

  if (new_etag != NULL)
    *new_etag = query_etag (self->file);

  return TRUE;
}

void
sp_replacement_free (SpReplacement *self)
{
  if (self->stream != NULL)
    {
      /* A cancelled close is how GIO is told to keep the old file. */
      g_autoptr (GCancellable) cancelled = g_cancellable_new ();

      g_cancellable_cancel (cancelled);
      g_output_stream_close (G_OUTPUT_STREAM (self->stream), cancelled, NULL);
      g_object_unref (self->stream);
    }

  if (self->draft_path != NULL)
    g_unlink (self->draft_path);
  if (self->draft_fd >= 0)
    g_close (self->draft_fd, NULL);

  g_free (self->draft_path);
  g_free (self->path);
  g_free (self->etag);
  g_object_unref (self->file);
  g_free (self);
}
