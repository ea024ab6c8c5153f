/* The threads that search for one placement, and the order of their stages. */
#pragma once

#include "model/place/search/sp-best.h"
#include "model/place/search/sp-budget.h"
#include "model/placement/sp-nocs.h"

typedef struct
{
  const SpPlacerOptions *options; /* for the objective, the seed and the number of threads */
  SpBest *best;
  SpNocChoices *nocs; /* NULL if there are none to choose */
  int is_solved;      /* atomic */
} SpTeam;

/* @input is the score of the input of @mobility. Each stage takes @part of what it would otherwise. Leaves
 * @meter as the first thread did. */
void
sp_team_search (SpTeam *self, const SpMobility *mobility, const SpScore *input, SpMeter *meter, double part);

/* For tasks with twins: places one chip alone and repeats it, before it searches the whole. */
void sp_team_search_repeated (SpTeam *self, const SpMobility *mobility, SpMeter *meter);

/* For the best sites so far, with @share of what is left on @meter. */
void sp_team_choose_nocs (SpTeam *self, SpMeter *meter, double share);
