#include "model/workload/sp-workload-rules.h"

#include <glib/gi18n-lib.h>

#include "model/base/sp-error-private.h"
#include "model/base/sp-limits.h"
#include "model/workload/sp-groups.h"
#include "model/workload/sp-rectangle-walk.h"

const char *const sp_rule_kind_names[]
    = { "rectangle", "region", "one-chip", "stay-on-chip", "same-on-every-chip", NULL };

void
sp_workload_draft_add_rule (SpWorkloadDraft *self, SpRule rule, const SpChipId *chips, gsize n_chips)
{
  rule.group = sp_workload_draft_intern (self, rule.group);
  rule.extra = sp_workload_draft_intern (self, rule.extra);
  rule.chips = (SpMembers){ self->rule_chips->len, (guint32) n_chips };
  g_array_append_vals (self->rule_chips, chips, rule.chips.count);
  g_array_append_val (self->rules, rule);
}

guint
sp_workload_get_n_rules (const SpWorkload *self)
{
  return self->stated.rules->len;
}

const SpRule *
sp_workload_rule (const SpWorkload *self, guint rule)
{
  return &g_array_index (self->stated.rules, SpRule, rule);
}

const SpChipId *
sp_workload_rule_chips (const SpWorkload *self, const SpRule *rule)
{
  return &g_array_index (self->stated.rule_chips, SpChipId, rule->chips.first);
}

const guint32 *
sp_workload_get_constraints_of (const SpWorkload *self, SpTaskId task, guint *n_constraints)
{
  return sp_task_index_get (&self->constraints_of, task, n_constraints);
}

/* Also checks the limit, before any constraint is made. */
static gboolean
drop_idle_rules (SpWorkloadDraft *draft, const SpGroups *groups, GError **error)
{
  SpRule *rules = (SpRule *) draft->rules->data;
  guint64 n_bound = 0;
  guint n_kept = 0;

  for (guint i = 0; i < draft->rules->len; i++)
    {
      const SpGroup *group = rules[i].group != NULL ? sp_groups_find (groups, rules[i].group) : NULL;

      if (rules[i].group != NULL && group == NULL)
        continue;
      n_bound += group != NULL ? group->n_tasks : draft->tasks->len;
      rules[n_kept++] = rules[i];
    }

  g_array_set_size (draft->rules, n_kept);
  return n_bound <= SP_MAX_DESTINATIONS
         || sp_past_limit (error, _ ("constraints: the tasks of all constraints are past the limit of %u"),
                           SP_MAX_DESTINATIONS);
}

static void
bind_group (SpWorkloadDraft *draft, const SpRule *rule, const SpGroup *group)
{
  SpConstraint constraint = {
    .name = group->name,
    .tasks = sp_workload_draft_append_members (draft, group->tasks, group->n_tasks),
    .rule = rule,
  };

  g_array_append_val (draft->constraints, constraint);
}

gboolean
sp_workload_derive_constraints (SpWorkload *self, GError **error)
{
  SpWorkloadDraft *draft = &self->stated;
  g_autoptr (SpGroups) groups = NULL;

  if (draft->rules->len == 0)
    return TRUE;

  groups = sp_groups_new (draft->tasks);
  if (!drop_idle_rules (draft, groups, error))
    return FALSE;

  for (guint i = 0; i < draft->rules->len; i++)
    {
      const SpRule *rule = sp_workload_rule (self, i);

      if (rule->group != NULL)
        bind_group (draft, rule, sp_groups_find (groups, rule->group));
      for (guint j = 0; rule->group == NULL && j < groups->n_groups; j++)
        if (groups->groups[j].name != NULL)
          bind_group (draft, rule, &groups->groups[j]);
    }

  return TRUE;
}

static void
forget_needless (SpWorkload *self, SpTaskId task)
{
  SpTask *owner = sp_workload_draft_task (&self->stated, task);
  SpHome known = owner->home.group == owner->group ? owner->home : (SpHome){ 0 };
  guint n_constraints;
  const guint32 *constraints = sp_workload_get_constraints_of (self, task, &n_constraints);

  owner->home = (SpHome){ .group = owner->group, .chip = known.chip };
  for (guint i = 0; i < n_constraints; i++)
    {
      const SpRule *rule = sp_workload_constraint (self, constraints[i])->rule;

      if (rule != NULL && rule->kind == SP_RULE_STAY_ON_CHIP)
        owner->home.has_chip = known.has_chip;
      if (rule != NULL && rule->is_fixed)
        {
          owner->home.width = known.width;
          owner->home.height = known.height;
        }
    }
}

static void
remember (SpWorkload *self, const SpConstraint *constraint, const SpSite *sites)
{
  const SpTaskId *tasks = sp_workload_members (self, constraint->tasks);
  SpRectangleWalks walks;

  if (constraint->rule->is_fixed)
    sp_rectangle_walks_run (&walks, sites, tasks, constraint->tasks.count);

  for (guint i = 0; i < constraint->tasks.count; i++)
    {
      SpHome *home = &sp_workload_draft_task (&self->stated, tasks[i])->home;
      SpChipId chip = sites[tasks[i]].chip;

      if (constraint->rule->kind == SP_RULE_STAY_ON_CHIP && !home->has_chip)
        {
          home->has_chip = TRUE;
          home->chip = chip;
        }

      if (constraint->rule->is_fixed && home->width == 0)
        sp_rectangle_walk_get_size (sp_rectangle_walks_get (&walks, chip), &home->width, &home->height);
    }
}

void
sp_workload_settle_homes (SpWorkload *self, const SpSite *sites)
{
  if (self->has_homes)
    return;

  self->has_homes = TRUE;
  for (SpTaskId task = 0; task < self->stated.tasks->len; task++)
    forget_needless (self, task);

  for (guint i = 0; i < self->stated.constraints->len; i++)
    if (sp_workload_constraint (self, i)->rule != NULL)
      remember (self, sp_workload_constraint (self, i), sites);
}
