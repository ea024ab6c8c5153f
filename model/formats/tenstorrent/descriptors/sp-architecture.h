/* What Tenstorrent's files leave unsaid about each kind of chip. */
#pragma once

#include "model/target/sp-target-private.h"

typedef struct
{
  const char *name; /* of the built-in target; every spelling in a descriptor starts with it */
  guint grid_width;
  gboolean harvests_rows; /* otherwise columns */
  double cable_bytes_per_cycle;
  double cable_latency_cycles;
  const char *machines; /* matches the names of its cards and clusters */
} SpArchitecture;

/* In any letter case; NULL if there is no built-in target for it. */
const SpArchitecture *sp_architecture_find (const char *name);

/* The same for the name of a machine, such as "T3K" or "P150_X2". */
const SpArchitecture *sp_architecture_of_machine (const char *name);

/* Each in turn; NULL past the last. */
const SpArchitecture *sp_architecture_get (guint index);

/* The architecture with the grid of @target, or else Wormhole. */
const SpArchitecture *sp_architecture_of_target (const SpTarget *target);

/* The built-in target of one unharvested chip. */
SpTarget *sp_architecture_load_chip (const SpArchitecture *self);

/* A reference to @target, or the Wormhole chip if it is NULL. */
SpTarget *sp_architecture_target_or_default (SpTarget *target);

/* A draft of @n_chips unlinked, unharvested chips like those of @target. */
SpTargetDraft *sp_architecture_new_cluster (const SpTarget *target, guint n_chips, const char *name);

/* One end of an Ethernet cable. */
typedef struct
{
  SpChipId chip;
  SpRouter port;
} SpCableEnd;

SpChipLink sp_architecture_make_cable (const SpArchitecture *self, SpCableEnd near, SpCableEnd far);

/* FALSE if the chips of @target have no such channel. */
gboolean sp_target_find_ethernet_tile (const SpTargetDraft *target, guint channel, SpRouter *tile);

/* The sentence that an export from a recording on @target must carry. */
char *sp_architecture_state_harvesting (const SpTarget *target);
