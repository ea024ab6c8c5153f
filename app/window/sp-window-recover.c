#include "app/window/sp-window-private.h"

static void
restore_in_thread (GTask *task, gpointer source, gpointer orphan, GCancellable *cancellable)
{
  GError *error = NULL;
  SpDocument *document = sp_recovery_restore (orphan, sp_job_get_progress (task), cancellable, &error);

  sp_job_return_document (task, document, error);
}

static void
restored_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpWindow *self = SP_WINDOW (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) document = g_task_propagate_pointer (G_TASK (result), &error);
  SpRecovery *orphan = g_task_get_task_data (G_TASK (result));

  if (document != NULL)
    sp_window_show_session (self, sp_file_session_new_restored (document, orphan));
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

      g_task_set_task_data (task, g_object_ref (g_ptr_array_index (orphans, i)), g_object_unref);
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
