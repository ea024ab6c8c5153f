/* The regular ways to link chips: telling which one a machine has, and laying its cables. */
#pragma once

#include "model/target/sp-target-draft.h"

typedef enum
{
  SP_TOPOLOGY_LINE,
  SP_TOPOLOGY_RING,
  SP_TOPOLOGY_GRID,
  SP_TOPOLOGY_TORUS,
  SP_TOPOLOGY_FULLY_CONNECTED,
  SP_TOPOLOGY_SWITCHED,
  SP_TOPOLOGY_OTHER, /* only as a result of sp_wiring_guess() */
} SpTopology;

/* Untranslated, and ending with NULL. */
extern const char *const sp_topology_names[];

typedef struct
{
  SpTopology topology;
  guint n_chips;
  guint
      columns; /* of a grid or a torus, whose last row may be short; 0 for the squarest, with no positions */
} SpWiring;

/* The first wiring that links the same pairs of chips, taken by their positions or else by their ids. */
SpWiring sp_wiring_guess (const SpTargetDraft *draft);

/* Chips in a row. */
guint sp_wiring_count_columns (SpWiring wiring);

/* Replaces the chips' count, positions and cables; ids run row by row. Every pair takes the number, rate and
 * latency of the first old pair's cables. */
void sp_wiring_replace (SpTargetDraft *draft, SpWiring wiring);

/* Changes the count of chips, or whether a line or a grid wraps, and as little else as that allows: cables
 * and positions stay. A machine of no regular wiring loses chips with their cables, or gains them in a line.
 */
void sp_wiring_adjust (SpTargetDraft *draft, guint n_chips, SpTopology topology);

/* How many cables join the first linked pair. Setting it changes every pair that has as many. */
guint sp_wiring_count_parallel (const SpTargetDraft *draft);
void sp_wiring_set_parallel (SpTargetDraft *draft, guint n_cables);

/* The same for both orders of a link's ends, and never 0. */
static inline guint
sp_chip_pair_key (guint a, guint b)
{
  return MIN (a, b) << 16 | MAX (a, b);
}
