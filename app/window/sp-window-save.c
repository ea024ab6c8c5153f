/* What a save asks and tells. The file session does the saving. */
#include "app/parts/sp-settings.h"
#include "app/window/sp-window-private.h"

static void
saved_cb (SpWindow *self, GFile *file, const GPtrArray *problems)
{
  g_autofree char *name = sp_file_dup_name (file);

  sp_settings_add_recent_file (self->settings, file);
  sp_window_toast (self, _ ("Saved “%s”"), name);
  sp_banner_hide (self->certificate_banner);
  for (guint i = 0; problems != NULL && i < problems->len; i++)
    {
      const SpProblem *problem = g_ptr_array_index (problems, i);

      if (g_str_equal (problem->code, "StaleCertificate"))
        sp_banner_show (self->certificate_banner, GTK_MESSAGE_WARNING, _ ("Certify the Saved Artifact Again"),
                        problem->message);
    }
}

static void
stay_open (SpWindow *self)
{
  sp_file_session_set_closing (self->session, FALSE);
}

static void
answered_cb (SpWindow *self, const char *response, AdwMessageDialog *dialog)
{
  GFile *file = g_object_get_data (G_OBJECT (dialog), "file");

  if (g_str_equal (response, "save"))
    sp_file_session_save (self->session, file, SP_SAVE_DESPITE_ERRORS);
  else if (g_str_equal (response, "overwrite"))
    sp_file_session_save (self->session, file, SP_SAVE_DESPITE_ERRORS | SP_SAVE_OVER_CHANGES);
  else if (g_str_equal (response, "save-as"))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.save-as", NULL);
  else
    stay_open (self);
}

static void
present_question (SpWindow *self,
                  AdwMessageDialog *dialog,
                  GFile *file,
                  const char *response,
                  const char *label)
{
  adw_message_dialog_add_response (dialog, response, label);
  adw_message_dialog_set_response_appearance (dialog, response, ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (dialog), "file", g_object_ref (file), g_object_unref);
  g_signal_connect_object (dialog, "response", G_CALLBACK (answered_cb), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
ask_about_errors (SpWindow *self, GFile *file, const SpProblem *problem)
{
  g_autofree char *body = g_strdup_printf (_ ("The compiler will not take it as it is.\n\n%s: %s"),
                                           problem->code, problem->message);

  present_question (self, sp_window_ask (self, _ ("Save an Artifact with Errors?"), body), file, "save",
                    _ ("Save _Anyway"));
}

static void
ask_to_overwrite (SpWindow *self, GFile *file)
{
  g_autofree char *name = sp_file_dup_name (file);
  g_autofree char *body = g_strdup_printf (
      _ ("Another program has changed “%s” since it was read. Overwriting it loses those changes."), name);
  AdwMessageDialog *dialog = sp_window_ask (self, _ ("Overwrite the Changed File?"), body);

  adw_message_dialog_add_response (dialog, "save-as", _ ("Save _As…"));
  present_question (self, dialog, file, "overwrite", _ ("_Overwrite"));
}

static void
save_failed_cb (SpWindow *self, GFile *file, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    ask_to_overwrite (self, file);
  else
    sp_window_show_error (self, _ ("Could Not Save"), error);
}

void
sp_window_follow_saves (SpWindow *self)
{
  g_signal_connect_swapped (self->session, "saved", G_CALLBACK (saved_cb), self);
  g_signal_connect_swapped (self->session, "save-blocked", G_CALLBACK (ask_about_errors), self);
  g_signal_connect_swapped (self->session, "save-failed", G_CALLBACK (save_failed_cb), self);
}

static void
save_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  sp_file_session_save (self->session, file, SP_SAVE_OVER_CHANGES);
}

static void
save_as_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  gboolean is_artifact = sp_files_get_save_format (self->document) == SP_FORMAT_ARTIFACT;
  SpFileRequest request = {
    .title = is_artifact ? _ ("Save Artifact") : _ ("Save Document"),
    .action = GTK_FILE_CHOOSER_ACTION_SAVE,
    .chosen = save_chosen,
    .given_up = stay_open,
  };

  if (!sp_window_ask_about_preview (self, name, parameter))
    sp_window_choose_file (self, &request, is_artifact ? ".json" : ".siteplan.json");
}

static void
save_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);

  if (sp_window_ask_about_preview (self, name, parameter))
    return;

  if (sp_file_session_can_save_in_place (self->session))
    sp_file_session_save (self->session, NULL, SP_SAVE_WITH_CARE);
  else
    save_as_action (widget, name, parameter);
}

void
sp_window_install_save_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.save", NULL, save_action);
  gtk_widget_class_install_action (widget_class, "win.save-as", NULL, save_as_action);
}
