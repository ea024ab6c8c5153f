#include "model/document/sp-origin.h"

SpOrigin *
sp_origin_ref (SpOrigin *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
sp_origin_unref (SpOrigin *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) self->klass->clear);
}
