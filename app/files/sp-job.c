#include "app/files/sp-job.h"

GTask *
sp_job_new (GObject *source, const char *title, GAsyncReadyCallback done)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GTask *task = g_task_new (source, cancellable, done, NULL);

  g_object_set_data_full (G_OBJECT (task), "sp-title", g_strdup (title), g_free);
  g_object_set_data_full (G_OBJECT (task), "sp-progress", g_new0 (SpProgress, 1), g_free);
  return task;
}

const char *
sp_job_get_title (GTask *task)
{
  return g_object_get_data (G_OBJECT (task), "sp-title");
}

SpProgress *
sp_job_get_progress (GTask *task)
{
  return g_object_get_data (G_OBJECT (task), "sp-progress");
}

void
sp_job_return_document (GTask *task, SpDocument *document, GError *error)
{
  if (document == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  /* The first cost routes every flow, which is no work for the main loop. */
  sp_document_get_cost (document);
  g_task_return_pointer (task, document, g_object_unref);
}
