#include "model/place/rules/sp-prepare.h"

#include "model/constraints/sp-constraint.h"
#include "model/constraints/sp-rules.h"
#include "model/place/rules/sp-mend.h"
#include "model/placement/sp-core-range.h"
#include "model/workload/sp-workload-edit.h"

/* The cores of a kernel, or of a sharded tensor, are the tasks with one of these, whatever their groups. */
enum
{
  ROLE_READS,
  ROLE_WRITES,
  ROLE_IS_READ,
  ROLE_IS_WRITTEN,
  N_ROLES,
};

/* Which dispatch sites a run may use. */
typedef enum
{
  OPEN_FOR_ROOM,
  OPEN_IF_TAKEN,
  OPEN_ALL,
} Opening;

static guint8 *
find_roles (const SpWorkload *workload)
{
  guint8 *roles = g_new0 (guint8, workload->stated.tasks->len + 1);

  for (guint i = 0; i < workload->stated.flows->len; i++)
    {
      const SpFlow *flow = sp_workload_flow (workload, i);
      const SpEndpoint *to = sp_workload_destinations (workload, flow);
      gboolean is_read = flow->is_read || flow->from.kind == SP_ENDPOINT_MEMORY;

      if (flow->from.kind == SP_ENDPOINT_TASK)
        roles[flow->from.index] |= (guint8) (1U << (is_read ? ROLE_IS_READ : ROLE_WRITES));
      for (guint j = 0; j < flow->n_destinations && to[j].kind == SP_ENDPOINT_TASK; j++)
        roles[to[j].index] |= (guint8) (1U << (is_read ? ROLE_READS : ROLE_IS_WRITTEN));
    }

  return roles;
}

static void
limit_ranges (SpWorkloadDraft *draft, const SpSite *sites, const SpTaskId *tasks, guint n_tasks)
{
  g_autofree SpTaskId *sorted = sp_tasks_sort_by_chip (sites, tasks, n_tasks);

  for (guint first = 0, count; first < n_tasks; first += count)
    {
      SpConstraint constraint = { .klass = &sp_constraint_few_ranges };

      count = sp_tasks_count_on_chip (sites, sorted + first, n_tasks - first);
      constraint.limit = sp_core_ranges_count (sites, sorted + first, count, NULL);
      if (constraint.limit < count)
        {
          constraint.tasks = sp_workload_draft_append_members (draft, sorted + first, count);
          g_array_append_val (draft->constraints, constraint);
        }
    }
}

/* A recorded kernel was given its cores as ranges, even where they are no rectangle. */
static void
keep_ranges (SpWorkloadDraft *draft, const SpPlacement *placement, const SpGroups *groups)
{
  g_autofree guint8 *roles = find_roles (placement->workload);
  g_autofree SpTaskId *tasks = g_new (SpTaskId, placement->n_tasks + 1);

  for (guint i = 0; i < groups->n_groups; i++)
    if (groups->groups[i].name != NULL)
      limit_ranges (draft, placement->sites, groups->groups[i].tasks, groups->groups[i].n_tasks);

  for (guint role = 0; role < N_ROLES; role++)
    {
      guint n_tasks = 0;

      for (SpTaskId task = 0; task < placement->n_tasks; task++)
        if (roles[task] & 1U << role)
          tasks[n_tasks++] = task;
      limit_ranges (draft, placement->sites, tasks, n_tasks);
    }
}

static void
set_homes (SpWorkloadDraft *draft,
           const SpWorkload *workload,
           const SpConstraint *constraint,
           gboolean are_kept)
{
  for (guint i = 0; i < constraint->tasks.count; i++)
    sp_workload_draft_task (draft, sp_workload_members (workload, constraint->tasks)[i])->home.has_chip
        = are_kept;
}

/* What a person has changed of a recording is legal, and the placer is not to take it back. A shape that they
 * broke is dropped, and a task stays on the chip that they gave it. */
static void
choose_implied (SpWorkloadDraft *draft, const SpPlacement *placement, const SpPlacerOptions *options)
{
  const SpWorkload *workload = placement->workload;
  g_autofree guint8 *is_broken = g_new0 (guint8, draft->rules->len + 1);

  for (int is_implied = TRUE; is_implied >= FALSE; is_implied--)
    for (guint i = 0; i < workload->stated.constraints->len; i++)
      {
        const SpConstraint *constraint = sp_workload_constraint (workload, i);

        if (constraint->rule == NULL || constraint->rule->is_implied != is_implied)
          continue;
        if (constraint->rule->kind == SP_RULE_STAY_ON_CHIP)
          set_homes (draft, workload, constraint, !is_implied);
        else
          is_broken[constraint->rule - sp_workload_rule (workload, 0)] |= !sp_constraint_holds (placement, i);
      }

  for (guint i = draft->rules->len; i-- > 0;)
    {
      const SpRule *rule = sp_workload_rule (workload, i);

      if (rule->is_implied
          && (options->is_free || is_broken[i]
              || (options->allow_fabric && rule->kind == SP_RULE_STAY_ON_CHIP)))
        g_array_remove_index (draft->rules, i);
    }
}

