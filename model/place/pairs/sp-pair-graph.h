/* The workload as bytes between pairs of nodes. The first nodes are the tasks; the rest are anchors, the
 * memories and fixed tiles that tasks talk to. */
#pragma once

#include "model/place/pairs/sp-distances.h"
#include "model/placement/sp-placement.h"

typedef struct
{
  guint32 node;
  float out; /* bytes that pay the distance from the task to the node */
  float in;  /* bytes that pay the distance back */
} SpPair;

typedef struct
{
  guint n_tasks;
  GArray *anchors; /* SpLocation */
  guint32 *starts; /* into pairs, for each task and one more */
  SpPair *pairs;
  gboolean is_exact; /* bytes times distances is the byte-hops objective itself, not a likeness of it */
} SpPairGraph;

/* @is_stencil is as in SpMobility. */
SpPairGraph *sp_pair_graph_new (const SpPlacement *placement, gboolean is_stencil);
void sp_pair_graph_free (SpPairGraph *self);

static inline const SpPair *
sp_pair_graph_get (const SpPairGraph *self, SpTaskId task, guint *n_pairs)
{
  *n_pairs = self->starts[task + 1] - self->starts[task];
  return self->pairs + self->starts[task];
}
