/* A task is shown by the compiler's name for its chief stage, with a count of the others that compute. */

#include "model/formats/artifact/sp-artifact-private.h"

typedef struct
{
  const char *name;
  guint n_computing;
} Title;

void
sp_program_add_titles (const SpProgram *self, SpWorkloadDraft *draft)
{
  g_autofree Title *titles = g_new0 (Title, self->tasks->len);

  for (guint32 id = 0; id < self->stages->len; id++)
    {
      const SpStage *stage = sp_program_stage (self, id);

      if (stage->task == SP_NO_TASK || stage->name == NULL || stage->name[0] == '\0')
        continue;

      Title *title = &titles[stage->task];
      gboolean computes = sp_stage_is (stage, "Compute") || sp_stage_is (stage, "AllReduce");

      if (title->name == NULL || (computes && title->n_computing == 0))
        title->name = stage->name;
      title->n_computing += computes;
    }

  for (SpTaskId task = 0; task < self->tasks->len; task++)
    {
      const Title *title = &titles[task];
      g_autofree char *text = title->n_computing > 1
                                  ? g_strdup_printf ("%s +%u", title->name, title->n_computing - 1)
                                  : g_strdup (title->name);

      sp_workload_draft_task (draft, task)->title = sp_workload_draft_intern (draft, text);
    }
}
