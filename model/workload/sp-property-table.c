#include <glib/gi18n-lib.h>

#include "model/workload/sp-property.h"

static gboolean
has_no_steps (const SpWorkload *workload, guint32 task)
{
  return sp_workload_task (workload, task)->n_steps == 0;
}

static gboolean
is_from_task (const SpWorkload *workload, guint32 flow)
{
  return sp_workload_flow (workload, flow)->from.kind == SP_ENDPOINT_TASK;
}

static gboolean
is_to_tasks (const SpWorkload *workload, guint32 flow)
{
  return sp_workload_destinations (workload, sp_workload_flow (workload, flow))->kind == SP_ENDPOINT_TASK;
}

static gboolean
is_between_tasks (const SpWorkload *workload, guint32 flow)
{
  return is_from_task (workload, flow) && is_to_tasks (workload, flow);
}

static gboolean
can_be_linked (const SpWorkload *workload, guint32 flow)
{
  return sp_workload_flow (workload, flow)->n_destinations > 1
         || sp_workload_flow (workload, flow)->is_linked;
}

/* In the order of their enums. */
static const char *const schedules[] = { N_ ("Concurrent"), N_ ("Dataflow"), NULL };
static const char *const topologies[] = { N_ ("The quicker"), N_ ("Ring"), N_ ("Line"), NULL };
static const char *const kinds[SP_N_COLLECTIVE_KINDS + 1] = {
  N_ ("Plain stage"),    N_ ("All-reduce"), N_ ("All-gather"),
  N_ ("Reduce-scatter"), N_ ("All-to-all"), N_ ("Broadcast"),
};

#define MEMBER(type, member) .offset = G_STRUCT_OFFSET (type, member), .size = sizeof ((type *) NULL)->member

