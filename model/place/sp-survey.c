#include "model/check/sp-check.h"
#include "model/place/sp-survey-private.h"
#include "model/placement/sp-arrange.h"

static gboolean
adds_problem (SpEvaluator *evaluator, const SpMove *moves, gsize n_moves, GPtrArray *after)
{
  if (sp_problems_find_error (after) == NULL)
    return FALSE;

  g_autoptr (GPtrArray) before
      = sp_check_sites_of_moved (sp_evaluator_get_placement (evaluator), moves, n_moves);
  g_autoptr (GPtrArray) added = sp_problems_subtract (after, before);

  return sp_problems_find_error (added) != NULL;
}

gboolean
sp_survey_takes_dispatch (const SpPlacement *placement, const GArray *moves, gsize n_chosen)
{
  for (gsize i = 0; i < n_chosen; i++)
    if (sp_target_is_dispatch (placement->target, sp_moves_get (moves)[i].site))
      return TRUE;

  return FALSE;
}

gboolean
sp_survey_try_moves (SpEvaluator *evaluator, const GArray *moves, gsize n_chosen, SpCost *cost)
{
  const SpPlacement *placement = sp_evaluator_get_placement (evaluator);
  const SpCost *before = sp_evaluator_get_cost (evaluator);
  const SpMove *list = (const SpMove *) moves->data;

  *cost = *before;
  for (gsize i = 0; i < moves->len; i++)
    if (i < n_chosen ? !sp_target_is_available (placement->target, list[i].site)
                     : placement->pinned[list[i].task])
      return FALSE;

  sp_evaluator_propose (evaluator, list, moves->len);
  *cost = *sp_evaluator_get_cost (evaluator);
  g_autoptr (GPtrArray) after = sp_check_sites_of_moved (placement, list, moves->len);
  sp_evaluator_revert (evaluator);

  return cost->faults[SP_FAULT_NO_ROUTE] <= before->faults[SP_FAULT_NO_ROUTE]
         && cost->faults[SP_FAULT_NOT_ADJACENT] <= before->faults[SP_FAULT_NOT_ADJACENT]
         && !adds_problem (evaluator, list, moves->len, after);
}
