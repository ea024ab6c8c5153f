#include "app/window/sp-window-private.h"
#include "model/include/sp-error.h"

typedef struct
{
  GFile *file;
  SpDocument *document; /* only to compare: another may take the window meanwhile */
  SpDocument *snapshot;
  SpTarget *target; /* or NULL */
  GPtrArray *notices;
} Reading;

static void
reading_free (Reading *reading)
{
  g_object_unref (reading->file);
  g_object_unref (reading->snapshot);
  g_clear_pointer (&reading->target, sp_target_unref);
  g_ptr_array_unref (reading->notices);
  g_free (reading);
}

static void
start_reading (SpWindow *self, GFile *file, GTaskThreadFunc read, GAsyncReadyCallback done)
{
  g_autofree char *name = sp_file_dup_name (file);
  g_autofree char *title = g_strdup_printf (_ ("Reading “%s”"), name);
  g_autoptr (GTask) task = sp_jobs_add (self->jobs, title, done);
  SpTarget *target = sp_file_session_get_given_target (self->session);
  Reading *reading = g_new (Reading, 1);

  *reading = (Reading){
    .file = g_object_ref (file),
    .document = self->document,
    .snapshot = sp_document_snapshot (self->document),
    .target = target != NULL ? sp_target_ref (target) : NULL,
    .notices = g_ptr_array_new_with_free_func (g_free),
  };
  g_task_set_task_data (task, reading, (GDestroyNotify) reading_free);
  g_task_run_in_thread (task, read);
}

static GArray *
read_moves (Reading *reading, GCancellable *cancellable, GError **error)
{
  return sp_files_read_placement (reading->file, sp_document_get_placement (reading->snapshot),
                                  reading->notices, cancellable, error);
}

static void
read_placement_in_thread (GTask *task, gpointer source, gpointer reading, GCancellable *cancellable)
{
  GError *error = NULL;
  GArray *moves = read_moves (reading, cancellable, &error);

  if (moves != NULL)
    g_task_return_pointer (task, moves, (GDestroyNotify) g_array_unref);
  else
    g_task_return_error (task, error);
}

static void
placement_read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpWindow *self = SP_WINDOW (source);
  Reading *reading = g_task_get_task_data (G_TASK (result));
  g_autofree char *name = sp_file_dup_name (reading->file);
  g_autofree char *label = g_strdup_printf (_ ("Apply “%s”"), name);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) moves = g_task_propagate_pointer (G_TASK (result), &error);

  if (reading->document != self->document)
    return;

  if (moves == NULL)
    {
      sp_window_show_error (self, _ ("Could Not Apply the Placement"), error);
    }
  else if (sp_document_get_workload (reading->snapshot) != sp_document_get_workload (self->document))
    {
      /* The moves are of tasks that have been renumbered meanwhile. */
      sp_window_apply_placement (self, reading->file);
    }
  else
    {
      sp_window_move (self, moves, label);
      sp_banner_show_notices (self->result_banner, _ ("Notes on This Placement"), reading->notices);
    }
}

void
sp_window_apply_placement (SpWindow *self, GFile *file)
{
  start_reading (self, file, read_placement_in_thread, placement_read_cb);
}

/* An exported placement is no document, but stands for this one with its tasks moved. */
static SpDocument *
read_placement_as_baseline (Reading *reading, GCancellable *cancellable)
{
  g_autoptr (GArray) moves = read_moves (reading, cancellable, NULL);
  SpDocumentInfo *info = sp_document_get_info (reading->snapshot);

  if (moves == NULL)
    return NULL;

  sp_document_propose (reading->snapshot, (const SpMove *) moves->data, moves->len);
  g_set_object (&info->file, reading->file);
  g_clear_pointer (&info->name, g_free);
  return sp_document_commit (reading->snapshot, NULL, NULL) ? g_object_ref (reading->snapshot) : NULL;
}

static void
read_baseline_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Reading *reading = task_data;
  g_autoptr (GError) error = NULL;
  SpDocument *baseline
      = sp_files_open (reading->file, reading->target, sp_job_get_progress (task), cancellable, &error);

  if (baseline == NULL && error->domain == SP_ERROR)
    baseline = read_placement_as_baseline (reading, cancellable);

  sp_job_return_document (task, baseline, baseline == NULL ? g_steal_pointer (&error) : NULL);
}

static void
compare_with (SpWindow *self, SpDocument *baseline)
{
  sp_view_state_set_baseline (self->state, baseline);
  sp_window_show_page (self, SP_SIDEBAR_COMPARE);
}

static void
baseline_read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) baseline = g_task_propagate_pointer (G_TASK (result), &error);

  if (baseline != NULL)
    compare_with (SP_WINDOW (source), baseline);
  else
    sp_window_show_error (SP_WINDOW (source), _ ("Could Not Open the File"), error);
}

static void
baseline_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  start_reading (self, file, read_baseline_in_thread, baseline_read_cb);
}

static void
compare_opened_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  compare_with (SP_WINDOW (widget), sp_file_session_get_opened (SP_WINDOW (widget)->session));
}

static void
compare_file_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_window_choose_file (
      SP_WINDOW (widget),
      &(SpFileRequest){ _ ("Compare With"), GTK_FILE_CHOOSER_ACTION_OPEN, .chosen = baseline_chosen }, NULL);
}

static void
stop_comparing_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_view_state_set_baseline (SP_WINDOW (widget)->state, NULL);
}

static void
toggle_comparing_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  if (sp_view_state_get_baseline (SP_WINDOW (widget)->state) == NULL)
    compare_opened_action (widget, name, parameter);
  else
    stop_comparing_action (widget, name, parameter);
}

static void
placement_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  sp_window_apply_placement (self, file);
}

static void
apply_placement_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  sp_window_choose_file (
      SP_WINDOW (widget),
      &(SpFileRequest){ _ ("Apply Placement"), GTK_FILE_CHOOSER_ACTION_OPEN, .chosen = placement_chosen },
      NULL);
}

void
sp_window_install_compare_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.compare-opened", NULL, compare_opened_action);
  gtk_widget_class_install_action (widget_class, "win.compare-file", NULL, compare_file_action);
  gtk_widget_class_install_action (widget_class, "win.stop-comparing", NULL, stop_comparing_action);
  gtk_widget_class_install_action (widget_class, "win.toggle-comparing", NULL, toggle_comparing_action);
  gtk_widget_class_install_action (widget_class, "win.apply-placement", NULL, apply_placement_action);
}
