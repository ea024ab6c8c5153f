#pragma once

#include "model/formats/tenstorrent/descriptors/sp-architecture.h"
#include "model/io/sp-yaml.h"

/* Each gives a draft, or NULL; either way @yaml may have failed. */
SpTargetDraft *sp_cluster_descriptor_read (SpYaml *yaml, const char *name, GPtrArray *notices);
SpTargetDraft *sp_soc_descriptor_read (SpYaml *yaml, const char *name, GPtrArray *notices);

/* Where a cluster descriptor says that a chip is. */
typedef struct
{
  int x;
  int y;
  int rack;
  int shelf;
} SpChipAddress;

/* Sets the chip positions of a cabled draft, unless two chips would share one. */
void sp_cluster_position_chips (SpTargetDraft *draft, const SpChipAddress *addresses);
