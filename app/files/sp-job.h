/* A GTask for another thread, with a title, a measure of its progress and a cancellable. */
#pragma once

#include "model/base/sp-progress.h"
#include "model/include/sp-document.h"

/* To run with g_task_run_in_thread(). */
GTask *sp_job_new (GObject *source, const char *title, GAsyncReadyCallback done);

const char *sp_job_get_title (GTask *task);

/* For the task's thread to report to. */
SpProgress *sp_job_get_progress (GTask *task);

/* Ends the task with @document, or with @error if that is NULL; it takes either. */
void sp_job_return_document (GTask *task, SpDocument *document, GError *error);
