#include "app/parts/sp-jobs.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 150

struct _SpJobs
{
  GtkBox parent_instance;

  GPtrArray *tasks; /* GTask; each leaves when it completes */
};

G_DEFINE_FINAL_TYPE (SpJobs, sp_jobs, GTK_TYPE_BOX)

typedef struct
{
  SpProgress *progress;
  GtkWidget *row;
  GtkProgressBar *bar;
  guint poll_source;
} Job;

static Job *
get_job (GTask *task)
{
  return g_object_get_data (G_OBJECT (task), "sp-job");
}

static gboolean
poll_cb (gpointer user_data)
{
  Job *job = user_data;
  double fraction = sp_progress_get (job->progress);

  if (fraction > 0)
    gtk_progress_bar_set_fraction (job->bar, fraction);
  else
    gtk_progress_bar_pulse (job->bar);

  gtk_widget_show (job->row);
  return G_SOURCE_CONTINUE;
}

static void
remove_task (SpJobs *self, GTask *task)
{
  Job *job = get_job (task);

  g_signal_handlers_disconnect_by_data (task, self);
  g_clear_handle_id (&job->poll_source, g_source_remove);
  gtk_box_remove (GTK_BOX (self), job->row);
  g_ptr_array_remove (self->tasks, task);
}

static void
completed_cb (GTask *task, GParamSpec *pspec, SpJobs *self)
{
  remove_task (self, task);
}

/* A large job can take a second or two to free what it has read. */
static void
cancel_cb (GtkButton *button, GCancellable *cancellable)
{
  gtk_button_set_label (button, _ ("Cancelling…"));
  gtk_widget_set_sensitive (GTK_WIDGET (button), FALSE);
  g_cancellable_cancel (cancellable);
}

static void
build_row (Job *job, const char *title, GCancellable *cancellable)
{
  GtkWidget *label = gtk_label_new (title);
  GtkWidget *button = gtk_button_new_with_label (_ ("Cancel"));

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_MIDDLE);
  g_signal_connect_object (button, "clicked", G_CALLBACK (cancel_cb), cancellable, G_CONNECT_DEFAULT);

  job->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (job->bar), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);

  job->row = g_object_new (GTK_TYPE_BOX, "spacing", 12, "visible", FALSE, NULL);
  gtk_box_append (GTK_BOX (job->row), label);
  gtk_box_append (GTK_BOX (job->row), GTK_WIDGET (job->bar));
  gtk_box_append (GTK_BOX (job->row), button);
}

void
sp_jobs_watch (SpJobs *self, GTask *task)
{
  Job *job = g_new0 (Job, 1);

  job->progress = sp_job_get_progress (task);
  build_row (job, sp_job_get_title (task), g_task_get_cancellable (task));
  gtk_box_append (GTK_BOX (self), job->row);
  job->poll_source = g_timeout_add (POLL_MILLISECONDS, poll_cb, job);

  g_object_set_data_full (G_OBJECT (task), "sp-job", job, g_free);
  g_signal_connect (task, "notify::completed", G_CALLBACK (completed_cb), self);
  g_ptr_array_add (self->tasks, g_object_ref (task));
}

GTask *
sp_jobs_add (SpJobs *self, const char *title, GAsyncReadyCallback done)
{
  GTask *task = sp_job_new (G_OBJECT (gtk_widget_get_root (GTK_WIDGET (self))), title, done);

  sp_jobs_watch (self, task);
  return task;
}

void
sp_jobs_cancel_all (SpJobs *self)
{
  while (self->tasks->len > 0)
    {
      GTask *task = g_ptr_array_index (self->tasks, 0);

      g_cancellable_cancel (g_task_get_cancellable (task));
      remove_task (self, task);
    }
}

static void
sp_jobs_finalize (GObject *object)
{
  g_ptr_array_unref (SP_JOBS (object)->tasks);

  G_OBJECT_CLASS (sp_jobs_parent_class)->finalize (object);
}

static void
sp_jobs_class_init (SpJobsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sp_jobs_finalize;

  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "jobs");
}

static void
sp_jobs_init (SpJobs *self)
{
  self->tasks = g_ptr_array_new_with_free_func (g_object_unref);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}
