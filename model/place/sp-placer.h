/* The automatic placer. docs/placer.md explains the method.
 *
 * One thread calls sp_placer_run(); any thread may read the status and the moves, meanwhile or afterwards.
 * A placer works on its own copy of the placement, and runs once. */
#pragma once

#include "model/place/search/sp-placer-options.h"

typedef struct _SpPlacer SpPlacer;

/* Fails with SP_ERROR_REFUSED if the tasks cannot fit on the target. */
SpPlacer *sp_placer_new (const SpPlacement *placement, const SpPlacerOptions *options, GError **error);
void sp_placer_free (SpPlacer *self);

/* Blocks until the budget is spent or no better placement can exist. Cancelling keeps the best so far. */
void sp_placer_run (SpPlacer *self, GCancellable *cancellable);

SpPlacerStatus sp_placer_get_status (SpPlacer *self);

/* The SpMoves from the given placement to the best so far; none if nothing better was found. */
GArray *sp_placer_dup_moves (SpPlacer *self);

/* The same for the flows, as guint32s, that take the other NoC. */
GArray *sp_placer_dup_flips (SpPlacer *self);

/* The rules that the best so far breaks and why, a line for each group; or NULL. @kinds has a bit for each
 * SpRuleKind to look at. */
char *sp_placer_explain_unmet (SpPlacer *self, guint kinds);

/* Fails with SP_ERROR_REFUSED, saying why, if @document cannot keep a change of NoC. */
gboolean sp_document_check_holds_nocs (SpDocument *self, GError **error);

/* Proposes both to @document, whose placement must be the given one; and makes them one undo step. */
void sp_placer_propose (SpPlacer *self, SpDocument *document);
gboolean sp_placer_apply (SpPlacer *self, SpDocument *document, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpPlacer, sp_placer_free)
