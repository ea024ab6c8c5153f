#include "model/place/refine/sp-trial.h"

#include "model/check/sp-rules.h"

SpTrial *
sp_trial_new (const SpPlacement *placement)
{
  const GArray *rules = placement->workload->stated.rules;
  SpTrial *self = g_new (SpTrial, 1);

  self->placement = sp_placement_copy (placement);
  self->rule_holds = g_new (guint8, rules->len + 1);
  self->chip_rules = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->moves_back = g_array_new (FALSE, FALSE, sizeof (SpMove));
  self->mended_rules = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 rule = 0; rule < rules->len; rule++)
    {
      self->rule_holds[rule] = sp_rule_holds (placement, rule) != FALSE;
      if (g_array_index (rules, SpRule, rule).kind == SP_RULE_SPANS_CHIPS)
        g_array_append_val (self->chip_rules, rule);
    }

  return self;
}

void
sp_trial_free (SpTrial *self)
{
  sp_placement_unref (self->placement);
  g_free (self->rule_holds);
  g_array_unref (self->chip_rules);
  g_array_unref (self->moves_back);
  g_array_unref (self->mended_rules);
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

static gboolean
check_rules (SpTrial *self, const guint32 *rules, guint n_rules)
{
  for (guint i = 0; i < n_rules; i++)
    {
      gboolean holds = sp_rule_holds (self->placement, rules[i]);

      if (!holds && self->rule_holds[rules[i]])
        return FALSE;

      if (holds && !self->rule_holds[rules[i]])
        {
          self->rule_holds[rules[i]] = TRUE;
          g_array_append_vals (self->mended_rules, &rules[i], 1);
        }
    }

  return TRUE;
}

gboolean
sp_trial_move (SpTrial *self, const GArray *moves)
{
  SpPlacement *placement = self->placement;
  gboolean crosses_chips = FALSE;

  g_array_set_size (self->mended_rules, 0);
  g_array_set_size (self->moves_back, moves->len);
  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = g_array_index (moves, SpMove, i);

      g_array_index (self->moves_back, SpMove, i) = (SpMove){ move.task, placement->sites[move.task] };
      crosses_chips |= move.site.chip != placement->sites[move.task].chip;
      sp_placement_move (placement, move.task, move.site);
    }

  for (guint i = 0; i < moves->len; i++)
    {
      SpMove move = g_array_index (moves, SpMove, i);
      guint n_rules;
      const guint32 *rules = sp_task_index_get (&placement->workload->rules_of, move.task, &n_rules);

      if (!fits (placement, move.site) || !check_rules (self, rules, n_rules))
        return FALSE;
    }

  return !crosses_chips
         || check_rules (self, (const guint32 *) self->chip_rules->data, self->chip_rules->len);
}

void
sp_trial_undo (SpTrial *self)
{
  for (guint i = self->moves_back->len; i > 0; i--)
    sp_placement_move (self->placement, g_array_index (self->moves_back, SpMove, i - 1).task,
                       g_array_index (self->moves_back, SpMove, i - 1).site);

  for (guint i = 0; i < self->mended_rules->len; i++)
    self->rule_holds[g_array_index (self->mended_rules, guint32, i)] = FALSE;
}
