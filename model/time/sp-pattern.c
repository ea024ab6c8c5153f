#include "model/time/sp-pattern.h"

#include "model/route/sp-tour.h"
#include "model/target/sp-chip-graph.h"

#define MOST_MEASURED_USERS 32

#define BIT(pattern) (1U << (pattern))
#define READS (BIT (SP_PATTERN_READ) | BIT (SP_PATTERN_MEMORY_READ))
#define UNICASTS (BIT (SP_PATTERN_READ) | BIT (SP_PATTERN_WRITE))

static SpPattern
classify_flow (const SpWorkload *workload, const SpFlow *flow)
{
  const SpEndpoint *to = sp_workload_destinations (workload, flow);

  if (flow->from.kind == SP_ENDPOINT_TILE || to->kind == SP_ENDPOINT_TILE)
    return SP_PATTERN_OTHER;
  if (flow->n_destinations > 1 && (flow->is_read || flow->from.kind == SP_ENDPOINT_MEMORY))
    return SP_PATTERN_OTHER;

  /* Against the NoC's usual direction, an unlinked multicast reserves a far longer path. */
  if (flow->n_destinations > 1 && !flow->is_linked && flow->noc == 1)
    return SP_PATTERN_OTHER;
  if (flow->n_destinations > 1)
    return flow->is_linked ? SP_PATTERN_LINKED_MULTICAST : SP_PATTERN_MULTICAST;
  if (flow->from.kind == SP_ENDPOINT_MEMORY)
    return SP_PATTERN_MEMORY_READ;
  if (to->kind == SP_ENDPOINT_MEMORY)
    return SP_PATTERN_MEMORY_WRITE;

  return flow->is_read ? SP_PATTERN_READ : SP_PATTERN_WRITE;
}

static gboolean
computes (const SpWorkload *workload)
{
  for (SpTaskId task = 0; task < workload->stated.tasks->len; task++)
    for (guint i = 0; i < sp_workload_get_n_steps (workload, task); i++)
      if (sp_task_step_computes (sp_workload_get_step (workload, task, i)))
        return TRUE;

  for (guint phase = 0; phase < workload->phases->len; phase++)
    if (sp_workload_get_phase_note (workload, phase)->operations > 0
        || sp_workload_get_phase_note (workload, phase)->is_host)
      return TRUE;

  return FALSE;
}

static SpPattern
classify_many (guint kinds)
{
  if (kinds == BIT (SP_PATTERN_MEMORY_READ))
    return SP_PATTERN_MANY_MEMORY_READS;
  if (kinds == BIT (SP_PATTERN_MEMORY_WRITE))
    return SP_PATTERN_MANY_MEMORY_WRITES;

  return (kinds & ~UNICASTS) == 0 ? SP_PATTERN_MANY_UNICASTS : SP_PATTERN_OTHER;
}

SpPattern
sp_pattern_of_workload (const SpWorkload *workload)
{
  gboolean is_traced = FALSE;
  gboolean has_many_callers = FALSE;
  guint kinds = 0;
  guint nocs = 0;

  if (workload->stated.collectives->len > 0)
    return SP_PATTERN_COLLECTIVES;
  if (workload->stated.flows->len == 0 || workload->phases->len > 1 || computes (workload))
    return SP_PATTERN_OTHER;

  SpTaskId caller = sp_workload_get_issuer (workload, sp_workload_flow (workload, 0));

  for (guint i = 0; i < workload->stated.flows->len; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);

      kinds |= BIT (classify_flow (workload, flow));
      nocs |= BIT (flow->noc);
      is_traced = is_traced || sp_workload_detail (workload, flow)->is_ordered;
      has_many_callers = has_many_callers || sp_workload_get_issuer (workload, flow) != caller;
    }

  if (is_traced)
    return (kinds & ~READS) == 0 ? SP_PATTERN_TRACED_READS : SP_PATTERN_OTHER_TRACE;
  if (nocs == (BIT (0) | BIT (1)))
    return SP_PATTERN_OTHER;
  if (has_many_callers)
    return classify_many (kinds);

  return (kinds & (kinds - 1)) == 0 ? (SpPattern) g_bit_nth_lsf (kinds, -1) : SP_PATTERN_OTHER;
}

SpPattern
sp_pattern_between_chips (const SpPlacement *placement)
{
  const SpWorkload *workload = placement->workload;

  if (workload->stated.flows->len > 0 || workload->stated.collectives->len != 1 || computes (workload))
    return SP_PATTERN_BETWEEN_CHIPS;

  const SpCollective *collective = sp_workload_collective (workload, 0);
  g_auto (SpTour) tour = { 0 };

  sp_tour_init (&tour, placement, collective);
  for (guint i = 1; i < tour.n_stops; i++)
    if (!sp_chip_graph_are_neighbours (placement->target->chip_graph, tour.stops[i - 1].leader->site.chip,
                                       tour.stops[i].leader->site.chip))
      return SP_PATTERN_BETWEEN_CHIPS;

  return collective->kind != SP_COLLECTIVE_STAGE && collective->kind != SP_COLLECTIVE_BROADCAST
                 && collective->links <= 1 && tour.n_stops == tour.n_members
             ? SP_PATTERN_CHIP_COLLECTIVE
             : SP_PATTERN_BETWEEN_CHIPS;
}

SpPattern
sp_pattern_of_decode (const SpPlacement *placement)
{
  const SpDecode *decode = &placement->workload->stated.decode;
  guint n_chips = placement->target->stated.n_chips;
  g_autofree guint8 *is_used = g_new0 (guint8, n_chips + 1);

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    is_used[MIN (placement->sites[task].chip, n_chips)] = TRUE;

  return !decode->has_experts && decode->users <= MOST_MEASURED_USERS
                 && memchr (is_used, FALSE, n_chips) == NULL
             ? SP_PATTERN_DECODE
             : SP_PATTERN_OTHER_DECODE;
}
