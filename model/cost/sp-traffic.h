/* Questions about who loads what. Each routes the whole workload, so none is for an inner loop. */
#pragma once

#include "model/cost/sp-evaluator.h"

typedef struct
{
  guint32 index; /* of a flow or a collective */
  gboolean is_collective;
  gboolean is_multicast; /* by one transaction; a broken multicast is unicasts */
  guint64 bytes;
  guint count; /* of the flows that it stands for, of which `index` is the first */
} SpShare;

/* The SpShares of what loads @resource, largest first. Flows between the same two ends are one share, since a
 * trace has one for each batch and size. */
GArray *sp_traffic_find_shares (const SpPlacement *placement, guint phase, guint32 resource);

/* The flow or collective that loads @resource most or, for SP_NO_RESOURCE, has the longest latency. */
gboolean
sp_traffic_find_foremost (const SpPlacement *placement, guint phase, guint32 resource, SpShare *share);

/* Bytes by resource, of the traffic of any of @kinds. Free with g_free(). */
guint64 *sp_traffic_count_loads (const SpPlacement *placement, guint phase, SpTraffic kinds);

/* The bytes that @task sends and receives. This one looks at the task's own flows only. */
void sp_traffic_of_task (const SpWorkload *workload, SpTaskId task, guint64 *sent, guint64 *received);

/* Logical steps to the farthest destination, ignoring chips, summed over the flows that carry bytes
 * between tasks: a figure for targets on which distance changes no load. */
guint64 sp_traffic_sum_distances (const SpPlacement *placement);
