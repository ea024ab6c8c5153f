/* The work that a window has on other threads. A job that lasts long enough to notice gets a row with its
 * progress and a button that cancels it. */
#pragma once

#include <adwaita.h>

#include "model/base/sp-progress.h"
#include "model/include/sp-document.h"

#define SP_TYPE_JOBS (sp_jobs_get_type ())

G_DECLARE_FINAL_TYPE (SpJobs, sp_jobs, SP, JOBS, GtkBox)

/* A task to run with g_task_run_in_thread(). Its source object is the window, and it has a cancellable. */
GTask *sp_jobs_add (SpJobs *self, const char *title, GAsyncReadyCallback done);

/* For the task's thread to report to. */
SpProgress *sp_job_get_progress (GTask *task);

/* Ends the task with @document, or with @error if that is NULL; it takes either. */
void sp_job_return_document (GTask *task, SpDocument *document, GError *error);

void sp_jobs_cancel_all (SpJobs *self);
