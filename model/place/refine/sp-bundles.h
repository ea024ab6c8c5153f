/* Sets of tasks that are worth moving as one: multicasts, matmuls, collectives, the lines of a format's
 * constraints, named groups, and the blocks that overlapping multicasts and lines form. */
#pragma once

#include "model/place/search/sp-mobility.h"

/* Larger sets take too long to cost for what a blind move of them is likely to gain. */
#define SP_MAX_BUNDLE 4096

typedef struct
{
  SpMembers members; /* a span of SpBundles.tasks, in the order in which a rectangle is to take them */
  guint width;       /* of the rectangle that it was made for, or 0 */
  const char *group; /* if it is one chip's part of a group that a rule keeps together */
} SpBundle;

typedef struct
{
  GArray *bundles; /* SpBundle: of two or more tasks, all movable */
  GArray *tasks;   /* SpTaskId */
} SpBundles;

SpBundles *sp_bundles_new (const SpMobility *mobility);
void sp_bundles_free (SpBundles *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpBundles, sp_bundles_free)
