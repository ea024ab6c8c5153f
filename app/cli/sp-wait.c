#include "sp-wait.h"

#include <glib-unix.h>
#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

static gboolean
interrupt (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

SpWait
sp_wait_begin (void)
{
  GCancellable *cancellable = g_cancellable_new ();

  return (SpWait){ cancellable, g_unix_signal_add (SIGINT, interrupt, cancellable) };
}

static void
show_line (const char *line)
{
  if (isatty (STDERR_FILENO))
    {
      fprintf (stderr, CLEAR_LINE "%s", line);
      fflush (stderr);
    }
}

void
sp_wait_show_progress (SpResult *status, gpointer data)
{
  g_main_context_iteration (NULL, FALSE);
  show_line (sp_result_get_text (status));
}

gboolean
sp_wait_end (SpWait *self)
{
  gboolean was_interrupted = g_cancellable_is_cancelled (self->cancellable);

  show_line ("");
  g_source_remove (self->interrupter);
  g_object_unref (self->cancellable);
  return was_interrupted;
}
