/* Changes to a draft that must keep several of its fields consistent. */
#pragma once

#include "model/target/sp-target-draft.h"
#include "model/target/sp-target-private.h"

typedef enum
{
  SP_TOPOLOGY_LINE,
  SP_TOPOLOGY_RING,
  SP_TOPOLOGY_GRID,
  SP_TOPOLOGY_TORUS,
  SP_TOPOLOGY_FULLY_CONNECTED,
  SP_TOPOLOGY_SWITCHED,
  SP_TOPOLOGY_OTHER, /* only as a result of sp_target_guess_topology() */
} SpTopology;

/* Chips are numbered row by row. */
typedef struct
{
  SpTopology topology;
  guint n_chips;
  guint columns; /* of a grid or a torus; 0 for the squarest */
} SpWiring;

/* The sealed target of a shorthand such as mesh:WxH:torus:AxB. */
SpTarget *sp_target_new_wired (guint width, guint height, SpWiring wiring, GError **error);

/* Replaces the chips and their cables. New pairs take the number, rate and latency of the first old pair's
 * cables, and new chips the harvesting of the first chip. */
gboolean sp_target_draft_set_chips (SpTargetDraft *draft, guint n_chips, SpTopology topology, GError **error);

/* The first topology that links the same pairs of chips as @self. */
SpTopology sp_target_guess_topology (const SpTarget *self);

/* These give every chip so many columns or rows of sites, none of them harvested. The other axis is left
 * alone, and fixed tiles and ports stay on the grid. */
gboolean sp_target_draft_set_width (SpTargetDraft *draft, guint width, GError **error);
gboolean sp_target_draft_set_height (SpTargetDraft *draft, guint height, GError **error);
