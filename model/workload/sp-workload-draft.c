#include "model/workload/sp-workload-draft.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"

/* Up to this many, a search for a repeat is quicker than a hash table. */
#define FEW_TASKS 32

const char *const sp_schedule_names[] = { "concurrent", "dataflow" };
const char *const sp_numbers_names[] = { "bf16", "bfp8", "bfp4", NULL };
const char *const sp_collective_kind_names[]
    = { NULL, "all-reduce", "all-gather", "reduce-scatter", "all-to-all", "broadcast" };
const char *const sp_collective_topology_names[] = { NULL, "ring", "line" };

void
sp_workload_draft_init (SpWorkloadDraft *self)
{
  self->traffic_unknown = FALSE;
  self->is_lower_bound = FALSE;
  self->tasks = g_array_new (FALSE, FALSE, sizeof (SpTask));
  self->steps = g_array_new (FALSE, FALSE, sizeof (SpTaskStep));
  self->phase_notes = g_array_new (FALSE, FALSE, sizeof (SpPhaseNote));
  self->schedule = SP_SCHEDULE_CONCURRENT;
  self->iterations = 1;
  self->decode = (SpDecode){ 0 };
  self->flows = g_array_new (FALSE, FALSE, sizeof (SpFlow));
  self->destinations = g_array_sized_new (FALSE, FALSE, sizeof (SpEndpoint), 1);
  self->details = g_array_new (FALSE, TRUE, sizeof (SpFlowDetail));
  self->legs = g_array_new (FALSE, FALSE, sizeof (SpLeg));
  self->batches = g_array_new (FALSE, FALSE, sizeof (SpBatch));
  self->members = g_array_sized_new (FALSE, FALSE, sizeof (SpTaskId), 1);
  self->collectives = g_array_new (FALSE, FALSE, sizeof (SpCollective));
  self->matmuls = g_array_new (FALSE, FALSE, sizeof (SpMatmul));
  self->constraints = g_array_new (FALSE, FALSE, sizeof (SpConstraint));
  self->rules = g_array_new (FALSE, FALSE, sizeof (SpRule));
  self->rule_chips = g_array_sized_new (FALSE, FALSE, sizeof (SpChipId), 1);
  self->strings = g_string_chunk_new (4096);
  self->task_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_array_set_size (self->details, 1);
}

SpWorkloadDraft *
sp_workload_draft_new (void)
{
  SpWorkloadDraft *self = g_new (SpWorkloadDraft, 1);

  sp_workload_draft_init (self);
  return self;
}

void
sp_workload_draft_clear (SpWorkloadDraft *self)
{
  g_array_unref (self->tasks);
  g_array_unref (self->steps);
  g_array_unref (self->phase_notes);
  g_array_unref (self->flows);
  g_array_unref (self->destinations);
  g_array_unref (self->details);
  g_array_unref (self->legs);
  g_array_unref (self->batches);
  g_array_unref (self->members);
  g_array_unref (self->collectives);
  g_array_unref (self->matmuls);
  g_array_unref (self->constraints);
  g_array_unref (self->rules);
  g_array_unref (self->rule_chips);
  g_string_chunk_free (self->strings);
  g_hash_table_unref (self->task_by_name);
}

void
sp_workload_draft_free (SpWorkloadDraft *self)
{
  sp_workload_draft_clear (self);
  g_free (self);
}

SpTask *
sp_workload_draft_task (const SpWorkloadDraft *self, SpTaskId task)
{
  return &g_array_index (self->tasks, SpTask, task);
}

const char *
sp_workload_draft_intern (SpWorkloadDraft *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->strings, text) : NULL;
}

SpTaskId
sp_workload_draft_find_task (const SpWorkloadDraft *self, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->task_by_name, name)) - 1;
}

gboolean
sp_workload_draft_rename_task (SpWorkloadDraft *self, SpTaskId task, const char *name, GError **error)
{
  SpTask *renamed = sp_workload_draft_task (self, task);
  SpTaskId holder = sp_workload_draft_find_task (self, name);

  if (holder == task)
    return TRUE;
  if (holder != SP_NO_TASK)
    return sp_invalid (error, _ ("there is already a task named “%s”"), name);
  if (*name == '\0')
    return sp_invalid (error, _ ("a task’s name cannot be empty"));

  if (renamed->name != NULL)
    g_hash_table_remove (self->task_by_name, renamed->name);

  char *kept = g_string_chunk_insert (self->strings, name);

  renamed->name = kept;
  g_hash_table_insert (self->task_by_name, kept, GUINT_TO_POINTER (task + 1));
  return TRUE;
}

SpTaskId
sp_workload_draft_add_task (SpWorkloadDraft *self, const char *name, GError **error)
{
  SpTaskId task = self->tasks->len;

  if (task == SP_MAX_TASKS)
    {
      sp_past_limit (error, _ ("the tasks are past the limit of %u"), SP_MAX_TASKS);
      return SP_NO_TASK;
    }

  g_array_append_vals (self->tasks, &(SpTask){ 0 }, 1);
  if (sp_workload_draft_rename_task (self, task, name, error))
    return task;

  g_array_set_size (self->tasks, task);
  return SP_NO_TASK;
}

