/* Checks a draft workload, and derives its matmul flows, totals, phases and indices. */

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/workload/sp-matmul.h"
#include "model/workload/sp-task-index.h"
#include "model/workload/sp-workload-rules.h"
#include "model/workload/sp-workload-steps.h"

static gboolean
check_task (const SpWorkload *self, const char *key, SpTaskId task, GError **error)
{
  return task < self->stated.tasks->len
         || sp_invalid (error, _ ("%s: there is no task number %u"), key, task);
}

static gboolean
check_members (const SpWorkload *self, const char *key, SpMembers members, GError **error)
{
  if (members.count == 0)
    return sp_invalid (error, _ ("%s: the list is empty; expected at least one task"), key);

  for (guint i = 0; i < members.count; i++)
    if (!check_task (self, key, sp_workload_members (self, members)[i], error))
      return FALSE;

  return TRUE;
}

static gboolean
check_flow (const SpWorkload *self, const SpFlow *flow, GError **error)
{
  const SpEndpoint *to = sp_workload_destinations (self, flow);

  if (flow->n_destinations == 0)
    return sp_invalid (error, _ ("to: the list is empty; expected at least one destination"));
  if (flow->from.kind == SP_ENDPOINT_TASK && !check_task (self, "from", flow->from.index, error))
    return FALSE;
  if (flow->noc > 1)
    return sp_invalid (error, _ ("noc: found %u, expected 0 or 1"), flow->noc);

  for (guint i = 0; i < flow->n_destinations; i++)
    {
      if (to[i].kind != SP_ENDPOINT_TASK && flow->n_destinations > 1)
        return sp_invalid (error, _ ("to: a memory or a tile must be the only destination"));
      if (to[i].kind == SP_ENDPOINT_TASK && !check_task (self, "to", to[i].index, error))
        return FALSE;
    }

  if (flow->from.kind == SP_ENDPOINT_MEMORY && to->kind == SP_ENDPOINT_MEMORY)
    return sp_invalid (error, _ ("to: a flow cannot go from memory to memory"));

  return TRUE;
}

static gboolean
check_counts (const SpWorkload *self, GError **error)
{
  if (self->stated.flows->len > SP_MAX_FLOWS)
    return sp_past_limit (error, _ ("the flows are past the limit of %u"), SP_MAX_FLOWS);
  if (self->stated.destinations->len > SP_MAX_DESTINATIONS)
    return sp_past_limit (error, _ ("the destinations of all flows are past the limit of %u"),
                          SP_MAX_DESTINATIONS);

  return TRUE;
}

static gboolean
check_stated (const SpWorkload *self, GError **error)
{
  guint64 memory_bytes = 0;

  for (guint i = 0; i < self->stated.tasks->len; i++)
    if (!g_uint64_checked_add (&memory_bytes, memory_bytes, sp_workload_task (self, i)->memory_bytes))
      return sp_past_limit (error, _ ("tasks[%u].memory_bytes: the sum over all tasks passes 2^64"), i);

  for (guint i = 0; i < self->stated.flows->len; i++)
    if (!check_flow (self, sp_workload_flow (self, i), error))
      return sp_prefix_item (error, "flows", i);

  for (guint i = 0; i < self->stated.collectives->len; i++)
    if (!check_members (self, "members", g_array_index (self->stated.collectives, SpCollective, i).members,
                        error))
      return sp_prefix_item (error, "collectives", i);

  return check_counts (self, error) && sp_workload_check_steps (self, error);
}

static gboolean
derive_matmul (SpWorkload *self, const SpMatmul *matmul, GError **error)
{
  guint64 tiles;

  if (!check_members (self, "tasks", matmul->tasks, error))
    return FALSE;
  if ((guint64) matmul->grid_x * matmul->grid_y != matmul->tasks.count)
    return sp_invalid (error, _ ("tasks: the rows are not all %u long"), matmul->grid_x);
  if (!sp_matmul_count_operand_tiles (matmul, matmul->sharing, &tiles)
      || !g_uint64_checked_add (&self->operand_tiles, self->operand_tiles, tiles))
    return sp_past_limit (error, _ ("kt: the operand tiles pass 2^64"));

  return sp_matmul_derive_flows (matmul, &self->stated, error);
}

