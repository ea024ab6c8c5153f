/* Which way data goes between chips. Switches count as chips here, and failed cables are left out. */
#pragma once

#include "model/target/sp-target-private.h"

#define SP_NO_CHIP G_MAXUINT16
#define SP_NO_PATH G_MAXUINT16

SpChipGraph *sp_chip_graph_new (const SpTarget *target);
void sp_chip_graph_free (SpChipGraph *self);

/* The neighbour of @from on a shortest path to another chip @to, or SP_NO_CHIP. Of several it is the first in
 * dimension order if the target routes so, and otherwise the lowest-numbered. */
SpChipId sp_chip_graph_next (const SpChipGraph *self, SpChipId from, SpChipId to);

/* The cables on a shortest path, or SP_NO_PATH. */
guint sp_chip_graph_get_distance (const SpChipGraph *self, SpChipId from, SpChipId to);

/* Whether the way between two chips passes nothing but switches. */
gboolean sp_chip_graph_are_neighbours (const SpChipGraph *self, SpChipId from, SpChipId to);

guint sp_chip_graph_count_chips (const SpChipGraph *self);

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

/* All cables from a chip, by ascending neighbour. */
const SpCable *sp_chip_graph_get_all_cables (const SpChipGraph *self, SpChipId from, guint *n_cables);

typedef enum
{
  SP_TOUR_LINE,
  SP_TOUR_RING,   /* the last chip leads back to the first */
  SP_TOUR_CLIQUE, /* a ring in any order: all are neighbours */
} SpTourShape;

/* Puts @chips, which ascend, in the order of a ring of neighbours, or else of a line of them, or else of a
 * short tour. The result is remembered, and any thread may ask. */
SpTourShape sp_chip_graph_order_tour (SpChipGraph *self, SpChipId *chips, guint n_chips);
