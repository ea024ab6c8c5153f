/* Grows a drop that breaks a rule into a legal move. It tries each shape of move that the rules allow, and
 * keeps the smallest that passes. */

#include <glib/gi18n-lib.h>

#include "model/check/sp-rules.h"
#include "model/placement/sp-arrange.h"

typedef struct
{
  const SpPlacement *placement;
  SpPlacement *trial;
  GArray *wanted; /* SpMove: what was asked for, less the tasks that it only displaced */
  SpSite from;    /* the first wanted move */
  SpSite to;
  GArray *best; /* SpMove, or NULL */
  char *description;
} Search;

static GArray *
new_moves (void)
{
  return g_array_new (FALSE, FALSE, sizeof (SpMove));
}

static void
add_move (GArray *moves, SpTaskId task, SpSite site)
{
  SpMove move = { task, site };

  g_array_append_val (moves, move);
}

static const SpMove *
get_moves (const GArray *moves)
{
  return &g_array_index (moves, SpMove, 0);
}

static gboolean
is_same_shift (SpSite from, SpSite to, SpSite other_from, SpSite other_to)
{
  return to.x - from.x == other_to.x - other_from.x && to.y - from.y == other_to.y - other_from.y
         && to.chip - from.chip == other_to.chip - other_from.chip;
}

static void
find_wanted (Search *search, const SpMove *moves, gsize n_moves)
{
  const SpPlacement *placement = search->placement;
  g_autofree guint8 *is_displaced = g_new0 (guint8, placement->n_tasks);

  for (gsize i = 0; i < n_moves; i++)
    {
      SpSite from = placement->sites[moves[i].task];
      SpTaskId occupant = sp_placement_first_at (placement, moves[i].site);

      if (!is_same_shift (search->from, search->to, from, moves[i].site) && is_displaced[moves[i].task])
        continue;
      g_array_append_val (search->wanted, moves[i]);
      if (occupant != SP_NO_TASK)
        is_displaced[occupant] = TRUE;
    }
}

static gboolean
is_acceptable (const Search *search, const GArray *moves)
{
  const SpPlacement *trial = search->trial;
  guint n_pinned = 0;

  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = get_moves (moves)[i];

      if (!sp_target_is_available (trial->target, move.site) || sp_placement_count_at (trial, move.site) > 1)
        return FALSE;
      n_pinned += trial->pinned[move.task] != 0;
    }
  for (guint i = 0; i < search->wanted->len; i++)
    {
      SpMove move = get_moves (search->wanted)[i];

      if (!sp_site_equal (trial->sites[move.task], move.site))
        return FALSE;
      n_pinned -= trial->pinned[move.task] && !sp_site_equal (search->placement->sites[move.task], move.site);
    }

  /* A pinned task moves only if it was asked to. */
  return n_pinned == 0 && sp_rules_survive (search->placement, trial);
}

/* Takes @candidate, which may be NULL. */
static void
consider (Search *search, GArray *candidate, const char *description)
{
  g_autoptr (GArray) owned = candidate;
  g_autoptr (GArray) moves = new_moves ();
  gboolean is_legal;

  for (guint i = 0; owned != NULL && i < owned->len; i++)
    if (!sp_site_equal (search->placement->sites[get_moves (owned)[i].task], get_moves (owned)[i].site))
      g_array_append_val (moves, get_moves (owned)[i]);
  if (moves->len == 0 || (search->best != NULL && search->best->len <= moves->len))
    return;

  for (guint i = 0; i < moves->len; i++)
    sp_placement_move (search->trial, get_moves (moves)[i].task, get_moves (moves)[i].site);
  is_legal = is_acceptable (search, moves);
  for (guint i = 0; i < moves->len; i++)
    sp_placement_move (search->trial, get_moves (moves)[i].task,
                       search->placement->sites[get_moves (moves)[i].task]);
  if (!is_legal)
    return;

  g_clear_pointer (&search->best, g_array_unref);
  g_free (search->description);
  search->best = g_steal_pointer (&moves);
  search->description = g_strdup (description);
}

static void
consider_with_swaps (Search *search, const GArray *moves, const char *description)
{
  consider (search, sp_arrange_with_swaps (search->placement, get_moves (moves), moves->len), description);
}

