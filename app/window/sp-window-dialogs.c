#include "app/window/sp-window-private.h"

static void
toast_dismissed_cb (SpWindow *self)
{
  g_clear_weak_pointer (&self->toast);
}

void
sp_window_toast (SpWindow *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *markup = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* Toasts would otherwise queue, and each would come seconds after its cause. */
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);

  markup = g_markup_escape_text (text, -1);
  g_set_weak_pointer (&self->toast, adw_toast_new (markup));
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (toast_dismissed_cb), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

/* A dialog whose first response is "cancel". Add the others, then present it. */
AdwMessageDialog *
sp_window_ask (SpWindow *self, const char *heading, const char *body)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, body));

  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  adw_message_dialog_add_response (dialog, "cancel", _ ("_Cancel"));
  adw_message_dialog_set_close_response (dialog, "cancel");
  adw_message_dialog_set_default_response (dialog, "cancel");
  return dialog;
}

void
sp_window_show_error (SpWindow *self, const char *heading, const GError *error)
{
  g_autofree char *message = g_utf8_make_valid (error->message, -1);
  AdwMessageDialog *dialog = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  dialog = sp_window_ask (self, heading, message);
  adw_message_dialog_set_response_label (dialog, "cancel", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
sp_window_show_notices (SpWindow *self, const char *heading, const GPtrArray *notices)
{
  g_autoptr (GString) body = g_string_new (NULL);

  for (guint i = 0; i < notices->len; i++)
    g_string_append_printf (body, "%s%s", i > 0 ? " " : "", (const char *) g_ptr_array_index (notices, i));

  if (notices->len > 0)
    sp_banner_show (self->notice_banner, GTK_MESSAGE_INFO, heading, body->str);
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
      GFile *named = sp_document_get_info (self->document)->file;
      g_autofree char *name
          = named != NULL ? sp_file_dup_name (named) : sp_file_session_dup_name (self->session);

      suggestion = sp_file_name_replace_ending (name, ending);
    }

  sp_file_chooser_ask (self->chooser, self, request, folder, suggestion);
}
