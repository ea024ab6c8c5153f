/* One task for each site. Names and groups go into files, so they are not translated. */

#include "model/formats/artifact/sp-artifact-private.h"

typedef enum
{
  ROLE_SENDS_A = 1 << 0,
  ROLE_SENDS_B = 1 << 1,
  ROLE_RECEIVES = 1 << 2,
  ROLE_REDUCES = 1 << 3,
} Role;

static guint8 *
find_roles (const SpProgram *self)
{
  guint8 *roles = g_new0 (guint8, self->tasks->len);

  for (guint32 id = 0; id < self->groups->len; id++)
    {
      const SpGroup *group = sp_program_group (self, id);
      const guint32 *members = sp_program_ids (self, group->members);
      Role sends = g_str_equal (group->operand, "B") ? ROLE_SENDS_B : ROLE_SENDS_A;

      for (guint i = 0; i < group->members.count; i++)
        roles[members[i]] |= (guint8) (i == 0 ? sends : ROLE_RECEIVES);
    }
  for (guint32 id = 0; id < self->stages->len; id++)
    if (sp_stage_is (sp_program_stage (self, id), "AllReduce")
        && sp_program_stage (self, id)->task != SP_NO_TASK)
      roles[sp_program_stage (self, id)->task] |= ROLE_REDUCES;
  return roles;
}

/* Tasks of one role run the same kernels, so a role is what a colour and a core range should stand for. */
static const char *
name_group (const SpProgram *self, const SpProgramTask *task, Role role)
{
  const char *section;

  if (role & ROLE_REDUCES)
    return "all-reduce";
  if (role & ROLE_SENDS_A)
    return role & ROLE_SENDS_B ? "sends A and B" : "sends A";
  if (role != 0)
    return role & ROLE_SENDS_B ? "sends B" : "receives";
  if (task->first_stage == SP_NO_ID)
    return NULL;

  section = sp_program_section (self, sp_program_stage (self, task->first_stage)->section)->name;
  return *section != '\0' ? section : NULL;
}

void
sp_program_add_tasks (const SpProgram *self, SpWorkloadDraft *draft)
{
  g_autofree guint8 *roles = find_roles (self);

  for (SpTaskId id = 0; id < self->tasks->len; id++)
    {
      const SpProgramTask *task = sp_program_task (self, id);
      g_autofree char *name = task->first_stage != SP_NO_ID ? g_strdup_printf ("stage%u", task->first_stage)
                                                            : g_strdup_printf ("unstaged%u", id);

      sp_workload_draft_add_task (draft, name, NULL);
      sp_workload_draft_task (draft, id)->group
          = sp_workload_draft_intern (draft, name_group (self, task, roles[id]));
    }

  /* Phases reuse a site's bytes, so what it needs is its highest byte and not the sum of its buffers. */
  for (guint32 id = 0; id < self->buffers->len; id++)
    {
      const SpBuffer *buffer = sp_program_buffer (self, id);
      SpTaskId task = sp_program_task_of (self, buffer->at.site);

      if (task != SP_NO_TASK && sp_buffer_takes_memory (buffer))
        sp_workload_draft_task (draft, task)->memory_bytes
            = MAX (sp_workload_draft_task (draft, task)->memory_bytes, buffer->at.offset + buffer->at.bytes);
    }
}
