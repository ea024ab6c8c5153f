/* A result is filled in by the call that makes it. */
#pragma once

#include "model/include/sp-result.h"
#include "model/io/sp-json-writer.h"

struct _SpResult
{
  SpJsonWriter *json;
  GString *text;
  GPtrArray *notes; /* char *, ending with NULL */
  GObject *subject; /* what a picture of it is drawn from, or NULL */
};

SpResult *sp_result_new (void);
void sp_result_note (SpResult *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Runs @work on @job. With a @progress it does so on another thread, and meanwhile reports what @describe
 * gives. */
void sp_work_and_report (GThreadFunc work,
                         SpResult *(*describe) (gpointer job),
                         gpointer job,
                         SpProgressFunc progress,
                         gpointer user_data);
