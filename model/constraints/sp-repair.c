/* Grows a drop that breaks a constraint into a legal move. It tries the moves that the constraints offer, and
 * keeps the smallest that passes. */

#include <glib/gi18n-lib.h>

#include "model/constraints/sp-constraint.h"
#include "model/placement/sp-arrange.h"

static gboolean
is_same_shift (SpSite from, SpSite to, SpSite other_from, SpSite other_to)
{
  return to.x - from.x == other_to.x - other_from.x && to.y - from.y == other_to.y - other_from.y
         && to.chip - from.chip == other_to.chip - other_from.chip;
}

static void
find_wanted (SpRepair *repair, const SpMove *moves, gsize n_moves)
{
  const SpPlacement *placement = repair->placement;
  g_autofree guint8 *is_displaced = g_new0 (guint8, placement->n_tasks);

  for (gsize i = 0; i < n_moves; i++)
    {
      SpSite from = placement->sites[moves[i].task];
      SpTaskId occupant = sp_placement_first_at (placement, moves[i].site);

      if (!is_same_shift (repair->from, repair->to, from, moves[i].site) && is_displaced[moves[i].task])
        continue;
      g_array_append_val (repair->wanted, moves[i]);
      if (occupant != SP_NO_TASK)
        is_displaced[occupant] = TRUE;
    }
}

static gboolean
is_acceptable (const SpRepair *repair, const GArray *moves)
{
  const SpPlacement *trial = repair->trial;
  guint n_pinned = 0;

  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = sp_moves_get (moves)[i];

      if (!sp_target_is_available (trial->target, move.site)
          || sp_placement_count_at (trial, move.site) > trial->target->stated.tasks_per_site)
        return FALSE;
      n_pinned += trial->pinned[move.task] != 0;
    }
  for (guint i = 0; i < repair->wanted->len; i++)
    {
      SpMove move = sp_moves_get (repair->wanted)[i];

      if (!sp_site_equal (trial->sites[move.task], move.site))
        return FALSE;
      n_pinned -= trial->pinned[move.task] && !sp_site_equal (repair->placement->sites[move.task], move.site);
    }

  /* A pinned task moves only if it was asked to. */
  return n_pinned == 0 && sp_constraints_survive (repair->placement, trial);
}

static void
consider (SpRepair *repair, const GArray *candidate, const char *description)
{
  g_autoptr (GArray) moves = sp_moves_new ();
  gboolean is_legal;

  for (guint i = 0; i < candidate->len; i++)
    if (!sp_site_equal (repair->placement->sites[sp_moves_get (candidate)[i].task],
                        sp_moves_get (candidate)[i].site))
      g_array_append_val (moves, sp_moves_get (candidate)[i]);
  if (moves->len == 0 || (repair->best != NULL && repair->best->len <= moves->len))
    return;

  for (guint i = 0; i < moves->len; i++)
    sp_placement_move (repair->trial, sp_moves_get (moves)[i].task, sp_moves_get (moves)[i].site);
  is_legal = is_acceptable (repair, moves);
  for (guint i = 0; i < moves->len; i++)
    sp_placement_move (repair->trial, sp_moves_get (moves)[i].task,
                       repair->placement->sites[sp_moves_get (moves)[i].task]);
  if (!is_legal)
    return;

  g_clear_pointer (&repair->best, g_array_unref);
  g_free (repair->description);
  repair->best = g_steal_pointer (&moves);
  repair->description = g_strdup (description);
}

void
sp_repair_offer (SpRepair *repair, GArray *candidate, const char *description)
{
  g_autoptr (GArray) moves = candidate;

  if (moves != NULL)
    consider (repair, moves, description);

  if (moves != NULL && repair->twins != NULL)
    {
      g_autoptr (GArray) repeated = sp_arrange_repeat (repair->placement, repair->twins, moves);
      /* Translators: %s is as in "the whole row". */
      g_autofree char *on_all = g_strdup_printf (_ ("%s on every chip"), description);

      consider (repair, repeated, on_all);
    }
}

void
sp_repair_offer_with_swaps (SpRepair *repair, const GArray *moves, const char *description)
{
  sp_repair_offer (repair, sp_arrange_with_swaps (repair->placement, sp_moves_get (moves), moves->len),
                   description);
}

void
sp_repair_offer_shift (SpRepair *repair, const GArray *tasks, const char *description)
{
  sp_repair_offer (repair,
                   sp_arrange_translate (repair->placement, &g_array_index (tasks, SpTaskId, 0), tasks->len,
                                         repair->from, repair->to),
                   description);
}

