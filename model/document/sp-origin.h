/* What a document keeps of a file that it can hand back in the file's own format. An origin is immutable,
 * allocated with g_atomic_rc_box_new0(), and starts with an SpOrigin. */
#pragma once

#include <gio/gio.h>

#include "model/include/sp-document.h"
#include "model/placement/sp-problem-private.h"

typedef struct _SpOrigin SpOrigin;

typedef struct
{
  SpFormat format; /* whose writer hands the file back */

  /* Adds the problems that only the format knows of. */
  void (*check) (const SpOrigin *self, const SpPlacement *placement, GPtrArray *problems);
  /* FALSE, with SP_ERROR_REFUSED, if the format cannot express @placement at all. */
  gboolean (*accepts) (const SpOrigin *self, const SpPlacement *placement, GError **error);
  gboolean (*write_placement) (const SpOrigin *self,
                               const SpPlacement *placement,
                               GOutputStream *stream,
                               GCancellable *cancellable,
                               GError **error);
  void (*clear) (SpOrigin *self);
} SpOriginClass;

struct _SpOrigin
{
  const SpOriginClass *klass;
};

SpOrigin *sp_origin_ref (SpOrigin *self);
void sp_origin_unref (SpOrigin *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpOrigin, sp_origin_unref)
