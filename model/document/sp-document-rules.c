#include "model/document/sp-document-rules.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/workload/sp-workload-edit.h"

guint
sp_document_count_whole_groups (SpDocument *self, const SpTaskId *tasks, gsize n_tasks)
{
  const SpWorkload *workload = sp_document_get_workload (self);
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  gsize n_members = 0;

  for (gsize i = 0; i < n_tasks; i++)
    g_hash_table_add (groups, (char *) sp_workload_task (workload, tasks[i])->group);
  for (SpTaskId task = 0; task < sp_workload_get_n_tasks (workload); task++)
    n_members += g_hash_table_contains (groups, sp_workload_task (workload, task)->group);

  return n_members == n_tasks && !g_hash_table_contains (groups, NULL) ? g_hash_table_size (groups) : 0;
}

/* A constraint changes nothing that was measured, so the measurement moves to the new workload. */
static gboolean
commit_draft (SpDocument *self, SpWorkloadDraft *draft, gboolean regroups, const char *label, GError **error)
{
  const SpPlacement *old = sp_document_get_placement (self);
  SpMeasurement measurement = *sp_document_get_measurement (self);
  g_autoptr (SpPlacement) placement = sp_placement_with_draft (old, draft, error);
  g_autoptr (SpPlacement) measured = NULL;

  if (placement == NULL)
    return FALSE;

  if (!regroups && measurement.placement->workload == old->workload)
    measured = sp_placement_new_like (measurement.placement, NULL, placement->workload, NULL);
  if (measured != NULL)
    measurement.placement = measured;

  sp_document_propose_edit (self, (SpEdit){ .state = sp_state_new (placement, NULL, measurement) });
  return sp_document_commit (self, label, error);
}

static gboolean
make_group (SpWorkloadDraft *draft, const SpTaskId *tasks, gsize n_tasks, const char *name, GError **error)
{
  const char *group = sp_workload_draft_intern (draft, name);

  if (*name == '\0')
    return sp_invalid (error, _ ("The new group needs a name"));

  for (SpTaskId task = 0; task < draft->tasks->len; task++)
    if (sp_workload_draft_task (draft, task)->group == group)
      return sp_invalid (error, _ ("There is already a group named “%s”"), name);

  for (gsize i = 0; i < n_tasks; i++)
    sp_workload_draft_task (draft, tasks[i])->group = group;
  return TRUE;
}

static void
replace_rule (SpWorkloadDraft *draft, SpRule rule, const GArray *chips)
{
  for (guint i = draft->rules->len; i-- > 0;)
    if (g_array_index (draft->rules, SpRule, i).kind == rule.kind
        && g_array_index (draft->rules, SpRule, i).group == rule.group)
      g_array_remove_index (draft->rules, i);

  sp_workload_draft_add_rule (draft, rule, chips != NULL ? (const SpChipId *) chips->data : NULL,
                              chips != NULL ? chips->len : 0);
}

gboolean
sp_document_add_rule (SpDocument *self,
                      SpRule rule,
                      const GArray *chips,
                      const SpTaskId *tasks,
                      gsize n_tasks,
                      const char *new_group,
                      GError **error)
{
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  g_autoptr (SpWorkloadDraft) draft = NULL;
  gboolean binds_any = FALSE;

  sp_document_revert (self);
  draft = sp_workload_edit (sp_document_get_workload (self));
  if (new_group != NULL && !make_group (draft, tasks, n_tasks, new_group, error))
    return FALSE;

  for (gsize i = 0; i < (n_tasks > 0 ? n_tasks : draft->tasks->len); i++)
    {
      SpTask *task = sp_workload_draft_task (draft, n_tasks > 0 ? tasks[i] : (SpTaskId) i);

      /* It is to remember the chips and sizes of now. */
      task->home.has_chip &= rule.kind != SP_RULE_STAY_ON_CHIP;
      if (rule.is_fixed)
        task->home.width = task->home.height = 0;

      rule.group = n_tasks > 0 ? task->group : NULL;
      binds_any |= task->group != NULL;
      if (task->group != NULL && g_hash_table_add (groups, (char *) rule.group))
        replace_rule (draft, rule, chips);
    }

  if (!binds_any)
    return sp_invalid (error, _ ("No task is in a group. Select some tasks to make one."));

  return commit_draft (self, draft, new_group != NULL, _ ("Add a constraint"), error);
}

gboolean
sp_document_remove_rule (SpDocument *self, guint rule, GError **error)
{
  g_autoptr (SpWorkloadDraft) draft = NULL;

  sp_document_revert (self);
  draft = sp_workload_edit (sp_document_get_workload (self));
  g_array_remove_index (draft->rules, rule);
  return commit_draft (self, draft, FALSE, _ ("Remove a constraint"), error);
}
