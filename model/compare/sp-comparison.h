/* Two states side by side. Tasks are matched by name. */
#pragma once

#include "model/compare/sp-tensor-moves.h"
#include "model/document/sp-document-private.h"

typedef struct
{
  SpTaskId task; /* in the later workload */
  SpSite from;
  SpSite to;
} SpMoved;

typedef struct
{
  GArray *moved;         /* SpMoved */
  GArray *tensors_moved; /* SpTensorMove */
  GPtrArray *removed;    /* char *: names of tasks */
  GPtrArray *added;
  GPtrArray *problems_gained;
  GPtrArray *problems_lost;
  SpCost before;
  SpCost after;
  double nanoseconds_before; /* the targets may have different clocks */
  double nanoseconds_after;
  SpTokenRates tokens_before;
  SpTokenRates tokens_after;
  gboolean has_traffic; /* on both sides */
  gboolean target_differs;
  gboolean workload_differs;
  gboolean pins_differ;
} SpComparison;

SpComparison *sp_comparison_new (SpDocument *before, SpDocument *after);
void sp_comparison_free (SpComparison *self);

/* In anything but the remarks. */
gboolean sp_comparison_differs (const SpComparison *self);

/* Whether both costs count the same share of the traffic, so that a lower figure is a saving. */
gboolean sp_comparison_is_fair (const SpComparison *self);

/* Only the SpMoveds, which is quick enough to follow a drag. */
GArray *sp_comparison_find_moved (const SpPlacement *before, const SpPlacement *after);

/* Whether a resource index means the same on both, so that loads can be compared. */
gboolean sp_comparison_resources_match (const SpTarget *a, const SpTarget *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpComparison, sp_comparison_free)