void
sp_repair_offer_groups (SpRepair *repair)
{
  const SpPlacement *placement = repair->placement;
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autoptr (GArray) wholes = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autoptr (GArray) neighbours = g_array_new (FALSE, FALSE, sizeof (SpTaskId));

  for (guint i = 0; i < repair->wanted->len; i++)
    g_hash_table_add (
        groups,
        (char *) sp_workload_task (placement->workload, sp_moves_get (repair->wanted)[i].task)->group);

  for (SpTaskId task = 0; task < placement->n_tasks; task++)
    {
      gboolean is_member
          = g_hash_table_contains (groups, sp_workload_task (placement->workload, task)->group);
      gboolean is_here = placement->sites[task].chip == repair->from.chip;

      g_array_append_vals (parts, &task, is_member && is_here);
      g_array_append_vals (wholes, &task, is_member != FALSE);
      g_array_append_vals (neighbours, &task, is_here);
    }

  sp_repair_offer_shift (repair, parts,
                         parts->len < wholes->len ? _ ("the group’s tasks") : _ ("the whole group"));
  sp_repair_offer_shift (repair, wholes, _ ("the whole group"));
  sp_repair_offer_shift (repair, neighbours, _ ("all the chip’s tasks"));
}

/* The two chips trade all their tasks at unchanged x and y, but for the wanted one and the one in its way. */
static void
offer_exchanging_chips (SpRepair *repair, const char *description)
{
  GArray *moves = sp_moves_new ();
  SpSite in_the_way = { repair->to.x, repair->to.y, repair->from.chip };

  for (SpTaskId task = 0; task < repair->placement->n_tasks; task++)
    {
      SpSite site = repair->placement->sites[task];

      if (sp_site_equal (site, repair->from))
        site = in_the_way;
      else if (sp_site_equal (site, in_the_way))
        site = repair->from;
      site.chip = sp_exchange (site.chip, repair->from.chip, repair->to.chip);
      sp_moves_add (moves, task, site);
    }
  sp_repair_offer (repair, moves, description);
}

static void
offer_shard (SpRepair *repair)
{
  g_autoptr (GArray) shard = g_array_new (FALSE, FALSE, sizeof (SpTaskId));
  g_autofree char *description = g_strdup_printf (_ ("the whole shard of chip %u"), repair->from.chip);

  for (SpTaskId task = 0; task < repair->placement->n_tasks; task++)
    if (repair->placement->sites[task].chip == repair->from.chip)
      g_array_append_val (shard, task);

  sp_repair_offer_shift (repair, shard, description);
  offer_exchanging_chips (repair, description);
}

/* Each class that concerns a wanted task is asked once. */
static void
ask_constraints (SpRepair *repair)
{
  const SpWorkload *workload = repair->placement->workload;
  g_autoptr (GHashTable) asked = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < repair->wanted->len; i++)
    {
      guint n_constraints;
      const guint32 *constraints = sp_task_index_get (&workload->constraints_of,
                                                      sp_moves_get (repair->wanted)[i].task, &n_constraints);

      for (guint j = 0; j < n_constraints; j++)
        {
          const SpConstraintClass *klass
              = sp_constraint_get_class (sp_workload_constraint (workload, constraints[j]));

          if (klass->repair != NULL && g_hash_table_add (asked, (gpointer) klass))
            klass->repair (repair);
        }
    }
}

GArray *
sp_constraints_repair (const SpPlacement *placement, const SpMove *moves, gsize n_moves, char **description)
{
  g_autoptr (SpPlacement) trial = NULL;
  g_autoptr (GArray) wanted = sp_moves_new ();
  g_autofree SpTaskId *twins = sp_constraints_find_twins (placement, TRUE);
  SpRepair repair = { .placement = placement, .twins = twins, .wanted = wanted };

  g_return_val_if_fail (n_moves > 0, NULL);

  trial = sp_placement_copy (placement);
  repair.trial = trial;
  repair.from = placement->sites[moves[0].task];
  repair.to = moves[0].site;
  find_wanted (&repair, moves, n_moves);

  sp_repair_offer_with_swaps (&repair, wanted, _ ("the selection"));
  ask_constraints (&repair);
  if (repair.from.chip != repair.to.chip)
    offer_shard (&repair);

  if (description != NULL)
    *description = g_steal_pointer (&repair.description);
  g_free (repair.description);
  return repair.best;
}
