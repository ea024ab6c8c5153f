#include "app/window/sp-window-private.h"

typedef struct
{
  SpRecovery *orphan;
  SpWork work;
} Restoring;

static void
restoring_free (Restoring *restoring)
{
  g_object_unref (restoring->orphan);
  sp_work_clear (&restoring->work);
  g_free (restoring);
}

static void
restore_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Restoring *restoring = task_data;
  GError *error = NULL;
  gboolean is_restored = sp_recovery_restore (restoring->orphan, &restoring->work, sp_job_get_progress (task),
                                              cancellable, &error);

  sp_job_return_document (task, is_restored ? g_object_ref (restoring->work.document) : NULL, error);
}

static void
restored_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpWindow *self = SP_WINDOW (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) document = g_task_propagate_pointer (G_TASK (result), &error);
  const Restoring *restoring = g_task_get_task_data (G_TASK (result));

  if (document != NULL)
    sp_window_show_session (self, sp_file_session_new_for_work (&restoring->work, restoring->orphan));
  else
    sp_window_show_error (self, _ ("Could Not Restore the Edits"), error);
}

static void
restore_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autoptr (GPtrArray) orphans = g_steal_pointer (&self->orphans);

  sp_banner_hide (self->recovery_banner);
  for (guint i = 0; orphans != NULL && i < orphans->len; i++)
    {
      g_autoptr (GTask) task = sp_jobs_add (self->jobs, _ ("Restoring edits"), restored_cb);
      Restoring *restoring = g_new0 (Restoring, 1);

      restoring->orphan = g_object_ref (g_ptr_array_index (orphans, i));
      g_task_set_task_data (task, restoring, (GDestroyNotify) restoring_free);
      g_task_run_in_thread (task, restore_in_thread);
    }
}

static void
discard_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autoptr (GPtrArray) orphans = g_steal_pointer (&self->orphans);

  sp_banner_hide (self->recovery_banner);
  for (guint i = 0; orphans != NULL && i < orphans->len; i++)
    sp_recovery_discard (g_ptr_array_index (orphans, i));
}

void
sp_window_offer_recovery (SpWindow *self)
{
  g_autoptr (GPtrArray) orphans = sp_recovery_claim_orphans ();
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *body = NULL;

  if (orphans->len == 0)
    return;

  for (guint i = 0; i < orphans->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            sp_recovery_get_title (g_ptr_array_index (orphans, i)));

  body = g_strdup_printf (_ ("Siteplan ended before these were saved: %s"), names->str);
  sp_banner_show (self->recovery_banner, GTK_MESSAGE_QUESTION, _ ("Restore Unsaved Edits?"), body);
  sp_banner_add_button (self->recovery_banner, _ ("_Discard"), "win.discard-orphans");
  sp_banner_add_button (self->recovery_banner, _ ("R_estore"), "win.restore-orphans");
  self->orphans = g_steal_pointer (&orphans);
}

void
sp_window_install_recover_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.restore-orphans", NULL, restore_action);
  gtk_widget_class_install_action (widget_class, "win.discard-orphans", NULL, discard_action);
}
