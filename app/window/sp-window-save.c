#include "app/parts/sp-settings.h"
#include "app/window/sp-window-private.h"

/* One attempt to save. If the user must be asked, the dialog keeps it and runs it again. */
typedef struct
{
  SpDocument *snapshot;
  guint64 revision;
  SpFormat format;
  GFile *file;
  GFile *source; /* must not be replaced; or NULL */
  char *etag;    /* what the file must still have, or NULL */
  gboolean allows_errors;

  GPtrArray *problems; /* of an artifact */
  char *new_etag;
} Saving;

static void run (SpWindow *self, Saving *saving);

static void
saving_clear (Saving *saving)
{
  g_clear_object (&saving->snapshot);
  g_clear_object (&saving->file);
  g_clear_object (&saving->source);
  g_clear_pointer (&saving->problems, g_ptr_array_unref);
  g_free (saving->etag);
  g_free (saving->new_etag);
}

static void
saving_unref (Saving *saving)
{
  g_atomic_rc_box_release_full (saving, (GDestroyNotify) saving_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Saving, saving_unref)

static SpProblem *
find_blocking_error (const Saving *saving)
{
  return saving->problems != NULL && !saving->allows_errors ? sp_problems_find_error (saving->problems)
                                                            : NULL;
}

/* Returns FALSE, with no error, if the artifact has errors that the user has not been asked about. */
static void
save_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Saving *saving = task_data;
  GError *error = NULL;

  if (saving->format == SP_FORMAT_ARTIFACT && saving->problems == NULL)
    saving->problems = sp_document_check (saving->snapshot);

  if (find_blocking_error (saving) != NULL)
    g_task_return_boolean (task, FALSE);
  else if (sp_file_check_spares (saving->file, saving->source, &error)
           && sp_files_save (saving->snapshot, saving->format, saving->file, saving->etag, &saving->new_etag,
                             sp_job_get_progress (task), cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
report_saved (SpWindow *self, const Saving *saving)
{
  g_autofree char *name = sp_file_dup_name (saving->file);

  sp_window_toast (self, _ ("Saved “%s”"), name);
  sp_banner_hide (self->certificate_banner);
  for (guint i = 0; saving->problems != NULL && i < saving->problems->len; i++)
    {
      const SpProblem *problem = g_ptr_array_index (saving->problems, i);

      if (g_str_equal (problem->code, "StaleCertificate"))
        sp_banner_show (self->certificate_banner, GTK_MESSAGE_WARNING, _ ("Certify the Saved Artifact Again"),
                        problem->message);
    }
}

static void
adopt_file (SpWindow *self, Saving *saving)
{
  SpDocumentInfo *info = sp_document_get_info (self->document);

  g_set_object (&info->file, saving->file);
  g_free (info->etag);
  info->etag = g_steal_pointer (&saving->new_etag);
  info->kind = saving->format == SP_FORMAT_ARTIFACT ? SP_SOURCE_ARTIFACT : SP_SOURCE_DOCUMENT;
  if (info->kind == SP_SOURCE_DOCUMENT)
    g_clear_pointer (&self->given_target, sp_target_unref);

  sp_document_mark_saved (self->document, saving->revision);
  sp_settings_add_recent_file (self->settings, saving->file);
  sp_window_watch_file (self);
}

static void
answered_cb (AdwMessageDialog *dialog, const char *response, SpWindow *self)
{
  Saving *saving = g_object_get_data (G_OBJECT (dialog), "saving");

  if (g_str_equal (response, "cancel"))
    {
      self->is_closing = FALSE;
      return;
    }

  if (g_str_equal (response, "save-as"))
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "win.save-as", NULL);
      return;
    }

  if (g_str_equal (response, "overwrite"))
    g_clear_pointer (&saving->etag, g_free);
  saving->allows_errors = TRUE;
  run (self, saving);
}

static void
present_question (AdwMessageDialog *dialog, Saving *saving, const char *response, const char *label)
{
  adw_message_dialog_add_response (dialog, response, label);
  adw_message_dialog_set_response_appearance (dialog, response, ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (dialog), "saving", g_atomic_rc_box_acquire (saving),
                          (GDestroyNotify) saving_unref);
  g_signal_connect (dialog, "response", G_CALLBACK (answered_cb),
                    gtk_window_get_transient_for (GTK_WINDOW (dialog)));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
ask_about_errors (SpWindow *self, Saving *saving)
{
  const SpProblem *problem = find_blocking_error (saving);
  g_autofree char *body = g_strdup_printf (_ ("The compiler will not take it as it is.\n\n%s: %s"),
                                           problem->code, problem->message);

  present_question (sp_window_ask (self, _ ("Save an Artifact with Errors?"), body), saving, "save",
                    _ ("Save _Anyway"));
}

static void
ask_to_overwrite (SpWindow *self, Saving *saving)
{
  g_autofree char *name = sp_file_dup_name (saving->file);
  g_autofree char *body = g_strdup_printf (
      _ ("Another program has changed “%s” since it was read. Overwriting it loses those changes."), name);
  AdwMessageDialog *dialog = sp_window_ask (self, _ ("Overwrite the Changed File?"), body);

  adw_message_dialog_add_response (dialog, "save-as", _ ("Save _As…"));
  present_question (dialog, saving, "overwrite", _ ("_Overwrite"));
}

static void
saved_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpWindow *self = SP_WINDOW (source);
  Saving *saving = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  gboolean is_saved = g_task_propagate_boolean (G_TASK (result), &error);
  gboolean save_again = self->save_again;

  self->is_saving = FALSE;
  self->save_again = FALSE;

  if (is_saved)
    {
      adopt_file (self, saving);
      report_saved (self, saving);
      if (save_again)
        gtk_widget_activate_action (GTK_WIDGET (self), "win.save", NULL);
    }
  else if (error == NULL)
    ask_about_errors (self, saving);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    ask_to_overwrite (self, saving);
  else
    {
      self->is_closing = FALSE;
      sp_window_show_error (self, _ ("Could Not Save"), error);
    }

  sp_window_end_write (self, is_saved);
}

static void
run (SpWindow *self, Saving *saving)
{
  g_autofree char *name = sp_file_dup_name (saving->file);
  g_autofree char *title = g_strdup_printf (_ ("Saving “%s”"), name);
  g_autoptr (GTask) task = sp_jobs_add (self->jobs, title, saved_cb);

  self->is_saving = TRUE;
  self->n_writes++;

  /* A file that was replaced just before Cancel was pressed has still been replaced. */
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, g_atomic_rc_box_acquire (saving), (GDestroyNotify) saving_unref);
  g_task_run_in_thread (task, save_in_thread);
}

