#include "model/place/rules/sp-one-chip.h"
#include "model/place/rules/sp-prepare.h"
#include "model/place/sp-team.h"

/* Of a run, about how much goes to the chips that are placed alone and then repeated. */
#define REPEATED_PART 0.6

/* NULL if nothing in @alone can move. */
static SpPlacement *
place_alone (const SpTeam *self, const SpPlacement *alone, SpMeter *meter, double part)
{
  SpObjective objective = self->options->objective;
  g_autoptr (SpMobility) mobility = sp_prepare_run (alone, &(SpPlacerOptions){ objective }, NULL);

  if (mobility == NULL || mobility->movable->len == 0)
    return NULL;

  g_autoptr (SpBest) best = sp_best_new (mobility);
  SpTeam team = { self->options, best };
  SpScore input = sp_score_measure_placement (mobility->input, objective);
  SpMeter own = *meter;

  own.is_solved = meter->is_solved != NULL ? &team.is_solved : NULL;
  sp_best_begin (best, &input);
  sp_team_search (&team, mobility, &input, &own, part);
  meter->moves = own.moves;
  return sp_best_dup (best, NULL);
}

static void
repeat_one_chip (SpTeam *self, const SpMobility *mobility, SpChipId chip, SpMeter *meter, double part)
{
  g_autoptr (SpPlacement) whole = sp_best_dup (self->best, NULL);
  g_autoptr (SpPlacement) alone = sp_one_chip_cut_out (mobility, whole, chip);
  g_autoptr (SpPlacement) placed = alone != NULL ? place_alone (self, alone, meter, part) : NULL;
  g_autoptr (SpPlacement) repeated
      = placed != NULL ? sp_one_chip_repeat (mobility, whole, chip, placed) : NULL;
  SpScore score;

  if (repeated == NULL)
    return;

  score = sp_score_measure_placement (repeated, mobility->objective);
  sp_best_offer (self->best, repeated, &score, 1);
}

void
sp_team_search_repeated (SpTeam *self, const SpMobility *mobility, SpMeter *meter)
{
  g_autoptr (GArray) chips = sp_one_chip_list (mobility);
  g_autoptr (SpPlacement) start = NULL;
  g_autoptr (SpMobility) from_start = NULL;
  SpBudget budget = sp_budget_whole (meter);
  SpScore score;

  for (guint i = 0; i < chips->len && sp_budget_is_left (&budget); i++)
    repeat_one_chip (self, mobility, g_array_index (chips, SpChipId, i), meter,
                     REPEATED_PART / (chips->len - i));

  /* What is left to weigh is the traffic between chips. */
  start = sp_best_dup (self->best, &score);
  from_start = sp_mobility_new_from (mobility, start);
  sp_team_search (self, from_start, &score, meter, 1);
}
