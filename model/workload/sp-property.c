#include "model/workload/sp-property.h"

#include "model/base/sp-typed-numbers.h"
#include "model/workload/sp-property-lists.h"
#include "model/workload/sp-workload-edit.h"

/* A member of a part, as any kind of value. */
typedef union
{
  guint8 u8;
  guint16 u16;
  guint32 u32;
  guint64 u64;
  const char *text;
  SpStepChoice step;
} Value;

static const char *
find_struct (const SpProperty *self, const SpWorkload *workload, guint32 index)
{
  switch (self->part)
    {
    case SP_PART_PHASE:
      return (const char *) sp_workload_get_phase_note (workload, index);
    case SP_PART_TASK:
      return (const char *) sp_workload_task (workload, index);
    case SP_PART_FLOW:
      return self->is_detail
                 ? (const char *) sp_workload_detail (workload, sp_workload_flow (workload, index))
                 : (const char *) sp_workload_flow (workload, index);
    case SP_PART_COLLECTIVE:
      return (const char *) sp_workload_collective (workload, index);
    case SP_PART_DOCUMENT:
    default:
      return (const char *) &workload->stated;
    }
}

/* Flows with no detail share the empty one. */
static SpFlowDetail *
own_detail (SpWorkloadDraft *draft, SpFlow *flow)
{
  if (flow->detail == 0)
    flow->detail = g_array_set_size (draft->details, draft->details->len + 1)->len - 1;

  return &g_array_index (draft->details, SpFlowDetail, flow->detail);
}

static char *
find_draft_struct (const SpProperty *self, const SpWorkload *workload, SpWorkloadDraft *draft, guint32 index)
{
  switch (self->part)
    {
    case SP_PART_PHASE:
      return (char *) sp_workload_draft_note_phase (draft, sp_workload_get_phase (workload, index));
    case SP_PART_TASK:
      return (char *) sp_workload_draft_task (draft, index);
    case SP_PART_FLOW:
      return self->is_detail ? (char *) own_detail (draft, &g_array_index (draft->flows, SpFlow, index))
                             : (char *) &g_array_index (draft->flows, SpFlow, index);
    case SP_PART_COLLECTIVE:
      return (char *) &g_array_index (draft->collectives, SpCollective, index);
    case SP_PART_DOCUMENT:
    default:
      return (char *) draft;
    }
}

static guint64
widen (Value value, gsize size)
{
  if (size <= sizeof value.u16)
    return size == sizeof value.u8 ? value.u8 : value.u16;

  return size == sizeof value.u32 ? value.u32 : value.u64;
}

static Value
narrow (guint64 number, gsize size)
{
  if (size <= sizeof (guint16))
    return size == sizeof (guint8) ? (Value){ .u8 = (guint8) number } : (Value){ .u16 = (guint16) number };

  return size == sizeof (guint32) ? (Value){ .u32 = (guint32) number } : (Value){ .u64 = number };
}

static char *
format (const SpProperty *self, const SpWorkload *workload, guint32 index)
{
  Value value = { .step = { NULL } };

  memcpy (&value, find_struct (self, workload, index) + self->offset, self->size);
  switch (self->kind)
    {
    case SP_VALUE_STEPS:
      return sp_workload_format_steps (workload, index);
    case SP_VALUE_TASKS:
      return sp_workload_format_tasks_of (workload, self->part, index);
    case SP_VALUE_SOURCE:
      return sp_workload_format_source (workload, index);
    case SP_VALUE_STEP_CHOICE:
      if (value.step.ordinal > 0)
        return g_strdup_printf ("%u", value.step.ordinal - 1);
      return g_strdup (value.step.name != NULL ? value.step.name : "");
    case SP_VALUE_TEXT:
    case SP_VALUE_GROUP:
      return g_strdup (value.text != NULL ? value.text : "");
    case SP_VALUE_SIZE:
      return sp_format_size_exactly (value.u64);
    default:
      return g_strdup_printf ("%" G_GUINT64_FORMAT, MAX (widen (value, self->size), self->min));
    }
}

char *
sp_property_get (const SpProperty *self, const SpWorkload *workload, SpParts parts)
{
  g_autofree char *first = format (self, workload, parts.indices[0]);

  for (gsize i = 1; i < parts.count; i++)
    {
      g_autofree char *text = format (self, workload, parts.indices[i]);

      if (!g_str_equal (text, first))
        return NULL;
    }

  return g_steal_pointer (&first);
}

