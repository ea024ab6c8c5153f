/* What a reload offers and tells. The file session does the reloading. */
#include "app/window/sp-window-private.h"

static void
report_losses (SpWindow *self, const SpMergeLosses *losses)
{
  g_autoptr (GString) body = g_string_new (NULL);

  if (losses->is_workload)
    g_string_append (body, _ ("Your changes to tasks and flows are not in the file. Undo brings them back."));
  else if (losses->n_tasks > 0)
    g_string_printf (
        body,
        ngettext ("%u task that you moved or added is not in the file now. Undo brings it back.",
                  "%u tasks that you moved or added are not in the file now. Undo brings them back.",
                  losses->n_tasks),
        losses->n_tasks);

  if (losses->n_displaced > 0)
    g_string_append_printf (
        g_string_append_c (body, ' '),
        ngettext ("%u task is not where the file has it, since it made way for one of yours.",
                  "%u tasks are not where the file has them, since they made way for yours.",
                  losses->n_displaced),
        losses->n_displaced);
  if (losses->may_undo_others)
    g_string_append (
        g_string_append_c (body, ' '),
        _ ("The restored edits do not say which moves were yours, so every task is where you had it."));

  if (body->len > 0)
    sp_banner_show (self->result_banner, GTK_MESSAGE_WARNING, _ ("Not Everything Was Carried Over"),
                    g_strchug (body->str));
  if (losses->target_error != NULL)
    sp_window_show_error (self, _ ("Could Not Change the Target"), losses->target_error);
}

static void
reloaded_cb (SpWindow *self, const SpMergeLosses *losses)
{
  sp_banner_show_notices (self->notice_banner, _ ("Notes on This File"),
                          sp_document_get_info (self->document)->notices);
  report_losses (self, losses);
  sp_window_toast (self, _ ("Reloaded"));
}

static void
reload_failed_cb (SpWindow *self, const GError *error)
{
  sp_window_show_error (self, _ ("Could Not Reload the File"), error);
}

static void
offer_reload (SpWindow *self)
{
  if (sp_document_get_n_steps (self->document) == 1)
    {
      sp_banner_show (self->disk_banner, GTK_MESSAGE_WARNING, _ ("The File Has Changed"),
                      _ ("Another program has rewritten it."));
      sp_banner_add_button (self->disk_banner, _ ("_Reload"), "win.reload");
      return;
    }

  sp_banner_show (self->disk_banner, GTK_MESSAGE_WARNING, _ ("The File Has Changed"),
                  _ ("Reload it with or without the moves that you made."));
  sp_banner_add_button (self->disk_banner, _ ("Reload Afre_sh"), "win.reload-afresh");
  sp_banner_add_button (self->disk_banner, _ ("_Reload, Keep My Moves"), "win.reload");
}

static void
offer_save (SpWindow *self)
{
  sp_banner_show (self->disk_banner, GTK_MESSAGE_WARNING, _ ("The File Is Gone"),
                  _ ("It has been deleted or moved. This window may hold the only copy."));
  sp_banner_add_button (self->disk_banner, _ ("_Save"), "win.save");
}

static void
disk_changed_cb (SpWindow *self)
{
  SpDiskState state = sp_file_session_get_disk_state (self->session);

  if (state == SP_DISK_REWRITTEN)
    offer_reload (self);
  else if (state == SP_DISK_GONE)
    offer_save (self);
  else
    sp_banner_hide (self->disk_banner);
}

void
sp_window_follow_reloads (SpWindow *self)
{
  g_signal_connect_swapped (self->session, "moves-proposed", G_CALLBACK (sp_window_settle_proposal), self);
  g_signal_connect_swapped (self->session, "reloaded", G_CALLBACK (reloaded_cb), self);
  g_signal_connect_swapped (self->session, "reload-failed", G_CALLBACK (reload_failed_cb), self);
  g_signal_connect_swapped (self->session, "disk-changed", G_CALLBACK (disk_changed_cb), self);
  disk_changed_cb (self);
}

static void
reload_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_file_session_reload (SP_WINDOW (widget)->session, g_str_equal (name, "win.reload"));
}

void
sp_window_install_reload_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.reload", NULL, reload_action);
  gtk_widget_class_install_action (widget_class, "win.reload-afresh", NULL, reload_action);
}
