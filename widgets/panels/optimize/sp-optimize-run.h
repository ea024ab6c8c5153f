/* One run of the placer for a document: the worker thread, and the proposal that shows its best placement.
 * The worker holds only the placer, so a run can be freed at any time without waiting for it. */
#pragma once

#include "model/document/sp-document-private.h"
#include "model/place/sp-placer.h"

typedef struct _SpOptimizeRun SpOptimizeRun;

SpOptimizeRun *sp_optimize_run_new (SpDocument *document, const SpPlacerOptions *options, GError **error);

/* Stops the worker and withdraws the proposal. */
void sp_optimize_run_free (SpOptimizeRun *self);

void sp_optimize_run_stop (SpOptimizeRun *self);
gboolean sp_optimize_run_is_searching (SpOptimizeRun *self);
gboolean sp_optimize_run_has_result (SpOptimizeRun *self);

/* The constraints that the best placement breaks, and why; or NULL. */
char *sp_optimize_run_explain_unmet (SpOptimizeRun *self);

/* The flows that take the other NoC in the best placement. */
guint sp_optimize_run_count_flips (SpOptimizeRun *self);

/* Call it on every change of the document. FALSE if that was an edit, after which the run is of no use. */
gboolean sp_optimize_run_follow (SpOptimizeRun *self, SpChange change);

/* Proposes the best placement, unless something else, such as a drag, has a proposal open. */
SpPlacerStatus sp_optimize_run_poll (SpOptimizeRun *self);

/* Makes the best placement one undo step. */
gboolean sp_optimize_run_keep (SpOptimizeRun *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SpOptimizeRun, sp_optimize_run_free)