gboolean
sp_property_applies (const SpProperty *self, const SpWorkload *workload, SpParts parts)
{
  for (gsize i = 0; self->applies != NULL && i < parts.count; i++)
    if (!self->applies (workload, parts.indices[i]))
      return FALSE;

  return TRUE;
}

static guint64
get_max (const SpProperty *self)
{
  if (self->kind == SP_VALUE_CHOICE)
    return g_strv_length ((GStrv) self->choices) - 1;
  if (self->kind == SP_VALUE_FLAG)
    return 1;

  return self->max > 0 ? self->max : G_MAXUINT64 >> (64 - 8 * self->size);
}

/* A number is a position, unless some step has it for a name. */
static SpStepChoice
parse_step_choice (SpWorkloadDraft *draft, const char *text)
{
  const char *name = *text != '\0' ? sp_workload_draft_intern (draft, text) : NULL;
  guint64 position;
  gboolean is_position = g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT32 - 1, &position, NULL);

  for (guint i = 0; is_position && i < draft->steps->len; i++)
    is_position = g_array_index (draft->steps, SpTaskStep, i).name != name;

  return is_position ? (SpStepChoice){ .ordinal = (guint32) position + 1 } : (SpStepChoice){ .name = name };
}

static gboolean
parse (const SpProperty *self, SpWorkloadDraft *draft, const char *text, Value *value, GError **error)
{
  guint64 number = 0;

  switch (self->kind)
    {
    case SP_VALUE_STEP_CHOICE:
      value->step = parse_step_choice (draft, text);
      return TRUE;
    case SP_VALUE_TEXT:
    case SP_VALUE_GROUP:
      value->text = *text != '\0' ? sp_workload_draft_intern (draft, text) : NULL;
      return TRUE;
    case SP_VALUE_SIZE:
      return sp_parse_size (text, &value->u64, error);
    default:
      if (!sp_parse_count (text, self->min, get_max (self), &number, error))
        return FALSE;
      *value = narrow (number, self->size);
      return TRUE;
    }
}

/* A whole group that takes an unused name is only renamed, and so keeps its constraints. */
static void
rename_rules (SpWorkloadDraft *draft, SpParts tasks, const char *name)
{
  const char *old = sp_workload_draft_task (draft, tasks.indices[0])->group;
  gboolean is_renamed = old != NULL && name != NULL;
  gsize n_members = 0;

  for (gsize i = 0; i < tasks.count; i++)
    is_renamed &= sp_workload_draft_task (draft, tasks.indices[i])->group == old;
  for (SpTaskId task = 0; task < draft->tasks->len; task++)
    {
      is_renamed &= sp_workload_draft_task (draft, task)->group != name;
      n_members += sp_workload_draft_task (draft, task)->group == old;
    }
  if (!is_renamed || n_members != tasks.count)
    return;

  for (gsize i = 0; i < tasks.count; i++)
    sp_workload_draft_task (draft, tasks.indices[i])->home.group = name;
  for (guint i = 0; i < draft->rules->len; i++)
    if (g_array_index (draft->rules, SpRule, i).group == old)
      g_array_index (draft->rules, SpRule, i).group = name;
}

static gboolean
set_in_draft (const SpProperty *self,
              const SpWorkload *workload,
              SpWorkloadDraft *draft,
              SpParts parts,
              const char *text,
              GError **error)
{
  Value value;

  if (self->kind == SP_VALUE_STEPS)
    return sp_workload_draft_set_steps (draft, workload, parts, text, error);
  if (self->kind == SP_VALUE_TASKS)
    return sp_workload_draft_set_tasks_of (draft, self->part, parts, text, error);
  if (self->kind == SP_VALUE_SOURCE)
    return sp_workload_draft_set_source (draft, parts, text, error);
  if (!parse (self, draft, text, &value, error))
    return FALSE;

  if (self->kind == SP_VALUE_GROUP)
    rename_rules (draft, parts, value.text);
  for (gsize i = 0; i < parts.count; i++)
    memcpy (find_draft_struct (self, workload, draft, parts.indices[i]) + self->offset, &value, self->size);

  return TRUE;
}

SpWorkload *
sp_property_set (const SpProperty *self,
                 const SpWorkload *workload,
                 SpParts parts,
                 const char *text,
                 GError **error)
{
  g_autoptr (SpWorkloadDraft) draft = sp_workload_edit (workload);
  g_autofree char *bare = g_strstrip (g_strdup (text));

  return set_in_draft (self, workload, draft, parts, bare, error) ? sp_workload_seal (draft, error) : NULL;
}
