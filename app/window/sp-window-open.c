#include "app/parts/sp-examples.h"
#include "app/parts/sp-operations-dialog.h"
#include "app/parts/sp-settings.h"
#include "app/window/sp-window-private.h"
#include "model/formats/sp-target-load.h"
#include "model/formats/tenstorrent/sp-operations.h"
#include "widgets/panels/sp-generator-dialog.h"

/* A new window waits this long for its document, so that it does not first appear empty. */
#define PRESENT_MILLISECONDS 200

typedef struct
{
  GFile *file;
  SpTarget *target;
  GFile *placement;
  GPtrArray *operations; /* of a folder that has several, or NULL */
} Opening;

static void
opening_free (Opening *opening)
{
  g_object_unref (opening->file);
  g_clear_pointer (&opening->target, sp_target_unref);
  g_clear_object (&opening->placement);
  g_clear_pointer (&opening->operations, g_ptr_array_unref);
  g_free (opening);
}

static void
open_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Opening *opening = task_data;
  GError *error = NULL;
  SpDocument *document
      = sp_files_open (opening->file, opening->target, sp_job_get_progress (task), cancellable, &error);

  if (g_error_matches (error, SP_OPERATIONS_ERROR, SP_OPERATIONS_ERROR_SEVERAL))
    opening->operations = sp_operations_list (opening->file, cancellable, NULL);
  sp_job_return_document (task, document, error);
}

static void
show_empty_page (SpWindow *self, const char *icon_name, const char *title, const char *description)
{
  g_autofree char *markup = g_markup_escape_text (description, -1);

  adw_bin_set_child (self->canvas_bin, g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", icon_name, "title",
                                                     title, "description", markup, NULL));
  g_clear_handle_id (&self->present_source, g_source_remove);
  gtk_window_present (GTK_WINDOW (self));
}

static void
show_no_document (SpWindow *self)
{
  show_empty_page (self, "document-open-symbolic", _ ("No Document"),
                   _ ("Drop a file here, or choose a file or an example with Open."));
}

static void
operation_chosen_cb (GTask *task, GFile *file)
{
  const Opening *opening = g_task_get_task_data (task);

  sp_window_open (g_task_get_source_object (task), file, opening->target, opening->placement);
}

/* @task has found several. */
static void
offer_operations (SpWindow *self, GTask *task)
{
  const Opening *opening = g_task_get_task_data (task);
  g_autofree char *name = sp_file_dup_name (opening->file);
  GtkWindow *dialog = NULL;

  if (self->document == NULL)
    show_no_document (self);

  dialog = sp_operations_dialog_new (GTK_WINDOW (self), name, opening->operations, opening->target);
  g_object_set_data_full (G_OBJECT (dialog), "opening", g_object_ref (task), g_object_unref);
  g_signal_connect_swapped (dialog, "chosen", G_CALLBACK (operation_chosen_cb), task);
  gtk_window_present (dialog);
}

static void
report_failure (SpWindow *self, const GError *error)
{
  g_autofree char *message = g_utf8_make_valid (error->message, -1);

  if (self->document != NULL)
    sp_window_show_error (self, _ ("Could Not Open the File"), error);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_no_document (self);
  else
    show_empty_page (self, "dialog-error-symbolic", _ ("Could Not Open the File"), message);
}

static void
introduce_example (SpWindow *self, GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  for (guint i = 0; i < G_N_ELEMENTS (sp_examples); i++)
    if (g_str_equal (name, sp_examples[i].file))
      sp_banner_show (self->notice_banner, GTK_MESSAGE_INFO, _ ("Built-in Example"),
                      _ (sp_examples[i].description));
}

static void
opened_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpWindow *self = SP_WINDOW (source);
  Opening *opening = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) document = g_task_propagate_pointer (G_TASK (result), &error);
  SpWindow *window = NULL;

  if (gtk_window_get_application (GTK_WINDOW (self)) == NULL)
    return;

  if (document == NULL)
    {
      if (opening->operations != NULL && error->domain == SP_OPERATIONS_ERROR)
        offer_operations (self, G_TASK (result));
      else
        report_failure (self, error);
      return;
    }

  window = sp_window_show_session (self, sp_file_session_new (document, opening->target));
  if (sp_window_get_file (window) != NULL)
    sp_settings_add_recent_file (window->settings, opening->file);
  else
    introduce_example (window, opening->file);
  if (opening->placement != NULL)
    sp_window_apply_placement (window, opening->placement);
}

static void
present_empty_cb (gpointer window)
{
  SpWindow *self = window;

  self->present_source = 0;
  show_empty_page (self, "document-open-symbolic", _ ("Opening…"), "");
}

