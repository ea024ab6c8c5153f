#include "app/files/sp-recovery.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

/* After a write, rest this many times as long as it took, so that huge documents cost little. */
#define REST_FACTOR 4

struct _SpRecovery
{
  GObject parent_instance;

  char *folder;
  int lock; /* the open folder, or -1 if there is no copy */

  SpWork pending;            /* has edits that are not in the copy, or is zeroed */
  SpPlacement *written_base; /* the base that the copy has, or NULL */
  char *title;
  gboolean is_wanted;
  gboolean is_writing;
  gboolean has_failed;
  gint64 write_started;
  guint rest_source;
};

G_DEFINE_FINAL_TYPE (SpRecovery, sp_recovery, G_TYPE_OBJECT)

static guint failed_signal;

typedef struct
{
  SpWork snapshot;
  char *title;
} Write;

static void write_pending (SpRecovery *self);

static char *
dup_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "siteplan", "recovery", NULL);
}

static SpRecovery *
recovery_new_named (const char *name)
{
  SpRecovery *self = g_object_new (SP_TYPE_RECOVERY, NULL);
  g_autofree char *root = dup_root ();

  self->folder = g_build_filename (root, name, NULL);
  return self;
}

SpRecovery *
sp_recovery_new (void)
{
  g_autofree char *name = g_uuid_string_random ();

  return recovery_new_named (name);
}

static void
unlock (SpRecovery *self)
{
  if (self->lock >= 0)
    g_close (g_steal_fd (&self->lock), NULL);
}

static gboolean
try_lock (SpRecovery *self)
{
  self->lock = g_open (self->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  if (self->lock >= 0 && flock (self->lock, LOCK_EX | LOCK_NB) != 0)
    unlock (self);

  return self->lock >= 0;
}

GPtrArray *
sp_recovery_claim_orphans (void)
{
  GPtrArray *orphans = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *root = dup_root ();
  g_autoptr (GDir) folders = g_dir_open (root, 0, NULL);
  const char *name = NULL;

  while (folders != NULL && (name = g_dir_read_name (folders)) != NULL)
    {
      g_autoptr (SpRecovery) orphan = recovery_new_named (name);

      /* A folder with no copy yet may be one that another process is about to lock. */
      orphan->title = sp_recovery_copy_read_title (orphan->folder);
      if (orphan->title != NULL && try_lock (orphan))
        g_ptr_array_add (orphans, g_steal_pointer (&orphan));
    }

  return orphans;
}

const char *
sp_recovery_get_title (SpRecovery *self)
{
  return self->title;
}

gboolean
sp_recovery_restore (SpRecovery *self,
                     SpWork *work,
                     SpProgress *progress,
                     GCancellable *cancellable,
                     GError **error)
{
  return sp_recovery_copy_read (self->folder, work, progress, cancellable, error);
}

static Write *
write_new (SpRecovery *self, const SpWork *work)
{
  g_autoptr (SpDocument) snapshot = sp_document_snapshot (work->document);
  SpPlacement *base = work->base != self->written_base ? work->base : NULL;
  Write *write = g_new0 (Write, 1);

  sp_work_set (&write->snapshot, &(SpWork){ snapshot, base, work->given_target, work->may_undo_others });
  write->title = g_strdup (self->title);
  return write;
}

static void
write_free (Write *write)
{
  sp_work_clear (&write->snapshot);
  g_free (write->title);
  g_free (write);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Write *write = task_data;
  GError *error = NULL;

  if (sp_recovery_copy_write (SP_RECOVERY (source)->folder, &write->snapshot, write->title, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
report_failure (SpRecovery *self, const char *message)
{
  if (!self->has_failed)
    g_signal_emit (self, failed_signal, 0, message);
  self->has_failed = TRUE;
}

static void
rested_cb (gpointer user_data)
{
  SpRecovery *self = user_data;

  self->rest_source = 0;
  write_pending (self);
}

static void
written_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpRecovery *self = SP_RECOVERY (source);
  Write *write = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  gint64 milliseconds = (g_get_monotonic_time () - self->write_started) / 1000;

  self->is_writing = FALSE;
  g_application_release (g_application_get_default ());
  if (!self->is_wanted)
    {
      sp_recovery_discard (self);
      return;
    }

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    report_failure (self, error->message);
  else if (write->snapshot.base != NULL)
    {
      g_clear_pointer (&self->written_base, sp_placement_unref);
      self->written_base = sp_placement_ref (write->snapshot.base);
    }

  self->rest_source = g_timeout_add_once ((guint) milliseconds * REST_FACTOR, rested_cb, self);
}

static void
write_pending (SpRecovery *self)
{
  g_auto (SpWork) work = { 0 };
  g_autoptr (GTask) task = NULL;

  if (self->pending.document == NULL || self->is_writing || self->rest_source != 0)
    return;

  work = self->pending;
  self->pending = (SpWork){ 0 };
  if (self->lock < 0 && (g_mkdir_with_parents (self->folder, 0700) != 0 || !try_lock (self)))
    {
      report_failure (self, g_strerror (errno));
      return;
    }

  self->is_writing = TRUE;
  self->write_started = g_get_monotonic_time ();

  /* If the process ended now, edits that the user had discarded would be offered back. */
  g_application_hold (g_application_get_default ());

  task = g_task_new (self, NULL, written_cb, NULL);
  g_task_set_task_data (task, write_new (self, &work), (GDestroyNotify) write_free);
  g_task_run_in_thread (task, write_in_thread);
}

void
sp_recovery_update (SpRecovery *self, const SpWork *work, const char *title)
{
  if (!sp_document_is_modified (work->document))
    {
      sp_recovery_discard (self);
      return;
    }

  g_free (self->title);
  self->title = g_strdup (title);
  sp_work_set (&self->pending, work);
  self->is_wanted = TRUE;
  write_pending (self);
}

gboolean
sp_recovery_is_up_to_date (SpRecovery *self)
{
  return self->pending.document == NULL && !self->is_writing;
}

void
sp_recovery_discard (SpRecovery *self)
{
  self->is_wanted = FALSE;
  sp_work_clear (&self->pending);
  g_clear_pointer (&self->written_base, sp_placement_unref);
  g_clear_handle_id (&self->rest_source, g_source_remove);

  /* A write that is under way comes back here when it ends. */
  if (self->is_writing || self->lock < 0)
    return;

  sp_recovery_copy_remove (self->folder);
  unlock (self);
}

static void
sp_recovery_finalize (GObject *object)
{
  SpRecovery *self = SP_RECOVERY (object);

  g_clear_handle_id (&self->rest_source, g_source_remove);
  sp_work_clear (&self->pending);
  g_clear_pointer (&self->written_base, sp_placement_unref);
  unlock (self);
  g_free (self->folder);
  g_free (self->title);

  G_OBJECT_CLASS (sp_recovery_parent_class)->finalize (object);
}

static void
sp_recovery_class_init (SpRecoveryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_recovery_finalize;

  failed_signal = g_signal_new ("failed", SP_TYPE_RECOVERY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sp_recovery_init (SpRecovery *self)
{
  self->lock = -1;
}
