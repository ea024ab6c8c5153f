#include "widgets/sp-focus.h"

#include <glib/gi18n.h>

static const SpCollective *
get_collective (const SpWorkload *workload, guint index)
{
  return sp_workload_collective (workload, index);
}

gboolean
sp_focus_exists (SpFocus focus, const SpPlacement *placement)
{
  switch (focus.kind)
    {
    case SP_FOCUS_FLOW:
      return focus.index < sp_workload_get_n_flows (sp_placement_get_workload (placement));
    case SP_FOCUS_COLLECTIVE:
      return focus.index < sp_workload_get_n_collectives (sp_placement_get_workload (placement));
    case SP_FOCUS_RESOURCE:
      return focus.index < sp_target_get_resources (sp_placement_get_target (placement))->count;
    default:
      return FALSE;
    }
}

gboolean
sp_focus_get_chip_link (SpFocus focus, const SpTarget *target, guint *link)
{
  if (focus.kind != SP_FOCUS_RESOURCE || focus.index < sp_target_get_resources (target)->first_cable)
    return FALSE;

  *link = sp_resource_decode (target, focus.index).index;
  return TRUE;
}

static void
append_flow_tasks (const SpWorkload *workload, const SpFlow *flow, GArray *tasks)
{
  const SpEndpoint *destinations = sp_workload_destinations (workload, flow);

  if (flow->from.kind == SP_ENDPOINT_TASK)
    g_array_append_val (tasks, flow->from.index);

  for (guint i = 0; i < flow->n_destinations; i++)
    if (destinations[i].kind == SP_ENDPOINT_TASK)
      g_array_append_val (tasks, destinations[i].index);
}

void
sp_focus_append_tasks (SpFocus focus, const SpWorkload *workload, GArray *tasks)
{
  if (focus.kind == SP_FOCUS_COLLECTIVE)
    {
      SpMembers members = get_collective (workload, focus.index)->members;

      g_array_append_vals (tasks, sp_workload_members (workload, members), members.count);
    }
  else
    append_flow_tasks (workload, sp_workload_flow (workload, focus.index), tasks);
}

SpFocus
sp_focus_from_share (const SpShare *share)
{
  return (SpFocus){ share->is_collective ? SP_FOCUS_COLLECTIVE : SP_FOCUS_FLOW, share->index };
}

GArray *
sp_focus_list_tasks (SpFocus focus, const SpPlacement *placement, guint phase)
{
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  if (focus.kind == SP_FOCUS_RESOURCE)
    {
      g_autoptr (GArray) shares = sp_traffic_find_shares (placement, phase, focus.index);

      for (guint i = 0; i < shares->len; i++)
        sp_focus_append_tasks (sp_focus_from_share (&g_array_index (shares, SpShare, i)),
                               sp_placement_get_workload (placement), tasks);
    }
  else if (focus.kind != SP_FOCUS_NONE)
    sp_focus_append_tasks (focus, sp_placement_get_workload (placement), tasks);

  return tasks;
}

void
sp_focus_route (SpFocus focus, const SpPlacement *placement, SpRoute *route)
{
  if (focus.kind == SP_FOCUS_COLLECTIVE)
    sp_route_collective (route, placement,
                         get_collective (sp_placement_get_workload (placement), focus.index));
  else
    sp_route_flow (route, placement, sp_workload_flow (sp_placement_get_workload (placement), focus.index));
}

char *
sp_focus_describe (SpFocus focus, const SpPlacement *placement)
{
  const SpWorkload *workload = sp_placement_get_workload (placement);
  const char *name;

  if (focus.kind == SP_FOCUS_RESOURCE)
    return sp_resource_describe (sp_placement_get_target (placement), focus.index);

  if (focus.kind == SP_FOCUS_FLOW)
    return sp_workload_describe_flow_by_titles (workload, sp_workload_flow (workload, focus.index));

  name = get_collective (workload, focus.index)->name;
  return name != NULL ? g_strdup (name) : g_strdup_printf (_ ("Collective %u"), focus.index + 1);
}

static SpFocus
find_longest_route (SpFocusKind kind, const SpPlacement *placement, guint phase)
{
  const SpWorkload *workload = sp_placement_get_workload (placement);
  g_autoptr (SpRoute) route = sp_route_new ();
  SpFocus longest = { SP_FOCUS_NONE };
  double latency = -1;

  for (SpFocus each = { kind, 0 }; sp_focus_exists (each, placement); each.index++)
    {
      if ((kind == SP_FOCUS_FLOW ? sp_workload_flow (workload, each.index)->phase
                                 : get_collective (workload, each.index)->phase)
          != sp_workload_get_phase (workload, phase))
        continue;

      sp_focus_route (each, placement, route);
      if (route->latency > latency)
        {
          latency = route->latency;
          longest = each;
        }
    }

  return longest;
}

SpFocus
sp_focus_from_bottleneck (const SpBottleneck *bottleneck, const SpPlacement *placement)
{
  switch (bottleneck->limit)
    {
    case SP_LIMIT_RESOURCE:
      return (SpFocus){ SP_FOCUS_RESOURCE, bottleneck->resource };
    case SP_LIMIT_LATENCY:
      return find_longest_route (SP_FOCUS_FLOW, placement, bottleneck->phase);
    case SP_LIMIT_COLLECTIVES:
      return find_longest_route (SP_FOCUS_COLLECTIVE, placement, bottleneck->phase);
    default:
      return (SpFocus){ SP_FOCUS_NONE };
    }
}
