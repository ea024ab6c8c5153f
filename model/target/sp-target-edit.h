/* Changes to a draft that must keep several of its fields consistent. */
#pragma once

#include "model/target/sp-target-private.h"
#include "model/target/sp-wiring.h"

/* As sp_target_edit(), but named so that it is not taken for the original. */
SpTargetDraft *sp_target_edit_variant (const SpTarget *self);

/* The sealed target of a shorthand such as mesh:WxH:torus:AxB. */
SpTarget *sp_target_new_wired (guint width, guint height, SpWiring wiring, GError **error);

/* The first two replace all cables, and the third keeps those that it can; see sp-wiring.h. New chips take
 * the harvesting of the first. */
gboolean sp_target_draft_set_wiring (SpTargetDraft *draft, SpWiring wiring, GError **error);
gboolean sp_target_draft_set_chips (SpTargetDraft *draft, guint n_chips, SpTopology topology, GError **error);
gboolean sp_target_draft_set_n_chips (SpTargetDraft *draft, guint n_chips, GError **error);

/* These give every chip so many columns or rows of sites, none of them harvested. The other axis is left
 * alone, and fixed tiles and ports stay on the grid. */
gboolean sp_target_draft_set_width (SpTargetDraft *draft, guint width, GError **error);
gboolean sp_target_draft_set_height (SpTargetDraft *draft, guint height, GError **error);
