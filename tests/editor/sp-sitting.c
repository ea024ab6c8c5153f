#include "tests/editor/sp-sitting.h"

#include <glib/gstdio.h>

#include "tests/support/sp-test-folder.h"

static GApplication *application;
static char *state_folder;

void
sp_sitting_init (int *argc, char ***argv)
{
  state_folder = g_dir_make_tmp ("siteplan-XXXXXX", NULL);
  g_setenv ("XDG_STATE_HOME", state_folder, TRUE);
  g_test_init (argc, argv, NULL);
  application = g_application_new (NULL, G_APPLICATION_DEFAULT_FLAGS);
  g_application_set_default (application);
}

int
sp_sitting_run_tests (void)
{
  int status = g_test_run ();
  g_autofree char *own = g_build_filename (state_folder, "siteplan", NULL);
  g_autofree char *copies = g_build_filename (own, "recovery", NULL);

  g_rmdir (copies);
  g_rmdir (own);
  g_assert_cmpint (g_rmdir (state_folder), ==, 0);
  g_clear_object (&application);
  return status;
}

static void
job_completed_cb (SpSitting *self)
{
  self->n_jobs--;
}

static void
job_started_cb (SpSitting *self, GTask *job)
{
  self->n_jobs++;
  g_signal_connect_swapped (job, "notify::completed", G_CALLBACK (job_completed_cb), self);
}

static void
save_failed_cb (SpSitting *self, GFile *file, const GError *error)
{
  if (!g_error_matches (error, SP_ERROR, SP_ERROR_REFUSED))
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  self->n_refusals++;
}

static void
reload_failed_cb (SpSitting *self, const GError *error)
{
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  self->n_refusals++;
}

static void
reloaded_cb (SpSitting *self, const SpMergeLosses *losses)
{
  g_assert_no_error (losses->target_error);
  self->losses = *losses;
}

static void
recovery_failed_cb (SpSitting *self, const char *message)
{
  g_error ("%s", message);
}

/* Takes @recovery. */
static void
begin (SpSitting *self, const SpWork *work, SpRecovery *recovery)
{
  self->recovery = recovery;
  self->session = sp_file_session_new_for_work (work, recovery);
  self->document = work->document;
  g_signal_connect_swapped (self->session, "job-started", G_CALLBACK (job_started_cb), self);
  g_signal_connect_swapped (self->session, "save-failed", G_CALLBACK (save_failed_cb), self);
  g_signal_connect_swapped (self->session, "reload-failed", G_CALLBACK (reload_failed_cb), self);
  g_signal_connect_swapped (self->session, "reloaded", G_CALLBACK (reloaded_cb), self);
  g_signal_connect_swapped (self->session, "recovery-failed", G_CALLBACK (recovery_failed_cb), self);
}

static void
open_file (SpSitting *self, const char *target)
{
  g_auto (SpWork) work = { .given_target = target != NULL ? sp_target_load (target, NULL) : NULL };
  g_autoptr (GError) error = NULL;

  work.document = sp_document_open (self->file, work.given_target, NULL, &error);
  g_assert_no_error (error);
  work.base = sp_document_copy_placement (work.document);
  begin (self, &work, sp_recovery_new ());
}

SpSitting *
sp_sitting_new (const char *text, const char *target)
{
  SpSitting *self = g_new0 (SpSitting, 1);

  self->file = g_file_new_build_filename (sp_test_get_folder (), "work.json", NULL);
  sp_sitting_write (self, text);
  open_file (self, target);
  return self;
}

void
sp_sitting_free (SpSitting *self)
{
  sp_file_session_close (self->session);
  sp_sitting_crash (self);
  g_object_unref (self->file);
  g_free (self);
}

void
sp_sitting_write (SpSitting *self, const char *text)
{
  static guint64 seconds = 1000;

  if (text == NULL)
    {
      g_file_delete (self->file, NULL, NULL);
      return;
    }

  /* A test can write twice within one tick of the file system's clock. */
  g_assert_true (g_file_set_contents_full (g_file_peek_path (self->file), text, -1,
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  g_assert_true (g_file_set_attribute_uint64 (self->file, G_FILE_ATTRIBUTE_TIME_MODIFIED, seconds++,
                                              G_FILE_QUERY_INFO_NONE, NULL, NULL));
}

void
sp_sitting_settle (SpSitting *self)
{
  while (self->n_jobs > 0)
    g_main_context_iteration (NULL, TRUE);
}

/* A thread lets go of its task a moment after the task has ended. */
static void
drop (GObject *object)
{
  while (g_atomic_int_get (&object->ref_count) > 1)
    g_thread_yield ();
  g_object_unref (object);
}

void
sp_sitting_crash (SpSitting *self)
{
  while (!sp_recovery_is_up_to_date (self->recovery))
    g_main_context_iteration (NULL, TRUE);

  drop (G_OBJECT (g_steal_pointer (&self->session)));
  drop (G_OBJECT (g_steal_pointer (&self->recovery)));
  self->document = NULL;
}

gboolean
sp_sitting_restart (SpSitting *self)
{
  g_autoptr (GPtrArray) orphans = sp_recovery_claim_orphans ();
  g_auto (SpWork) work = { 0 };
  g_autoptr (GError) error = NULL;

  if (orphans->len == 0)
    {
      open_file (self, NULL);
      return FALSE;
    }

  g_assert_cmpuint (orphans->len, ==, 1);
  sp_recovery_restore (orphans->pdata[0], &work, NULL, NULL, &error);
  g_assert_no_error (error);
  begin (self, &work, g_object_ref (orphans->pdata[0]));
  return TRUE;
}

static SpTaskId
find_task (SpDocument *document, const char *name)
{
  SpTaskId task = sp_workload_find_task (sp_document_get_workload (document), name);

  g_assert_cmpuint (task, !=, SP_NO_TASK);
  return task;
}

void
sp_sitting_move (SpSitting *self, const char *task, guint x, guint y)
{
  sp_document_propose_move (self->document, find_task (self->document, task),
                            &(SpSite){ (guint16) x, (guint16) y });
  g_assert_true (sp_document_commit (self->document, NULL, NULL));
}

SpSite
sp_sitting_find (SpDocument *document, const char *task)
{
  return sp_placement_get_site (sp_document_get_placement (document), find_task (document, task));
}

SpDocument *
sp_sitting_read (SpSitting *self)
{
  g_autoptr (GError) error = NULL;
  SpDocument *document = sp_document_open (self->file, NULL, NULL, &error);

  g_assert_no_error (error);
  return document;
}
