#pragma once

#include "sp-site.h"

G_BEGIN_DECLS

/**
 * SpTarget:
 *
 * A machine: its chips, their meshes, memories and chip links. Immutable.
 */
typedef struct _SpTarget SpTarget;

#define SP_TYPE_TARGET (sp_target_get_type ())

GType sp_target_get_type (void);
SpTarget *sp_target_load (const char *name, GError **error);
SpTarget *sp_target_ref (SpTarget *self);
void sp_target_unref (SpTarget *self);
const char *sp_target_get_name (const SpTarget *self);
guint sp_target_get_n_chips (const SpTarget *self);
void sp_target_get_mesh (const SpTarget *self, SpChipId chip, guint *width, guint *height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpTarget, sp_target_unref)

G_END_DECLS