/* clang-format off */
const SpProperty sp_properties[] = {
  { SP_PART_DOCUMENT, SP_VALUE_CHOICE, N_("Schedule"),
    N_("Whether all of a phase runs at once, or each step waits for its inputs"),
    MEMBER (SpWorkloadDraft, schedule), .choices = schedules },
  { SP_PART_DOCUMENT, SP_VALUE_COUNT, N_("Iterations"), N_("How many inputs stream through"),
    MEMBER (SpWorkloadDraft, iterations), .min = 1, .max = G_MAXINT64 },

  { SP_PART_PHASE, SP_VALUE_TEXT, N_("Its name"), N_("What to call the phase"),
    MEMBER (SpPhaseNote, name) },
  { SP_PART_PHASE, SP_VALUE_COUNT, N_("Its repeats"), N_("How many times the phase runs in a pass"),
    MEMBER (SpPhaseNote, repeats), .min = 1, .max = G_MAXINT32 },

  { SP_PART_TASK, SP_VALUE_GROUP, N_("Group"), N_("Sets the colour and the core ranges; empty for none"),
    MEMBER (SpTask, group), .is_common = TRUE },
  { SP_PART_TASK, SP_VALUE_SIZE, N_("Memory"), N_("What each task needs of its site, as in 4096 or 2 MiB"),
    MEMBER (SpTask, memory_bytes) },
  { SP_PART_TASK, SP_VALUE_COUNT, N_("Compute"), N_("The cycles that each task computes for"),
    MEMBER (SpTask, compute_cycles), .applies = has_no_steps },
  { SP_PART_TASK, SP_VALUE_COUNT, N_("Phase"), N_("The phase in which it computes"),
    MEMBER (SpTask, phase), .max = G_MAXUINT32 - 1, .applies = has_no_steps },
  { SP_PART_TASK, SP_VALUE_STEPS, N_("Steps"),
    N_("Names and cycles in order, with @ before a new phase, as in “load: 100; multiply: 2000 @1”") },

  { SP_PART_FLOW, SP_VALUE_SIZE, N_("Size"), N_("What each destination receives, as in 4096 or 2 MiB"),
    MEMBER (SpFlow, bytes), .is_common = TRUE },
  { SP_PART_FLOW, SP_VALUE_SOURCE, N_("From"),
    N_("A task, “memory” for all banks, or one bank as in “memory 2 port 1 on chip 0”") },
  { SP_PART_FLOW, SP_VALUE_TASKS, N_("To"),
    N_("A memory; or tasks, groups or patterns such as mm*, between commas. Several make a multicast.") },
  { SP_PART_FLOW, SP_VALUE_COUNT, N_("Messages"), N_("How many transfers carry the bytes"),
    MEMBER (SpFlow, messages) },
  { SP_PART_FLOW, SP_VALUE_COUNT, N_("Phase"), N_("Phases run one after another"),
    MEMBER (SpFlow, phase) },
  { SP_PART_FLOW, SP_VALUE_TEXT, N_("Label"), N_("What the data is"),
    MEMBER (SpFlowDetail, label), .is_detail = TRUE },
  { SP_PART_FLOW, SP_VALUE_COUNT, N_("Cables"), N_("How many parallel cables share it between chips"),
    MEMBER (SpFlow, links), .min = 1 },
  { SP_PART_FLOW, SP_VALUE_STEP_CHOICE, N_("From step"),
    N_("The step that gives the data, by name or by number from 0; empty for the last"),
    MEMBER (SpFlowDetail, steps.from), .is_detail = TRUE, .applies = is_from_task },
  { SP_PART_FLOW, SP_VALUE_STEP_CHOICE, N_("To step"),
    N_("The step that takes the data, by name or by number from 0; empty for the first"),
    MEMBER (SpFlowDetail, steps.to), .is_detail = TRUE, .applies = is_to_tasks },
  { SP_PART_FLOW, SP_VALUE_FLAG, N_("Read by the destination"), N_("The destination makes the calls"),
    MEMBER (SpFlow, is_read), .applies = is_between_tasks },
  { SP_PART_FLOW, SP_VALUE_FLAG, N_("Linked"), N_("The multicast keeps its path from one message to the next"),
    MEMBER (SpFlow, is_linked), .applies = can_be_linked },
  { SP_PART_FLOW, SP_VALUE_FLAG, N_("Feeds the next iteration"), N_("Nothing in this pass waits for it"),
    MEMBER (SpFlow, is_carried) },

  { SP_PART_COLLECTIVE, SP_VALUE_CHOICE, N_("Kind"), N_("A broadcast starts from the first member"),
    MEMBER (SpCollective, kind), .choices = kinds, .is_common = TRUE },
  { SP_PART_COLLECTIVE, SP_VALUE_SIZE, N_("Size"), N_("The whole tensor, as in 4096 or 2 MiB"),
    MEMBER (SpCollective, bytes), .is_common = TRUE },
  { SP_PART_COLLECTIVE, SP_VALUE_TEXT, N_("Name"), N_("What to call the collective"),
    MEMBER (SpCollective, name) },
  { SP_PART_COLLECTIVE, SP_VALUE_TASKS, N_("Members"),
    N_("Tasks, groups or patterns such as mm*, between commas") },
  { SP_PART_COLLECTIVE, SP_VALUE_CHOICE, N_("Topology"), N_("How the data goes round the members"),
    MEMBER (SpCollective, topology), .choices = topologies },
  { SP_PART_COLLECTIVE, SP_VALUE_COUNT, N_("Cables"), N_("How many parallel cables share it between chips"),
    MEMBER (SpCollective, links), .min = 1 },
  { SP_PART_COLLECTIVE, SP_VALUE_COUNT, N_("Phase"), N_("Phases run one after another"),
    MEMBER (SpCollective, phase) },
  { SP_PART_COLLECTIVE, SP_VALUE_STEP_CHOICE, N_("From step"),
    N_("The step that gives the data, by name or by number from 0"),
    MEMBER (SpCollective, steps.from) },
  { SP_PART_COLLECTIVE, SP_VALUE_STEP_CHOICE, N_("To step"),
    N_("The step that takes the data, by name or by number from 0"),
    MEMBER (SpCollective, steps.to) },
};
/* clang-format on */

const guint sp_n_properties = G_N_ELEMENTS (sp_properties);
