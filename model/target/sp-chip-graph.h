/* Which way data goes between chips. */
#pragma once

#include "model/target/sp-target-private.h"

#define SP_NO_CHIP G_MAXUINT16

SpChipGraph *sp_chip_graph_new (const SpTarget *target);
void sp_chip_graph_free (SpChipGraph *self);

/* The lowest-numbered neighbour of @from on a shortest path to another chip @to, or SP_NO_CHIP. */
SpChipId sp_chip_graph_next (const SpChipGraph *self, SpChipId from, SpChipId to);

/* The most chip links that any path crosses. */
guint sp_chip_graph_get_diameter (const SpChipGraph *self);

/* One direction of a chip link. */
typedef struct
{
  SpChipId to;
  guint8 side;  /* the index of the near chip in SpChipLink.chips */
  guint32 link; /* into SpTarget.chip_links */
} SpCable;

/* The cables from a chip to its neighbour, in the order listed. */
const SpCable *
sp_chip_graph_get_cables (const SpChipGraph *self, SpChipId from, SpChipId to, guint *n_cables);
