/* A search for the smallest legal move that contains a drop. Constraints offer it candidates. */
#pragma once

#include "model/placement/sp-placement.h"

typedef struct
{
  const SpPlacement *placement;
  SpPlacement *trial;
  const SpTaskId *twins; /* as from sp_constraints_find_twins() */
  GArray *wanted;        /* SpMove: what was asked for, less the tasks that it only displaced */
  SpSite from;           /* the first wanted move */
  SpSite to;
  GArray *best; /* SpMove, or NULL */
  char *description;
} SpRepair;

/* Takes @candidate, which is of SpMove and may be NULL. @description is as in "the whole row". */
void sp_repair_offer (SpRepair *repair, GArray *candidate, const char *description);

/* Offers @moves, with swaps for what they displace. */
void sp_repair_offer_with_swaps (SpRepair *repair, const GArray *moves, const char *description);

/* Offers to shift @tasks as the first wanted move shifts its task. */
void sp_repair_offer_shift (SpRepair *repair, const GArray *tasks, const char *description);

/* Offers to shift the groups of the wanted tasks: their parts on that chip, all of them, and all that is on
 * that chip. */
void sp_repair_offer_groups (SpRepair *repair);

/* @a for @b and @b for @a. */
static inline guint16
sp_exchange (guint16 value, guint16 a, guint16 b)
{
  if (value == a)
    return b;
  return value == b ? a : value;
}
