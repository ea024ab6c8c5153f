#include "model/base/sp-graphviz-lock.h"

#include <glib.h>

static GMutex mutex;

void
sp_graphviz_lock (void)
{
  g_mutex_lock (&mutex);
}

void
sp_graphviz_unlock (void)
{
  g_mutex_unlock (&mutex);
}
