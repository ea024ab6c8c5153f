#include "app/window/sp-window-private.h"
#include "widgets/panels/sweep/sp-sweep-dialog.h"

typedef struct
{
  SpSweep *sweep;
  guint row;
} Opening;

static void
opening_free (Opening *opening)
{
  g_object_unref (opening->sweep);
  g_free (opening);
}

static SpSweepDialog *
find_dialog (SpWindow *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (SP_IS_SWEEP_DIALOG (link->data) && gtk_window_get_transient_for (link->data) == GTK_WINDOW (self))
      return link->data;

  return NULL;
}

static void
open_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  const Opening *opening = task_data;
  GError *error = NULL;
  SpDocument *document = sp_sweep_open_row (opening->sweep, opening->row, cancellable, &error);

  sp_job_return_document (task, document, error);
}

/* Always in a new window, as the next sweep is of this one's document. */
static void
opened_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SpWindow *self = SP_WINDOW (source);
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  g_autoptr (GError) error = NULL;
  g_autoptr (SpDocument) document = g_task_propagate_pointer (G_TASK (result), &error);

  if (application != NULL && document == NULL)
    sp_window_show_error (self, _ ("Could Not Open the Combination"), error);
  else if (application != NULL)
    sp_window_show_session (sp_window_new (application, self->settings),
                            sp_file_session_new (document, NULL));
}

static void
chosen_cb (SpSweepDialog *dialog, guint row, SpWindow *self)
{
  g_autoptr (GTask) task = sp_jobs_add (self->jobs, _ ("Opening the combination"), opened_cb);
  Opening *opening = g_new (Opening, 1);

  *opening = (Opening){ g_object_ref (sp_sweep_dialog_get_sweep (dialog)), row };
  g_task_set_task_data (task, opening, (GDestroyNotify) opening_free);
  g_task_run_in_thread (task, open_in_thread);
}

static void
table_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  sp_window_export_sweep (self, sp_sweep_dialog_get_sweep (find_dialog (self)), FALSE, file);
}

static void
plot_chosen (SpWindow *self, GFile *file, const SpFileRequest *request)
{
  sp_window_export_sweep (self, sp_sweep_dialog_get_sweep (find_dialog (self)), TRUE, file);
}

static void
save_cb (SpWindow *self, gboolean is_plot)
{
  sp_window_choose_file (
      self,
      &(SpFileRequest){ is_plot ? _ ("Save the Plot as SVG, PNG or PDF") : _ ("Export as CSV"),
                        GTK_FILE_CHOOSER_ACTION_SAVE, .chosen = is_plot ? plot_chosen : table_chosen },
      is_plot ? ".sweep.svg" : ".sweep.csv");
}

static void
sweep_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SpWindow *self = SP_WINDOW (widget);
  SpSweepDialog *dialog = find_dialog (self);
  g_autofree char *name = sp_file_session_dup_name (self->session);

  if (dialog != NULL && sp_sweep_dialog_get_document (dialog) != self->document)
    gtk_window_destroy (GTK_WINDOW (g_steal_pointer (&dialog)));

  if (dialog == NULL)
    {
      dialog = sp_sweep_dialog_new (GTK_WINDOW (self), self->document, name);
      g_signal_connect_object (dialog, "chosen", G_CALLBACK (chosen_cb), self, G_CONNECT_DEFAULT);
      g_signal_connect_object (dialog, "save", G_CALLBACK (save_cb), self, G_CONNECT_SWAPPED);
    }

  gtk_window_present (GTK_WINDOW (dialog));
}

void
sp_window_install_sweep_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.sweep", NULL, sweep_action);
}
