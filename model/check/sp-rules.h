/* Checks the SpRules of a workload.
 *
 * SP_RULE_SPANS_CHIPS and SP_RULE_ONE_CHIP depend on every task's chip, not only on their own tasks': any
 * move between chips can break them, and no move within a chip can. */
#pragma once

#include "model/check/sp-problem-private.h"

/* Allocates nothing, for the placer's inner loop. The two kinds named above take a pass over all tasks. */
gboolean sp_rule_holds (const SpPlacement *placement, guint rule);

/* Whether every rule that holds in @before, warnings aside, holds in @after. */
gboolean sp_rules_survive (const SpPlacement *before, const SpPlacement *after);

/* Adds the problems of the rules that a move of these tasks can break; of all rules if @moves is NULL. */
void sp_rules_check (const SpPlacement *placement, const SpMove *moves, gsize n_moves, GPtrArray *problems);

/* The fewest SpMoves that contain @moves and break no rule that holds now, or NULL if none are found.
 * @placement is the one before @moves, so revert a proposal first. Tasks that @moves only displace may end
 * up elsewhere. @description says what the result moves, as in "the whole row". */
GArray *sp_rules_complete_moves (const SpPlacement *placement,
                                 const SpMove *moves,
                                 gsize n_moves,
                                 char **description);