static SpWindow *
find_window_of (SpWindow *self, GFile *file)
{
  GList *windows = gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (self)));

  for (GList *link = windows; link != NULL; link = link->next)
    {
      GFile *open = SP_IS_WINDOW (link->data) ? sp_window_get_file (link->data) : NULL;

      if (open != NULL && g_file_equal (open, file))
        return link->data;
    }

  return NULL;
}

void
sp_window_open (SpWindow *self, GFile *file, SpTarget *target, GFile *placement)
{
  SpWindow *holder = find_window_of (self, file);
  g_autofree char *name = sp_file_dup_name (file);
  g_autofree char *title = g_strdup_printf (_ ("Opening “%s”"), name);
  g_autoptr (GTask) task = NULL;
  Opening *opening = NULL;

  if (holder != NULL && self->document != NULL)
    {
      sp_window_toast (holder, _ ("“%s” is already open"), name);
      gtk_window_present (GTK_WINDOW (holder));
      return;
    }

  if (self->document == NULL && self->present_source == 0)
    self->present_source = g_timeout_add_once (PRESENT_MILLISECONDS, present_empty_cb, self);

  opening = g_new0 (Opening, 1);
  opening->file = g_object_ref (file);
  opening->target = target != NULL ? sp_target_ref (target) : NULL;
  g_set_object (&opening->placement, placement);

  task = sp_jobs_add (self->jobs, title, opened_cb);
  g_task_set_task_data (task, opening, (GDestroyNotify) opening_free);
  g_task_run_in_thread (task, open_in_thread);
}

static void
open_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  sp_window_open (self, file, NULL, NULL);
}

static void
open_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_window_choose_file (SP_WINDOW (widget),
                         &(SpFileRequest){ _ ("Open"), GTK_FILE_CHOOSER_ACTION_OPEN, .chosen = open_chosen },
                         NULL);
}

static void
open_folder_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_window_choose_file (SP_WINDOW (widget),
                         &(SpFileRequest){ _ ("Open Trace Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                           .chosen = open_chosen },
                         NULL);
}

static void
show_operations_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  g_autoptr (GFile) folder = sp_file_session_dup_folder (self->session);

  sp_window_open (self, folder, sp_file_session_get_given_target (self->session), NULL);
}

static void
open_uri_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (parameter, NULL));

  sp_window_open (SP_WINDOW (widget), file, NULL, NULL);
}

static gboolean
drop_cb (SpWindow *self, const GValue *value)
{
  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    sp_window_open (self, link->data, NULL, NULL);

  return TRUE;
}

void
sp_window_accept_drops (SpWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

static SpWindow *
show_document (SpWindow *self, SpDocument *document)
{
  return sp_window_show_session (self, sp_file_session_new (document, NULL));
}

static gboolean
accept_new (SpWindow *self, const char *text, GError **error)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SpTarget) target = sp_target_load_from (text, NULL, notices, error);
  g_autoptr (SpWorkload) workload = sp_workload_new ();
  g_autoptr (SpDocument) document = target != NULL ? sp_document_new (target, workload, error) : NULL;

  if (document == NULL)
    return FALSE;

  SpWindow *window = show_document (self, document);

  sp_banner_show_notices (window->notice_banner, _ ("Notes on This File"), notices);
  sp_window_toast (window, _ ("Double-click a site, or press N, to add a task"));
  return TRUE;
}

static void
new_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const SpQuestion question = {
    .title = N_ ("New document on"),
    .accept_label = N_ ("Create"),
    .hint = N_ ("A built-in target such as n300, mesh:WxH, mesh:WxH:CHIPS, or the path of a target file"),
    .accept = accept_new,
  };

  sp_prompt_ask (SP_WINDOW (widget)->prompt, &question, "mesh:8x8:2");
}

static void
generate_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gboolean is_matmul = g_str_equal (name, "win.new-matmul");
  GtkWidget *dialog = sp_generator_dialog_new (GTK_WINDOW (widget),
                                               is_matmul ? &sp_generator_matmul : &sp_generator_transformer);

  g_signal_connect_object (dialog, "created", G_CALLBACK (show_document), widget, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
sp_window_install_open_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.new", NULL, new_action);
  gtk_widget_class_install_action (widget_class, "win.new-matmul", NULL, generate_action);
  gtk_widget_class_install_action (widget_class, "win.new-transformer", NULL, generate_action);
  gtk_widget_class_install_action (widget_class, "win.open", NULL, open_action);
  gtk_widget_class_install_action (widget_class, "win.open-folder", NULL, open_folder_action);
  gtk_widget_class_install_action (widget_class, "win.open-uri", "s", open_uri_action);
  gtk_widget_class_install_action (widget_class, "win.show-operations", NULL, show_operations_action);
}