static void
save_to (SpWindow *self, GFile *file, const char *etag)
{
  g_autoptr (Saving) saving = g_atomic_rc_box_new0 (Saving);

  saving->snapshot = sp_document_snapshot (self->document);
  saving->revision = sp_document_get_revision (self->document);
  saving->format = sp_files_get_save_format (self->document);
  saving->file = g_object_ref (file);
  saving->etag = g_strdup (etag);
  if (saving->format != SP_FORMAT_ARTIFACT)
    g_set_object (&saving->source, self->source);

  run (self, saving);
}

static void
save_chosen (SpWindow *self, GFile *file)
{
  save_to (self, file, NULL);
}

static void
save_as_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);

  if (sp_window_ask_about_preview (self, name, parameter))
    return;

  if (self->is_saving)
    sp_window_toast (self, _ ("Wait for the save that is under way, or cancel it"));
  else if (sp_files_get_save_format (self->document) == SP_FORMAT_ARTIFACT)
    sp_window_choose_file (self, _ ("Save Artifact"), GTK_FILE_CHOOSER_ACTION_SAVE, ".json", save_chosen);
  else
    sp_window_choose_file (self, _ ("Save Document"), GTK_FILE_CHOOSER_ACTION_SAVE, ".siteplan.json",
                           save_chosen);
}

static void
save_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  const SpDocumentInfo *info = sp_document_get_info (self->document);
  gboolean is_artifact = sp_files_get_save_format (self->document) == SP_FORMAT_ARTIFACT;
  gboolean keeps_its_kind = info->kind == (is_artifact ? SP_SOURCE_ARTIFACT : SP_SOURCE_DOCUMENT);

  if (sp_window_ask_about_preview (self, name, parameter))
    return;

  if (self->is_saving)
    self->save_again = TRUE;
  else if (sp_window_get_file (self) != NULL && keeps_its_kind)
    save_to (self, info->file, info->etag);
  else
    save_as_action (widget, name, parameter);
}

void
sp_window_install_save_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.save", NULL, save_action);
  gtk_widget_class_install_action (widget_class, "win.save-as", NULL, save_as_action);
}
