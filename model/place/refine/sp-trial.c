#include "model/place/refine/sp-trial.h"

#include "model/constraints/sp-constraint.h"

SpTrial *
sp_trial_new (const SpPlacement *placement)
{
  const GArray *constraints = placement->workload->stated.constraints;
  SpTrial *self = g_new0 (SpTrial, 1);

  self->placement = sp_placement_copy (placement);
  self->constraint_holds = g_new (guint8, constraints->len + 1);
  self->checked_in = g_new0 (guint64, constraints->len + 1);
  self->chip_constraints = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->moves_back = g_array_new (FALSE, FALSE, sizeof (SpMove));
  self->mended_constraints = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 constraint = 0; constraint < constraints->len; constraint++)
    {
      self->constraint_holds[constraint] = sp_constraint_holds (placement, constraint) != FALSE;
      if (sp_constraint_get_class (sp_workload_constraint (placement->workload, constraint))->sees_all_chips)
        g_array_append_val (self->chip_constraints, constraint);
    }

  return self;
}

void
sp_trial_free (SpTrial *self)
{
  sp_placement_unref (self->placement);
  g_free (self->constraint_holds);
  g_free (self->checked_in);
  g_array_unref (self->chip_constraints);
  g_array_unref (self->moves_back);
  g_array_unref (self->mended_constraints);
  g_free (self);
}

/* A task that is too large for any site may still move, as long as it stays alone. */
static gboolean
fits (const SpPlacement *placement, SpSite site)
{
  const SpTarget *target = placement->target;
  guint count = sp_placement_count_at (placement, site);

  return count == 1
         || (count <= target->stated.tasks_per_site
             && (target->stated.site_memory_bytes == 0
                 || sp_score_sum_site_memory (placement, site) <= target->stated.site_memory_bytes));
}

/* Whether a constraint of the moved @task holds. It looks at no more tasks than it must. */
static gboolean
judge (SpTrial *self, guint32 index, SpTaskId task)
{
  const SpPlacement *placement = self->placement;
  const SpConstraint *constraint = sp_workload_constraint (placement->workload, index);
  const SpConstraintClass *klass = sp_constraint_get_class (constraint);

  if (self->checked_in[index] == self->n_moves || (klass->sees_only_chips && !self->crosses_chips))
    return self->constraint_holds[index];
  if (klass->admits != NULL && self->constraint_holds[index])
    return klass->admits (constraint, placement->workload, task, placement->sites[task]);

  self->checked_in[index] = self->n_moves;
  return sp_constraint_holds (placement, index);
}

static gboolean
check_constraints (SpTrial *self, const guint32 *constraints, guint n_constraints, SpTaskId task)
{
  for (guint i = 0; i < n_constraints; i++)
    {
      gboolean holds = judge (self, constraints[i], task);

      if (!holds && self->constraint_holds[constraints[i]])
        return FALSE;

      if (holds && !self->constraint_holds[constraints[i]])
        {
          self->constraint_holds[constraints[i]] = TRUE;
          g_array_append_vals (self->mended_constraints, &constraints[i], 1);
        }
    }

  return TRUE;
}

gboolean
sp_trial_move (SpTrial *self, const GArray *moves)
{
  SpPlacement *placement = self->placement;

  self->n_moves++;
  self->n_rescued = 0;
  self->crosses_chips = FALSE;
  g_array_set_size (self->mended_constraints, 0);
  g_array_set_size (self->moves_back, moves->len);
  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = g_array_index (moves, SpMove, i);

      g_array_index (self->moves_back, SpMove, i) = (SpMove){ move.task, placement->sites[move.task] };
      self->n_rescued += !sp_target_is_available (placement->target, placement->sites[move.task]);
      self->crosses_chips |= move.site.chip != placement->sites[move.task].chip;
      sp_placement_move (placement, move.task, move.site);
    }

  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = g_array_index (moves, SpMove, i);
      guint n_constraints;
      const guint32 *constraints
          = sp_task_index_get (&placement->workload->constraints_of, move.task, &n_constraints);

      if (!fits (placement, move.site) || !check_constraints (self, constraints, n_constraints, move.task))
        return FALSE;
    }

  return !self->crosses_chips
         || check_constraints (self, (const guint32 *) self->chip_constraints->data,
                               self->chip_constraints->len, SP_NO_TASK);
}

void
sp_trial_undo (SpTrial *self)
{
  for (guint i = self->moves_back->len; i > 0; i--)
    sp_placement_move (self->placement, g_array_index (self->moves_back, SpMove, i - 1).task,
                       g_array_index (self->moves_back, SpMove, i - 1).site);

  for (guint i = 0; i < self->mended_constraints->len; i++)
    self->constraint_holds[g_array_index (self->mended_constraints, guint32, i)] = FALSE;
}