static void
consider_shift (Search *search, const GArray *tasks, const char *description)
{
  consider (search,
            sp_arrange_translate (search->placement, &g_array_index (tasks, SpTaskId, 0), tasks->len,
                                  search->from, search->to),
            description);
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
collect_grid (const Search *search)
{
  const SpWorkload *workload = search->placement->workload;
  g_autofree guint8 *has_task = g_new0 (guint8, search->placement->n_tasks);
  g_autofree guint8 *has_rule = g_new0 (guint8, workload->stated.rules->len);
  GArray *tasks = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (guint i = 0; i < search->wanted->len; i++)
    add_once (tasks, has_task, get_moves (search->wanted)[i].task);

  for (guint i = 0; i < tasks->len; i++)
    {
      guint n_rules;
      const guint32 *rules
          = sp_task_index_get (&workload->rules_of, g_array_index (tasks, SpTaskId, i), &n_rules);

      for (guint j = 0; j < n_rules; j++)
        {
          const SpRule *rule = &g_array_index (workload->stated.rules, SpRule, rules[j]);

          if (rule->kind != SP_RULE_LINE || has_rule[rules[j]])
            continue;
          has_rule[rules[j]] = TRUE;
          for (guint k = 0; k < rule->tasks.count; k++)
            add_once (tasks, has_task, sp_workload_members (workload, rule->tasks)[k]);
        }
    }
  return tasks;
}

static guint16
exchange (guint16 value, guint16 a, guint16 b)
{
  if (value == a)
    return b;
  return value == b ? a : value;
}

static void
consider_exchanging_lines (Search *search, const GArray *grid)
{
  g_autoptr (GArray) moves = new_moves ();
  const char *description = _ ("the whole row and column");

  for (guint i = 0; i < grid->len; i++)
    {
      SpTaskId task = g_array_index (grid, SpTaskId, i);
      SpSite site = search->placement->sites[task];

      site.x = exchange (site.x, search->from.x, search->to.x);
      site.y = exchange (site.y, search->from.y, search->to.y);
      add_move (moves, task, site);
    }

  if (search->from.x == search->to.x)
    description = _ ("the whole row");
  else if (search->from.y == search->to.y)
    description = _ ("the whole column");
  consider_with_swaps (search, moves, description);
}

static const char *
describe_grid (const Search *search, const GArray *grid)
{
  gboolean is_row = TRUE;
  gboolean is_column = TRUE;

  for (guint i = 0; i < grid->len; i++)
    {
      SpSite site = search->placement->sites[g_array_index (grid, SpTaskId, i)];

      is_row &= site.y == search->from.y;
      is_column &= site.x == search->from.x;
    }
  if (is_row)
    return _ ("the whole row");
  return is_column ? _ ("the whole column") : _ ("the whole grid");
}

static void
consider_grid (Search *search)
{
  g_autoptr (GArray) grid = collect_grid (search);

  consider_exchanging_lines (search, grid);
  consider_shift (search, grid, describe_grid (search, grid));
  consider (search,
            sp_arrange_transform (search->placement, &g_array_index (grid, SpTaskId, 0), grid->len,
                                  SP_TRANSFORM_TRANSPOSE),
            _ ("the whole grid, transposed"));
}

/* An all-reduce still spans its chips if two of its inputs trade chips. */
static void
consider_counterparts (Search *search)
{
  const SpWorkload *workload = search->placement->workload;
  guint n_rules;
  const guint32 *rules
      = sp_task_index_get (&workload->rules_of, get_moves (search->wanted)[0].task, &n_rules);

  for (guint i = 0; i < n_rules && search->wanted->len == 1; i++)
    {
      const SpRule *rule = &g_array_index (workload->stated.rules, SpRule, rules[i]);

      for (guint j = 0; rule->kind == SP_RULE_SPANS_CHIPS && j < rule->tasks.count; j++)
        {
          SpTaskId counterpart = sp_workload_members (workload, rule->tasks)[j];
          g_autoptr (GArray) moves = NULL;

          if (search->placement->sites[counterpart].chip != search->to.chip)
            continue;
          moves = g_array_copy (search->wanted);
          add_move (moves, counterpart, search->from);
          consider_with_swaps (search, moves, _ ("the task and its counterpart on the other chip"));
          return;
        }
    }
}

/* The two chips trade all their tasks at unchanged x and y, but for the wanted one and the one in its way. */
static void
consider_exchanging_chips (Search *search, const char *description)
{
  GArray *moves = new_moves ();
  SpSite in_the_way = { search->to.x, search->to.y, search->from.chip };

  for (SpTaskId task = 0; task < search->placement->n_tasks; task++)
    {
      SpSite site = search->placement->sites[task];

      if (sp_site_equal (site, search->from))
        site = in_the_way;
      else if (sp_site_equal (site, in_the_way))
        site = search->from;
      site.chip = exchange (site.chip, search->from.chip, search->to.chip);
      add_move (moves, task, site);
    }
  consider (search, moves, description);
}

static void
consider_shard (Search *search)
{
  g_autoptr (GArray) shard = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autofree char *description = g_strdup_printf (_ ("the whole shard of chip %u"), search->from.chip);

  for (SpTaskId task = 0; task < search->placement->n_tasks; task++)
    if (search->placement->sites[task].chip == search->from.chip)
      g_array_append_val (shard, task);

  consider_shift (search, shard, description);
  consider_exchanging_chips (search, description);
}

GArray *
sp_rules_complete_moves (const SpPlacement *placement, const SpMove *moves, gsize n_moves, char **description)
{
  g_autoptr (SpPlacement) trial = NULL;
  g_autoptr (GArray) wanted = new_moves ();
  Search search = { .placement = placement, .wanted = wanted };

  g_return_val_if_fail (n_moves > 0, NULL);

  trial = sp_placement_copy (placement);
  search.trial = trial;
  search.from = placement->sites[moves[0].task];
  search.to = moves[0].site;
  find_wanted (&search, moves, n_moves);

  consider_with_swaps (&search, wanted, _ ("the selection"));
  consider_grid (&search);
  if (search.from.chip != search.to.chip)
    {
      consider_counterparts (&search);
      consider_shard (&search);
    }

  if (description != NULL)
    *description = g_steal_pointer (&search.description);
  g_free (search.description);
  return search.best;
}
