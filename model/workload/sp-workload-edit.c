#include "model/workload/sp-workload-edit.h"

typedef struct
{
  const SpWorkload *from;
  SpWorkloadDraft *to;
  SpTaskId *new_ids; /* SP_NO_TASK for the tasks that are left out */
} Copier;

static void
copy_tasks (const Copier *copier)
{
  for (SpTaskId task = 0; task < copier->from->stated.tasks->len; task++)
    {
      const SpTask *old = sp_workload_task (copier->from, task);

      if (copier->new_ids[task] == SP_NO_TASK)
        continue;

      copier->new_ids[task] = sp_workload_draft_add_task (copier->to, old->name, NULL);

      SpTask *copy = sp_workload_draft_task (copier->to, copier->new_ids[task]);

      copy->title = sp_workload_draft_intern (copier->to, old->title);
      copy->group = sp_workload_draft_intern (copier->to, old->group);
      copy->extra = sp_workload_draft_intern (copier->to, old->extra);
      copy->memory_bytes = old->memory_bytes;
      copy->compute_cycles = old->compute_cycles;
      copy->phase = old->phase;
      copy->home = old->home;
      copy->home.group = copy->group;
      for (guint i = 0; i < old->n_steps; i++)
        sp_workload_draft_add_step (copier->to, copier->new_ids[task],
                                    sp_workload_get_step (copier->from, task, i));
    }
}

static void
copy_timing (const Copier *copier)
{
  const SpWorkloadDraft *from = &copier->from->stated;

  copier->to->schedule = from->schedule;
  copier->to->iterations = from->iterations;
  copier->to->decode = from->decode;
  copier->to->decode.extra = sp_workload_draft_intern (copier->to, from->decode.extra);
  for (guint i = 0; i < from->phase_notes->len; i++)
    {
      SpPhaseNote note = g_array_index (from->phase_notes, SpPhaseNote, i);

      note.name = sp_workload_draft_intern (copier->to, note.name);
      note.extra = sp_workload_draft_intern (copier->to, note.extra);
      g_array_append_val (copier->to->phase_notes, note);
    }
}

static void
copy_handover (const Copier *copier, SpHandover *steps)
{
  steps->from.name = sp_workload_draft_intern (copier->to, steps->from.name);
  steps->to.name = sp_workload_draft_intern (copier->to, steps->to.name);
}

/* FALSE if the endpoint is a task that is left out. */
static gboolean
renumber (const Copier *copier, SpEndpoint *endpoint)
{
  if (endpoint->kind != SP_ENDPOINT_TASK)
    return TRUE;

  endpoint->index = copier->new_ids[endpoint->index];
  return endpoint->index != SP_NO_TASK;
}

/* Each flow gets legs of its own, so that they can be edited with it. */
static void
copy_legs (const Copier *copier, SpFlowDetail *detail)
{
  guint first = copier->to->legs->len;

  if (detail->n_legs == 0)
    return;

  g_array_append_vals (copier->to->legs, &g_array_index (copier->from->stated.legs, SpLeg, detail->first_leg),
                       detail->n_legs);
  detail->first_leg = first;
}

static void
copy_flow (const Copier *copier, SpFlow flow, GArray *to)
{
  SpFlowDetail detail = *sp_workload_detail (copier->from, &flow);

  g_array_set_size (to, 0);
  for (guint i = 0; i < flow.n_destinations; i++)
    {
      SpEndpoint endpoint = sp_workload_destinations (copier->from, &flow)[i];

      if (renumber (copier, &endpoint))
        g_array_append_val (to, endpoint);
    }

  if (!renumber (copier, &flow.from) || to->len == 0)
    return;

  detail.label = sp_workload_draft_intern (copier->to, detail.label);
  detail.stream = sp_workload_draft_intern (copier->to, detail.stream);
  detail.extra = sp_workload_draft_intern (copier->to, detail.extra);
  copy_handover (copier, &detail.steps);
  copy_legs (copier, &detail);
  sp_workload_draft_append_flow (copier->to, &flow, (SpEndpoint *) to->data, to->len,
                                 flow.detail != 0 ? &detail : NULL);
}

