#include "model/cost/sp-traffic.h"

/* Routes the flows of a phase one after another, and then its collectives. */
typedef struct
{
  const SpPlacement *placement;
  guint phase;
  guint next;
  SpShare current;
} Walk;

static gboolean
is_in_phase (const Walk *walk, guint32 phase_number)
{
  return walk->phase == SP_ALL_PHASES
         || g_array_index (walk->placement->workload->phases, guint32, walk->phase) == phase_number;
}

static gboolean
route_next (Walk *walk, SpRoute *route)
{
  const SpWorkload *workload = walk->placement->workload;
  guint n_flows = workload->stated.flows->len;

  while (walk->next < n_flows && !is_in_phase (walk, sp_workload_flow (workload, walk->next)->phase))
    walk->next++;

  if (walk->next < n_flows)
    {
      walk->current = (SpShare){ .index = walk->next++ };
      sp_route_flow (route, walk->placement, sp_workload_flow (workload, walk->current.index));
      return TRUE;
    }

  while (walk->next - n_flows < workload->stated.collectives->len
         && !is_in_phase (walk, sp_workload_collective (workload, walk->next - n_flows)->phase))
    walk->next++;

  if (walk->next - n_flows == workload->stated.collectives->len)
    return FALSE;

  walk->current = (SpShare){ .index = walk->next++ - n_flows, .is_collective = TRUE };
  sp_route_collective (route, walk->placement,
                       &g_array_index (workload->stated.collectives, SpCollective, walk->current.index));
  return TRUE;
}

static int
compare_shares (gconstpointer a, gconstpointer b)
{
  const SpShare *left = a;
  const SpShare *right = b;

  return (left->bytes < right->bytes) - (left->bytes > right->bytes);
}

/* The same for two flows with one destination each exactly if they join the same tasks, banks or tiles. */
static GBytes *
identify_ends (const SpWorkload *workload, const SpFlow *flow)
{
  SpEndpoint ends[] = { flow->from, *sp_workload_destinations (workload, flow) };

  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    if (ends[i].kind == SP_ENDPOINT_MEMORY)
      ends[i].port = 0;

  return g_bytes_new (ends, sizeof ends);
}

/* @positions has, by their ends, where the shares are in @shares, counted from 1. */
static void
add_share (GArray *shares, GHashTable *positions, const SpWorkload *workload, SpShare share)
{
  const SpFlow *flow = share.is_collective ? NULL : sp_workload_flow (workload, share.index);
  g_autoptr (GBytes) ends = flow != NULL && flow->n_destinations == 1 ? identify_ends (workload, flow) : NULL;
  guint position = ends != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (positions, ends)) : 0;

  if (position > 0)
    {
      g_array_index (shares, SpShare, position - 1).bytes += share.bytes;
      g_array_index (shares, SpShare, position - 1).count++;
      return;
    }

  share.count = 1;
  g_array_append_val (shares, share);
  if (ends != NULL)
    g_hash_table_insert (positions, g_steal_pointer (&ends), GUINT_TO_POINTER (shares->len));
}

GArray *
sp_traffic_find_shares (const SpPlacement *placement, guint phase, guint32 resource)
{
  g_autoptr (SpRoute) route = sp_route_new ();
  g_autoptr (GHashTable) positions
      = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  GArray *shares = g_array_new (FALSE, FALSE, sizeof (SpShare));
  Walk walk = { placement, phase };

  while (route_next (&walk, route))
    {
      walk.current.bytes = sp_route_get_load (route, resource);
      walk.current.is_multicast
          = (route->traffic & SP_TRAFFIC_MULTICAST) != 0
            && (route->faults & 1U << SP_FAULT_BROKEN_MULTICAST) == 0
            && sp_target_get_transport (placement->target) == SP_INTERCONNECT_MULTICAST_RECT;
      if (walk.current.bytes > 0)
        add_share (shares, positions, placement->workload, walk.current);
    }

  g_array_sort (shares, compare_shares);
  return shares;
}

gboolean
sp_traffic_find_foremost (const SpPlacement *placement, guint phase, guint32 resource, SpShare *share)
{
  g_autoptr (SpRoute) route = sp_route_new ();
  Walk walk = { placement, phase };
  double most = -1;

  while (route_next (&walk, route))
    {
      double measure
          = resource != SP_NO_RESOURCE ? (double) sp_route_get_load (route, resource) : route->latency;

      if (measure > most)
        *share = walk.current;
      most = MAX (most, measure);
    }

  return most >= 0;
}

guint64 *
sp_traffic_count_loads (const SpPlacement *placement, guint phase, SpTraffic kinds)
{
  g_autoptr (SpRoute) route = sp_route_new ();
  guint64 *loads = g_new0 (guint64, placement->target->resources.count);
  Walk walk = { placement, phase };

  while (route_next (&walk, route))
    for (guint r = 0; (route->traffic & kinds) != 0 && r < route->n_runs; r++)
      for (guint32 i = 0; i < route->runs[r].count; i++)
        loads[route->runs[r].first + i] += route->runs[r].bytes;

  return loads;
}

static gboolean
is_task (SpEndpoint endpoint, SpTaskId task)
{
  return endpoint.kind == SP_ENDPOINT_TASK && endpoint.index == task;
}

void
sp_traffic_of_task (const SpWorkload *workload, SpTaskId task, guint64 *sent, guint64 *received)
{
  guint n_flows;
  const guint32 *flows = sp_task_index_get (&workload->flows_of, task, &n_flows);

  *sent = 0;
  *received = 0;
  for (guint i = 0; i < n_flows; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, flows[i]);
      gboolean sends = is_task (flow->from, task);
      gboolean receives = !sends;

      for (guint d = 0; !receives && d < flow->n_destinations; d++)
        receives = is_task (sp_workload_destinations (workload, flow)[d], task);

      *sent += sends ? flow->bytes : 0;
      *received += receives ? flow->bytes : 0;
    }
}

guint64
sp_traffic_sum_distances (const SpPlacement *placement)
{
  const SpWorkload *workload = placement->workload;
  guint64 sum = 0;

  for (guint i = 0; i < workload->stated.flows->len; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);
      const SpEndpoint *to = sp_workload_destinations (workload, flow);
      guint farthest = 0;

      if (flow->bytes == 0 || flow->from.kind != SP_ENDPOINT_TASK || to->kind != SP_ENDPOINT_TASK)
        continue;

      for (guint d = 0; d < flow->n_destinations; d++)
        farthest = MAX (farthest,
                        sp_site_distance (placement->sites[flow->from.index], placement->sites[to[d].index]));
      sum += farthest;
    }

  return sum;
}
