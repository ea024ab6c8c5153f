#include "app/window/sp-window-private.h"

void
sp_window_toast (SpWindow *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  sp_toast_show (self->toast, text);
}

/* A dialog whose first response is "cancel". Add the others, then present it. */
AdwMessageDialog *
sp_window_ask (SpWindow *self, const char *heading, const char *body)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, body));

  /* An answer may close the window, which GTK's dialog still points to as it goes. */
  g_object_set_data_full (G_OBJECT (dialog), "window", g_object_ref (self), g_object_unref);

  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  adw_message_dialog_add_response (dialog, "cancel", _ ("_Cancel"));
  adw_message_dialog_set_close_response (dialog, "cancel");
  adw_message_dialog_set_default_response (dialog, "cancel");
  return dialog;
}

void
sp_window_destroy_dialogs (SpWindow *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    g_object_ref (link->data);

  for (GList *link = windows; link != NULL; link = link->next)
    {
      g_autoptr (GtkWindow) window = link->data;

      if (gtk_window_get_transient_for (window) == GTK_WINDOW (self))
        {
          gtk_window_set_transient_for (window, NULL);
          gtk_window_destroy (window);
        }
    }
}

void
sp_window_tell (SpWindow *self, const char *heading, const char *body)
{
  AdwMessageDialog *dialog = sp_window_ask (self, heading, body);

  adw_message_dialog_set_response_label (dialog, "cancel", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
sp_window_show_error (SpWindow *self, const char *heading, const GError *error)
{
  g_autofree char *message = g_utf8_make_valid (error->message, -1);

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    sp_window_tell (self, heading, message);
}

/* To write a file, give the @ending of the name to suggest. */
void
sp_window_choose_file (SpWindow *self, const SpFileRequest *request, const char *ending)
{
  GFile *file = sp_window_get_file (self);
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : g_file_new_for_path (".");
  g_autofree char *suggestion = NULL;

  if (ending != NULL)
    {
      const SpDocumentInfo *info = sp_document_get_info (self->document);
      GFile *named = info->etag != NULL || file == NULL ? info->file : NULL; /* an operation has no file */
      g_autofree char *name
          = named != NULL ? sp_file_dup_name (named) : sp_file_session_dup_name (self->session);

      suggestion = sp_file_name_replace_ending (name, ending);
    }

  sp_file_chooser_ask (self->chooser, self, request, folder, suggestion);
}