/* Returns how many were left out. */
static guint
copy_members (const Copier *copier, SpMembers *members)
{
  SpMembers old = *members;

  *members = (SpMembers){ copier->to->members->len, 0 };
  for (guint i = 0; i < old.count; i++)
    {
      SpTaskId task = copier->new_ids[sp_workload_members (copier->from, old)[i]];

      if (task != SP_NO_TASK)
        members->count += sp_workload_draft_append_members (copier->to, &task, 1).count;
    }

  return old.count - members->count;
}

static void
copy_groupings (const Copier *copier)
{
  const SpWorkload *from = copier->from;
  SpWorkloadDraft *to = copier->to;

  for (guint i = 0; i < from->stated.collectives->len; i++)
    {
      SpCollective collective = g_array_index (from->stated.collectives, SpCollective, i);

      collective.name = sp_workload_draft_intern (to, collective.name);
      collective.extra = sp_workload_draft_intern (to, collective.extra);
      copy_handover (copier, &collective.steps);
      copy_members (copier, &collective.members);
      if (collective.members.count > 0)
        g_array_append_val (to->collectives, collective);
    }

  for (guint i = 0; i < from->stated.matmuls->len; i++)
    {
      SpMatmul matmul = g_array_index (from->stated.matmuls, SpMatmul, i);

      matmul.name = sp_workload_draft_intern (to, matmul.name);
      matmul.extra = sp_workload_draft_intern (to, matmul.extra);
      if (copy_members (copier, &matmul.tasks) == 0)
        g_array_append_val (to->matmuls, matmul);
    }

  for (guint i = 0; i < from->stated.constraints->len; i++)
    {
      SpConstraint constraint = g_array_index (from->stated.constraints, SpConstraint, i);

      constraint.name = sp_workload_draft_intern (to, constraint.name);
      if (constraint.rule == NULL && copy_members (copier, &constraint.tasks) == 0)
        g_array_append_val (to->constraints, constraint);
    }

  for (guint i = 0; i < from->stated.rules->len; i++)
    {
      const SpRule *rule = sp_workload_rule (from, i);

      sp_workload_draft_add_rule (to, *rule, sp_workload_rule_chips (from, rule), rule->chips.count);
    }
}

SpWorkloadDraft *
sp_workload_edit_without (const SpWorkload *self, const SpTaskId *tasks, gsize n_tasks)
{
  g_return_val_if_fail (self->sealed, NULL);

  g_autofree SpTaskId *new_ids = g_new0 (SpTaskId, self->stated.tasks->len + 1);
  g_autoptr (GArray) destinations = g_array_new (FALSE, FALSE, sizeof (SpEndpoint));
  Copier copier = { self, sp_workload_draft_new (), new_ids };

  for (gsize i = 0; i < n_tasks; i++)
    new_ids[tasks[i]] = SP_NO_TASK;

  copy_tasks (&copier);
  copy_timing (&copier);
  for (guint i = 0; i < self->n_stated_flows; i++)
    copy_flow (&copier, *sp_workload_flow (self, i), destinations);
  copy_groupings (&copier);
  copier.to->traffic_unknown = self->stated.traffic_unknown;
  copier.to->is_lower_bound = self->stated.is_lower_bound;

  return copier.to;
}

SpWorkloadDraft *
sp_workload_edit (const SpWorkload *self)
{
  return sp_workload_edit_without (self, NULL, 0);
}

void
sp_workload_draft_flip_noc (SpWorkloadDraft *self, guint32 index)
{
  SpFlow *flow = &g_array_index (self->flows, SpFlow, index);
  const SpFlowDetail *detail = &g_array_index (self->details, SpFlowDetail, flow->detail);
  guint8 starts_way = TRUE;

  flow->noc ^= 1;
  for (guint i = 0; i < detail->n_legs; i++)
    {
      SpLeg *leg = &g_array_index (self->legs, SpLeg, detail->first_leg + i);

      leg->noc ^= starts_way;
      starts_way = leg->is_last;
    }
}
