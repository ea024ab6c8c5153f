/* Long work in the library: its progress on a terminal, and Ctrl+C. */
#pragma once

#include <siteplan.h>

typedef struct
{
  GCancellable *cancellable;
  guint interrupter;
} SpWait;

SpWait sp_wait_begin (void);

/* An SpProgressFunc. It is also what notices Ctrl+C. */
void sp_wait_show_progress (SpResult *status, gpointer data);

/* Returns whether the work was interrupted. */
gboolean sp_wait_end (SpWait *self);
