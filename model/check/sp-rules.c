#include "model/check/sp-rules.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  LINE_HOLDS,
  LINE_BENT,
  LINE_TOO_SHORT,
  LINE_SENDER_ASTRAY,
  LINE_OFF_CHIP,
  LINE_HAS_GAP,
} LineState;

/* One bit for each value of a coordinate or a chip id. */
typedef struct
{
  guint8 bits[(G_MAXUINT16 + 1) / 8];
} Marks;

/* Whether @value is new. */
static gboolean
mark (Marks *marks, guint value)
{
  guint8 bit = (guint8) (1U << (value % 8));
  gboolean is_new = (marks->bits[value / 8] & bit) == 0;

  marks->bits[value / 8] |= bit;
  return is_new;
}

static const SpRule *
get_rule (const SpPlacement *placement, guint rule)
{
  return &g_array_index (placement->workload->stated.rules, SpRule, rule);
}

static gboolean
depends_on_all_tasks (const SpRule *rule)
{
  return rule->kind == SP_RULE_SPANS_CHIPS || rule->kind == SP_RULE_ONE_CHIP;
}

/* The chips that hold @tasks or, if that is NULL, the first @n_tasks tasks. */
static guint
count_chips (const SpPlacement *placement, const SpTaskId *tasks, guint n_tasks)
{
  Marks seen = { 0 };
  guint n_chips = 0;

  for (guint i = 0; i < n_tasks; i++)
    n_chips += mark (&seen, placement->sites[tasks != NULL ? tasks[i] : i].chip);
  return n_chips;
}

static guint
count_used_chips (const SpPlacement *placement)
{
  return count_chips (placement, NULL, placement->n_tasks);
}

/* The tasks are known to lie on a line of @n_tasks cells that starts at the first of them. */
static gboolean
fill_distinct_cells (const SpSite *sites, const SpTaskId *tasks, guint n_tasks)
{
  Marks seen;

  memset (seen.bits, 0, (n_tasks + 7) / 8);
  for (guint i = 0; i < n_tasks; i++)
    if (!mark (&seen, sp_site_distance (sites[tasks[0]], sites[tasks[i]])))
      return FALSE;
  return TRUE;
}

/* In the order of the compiler's own tests, so that the first fault has the name that it would give. */
static LineState
judge_line (const SpPlacement *placement, const SpRule *rule)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, rule->tasks);
  SpSite sender = placement->sites[tasks[0]];
  SpSite low = sender;
  SpSite high = sender;

  for (guint i = 1; i < rule->tasks.count; i++)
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
  if (sp_site_distance (low, high) + 1 != rule->tasks.count
      || !fill_distinct_cells (placement->sites, tasks, rule->tasks.count))
    return LINE_HAS_GAP;
  return LINE_HOLDS;
}

static gboolean
is_on_chip (const SpPlacement *placement, const SpRule *rule)
{
  const SpTaskId *tasks = sp_workload_members (placement->workload, rule->tasks);

  for (guint i = 0; i < rule->tasks.count; i++)
    if (placement->sites[tasks[i]].chip != rule->chip)
      return FALSE;
  return TRUE;
}

static guint
count_member_chips (const SpPlacement *placement, const SpRule *rule)
{
  return count_chips (placement, sp_workload_members (placement->workload, rule->tasks), rule->tasks.count);
}

static gboolean
holds (const SpPlacement *placement, const SpRule *rule, guint n_used_chips)
{
  switch (rule->kind)
    {
    case SP_RULE_LINE:
      return judge_line (placement, rule) == LINE_HOLDS;
    case SP_RULE_SPANS_CHIPS:
      return n_used_chips <= 1 || count_member_chips (placement, rule) == n_used_chips;
    case SP_RULE_ON_CHIP:
      return is_on_chip (placement, rule);
    case SP_RULE_ONE_CHIP:
      return n_used_chips <= 1;
    }
  g_assert_not_reached ();
}

gboolean
sp_rule_holds (const SpPlacement *placement, guint rule)
{
  const SpRule *entry = get_rule (placement, rule);

  return holds (placement, entry, depends_on_all_tasks (entry) ? count_used_chips (placement) : 0);
}