static gboolean
derive_matmuls (SpWorkload *self, GError **error)
{
  self->operand_tiles = 0;
  for (guint i = 0; i < self->stated.matmuls->len; i++)
    {
      if (!derive_matmul (self, &g_array_index (self->stated.matmuls, SpMatmul, i), error))
        return sp_prefix_item (error, "matmuls", i);
      if (!check_counts (self, error))
        return FALSE;
    }

  return TRUE;
}

guint
sp_workload_phase_index (const SpWorkload *self, guint32 phase)
{
  guint low = 0;
  guint high = self->phases->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (g_array_index (self->phases, guint32, middle) < phase)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

static gboolean
use_phase (SpWorkload *self, guint32 phase, GError **error)
{
  guint index = sp_workload_phase_index (self, phase);

  if (index == self->phases->len || g_array_index (self->phases, guint32, index) != phase)
    g_array_insert_val (self->phases, index, phase);

  return self->phases->len <= SP_MAX_PHASES
         || sp_past_limit (error, _ ("phase: the phases are past the limit of %u"), SP_MAX_PHASES);
}

static gboolean
derive_phases (SpWorkload *self, GError **error)
{
  g_array_set_size (self->phases, 0);
  for (SpTaskId task = 0; task < self->stated.tasks->len; task++)
    for (guint i = 0; i < sp_workload_get_n_steps (self, task); i++)
      {
        SpTaskStep step = sp_workload_get_step (self, task, i);

        if (sp_task_step_computes (step) && !use_phase (self, step.phase, error))
          return sp_prefix_item (error, "tasks", task);
      }

  for (guint i = 0; i < self->stated.collectives->len; i++)
    if (!use_phase (self, sp_workload_collective (self, i)->phase, error))
      return sp_prefix_item (error, "collectives", i);

  for (guint i = 0; i < self->stated.flows->len; i++)
    if (!use_phase (self, sp_workload_flow (self, i)->phase, error))
      return sp_prefix_item (error, "flows", i);

  for (guint i = 0; i < self->stated.phase_notes->len; i++)
    {
      const SpPhaseNote *note = &g_array_index (self->stated.phase_notes, SpPhaseNote, i);

      if ((note->operations > 0 || note->is_host) && !use_phase (self, note->phase, error))
        return sp_prefix_item (error, "phases", i);
    }

  return self->phases->len > 0 || use_phase (self, 0, error);
}

static gboolean
derive_totals (SpWorkload *self, GError **error)
{
  guint64 messages = 0;

  self->bytes = 0;
  self->memory_bytes = 0;
  for (guint i = 0; i < self->stated.flows->len; i++)
    {
      const SpFlow *flow = sp_workload_flow (self, i);

      if (!g_uint64_checked_add (&self->bytes, self->bytes, flow->bytes))
        return i < self->n_stated_flows
                   ? sp_past_limit (error, _ ("flows[%u].bytes: the sum over all flows passes 2^64"), i)
                   : sp_past_limit (error, _ ("matmuls: the sum of the bytes of all flows passes 2^64"));
      if (!g_uint64_checked_add (&messages, messages, flow->messages))
        return sp_past_limit (error, _ ("flows[%u].messages: the sum over all flows passes 2^64"), i);

      if (flow->from.kind == SP_ENDPOINT_MEMORY
          || sp_workload_destinations (self, flow)->kind == SP_ENDPOINT_MEMORY)
        self->memory_bytes += flow->bytes;
    }

  return TRUE;
}

gboolean
sp_workload_ensure_sealed (SpWorkload *self, GError **error)
{
  if (self->sealed)
    return TRUE;

  self->n_stated_flows = self->stated.flows->len;
  if (!check_stated (self, error) || !derive_matmuls (self, error) || !derive_totals (self, error)
      || !derive_phases (self, error) || !sp_workload_derive_constraints (self, error))
    {
      g_array_set_size (self->stated.flows, self->n_stated_flows);
      return FALSE;
    }

  self->flows_of
      = sp_task_index_of_flows (self, (SpFlow *) self->stated.flows->data, self->stated.flows->len);
  self->collectives_of = sp_task_index_of_collectives (self);
  self->constraints_of = sp_task_index_of_constraints (self);
  self->sealed = TRUE;
  return TRUE;
}

SpWorkload *
sp_workload_seal (SpWorkloadDraft *draft, GError **error)
{
  g_autoptr (SpWorkload) self = sp_workload_new ();
  SpWorkloadDraft empty = self->stated;

  self->stated = *draft;
  *draft = empty;
  return sp_workload_ensure_sealed (self, error) ? g_steal_pointer (&self) : NULL;
}
