#include <glib/gi18n-lib.h>

#include "model/check/sp-check-routes.h"
#include "model/route/sp-route.h"

typedef struct
{
  const SpPlacement *placement;
  GPtrArray *problems;
  SpRoute *route;
  GHashTable *told_of_fabric; /* tasks, each of which is warned once */
} Checker;

static gboolean
has_fault (const Checker *checker, SpFault fault)
{
  return (checker->route->faults & (1U << fault)) != 0;
}

static void
add_flow_tasks (SpProblem *problem, const SpPlacement *placement, const SpFlow *flow)
{
  const SpEndpoint *to = sp_workload_destinations (placement->workload, flow);

  if (flow->from.kind == SP_ENDPOINT_TASK)
    sp_problem_add_task (problem, placement, flow->from.index);
  for (guint i = 0; i < flow->n_destinations && to[i].kind == SP_ENDPOINT_TASK; i++)
    sp_problem_add_task (problem, placement, to[i].index);
}

static void
report_flow (const Checker *checker,
             guint index,
             const char *code,
             SpSeverity severity,
             const char *explanation)
{
  const SpFlow *flow = sp_workload_flow (checker->placement->workload, index);
  g_autofree char *name = sp_workload_describe_flow (checker->placement->workload, flow);

  /* Translators: a flow, and what is wrong with it. */
  add_flow_tasks (sp_problems_add (checker->problems, code, severity, index, _ ("%s: %s"), name, explanation),
                  checker->placement, flow);
}

static void
report_fabric (const Checker *checker, const SpFlow *flow)
{
  const SpWorkload *workload = checker->placement->workload;
  SpTaskId issuer = sp_workload_get_issuer (workload, flow);

  if (issuer == SP_NO_TASK || !g_hash_table_add (checker->told_of_fabric, GUINT_TO_POINTER (issuer)))
    return;

  add_flow_tasks (
      sp_problems_add (
          checker->problems, "NeedsFabric", SP_SEVERITY_WARNING, issuer,
          _ ("Transfers that “%s” made on one chip now cross chips, so its kernel must change too"),
          sp_workload_task (workload, issuer)->name),
      checker->placement, flow);
}

static const char *
explain_no_route (const Checker *checker)
{
  return checker->route->traffic & SP_TRAFFIC_CHIP_TO_CHIP
                 && sp_target_get_transport (checker->placement->target) != 0
             ? _ ("no chip links lead from the one chip to the other")
             : _ ("the target has no interconnect between these sites");
}

static void
check_flow (const Checker *checker, guint index)
{
  const SpFlow *flow = sp_workload_flow (checker->placement->workload, index);

  sp_route_flow (checker->route, checker->placement, flow);

  if (has_fault (checker, SP_FAULT_NO_ROUTE))
    report_flow (checker, index, "NoRoute", SP_SEVERITY_ERROR, explain_no_route (checker));
  if (has_fault (checker, SP_FAULT_NOT_ADJACENT))
    report_flow (checker, index, "NotAdjacent", SP_SEVERITY_ERROR,
                 _ ("the target has wires between adjacent sites only"));
  if (has_fault (checker, SP_FAULT_BROKEN_MULTICAST))
    report_flow (checker, index, "BrokenMulticast", SP_SEVERITY_WARNING,
                 _ ("the receivers do not fill a rectangle, so each is sent its own copy"));
  if (has_fault (checker, SP_FAULT_NEEDS_FABRIC))
    report_fabric (checker, flow);
}

static void
report_collective (const Checker *checker,
                   guint index,
                   const char *code,
                   SpSeverity severity,
                   const char *explanation)
{
  const SpWorkload *workload = checker->placement->workload;
  const SpCollective *collective = sp_workload_collective (workload, index);
  g_autofree char *name
      = collective->name != NULL ? g_strdup (collective->name) : g_strdup_printf ("%u", index);
  SpProblem *problem
      = sp_problems_add (checker->problems, code, severity, (guint64) workload->stated.flows->len + index,
                         /* Translators: a collective, and what is wrong with it. */
                         _ ("Collective “%s”: %s"), name, explanation);

  for (guint i = 0; i < collective->members.count; i++)
    sp_problem_add_task (problem, checker->placement, sp_workload_members (workload, collective->members)[i]);
}

static void
check_collective (const Checker *checker, guint index)
{
  sp_route_collective (checker->route, checker->placement,
                       sp_workload_collective (checker->placement->workload, index));

  if (has_fault (checker, SP_FAULT_NO_ROUTE))
    report_collective (checker, index, "NoRoute", SP_SEVERITY_ERROR, explain_no_route (checker));
  else if (has_fault (checker, SP_FAULT_OPEN_RING))
    report_collective (checker, index, "OpenRing", SP_SEVERITY_WARNING,
                       _ ("the cables cannot close a ring of its chips, so it runs as a line"));
}

/* Checks each of @count items once: all of them, or those of the moved tasks. */
static void
check_items (const Checker *checker,
             const SpTaskIndex *index,
             guint count,
             const SpMove *moves,
             gsize n_moves,
             void (*check) (const Checker *, guint))
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint item = 0; moves == NULL && item < count; item++)
    check (checker, item);

  for (gsize i = 0; moves != NULL && i < n_moves; i++)
    {
      guint n_items;
      const guint32 *items = sp_task_index_get (index, moves[i].task, &n_items);

      for (guint j = 0; j < n_items; j++)
        if (g_hash_table_add (seen, GUINT_TO_POINTER (items[j])))
          check (checker, items[j]);
    }
}

void
sp_check_routes (const SpPlacement *placement, const SpMove *moves, gsize n_moves, GPtrArray *problems)
{
  const SpWorkload *workload = placement->workload;
  g_autoptr (SpRoute) route = sp_route_new ();
  g_autoptr (GHashTable) told_of_fabric = g_hash_table_new (NULL, NULL);
  Checker checker = { placement, problems, route, told_of_fabric };

  check_items (&checker, &workload->flows_of, workload->stated.flows->len, moves, n_moves, check_flow);
  check_items (&checker, &workload->collectives_of, workload->stated.collectives->len, moves, n_moves,
               check_collective);
}
