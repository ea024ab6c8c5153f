/* Checks the SpRules of a workload. */
#pragma once

#include "model/sp-problem-private.h"

/* Allocates nothing, for the placer's inner loop. */
gboolean sp_rule_holds (const SpPlacement *placement, guint rule);

/* Adds the problems of the rules that a move of these tasks can break; of all rules if @moves is NULL. */
void sp_rules_check (const SpPlacement *placement, const SpMove *moves, gsize n_moves, GPtrArray *problems);

/* The fewest SpMoves that contain @moves and break no rule that holds now, or NULL if none are found.
 * @description says what they move, as in "the whole row". */
GArray *sp_rules_complete_moves (const SpPlacement *placement,
                                 const SpMove *moves,
                                 gsize n_moves,
                                 char **description);