void
sp_workload_draft_add_step (SpWorkloadDraft *self, SpTaskId task, SpTaskStep step)
{
  SpTask *owner = sp_workload_draft_task (self, task);

  if (owner->n_steps++ == 0)
    owner->first_step = self->steps->len;

  step.name = sp_workload_draft_intern (self, step.name);
  step.extra = sp_workload_draft_intern (self, step.extra);
  g_array_append_val (self->steps, step);
}

SpPhaseNote *
sp_workload_draft_note_phase (SpWorkloadDraft *self, guint32 phase)
{
  guint at = self->phase_notes->len;

  while (at > 0 && g_array_index (self->phase_notes, SpPhaseNote, at - 1).phase >= phase)
    at--;
  if (at == self->phase_notes->len || g_array_index (self->phase_notes, SpPhaseNote, at).phase != phase)
    g_array_insert_vals (self->phase_notes, at, &(SpPhaseNote){ .phase = phase, .repeats = 1 }, 1);

  return &g_array_index (self->phase_notes, SpPhaseNote, at);
}

static GArray *
drop_repeats (const SpTaskId *tasks, gsize n_tasks)
{
  g_autoptr (GHashTable) seen = n_tasks > FEW_TASKS ? g_hash_table_new (NULL, NULL) : NULL;
  GArray *distinct = g_array_sized_new (FALSE, FALSE, sizeof (SpTaskId), (guint) n_tasks);

  for (gsize i = 0; i < n_tasks; i++)
    {
      gboolean is_new = seen == NULL || g_hash_table_add (seen, GUINT_TO_POINTER (tasks[i]));

      for (gsize j = 0; seen == NULL && j < i; j++)
        is_new = is_new && tasks[j] != tasks[i];
      if (is_new)
        g_array_append_val (distinct, tasks[i]);
    }

  return distinct;
}

static void
append_task_destinations (SpWorkloadDraft *self, const SpTaskId *tasks, gsize n_tasks)
{
  g_autoptr (GArray) distinct = drop_repeats (tasks, n_tasks);

  for (guint i = 0; i < distinct->len; i++)
    {
      SpEndpoint endpoint = sp_endpoint_task (g_array_index (distinct, SpTaskId, i));

      g_array_append_val (self->destinations, endpoint);
    }
}

static void
append_destinations (SpWorkloadDraft *self, const SpEndpoint *to, gsize n_to)
{
  g_autofree SpTaskId *tasks = n_to > 1 ? g_new (SpTaskId, n_to) : NULL;
  gboolean several_tasks = n_to > 1;

  for (gsize i = 0; several_tasks && i < n_to; i++)
    {
      several_tasks = to[i].kind == SP_ENDPOINT_TASK;
      tasks[i] = to[i].index;
    }

  /* A memory among several destinations is kept, for sealing to refuse. */
  if (several_tasks)
    append_task_destinations (self, tasks, n_to);
  else
    g_array_append_vals (self->destinations, to, (guint) n_to);
}

void
sp_workload_draft_append_flow (SpWorkloadDraft *self,
                               const SpFlow *flow,
                               const SpEndpoint *to,
                               gsize n_to,
                               const SpFlowDetail *detail)
{
  SpFlow copy = *flow;

  copy.first_destination = self->destinations->len;
  append_destinations (self, to, n_to);
  copy.n_destinations = self->destinations->len - copy.first_destination;

  copy.detail = detail != NULL ? self->details->len : 0;
  if (detail != NULL)
    g_array_append_vals (self->details, detail, 1);

  g_array_append_val (self->flows, copy);
}

SpMembers
sp_workload_draft_append_members (SpWorkloadDraft *self, const SpTaskId *tasks, gsize n_tasks)
{
  SpMembers members = { self->members->len, (guint32) n_tasks };

  g_array_append_vals (self->members, tasks, members.count);
  return members;
}

void
sp_workload_draft_add_flow (SpWorkloadDraft *self,
                            SpTaskId from,
                            const SpTaskId *to,
                            gsize n_to,
                            guint64 bytes)
{
  g_autofree SpEndpoint *endpoints = g_new (SpEndpoint, n_to);

  for (gsize i = 0; i < n_to; i++)
    endpoints[i] = sp_endpoint_task (to[i]);

  sp_workload_draft_append_flow (self,
                                 &(SpFlow){ .from = sp_endpoint_task (from), .bytes = bytes, .messages = 1 },
                                 endpoints, n_to, NULL);
}

SpCollective *
sp_workload_draft_add_collective (SpWorkloadDraft *self,
                                  const char *name,
                                  const SpTaskId *members,
                                  gsize n_members,
                                  guint64 bytes)
{
  g_autoptr (GArray) distinct = drop_repeats (members, n_members);
  SpCollective collective = {
    .name = sp_workload_draft_intern (self, name),
    .members = sp_workload_draft_append_members (self, (SpTaskId *) distinct->data, distinct->len),
    .bytes = bytes,
  };

  g_array_append_val (self->collectives, collective);
  return &g_array_index (self->collectives, SpCollective, self->collectives->len - 1);
}
