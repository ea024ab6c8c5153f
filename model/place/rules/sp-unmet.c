#include "model/place/rules/sp-unmet.h"

#include <glib/gi18n-lib.h>

#include "model/constraints/sp-rules.h"
#include "model/place/rules/sp-demands.h"

#define MAX_LINES 8

/* The places that the group's regions leave it: on the roomiest chip, and on all. */
static guint64
count_room (const SpDemands *demands, const SpTarget *target, guint64 *on_all)
{
  const SpConstraint *region = demands->by_kind[SP_RULE_REGION];
  guint n_sites = target->mesh_width * target->mesh_height;
  guint64 most = 0;

  *on_all = 0;
  for (guint chip = 0; chip < target->stated.n_chips; chip++)
    {
      guint64 room = 0;

      for (guint i = 0; i < n_sites; i++)
        {
          SpSite site = sp_target_site_at (target, chip * n_sites + i);

          if (sp_target_is_available (target, site)
              && (region == NULL || sp_rule_covers (region->rule, demands->workload, site)))
            room += target->stated.tasks_per_site;
        }
      most = MAX (most, room);
      *on_all += room;
    }

  return most;
}

static char *
blame_size (const SpDemands *demands, const SpTarget *target)
{
  const SpConstraint *rectangle = demands->by_kind[SP_RULE_RECTANGLE];
  gboolean is_on_one = demands->by_kind[SP_RULE_ONE_CHIP] != NULL || target->stated.n_chips == 1;
  gboolean has_shape = FALSE;
  guint n_tasks = demands->n_tasks;
  guint64 on_all;
  guint64 on_one = count_room (demands, target, &on_all);
  guint width;
  guint height;

  if (n_tasks > (is_on_one ? on_one : on_all))
    return g_strdup_printf (_ ("There is room for only %u of its %u tasks."),
                            (guint) (is_on_one ? on_one : on_all), n_tasks);
  if (rectangle == NULL)
    return NULL;

  if (sp_constraint_get_fixed_size (rectangle, demands->workload, demands->tasks[0], &width, &height))
    {
      if (width > target->mesh_width || height > target->mesh_height)
        return g_strdup_printf (_ ("A chip has only %u × %u sites."), target->mesh_width,
                                target->mesh_height);
      if (is_on_one ? n_tasks != width * height : n_tasks % (width * height) != 0)
        return g_strdup_printf (_ ("The number of its tasks, %u, does not suit that size."), n_tasks);
    }

  for (width = 1; width <= target->mesh_width; width++)
    has_shape |= n_tasks % width == 0 && n_tasks / width <= target->mesh_height;
  if (!has_shape && is_on_one)
    return g_strdup_printf (_ ("No rectangle of %u sites fits a chip of %u × %u."), n_tasks,
                            target->mesh_width, target->mesh_height);

  return NULL;
}

static char *
blame (const SpMobility *mobility, const SpConstraint *broken, const SpDemands *demands)
{
  const SpConstraint *staying = demands->by_kind[SP_RULE_STAY_ON_CHIP];
  const SpConstraint *rectangle = demands->by_kind[SP_RULE_RECTANGLE];
  char *reason = NULL;

  if (rectangle == NULL || !rectangle->rule->is_implied)
    reason = blame_size (demands, mobility->input->target);

  for (guint i = 0; reason == NULL && i < demands->n_tasks; i++)
    {
      const SpTask *task = sp_workload_task (demands->workload, demands->tasks[i]);

      if (!mobility->is_movable[demands->tasks[i]])
        reason = g_strdup_printf (_ ("“%s” is pinned, or is not among the tasks to place."), task->name);
      else if (task->home.has_chip && task->home.chip >= mobility->input->target->stated.n_chips)
        reason = g_strdup_printf (_ ("The target has no chip %u."), task->home.chip);
    }

  if (reason != NULL)
    return reason;
  if (staying != NULL && staying->rule->is_implied && !broken->rule->is_implied)
    return g_strdup (
        _ ("No way was found within the constraints that the recording implies; a free run drops them."));
  if (staying != NULL && staying != broken && mobility->input->target->stated.n_chips > 1)
    return g_strdup (_ ("No way was found with its tasks staying on their chips."));
  return g_strdup (_ ("No way was found that keeps the other constraints and the pins too."));
}

static gboolean
has_task_astray (const SpDemands *demands, const SpPlacement *placement)
{
  for (guint i = 0; i < demands->n_tasks; i++)
    if (!sp_target_is_available (placement->target, placement->sites[demands->tasks[i]]))
      return TRUE;

  return FALSE;
}

/* NULL if it is met. On a smaller target than it was made for, a constraint may hold only because its tasks
 * are left on sites that do not exist. */
static char *
explain (const SpMobility *mobility, const SpPlacement *placement, guint index)
{
  const SpWorkload *workload = placement->workload;
  const SpConstraint *constraint = sp_workload_constraint (workload, index);
  SpDemands demands = sp_demands_of (workload, sp_workload_members (workload, constraint->tasks)[0]);
  g_autoptr (GPtrArray) problems = sp_problems_new ();
  g_autofree char *reason = NULL;
  SpProblem *problem;

  if (sp_constraint_holds (placement, index))
    {
      if (!constraint->rule->is_implied && has_task_astray (&demands, placement))
        reason = blame_size (&demands, mobility->input->target);

      /* Translators: the second %s is a sentence that gives the reason. */
      return reason != NULL ? g_strdup_printf (
                 _ ("Group “%s” does not fit the target under its constraints. %s"), constraint->name, reason)
                            : NULL;
    }

  problem = sp_problems_add_blank (problems, SP_SEVERITY_ERROR, index);
  sp_constraint_get_class (constraint)->explain (constraint, &(SpJudged){ placement }, problem);
  reason = blame (mobility, constraint, &demands);
  return g_strdup_printf ("%s %s", problem->message, reason);
}

char *
sp_explain_unmet (const SpMobility *mobility, const SpPlacement *placement, guint kinds)
{
  const SpWorkload *workload = placement->workload;
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < workload->stated.constraints->len && g_hash_table_size (groups) < MAX_LINES; i++)
    {
      const SpConstraint *constraint = sp_workload_constraint (workload, i);
      g_autofree char *line = NULL;

      if (constraint->rule != NULL && (kinds & 1U << constraint->rule->kind) != 0
          && !g_hash_table_contains (groups, constraint->name))
        line = explain (mobility, placement, i);
      if (line == NULL)
        continue;

      g_hash_table_add (groups, (char *) constraint->name);
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
    }

  return text->len > 0 ? g_strdup (text->str) : NULL;
}
