#include "app/window/sp-window-private.h"

static void
answered_cb (SpWindow *self, const char *response)
{
  g_clear_weak_pointer (&self->close_dialog);

  if (g_str_equal (response, "save"))
    {
      sp_file_session_set_closing (self->session, TRUE);
      gtk_widget_activate_action (GTK_WIDGET (self), "win.save", NULL);
    }
  else if (g_str_equal (response, "discard"))
    {
      sp_file_session_give_up_work (self->session);
      gtk_window_close (GTK_WINDOW (self));
    }
}

static void
ask_to_save (SpWindow *self)
{
  g_autofree char *name = sp_file_session_dup_name (self->session);
  gboolean is_gone = sp_file_session_get_disk_state (self->session) == SP_DISK_GONE;
  g_autofree char *body = g_strdup_printf (
      is_gone ? _ ("“%s” has been deleted or moved, and this window may hold the only copy.")
              : _ ("“%s” has edits that will be lost if they are not saved."),
      name);
  AdwMessageDialog *dialog
      = sp_window_ask (self, is_gone ? _ ("Save the Only Copy?") : _ ("Save the Edits?"), body);

  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_signal_connect_object (dialog, "response", G_CALLBACK (answered_cb), self, G_CONNECT_SWAPPED);

  g_set_weak_pointer (&self->close_dialog, dialog);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Whether the window may close now. If not, it closes later or not at all, as the user decides. */
gboolean
sp_window_confirm_close (SpWindow *self)
{
  gboolean must_wait = FALSE;

  if (self->session == NULL)
    return TRUE;

  must_wait = sp_file_session_is_writing (self->session);
  sp_file_session_set_closing (self->session, must_wait);
  if (must_wait || sp_window_ask_about_preview (self, "window.close", NULL))
    return FALSE;

  if (!sp_file_session_has_unsaved_work (self->session))
    return TRUE;

  if (self->close_dialog != NULL)
    gtk_window_present (GTK_WINDOW (self->close_dialog));
  else
    ask_to_save (self);
  return FALSE;
}
