/* How far long work has come. The worker sets it and any thread may poll it. */
#pragma once

#include <glib.h>

typedef struct
{
  int thousandths;
} SpProgress;

/* @self may be NULL. */
static inline void
sp_progress_set (SpProgress *self, double fraction)
{
  if (self != NULL)
    g_atomic_int_set (&self->thousandths, (int) (CLAMP (fraction, 0.0, 1.0) * 1000));
}

static inline double
sp_progress_get (SpProgress *self)
{
  return g_atomic_int_get (&self->thousandths) / 1000.0;
}
