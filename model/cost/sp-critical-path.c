#include "model/cost/sp-critical-path.h"

#include "model/cost/sp-traffic.h"

static void
add_task (GArray *tasks, SpTaskId task)
{
  if (task != SP_NO_TASK && (tasks->len == 0 || g_array_index (tasks, SpTaskId, tasks->len - 1) != task))
    g_array_append_val (tasks, task);
}

static void
add_end (GArray *tasks, SpEndpoint end)
{
  add_task (tasks, end.kind == SP_ENDPOINT_TASK ? end.index : SP_NO_TASK);
}

/* A transfer stands for its ends, unless a step on that side of it names one. */
static void
add_transfer (GArray *tasks,
              const SpWorkload *workload,
              SpActivity transfer,
              gboolean is_first,
              gboolean is_last)
{
  if (transfer.kind == SP_ACTIVITY_COLLECTIVE)
    {
      if (is_first && is_last)
        add_task (tasks, *sp_workload_members (workload,
                                               sp_workload_collective (workload, transfer.index)->members));
      return;
    }

  const SpFlow *flow = sp_workload_flow (workload, transfer.index);

  if (is_first)
    add_end (tasks, flow->from);
  if (is_last && !flow->is_carried)
    add_end (tasks, *sp_workload_destinations (workload, flow));
}

static void
add_scheduled (GArray *tasks, const SpSchedule *schedule, const SpWorkload *workload, guint phase)
{
  g_autoptr (GArray) path = sp_schedule_find_critical_path (schedule, phase);

  for (guint i = 0; i < path->len; i++)
    {
      SpActivity activity = schedule->dependencies->activities[g_array_index (path, guint32, i)];

      if (activity.kind == SP_ACTIVITY_STEP)
        add_task (tasks, activity.index);
      else
        add_transfer (tasks, workload, activity, i == 0, i + 1 == path->len);
    }
}

static void
add_concurrent (GArray *tasks, const SpEvaluator *evaluator, guint phase)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  SpBottleneck bottleneck = sp_evaluator_get_bottleneck (evaluator, phase);
  SpShare share;

  if (bottleneck.task != SP_NO_TASK)
    add_task (tasks, bottleneck.task);
  else if (sp_traffic_find_foremost (
               placement, phase, bottleneck.limit == SP_LIMIT_RESOURCE ? bottleneck.resource : SP_NO_RESOURCE,
               &share))
    add_transfer (
        tasks, placement->workload,
        (SpActivity){ share.is_collective ? SP_ACTIVITY_COLLECTIVE : SP_ACTIVITY_FLOW, share.index }, TRUE,
        TRUE);
}

GArray *
sp_critical_path_list_tasks (const SpEvaluator *evaluator)
{
  const SpWorkload *workload = sp_evaluator_get_placement (evaluator)->workload;
  const SpSchedule *schedule = sp_evaluator_get_schedule (evaluator);
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (guint phase = 0; phase < workload->phases->len; phase++)
    if (sp_evaluator_get_cycles (evaluator, phase) == 0)
      continue;
    else if (schedule != NULL)
      add_scheduled (tasks, schedule, workload, phase);
    else
      add_concurrent (tasks, evaluator, phase);

  return tasks;
}
