#include "model/constraints/sp-rules.h"

#include <glib/gi18n-lib.h>

#include "model/constraints/sp-constraint.h"
#include "model/placement/sp-core-range.h"

#define MAX_LISTED_CHIPS 8

void
sp_rules_add_as_placed (SpWorkloadDraft *draft, SpRule rule, const SpGroup *group, const SpSite *sites)
{
  g_autofree SpTaskId *sorted = sp_tasks_sort_by_chip (sites, group->tasks, group->n_tasks);
  g_autoptr (GArray) chips = g_array_new (FALSE, FALSE, sizeof (SpChipId));

  rule.group = group->name;
  rule.start = (SpSite){ G_MAXUINT16, G_MAXUINT16, 0 };
  rule.end = (SpSite){ 0 };
  for (guint i = 0; rule.kind == SP_RULE_REGION && i < group->n_tasks; i++)
    {
      SpSite site = sites[sorted[i]];

      rule.start = (SpSite){ MIN (rule.start.x, site.x), MIN (rule.start.y, site.y), 0 };
      rule.end = (SpSite){ MAX (rule.end.x, site.x), MAX (rule.end.y, site.y), 0 };
      if (i == 0 || site.chip != sites[sorted[i - 1]].chip)
        g_array_append_val (chips, site.chip);
    }

  sp_workload_draft_add_rule (draft, rule, (const SpChipId *) chips->data, chips->len);
}

static void
imply_for_group (SpWorkloadDraft *draft, const SpGroup *group, const SpSite *sites)
{
  g_autofree SpTaskId *sorted = sp_tasks_sort_by_chip (sites, group->tasks, group->n_tasks);
  guint n_first = sp_tasks_count_on_chip (sites, sorted, group->n_tasks);
  gboolean is_rectangle = TRUE;
  gboolean is_same = TRUE;

  for (guint first = 0, count; first < group->n_tasks; first += count)
    {
      count = sp_tasks_count_on_chip (sites, sorted + first, group->n_tasks - first);
      is_rectangle = is_rectangle && sp_core_ranges_count (sites, sorted + first, count, NULL) == 1;
      is_same = is_same && count == n_first;
      for (guint i = 0; is_same && i < count; i++)
        is_same = sp_site_distance (sites[sorted[i]], sites[sorted[first + i]]) == 0;
    }

  if (is_rectangle)
    sp_workload_draft_add_rule (
        draft, (SpRule){ SP_RULE_RECTANGLE, group->name, .is_implied = TRUE, .is_fixed = TRUE }, NULL, 0);
  if (is_same)
    sp_workload_draft_add_rule (
        draft, (SpRule){ SP_RULE_SAME_ON_EVERY_CHIP, group->name, .is_implied = TRUE }, NULL, 0);
}

void
sp_rules_imply (SpWorkloadDraft *draft, const SpSite *sites)
{
  g_autoptr (SpGroups) groups = sp_groups_new (draft->tasks);

  if (groups->n_groups > 0)
    sp_workload_draft_add_rule (draft, (SpRule){ SP_RULE_STAY_ON_CHIP, .is_implied = TRUE }, NULL, 0);
  for (guint i = 0; i < groups->n_groups; i++)
    if (groups->groups[i].name != NULL)
      imply_for_group (draft, &groups->groups[i], sites);
}

gboolean
sp_rules_have_implied (const SpWorkload *workload)
{
  for (guint i = 0; i < sp_workload_get_n_rules (workload); i++)
    if (sp_workload_rule (workload, i)->is_implied)
      return TRUE;

  return FALSE;
}

gboolean
sp_rule_covers (const SpRule *self, const SpWorkload *workload, SpSite site)
{
  const SpChipId *chips = sp_workload_rule_chips (workload, self);

  if (site.x < self->start.x || site.x > self->end.x || site.y < self->start.y || site.y > self->end.y)
    return FALSE;

  for (guint i = 0; i < self->chips.count; i++)
    if (chips[i] == site.chip)
      return TRUE;
  return self->chips.count == 0;
}

char *
sp_rule_describe_region (const SpRule *self, const SpWorkload *workload)
{
  g_autoptr (GString) chips = g_string_new (NULL);
  g_autofree char *corners
      = g_strdup_printf (_ ("%u,%u to %u,%u"), self->start.x, self->start.y, self->end.x, self->end.y);

  if (self->chips.count == 0)
    return g_steal_pointer (&corners);

  for (guint i = 0; i < MIN (self->chips.count, MAX_LISTED_CHIPS); i++)
    g_string_append_printf (chips, "%s%u", i > 0 ? ", " : "", sp_workload_rule_chips (workload, self)[i]);
  if (self->chips.count > MAX_LISTED_CHIPS)
    g_string_append (chips, "…");

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s on chip %s", "%s on chips %s", self->chips.count),
                          corners, chips->str);
}

/* The constraints are in the order of their rules, after those that have none. */
static int
compare_rule (gconstpointer key, gconstpointer element)
{
  const SpRule *rule = ((const SpConstraint *) element)->rule;

  return rule == NULL ? 1 : ((const SpRule *) key > rule) - ((const SpRule *) key < rule);
}

gboolean
sp_rule_get_common_size (const SpRule *self, const SpWorkload *workload, guint *width, guint *height)
{
  const GArray *constraints = workload->stated.constraints;
  const SpConstraint *constraint;

  *width = self->width;
  *height = self->height;
  if (!self->is_fixed || self->group == NULL || self->width > 0)
    return self->width > 0;

  constraint = bsearch (self, constraints->data, constraints->len, sizeof (SpConstraint), compare_rule);
  for (guint i = 0; i < constraint->tasks.count; i++)
    {
      const SpHome *home
          = &sp_workload_task (workload, sp_workload_members (workload, constraint->tasks)[i])->home;

      if (i > 0 && (home->width != *width || home->height != *height))
        return FALSE;
      *width = home->width;
      *height = home->height;
    }

  return *width > 0;
}

char *
sp_rule_describe (const SpRule *self, const SpWorkload *workload)
{
  g_autofree char *region = NULL;
  guint width;
  guint height;

  switch (self->kind)
    {
    case SP_RULE_RECTANGLE:
      if (sp_rule_get_common_size (self, workload, &width, &height))
        return g_strdup_printf (_ ("Fills a rectangle of %u × %u"), width, height);
      return g_strdup (self->is_fixed ? _ ("Fills a rectangle of a fixed size") : _ ("Fills a rectangle"));
    case SP_RULE_REGION:
      region = sp_rule_describe_region (self, workload);
      return g_strdup_printf (_ ("Lies within %s"), region);
    case SP_RULE_ONE_CHIP:
      return g_strdup (_ ("Is on one chip"));
    case SP_RULE_STAY_ON_CHIP:
      return g_strdup (_ ("Stays on its chips"));
    default:
      return g_strdup (_ ("Is the same on every chip"));
    }
}
