/* The cores of each group on each chip, for the exports that write them as ranges. */
#pragma once

#include "model/placement/sp-placement.h"

typedef struct
{
  SpSite start;
  SpSite end; /* included */
} SpCoreRange;

typedef struct
{
  const char *group; /* or NULL */
  SpChipId chip;
  GArray *tasks;  /* SpTaskId, in their order */
  guint n_cores;  /* a site that holds several of them is one */
  GArray *ranges; /* SpCoreRange: walked in turn, they meet the cores in the tasks' order */
  gboolean by_columns;
} SpCoreSet;

/* SpCoreSets, by group as they first appear and then by chip. */
GArray *sp_core_sets_list (const SpPlacement *placement);

/* As ttnn spells it. */
static inline const char *
sp_core_set_get_orientation (const SpCoreSet *self)
{
  return self->by_columns ? "COL_MAJOR" : "ROW_MAJOR";
}
