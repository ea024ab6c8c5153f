/* The work that a window has on other threads. A job that lasts long enough to notice gets a row with its
 * progress and a button that cancels it. */
#pragma once

#include <adwaita.h>

#include "app/files/sp-job.h"

#define SP_TYPE_JOBS (sp_jobs_get_type ())

G_DECLARE_FINAL_TYPE (SpJobs, sp_jobs, SP, JOBS, GtkBox)

/* Shows a job of sp-job.h until it completes. */
void sp_jobs_watch (SpJobs *self, GTask *task);

/* A new job, already watched, whose source object is the window. */
GTask *sp_jobs_add (SpJobs *self, const char *title, GAsyncReadyCallback done);

void sp_jobs_cancel_all (SpJobs *self);