gboolean
sp_rules_survive (const SpPlacement *before, const SpPlacement *after)
{
  guint n_chips_before = count_used_chips (before);
  guint n_chips_after = count_used_chips (after);

  for (guint i = 0; i < before->workload->stated.rules->len; i++)
    {
      const SpRule *rule = get_rule (before, i);

      if (rule->kind != SP_RULE_ON_CHIP && !holds (after, rule, n_chips_after)
          && holds (before, rule, n_chips_before))
        return FALSE;
    }
  return TRUE;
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

static SpProblem *
report_line (const SpPlacement *placement, guint index, GPtrArray *problems)
{
  const SpRule *rule = get_rule (placement, index);
  LineState state = judge_line (placement, rule);
  g_autofree char *message = explain_line (state, rule->name);

  return sp_problems_add (problems, state >= LINE_OFF_CHIP ? "GroupMemberMismatch" : "GroupMalformed",
                          SP_SEVERITY_ERROR, index, "%s", message);
}

static SpProblem *
report (const SpPlacement *placement, guint index, guint n_used_chips, GPtrArray *problems)
{
  const SpRule *rule = get_rule (placement, index);

  switch (rule->kind)
    {
    case SP_RULE_LINE:
      return report_line (placement, index, problems);
    case SP_RULE_SPANS_CHIPS:
      return sp_problems_add (problems, "UnreducedShard", SP_SEVERITY_ERROR, index,
                              _ ("The program uses %u chips, but %s gets its inputs from only %u of them. It "
                                 "needs a partial result from every chip in use."),
                              n_used_chips, rule->name, count_member_chips (placement, rule));
    case SP_RULE_ON_CHIP:
      return sp_problems_add (problems, "AwayFromTensor", SP_SEVERITY_WARNING, index,
                              _ ("Tensor %s is pinned to chip %u, but is read or written from another chip."),
                              rule->name, rule->chip);
    case SP_RULE_ONE_CHIP:
      return sp_problems_add (problems, "UnreducedShard", SP_SEVERITY_ERROR, index,
                              _ ("The program uses %u chips, but one chip’s data is stored to tensor %s with "
                                 "no all-reduce. It must stay on one chip."),
                              n_used_chips, rule->name);
    }
  g_assert_not_reached ();
}

static void
check_rule (const SpPlacement *placement, guint index, guint n_used_chips, GPtrArray *problems)
{
  const SpRule *rule = get_rule (placement, index);
  const SpTaskId *tasks = sp_workload_members (placement->workload, rule->tasks);
  SpProblem *problem;

  if (holds (placement, rule, n_used_chips))
    return;

  problem = report (placement, index, n_used_chips, problems);
  for (guint i = 0; i < rule->tasks.count; i++)
    if (rule->kind != SP_RULE_ON_CHIP || placement->sites[tasks[i]].chip != rule->chip)
      sp_problem_add_task (problem, placement, tasks[i]);
}

static guint8 *
mark_rules_of_moves (const SpWorkload *workload, const SpMove *moves, gsize n_moves)
{
  guint8 *is_touched = g_new0 (guint8, workload->stated.rules->len);

  for (gsize i = 0; i < n_moves; i++)
    {
      guint n_rules;
      const guint32 *rules = sp_task_index_get (&workload->rules_of, moves[i].task, &n_rules);

      for (guint j = 0; j < n_rules; j++)
        is_touched[rules[j]] = TRUE;
    }
  return is_touched;
}

void
sp_rules_check (const SpPlacement *placement, const SpMove *moves, gsize n_moves, GPtrArray *problems)
{
  const SpWorkload *workload = placement->workload;
  g_autofree guint8 *is_touched = NULL;
  guint n_used_chips;

  if (workload->stated.rules->len == 0)
    return;

  is_touched = mark_rules_of_moves (workload, moves, moves != NULL ? n_moves : 0);
  n_used_chips = count_used_chips (placement);
  for (guint i = 0; i < workload->stated.rules->len; i++)
    if (moves == NULL || is_touched[i] || depends_on_all_tasks (get_rule (placement, i)))
      check_rule (placement, i, n_used_chips, problems);
}
