/* The line of sites that an artifact's multicast group must fill. */
#include <glib/gi18n-lib.h>

#include "model/constraints/sp-constraint.h"
#include "model/constraints/sp-marks.h"
#include "model/placement/sp-arrange.h"

typedef enum
{
  LINE_HOLDS,
  LINE_BENT,
  LINE_TOO_SHORT,
  LINE_SENDER_ASTRAY,
  LINE_OFF_CHIP,
  LINE_HAS_GAP,
} LineState;

/* The tasks are known to lie on a line of @n_tasks cells that starts at the first of them. */
static gboolean
fill_distinct_cells (const SpSite *sites, const SpTaskId *tasks, guint n_tasks)
{
  SpMarks seen;

  memset (seen.bits, 0, (n_tasks + 7) / 8);
  for (guint i = 0; i < n_tasks; i++)
    if (!sp_marks_add (&seen, sp_site_distance (sites[tasks[0]], sites[tasks[i]])))
      return FALSE;
  return TRUE;
}

/* In the order of the compiler's own tests, so that the first fault has the name that it would give. */
static LineState
judge_line (const SpPlacement *placement, const SpConstraint *constraint)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, constraint->tasks);
  SpSite sender = placement->sites[tasks[0]];
  SpSite low = sender;
  SpSite high = sender;

  for (guint i = 1; i < constraint->tasks.count; i++)
    {
      SpSite site = placement->sites[tasks[i]];

      low = (SpSite){ MIN (low.x, site.x), MIN (low.y, site.y), 0 };
      high = (SpSite){ MAX (high.x, site.x), MAX (high.y, site.y), MAX (high.chip, site.chip) };
    }

  if (low.x != high.x && low.y != high.y)
    return LINE_BENT;
  if (sp_site_distance (sender, low) != 0)
    return LINE_SENDER_ASTRAY;
  if (sp_site_distance (low, high) == 0)
    return LINE_TOO_SHORT;
  if (high.chip != 0)
    return LINE_OFF_CHIP;
  if (sp_site_distance (low, high) + 1 != constraint->tasks.count
      || !fill_distinct_cells (placement->sites, tasks, constraint->tasks.count))
    return LINE_HAS_GAP;
  return LINE_HOLDS;
}

static char *
explain_line (LineState state, const char *name)
{
  switch (state)
    {
    case LINE_BENT:
      return g_strdup_printf (_ ("The members of %s must lie in one row or one column."), name);
    case LINE_TOO_SHORT:
      return g_strdup_printf (_ ("The members of %s must cover at least two sites of a row or a column."),
                              name);
    case LINE_SENDER_ASTRAY:
      return g_strdup_printf (
          _ ("The sender of %s must be at the left end of its row or the top of its column."), name);
    case LINE_OFF_CHIP:
      return g_strdup_printf (_ ("The members of %s must all be on chip 0, as its rectangle names no chip."),
                              name);
    default:
      return g_strdup_printf (_ ("The members of %s must fill their line, one on each site and with no gap."),
                              name);
    }
}

static gboolean
holds (const SpConstraint *self, SpJudged *judged)
{
  return judge_line (judged->placement, self) == LINE_HOLDS;
}

static void
explain (const SpConstraint *self, SpJudged *judged, SpProblem *problem)
{
  LineState state = judge_line (judged->placement, self);

  problem->code = state >= LINE_OFF_CHIP ? "GroupMemberMismatch" : "GroupMalformed";
  problem->message = explain_line (state, self->name);
  sp_constraint_add_tasks (self, judged->placement, problem);
}

static void
add_once (GArray *tasks, guint8 *is_added, SpTaskId task)
{
  if (!is_added[task])
    g_array_append_val (tasks, task);
  is_added[task] = TRUE;
}

/* The wanted tasks and all that lines join them to. */
static GArray *
collect_grid (const SpRepair *repair)
{
  const SpWorkload *workload = repair->placement->workload;
  g_autofree guint8 *has_task = g_new0 (guint8, repair->placement->n_tasks);
  g_autofree guint8 *has_constraint = g_new0 (guint8, workload->stated.constraints->len);
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (guint i = 0; i < repair->wanted->len; i++)
    add_once (tasks, has_task, sp_moves_get (repair->wanted)[i].task);

  for (guint i = 0; i < tasks->len; i++)
    {
      guint n_constraints;
      const guint32 *constraints
          = sp_task_index_get (&workload->constraints_of, g_array_index (tasks, SpTaskId, i), &n_constraints);

      for (guint j = 0; j < n_constraints; j++)
        {
          const SpConstraint *constraint = sp_workload_constraint (workload, constraints[j]);

          if (constraint->klass != &sp_constraint_line || has_constraint[constraints[j]])
            continue;
          has_constraint[constraints[j]] = TRUE;
          for (guint k = 0; k < constraint->tasks.count; k++)
            add_once (tasks, has_task, sp_workload_members (workload, constraint->tasks)[k]);
        }
    }
  return tasks;
}

static void
offer_exchanging_lines (SpRepair *repair, const GArray *grid)
{
  g_autoptr (GArray) moves = sp_moves_new ();
  const char *description = _ ("the whole row and column");

  for (guint i = 0; i < grid->len; i++)
    {
      SpTaskId task = g_array_index (grid, SpTaskId, i);
      SpSite site = repair->placement->sites[task];

      site.x = sp_exchange (site.x, repair->from.x, repair->to.x);
      site.y = sp_exchange (site.y, repair->from.y, repair->to.y);
      sp_moves_add (moves, task, site);
    }

  if (repair->from.x == repair->to.x)
    description = _ ("the whole row");
  else if (repair->from.y == repair->to.y)
    description = _ ("the whole column");
  sp_repair_offer_with_swaps (repair, moves, description);
}

static const char *
describe_grid (const SpRepair *repair, const GArray *grid)
{
  gboolean is_row = TRUE;
  gboolean is_column = TRUE;

  for (guint i = 0; i < grid->len; i++)
    {
      SpSite site = repair->placement->sites[g_array_index (grid, SpTaskId, i)];

      is_row &= site.y == repair->from.y;
      is_column &= site.x == repair->from.x;
    }
  if (is_row)
    return _ ("the whole row");
  return is_column ? _ ("the whole column") : _ ("the whole grid");
}

static void
offer_grid (SpRepair *repair)
{
  g_autoptr (GArray) grid = collect_grid (repair);

  offer_exchanging_lines (repair, grid);
  sp_repair_offer_shift (repair, grid, describe_grid (repair, grid));
  sp_repair_offer (repair,
                   sp_arrange_transform (repair->placement, &g_array_index (grid, SpTaskId, 0), grid->len,
                                         SP_TRANSFORM_TRANSPOSE),
                   _ ("the whole grid, transposed"));
}

const SpConstraintClass sp_constraint_line = {
  .severity = SP_SEVERITY_ERROR,
  .is_shape = TRUE,
  .holds = holds,
  .explain = explain,
  .repair = offer_grid,
};
