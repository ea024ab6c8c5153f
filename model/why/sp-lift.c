#include "model/why/sp-lift.h"

#include "model/target/sp-target-draft.h"
#include "model/workload/sp-workload-edit.h"

/* In bytes a cycle. */
#define BOUNDLESS 1e9

static void
lift_ports (SpRates *rates)
{
  if (rates->memory_port_bytes_per_cycle == 0)
    rates->memory_port_bytes_per_cycle = rates->port_bytes_per_cycle;

  rates->port_bytes_per_cycle = BOUNDLESS;
  rates->noc1_injection_bytes_per_cycle = 0;
  rates->reservation_cycles = 0;
  rates->collective_reduce_bytes_per_cycle = rates->collective_copy_bytes_per_cycle = 0;
}

static void
lift_latency (SpTargetDraft *target)
{
  target->rates.hop_cycles = target->rates.memory_read_cycles = target->rates.memory_write_cycles = 0;
  for (guint i = 0; i < target->chip_links->len; i++)
    g_array_index (target->chip_links, SpChipLink, i).latency_cycles = 0;
}

/* FALSE for a cause that is no property of the machine. */
static gboolean
lift_in_target (SpTargetDraft *target, SpCause cause)
{
  SpRates *rates = &target->rates;

  switch (cause)
    {
    case SP_CAUSE_SHARED_SITES:
      target->concurrent_tasks = G_MAXINT;
      return TRUE;
    case SP_CAUSE_LINKS:
      rates->link_bytes_per_cycle = BOUNDLESS;
      return TRUE;
    case SP_CAUSE_PORTS:
      lift_ports (rates);
      return TRUE;
    case SP_CAUSE_MEMORY:
      rates->memory_port_bytes_per_cycle = BOUNDLESS;
      for (guint i = 0; i < target->banks->len; i++)
        g_array_index (target->banks, SpBank, i).bytes_per_cycle = BOUNDLESS;
      return TRUE;
    case SP_CAUSE_CABLES:
      rates->fabric_packet_cycles = rates->collective_reduce_bytes_per_cycle
          = rates->collective_copy_bytes_per_cycle = 0;
      for (guint i = 0; i < target->chip_links->len; i++)
        g_array_index (target->chip_links, SpChipLink, i).bytes_per_cycle = BOUNDLESS;
      return TRUE;
    case SP_CAUSE_ISSUE:
      rates->issue_cycles = rates->read_issue_cycles = rates->memory_write_issue_cycles = 0;
      rates->new_address_issue_cycles = rates->profiler_issue_cycles = 0;
      return TRUE;
    case SP_CAUSE_COLLECTIVES:
      rates->collective_launch_cycles = rates->collective_step_cycles = rates->collective_reduce_cycles = 0;
      lift_latency (target);
      return TRUE;
    case SP_CAUSE_LATENCY:
      lift_latency (target);
      return TRUE;
    case SP_CAUSE_LAUNCH:
      rates->launch_cycles = rates->profiler_launch_cycles = 0;
      return TRUE;
    default:
      return FALSE;
    }
}

static SpPlacement *
drop_compute (const SpPlacement *placement)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (placement->workload);

  for (SpTaskId task = 0; task < draft->tasks->len; task++)
    sp_workload_draft_task (draft, task)->compute_cycles = 0;
  for (guint i = 0; i < draft->steps->len; i++)
    {
      SpTaskStep *step = &g_array_index (draft->steps, SpTaskStep, i);

      step->compute_cycles = step->flops = step->positions = 0;
    }

  return sp_placement_with_draft (placement, draft, NULL);
}

double
sp_lift_cause (const SpEvaluator *evaluator, SpCause cause)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  g_autoptr (SpTargetDraft) draft = sp_target_edit (placement->target);
  g_autoptr (SpTarget) target = lift_in_target (draft, cause) ? sp_target_seal (draft, NULL) : NULL;
  g_autoptr (SpPlacement) lifted = cause == SP_CAUSE_COMPUTE ? drop_compute (placement)
                                   : target != NULL ? sp_placement_new_like (placement, target, NULL, NULL)
                                                    : NULL;
  double cycles = sp_evaluator_get_cost (evaluator)->cycles;

  /* The other causes are fixed costs, which hide nothing. */
  if (lifted == NULL)
    return MAX (cycles - sp_evaluator_break_down (evaluator, SP_ALL_PHASES).of[cause], 0);

  g_autoptr (SpEvaluator) again = sp_evaluator_new (lifted);

  return MIN (sp_evaluator_get_cost (again)->cycles, cycles);
}