static SpPlacement *
apply_options (const SpPlacement *placement, const SpPlacerOptions *options, GError **error)
{
  g_autoptr (SpWorkloadDraft) draft = NULL;
  g_autoptr (SpGroups) groups = NULL;

  if (options->keep == 0 && !sp_rules_have_implied (placement->workload))
    return sp_placement_copy (placement);

  draft = sp_workload_edit (placement->workload);
  groups = sp_groups_new (draft->tasks);
  choose_implied (draft, placement, options);
  if (sp_rules_have_implied (placement->workload) && !options->is_free)
    keep_ranges (draft, placement, groups);

  for (SpRuleKind kind = 0; kind < SP_N_RULE_KINDS; kind++)
    for (guint i = 0; (options->keep & 1U << kind) && i < groups->n_groups; i++)
      if (groups->groups[i].name != NULL)
        sp_rules_add_as_placed (draft, (SpRule){ .kind = kind }, &groups->groups[i], placement->sites);

  return sp_placement_with_draft (placement, draft, error);
}

/* How many tasks would find no room if all dispatch sites were closed. */
static gint64
count_shortfall (const SpPlacement *placement)
{
  const SpTarget *target = placement->target;
  gint64 shortfall = placement->n_tasks;

  for (guint index = 0; index < sp_target_n_site_indices (target); index++)
    {
      SpSite site = sp_target_site_at (target, index);

      if (sp_target_is_available (target, site) && !sp_target_is_dispatch (target, site))
        shortfall -= target->stated.tasks_per_site;
    }

  return shortfall;
}

static SpPlacement *
close_dispatch (const SpPlacement *placement, Opening opening)
{
  const SpTarget *target = placement->target;
  g_autoptr (SpTargetDraft) draft = sp_target_edit (target);
  g_autoptr (SpTarget) closed = NULL;
  gint64 shortfall = count_shortfall (placement);

  /* The sites that are taken are the first to stay open. */
  for (int taken = TRUE; taken >= FALSE && opening != OPEN_ALL; taken--)
    for (guint index = 0; index < sp_target_n_site_indices (target); index++)
      {
        SpSite site = sp_target_site_at (target, index);

        if (!sp_target_is_dispatch (target, site) || (placement->first_at[index] != SP_NO_TASK) != taken)
          continue;

        if (shortfall > 0 || (taken && opening == OPEN_IF_TAKEN))
          shortfall -= target->stated.tasks_per_site;
        else
          g_array_append_val (draft->reserved, site);
      }

  g_array_set_size (draft->dispatch, 0);
  draft->dispatch_line = SP_DISPATCH_NO_LINE;
  closed = sp_target_seal (draft, NULL);
  return sp_placement_new_like (placement, closed, NULL, NULL);
}

static SpMobility *
mend (const SpPlacement *placement, const SpPlacerOptions *options, GError **error)
{
  g_autoptr (SpMobility) mobility = sp_mobility_new (placement, options, error);
  g_autoptr (SpPlacement) mended = mobility != NULL ? sp_mend (mobility) : NULL;

  return mended != NULL ? sp_mobility_new_from (mobility, mended) : g_steal_pointer (&mobility);
}

/* The broken constraints, and the tasks of rectangles that are left where they may not be. */
static guint
count_faults (const SpMobility *mobility)
{
  const SpPlacement *input = mobility->input;
  guint count = 0;

  for (guint i = 0; i < input->workload->stated.constraints->len; i++)
    count += !sp_constraint_holds (input, i);

  for (SpTaskId task = 0; task < input->n_tasks; task++)
    count += mobility->is_movable[task] && (mobility->ties[task] & SP_TIE_RECTANGLE)
             && !sp_target_is_available (input->target, input->sites[task]);

  return count;
}

static SpMobility *
prepare (const SpPlacement *placement, const SpPlacerOptions *options, GError **error)
{
  g_autoptr (SpPlacement) ruled = apply_options (placement, options, error);
  g_autoptr (SpMobility) best = NULL;
  guint fewest = G_MAXUINT;

  if (ruled == NULL)
    return NULL;
  if (!sp_target_has_dispatch (ruled->target))
    return mend (ruled, options, error);

  for (Opening opening = 0; opening <= OPEN_ALL && fewest > 0; opening++)
    {
      g_autoptr (SpPlacement) closed = close_dispatch (ruled, opening);
      g_autoptr (SpMobility) mobility
          = mend (closed, options, opening == OPEN_ALL && best == NULL ? error : NULL);
      guint n_faults = mobility != NULL ? count_faults (mobility) : G_MAXUINT;

      if (n_faults < fewest)
        {
          fewest = n_faults;
          g_clear_pointer (&best, sp_mobility_free);
          best = g_steal_pointer (&mobility);
        }
    }

  return g_steal_pointer (&best);
}

static gboolean
leaves_task_astray (const SpMobility *mobility, const SpTarget *target)
{
  for (SpTaskId task = 0; task < mobility->input->n_tasks; task++)
    if (mobility->is_movable[task] && (mobility->ties[task] & SP_TIE_CHIP)
        && !sp_target_is_available (target, mobility->input->sites[task]))
      return TRUE;

  return FALSE;
}

SpMobility *
sp_prepare_run (const SpPlacement *placement, const SpPlacerOptions *options, GError **error)
{
  g_autoptr (SpMobility) bound = NULL;
  SpPlacerOptions freed = *options;

  /* On a machine that has no room for what was recorded, a legal placement matters more. */
  if (!options->is_free && sp_rules_have_implied (placement->workload))
    {
      bound = prepare (placement, options, NULL);
      if (bound != NULL && !leaves_task_astray (bound, placement->target))
        return g_steal_pointer (&bound);
    }

  freed.is_free = TRUE;
  return prepare (placement, &freed, error);
}
